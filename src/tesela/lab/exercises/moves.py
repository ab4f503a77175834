"""The rest of the 2048 exercise: all four moves, which the handout makes by turning the board."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np

from tesela import rng
from tesela.i18n import N_, _
from tesela.lab.exercises import directions
from tesela.lab.exercises.conventions import Convention, Naming, Signature, as_lines
from tesela.lab.exercises.directions import DIRECTIONS
from tesela.lab.exercises.exercise import (
    NO_DIRECTION,
    UNCHANGED,
    Answer,
    Matrix,
    Mistake,
    Panel,
    Symptom,
    TableExercise,
    as_if,
    as_rows,
)
from tesela.lab.exercises.slide import SlideExercise, has_new_tile, simpler_tiles
from tesela.lab.exercises.slide_mistakes import Slide, mistaken_slides, slid

OTHER_WAY = Mistake(
    "turning-the-other-way",
    N_(
        "turning the other way, which swaps two opposite moves. One turn and then moveUp moves "
        "left only if the turn is clockwise on the screen."
    ),
)
FEW_TURNS = Mistake(
    "too-few-turns", N_("leaving the board turned. Every move turns it four times in all.")
)

_OPPOSITES = ({"left": "right", "right": "left"}, {"up": "down", "down": "up"})


class MoveCase(NamedTuple):
    board: Matrix
    direction: str


class MovesExercise(TableExercise):
    """A program gets a board and then a line with the direction."""

    name, file_name = "moves", "board.txt"

    def cases(self, random: rng.Stream) -> Iterator[MoveCase]:
        """The slide's boards, turned so that their rows lie along the move."""
        boards = SlideExercise().cases(random)
        for board in (next(boards), next(boards)):
            for direction in DIRECTIONS:
                yield MoveCase(_from_left(board, direction), direction)
        for board, direction in zip(boards, cycle(DIRECTIONS)):
            yield MoveCase(_from_left(board, direction), direction)

    def solve(self, case: MoveCase) -> Matrix:
        return _moved(slid, case)

    def text(self, case: MoveCase) -> str:
        return _typed_with(case.direction, case)

    def given(self, case: MoveCase) -> Panel:
        return Panel(_("Input, to move {0}").format(_(case.direction)), as_rows(case.board))

    def simpler(self, case: MoveCase) -> Iterator[MoveCase]:
        return (case._replace(board=board) for board in simpler_tiles(case.board))

    def symptoms(self) -> Iterator[Symptom]:
        for mistake, slide in mistaken_slides():
            yield Symptom(mistake, partial(_slides_like, slide))
        for swap in _OPPOSITES:
            yield as_if(OTHER_WAY, partial(_moved_the_other_way, swap))
        yield Symptom(FEW_TURNS, _is_right_but_for_turns, "general")
        for direction in DIRECTIONS:
            yield Symptom(NO_DIRECTION, partial(_lacks, direction))
        yield as_if(UNCHANGED, lambda case: case.board, "part of the job")

    def doubt(self, answers: Sequence[Answer]) -> str | None:
        if all(not answer.verdict.problem for answer in answers):
            return None
        if all(answer.verdict.actual == as_rows(answer.case.board) for answer in answers):
            return _("no move changes the board; it may name the directions in another way.")
        if all(answer.verdict.actual == as_rows(_by_columns(answer.case)) for answer in answers):
            return _(
                "all four moves are right if tablero[x] is a column, and wrong if it is a row."
            )
        return None

    def parts(self) -> Sequence["OneMove"]:
        return [OneMove(direction) for direction in DIRECTIONS]

    def does_more(self, answer: Answer) -> bool:
        return has_new_tile(self.solve(answer.case), answer)


class OneMove(MovesExercise):
    """One direction. Code is found by what it is called, or two swapped moves would pass."""

    def __init__(self, direction: str) -> None:
        self.direction = direction

    def __str__(self) -> str:
        return _(self.direction)

    def covers(self, case: MoveCase) -> bool:
        return case.direction == self.direction

    def layouts(self, strings: frozenset[str]) -> Iterator[Callable[[MoveCase], str]]:
        for word in directions.spellings(self.direction, strings):
            yield partial(_typed_with, word)

    def conventions(self, function: Signature) -> Iterator[Convention]:
        named = directions.named_by(function.name)
        if function.takes(1) and named <= {self.direction}:
            naming = Naming.NAMED if named else Naming.GUESSED
            yield Convention(lambda case: [[case.board.tolist()]], naming=naming)
        if function.takes(2):
            yield from directions.told(function, self.direction, lambda case: case.board)
        if function.required == 2 and named == {self.direction}:  # the other is a size or a score
            yield Convention(lambda case: [[case.board.tolist(), 4]], naming=Naming.NAMED)


def _typed_with(word: str, case: MoveCase) -> str:
    return as_lines([*case.board.tolist(), [word]])


def _from_left(board: Matrix, direction: str) -> Matrix:
    return np.rot90(board, -DIRECTIONS.index(direction))


def _moved(slide: Slide, case: MoveCase) -> Matrix:
    towards_left = np.rot90(case.board, DIRECTIONS.index(case.direction))
    return _from_left(slide(towards_left), case.direction)


def _by_columns(case: MoveCase) -> Matrix:
    return _moved(slid, case._replace(board=case.board.T)).T


def _slides_like(slide: Slide, answer: Answer) -> bool:
    """A stop that is kept shows differently as the rows are taken from one end or the other."""
    slides = slide, lambda board: slide(board[::-1])[::-1]
    return any(answer.verdict.actual == as_rows(_moved(one, answer.case)) for one in slides)


def _moved_the_other_way(swap: dict[str, str], case: MoveCase) -> Matrix:
    return _moved(slid, case._replace(direction=swap.get(case.direction, case.direction)))


def _is_right_but_for_turns(answer: Answer) -> bool:
    right = _moved(slid, answer.case)
    return any(answer.verdict.actual == as_rows(np.rot90(right, turns)) for turns in range(4))


def _lacks(direction: str, answer: Answer) -> bool:
    if answer.case.direction != direction:
        return not answer.verdict.problem
    return answer.verdict.actual in ([], as_rows(answer.case.board))
