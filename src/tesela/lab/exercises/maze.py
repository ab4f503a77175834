"""The maze exercise: a `labe.dat` in, and a path out as one `row col` per line.

As in the handout, a wall runs all round each maze and the entrance is at row 2, column 2, so a
program that relies on either is right.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise
from math import dist

import numpy as np

from tesela import maze, rng
from tesela.errors import InputError
from tesela.geometry import Board
from tesela.i18n import N_, _
from tesela.lab import limits
from tesela.lab.exercises import answers
from tesela.lab.exercises.answers import Numbers, Rows
from tesela.lab.exercises.conventions import Case
from tesela.lab.exercises.exercise import (
    FROM_ZERO,
    SWAPPED,
    Answer,
    Exercise,
    Mistake,
    Panel,
    Symptom,
    Verdict,
    as_rows,
    cleared,
)
from tesela.maze.arrays import ENTRANCE, EXIT, FREE, WALL

THROUGH_WALL = Mistake(
    "walking-through-a-wall", N_("walking through a wall. A cell that holds 1 cannot be entered.")
)
BACKWARDS = Mistake(
    "backwards", N_("printing the path backwards. It starts at the entrance and ends at the exit.")
)
DIAGONAL = Mistake("diagonal-step", N_("stepping diagonally. A cell has four neighbours."))
DEAD_ENDS = Mistake(
    "keeping-dead-ends",
    N_("printing every cell visited. Take a cell off the path when you turn back from it."),
)
ENDS = Mistake("missing-ends", N_("leaving out an end. The path includes entrance and exit."))
TOO_LONG = Mistake(
    "not-shortest",
    N_("taking the first path found. A queue, not a stack, finds a shortest one first."),
)

_SIZES = ((5, 7), (7, 5), (7, 9), (9, 7), (7, 7), (9, 13), (13, 9), (11, 15), (21, 23))


class MazeExercise(Exercise):
    """Any path passes, unless it must be a `shortest` one."""

    name, file_name = "maze", "labe.dat"

    def __init__(self, *, shortest: bool = False, size: tuple[int, int] | None = None) -> None:
        self.shortest, self.size = shortest, size
        if size and min(size) < 5:
            message = _("found the size {0}x{1}; with its outer wall, a maze needs 5x5 or more.")
            raise InputError(message.format(*size))
        limits.CASE_CELLS.check(size[0] * size[1] if size else 0)

    def cases(self, random: rng.Stream) -> Iterator[Case]:
        """In turn: a maze with one path, two with loops, and one whose exit is cut off."""
        for number in count():
            size = self.size or _SIZES[number % len(_SIZES)]
            case = random_maze(size, random, holes=(0, 0.25, 0.5, 0.1)[number % 4])
            while number % 4 == 3 and len(path := maze.solve(case).cells):
                case.flat[path[len(path) // 2]] = WALL
            yield case

    def text(self, case: Case) -> str:
        return maze_text(case)

    def expected(self, case: Case) -> Rows:
        return as_rows(maze.solve(case).path + 1)

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[Case], str]]:
        yield lambda case: f"{self.file_name}\n\n\n"

    def verdict(self, case: Case, output: str, errors: str = "") -> Verdict:
        best = self.expected(case)
        paths = [path for text in answers.texts(output) for path in answers.paths(text)]
        trails = (_in_order(case, marked) for marked in answers.drawn(case.tolist(), output))
        paths += filter(None, trails)
        verdicts = [self._verdict(case, path, best) for path in paths]
        return min(verdicts, key=lambda one: (bool(one.problem), not one.mistakes))

    def symptoms(self) -> Iterator[Symptom]:
        for mistake in (FROM_ZERO, SWAPPED, BACKWARDS, ENDS, THROUGH_WALL, DEAD_ENDS, TOO_LONG):
            yield Symptom(mistake, partial(_suggests, mistake))
        # A search that backs out of a short dead end also lands a diagonal step away.
        yield Symptom(DIAGONAL, partial(_suggests, DIAGONAL), "general")

    def panels(self, case: Case, verdict: Verdict) -> list[Panel]:
        """The marks are cells of the maze, and each is a line of the answer."""
        places = [(row - 1, col - 1) for row, col in verdict.actual]
        steps = [step for step, place in enumerate(places) if place in verdict.marks]
        marked_lines = frozenset((step, part) for step in steps for part in (0, 1))
        return [
            Panel(_("Input"), as_rows(case), verdict.marks),
            Panel(_("Expected"), self.expected(case)),
            Panel(_("Actual"), verdict.actual, marked_lines),
        ]

    def _verdict(self, case: Case, path: Rows, best: Rows) -> Verdict:
        if not path:
            return Verdict(path, _("there is a path, but none was printed.") if best else None)
        fault = _fault(case, path)
        if fault:
            slips = [mistake for mistake, mended in _mended(case, path) if not _fault(case, mended)]
            return fault._replace(mistakes=tuple(slips[:1]) or fault.mistakes)
        steps = min(map(len, _separate(case, path))) - 1
        if self.shortest and steps >= len(best):
            message = _("the path takes {0} steps, and the shortest takes {1}.")
            return Verdict(path, message.format(steps, len(best) - 1), (TOO_LONG,))
        return Verdict(path)

    def simpler(self, case: Case) -> Iterator[Case]:
        for axis in () if self.size else (0, 1):
            for line in range(case.shape[axis] - 2, 1, -1):
                if (case.take([line], axis) != EXIT).all():
                    yield np.delete(case, line, axis)
        for cell in _nearer_exits(case):
            moved = np.where(case == EXIT, FREE, case)
            moved.flat[cell] = EXIT
            yield moved
        yield from cleared(case, np.flatnonzero(case == FREE), to=WALL)


def maze_text(case: Case) -> str:
    """As the handout has it: the rows, the columns and then the cells, one number to a line."""
    return "".join(f"{number}\n" for number in (*case.shape, *case.flat))


def random_maze(size: tuple[int, int], random: rng.Stream, holes: float) -> Case:
    """A maze with this share of its inner walls knocked out, and its exit far from the entrance."""
    case = np.full(size, WALL)
    board = Board((size[0] - 1) // 2, (size[1] - 1) // 2)
    carved = np.where(
        maze.to_array(maze.generate(board, "wilson", seed=rng.word(random))) == WALL, WALL, FREE
    )
    case[: len(carved), : carved.shape[1]] = carved
    for row, col in np.argwhere(case[1:-1, 1:-1] == WALL) + 1:
        if (row + col) % 2 and rng.uniform(random) < holes:
            case[row, col] = FREE
    rooms = np.argwhere(carved[1::2, 1::2] == FREE)[1:] * 2 + 1
    far = rooms[rooms.sum(axis=1) * 3 >= rooms.sum(axis=1).max() * 2]
    case[1, 1], case[tuple(far[rng.below(random, len(far))])] = ENTRANCE, EXIT
    return case


def _suggests(mistake: Mistake, answer: Answer) -> bool:
    """Any path is right, so a right answer rules no mistake out."""
    return not answer.verdict.problem or mistake in answer.verdict.mistakes


def _nearer_exits(case: Case) -> list[int]:
    exit = np.argwhere(case == EXIT)[0]
    nearer = [place for place in np.argwhere(case == FREE) if place.sum() < exit.sum()]
    return [int(row * case.shape[1] + col) for row, col in sorted(nearer, key=sum)[:12]]


def _place(case: Case, what: int) -> Numbers:
    return tuple((np.argwhere(case == what)[0] + 1).tolist())


def _in_order(case: Case, marked: frozenset[tuple[int, int]]) -> Rows:
    """The path that these places make, if they make one and no more."""
    path, left = [_place(case, ENTRANCE)], {*marked, _place(case, EXIT)}
    left.discard(path[0])
    while len(beside := [place for place in left if dist(place, path[-1]) == 1]) == 1:
        path += beside
        left.remove(path[-1])
    return [] if left else path


def _separate(case: Case, path: Rows) -> list[Rows]:
    """The handout asks for every path, so the entrance right after the exit starts another."""
    joint = _place(case, EXIT), _place(case, ENTRANCE)
    cuts = [number for number, step in enumerate(pairwise(path), 1) if step == joint]
    return [path[start:stop] for start, stop in pairwise([0, *cuts, len(path)])]


def _fault(case: Case, printed: Rows) -> Verdict | None:
    """The first thing that keeps these places from being a way out, if anything does."""
    for path in _separate(case, printed):
        for message, place, mistakes in _faults(case, path):
            marks = frozenset({(int(place[0]) - 1, int(place[1]) - 1)})
            return Verdict(printed, message.format(*place), mistakes, marks)
    return None


def _faults(case: Case, path: Rows) -> Iterator[tuple[str, Numbers, tuple[Mistake, ...]]]:
    rows, cols = (range(1, size + 1) for size in case.shape)
    if path[0] != _place(case, ENTRANCE):
        yield _("the path starts at {0} {1}, which is not the entrance."), path[0], ()
    for before, place in pairwise(path):
        if place[0] not in rows or place[1] not in cols:
            yield _("the path goes to {0} {1}, which is outside the maze."), place, ()
        elif case[int(place[0]) - 1, int(place[1]) - 1] == WALL:
            yield _("the path goes to {0} {1}, which is a wall."), place, (THROUGH_WALL,)
        elif dist(before, place) != 1:
            causes = tuple(_reasons_to_jump(case, path, before, place))
            yield _("the path jumps to {0} {1}, which is not the next cell."), place, causes
    if path[-1] != _place(case, EXIT):
        yield _("the path stops at {0} {1}, which is not the exit."), path[-1], ()


def _reasons_to_jump(case: Case, path: Rows, start: Numbers, end: Numbers) -> Iterator[Mistake]:
    if start != end and all(dist(*step) < 2 for step in pairwise(path)):
        yield DIAGONAL
    # A search that has backed out of a dead end goes on beside some earlier cell.
    if any(dist(earlier, end) == 1 for earlier in path[: path.index(end)]):
        yield DEAD_ENDS
    if dist(start, end) == 2 and case[tuple(np.add(start, end) // 2 - 1)] == WALL:
        yield THROUGH_WALL


def _mended(case: Case, path: Rows) -> Iterator[tuple[Mistake, Rows]]:
    """The path as it would be had each slip of the pen not been made."""
    entrance, exit = _place(case, ENTRANCE), _place(case, EXIT)
    yield FROM_ZERO, [(row + 1, col + 1) for row, col in path]
    yield SWAPPED, [(col, row) for row, col in path]
    yield SWAPPED, [(col + 1, row + 1) for row, col in path]
    yield BACKWARDS, path[::-1]
    if len(path) > 1:
        yield ENDS, [entrance] * (path[0] != entrance) + path + [exit] * (path[-1] != exit)
