"""Has a pattern come to its end? A population that repeats suggests so, and the cells prove it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from tesela.life.analysis import ash
from tesela.life.analysis.codes import canonical_code
from tesela.life.analysis.lattice import is_by_scores, resting_background
from tesela.life.analysis.objects import Separator
from tesela.life.analysis.timeline import Repeat, Timeline, corner, same_points, shape_of
from tesela.life.rules import Rule
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points

MOST_CELLS = 2 * 10**7  # in all the phases that are looked at together
# Ships and many oscillators keep their population through several phases.
_TIMES_THE_BEAT = 1, 2, 3, 4, 6, 8, 12
_LONGEST_ASH = 2**13  # period
_SECONDS_PER_CELL = 3e-7  # a guess, for each phase that is parted into clusters
_SURE = 24  # generations for which a short beat must have held


class Settled(NamedTuple):
    """Ash, seen through one period from some generation on."""

    generation: int
    courses: list[ash.Course]


def beat(populations: list[int], order: int = 1) -> int:
    """The shortest lag at which the recent populations have no differences of this order, or 0.

    >>> beat([5, 6] * 20), beat(list(range(0, 400, 5))), beat(list(range(0, 400, 5)), order=2)
    (2, 0, 1)
    """
    recent = np.array(populations[::-1])
    weights = np.diff(np.eye(order + 1, dtype=np.int64), order, axis=0)[0]

    def differences(backs: Ints | int, lags: Ints | int) -> Any:
        return sum(weight * recent[backs + times * lags] for times, weight in enumerate(weights))

    lags = np.arange(1, (len(recent) - _SURE) // (order + 1) + 1)
    for back in range(min(_SURE, len(recent))):
        lags = lags[differences(back, lags) == 0]
    for lag in lags.tolist():
        span = min(max(2 * lag, len(recent) // 16), len(recent) - order * lag)
        if not differences(np.arange(span), lag).any():
            return lag
    return 0


def find_repeat(timeline: Timeline, lag: int) -> Repeat | None:
    """Whether the whole pattern comes back after some multiple of the population's beat."""
    now, cells = timeline.now, timeline.rule.cells
    present = timeline.at(now)
    shape = shape_of(present, cells)
    futures = islice(timeline.every(now + lag, lag), _TIMES_THE_BEAT[-1])
    for times, later in enumerate(futures, 1):
        if later.states.size != present.states.size:
            return None
        period = times * lag
        same_background = timeline.background(now) == timeline.background(now + period)
        if same_background and shape_of(later, cells) == shape:
            rows, cols = np.subtract(corner(later), corner(present)).tolist()
            return Repeat(_first_of_cycle(timeline, period), period, (rows, cols))
    return None


def _first_of_cycle(timeline: Timeline, period: int) -> int:
    def is_in_cycle(generation: int) -> bool:
        one, other = islice(timeline.every(generation, period), 2)
        return shape_of(one, timeline.rule.cells) == shape_of(other, timeline.rule.cells)

    return _earliest(timeline, period, is_in_cycle)


def _earliest(timeline: Timeline, period: int, holds: Callable[[int], bool]) -> int:
    """From when something has held that does now. It cannot have before the population repeated."""
    populations = np.array(timeline.populations)
    misfits = np.flatnonzero(populations[:-period] != populations[period:])
    first = int(misfits[-1]) + 1 if misfits.size else 0
    if holds(first):
        return first
    return bisect_left(range(timeline.now), True, first + 1, key=holds)


def find_ash(timeline: Timeline, lag: int, now: int) -> Settled | None:
    """Whether it is ash at that generation, with a period that is a multiple of the beat."""
    phases: list[Points] = []
    film = timeline.every(now, 1)
    for period in (lag * times for times in _TIMES_THE_BEAT):
        if period > _LONGEST_ASH or period * timeline.populations[now] > MOST_CELLS:
            break
        phases += islice(film, period + 1 - len(phases))
        if timeline.background(now) != timeline.background(now + period):
            continue
        timeline.spend(period * timeline.populations[now] * _SECONDS_PER_CELL)
        if courses := ash.courses_of(phases, timeline.rule):
            return Settled(now, courses)
    return None


def settled_since(timeline: Timeline, settled: Settled) -> int:
    """Fly the objects backwards for as long as they match what really was."""
    period = len(settled.courses)

    def matches(generation: int) -> bool:
        periods, phase = divmod(generation - settled.generation, period)
        return same_points(ash.flown(settled.courses[phase], periods), timeline.at(generation))

    return _earliest(timeline, period, matches)


def resting_period(settled: Settled) -> int:
    """The period of what stays behind or, if all of it flies, of the ships."""
    period = len(settled.courses)
    stays = [ash.some_of(each.points, ~each.shifts.any(axis=1)) for each in settled.courses]
    if not stays[0].states.size:
        return period
    divisors = (each for each in range(1, period + 1) if period % each == 0)
    return next(each for each in divisors if same_points(stays[0], stays[each % period]))


def objects_in(timeline: Timeline, settled: Settled) -> Iterator[str]:
    """The apgcode of each."""
    rule, generation = timeline.rule, settled.generation
    wait = int(timeline.background(generation) != resting_background(rule))
    separator = Separator(rule) if has_objects(rule) else None
    known: dict[bytes, list[str]] = {}
    for points, _shift in ash.clusters_of(settled.courses[wait % len(settled.courses)]):
        shape = shape_of(points, rule.cells)
        if shape not in known:
            known[shape] = (
                separator.codes(points) if separator else [_whole_code(timeline.apart(points, 0))]
            )
        yield from known[shape]


def has_objects(rule: Rule) -> bool:
    """Whether clusters can be parted. Under other rules each counts as one object."""
    return is_by_scores(rule) and rule.states == 2


def _whole_code(cluster: Timeline) -> str:
    cluster.extend(_LONGEST_ASH)
    assert cluster.repeat
    _first, period, shift = cluster.repeat
    return canonical_code(
        list(islice(cluster.every(0, 1), period)), period, any(shift), cluster.rule
    )
