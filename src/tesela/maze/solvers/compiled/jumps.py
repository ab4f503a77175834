"""Jump point search (Harabor and Grastien): A* on flat blocks, with diagonals and equal costs.

Of all the equally short paths across open floor, it tries only the one that makes its diagonal
moves first. Such a path turns only at a *jump point*: a cell just past the end of a wall. So only
those enter the heap, and a table made beforehand tells how far off the next one is.

A search reaches few cells, so its arrays are kept for the next one, and only those are cleared.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import progress
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.kernels import U, compilable, slices
from tesela.kernels.jit import helper, kernel
from tesela.maze.moves import DIAGONAL
from tesela.maze.solvers.compiled.heap import Floats, pop, push
from tesela.maze.solvers.compiled.kernels import VISITED, Cells, Marks
from tesela.maze.solvers.estimates import open_distance
from tesela.maze.solvers.solution import Found
from tesela.maze.steps import Sides

_START = 5  # a cell's mark is 1 + the side it was reached towards, or this
_LONGEST_DIAGONAL = 255
_SLICE = 2**14  # jump points for each call of the kernel
_WAITING, _SERIAL, _REACHED, _VISITS = range(4)  # a search's counters


class Jumps(NamedTuple):
    """Two tables with a row for each cell. Diagonal s lies between sides s and s + 1."""

    straight: NDArray[np.int32]  # the steps to the next jump point or, below 0, to the wall
    diagonal: NDArray[np.uint8]  # the steps to the next cell worth a look; 0 if the way is closed


class JumpSearch(NamedTuple):
    """The arrays of one search. Costs and parents are only read where there is a mark."""

    marks: Marks
    costs: Floats
    parents: Cells
    reached: Cells  # the cells that have a mark
    priorities: Floats  # with the tickets, the heap
    tickets: Ints
    found: Ints  # the successors of one cell
    counters: Ints


class JumpTable:
    """Shortest paths between the cells of a flat board. Threads may share it."""

    def __init__(self, openings: Sides, cols: int) -> None:
        self._openings, self._cols = openings, cols
        shape = len(openings), 4
        self._jumps = Jumps(np.zeros(shape, np.int32), np.zeros(shape, np.uint8))
        for fill in (_fill_straight, _fill_diagonal):
            for piece in slices(_("preparing the maze"), len(openings), first=2**18):
                fill(openings, cols, self._jumps, piece.start, piece.stop)
        self._idle: list[JumpSearch] = []

    def route(self, start: int, goal: int) -> Found:
        try:
            search = self._idle.pop()
        except IndexError:
            search = self._new_search()
        while _advance(self._openings, self._cols, self._jumps, search, start, goal):
            progress.report(_("cells searched"), int(search.counters[_VISITS]))
            search = _with_room(search)
        found = Found(*_finish(self._cols, search, goal))
        self._idle.append(search)  # not if it was interrupted, which leaves marks behind
        return found

    def _new_search(self) -> JumpSearch:
        cells = len(self._openings)
        most_successors = 8 * min(self._cols, cells // self._cols) + 4
        return JumpSearch(
            marks=np.zeros(cells, np.uint8),
            costs=np.empty(cells),
            parents=np.empty(cells, np.int32),
            reached=np.empty(cells, np.int32),
            priorities=np.empty(1),
            tickets=np.empty(1, np.int64),
            found=np.empty((most_successors, 4), np.int64),
            counters=np.zeros(4, np.int64),
        )


def _with_room(search: JumpSearch) -> JumpSearch:
    """A search whose heap can take the successors of another cell."""
    needed = search.counters[_WAITING] + len(search.found)
    if needed <= len(search.tickets):
        return search
    priorities, tickets = (
        np.resize(one, 2 * needed) for one in (search.priorities, search.tickets)
    )
    return search._replace(priorities=priorities, tickets=tickets)


@compilable
def _offset(cols: int, side: int) -> int:
    return (2 - side) if side & 1 else (side - 1) * cols


@compilable
def _turns(openings: Sides, cols: int, cell: int, side: int) -> int:
    """The sides that open up on arriving here: the cell behind had a wall there."""
    behind = cell - _offset(cols, side)
    return openings[U(cell)] & ~openings[U(behind)] & (5 if side & 1 else 10)


@compilable
def _in_filling_order(cells: int, side: int, count: int) -> int:
    """Each entry follows from the one ahead, so north and west go from the top, the rest back."""
    return count if side % 3 == 0 else cells - 1 - count


@kernel(_nrt=False)
def _fill_straight(openings: Sides, cols: int, jumps: Jumps, first: int, stop: int) -> None:
    for count in range(first, stop):
        for side in range(4):
            cell = _in_filling_order(len(openings), side, count)
            if openings[U(cell)] >> side & 1:
                ahead = cell + _offset(cols, side)
                onward = jumps.straight[U(ahead), side]
                further = onward + (1 if onward > 0 else -1)
                jumps.straight[U(cell), side] = (
                    1 if _turns(openings, cols, ahead, side) else further
                )


@kernel(_nrt=False)
def _fill_diagonal(openings: Sides, cols: int, jumps: Jumps, first: int, stop: int) -> None:
    """A cell is worth a look if it has a jump point straight ahead, or ends the diagonal."""
    for count in range(first, stop):
        for side in range(4):
            cell, turn = _in_filling_order(len(openings), side, count), side + 1 & 3
            beside = cell + _offset(cols, side)
            both_open = openings[U(cell)] >> side & openings[U(cell)] >> turn & 1
            if both_open and openings[U(beside)] >> turn & 1:
                ahead = U(beside + _offset(cols, turn))
                sees_one = max(jumps.straight[ahead, side], jumps.straight[ahead, turn]) > 0
                onward = 0 if sees_one else jumps.diagonal[ahead, side]
                jumps.diagonal[U(cell), side] = onward % _LONGEST_DIAGONAL + 1


@compilable
def _jump(jumps: Jumps, cell: int, side: int, down: int, right: int) -> int:
    """The steps straight ahead to a jump point, or to the goal, this far down and right; or 0."""
    along, aside = (right * (2 - side), down) if side & 1 else (down * (side - 1), right)
    steps = int(jumps.straight[U(cell), U(side)])
    if aside == 0 and 0 < along <= abs(steps):
        return along
    return max(steps, 0)


@helper
def _successors(
    openings: Sides, cols: int, jumps: Jumps, cell: int, mark: int, goal: int, found: Ints
) -> int:
    """Fill `found` with rows of diagonal steps, straight steps, the cell reached and its side."""
    sides = 15 if mark == _START else 1 << (mark - 1) | _turns(openings, cols, cell, mark - 1)
    down, right, count = goal // cols - cell // cols, goal % cols - cell % cols, 0
    for side in range(4):
        if not sides >> side & 1:
            continue
        ahead = _jump(jumps, cell, side, down, right)
        if ahead:
            count = _record(found, count, 0, ahead, cell + ahead * _offset(cols, side), side)
        turn = side + 1 & 3
        dy, dx = -1 if side % 3 == 0 else 1, 1 if side < 2 else -1
        in_line = min(down * dy, right * dx)  # the steps to the goal's row or column
        at, slant = cell, 0
        while sides >> turn & 1 and jumps.diagonal[U(at), U(side)]:
            further = slant + jumps.diagonal[U(at), U(side)]
            slant = in_line if slant < in_line < further else further
            at = cell + slant * (dy * cols + dx)
            if at == goal:
                return _record(found, count, slant, 0, at, side)
            for way in (side, turn):
                ahead = _jump(jumps, at, way, down - dy * slant, right - dx * slant)
                if ahead:
                    to = at + ahead * _offset(cols, way)
                    count = _record(found, count, slant, ahead, to, way)
    return count


@compilable
def _record(found: Ints, count: int, slant: int, ahead: int, cell: int, side: int) -> int:
    found[count, 0], found[count, 1], found[count, 2], found[count, 3] = slant, ahead, cell, side
    return count + 1


@helper
def _reach(
    search: JumpSearch, cell: int, mark: int, parent: int, cost: float, estimate: float
) -> None:
    counters = search.counters
    if not search.marks[cell]:
        search.reached[counters[_REACHED]] = cell
        counters[_REACHED] += 1
    search.marks[cell], search.costs[cell], search.parents[cell] = mark, cost, parent
    size, serial = counters[_WAITING], counters[_SERIAL]
    push(search.priorities, search.tickets, size, cost + estimate, serial, cell)
    counters[_WAITING], counters[_SERIAL] = size + 1, serial + 1


@kernel(_nrt=False)
def _advance(
    openings: Sides, cols: int, jumps: Jumps, search: JumpSearch, start: int, goal: int
) -> bool:
    """Begin a search, or go on with it. True if it has only paused, for time or for room."""
    marks, costs, found, counters = search.marks, search.costs, search.found, search.counters
    if not marks[start]:
        _reach(search, start, _START, -1, 0.0, 0.0)
    pause = counters[_VISITS] + _SLICE
    while counters[_WAITING]:
        if counters[_VISITS] == pause or counters[_WAITING] + len(found) > len(search.tickets):
            return True
        cell = pop(search.priorities, search.tickets, counters[_WAITING])
        counters[_WAITING] -= 1
        if marks[cell] & VISITED:
            continue
        counters[_VISITS] += 1
        if cell == goal:
            break
        for row in range(_successors(openings, cols, jumps, cell, marks[cell], goal, found)):
            to, cost = found[row, 2], costs[cell] + found[row, 0] * DIAGONAL + found[row, 1]
            if not marks[to] or (cost < costs[to] and not marks[to] & VISITED):
                rest = open_distance(8, to % cols, to // cols, goal % cols, goal // cols)
                _reach(search, to, 1 + found[row, 3], cell, cost, rest)
        marks[cell] |= VISITED
    return False


@kernel
def _finish(cols: int, search: JumpSearch, goal: int) -> tuple[Ints, int]:
    """The path, empty if there is none, and the cells visited. The search is left as new."""
    found = search.marks[goal] != 0
    path = np.empty(_steps_to(cols, search.parents, goal) + 1 if found else 0, np.int64)
    if found:
        _undo_jumps(cols, search.parents, goal, path)
    visited = search.counters[_VISITS]
    for cell in search.reached[: search.counters[_REACHED]]:
        search.marks[cell] = 0
    for counter in range(len(search.counters)):
        search.counters[counter] = 0
    return path, visited


@helper
def _steps_to(cols: int, parents: Cells, cell: int) -> int:
    steps = 0
    while parents[cell] >= 0:
        parent = parents[cell]
        steps += max(abs(parent // cols - cell // cols), abs(parent % cols - cell % cols))
        cell = parent
    return steps


@helper
def _undo_jumps(cols: int, parents: Cells, cell: int, path: Ints) -> None:
    """Fill the path from its end. Going back, a jump's straight part comes before its diagonal."""
    place = len(path) - 1
    path[place] = cell
    while parents[cell] >= 0:
        parent = parents[cell]
        down, right = parent // cols - cell // cols, parent % cols - cell % cols
        vertical, horizontal = np.sign(down) * cols, np.sign(right)
        for left in range(max(abs(down), abs(right)), 0, -1):
            cell += vertical * (left <= abs(down)) + horizontal * (left <= abs(right))
            place -= 1
            path[U(place)] = cell
