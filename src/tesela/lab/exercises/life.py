"""The Life exercise: a table of 0 and 1 in, its next generation out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from tesela import rng
from tesela.errors import InputError, TeselaError
from tesela.geometry import Board
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.exercises import life_mistakes
from tesela.lab.exercises.conventions import (
    Arguments,
    Convention,
    Naming,
    Signature,
    as_lines,
    has_word,
    words_in,
)
from tesela.lab.exercises.exercise import (
    Answer,
    Matrix,
    Symptom,
    TableExercise,
    as_rows,
    cleared,
    table_layouts,
)
from tesela.lab.exercises.figure import GLIDER_FILES
from tesela.life.rules import RuleLike, as_rule

_SQUARES = ((5, 5), (6, 6), (7, 7), (6, 6), (8, 8), (10, 10), (4, 4), (9, 9))
_RECTANGLES = ((5, 5), (4, 6), (7, 5), (6, 6), (5, 8), (8, 8), (3, 4), (9, 6))
_DENSITIES = (0.35, 0.5, 0.25, 0.4, 0.3, 0.7, 0.12, 0.35, 0.9, 0.0, 1.0)
_LEAST = 3  # on a narrower torus a cell meets the same neighbour twice
_MOST_GENERATIONS = 100  # that a function may be running, where one was expected
_CORNER_CASES, _CORNER_TRIES = 8, 64
_STEPPING = ("pas", "step", "sig", "next", "gener", "evol", "updat", "actualiz", "avanz", "iter")
_HEIGHTS = ("fil", "row", "ren", "alt", "height")
_WIDTHS = ("col", "anch", "width", "tam", "size", "bs", "dim", "lado")


class LifeExercise(TableExercise):
    """Square boards of many sizes, unless `size` fixes one or `rectangles` are asked for."""

    name, file_name, binary = "life", "board.txt", True
    handout_files = GLIDER_FILES

    def __init__(
        self,
        rule: RuleLike | None = None,
        *,
        cells: str | None = None,
        surface: str = "plane",
        size: tuple[int, int] | None = None,
        rectangles: bool = False,
    ) -> None:
        self.rule = as_rule(rule, cells)
        if self.rule.states > 2:
            message = _("{0} has {1} states; a table of 0 and 1 needs a rule of two, as B3/S23.")
            raise InputError(message.format(self.rule, self.rule.states))
        self.cells, self.surface, self.size = self.rule.cells, surface, size
        self.rectangles = rectangles
        limits.CASE_CELLS.check(len(self.board_for(0)))

    def board_for(self, number: int) -> Board:
        if self.size:
            return life_mistakes.board(*self.size, self.cells, self.surface)
        sizes = _RECTANGLES if self.rectangles else _SQUARES
        return Board.near(*sizes[number % len(sizes)], cells=self.cells, surface=self.surface)

    def resized(self, size: tuple[int, int]) -> "LifeExercise | None":
        if min(size) < _LEAST:
            return None
        fixed = copy(self)
        fixed.size = size
        try:
            limits.CASE_CELLS.check(len(fixed.board_for(0)))
        except TeselaError:
            return None
        return fixed

    def cases(self, random: rng.Stream) -> Iterator[Matrix]:
        for number in count():
            board = self.board_for(number)
            density = _DENSITIES[number % len(_DENSITIES)]
            case = _soup(random, len(board), density).reshape(board.size)
            tests_a_corner = board.maps and number < _CORNER_CASES and min(board.size) > _LEAST
            yield self._hanging_on_a_corner(case, number % 4, random) if tests_a_corner else case

    def _hanging_on_a_corner(self, case: Matrix, corner: int, random: rng.Stream) -> Matrix:
        """One corner lives, and decides the fate of the others. Chance alone seldom tests that."""
        corners = [0, 0, -1, -1], [0, -1, 0, -1]
        blocks = np.ix_([0, 1, -2, -1], [0, 1, -2, -1])

        def redrawn() -> tuple[int, Matrix]:
            without = case.copy()
            without[blocks] = _soup(random, 16, 0.25).reshape(4, 4)
            without[corners] = 0
            alive = without.copy()
            alive[corners[0][corner], corners[1][corner]] = 1
            swayed = self.solve(alive)[corners] != self.solve(without)[corners]
            return int(np.delete(swayed, corner).sum()), alive

        return max((redrawn() for _try in range(_CORNER_TRIES)), key=lambda tried: tried[0])[1]

    def solve(self, case: Matrix) -> Matrix:
        return life_mistakes.step(self.rule, self.surface, case)

    def does_more(self, answer: Answer) -> bool:
        later = self.solve(answer.case)
        for _generation in range(_MOST_GENERATIONS if answer.verdict.marks else 0):
            later = self.solve(later)
            if not later.any():  # any mistake may give that
                break
            if answer.verdict.actual == as_rows(later):
                return True
        return False

    def with_margin(self, case: Matrix) -> Matrix:
        """The handout's matrix A: the board inside a rim of the cells that lie across its edges."""
        return np.pad(case, 1, "wrap") if self.surface == "torus" else np.pad(case, 1)

    def symptoms(self) -> Iterator[Symptom]:
        return life_mistakes.symptoms(self.rule, self.surface)

    def simpler(self, case: Matrix) -> Iterator[Matrix]:
        smaller = () if self.size else _without_lines(case, self.rectangles)
        for table in smaller:
            with suppress(InputError):
                life_mistakes.board(*table.shape, self.cells, self.surface)
                yield table
        yield from cleared(case, np.flatnonzero(case))

    def narrowed(self, answer: Answer) -> Iterator[Matrix]:
        if answer.verdict.marks:
            fault = zip(min(answer.verdict.marks), answer.case.shape, strict=True)
            near = np.ix_(*(np.arange(line - 2, line + 3) % length for line, length in fault))
            case = np.zeros_like(answer.case)
            case[near] = answer.case[near]
            yield case

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[Matrix], str]]:
        yield from table_layouts()
        yield lambda case: as_lines([case.shape, *case.tolist()])
        yield lambda case: as_lines([case.shape[:1], *case.tolist()])
        yield lambda case: as_lines([case.shape[:1], case.shape[1:], *case.tolist()])

    def conventions(self, function: Signature) -> Iterator[Convention]:
        is_step = has_word(function.name, _STEPPING)
        if function.takes(1):
            naming = Naming.HINTED if is_step else Naming.SILENT
            yield Convention(lambda case: [[case.tolist()]], naming=naming)
        for others in self._other_arguments(function):
            if function.takes(1 + len(others)):
                yield Convention(partial(_calls_with, others))
        for place in range(function.required if function.required > 1 else 0):
            yield Convention(partial(_calls_by_name, function, place))

    def _other_arguments(self, function: Signature) -> Iterator[Arguments]:
        """What else a step may be asked for: how many generations, the surface, or the rule."""
        yield [1]
        yield [0]
        for word in sorted(function.strings):
            if has_word(word, (self.surface[:3], "dona")) and word.isalpha():
                yield [word]
        if self.rule.totalistic:
            birth, survival = sorted(self.rule.birth), sorted(self.rule.survival)
            yield [birth, survival]
            yield [survival, birth]
            yield [self.rule.name]
            yield ["S{}B{}".format(*("".join(map(str, counts)) for counts in (survival, birth)))]


