"""Guns, puffers and rakes: engines that come back, and have made something meanwhile.

Take two generations a period apart, and move the second back by the engine's shift. The engine and
most of its output then coincide. What differs is the *frontier*: the oldest output, and any debris
from the start. If that is ash which has left the engine behind for good, the rest must recur for
ever, and what the later frontier has more is what one period makes.
"""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

import numpy as np

from tesela.life.analysis import ash, endings
from tesela.life.analysis.ash import Mask, places_in, some_of
from tesela.life.analysis.codes import kind_and_period
from tesela.life.analysis.lattice import Shift, reach
from tesela.life.analysis.timeline import Timeline
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points

_TIMES_THE_BEAT = 1, 2, 3, 4
_LONGEST_WAIT = 1024  # generations, for the period of what an engine makes to show
_SECONDS_PER_CELL = 2e-6  # a guess, for finding a frontier
_MOST_SHIFTS = 6  # that are tried for each period
_MOST_ALIKE = 4  # a cluster with more copies than this says nothing of where it went


class Machine(NamedTuple):
    kind: str  # gun, puffer or rake
    period: int
    shift: Shift
    emits: dict[str, int]  # spaceships in each period, by apgcode
    leaves: dict[str, int]  # and what stays where it is


class Lapse(NamedTuple):
    """Some cells of a timeline at one generation, and what they are a period later."""

    timeline: Timeline
    generation: int
    period: int
    before: Points
    after: Points


def find_machines(timeline: Timeline, lag: int) -> list[Machine]:
    """The engines behind all the growth of a population that gains the same in each `lag`."""
    now = timeline.now
    futures = timeline.every(now + lag, lag)
    for times, after in zip(_TIMES_THE_BEAT, futures, strict=False):
        lapse = Lapse(timeline, now, times * lag, timeline.at(now), after)
        shifts = _likely_shifts(lapse)
        for shift in shifts:
            if machine := _machine(lapse, shift):
                return [_shortest(lapse, machine)]
        if machines := _several(lapse, shifts):
            return machines
    return []


def _lapse(timeline: Timeline, generation: int, period: int, cells: Points) -> Lapse:
    return Lapse(
        timeline, generation, period, cells, next(timeline.future(cells, generation, period, 1))
    )


