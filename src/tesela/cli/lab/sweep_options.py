"""The options that all sweeps share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import product
from typing import Any

import click

from tesela import lab
from tesela.cli.console import say, say_table, tell_seed
from tesela.cli.options import (
    COUNT,
    BoardOptions,
    Callback,
    Parsed,
    choice,
    jobs_option,
    name_or_function,
    parse_size,
    seed_option,
)
from tesela.cli.output import Output, output_options
from tesela.errors import InputError, one_of
from tesela.geometry import SHAPES, SURFACES, TILINGS
from tesela.i18n import _, ngettext
from tesela.lab.sweeps.study import Study
from tesela.usercode import UserFunction

Table = list[list[str]]


@dataclass(frozen=True)
class SweepOptions:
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
            tell_seed(swept.seed)
        return swept._asdict()

    def deliver(self, result: dict[str, Any], *tables: Table) -> None:
        def tell() -> None:
            for table in tables:
                say_table(table)
                say()
            message = ngettext(
                "{rows:,} row in {0}, {added:,} new.",
                "{rows:,} rows in {0}, {added:,} of them new.",
                result["rows"],
            )
            say(message.format(self.csv, **result))

        self.output.deliver(result, tell)


def sweep_options(*pictures: str) -> Callable[[Callback], Callback]:
    def decorate(callback: Callback) -> Callback:
        @click.option("--limit", type=COUNT, help=_("Do only a seeded sample of this many rows."))
        @click.option("--scheduler", metavar="ADDRESS", help=_("Run on this Dask cluster."))
        @seed_option
        @jobs_option
        @output_options({name: name for name in ("csv", *pictures)})
        @wraps(callback)
        def gathered(**given: Any) -> Any:
            names = ("output", "seed", "limit", "jobs", "scheduler")
            options = SweepOptions(*map(given.pop, names))
            return callback(sweep=options, **given)

        return gathered

    return decorate


def list_option(*names: str, parse: Callable[[str], Any] = str.lower, help: str) -> Any:
    """An option that takes values with commas between, and may be repeated."""
    kind = Parsed("A,B,...", lambda text: [parse(part.strip()) for part in text.split(",")])

    def joined(_context: Any, _option: Any, lists: Any) -> tuple[Any, ...]:
        once_each = {_identity(value): value for values in lists for value in values}
        return tuple(once_each.values())

    return click.option(*names, type=kind, multiple=True, callback=joined, help=help)


def _identity(value: object) -> object:
    return value.function if isinstance(value, UserFunction) else value


def algorithm(text: str) -> Any:
    """The name of one of ours, in any letter case, or the function that FILE.py:NAME stands for."""
    chosen = name_or_function(text)
    return chosen.lower() if isinstance(chosen, str) else chosen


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
