"""Is a pattern ash: objects that each repeat, some flying away, and that never meet?

The cells of a stretch of generations are parted into clusters, each is seen to have come back at
its end, and their courses are checked never to touch.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.life.analysis.lattice import Shift, reach
from tesela.life.rules import Rule
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points

Mask = NDArray[np.bool_]


class Course(NamedTuple):
    """One phase of the ash, with each cell's cluster and how far that moves in a period."""

    points: Points
    labels: Ints
    shifts: Ints


class Cluster(NamedTuple):
    """Cells that nothing else will ever touch: one object, or a few that lie close together."""

    points: Points
    shift: Shift


def places_in(points: Points) -> Ints:
    return np.stack(points[:2], axis=1)


def some_of(points: Points, chosen: Ints | Mask | np.bool_) -> Points:
    return Points(points.rows[chosen], points.cols[chosen], points.states[chosen])


def courses_of(phases: Sequence[Points], rule: Rule) -> list[Course] | None:
    """Every phase but the last, if these generations are a whole period of ash."""
    if phases[0].states.size != phases[-1].states.size:
        return None
    places = np.concatenate([places_in(phase) for phase in phases])
    labels = cluster_labels(places, reach(rule))
    by_phase = np.split(labels, np.cumsum([phase.states.size for phase in phases])[:-1])
    shifts = _shifts(phases[0], by_phase[0], phases[-1], by_phase[-1])
    if shifts is None or (rule.cells == "triangle" and (shifts.sum(axis=1) % 2).any()):
        return None
    if _will_meet(places, labels, shifts, reach(rule)):
        return None
    pairs = zip(phases[:-1], by_phase, strict=False)
    return [Course(phase, its, shifts[its]) for phase, its in pairs]


def clusters_of(course: Course) -> list[Cluster]:
    order = np.argsort(course.labels, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(course.labels[order])) + 1)
    return [
        Cluster(some_of(course.points, cells), tuple(course.shifts[cells[0]].tolist()))
        for cells in members
        if cells.size
    ]


def flown(course: Course, periods: int) -> Points:
    """Where the cells are so many periods later, or earlier, in reading order."""
    rows, cols = np.stack(course.points[:2]) + periods * course.shifts.T
    return some_of(Points(rows, cols, course.points.states), np.lexsort((cols, rows)))


def cluster_labels(places: Ints, near: Shift) -> Ints:
    """A number from 0 for each place, shared by places within so many rows and columns."""
    keys, where = np.unique((places[:, 0] << 32) + places[:, 1], return_inverse=True)
    links = []
    for down in range(near[0] + 1):  # in each row, the nearest to either end of the reach will do
        first = np.searchsorted(keys, keys + (down << 32) + (-near[1] if down else 1))
        last = np.searchsorted(keys, keys + (down << 32) + near[1], side="right") - 1
        some = np.flatnonzero(first <= last)
        links += [(some, first[some]), (some, last[some])]
    one, other = map(np.concatenate, zip(*links, strict=True))
    labels = np.arange(keys.size)
    while (labels[one] != labels[other]).any():
        np.minimum.at(labels, labels[one], labels[other])
        np.minimum.at(labels, labels[other], labels[one])
        labels = labels[labels]
    return np.unique(labels, return_inverse=True)[1][where]


def _shifts(before: Points, labels: Ints, after: Points, labels_after: Ints) -> Ints | None:
    """How far each cluster has moved, if every one has come back to its shape."""
    one, other = np.argsort(labels, kind="stable"), np.argsort(labels_after, kind="stable")
    if not np.array_equal(labels[one], labels_after[other]):
        return None
    moves = places_in(after)[other] - places_in(before)[one]
    shifts = np.zeros((labels.max(initial=-1) + 1, 2), np.int64)
    shifts[labels[one]] = moves
    rigid = (shifts[labels[one]] == moves).all()
    return shifts if rigid and (before.states[one] == after.states[other]).all() else None


def _will_meet(places: Ints, labels: Ints, shifts: Ints, near: Shift) -> bool:
    """Whether the boxes of two clusters with different speeds ever come within reach."""
    low, high = np.full(shifts.shape, np.inf), np.full(shifts.shape, -np.inf)
    np.minimum.at(low, labels, places)
    np.maximum.at(high, labels, places)
    room = np.add(near, 0.5)
    for ship in np.flatnonzero(shifts.any(axis=1)):
        speed = shifts[ship] - shifts
        with np.errstate(divide="ignore"):  # along an axis, the boxes overlap between these times
            times = np.stack([low - high[ship] - room, high - low[ship] + room]) / speed
        begins, ends = times.min(axis=0).max(axis=1), times.max(axis=0).min(axis=1)
        overlap = (np.maximum(begins, 0) <= ends) & np.isfinite(begins.clip(0))
        if (speed.any(axis=1) & overlap).any():
            return True
    return False
