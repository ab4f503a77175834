"""The 2048 exercise: a 4x4 board in, the board slid left out."""

from collections.abc import Callable, Iterator

import numpy as np

from tesela import rng
from tesela.i18n import N_
from tesela.lab.exercises import directions
from tesela.lab.exercises.conventions import Convention, Naming, Scope, Signature, has_word
from tesela.lab.exercises.exercise import (
    SWAPPED,
    UNCHANGED,
    Answer,
    Matrix,
    Mistake,
    Symptom,
    TableExercise,
    as_if,
    cleared,
    table_layouts,
)
from tesela.lab.exercises.slide_mistakes import STEPS, mistaken_slides, slid

WRONG_WAY = Mistake("sliding-right", N_("sliding right. The tiles go towards column 1."))

_OPENING = (
    ((2, 0, 4, 0), (0, 4, 0, 8), (8, 0, 2, 2), (2, 2, 2, 2)),  # the handout's
    ((2, 2, 4, 4), (2, 2, 2, 0), (4, 2, 2, 0), (2, 0, 0, 2)),
    ((0, 0, 0, 0),) * 4,
    ((2, 4, 8, 16), (4, 2, 4, 2), (0, 0, 0, 2), (8, 4, 2, 2)),
    ((1024, 1024, 0, 0), (128, 128, 256, 0), (0, 2048, 0, 2048), (64, 32, 32, 32)),
)
_SLIDING = ("slid", "desliz", "mov", "desplaz")


class SlideExercise(TableExercise):
    name, file_name = "slide", "board.txt"
    goes_by_rows = True

    def cases(self, random: rng.Stream) -> Iterator[Matrix]:
        yield from map(np.array, _OPENING)
        while True:
            yield random_tiles(random)

    def solve(self, case: Matrix) -> Matrix:
        return slid(case)

    def symptoms(self) -> Iterator[Symptom]:
        for mistake, slide in mistaken_slides():
            yield as_if(mistake, slide, "part of the job" if mistake in STEPS else "specific")
        yield as_if(SWAPPED, lambda board: slid(board.T).T, "another job")
        yield as_if(SWAPPED, lambda board: slid(board.T), "another job")
        yield as_if(SWAPPED, lambda board: slid(board).T, "another job")
        yield as_if(WRONG_WAY, lambda board: slid(board[:, ::-1])[:, ::-1], "another job")
        yield as_if(SWAPPED, lambda board: slid(board[::-1].T).T[::-1], "another job")
        yield as_if(UNCHANGED, lambda board: board, "part of the job")

    def simpler(self, case: Matrix) -> Iterator[Matrix]:
        return simpler_tiles(case)

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[Matrix], str]]:
        return table_layouts()

    def conventions(self, function: Signature) -> Iterator[Convention]:
        if function.takes(1):
            naming = _naming(function.name)
            yield Convention(lambda board: [[board.tolist()]], Scope.BOARD, naming)
            yield Convention(lambda board: [[row] for row in board.tolist()], Scope.ROW, naming)
        if function.takes(2):
            yield from directions.told(function, "left", lambda board: board)
            rows = range(function.first_index, function.first_index + 4)  # as in tablero[x]
            yield Convention(lambda board: [[board.tolist(), row] for row in rows], Scope.ROW)
            yield Convention(lambda board: [[row, 4] for row in board.tolist()], Scope.ROW)
            yield Convention(lambda board: [[board.tolist(), 4]])

    def does_more(self, answer: Answer) -> bool:
        return has_new_tile(self.solve(answer.case), answer)


def _naming(name: str) -> Naming:
    named = directions.named_by(name)
    if named:
        return Naming.NAMED if named == {"left"} else Naming.GUESSED
    slides = has_word(name, _SLIDING) and directions.could_be_a_move(name)
    return Naming.HINTED if slides else Naming.SILENT


def has_new_tile(right: Matrix, answer: Answer) -> bool:
    """Whether the only difference is a 2 or a 4 in an empty cell, as the game would add."""
    if len(answer.verdict.marks) != 1:
        return False
    ((row, col),) = answer.verdict.marks
    return right[row, col] == 0 and answer.verdict.actual[row][col] in (2, 4)


def random_tiles(random: rng.Stream) -> Matrix:
    """A board with few different tiles, so that many can merge."""
    least = 2 << rng.below(random, 3) * rng.below(random, 4)
    picks = [rng.below(random, 7) for _cell in range(16)]
    return np.array([0, 0, 1, 1, 1, 2, 4])[picks].reshape(4, 4) * least


def simpler_tiles(board: Matrix) -> Iterator[Matrix]:
    yield from cleared(board, np.flatnonzero(board))
    if board.any() and not board[0].any():
        yield np.roll(board, -1, axis=0)
    if board.any() and 2 not in board:
        yield board * 2 // board[board > 0].min()
