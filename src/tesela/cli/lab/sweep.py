"""`tesela sweep`: large experiments, streamed to CSV."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

from tesela import lab, usercode
from tesela.cli.commands import Group
from tesela.cli.lab.sweep_options import (
    SweepOptions,
    Table,
    algorithm,
    boards_options,
    list_option,
    sweep_options,
)
from tesela.cli.options import (
    COUNT,
    BoardOptions,
    board_options,
    theme_option,
)
from tesela.i18n import _, figure
from tesela.lab.sweeps import summary

TRIANGLE_SAMPLE = 2**18  # of 67 million rules: as many as there are on squares

command = Group(
    "sweep",
    modules={"ships": "tesela.cli.lab.ships"},
    help=_("Run an experiment into a CSV. Run it again to carry on after an interruption."),
    examples=[
        "tesela sweep rules --out rules.csv --out rules.png",
        "tesela sweep mazes --size 10,20,40 --surface plane,torus --out mazes.csv",
        "tesela sweep 2048 --games 100 --out players.csv --scheduler tcp://127.0.0.1:8786",
    ],
)


@command.command(
    "rules",
    help=_("Run one soup under every B/S rule. --out FILE.png adds a map of the rule space."),
    examples=[
        "tesela sweep rules --out rules.csv --out rules.png",
        "tesela sweep rules --cells triangle --limit 20000 --seed 1 --out triangles.csv",
    ],
)
@board_options
@click.option("--steps", type=COUNT, default=256, help=_("Generations. Default: 256."))
@click.option("--random", default=0.5, metavar="DENSITY", help=_("The soup. Default: 0.5."))
@theme_option
@sweep_options("png", "svg")
def rules(board: BoardOptions, steps: int, random: float, sweep: SweepOptions) -> None:
    from tesela.lab.sweeps.rules import FATES

    flat = board.shape in ("hexagon", "triangle")
    built = board.build((32, 32) if flat else (64, 64), surface="plane" if flat else "torus")
    study = lab.RuleStudy(built, steps, random)
    if sweep.limit is None and built.cells == "triangle":
        sweep = replace(sweep, limit=TRIANGLE_SAMPLE)
    result = sweep.run(study)
    for path, format in sweep.output.targets:
        if format != "csv":
            lab.save_rule_map(study, sweep.csv, path, format, theme=sweep.output.theme)
    fates = dict.fromkeys(FATES, 0) | summary.tally(sweep.csv, "fate")
    table = [[_(fate), figure(n), f"{n / result['rows']:.1%}"] for fate, n in fates.items()]
    sweep.deliver(result | {"fates": fates}, table)


@command.command(
    "mazes",
    help=_("Solve the mazes of each generator with each solver, over sizes, surfaces and seeds."),
    examples=["tesela sweep mazes --size 10,20,40 --surface plane,torus --out mazes.csv"],
)
@boards_options
@list_option(
    "generators",
    "--generator",
    parse=algorithm,
    help=_("Names, or FILE.py:NAME. Default: all that suit each board."),
)
@list_option(
    "solvers", "--solver", parse=algorithm, help=_("Names, or FILE.py:NAME. Default: all.")
)
@click.option("--trials", type=COUNT, default=5, help=_("Mazes of each kind. Default: 5."))
@click.option(
    "--braid", default=0.0, metavar="SHARE", help=_("Dead ends to turn into loops, 0 to 1.")
)
@click.option("--steps", type=COUNT, help=_("A solver that visits more cells has failed."))
@sweep_options()
def mazes(boards: list[BoardOptions], sweep: SweepOptions, **settings: Any) -> None:
    from tesela.lab.sweeps.mazes import label

    built = dict.fromkeys(board.build(size) for board in boards for size in ((10, 10), (20, 20)))
    study = lab.MazeStudy(tuple(built), **settings)
    result = sweep.run(study)
    columns = {
        "found": (_("found"), ".0%"),
        "steps": (_("mean steps"), ",.1f"),
        "visited": (_("mean visited"), ",.1f"),
    }
    means = summary.means(sweep.csv, "solver", [*columns])
    shares = summary.visited_shares(sweep.csv)
    solvers = {name: (name, ".0%") for name in map(label, study.methods)}
    sweep.deliver(
        result | {"solvers": means, "visited": shares},
        _table(_("cells visited"), shares, solvers),
        _table(_("solver"), means, columns),
    )


@command.command(
    "2048",
    help=_("Have several players play the same seeded games of 2048."),
    examples=["tesela sweep 2048 --player greedy,expectimax:2 --games 100 --out players.csv"],
)
@boards_options
@list_option(
    "--player",
    parse=algorithm,
    help=_("Names, or FILE.py:NAME. A number after a name and a colon is the depth, or playouts."),
)
@click.option("--games", type=COUNT, default=20, help=_("Games for each player. Default: 20."))
@click.option("--steps", type=COUNT, help=_("Cut each game short after this many moves."))
@list_option(
    "--evaluator",
    parse=usercode.load,
    help=_("FILE.py:NAME. An expectimax that ends at each of these functions plays too."),
)
@sweep_options()
def players(
    boards: list[BoardOptions],
    player: Any,
    games: int,
    steps: Any,
    evaluator: Any,
    sweep: SweepOptions,
) -> None:
    from tesela.game2048.rules import usual_board

    built = dict.fromkeys(usual_board(b.size, b.cells, b.surface, b.shape) for b in boards)
    study = lab.PlayerStudy(player or lab.PlayerStudy.players, (*built,), games, steps, evaluator)
    result = sweep.run(study)
    means = summary.means(sweep.csv, "player", ["score", "moves"])
    wins = summary.wins(sweep.csv)
    means = {name: {**found, "wins": wins[name]} for name, found in means.items()}
    columns = {
        "score": (_("mean score"), ",.1f"),
        "moves": (_("mean moves"), ",.1f"),
        "wins": (_("wins"), ","),
    }
    sweep.deliver(result | {"players": means}, _table(_("player"), means, columns))


def _table(corner: str, means: summary.Means, columns: Mapping[str, tuple[str, str]]) -> Table:
    """`columns` gives each column's heading and the format of its numbers."""
    table = [[corner, *(heading for heading, _style in columns.values())]]
    for name, found in means.items():
        row = [name]
        for column, (_heading, style) in columns.items():
            row.append(figure(found[column], style) if column in found else "-")
        table.append(row)
    return table
