"""How Life's commands come by their pattern."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tesela import life
from tesela.cli.console import reported_seed, warn
from tesela.cli.options import FILE, PLACE, BoardOptions, Callback, board_options, name_or_function
from tesela.errors import InputError
from tesela.geometry import REGULAR_SHAPES, Board
from tesela.i18n import _
from tesela.life.bounds import parse_bounds
from tesela.life.formats import sources
from tesela.life.formats.assembling import assemble
from tesela.life.formats.opening import opened, split_rule
from tesela.life.pattern import Pattern
from tesela.life.rules import RuleLike, as_rule
from tesela.life.rules.tables.search import EXTENSION, RuleSearch, given_folders
from tesela.life.storage.regions import enclosing
from tesela.numbers import checked_share

_CLASS_SIZE = 50  # the handout's board


@dataclass(frozen=True)
class PatternOptions:
    rule: RuleLike | None
    at: tuple[int, int] | None
    board: BoardOptions
    rules: str | None = None
    marks: bool = False
    entry: str | None = None

    def load(self, path: str) -> Pattern:
        """The pattern, on the board that the options describe, or else on its own."""
        said = self.board
        source = sources.from_path(path, self.rules, self.entry)
        contents, file, rule, bounds = opened(source, self.rule, said.cells, self.marks)
        if not (said.size or said.surface or said.shape):
            return assemble(contents, file, rule, bounds, None, self.at)
        if isinstance(bounds, Board) and said.size in (None, bounds.size) and not said.shape:
            shape = (
                bounds.shape
                if said.surface in (None, "plane", "cylinder", "torus")
                else "rectangle"
            )
            board = replace(said, size=bounds.size).build(
                bounds.size, cells=rule.cells, shape=shape
            )
            board = board if said.surface else bounds
        else:
            rows, cols = enclosing(contents.frame or contents.region.box)[2:]
            surface = bounds.surface if isinstance(bounds, Board) and not said.shape else "plane"
            board = said.build(self._size(rows, cols), cells=rule.cells, surface=surface)
            if not said.size:
                warn(_("there is no --size, so the board is {0}x{1}.").format(*board.size))
        return assemble(contents, file, rule, bounds, board, self.at)

    def soup(self, density: float, seed: int | None) -> tuple[Pattern, int]:
        """A random board, and its seed."""
        search = RuleSearch(folders=(Path(), *given_folders(self.rules)))
        rule, suffix = split_rule(self.rule, self.board.cells, search)
        bounds = parse_bounds(suffix or "", rule.cells)
        if bounds is None or self.board.size:
            bounds = self.board.build(self._size(0, 0), cells=rule.cells)
        if not isinstance(bounds, Board) or self.at:
            raise InputError(_("a random board fills a finite board, so give no --at or tube."))
        checked_share(density, "--random")  # before a seed is reported
        seed = reported_seed(seed)
        return life.soup(bounds, density, rule=rule, seed=seed), seed

    def _size(self, rows: int, cols: int) -> tuple[int, int]:
        if self.board.shape in REGULAR_SHAPES:
            return (max(_CLASS_SIZE // 2, 2 * max(rows, cols)),) * 2
        return max(_CLASS_SIZE, rows), max(_CLASS_SIZE, cols)


def pattern_options(callback: Callback) -> Callable[..., Any]:
    """--rule, --at, and the options for files and boards, passed as one argument, `setup`."""

    @click.option(
        "--rule",
        metavar="RULE",
        help=_(
            "Such as B3/S23, S123B13, B2/S34H, 345/2/4, highlife, WireWorld, FILE.rule, or "
            "FILE.py:NAME for your function. Default: the file's."
        ),
    )
    @click.option("--rules", type=FILE, metavar="DIR", help=_("A folder of .rule files."))
    @click.option("--marks", is_flag=True, help=_("Keep every state of a History or Super file."))
    @click.option("--entry", metavar="NAME", help=_("The pattern of a zip, by name or number."))
    @click.option("--at", type=PLACE, help=_("Where the top-left corner goes. Default: centred."))
    @board_options
    @wraps(callback)
    def gathered(rule: str | None, at: Any, board: BoardOptions, **others: Any) -> Any:
        opening = {name: others.pop(name) for name in ("rules", "marks", "entry")}
        is_file = rule is not None and rule.lower().endswith(EXTENSION)
        chosen = life.load_rule(rule or "") if is_file else name_or_function(rule)
        if callable(chosen):  # tabulated once, since it may print or be slow
            chosen = as_rule(chosen, board.cells)
        return callback(setup=PatternOptions(chosen, at, board, **opening), **others)

    return gathered


def described(pattern: Pattern) -> dict[str, Any]:
    """What every command's JSON says of a pattern."""
    box = pattern.box
    return {
        "generation": pattern.generation,
        "population": pattern.population,
        "rule": pattern.rule.name,
        "full_rule": pattern.full_rule,
        "name": pattern.name or None,
        "background": pattern.background,
        "box": box and {"row": box[0] + 1, "col": box[1] + 1, "rows": box[2], "cols": box[3]},
    }


def summary_of(pattern: Pattern) -> str:
    if pattern.background:
        line = _("Generation {0:,}: all live but for {1:,} dead cells; rule {2}.")
    else:
        line = _("Generation {0:,}: population {1:,}; rule {2}.")
    listed = pattern.region.population if pattern.background else pattern.population
    return line.format(pattern.generation, listed, pattern.rule)
