"""What hobbyists measure of an oscillator or a ship. `phases` is a period, and its first again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tesela.life.analysis.ash import some_of
from tesela.life.analysis.lattice import neighbour_offsets, symmetries
from tesela.life.analysis.timeline import shape_of
from tesela.life.rules import Rule, hensel
from tesela.life.rules.notation import respelled
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points


def _places(points: Points) -> Ints:
    return (points.rows << 32) + points.cols


def heat(phases: Sequence[Points]) -> float:
    """How many cells change their state in a generation, on average."""
    changes = 0
    for before, after in pairwise(phases):
        both, old, new = np.intersect1d(_places(before), _places(after), True, True)
        unchanged = int(np.count_nonzero(before.states[old] == after.states[new]))
        changes += before.states.size + after.states.size - both.size - unchanged
    return changes / (len(phases) - 1)


def volatilities(phases: Sequence[Points]) -> tuple[float, float]:
    """Of the cells ever live: the share that change, and the share that take the whole period."""
    period = len(phases) - 1
    cells = np.unique(np.concatenate([_places(phase) for phase in phases]))
    histories = np.zeros((period, cells.size), np.uint8)
    for history, phase in zip(histories, phases, strict=False):
        history[np.searchsorted(cells, _places(phase))] = phase.states
    changes = (histories != histories[0]).any(axis=0)
    takes_all = changes.copy()
    for shorter in range(2, period // 2 + 1):
        if period % shorter == 0:
            takes_all &= (histories[shorter:] != histories[:-shorter]).any(axis=0)
    return float(changes.mean()), float(takes_all.mean())


def mod(phases: Sequence[Points], rule: Rule) -> int:
    """The fewest generations after which it recurs, turned or mirrored if need be."""
    period, first = len(phases) - 1, phases[0]
    images = [
        Points(*symmetry(first.rows, first.cols), first.states) for symmetry in symmetries(rule)
    ]
    ordered = (some_of(image, np.argsort(_places(image))) for image in images)
    shapes = {shape_of(image, rule.cells) for image in ordered}
    blinks = rule.background_after(0, 1) != rule.background_after(0, 2)
    divisors = (each for each in range(1, period + 1) if period % each == 0)
    comparable = (each for each in divisors if not (blinks and each % 2))
    return next(each for each in comparable if shape_of(phases[each], rule.cells) in shapes)


def rule_range(phases: Sequence[Points], rule: Rule) -> tuple[str, str] | tuple[None, None]:
    """The least and the greatest rule of its family in which it runs alike, as do all between."""
    has_a_family = rule.name[0] in "B/0123456789XYZ" and not rule.is_from_table
    has_hensel_letters = rule.totalistic or rule.cells == "square"
    if not (has_a_family and has_hensel_letters) or 0 in rule.birth:
        return None, None
    met = [{0}, set()]  # the scores of dead cells, and of live ones
    for phase in phases[:-1]:
        states, scores = _scores(phase, rule)
        for state in (0, 1):
            met[state] |= set(np.unique(scores[states == state]).tolist())
    if not rule.totalistic:  # a letter stands for all its turns and mirrors
        classes = [each for count in range(9) for each in hensel.classes(count).values()]
        met = [set().union(*(each for each in classes if each & half)) for half in met]
    every = frozenset(range(rule.top_score + 1))
    least = replace(rule, birth=rule.birth & met[0], survival=rule.survival & met[1])
    most = replace(rule, birth=rule.birth | every - met[0], survival=rule.survival | every - met[1])
    return respelled(least).name, respelled(most).name


def _scores(points: Points, rule: Rule) -> tuple[Ints, Ints]:
    """The state and the score of every cell that is occupied or beside a live one."""
    offsets = neighbour_offsets(rule) @ (1 << 32, 1)
    occupied = _places(points)
    live = occupied[points.states == 1]

    def neighbours(places: Ints) -> Ints:
        rows = places + (1 << 31) >> 32
        return places[:, None] + offsets[(rows + places) % len(offsets)]

    cells = np.union1d(occupied, neighbours(live))
    states = np.zeros(cells.size, np.int64)
    states[np.searchsorted(cells, occupied)] = points.states
    return states, np.isin(neighbours(cells), live) @ rule.weights
