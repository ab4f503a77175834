"""Many soups run on tiles until each is ash: the twin of `settling.settle`.

A window leaves the keys of every cell that was live in it, marked where it was live at the start
or at the end. Sorted, they are joined into clusters by union-find. A cluster has come back if its
cells at the start and at the end, each counted from the first of them, have the same hash.

The clusters of all soups go to one `Harvest`, whose hashes let the caller skip those it knows.
"""

from typing import Any, NamedTuple

import numpy as np

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel
from tesela.life.analysis.compiled.tile_code import WORDS
from tesela.life.analysis.compiled.tiles import (
    CLOCK,
    COL_MASK,
    COL_SHIFT,
    POPULATION,
    ROW_SHIFT,
    STRIDE,
    USED,
    has_room,
    list_cells,
    load,
    shared,
    step,
    wake_all,
)
from tesela.life.analysis.settling import (
    EXPLODED,
    OUT_OF_TIME,
    SAMPLE,
    SETTLED,
    next_look,
    window_to_watch,
)

# What is gathered of each cluster. The first three come in pairs: at the start, and at the end.
_FIRST, _SIZE, _HASH, _LOW, _HIGH, _SHIFT, _CURSOR = 0, 2, 4, 6, 8, 10, 12
# The columns of `Harvest.clusters`.
SHAPE, SOUP, START, SIZE, MOVES = range(5)
_TIDY_AT = 2**11  # tiles; with more in use, those that ships have left behind are dropped


class SoupWorkspace(NamedTuple):
    populations: Any
    keys: Any
    spare: Any
    labels: Any
    facts: Any  # a row for each cluster
    reach: tuple[int, int]
    kinds: int  # of cell: 2 for triangles, which an odd shift turns over
    most_population: int


class Harvest(NamedTuple):
    endings: Any  # of each soup
    clusters: Any
    keys: Any
    filled: Any  # how many clusters, and how many keys


def workspace(samples: int, population: int, reach: tuple[int, int], kinds: int) -> SoupWorkspace:
    keys, spare, labels = np.zeros((3, 32 * population), np.int64)
    facts = np.zeros((len(keys), _CURSOR + 1), np.int64)
    return SoupWorkspace(
        np.zeros(samples, np.int64), keys, spare, labels, facts, reach, kinds, population
    )


def harvest(soups: int, population: int) -> Harvest:
    """With room for the largest ash, and for many of the usual size."""
    room = population + 2**17
    clusters, keys = np.zeros((room, 5), np.int64), np.zeros(room, np.int64)
    return Harvest(np.zeros(soups, np.int64), clusters, keys, np.zeros(2, np.int64))


@kernel(_nrt=False)
def run_soups(plane: Any, work: Any, crop: Any, digests: Any, layout: Any, bits: Any) -> int:
    """Gives how many were run: fewer than all if the harvest is full.

    `layout` has the key of each cell of a soup, and `bits` the bit of a digest that decides it.
    """
    crop.filled[0] = crop.filled[1] = 0
    for soup in range(len(digests)):
        if crop.filled[1] + work.most_population > len(crop.keys):
            return soup
        count = 0
        for cell in range(len(layout)):
            work.keys[count] = layout[cell]
            count += digests[soup, bits[cell] >> 3] >> (~bits[cell] & 7) & 1
        load(plane, work.keys, count)
        crop.endings[soup] = _settle(plane, work, crop, soup)
    return len(digests)


