"""A grid of characters, each with an ink for its glyph and one for its ground."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tesela.geometry.maps import Ints
from tesela.render.ends import end_letters
from tesela.render.palette import Pen
from tesela.scene import SHADES, STATES, TILES, Ink, Inks

_GLYPHS = np.full(256, " ")
_GLYPHS[: Ink.ABSENT] = list(".O#  *:?@x!")  # the entrance and the exit depend on the language
_GLYPHS[Ink.SHADE : Ink.SHADE + SHADES] = np.repeat(list(",:;~=+oO"), SHADES // 8)
_GLYPHS[Ink.TILE : Ink.TILE + TILES] = list("123456789ABCDEFGHIJK")
_GLYPHS[Ink.STATE :] = np.resize(list(digits[1:] + ascii_lowercase + ascii_uppercase), STATES)
_LONGEST_SIDE = 2000  # of a picture that is drawn whole


class Window(NamedTuple):
    """The part of a picture to draw, in characters."""

    top: int
    left: int
    rows: int
    cols: int


@dataclass
class Canvas:
    glyphs: NDArray[np.str_]
    fore: Inks
    ground: Inks

    @staticmethod
    def blank(rows: int, cols: int) -> "Canvas":
        inks = (np.full((rows, cols), ink, np.uint8) for ink in (Pen.TEXT, Pen.PAPER))
        return Canvas(np.full((rows, cols), " "), *inks)

    def put(
        self, row: Any, col: Any, glyph: Any = None, fore: Any = None, ground: Any = None
    ) -> None:
        """Set whichever parts are given. Arguments broadcast; what falls outside is left out."""
        row, col = np.broadcast_arrays(np.atleast_1d(row), col)
        rows, cols = self.glyphs.shape
        inside = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
        for layer, value in ((self.glyphs, glyph), (self.fore, fore), (self.ground, ground)):
            if value is not None:
                layer[row[inside], col[inside]] = np.broadcast_to(value, row.shape)[inside]

    def write(self, row: int, col: int, text: str, fore: int) -> None:
        if text:
            self.put(row, col + np.arange(len(text)), list(text), fore)

    def paste(self, other: "Canvas", top: int, left: int) -> None:
        rows, cols = np.indices(other.glyphs.shape)
        self.put(rows + top, cols + left, other.glyphs, other.fore, other.ground)

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self.glyphs.tolist()]

    def runs(self) -> list[list[tuple[str, int, int]]]:
        """For each row, its stretches of text that share a fore and a ground."""
        rows = zip(self.glyphs.tolist(), self.fore.tolist(), self.ground.tolist(), strict=True)
        return [
            [
                ("".join(character[0] for character in run), fore, ground)
                for (fore, ground), run in groupby(zip(*row, strict=True), key=lambda one: one[1:])
            ]
            for row in rows
        ]


class TextPicture(Protocol):
    """A board or a tree laid out in characters."""

    size: tuple[int, int]  # rows and columns

    def draw(self, window: Window) -> Canvas: ...

    def focus(self) -> tuple[int, int] | None:
        """The row and column where the action is, if there is any."""


def whole(picture: TextPicture) -> Canvas:
    rows, cols = picture.size
    return picture.draw(Window(0, 0, min(rows, _LONGEST_SIDE), min(cols, _LONGEST_SIDE)))


def current_place(
    inks: Inks, places: Callable[[Ints], tuple[Ints, Ints]]
) -> tuple[int, int] | None:
    """Where `places` puts the first cell or node whose ink is CURRENT."""
    current = np.flatnonzero(inks == Ink.CURRENT)[:1]
    if not current.size:
        return None
    rows, cols = places(current)
    return int(rows[0]), int(cols[0])


def ink_glyphs() -> NDArray[np.str_]:
    """The character that stands for each ink where there is no colour."""
    glyphs = _GLYPHS.copy()
    for ink, letter in end_letters().items():
        glyphs[ink] = letter
    return glyphs
