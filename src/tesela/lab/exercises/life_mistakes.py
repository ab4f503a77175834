"""A generation of Life as students get it wrong."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Literal

import numpy as np

from tesela.geometry import Board
from tesela.i18n import N_
from tesela.lab.exercises.exercise import (
    SWAPPED,
    UNCHANGED,
    Answer,
    Matrix,
    Mistake,
    Symptom,
    as_if,
)
from tesela.life.engines import plain
from tesela.life.rules import Rule, as_rule

IN_PLACE = Mistake(
    "updating-in-place",
    N_("updating cells in place. Count neighbours on the old board, and write to a new one."),
)
NO_SEAMS = Mistake(
    "edges-not-glued", N_("leaving the edges unglued. Cells on an edge have neighbours across it.")
)
ONE_SEAM = Mistake(
    "one-pair-of-edges-glued",
    N_("gluing only one pair of edges. Glue the left to the right, and the top to the bottom."),
)
CORNERS = Mistake(
    "wrong-corners",
    N_("wrong corners. A corner has a diagonal neighbour too: on a torus, the opposite corner."),
)
ONE_CORNER = Mistake(
    "one-wrong-corner",
    N_("one wrong corner. Check its diagonal neighbour: on a torus, the opposite corner."),
)
WRAPPED = Mistake(
    "edges-glued-as-a-torus", N_("gluing the edges as on a torus, which this board is not.")
)
NEGATIVE = Mistake(
    "negative-index",
    N_("reading row or column -1, which some languages take to mean the last one."),
)
ITSELF = Mistake("counting-itself", N_("counting a cell as one of its own neighbours."))
OTHER_RULE = Mistake(
    "wrong-rule", N_("using another rule. B lists the counts for birth, and S those for survival.")
)

_HANDOUT_RULES = ("B3/S23", "B13/S123", "B1/S12")


@lru_cache(maxsize=256)
def board(rows: int, cols: int, cells: str, surface: str) -> Board:
    return Board(rows, cols, cells=cells, surface=surface)


def step(rule: Rule, surface: str, case: Matrix) -> Matrix:
    glued = board(*case.shape, rule.cells, surface)
    return plain.step(glued, rule, case.astype(np.uint8)).astype(np.int64)


def symptoms(rule: Rule, surface: str) -> Iterator[Symptom]:
    yield as_if(IN_PLACE, partial(_in_place, rule, surface, "C"))
    yield as_if(IN_PLACE, partial(_in_place, rule, surface, "F"))
    yield as_if(SWAPPED, lambda case: step(rule, surface, case).T)
    if surface != "torus":
        yield as_if(WRAPPED, partial(step, rule, "torus"))
    if surface != "plane":
        yield from _seam_symptoms(rule, surface)
    elif rule.cells == "square":
        yield as_if(NEGATIVE, partial(_reading_before_the_start, rule))
    for mistake, misread in _misread(rule):
        yield as_if(mistake, partial(step, misread, surface))
    yield as_if(UNCHANGED, lambda case: case, "part of the job")


def _seam_symptoms(rule: Rule, surface: str) -> Iterator[Symptom]:
    yield as_if(NO_SEAMS, partial(step, rule, "plane"))
    if surface in ("torus", "klein"):
        yield as_if(ONE_SEAM, partial(step, rule, "cylinder"))
    if surface == "torus" and rule.cells == "square":
        yield as_if(ONE_SEAM, lambda case: step(rule, "cylinder", case.T).T)
    # There are many ways to fill the corners wrongly, and all spoil those cells alone.
    corners = [(0, 0), (0, -1), (-1, 0), (-1, -1)]
    yield Symptom(CORNERS, partial(_is_wrong_only_at, corners), "general")
    for corner in corners:
        yield Symptom(ONE_CORNER, partial(_is_wrong_only_at, [corner]))


def _is_wrong_only_at(corners: list[tuple[int, int]], answer: Answer) -> bool:
    rows, cols = answer.case.shape
    places = {(row % rows, col % cols) for row, col in corners}
    marks = answer.verdict.marks
    return not answer.verdict.problem or (bool(marks) and marks <= places)


def _misread(rule: Rule) -> Iterator[tuple[Mistake, Rule]]:
    others = [as_rule(name, rule.cells) for name in _HANDOUT_RULES]
    if rule.totalistic:
        itself = replace(rule, survival=frozenset(n - 1 for n in rule.survival if n))
        yield ITSELF, itself
        others.append(replace(rule, birth=rule.survival, survival=rule.birth))
        others += [other for other in _one_count_apart(rule) if other != itself]
    yield from ((OTHER_RULE, other) for other in others if other != rule)


def _one_count_apart(rule: Rule) -> Iterator[Rule]:
    for count in range(1, min(len(rule.weights), 12) + 1):
        yield replace(rule, birth=rule.birth ^ {count})
        yield replace(rule, survival=rule.survival ^ {count})


def _in_place(rule: Rule, surface: str, order: Literal["C", "F"], case: Matrix) -> Matrix:
    neighbours = plain.neighbours(board(*case.shape, rule.cells, surface), rule.neighbourhood)
    cells = np.append(case, 0)
    for cell in np.arange(case.size).reshape(case.shape).ravel(order).tolist():
        cells[cell] = rule.lives[cells[cell], cells[neighbours[cell]] @ rule.weights]
    return cells[:-1].reshape(case.shape)


def _reading_before_the_start(rule: Rule, case: Matrix) -> Matrix:
    padded = np.pad(case, ((1, 0), (1, 0)), "wrap")
    return step(rule, "plane", padded)[1:, 1:]
