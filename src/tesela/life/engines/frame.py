"""The handout's framed matrix, for any board.

The board's cells are set in a larger array. The margin round them holds *ghost cells*, which are
copies of whatever lies beyond the rim. Every cell then finds its neighbours at fixed offsets.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tesela.geometry import Board
from tesela.life import limits
from tesela.life.rules.neighbourhoods import Offset
from tesela.life.storage.grid import Ints

Stencil = tuple[tuple[tuple[Offset, ...], ...], ...]  # [row % 2][column % 2][neighbour]


@dataclass(frozen=True)
class Frame:
    """Where a board's cells lie in that array. Row 0 is the board's first."""

    board: Board
    margin: int  # how many rows away a neighbour can be

    @property
    def lean(self) -> int:
        """Outlines that slope to the left are stood upright."""
        return int(self.board.shape != "rectangle")

    @property
    def reach(self) -> int:
        """How many columns away a neighbour can be."""
        if self.board.cells == "triangle":
            return self.margin * (2 + self.lean)
        return self.margin

    def column(self, x: Any, y: Any) -> Ints:
        return (x + self.lean * y) // self.board.tiling.pitch + self.reach

    def x(self, column: Any, y: Any) -> Ints:
        pitch = self.board.tiling.pitch
        indent = -y if self.lean else y % pitch
        return (column - self.reach) * pitch + indent

    @cached_property
    def starts(self) -> Ints:
        """The column of each row's first cell."""
        return self.column(self.board.outline.starts, np.arange(self.board.rows))

    @cached_property
    def stops(self) -> Ints:
        return self.starts + self.board.outline.lengths

    def stencil(self, offsets: Ints) -> Stencil:
        """Offsets on the tiling as offsets in the frame, where they repeat every two cells."""

        def around(column: int, y: int) -> tuple[Offset, ...]:
            x = self.x(column, y)
            dx, dy = offsets[self.board.tiling.kind(int(x), y)].T
            columns = self.column(x + dx, y + dy) - column
            return tuple(zip(columns.tolist(), dy.tolist(), strict=True))

        return tuple((around(0, y), around(1, y)) for y in (0, 1))

    def ghost_runs(self) -> tuple[Ints, Ints, Ints]:
        """The row, start and stop of each run of ghosts, in reading order. Some are empty.

        Each row has two: one on either side of the board's cells.
        """
        rows, margin = self.board.rows, self.margin
        y = np.arange(-margin, rows + margin)
        near = np.clip([y - margin, y, y + margin], 0, rows - 1)
        left = self.starts[near].min(axis=0) - self.reach
        right = self.stops[near].max(axis=0) + self.reach
        has_cells = near[1] == y
        cells_start = np.where(has_cells, self.starts[near[1]], right)
        cells_stop = np.where(has_cells, self.stops[near[1]], right)
        starts = np.ravel([left, cells_stop], "F")
        stops = np.ravel([cells_start, right], "F")
        self._check(int((stops - starts).sum()))
        return np.repeat(y, 2), starts, stops

    def _check(self, ghosts: int) -> None:
        """`Board.fold` looks for a ghost in each copy of the board that is within range."""
        limits.GHOST_CELLS.check(ghosts)
        board = self.board
        if board.maps and self.margin > min(board.size):
            down = 2 * self.margin // board.rows + 1
            across = 2 * self.margin // board.cols + 1
            copies = down * across if len(board.maps) > 1 else 4 * (down + across)
            limits.check_laps(ghosts * copies, self.margin, board.size)