def _calls_with(others: Arguments, case: Matrix) -> list[Arguments]:
    return [[case.tolist(), *others]]


def _calls_by_name(function: Signature, place: int, case: Matrix) -> list[Arguments]:
    """The board goes to one parameter, and the board's size to those that sound like one."""
    rows, cols = case.shape

    def value(parameter: str) -> Any:
        if has_word(parameter, _HEIGHTS) or words_in(parameter) in (["n"], ["h"]):
            return rows
        is_width = has_word(parameter, _WIDTHS) or words_in(parameter) in (["m"], ["w"])
        return cols if is_width else None

    arguments = [value(parameter) for parameter in function.parameters[: function.required]]
    arguments[place] = case.tolist()
    return [arguments]


def _soup(random: rng.Stream, cells: int, density: float) -> Matrix:
    return (rng.words(random, cells) / 2.0**64 < density).astype(np.int64)


def _without_lines(case: Matrix, rectangles: bool) -> Iterator[Matrix]:
    """Two lines at a time keep the pattern of hexes and triangles; both ways keep it square."""
    for width in (2, 1):
        for start in range(max(case.shape) - width + 1):
            for axes in ((0, 1), (0,), (1,)) if rectangles else ((0, 1),):
                if all(case.shape[axis] - width >= max(_LEAST, start) for axis in axes):
                    table = case
                    for axis in axes:
                        table = np.delete(table, range(start, start + width), axis)
                    yield table
