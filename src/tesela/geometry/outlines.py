"""Which cells of a tiling are on a board: for each row, where it starts and how long it is."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tesela.geometry.maps import Ints
from tesela.geometry.tilings import HEX, Tiling

SHAPES = ("rectangle", "rhombus", "hexagon", "triangle")
REGULAR_SHAPES = ("hexagon", "triangle")  # sized by one number, their side


@dataclass(frozen=True)
class Outline:
    pitch: int
    starts: Ints  # the x of each row's first cell
    lengths: Ints

    @cached_property
    def firsts(self) -> Ints:
        """The number of each row's first cell."""
        return np.cumsum(self.lengths) - self.lengths

    def row_col(self, cell: Ints) -> tuple[Ints, Ints]:
        row = np.searchsorted(self.firsts, cell, side="right") - 1
        return row, cell - self.firsts[row]

    def position(self, cell: Ints) -> tuple[Ints, Ints]:
        row, col = self.row_col(cell)
        return self.starts[row] + col * self.pitch, row

    def cell_at(self, x: Ints, y: Ints) -> Ints:
        """The number of the cell at each position; -1 off the board."""
        row = np.clip(y, 0, len(self.starts) - 1)
        col = (x - self.starts[row]) // self.pitch
        inside = (row == y) & (col >= 0) & (col < self.lengths[row])
        return np.where(inside, self.firsts[row] + col, -1)

    def rim(self) -> Ints:
        """The cells near the edge, among them all that have a side on it."""
        ends = np.clip(np.outer(self.lengths, [0, 0, 1, 1]) + np.array([0, 1, -2, -1]), 0, None)
        ends = np.minimum(ends, self.lengths[:, None] - 1) + self.firsts[:, None]
        top, bottom = (self.firsts[row] + np.arange(self.lengths[row]) for row in (0, -1))
        cells = np.sort(np.concatenate([top, ends.ravel(), bottom]))
        return cells[np.diff(cells, prepend=-1) > 0]


def outline(tiling: Tiling, shape: str, rows: int, cols: int) -> Outline:
    """The rows of a shape. For a hexagon or a triangle, `rows` is its side."""
    hexes = tiling is HEX
    if shape == "hexagon":
        row = np.arange(2 * rows - hexes)
        bulge = np.minimum(row, row[::-1])
        lengths = rows + bulge if hexes else 2 * (rows + bulge) + 1
        return Outline(tiling.pitch, -bulge, lengths)
    row = np.arange(rows)
    if shape == "triangle":
        return Outline(tiling.pitch, -row, row + 1 if hexes else 2 * row + 1)
    return Outline(tiling.pitch, -row if shape == "rhombus" else row % tiling.pitch, 0 * row + cols)