def _shortest(lapse: Lapse, machine: Machine) -> Machine:
    """The population's beat can be a multiple of the period, since it takes in the output's too."""
    common = int(np.gcd.reduce([machine.period, *machine.shift]))
    counts = [*machine.emits.values(), *machine.leaves.values()]
    for parts in range(common, 1, -1):
        if common % parts == 0 and not any(count % parts for count in counts):
            shorter = _lapse(
                lapse.timeline, lapse.generation, machine.period // parts, lapse.before
            )
            if found := _machine(shorter, (machine.shift[0] // parts, machine.shift[1] // parts)):
                return found
    return machine


def _likely_shifts(lapse: Lapse) -> list[Shift]:
    """How far the rare clusters have moved. Output is common, so an engine's parts stand out."""
    rule, votes = lapse.timeline.rule, Counter[Shift]()
    before, after = (_landmarks(each, rule.radius) for each in (lapse.before, lapse.after))
    for shape in before.keys() & after.keys():
        for top, left in before[shape]:
            for row, col in after[shape]:
                votes[row - top, col - left] += 1
    most = np.multiply(reach(rule), lapse.period) // 2  # the speed of light
    possible = [shift for shift, _votes in votes.most_common() if (np.abs(shift) <= most).all()]
    even = [shift for shift in possible if sum(shift) % len(rule.offsets) == 0]
    return list(dict.fromkeys([*even[:_MOST_SHIFTS], (0, 0)]))


def _landmarks(points: Points, radius: int) -> dict[int, list[list[int]]]:
    """Where each rare shape of touching cells starts, by a hash of the shape."""
    places = places_in(points)
    labels = ash.cluster_labels(places, (radius, radius))
    corners = places[np.unique(labels, return_index=True)[1]]
    rows, cols = (places - corners[labels]).T
    mixed = (rows * 0x1F3D_5B79_A1C3 + cols * 0x2B7E_1516_28AF + points.states) ** 3
    hashes = np.zeros(len(corners), np.int64)
    np.add.at(hashes, labels, mixed ^ mixed >> 29)
    _shapes, which, copies = np.unique(hashes, return_inverse=True, return_counts=True)
    landmarks: dict[int, list[list[int]]] = {}
    for cluster in np.flatnonzero(copies[which] <= _MOST_ALIKE):
        landmarks.setdefault(int(hashes[cluster]), []).append(corners[cluster].tolist())
    return landmarks


def _keys(points: Points, shift: Shift | Ints = (0, 0)) -> Ints:
    """One number for each cell and its state, once moved."""
    return ((points.rows + shift[0] << 27) + points.cols + shift[1] << 8) + points.states


def _machine(lapse: Lapse, shift: Shift) -> Machine | None:
    timeline, generation, period, before, after = lapse
    if timeline.background(generation) != timeline.background(generation + period):
        return None
    old, new = _keys(before, shift), _keys(after)
    differs = np.concatenate([~np.isin(old, new), ~np.isin(new, old)])
    if _is_mostly(differs[old.size :]):
        return None
    timeline.spend(differs.size * _SECONDS_PER_CELL)
    places = np.concatenate([places_in(before) + shift, places_in(after)])
    rows, cols = reach(timeline.rule)
    tried: list[Mask] = []
    # A frontier takes in whole objects. In a close trail, only the narrower reach finds their ends.
    for near in ((rows, cols), (rows // 2, cols // 2)):
        labels = ash.cluster_labels(places, near)
        in_frontier = np.isin(labels, labels[differs])
        if not any(np.array_equal(in_frontier, other) for other in tried):
            tried.append(in_frontier)
            if machine := _beyond(lapse, shift, *np.split(in_frontier, [old.size])):
                return machine
    return None


def _is_mostly(frontier: Mask) -> bool:
    """So large a frontier means a wrong shift, or an engine that is still too young."""
    return bool(3 * frontier.sum() >= 2 * frontier.size)


def _beyond(lapse: Lapse, shift: Shift, was_frontier: Mask, is_frontier: Mask) -> Machine | None:
    """The machine, if these cells of the two generations are its frontier."""
    period, before, after = lapse.period, lapse.before, lapse.after
    lost, gained = some_of(before, was_frontier), some_of(after, is_frontier)
    rest = some_of(after, ~is_frontier)
    if _is_mostly(is_frontier) or not (new := _as_ash(lapse, gained)):
        return None
    if not _has_left(lapse, shift, gained, rest, new[1]) or not (old := _as_ash(lapse, lost)):
        return None
    made = Counter(endings.objects_in(*new))
    made.subtract(endings.objects_in(*old))
    if -made or not +made:
        return None
    codes = sorted((+made).items(), key=lambda entry: (-entry[1], entry[0]))
    emits = {code: count for code, count in codes if kind_and_period(code)[0] == "spaceship"}
    leaves = {code: count for code, count in codes if code not in emits}
    kind = "gun" if not any(shift) else "puffer" if leaves else "rake"
    return Machine(kind, period, shift, emits, leaves)


def _as_ash(lapse: Lapse, cells: Points) -> tuple[Timeline, endings.Settled] | None:
    """The cells on their own, if they are ash already."""
    alone = lapse.timeline.apart(cells, lapse.generation)
    for goal in (64, min(max(256, 3 * lapse.period), _LONGEST_WAIT)):
        alone.extend(goal)
        if alone.repeat:
            lag = 0 if alone.repeat.first else alone.repeat.period
        else:
            lag = endings.beat(alone.populations)
        if lag and alone.populations[lag:] == alone.populations[:-lag]:
            settled = endings.find_ash(alone, lag, 0)
            return settled and (alone, settled)
    return None


def _has_left(
    lapse: Lapse, shift: Shift, gained: Points, rest: Points, frontier: endings.Settled
) -> bool:
    """Whether the frontier is past the engine, and past wherever two of its paths cross."""
    timeline, generation, period = (
        lapse.timeline,
        lapse.generation + lapse.period,
        len(frontier.courses),
    )
    course = frontier.courses[0]
    whole, alone = (
        next(timeline.future(cells, generation, period, 1)) for cells in (lapse.after, rest)
    )
    later, flown = _keys(whole), ash.flown(course._replace(points=gained), 1)
    if not np.array_equal(np.sort(np.append(_keys(alone), _keys(flown))), later):
        return False  # the frontier is not independent of the rest

    is_engine = np.ones(rest.states.size, bool)
    for move in np.unique(course.shifts, axis=0):
        is_engine &= ~np.isin(_keys(rest, move), later)
    engine, places = places_in(rest)[is_engine], places_in(gained)
    headings = course.shifts * lapse.period - np.multiply(shift, period)  # as the engine sees them
    groups = []
    for heading in np.unique(headings, axis=0):
        members = (headings == heading).all(axis=1)
        if not engine.size or (places[members] @ heading).min() <= (engine @ heading).max():
            return False
        groups.append((heading, places[members]))
    return not any(_will_cross(*one, *other) for one, other in permutations(groups, 2))


def _will_cross(heading: Ints, places: Ints, other_heading: Ints, others: Ints) -> bool:
    """Whether any of some cells has yet to cross the line along which any of some others go."""
    across = np.array([-other_heading[1], other_heading[0]])
    across *= np.sign(across @ heading)
    return bool(across.any() and (places @ across).min() <= (others @ across).max())


def _several(lapse: Lapse, shifts: list[Shift]) -> list[Machine]:
    """Engines that go different ways. Each gets the clusters nearest to where it should be."""
    timeline, generation, period, before, _after = lapse
    if len(shifts) < 2:
        return []
    expected = places_in(timeline.at(0)).mean(axis=0) + np.array(shifts) * generation / period
    places = places_in(before)
    labels = ash.cluster_labels(places, reach(timeline.rule))
    corners = places[np.unique(labels, return_index=True)[1]]
    nearest = np.linalg.norm(corners[:, None] - expected, axis=2).argmin(axis=1)[labels]
    parts = {shift: some_of(before, nearest == index) for index, shift in enumerate(shifts)}
    machines = []
    for shift, cells in parts.items():
        part = _lapse(timeline, generation, period, cells)
        if machine := _machine(part, shift):
            machines.append(_shortest(part, machine))
        elif not _as_ash(part, cells):
            return []
    if len(machines) < 2 or not _keep_apart(lapse, list(parts.values())):
        return []
    return sorted(machines, key=lambda machine: machine[:3])


def _keep_apart(lapse: Lapse, parts: list[Points]) -> bool:
    """Whether the parts run for a good while as each would alone."""
    timeline, generation = lapse.timeline, lapse.generation
    wait = max(2 * lapse.period, _LONGEST_WAIT)
    alone = [_keys(next(timeline.future(cells, generation, wait, 1))) for cells in parts]
    return np.array_equal(np.sort(np.concatenate(alone)), _keys(timeline.at(generation + wait)))
