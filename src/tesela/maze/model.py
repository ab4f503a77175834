"""A maze: a board, what stands in the way, an entrance and exits.

Walls are either whole cells (a *block* maze, like labe.dat) or lie between cells (a *thin-wall*
maze). Algorithms see neither: they ask which sides of a cell are open.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela.arrays import regular
from tesela.errors import InputError, quoted
from tesela.geometry import Board
from tesela.i18n import N_, _
from tesela.kernels.choice import Compilation, use_compiled
from tesela.maze import limits
from tesela.maze.steps import MazeLayout, Sides, across_open, layout_of, open_sides
from tesela.notebook import ShowsItself
from tesela.scene import Ink, Inks, Line, Scene, shades

Place = tuple[int, int]  # a row and a column, from 0

SMALL = 30_000  # cells; plain Python searches this many in a quarter of a second
_DEAREST = 1e100  # so that the cost of a path cannot overflow
_NUMPY_SECONDS = 1e-8  # for each cell, to find its open sides
_SEARCH_SECONDS = 8e-6  # for each cell, in plain Python
_OPENINGS = Compilation("maze openings", seconds=1)


def compiles_search(name: str, cells: int) -> bool:
    """Whether the search of this name takes its compiled form, to visit this many cells."""
    return use_compiled(cells * _SEARCH_SECONDS, Compilation(f"maze {name}", seconds=3))


@dataclass(frozen=True, eq=False, repr=False)
class Maze(ShowsItself):
    """Arrays hold a value per cell, or rows by columns. The maze keeps read-only copies.

    >>> maze = Maze(Board(2, 3), blocked=[[0, 1, 0], [0, 0, 0]], entrance=0, exits=(2,))
    >>> maze.beyond(4)
    [5, 3]
    """

    board: Board
    blocked: NDArray[np.bool_] | None = None  # cells that are wall, or are masked out
    walls: Sides | None = None  # bit s is set if side s is closed; None in a block maze
    entrance: int = 0
    exits: tuple[int, ...] = ()
    costs: NDArray[np.float64] | None = None  # what it costs to step into each cell; inf is a wall

    def __post_init__(self) -> None:
        limits.CELLS.check(len(self.board))
        for name, kind in (("blocked", np.bool_), ("walls", np.uint8), ("costs", np.float64)):
            if getattr(self, name) is not None:
                values = per_cell(self.board, getattr(self, name), kind, name)
                object.__setattr__(self, name, values)
        if self.costs is not None:
            self._check_costs(self.costs)
        self._set_ends(self.entrance, self.exits)

    def _check_costs(self, costs: NDArray[np.float64]) -> None:
        if 0 <= costs.min() <= costs.max() < _DEAREST:
            return
        blocked = costs == np.inf
        if self.blocked is not None:
            blocked |= self.blocked
        wrong = ~(blocked | (costs >= 0) & (costs < _DEAREST))
        if wrong.any():
            cell = int(wrong.argmax())
            message = _(
                "found the cost {found} at {place}; give a number from 0, or inf for a wall."
            )
            raise InputError(message.format(found=costs[cell], place=self.name(cell)))
        blocked.flags.writeable = False
        object.__setattr__(self, "blocked", blocked)

    def _set_ends(self, entrance: int, exits: Iterable[int]) -> None:
        object.__setattr__(self, "entrance", self._floor(entrance, N_("the entrance")))
        distinct = dict.fromkeys([self._floor(cell, N_("the exit")) for cell in exits])
        object.__setattr__(self, "exits", tuple(distinct))

    def between(self, start: ArrayLike | None = None, end: ArrayLike | None = None) -> "Maze":
        """The same maze, entered at another (row, col), or left at another or at several."""
        entrances = [self.entrance] if start is None else cells_at(self.board, start)
        if len(entrances) != 1:
            raise InputError(_("a maze has one entrance; give one row and column."))
        # A copy keeps the openings, if they have been worked out. `copy.copy` is slow for a router.
        moved = object.__new__(type(self))
        vars(moved).update(vars(self))
        moved._set_ends(entrances[0], self.exits if end is None else cells_at(self.board, end))
        return moved

    def _floor(self, cell: int, what: str) -> int:
        if not isinstance(cell, int | np.integer) or not 0 <= cell < len(self.board):
            message = _("found {found} for {what}; cells are numbered from 0 to {last}.")
            last = len(self.board) - 1
            raise InputError(message.format(found=quoted(cell), what=_(what), last=last))
        if self.blocked is not None and self.blocked[cell]:
            message = _("{what}, at {place}, is in a wall; choose a free cell.")
            raise InputError(message.format(what=_(what), place=self.name(cell)))
        return int(cell)

    @cached_property
    def layout(self) -> MazeLayout:
        return layout_of(self.board)

    @cached_property
    def openings(self) -> Sides:
        """For each cell, bit s is set if one can step across side s. It is always mutual."""
        shut, spread = self.walls, 1
        if self.blocked is not None and shut is not None:
            shut = shut | np.negative(self.blocked.view(np.uint8))
        elif self.blocked is not None:
            shut, spread = self.blocked.view(np.uint8), 0xFF  # a block shuts every side
        elif shut is None:
            shut = np.zeros(len(self.board), np.uint8)
        cells = len(self.board)
        # A large maze is about to be searched, so compiled code would be loaded anyway.
        is_large = cells > SMALL
        if self.layout.plain and use_compiled(cells * _NUMPY_SECONDS, _OPENINGS, warm=is_large):
            from tesela.maze.compiled.steps import flat_openings

            result = flat_openings(self.board, shut, spread)
        else:
            result = open_sides(self.board, shut * np.uint8(spread))
        result.flags.writeable = False
        return result

    def through(self, cell: int, side: int) -> int | None:
        """The cell across a side, or None if the way is closed."""
        if not self.openings[cell] >> side & 1:
            return None
        beyond, _back = across_open(self.layout, int(cell), int(side))
        return int(beyond)

    def beyond(self, cell: int) -> list[int]:
        """The cells one step away, clockwise. Seams may bring one twice, or the cell itself."""
        cell = int(cell)  # a small NumPy integer would wrap round
        ways = int(self.openings[cell])
        sides = [side for side in range(self.layout.sides) if ways >> side & 1]
        return [int(across_open(self.layout, cell, side)[0]) for side in sides]

    def name(self, cell: int) -> str:
        """A cell as people write it: row,col from 1."""
        row, col = self.board.row_col(cell)
        return f"{row + 1},{col + 1}"

    def places(self, cells: ArrayLike) -> NDArray[np.int64]:
        """The row and column of each cell, from 0."""
        if not self.layout.cols:
            return np.stack(self.board.row_col(cells), axis=-1)
        numbers = np.asarray(cells, np.int64)
        places = np.empty((*numbers.shape, 2), np.int64)
        places[..., 0] = rows = numbers // self.layout.cols
        np.subtract(numbers, rows * self.layout.cols, out=places[..., 1])
        return places

    def inks(self) -> Inks:
        """What each cell is drawn as. Dearer cells are darker."""
        inks = np.zeros(len(self.board), np.uint8)
        if self.costs is not None:
            free = slice(None) if self.blocked is None else ~self.blocked
            extra = self.costs[free] - self.costs[free].min()
            inks[free] = np.where(extra > 0, shades(0.6 * extra / (extra.max() or 1)), Ink.EMPTY)
        if self.blocked is not None:
            inks[self.blocked] = Ink.WALL if self.walls is None else Ink.ABSENT
        inks[list(self.exits)] = Ink.EXIT
        inks[self.entrance] = Ink.ENTRANCE
        return inks

    def scene(self, path: ArrayLike | None = None) -> Scene:
        """The maze, with a line through the cells of `path`."""
        every_side = np.uint8(2**self.layout.sides - 1)
        walls = None if self.walls is None else self.openings ^ every_side
        lines = () if path is None or not np.size(path) else (Line(path),)
        return Scene(self.board, self.inks(), "solid", walls=walls, lines=lines)

    def __repr__(self) -> str:
        kind = "block" if self.walls is None else "thin-wall"
        return f"<{kind} Maze on {self.board!r}, entrance={self.entrance}, exits={self.exits}>"


def cells_at(board: Board, places: ArrayLike) -> list[int]:
    """The cells at one (row, col), or at several."""
    if isinstance(places, tuple) and list(map(type, places)) == [int, int]:
        return [board.cell(*places)]  # the usual case, several times sooner
    pairs = np.array(places, object)  # which keeps integers of any size
    whole = all(isinstance(number, int | np.integer) for number in pairs.flat)
    if not whole or (pairs.size and pairs.shape[-1:] != (2,)):
        message = _("found {found}; a place is a row and a column, as in (0, 5).")
        raise InputError(message.format(found=quoted(places)))
    return [board.cell(int(row), int(col)) for row, col in pairs.reshape(-1, 2)]


def per_cell(board: Board, values: ArrayLike, kind: type, what: str) -> NDArray[Any]:
    """A flat array that nobody can change. One that is read-only already is not copied."""
    array = regular(values, what)
    if array.shape == (board.rows, board.cols):
        array = board.flatten(array)
    if array.shape != (len(board),):
        message = _("found an array of shape {found}; this board takes {rows}x{cols}.")
        raise InputError(message.format(found=array.shape, rows=board.rows, cols=board.cols))
    array = array.astype(kind, copy=_may_change(array))
    array.flags.writeable = False
    return array


def _may_change(array: NDArray[Any]) -> bool:
    """A read-only view still changes with the array that it looks at."""
    return array.flags.writeable or (isinstance(array.base, np.ndarray) and _may_change(array.base))
