"""A user's solver: the maze that it is handed, and the check of the path that it returns."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np

from tesela import usercode
from tesela.errors import InputError, quoted
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.maze import limits
from tesela.maze.model import Maze, Place
from tesela.maze.moves import directions, moves_from, toll
from tesela.maze.solvers.estimates import Guide, cheapest_toll, estimate, images_of
from tesela.maze.steps import NOWHERE, parity
from tesela.maze.views import CellPairs, Recording, RecordingView, spelled
from tesela.usercode import UserFunction


class MazeToSolve(RecordingView):
    """A maze whose cells are (row, col) pairs. What it is asked becomes the steps of a trace."""

    def __init__(self, maze: Maze, diagonal: bool, recording: Recording) -> None:
        super().__init__(maze, recording)
        self.start = self._pairs.place(maze.entrance)
        self.exits = [self._pairs.place(cell) for cell in maze.exits]
        self._exits = set(maze.exits)
        self._diagonal = diagonal
        self._current = NOWHERE
        self._parents = {maze.entrance: NOWHERE}  # where each cell was first seen from
        self._marked: list[int] = []
        self._guides: dict[int, Guide] = {}

    def is_exit(self, cell: Place) -> bool:
        self._count_call()
        return self._pairs.find(cell) in self._exits

    def neighbours(self, cell: Place) -> list[Place]:
        """The free cells that are one move away, clockwise."""
        here = self._visit(cell)
        moves = move_lengths(self._maze, here, self._diagonal)
        for beyond in moves:
            self._see(beyond, here)
        return [self._pairs.place(beyond) for beyond in moves]

    def cost(self, cell: Place, neighbour: Place) -> float:
        """What the move from a cell to its neighbour costs."""
        self._count_call()
        here, beyond = self._pairs.free_cell(cell), self._pairs.free_cell(neighbour)
        moves = move_lengths(self._maze, here, self._diagonal)
        if beyond not in moves:
            message = _("no move leads from {0} to {1}; take one of its neighbours.")
            raise InputError(message.format(spelled(cell), spelled(neighbour)))
        return moves[beyond] * toll(self._maze, beyond)

    def estimate(self, cell: Place, goal: Place) -> float:
        """A cost that no path between two cells can beat. It allows for the board's seams."""
        self._count_call()
        here, there = self._pairs.cell(cell), self._pairs.cell(goal)
        ways = directions(self._maze, self._diagonal)
        if there not in self._guides:
            images = images_of(self.board, there, ways)
            self._guides[there] = Guide(images, cheapest_toll(self._maze))
        return float(estimate(self._maze.layout, ways, self._guides[there], here))

    def is_wall(self, cell: Place) -> bool:
        """Whether a cell is a block of wall. So is any that is off the board."""
        found = self._pairs.find(cell)
        if found is None or self._pairs.is_blocked(found):
            self._count_call()
            return True
        self._visit(cell)
        return False

    def sides(self, cell: Place) -> list[str]:
        """The names of a cell's sides, clockwise. A square has N, E, S and W."""
        self._count_call()
        return self._side_names(self._pairs.cell(cell))

    def walls(self, cell: Place) -> list[str]:
        """The names of the sides that cannot be crossed."""
        here = self._visit(cell)
        names = self._side_names(here)
        return [name for side, name in enumerate(names) if self._maze.through(here, side) is None]

    def step(self, cell: Place, side: str) -> Place | None:
        """The cell across the side with this name, or None if a wall is in the way."""
        here = self._visit(cell)
        names = self._side_names(here)
        name = str(side).upper().replace("O", "W")  # Spanish: oeste
        if name not in names:
            message = _("found the side {found}; those of {place} are {sides}.")
            sides = ", ".join(names)
            raise InputError(message.format(found=quoted(side), place=spelled(cell), sides=sides))
        beyond = self._maze.through(here, names.index(name))
        if beyond is None:
            return None
        self._see(beyond, here)
        return self._pairs.place(beyond)

    def mark(self, cell: Place) -> None:
        """The handout's Marcar: draw the trail on to this cell."""
        self._count_call()
        self._current = self._pairs.free_cell(cell)
        self._recording.add("advance", self._current, self._last_marked())
        self._marked.append(self._current)

    def unmark(self, cell: Place) -> None:
        """The handout's Desmarcar: rub the trail out, back to the cell before this one."""
        self._count_call()
        here = self._pairs.free_cell(cell)
        if here != self._last_marked() and here not in self._marked:
            raise InputError(_("{place} is not marked; mark it first.").format(place=spelled(cell)))
        while self._marked.pop() != here:
            pass
        self._current = self._last_marked()
        self._recording.add("retreat", here, self._current)

    def _last_marked(self) -> int:
        return self._marked[-1] if self._marked else NOWHERE

    def _side_names(self, cell: int) -> list[str]:
        kinds = self.board.tiling.side_names
        return list(kinds[parity(self._maze.layout, cell) % len(kinds)])

    def _visit(self, place: Place) -> int:
        """Several questions in a row about one cell are one visit."""
        self._count_call()
        cell = self._pairs.free_cell(place)
        if cell != self._current:
            self._current = cell
            self._recording.add("visit", cell, self._parents.setdefault(cell, NOWHERE))
        return cell

    def _see(self, cell: int, parent: int) -> None:
        if cell not in self._parents:
            self._parents[cell] = parent
            self._recording.add("add", cell, parent)


