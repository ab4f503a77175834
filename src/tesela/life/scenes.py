"""Patterns as scenes. Where there are too many cells to draw, each one stands for a square."""

from dataclasses import replace
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tesela.geometry import Board
from tesela.i18n import _, figure
from tesela.life.bounds import Bounds, across_tube
from tesela.life.inking import inking_of
from tesela.life.rules import Rule
from tesela.life.storage import regions
from tesela.life.storage.grid import Box, States
from tesela.life.storage.regions import Region
from tesela.scene import Ink, Inks, Scene, shades

_MOST_CELLS, _MOST_SIDE = 2**22, 1024  # of a whole board; of a view of the plane


class Drawable(Protocol):
    """What drawing needs of a `Pattern`, which imports this module to show itself."""

    @property
    def region(self) -> Region: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def bounds(self) -> Bounds: ...
    @property
    def board(self) -> Board | None: ...
    @property
    def box(self) -> Box | None: ...
    @property
    def generation(self) -> int: ...
    def array(self, box: Box | None = None) -> States: ...


def scene_of(pattern: Drawable, box: Box | None = None) -> Scene:
    """The whole board or, on the unbounded plane, this box or else all the pattern."""
    board = pattern.board
    if board is not None and len(board) <= _MOST_CELLS:
        scene = _inked(board, board.flatten(pattern.array()), pattern.rule)
    else:
        whole = None if board is None else (0, 0, board.rows, board.cols)
        scene = view(pattern, whole or box or with_margin(pattern, pattern.box))
    return replace(scene, title=_("Generation {number}").format(number=grouped(pattern.generation)))


def grouped(number: int) -> str:
    return figure(number) if number < 10**40 else f"≈2^{number.bit_length() - 1}"


def _inked(board: Board, states: States, rule: Rule) -> Scene:
    inks, colours = inking_of(rule)
    if rule.states == 2 and not colours:
        return Scene(board, states)  # the inks EMPTY and LIVE are 0 and 1
    return Scene(board, inks.take(states), colours=colours)


def view(pattern: Drawable, box: Box, zoom: int | None = None) -> Scene:
    """A box of the pattern's array, with a cell for each square of side 2**zoom."""
    top, left, rows, cols = box
    if zoom is None:
        zoom = ((max(rows, cols) - 1) // _MOST_SIDE).bit_length()
    cells = pattern.rule.cells
    if not zoom:
        if cells == "triangle" and (top + left) % 2:  # a board's first triangle points up
            left, cols = left - 1, cols + 1
        states = pattern.array((top, left, rows, cols))
        return _inked(_flat(rows, cols, cells), states.ravel(), pattern.rule)
    first_row, last_row = top >> zoom, (top + rows - 1) >> zoom
    first_col, last_col = left >> zoom, (left + cols - 1) >> zoom
    rows, cols = last_row - first_row + 1, last_col - first_col + 1
    squares = first_row << zoom, first_col << zoom, rows, cols, zoom
    sheared = cells == "hex" and (pattern.board is None or pattern.board.shape == "rhombus")
    board = _flat(rows, cols, "hex" if sheared else "square")
    if pattern.rule.states > 2 and inking_of(pattern.rule).inks[1] >= Ink.STATE:
        states = regions.as_state_tree(pattern.region).highest(*squares)
        scene = _inked(board, states.ravel(), pattern.rule)
    else:
        scene = Scene(board, _crowding(pattern.region.density(*squares)).ravel())
    caption = _("Each dot is {side} by {side} cells.").format(side=grouped(1 << zoom))
    return replace(scene, style="solid", caption=caption)


def _crowding(share: NDArray[np.float64]) -> Inks:
    strength = 0.55 + 0.45 * np.sqrt(share / (share.max() or 1))  # a lone glider must still show
    return np.where(share > 0, shades(strength), np.uint8(Ink.EMPTY))


@lru_cache(maxsize=4)
def _flat(rows: int, cols: int, cells: str) -> Board:
    return Board(rows, cols, cells=cells, shape="rhombus" if cells == "hex" else "rectangle")


def with_margin(pattern: Drawable, box: Box | None, room: int = 0) -> Box:
    """The box with a margin; across a tube, the whole tube."""
    top, left, rows, cols = box or (0, 0, 1, 1)
    margin = 2 + max(rows, cols) // 40 + room
    wider = top - margin, left - margin, rows + 2 * margin, cols + 2 * margin
    return across_tube(wider, pattern.bounds)
