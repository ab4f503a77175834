"""`tesela life census`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tesela import lab, life
from tesela.cli.commands import Command
from tesela.cli.console import reported_seed, say, say_table, shortened
from tesela.cli.options import (
    COUNT,
    FILE,
    FOLDER,
    choice,
    jobs_option,
    name_or_function,
    seed_option,
)
from tesela.cli.output import Output, output_options
from tesela.errors import InputError
from tesela.geometry import TILINGS
from tesela.i18n import _, figure

if TYPE_CHECKING:
    from tesela.life import AshCensus

_MOST_ROWS, _LONGEST_CODE = 60, 30  # in the terminal's table


@click.command(
    "census",
    cls=Command,
    help=_("Run soups until they settle, and count the objects that they leave; or a pattern's."),
    examples=[
        "tesela life census --soups 10000 --out gallery.html",
        "tesela life census --cells hex --symmetry D6 --keep rare",
        "tesela life census acorn",
    ],
)
@click.argument("path", metavar="[PATTERN]", type=FILE, required=False)
@click.option("--soups", type=COUNT, help=_("How many soups. Default: 1,000."))
@click.option("--prefix", metavar="TEXT", help=_("Soup i is the hash of this text followed by i."))
@click.option("--rule", metavar="RULE", help=_("Any rule of two states. Default: the usual one."))
@click.option("--cells", type=choice(TILINGS), help=_("The cells. Default: the rule's."))
@click.option("--symmetry", metavar="NAME", help=_("Of the soups, as in C2_4 or D6. Default: C1."))
@click.option("--steps", type=COUNT, help=_("Generations before giving up. Default: 100,000."))
@click.option(
    "--keep", type=FOLDER, metavar="DIR", help=_("Save a soup there for each rare object.")
)
@click.option("--resume", metavar="FILE", help=_("Keep the work done there, and carry on from it."))
@click.option("--scheduler", metavar="ADDRESS", help=_("Run on this Dask cluster."))
@seed_option
@jobs_option
@output_options({"csv": "csv", "html": "html"})
def command(
    path: str | None,
    rule: str | None,
    cells: str | None,
    steps: int | None,
    jobs: int | None,
    output: Output,
    **for_soups: Any,
) -> None:
    settings = {"rule": name_or_function(rule), "cells": cells, "steps": steps}
    given = {name: value for name, value in for_soups.items() if value is not None}
    outputs = {Path(target).resolve() for target, _format in output.targets}
    if "resume" in given and Path(given["resume"]).resolve() in outputs:
        raise InputError(_("--out would overwrite the file of --resume; choose another name."))
    if path is None:
        census = _of_soups(jobs=jobs, **settings, **given)
    elif given:
        message = _("--{0} is for soups, and there is a pattern; leave one of them out.")
        raise InputError(message.format(next(iter(given))))
    else:
        census = life.census(path, **settings)

    def write(path: str, format: str) -> None:
        lab.save_census(census, path, format)

    output.deliver(_as_json(census), lambda: _summary(census), write=write)


def _of_soups(keep: str | None = None, **settings: Any) -> "AshCensus":
    from tesela.lab.sweeps.census import kept_seed
    from tesela.lab.sweeps.census_report import make_folder, save_soups

    if "prefix" in settings and "seed" in settings:
        raise InputError(_("--seed only makes up a prefix; give it or --prefix."))
    if keep:
        make_folder(keep)  # so that a mistake shows before the work
    if not {"prefix", "seed"} & set(settings):
        seed = kept_seed(settings.get("resume"))
        settings["seed"] = reported_seed(seed)
    census = lab.take_census(**settings)
    if keep:
        save_soups(census, keep)
    return census


def _as_json(census: "AshCensus") -> dict[str, Any]:
    from tesela.life.analysis.common_names import common_name

    names = {code: common_name(code, census.rule) for code in census.objects}
    return census._asdict() | {
        "rule": census.rule.name,
        "names": {code: name for code, name in names.items() if name},
        "rare": {code: life.to_text(census.soup(census.samples[code])) for code in census.rare},
    }


def _summary(census: "AshCensus") -> None:
    from tesela.life.analysis.wording import census_sentences

    rows = [_row(census, code) for code in census.objects]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS // 2 : -_MOST_ROWS // 2] = [["…", "", "", ""]]
    if rows:
        table = [["apgcode", _("name"), _("count"), _("first soup")], *rows]
        say_table(row if census.samples else row[:-1] for row in table)
        say()
    for line in census_sentences(census):
        say(line)
    if len(census.objects) > _MOST_ROWS or any(
        len(code) > _LONGEST_CODE for code in census.objects
    ):
        say(_("--out FILE.csv gives the whole table, and --out FILE.html a gallery."))


def _row(census: "AshCensus", code: str) -> list[str]:
    from tesela.life.analysis.common_names import common_name

    shown = shortened(code, _LONGEST_CODE)
    name = common_name(code, census.rule) or ""
    return [shown, name, figure(census.objects[code]), str(census.samples.get(code, ""))]
