"""The Life handout's `insert_figure(filename, bs, i, j)`: a pattern put into a square of zeros."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from tesela import rng
from tesela.i18n import N_, _
from tesela.lab.exercises.conventions import (
    Arguments,
    CaseFile,
    Convention,
    Naming,
    Signature,
    as_lines,
    has_word,
)
from tesela.lab.exercises.exercise import (
    FROM_ZERO,
    SWAPPED,
    Answer,
    Matrix,
    Mistake,
    Panel,
    Symptom,
    TableExercise,
    as_rows,
    cleared,
)

TOO_EARLY = Mistake(
    "off-by-one", N_("being off by one. The upper left corner of the pattern goes to (i, j).")
)
FIXED_SIZE = Mistake("ignoring-the-size", N_("ignoring bs. The board has bs rows and bs columns."))

GLIDER = np.array([[0, 1, 0], [1, 0, 0], [1, 1, 1]])
GLIDER_FILES = dict.fromkeys(("glider", "glider.txt"), as_lines(GLIDER.tolist()))
_FILE_WORDS = ("file", "archivo", "fichero", "nombre", "name")
_ROW_OF_TEN = np.array([[1, 1, 1, 1, 0, 1, 1, 0, 0, 1]])  # the handout has a pattern of one row


class FigureCase(NamedTuple):
    figure: Matrix
    size: int
    row: int  # from 1, as in the handout
    col: int


class FigureExercise(TableExercise):
    """A program gets a line with bs, i and j, and then the pattern."""

    name, file_name, binary = "insert-figure", "figure.txt", True
    handout_files = GLIDER_FILES

    def cases(self, random: rng.Stream) -> Iterator[FigureCase]:
        yield FigureCase(GLIDER, 8, 2, 4)
        yield FigureCase(GLIDER, 50, 5, 45)  # the handout's
        yield FigureCase(np.array([[0, 0, 1, 1], [0, 1, 0, 1]]), 7, 3, 2)
        yield FigureCase(GLIDER, 6, 1, 1)
        yield FigureCase(GLIDER, 6, 4, 4)
        yield FigureCase(_ROW_OF_TEN, 12, 6, 2)
        while True:
            yield _random_case(random)

    def solve(self, case: FigureCase) -> Matrix:
        return _inserted(case)

    def text(self, case: FigureCase) -> str:
        return as_lines([(case.size, case.row, case.col), *case.figure.tolist()])

    def given(self, case: FigureCase) -> Panel:
        title = _("Input, with bs={0}, i={1}, j={2}").format(case.size, case.row, case.col)
        return Panel(title, as_rows(case.figure))

    def simpler(self, case: FigureCase) -> Iterator[FigureCase]:
        figure, size, row, col = case
        candidates = [
            case._replace(size=max(row + len(figure), col + len(figure[0]))),
            case._replace(row=min(row, 2), col=min(col, 3)),
            case._replace(figure=figure[:-1]),
            case._replace(figure=figure[:, :-1]),
            *(case._replace(figure=fewer) for fewer in cleared(figure, np.flatnonzero(figure))),
        ]
        for one in candidates:
            if one.size <= size and min(one.figure.shape) > 1 and one.figure.any():
                yield one

    def symptoms(self) -> Iterator[Symptom]:
        yield Symptom(FROM_ZERO, lambda answer: _lands(answer, shift=1))
        yield Symptom(TOO_EARLY, lambda answer: _lands(answer, shift=-1))
        yield Symptom(SWAPPED, lambda answer: _lands(answer, figure=answer.case.figure.T))
        yield Symptom(SWAPPED, _has_i_and_j_swapped)
        yield Symptom(
            FIXED_SIZE, lambda answer: len(answer.verdict.actual) >= 50 and _lands(answer)
        )

    def conventions(self, function: Signature) -> Iterator[Convention]:
        if function.takes(4):
            is_named = has_word(function.name, ("insert", "figur"))
            naming = Naming.NAMED if is_named else Naming.SILENT
            is_file = [has_word(name, _FILE_WORDS) for name in function.parameters[:4]]
            place = is_file.index(True) if any(is_file) else 0
            for in_full in (True, False) if ".txt" in function.strings else (True,):
                yield Convention(partial(_calls, place, in_full), naming=naming)


def _calls(place: int, in_full: bool, case: FigureCase) -> list[Arguments]:
    arguments: Arguments = [case.size, case.row, case.col]
    arguments.insert(place, CaseFile(as_lines(case.figure.tolist()), in_full))
    return [arguments]


def _random_case(random: rng.Stream) -> FigureCase:
    rows, cols = 2 + rng.below(random, 4), 2 + rng.below(random, 5)
    figure = np.array([rng.below(random, 2) for _cell in range(rows * cols)]).reshape(rows, cols)
    figure.flat[rng.below(random, figure.size)] = 1
    size = max(rows, cols) + rng.below(random, 8)
    row = 1 + rng.below(random, size - rows + 1)
    col = 1 + rng.below(random, size - cols + 1)
    return FigureCase(figure, size, row, col)


def _inserted(case: FigureCase) -> Matrix:
    board = np.zeros((case.size, case.size), np.int64)
    rows, cols = case.figure.shape
    top, left = case.row - 1, case.col - 1
    board[top : top + rows, left : left + cols] = case.figure
    return board


def _lands(answer: Answer, shift: int = 0, figure: Matrix | None = None) -> bool:
    """Whether the live cells are these. Octave grows a matrix to hold them, so no size is asked."""
    case = answer.case
    figure = case.figure if figure is None else figure
    corner = np.array([case.row, case.col]) - 1 + shift
    if corner.min() < 0:  # languages differ in what they make of that
        return True
    wanted = (np.argwhere(figure) + corner).tolist()
    rows = answer.verdict.actual
    live = [[row, col] for row, line in enumerate(rows) for col, cell in enumerate(line) if cell]
    return bool(rows) and live in (wanted, [place for place in wanted if max(place) < case.size])


def _has_i_and_j_swapped(answer: Answer) -> bool:
    swapped = answer.case._replace(row=answer.case.col, col=answer.case.row)
    return _lands(answer._replace(case=swapped))
