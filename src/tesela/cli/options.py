"""The options that mean the same in every command."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from tesela import limits, usercode
from tesela.errors import quoted
from tesela.geometry import SHAPES, SURFACES, TILINGS, Board
from tesela.i18n import _
from tesela.numbers import parse_count, parse_memory
from tesela.render import PAPERS, THEMES

Callback = Callable[..., Any]

FILE = click.Path(allow_dash=True, readable=False)  # completes in a shell; the reader checks it
FOLDER = click.Path(file_okay=False)  # to write in; it need not exist yet


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """A value read by a function that raises ValueError with the remedy."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self.parse = name, parse

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name  # Click would put the x of ROWSxCOLS in capitals too

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except ValueError as error:
            self.fail(str(error), param, ctx)


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,30})(?:\s*[x×]\s*(\d{1,30}))?\s*", text.lower())
    if not match:
        message = _("found {found}; write ROWSxCOLS, as in 20x30, or one number.")
        raise ValueError(message.format(found=quoted(text)))
    return int(match[1]), int(match[2] or match[1])


def parse_place(text: str) -> tuple[int, int]:
    """From ROW,COL as people count to (row, col) as Python does."""
    match = re.fullmatch(r"\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})\s*", text)
    if not match:
        message = _("found {found}; write ROW,COL, counting from 1, as in 5,45.")
        raise ValueError(message.format(found=quoted(text)))
    return int(match[1]) - 1, int(match[2]) - 1


SIZE = Parsed("ROWSxCOLS", parse_size)
PLACE = Parsed("ROW,COL", parse_place)
COUNT = Parsed("N", parse_count)
MEMORY = Parsed("SIZE", parse_memory)
FUNCTION = Parsed("FILE.py:NAME", usercode.load)


def choice(names: Any) -> click.Choice[str]:
    return click.Choice(list(names), case_sensitive=False)


class NameOrFunction(click.Choice[str]):
    """The name of one of our algorithms, or FILE.py:NAME for a function of the user's."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(list(names), case_sensitive=False)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "[" + "|".join([*self.choices, _("FILE.py:NAME")]) + "]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and ":" in value:  # no name of ours has a colon
            return usercode.load(value)
        chosen = name_or_function(value)
        return super().convert(chosen, param, ctx) if isinstance(chosen, str) else chosen


def name_or_function(text: Any) -> Any:
    """The function that FILE.py:NAME stands for. Anything else is left as it is.

    Only the command line does this: text from a file or from a page never names code to run.
    """
    names_code = isinstance(text, str) and usercode.is_reference(text)
    return usercode.load(text) if names_code else text


@dataclass(frozen=True)
class BoardOptions:
    """What the user said of the board; None where they said nothing."""

    size: tuple[int, int] | None
    cells: str | None
    surface: str | None
    shape: str | None

    def build(self, size: tuple[int, int], **defaults: str) -> Board:
        """The board, with about this size, and cells, surface or shape, where none was given."""
        said = {"cells": self.cells, "surface": self.surface, "shape": self.shape}
        names: dict[str, Any] = defaults | {key: name for key, name in said.items() if name}
        return Board(*self.size, **names) if self.size else Board.near(*size, **names)


def board_options(callback: Callback) -> Callback:
    """--size, --cells, --surface and --shape, passed as one argument, `board`."""

    @click.option("--size", type=SIZE, help=_("Rows and columns, or one number for both."))
    @click.option("--cells", type=choice(TILINGS), help=_("The cells. Default: square."))
    @click.option("--surface", type=choice(SURFACES), help=_("How the edges are glued."))
    @click.option("--shape", type=choice(SHAPES), help=_("The outline of the board."))
    @wraps(callback)
    def gathered(size: Any, cells: Any, surface: Any, shape: Any, **others: Any) -> Any:
        return callback(board=BoardOptions(size, cells, surface, shape), **others)

    return gathered


seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    metavar="N",
    help=_("Repeat an earlier run. Without it, a seed is drawn and reported."),
)
theme_option = click.option("--theme", type=choice(THEMES), help=_("The colours."))
paper_option = click.option(
    "--paper", type=choice(PAPERS), help=_("The paper to print on. Default: a4.")
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, limits.JOBS.most),
    metavar="N",
    help=_("Cores to use. Default: all."),
)