@helper
def _settle(plane: Any, work: Any, crop: Any, soup: int) -> int:
    look = failures = 0
    window_ends, tidy_at = -1, _TIDY_AT
    for now in range(len(work.populations)):
        work.populations[now] = plane.state[POPULATION]
        if plane.state[POPULATION] > work.most_population:
            return EXPLODED
        if now == window_ends:
            if _reap(plane, work, crop, soup):
                return SETTLED
            failures += 1
        if now >= window_ends and plane.state[USED] > tidy_at:
            load(plane, work.keys, list_cells(plane, work.keys, np.bool_(False)))
            tidy_at = max(_TIDY_AT, 2 * plane.state[USED])
        if now >= window_ends and now >= look:
            window = window_to_watch(work.populations, now, failures)
            look = next_look(now)
            if window:
                window_ends = now + window
                _open_window(plane)
        for _step in range(SAMPLE // plane.state[STRIDE]):
            if not has_room(plane):
                return EXPLODED
            step(plane, plane.state[STRIDE], now < window_ends, np.bool_(False))
    return OUT_OF_TIME


@helper
def _open_window(plane: Any) -> None:
    """A sleeping oscillator must run once, to leave its trace."""
    side = plane.state[CLOCK] & 1
    for tile in range(1, plane.state[USED]):
        for word in range(WORDS):
            plane.traces[tile, 0, word] = plane.traces[tile, 1, word] = plane.cells[
                tile, side, word
            ]
    wake_all(plane)


@shared
def _reap(plane: Any, work: Any, crop: Any, soup: int) -> bool:
    """If the window shows ash, add its clusters to the harvest."""
    count = list_cells(plane, work.keys, np.bool_(True))
    if count < 0:
        return False
    _sort(work.keys, work.spare, count)
    clusters = _label(work, count)
    _gather(work, count, clusters)
    if not _all_came_back(work, clusters) or _will_meet(work, clusters):
        return False
    _store(work, crop, soup, count, clusters)
    return True


@helper
def _sort(keys: Any, spare: Any, count: int) -> None:
    """A merge sort, which needs no branch on the keys. An even number of passes ends in `keys`."""
    width = 1
    while width < count:
        _merge_runs(keys, spare, count, width)
        _merge_runs(spare, keys, count, 2 * width)
        width *= 4


@helper
def _merge_runs(source: Any, target: Any, count: int, width: int) -> None:
    beyond = 2**63 - 1
    for start in range(0, count, 2 * width):
        middle, stop = min(start + width, count), min(start + 2 * width, count)
        left, right = start, middle
        for index in range(start, stop):
            one = source[U(left)] if left < middle else beyond
            other = source[U(right)] if right < stop else beyond
            target[U(index)] = min(one, other)
            left += one < other
            right += one >= other


@helper
def _label(work: Any, count: int) -> int:
    """Give cells within reach of each other the same label, from 0. Gives how many there are."""
    keys, parents = work.keys, work.labels
    for cell in range(count):
        parents[cell] = cell
    sideways = work.reach[1] << COL_SHIFT
    for up in range(work.reach[0] + 1):
        first = 0
        for cell in range(count):
            above = (keys[cell] & ~3) - (up << ROW_SHIFT)
            while keys[U(first)] < above - sideways:
                first += 1
            other = first
            while other < cell and keys[U(other)] <= above + sideways + 3:
                one, two = _root(parents, cell), _root(parents, other)
                parents[U(max(one, two))] = min(one, two)
                other += 1
    clusters = 0
    for cell in range(count):  # a parent comes before its child, so it has its label already
        is_root = parents[cell] == cell
        parents[cell] = clusters if is_root else parents[U(parents[cell])]
        clusters += is_root
    return clusters


@helper
def _root(parents: Any, cell: int) -> int:
    while parents[U(cell)] != cell:
        parents[U(cell)] = parents[U(parents[U(cell)])]
        cell = parents[U(cell)]
    return cell


@helper
def _place(key: int) -> tuple[int, int]:
    return key >> ROW_SHIFT, key >> COL_SHIFT & COL_MASK


@helper
def _mixed(number: int) -> Any:
    """SplitMix64's finaliser."""
    word = U(number) + U(0x9E37_79B9_7F4A_7C15)
    word = (word ^ word >> U(30)) * U(0xBF58_476D_1CE4_E5B9)
    word = (word ^ word >> U(27)) * U(0x94D0_49BB_1331_11EB)
    return np.int64(word ^ word >> U(31))


@helper
def _gather(work: Any, count: int, clusters: int) -> None:
    for cluster in range(clusters):
        for column in range(_CURSOR + 1):
            work.facts[cluster, column] = 2**40 if _LOW <= column < _HIGH else 0
    for cell in range(count):
        facts, key = work.facts[U(work.labels[cell])], work.keys[cell]
        place = _place(key)
        for axis in range(2):
            facts[_LOW + axis] = min(facts[_LOW + axis], place[axis])
            facts[_HIGH + axis] = max(facts[_HIGH + axis], place[axis])
        for end in range(2):
            live = key >> end & 1
            facts[_FIRST + end] = facts[_FIRST + end] if facts[_SIZE + end] else key & ~3
            facts[_SIZE + end] += live
            facts[_HASH + end] ^= live * _mixed((key & ~3) - facts[_FIRST + end])


@helper
def _all_came_back(work: Any, clusters: int) -> bool:
    for cluster in range(clusters):
        facts = work.facts[cluster]
        if facts[_SIZE] != facts[_SIZE + 1] or facts[_HASH] != facts[_HASH + 1]:
            return False
        before, after = _place(facts[_FIRST]), _place(facts[_FIRST + 1])
        facts[_SHIFT], facts[_SHIFT + 1] = after[0] - before[0], after[1] - before[1]
        if (facts[_SHIFT] + facts[_SHIFT + 1]) % work.kinds:
            return False
    return True


@helper
def _moves(facts: Any) -> bool:
    return facts[_FIRST] != facts[_FIRST + 1]


@helper
def _will_meet(work: Any, clusters: int) -> bool:
    for ship in range(clusters):
        if _moves(work.facts[ship]):
            for other in range(clusters):
                if _boxes_meet(work.facts[ship], work.facts[other], work.reach):
                    return True
    return False


@helper
def _boxes_meet(ship: Any, other: Any, reach: tuple[int, int]) -> bool:
    begins, ends = 0.0, np.inf
    for axis in range(2):
        speed = ship[_SHIFT + axis] - other[_SHIFT + axis]
        near = other[_LOW + axis] - ship[_HIGH + axis] - reach[axis] - 0.5
        far = other[_HIGH + axis] - ship[_LOW + axis] + reach[axis] + 0.5
        if speed:
            begins = max(begins, min(near / speed, far / speed))
            ends = min(ends, max(near / speed, far / speed))
        elif near > 0 or far < 0:
            return False
    return begins <= ends < np.inf  # with no end, the two have the same speed


@helper
def _store(work: Any, crop: Any, soup: int, count: int, clusters: int) -> None:
    for cluster in range(clusters):
        facts, entry = work.facts[cluster], crop.clusters[crop.filled[0]]
        row, col = _place(facts[_FIRST])
        entry[SHAPE] = facts[_HASH] ^ (row + col) % work.kinds
        entry[SOUP], entry[MOVES] = soup, _moves(facts)
        entry[START], entry[SIZE] = crop.filled[1], facts[_SIZE]
        facts[_CURSOR] = crop.filled[1]
        crop.filled[0] += 1
        crop.filled[1] += facts[_SIZE]
    for cell in range(count):
        if work.keys[cell] & 1:
            facts = work.facts[U(work.labels[cell])]
            crop.keys[facts[_CURSOR]] = work.keys[cell]
            facts[_CURSOR] += 1
