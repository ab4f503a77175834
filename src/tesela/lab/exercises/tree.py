"""The maze practical: build the handout's tree, and show the path to each exit that it reaches."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from tesela import rng
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.lab.exercises import tree_evidence, tree_mistakes
from tesela.lab.exercises.answers import Rows
from tesela.lab.exercises.exercise import (
    Answer,
    Exercise,
    Matrix,
    Panel,
    Places,
    Symptom,
    Verdict,
    cleared,
)
from tesela.lab.exercises.maze import maze_text, random_maze
from tesela.lab.exercises.tree_claims import last_claim
from tesela.lab.exercises.tree_evidence import SHORTEST_WALK, Channel, agrees
from tesela.lab.exercises.tree_readings import (
    ROOT,
    Cells,
    Growth,
    Route,
    grown,
    growths,
    transposed,
)
from tesela.maze.arrays import EXIT, FREE, WALL

# None is square, so that the axes can be told apart.
_SIZES = ((7, 9), (9, 7), (7, 11), (9, 11), (11, 9), (9, 13), (11, 15))
_HOLES = (0.2, 0.3, 0.0, 0.15, 0.25)
_LEAST, _MOST = 7, 24  # Dibu_Lab's MAX_COL bounds whichever axis is x
_WHOLE = 1000  # the score of a whole answer, which outweighs any number of parts
_KEYS = 50  # answers typed after the name of the file


class Reading(NamedTuple):
    """One way to understand the handout. A program has to keep to one."""

    channel: Channel
    swapped: bool  # the column comes first
    growth: Growth


class TreeCase(NamedTuple):
    cells: Cells
    reading: Reading | None = None

    @classmethod
    def of(cls, maze: Matrix, reading: Reading | None = None) -> "TreeCase":
        return cls(tuple(map(tuple, maze.tolist())), reading)


class TreeExercise(Exercise):
    """Mazes have several exits, loops and dead ends, inside a solid wall."""

    name, file_name, asks_for_file = "tree", "lab1.dat", True

    def __init__(self, *, size: tuple[int, int] | None = None) -> None:
        self.size = size
        if size and not _LEAST <= min(size) <= max(size) <= _MOST:
            message = _("found the size {0}x{1}; give from {2} to {3} rows and columns.")
            raise InputError(message.format(*size, _LEAST, _MOST))

    def cases(self, random: rng.Stream) -> Iterator[TreeCase]:
        for number in count():
            size = self.size or _SIZES[number % len(_SIZES)]
            holes, exits = _HOLES[number % len(_HOLES)], 2 + number % 2
            tries = (_random_case(size, holes, exits, random) for _try in count())
            yield next(filter(_is_telling, tries))

    def text(self, case: TreeCase) -> str:
        return maze_text(np.array(case.cells))

    def keyboard(self, case: TreeCase, answer: str = "n", menu: str = "") -> str:
        """The name of the file, and then "no" to any offer to start again."""
        return f"{menu}{self.file_name}\n" + f"{answer}\n" * _KEYS

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[TreeCase], str]]:
        for answer in ("", "s", "0"):
            yield partial(self.keyboard, answer=answer)
        for menu in ("\n", "1\n"):
            yield partial(self.keyboard, menu=menu)
        yield lambda case: self.keyboard(case).replace(".dat", "")  # it adds that itself

    def expected(self, case: TreeCase) -> Rows:
        swapped, growth = case.reading[1:] if case.reading else (False, Growth())
        paths = grown(_oriented(case.cells, swapped), growth).paths
        return [place[::-1] if swapped else place for path in paths for place in path]

    def verdict(self, case: TreeCase, output: str, errors: str = "") -> Verdict:
        reading = case.reading or _best(_scores(case.cells, output, errors))
        channel, swapped, growth = reading or Reading("marks", False, Growth())
        cells = _oriented(case.cells, swapped)
        evidence = tree_evidence.gathered(cells, output, errors).get(channel)
        if evidence is None:
            return Verdict([], _("no path was marked or printed."))
        tree = grown(cells, growth)
        shown = evidence.shown(tree)
        missing = [path for path in tree.paths if path not in shown]
        strays = evidence.strays(tree)

        def rows(route: Sequence[tuple[int, int]]) -> Rows:
            return [place[::-1] if swapped else place for place in route]

        if missing:
            message = _("the path to the exit at row {0}, column {1} is never shown by itself.")
            path = rows(missing[0])
            nearest = rows(sorted(evidence.nearest(missing[0])))
            return Verdict(nearest, message.format(*path[-1]), marks=_from_zero(path))
        if strays:
            message = _("it reaches row {0}, column {1} by a way that is not in the tree.")
            stray, branch = rows(strays[0]), rows(tree.to.get(strays[0][-1], ()))
            return Verdict(stray, message.format(*stray[-1]), marks=_from_zero(branch))
        return Verdict(rows([place for path in shown for place in path]))

    def settled(self, answers: Sequence[Answer]) -> list[TreeCase]:
        totals: Counter[Reading] = Counter()
        for answer in answers:
            totals.update(_scores(answer.case.cells, answer.output, answer.errors))
        return [answer.case._replace(reading=_best(totals)) for answer in answers]

    def doubt(self, answers: Sequence[Answer]) -> str | None:
        if all(not answer.verdict.problem for answer in answers):
            return _doubt_of_a_pass(answers) or _doubt_of_its_words(answers)
        was_read = any(answer.verdict.actual for answer in answers)
        varies = len({answer.output for answer in answers}) > 1
        marks = any("Marcar" in answer.errors for answer in answers)
        reached_an_exit = any(any(_ways_out(answer)) for answer in answers)
        if varies and not marks and not (was_read and reached_an_exit):
            unread = _("it prints something for each maze, but no path from 2,2 to an exit.")
            return None if self.fitting(answers) else unread
        return None

    def simpler(self, case: TreeCase) -> Iterator[TreeCase]:
        for maze in self._simpler_mazes(np.array(case.cells)):
            simple = TreeCase.of(maze, case.reading)
            exits = np.argwhere(maze == EXIT) + 1
            is_far = all(np.abs(place - ROOT).sum() + 1 >= SHORTEST_WALK for place in exits)
            if is_far and grown(simple.cells, Growth()).paths:
                yield simple

    def _simpler_mazes(self, maze: Matrix) -> Iterator[Matrix]:
        yield from cleared(maze, np.flatnonzero(maze == EXIT), to=FREE)
        for axis in () if self.size else (0, 1):
            for line in range(maze.shape[axis] - 2, 1, -1):
                if (maze.take([line], axis) != EXIT).all():
                    yield np.delete(maze, line, axis)
        yield from cleared(maze, np.flatnonzero(maze == FREE), to=WALL)

    def symptoms(self) -> Iterator[Symptom]:
        return tree_mistakes.symptoms()

    def panels(self, case: TreeCase, verdict: Verdict) -> list[Panel]:
        maze: Rows = list(case.cells)
        return [
            Panel(_("Input"), maze),
            Panel(_("Expected"), maze, verdict.marks or _from_zero(self.expected(case))),
            Panel(_("Actual"), maze, _from_zero(verdict.actual)),
        ]


def _random_case(size: tuple[int, int], holes: float, exits: int, random: rng.Stream) -> TreeCase:
    maze = random_maze(size, random, holes)
    rooms = np.argwhere(maze[1::2, 1::2] == FREE) * 2 + 1
    far = [(row, col) for row, col in rooms.tolist() if row + col > SHORTEST_WALK]
    for _another in range(exits - 1):
        maze[far.pop(rng.below(random, len(far)))] = EXIT
    return TreeCase.of(maze)


def _is_telling(case: TreeCase) -> bool:
    """No exit hides all the others, and the tree has a dead end."""
    tree = grown(case.cells, Growth())
    on_a_path = {place for path in tree.paths for place in path}
    return len(tree.paths) > 1 and len(on_a_path) < len(tree.preorder)


def _oriented(cells: Cells, swapped: bool) -> Cells:
    return transposed(cells) if swapped else cells


def _from_zero(places: Rows) -> Places:
    return frozenset((int(row) - 1, int(col) - 1) for row, col in places)


def _best(scores: Mapping[Reading, int]) -> Reading | None:
    return max(scores, key=scores.__getitem__, default=None)


@lru_cache(maxsize=256)
def _scores(cells: Cells, output: str, errors: str) -> dict[Reading, int]:
    """How well each reading fits."""
    scores = {}
    for swapped in (False, True):
        maze = _oriented(cells, swapped)
        for channel, evidence in tree_evidence.gathered(maze, output, errors).items():
            trees = {growth: grown(maze, growth) for growth in growths()}
            by_tree = {
                tree: _WHOLE * agrees(evidence, tree)
                + len(evidence.shown(tree))
                - bool(evidence.strays(tree))
                for tree in set(trees.values())
            }
            for growth, tree in trees.items():
                scores[Reading(channel, swapped, growth)] = by_tree[tree]
    return scores


def _ways_out(answer: Answer) -> Iterator[Route]:
    for swapped in (False, True):
        yield from tree_evidence.printed(
            _oriented(answer.case.cells, swapped), answer.output
        ).ways_out


def _doubt_of_a_pass(answers: Sequence[Answer]) -> str | None:
    channel, swapped, _growth = answers[0].case.reading
    if channel == "printed":
        mazes = [_oriented(answer.case.cells, swapped) for answer in answers]
        found = map(tree_evidence.printed, mazes, (answer.output for answer in answers))
        # A list of the tree's nodes starts with one dead end.
        if sum(len(one.dead_ends) > 1 for one in found) * 4 > len(answers):
            return _("it prints the ways to dead ends as well as the paths.")
        return None
    printing = [answer for answer in answers if any(_ways_out(answer))]
    if channel == "marks" and not printing and _passes_exits_by(answers, swapped):
        return _("it marks the dead ends and never an exit, so it may not know one from the other.")
    agreeing = [answer for answer in printing if _prints_right(answer)]
    if len(printing) * 2 > len(answers) and len(agreeing) < len(answers):
        return _("its marks are right, but it prints other paths than those that it marks.")
    return None


def _doubt_of_its_words(answers: Sequence[Answer]) -> str | None:
    """A remark on one branch can pass for a summary, but seldom does."""
    doubts = list(filter(None, map(_false_claim, answers)))
    return doubts[0] if len(doubts) * 2 > len(answers) else None


def _false_claim(answer: Answer) -> str | None:
    _channel, swapped, growth = answer.case.reading
    paths = len(grown(_oriented(answer.case.cells, swapped), growth).paths)
    exits = sum(row.count(EXIT) for row in answer.case.cells)  # one may hide another
    claim = last_claim(answer.output)
    if claim is None or claim.paths in (paths, exits):
        return None
    message = _("it shows the right paths, but where there are {paths} it says {words}.")
    return message.format(paths=paths, words=quoted(claim.words, 80))


def _passes_exits_by(answers: Sequence[Answer], swapped: bool) -> bool:
    marks_a_dead_end = False
    for answer in answers:
        made = tree_evidence.calls(answer.errors)
        marked = {place for procedure, place in made if procedure == "Marcar"}
        tree = grown(_oriented(answer.case.cells, swapped), answer.case.reading.growth)
        if any(path[-1] in marked for path in tree.paths):
            return False
        marks_a_dead_end |= bool(marked.difference(*tree.paths))
    return marks_a_dead_end


def _prints_right(answer: Answer) -> bool:
    scores = _scores(answer.case.cells, answer.output, answer.errors)
    return any(one.channel == "printed" and score >= _WHOLE for one, score in scores.items())
