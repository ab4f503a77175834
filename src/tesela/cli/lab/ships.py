"""`tesela sweep ships`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tesela import lab
from tesela.cli.commands import Command
from tesela.cli.console import shortened
from tesela.cli.lab.sweep_options import SweepOptions, sweep_options
from tesela.cli.options import COUNT, FOLDER, choice
from tesela.geometry import TILINGS
from tesela.i18n import _, figure
from tesela.lab.sweeps import summary

_USUAL_SAMPLE = 2**14  # of a larger family: as many rules as there are on hexes
_MOST_ROWS, _LONGEST_CODE = 40, 24  # in the terminal's table


@click.command(
    "ships",
    cls=Command,
    help=_("Take a short census under each rule of a family, and list those with spaceships."),
    examples=[
        "tesela sweep ships --cells hex --out hex.csv --keep ships",
        "tesela sweep ships --min-rule B4/SL --max-rule B456/S0123456L --out triangles.csv",
    ],
)
@click.option("--cells", type=choice(TILINGS), help=_("The cells. Default: the rule's."))
@click.option(
    "--min-rule", metavar="RULE", help=_("The counts that every rule has. Default: none.")
)
@click.option(
    "--max-rule", metavar="RULE", help=_("The counts that a rule may have. Default: all.")
)
@click.option("--soups", type=COUNT, default=200, help=_("Soups for each rule. Default: 200."))
@click.option("--steps", type=COUNT, default=2000, help=_("Generations for each. Default: 2,000."))
@click.option(
    "--symmetry",
    metavar="NAME",
    default="C1",
    help=_("Of the soups, as in C2_4 or D6. Default: C1."),
)
@click.option(
    "--keep",
    type=FOLDER,
    metavar="DIR",
    help=_("Where the ships go. Default: the CSV's name and -ships."),
)
@sweep_options()
def command(keep: str | None, sweep: SweepOptions, **settings: Any) -> None:
    from tesela.lab.sweeps.census_report import make_folder, save_patterns
    from tesela.lab.sweeps.ships import FATES, ships_found

    study = lab.ShipStudy(**settings)
    if sweep.limit is None and len(study) > _USUAL_SAMPLE:
        sweep = replace(sweep, limit=_USUAL_SAMPLE)
    if keep:
        make_folder(keep)  # so that a mistake shows before the work
    result = sweep.run(study)
    finds, folder = ships_found(sweep.csv), keep or f"{Path(sweep.csv).with_suffix('')}-ships"
    if finds:
        save_patterns({find.rule.replace("/", ""): find.pattern() for find in finds}, folder)
    fates = dict.fromkeys(FATES, 0) | summary.tally(sweep.csv, "fate")

    listed = [[_("rule"), _("ships"), _("smallest"), _("cells"), _("period"), _("speed")]]
    for find in finds[:_MOST_ROWS]:
        code = shortened(find.apgcode, _LONGEST_CODE)
        listed.append([find.rule, figure(find.ships), code, *map(str, find[2:5])])
    totals = [[_(fate), figure(count)] for fate, count in fates.items()]
    totals.append([_("with spaceships"), figure(len(finds))])
    ships = {find.rule: find._asdict() for find in finds}
    result |= {"fates": fates, "ships": ships, "folder": folder if finds else None}
    if not finds:
        sweep.deliver(result, totals)
        return
    saved = [[_("The smallest ship of each rule is in {0}.").format(folder)]]
    sweep.deliver(result, listed, totals, saved)