def move_lengths(maze: Maze, cell: int, diagonal: bool) -> dict[int, float]:
    """Each other cell that is one move away. A seam may bring one twice; the shorter counts."""
    lengths: dict[int, float] = {}
    for beyond, length in moves_from(maze, cell, diagonal):
        if beyond != cell:
            lengths.setdefault(beyond, length)
    return lengths


def run_solver(
    solver: UserFunction, maze: Maze, diagonal: bool, recording: Recording | None = None
) -> Recording:
    """The steps of a user's solver, ending with those of its path, once that has been checked."""
    recording = recording or Recording()
    answer = solver(MazeToSolve(maze, diagonal, recording))
    try:
        path = _checked_path(maze, _listed(answer, maze), diagonal)
    except InputError as error:
        message = _("the path from {solver} is not valid: {why}")
        raise solver.error(message.format(solver=solver.name, why=error.message)) from None
    if len(path):  # so that `visited` counts the exit, as it does for our methods
        recording.add("arrive", int(path[-1]))
    for cell in path.tolist():
        recording.add("path", cell)
    return recording


def _listed(answer: Any, maze: Maze) -> list[Any]:
    if answer is None:
        return []
    if isinstance(answer, str | Set | Mapping) or not isinstance(answer, Iterable):
        message = _("found {found}; return a list of (row, col) pairs, or None if there is no way.")
        raise InputError(message.format(found=quoted(answer)))
    most = limits.most_calls(len(maze.board))
    with usercode.running():  # it may be a generator, whose code runs only now
        places = list(islice(answer, most + 1))
    if len(places) > most:
        raise InputError(_("it has over {most:,} cells, which is the limit.").format(most=most))
    return places


def _checked_path(maze: Maze, places: list[Any], diagonal: bool) -> Ints:
    if not places:
        return np.zeros(0, np.int64)
    pairs = CellPairs(maze)
    cells = [_checked_start(pairs, places[0])]
    for number, place in enumerate(places[1:], 1):
        try:
            cells.append(_checked_move(pairs, cells[-1], place, diagonal))
        except InputError as error:
            message = _("at step {number}, from {place}: {why}")
            where = spelled(pairs.place(cells[-1]))
            raise InputError(message.format(number=number, place=where, why=error)) from None
    if cells[-1] not in maze.exits:
        message = _("it ends at {place}, which is not an exit; include both ends.")
        raise InputError(message.format(place=spelled(pairs.place(cells[-1]))))
    return np.array(cells, np.int64)


def _checked_start(pairs: CellPairs, place: Any) -> int:
    cell = pairs.cell(place)
    if cell == pairs.maze.entrance:
        return cell
    if cell in pairs.maze.exits:
        message = _("it begins at the exit {place}; reverse it, so that it begins at {start}.")
    else:
        message = _("it begins at {place}, and the start is {start}; include both ends.")
    start = pairs.place(pairs.maze.entrance)
    raise InputError(message.format(place=spelled(pairs.place(cell)), start=spelled(start)))


def _checked_move(pairs: CellPairs, cell: int, place: Any, diagonal: bool) -> int:
    beyond = pairs.free_cell(place)
    if beyond in move_lengths(pairs.maze, cell, diagonal):
        return beyond
    board = pairs.maze.board
    if beyond == cell:
        message = _("{place} comes twice in a row.")
    elif beyond in board.around(cell, board.tiling.sides):
        message = _("a wall stands before {place}.")
    else:
        message = _("{place} is not one move away.")
    raise InputError(message.format(place=spelled(pairs.place(beyond))))
