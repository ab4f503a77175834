"""`tesela sweep`: large experiments, streamed to CSV."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from itertools import product
from typing import Any

import click

from tesela import lab
from tesela.cli.commands import Group
from tesela.cli.console import say, say_table, warn
from tesela.cli.options import (
    COUNT,
    BoardOptions,
    Callback,
    Parsed,
    board_options,
    choice,
    jobs_option,
    parse_size,
    seed_option,
    theme_option,
)
from tesela.cli.output import Output, output_options
from tesela.errors import InputError, one_of
from tesela.geometry import SHAPES, SURFACES, TILINGS
from tesela.i18n import _, figure
from tesela.lab.sweeps import summary
from tesela.lab.sweeps.study import Study

Table = list[list[str]]

TRIANGLE_SAMPLE = 2**18  # of 67 million rules: as many as there are on squares

command = Group(
    "sweep",
    help=_("Run an experiment into a CSV. Run it again to carry on after an interruption."),
    examples=[
        "tesela sweep rules --out rules.csv --out rules.png",
        "tesela sweep mazes --size 10,20,40 --surface plane,torus --out mazes.csv",
        "tesela sweep 2048 --games 100 --out players.csv --scheduler tcp://127.0.0.1:8786",
    ],
)


@dataclass(frozen=True)
class Plan:
    """How and where to run a study."""

    output: Output
    seed: int | None
    limit: int | None
    jobs: int | None
    scheduler: str | None

    @property
    def csv(self) -> str:
        paths = [path for path, format in self.output.targets if format == "csv"]
        if len(paths) != 1:
            raise InputError(_("a sweep needs one CSV for its rows, as in --out results.csv."))
        return paths[0]

    def run(self, study: Study) -> dict[str, Any]:
        options = {"seed": self.seed, "limit": self.limit, "jobs": self.jobs}
        swept = lab.sweep(study, self.csv, scheduler=self.scheduler, **options)
        if self.seed is None:
            warn(_("seed {seed}; repeat this run with --seed {seed}").format(seed=swept.seed))
        return swept._asdict()

    def deliver(self, result: dict[str, Any], *tables: Table) -> None:
        def tell() -> None:
            for table in tables:
                say_table(table)
                say()
            say(_("{rows:,} rows in {0}, {added:,} of them new.").format(self.csv, **result))

        self.output.deliver(result, tell)


def plan_options(*pictures: str) -> Callable[[Callback], Callback]:
    def decorate(callback: Callback) -> Callback:
        @click.option("--limit", type=COUNT, help=_("Do only a seeded sample of this many rows."))
        @click.option("--scheduler", metavar="ADDRESS", help=_("Run on this Dask cluster."))
        @seed_option
        @jobs_option
        @output_options({name: name for name in ("csv", *pictures)})
        @wraps(callback)
        def gathered(**given: Any) -> Any:
            names = ("output", "seed", "limit", "jobs", "scheduler")
            return callback(plan=Plan(*map(given.pop, names)), **given)

        return gathered

    return decorate


def list_option(*names: str, parse: Callable[[str], Any] = str.lower, help: str) -> Any:
    """An option that takes values with commas between, and may be repeated."""
    kind = Parsed("A,B,...", lambda text: [parse(part.strip()) for part in text.split(",")])

    def joined(_context: Any, _option: Any, lists: Any) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(value for values in lists for value in values))

    return click.option(*names, type=kind, multiple=True, callback=joined, help=help)


def boards_options(callback: Callback) -> Callback:
    """Lists of sizes, cells and surfaces, passed as `boards`: every combination of them."""

    @list_option("--size", parse=parse_size, help=_("Sizes, as in 10,20x30."))
    @list_option("--cells", parse=lambda x: one_of(x, TILINGS, "--cells"), help=_("Cells."))
    @list_option("--surface", parse=lambda x: one_of(x, SURFACES, "--surface"), help=_("Surfaces."))
    @click.option("--shape", type=choice(SHAPES), help=_("The outline of the board."))
    @wraps(callback)
    def gathered(size: Any, cells: Any, surface: Any, shape: Any, **others: Any) -> Any:
        combinations = product(size or [None], cells or [None], surface or [None], [shape])
        return callback(boards=[BoardOptions(*one) for one in combinations], **others)

    return gathered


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
@plan_options("png", "svg")
def rules(board: BoardOptions, steps: int, random: float, plan: Plan) -> None:
    from tesela.lab.sweeps.rules import FATES

    flat = board.shape in ("hexagon", "triangle")
    built = board.build((32, 32) if flat else (64, 64), surface="plane" if flat else "torus")
    study = lab.RuleStudy(built, steps, random)
    if plan.limit is None and built.cells == "triangle":
        plan = replace(plan, limit=TRIANGLE_SAMPLE)
    result = plan.run(study)
    for path, format in plan.output.targets:
        if format != "csv":
            lab.save_rule_map(study, plan.csv, path, format, theme=plan.output.theme)
    fates = dict.fromkeys(FATES, 0) | summary.tally(plan.csv, "fate")
    table = [[_(fate), figure(n), f"{n / result['rows']:.1%}"] for fate, n in fates.items()]
    plan.deliver(result | {"fates": fates}, table)


@command.command(
    "mazes",
    help=_("Solve the mazes of each generator with each solver, over sizes, surfaces and seeds."),
    examples=["tesela sweep mazes --size 10,20,40 --surface plane,torus --out mazes.csv"],
)
@boards_options
@list_option("generators", "--generator", help=_("Default: all that suit each board."))
@list_option("solvers", "--solver", help=_("Default: all."))
@click.option("--trials", type=COUNT, default=5, help=_("Mazes of each kind. Default: 5."))
@click.option(
    "--braid", default=0.0, metavar="SHARE", help=_("Dead ends to turn into loops, 0 to 1.")
)
@click.option("--steps", type=COUNT, help=_("A solver that visits more cells has failed."))
@plan_options()
def mazes(boards: list[BoardOptions], plan: Plan, **settings: Any) -> None:
    built = dict.fromkeys(board.build(size) for board in boards for size in ((10, 10), (20, 20)))
    study = lab.MazeStudy(tuple(built), **settings)
    result = plan.run(study)
    columns = {
        "found": (_("found"), ".0%"),
        "steps": (_("mean steps"), ",.1f"),
        "visited": (_("mean visited"), ",.1f"),
    }
    means, shares = summary.means(plan.csv, "solver", [*columns]), summary.visited_shares(plan.csv)
    plan.deliver(
        result | {"solvers": means, "visited": shares},
        _table(_("cells visited"), shares, {name: (name, ".0%") for name in study.methods}),
        _table(_("solver"), means, columns),
    )


@command.command(
    "2048",
    help=_("Have several players play the same seeded games of 2048."),
    examples=["tesela sweep 2048 --player greedy,expectimax:2 --games 100 --out players.csv"],
)
@boards_options
@list_option("--player", help=_("A number after a colon is the depth, or playouts."))
@click.option("--games", type=COUNT, default=20, help=_("Games for each player. Default: 20."))
@click.option("--steps", type=COUNT, help=_("Cut each game short after this many moves."))
@plan_options()
def players(boards: list[BoardOptions], player: Any, games: int, steps: Any, plan: Plan) -> None:
    from tesela.game2048.rules import usual_board

    built = dict.fromkeys(usual_board(b.size, b.cells, b.surface, b.shape) for b in boards)
    result = plan.run(lab.PlayerStudy(player or lab.PlayerStudy.players, (*built,), games, steps))
    means, wins = summary.means(plan.csv, "player", ["score", "moves"]), summary.wins(plan.csv)
    means = {name: {**found, "wins": wins[name]} for name, found in means.items()}
    columns = {
        "score": (_("mean score"), ",.1f"),
        "moves": (_("mean moves"), ",.1f"),
        "wins": (_("wins"), ","),
    }
    plan.deliver(result | {"players": means}, _table(_("player"), means, columns))


def _table(corner: str, means: summary.Means, columns: Mapping[str, tuple[str, str]]) -> Table:
    """`columns` gives each column's heading and the format of its numbers."""
    table = [[corner, *(heading for heading, _style in columns.values())]]
    for name, found in means.items():
        cells = (
            figure(found[c], style) if c in found else "-" for c, (_h, style) in columns.items()
        )
        table.append([name, *cells])
    return table
