"""The unbounded plane as tiles, of which only those near a change are run.

A tile exists once something has come near it, and is found by its place in a hash table. It has
two buffers, one read and one written in each step of several generations. A tile that comes out of
a step as it went in has the same cells in both, and sleeps until a neighbour's margin changes. So
still lifes and blinkers cost nothing.

A *vacant* tile had no live cell in all its last step. Nothing can enter it but from the very border
of a neighbour, so it is run after the others, and only if one of them had a live cell there.

Tile 0 is always empty, and stands for all that do not exist.

A cell's *key* sorts in reading order, and has two low bits free for marks.
"""

from typing import Any, NamedTuple

import numpy as np

from tesela.kernels import U, aligned, popcount, trailing_zeros
from tesela.kernels.assembler import MachineCode
from tesela.kernels.intrinsics import call_code
from tesela.kernels.jit import helper, kernel
from tesela.life.analysis.compiled.tile_code import (
    CHANGED,
    INNER_COLUMNS,
    LANES,
    MARGIN,
    ON_BORDER,
    SIDE,
    VECTORS,
    VISITED,
    WORDS,
    circuit_spec,
    masks,
    tile_code,
)
from tesela.life.analysis.lattice import rules_in_turn
from tesela.life.rules import Rule
from tesela.life.storage.grid import Ints

# What `state` holds: tiles in use, tiles awake, steps taken, live cells, generations in a step.
USED, AWAKE, CLOCK, POPULATION, STRIDE = range(5)
BIAS = SIDE << 22  # added to a row or a column, so that it is never negative
ROW_SHIFT, COL_SHIFT, COL_MASK = 34, 2, 2**32 - 1
_TILE_ROW = 1 << 32  # in a tile's place
_WEST, _EAST = (1 << MARGIN) - 1 << MARGIN, (1 << MARGIN) - 1 << SIDE
_BATCH = 64  # tiles that are run before their changes are looked at

shared = kernel(_nrt=False)  # for what has several callers, and is too long to copy into each


class TilePlane(NamedTuple):
    cells: Any  # [tile, buffer, word]
    traces: Any  # [tile, 0, word]: every cell that was live in a window; 1: those at its start
    around: Any  # [tile, 9], in reading order, with the tile itself in the middle
    places: Any
    slots: Any  # where each tile is in the directory
    directory: Any
    counts: Any  # [tile, g]: live cells after g generations of its last step; 0 is after all
    totals: Any  # the same for the whole plane
    queues: Any  # the tiles awake, for even and for odd steps
    woken: Any  # the step for which each tile was last queued
    vacant: Any
    threats: Any  # a bit for each tile around that its border's live cells could reach
    order: Any  # the tiles of this step, with the vacant ones last
    state: Any
    film: Any
    reports: Any
    outcomes: Any
    masks: Any
    code: int


def tile_plane(rule: Rule, capacity: int, built_in: bool) -> tuple[TilePlane, MachineCode]:
    """An empty plane, and the code that must outlive it. `capacity` is a power of two."""
    rules = rules_in_turn(rule)
    built_in = len(rules) == 1 and (built_in or not rule.totalistic)
    code = tile_code(circuit_spec(rules[0], built_in))
    tables = np.array([each.lives.T.ravel() for each in rules] * (MARGIN // len(rules)))
    outcomes = aligned(tables.size, LANES)
    outcomes[tables.ravel()] = ~np.uint64(0)
    state = np.zeros(5, np.int64)
    state[USED], state[STRIDE] = 1, MARGIN // 2 if rule.cells == "triangle" else MARGIN
    plane = TilePlane(
        cells=aligned(capacity, 2 * WORDS).reshape(capacity, 2, WORDS),
        traces=aligned(capacity, 2 * WORDS).reshape(capacity, 2, WORDS),
        around=np.zeros((capacity, 9), np.int32),
        places=np.zeros(capacity, np.int64),
        slots=np.zeros(capacity, np.int64),
        directory=np.zeros(2 * capacity, np.int32),
        counts=np.zeros((capacity, MARGIN), np.int64),
        totals=np.zeros(MARGIN, np.int64),
        queues=np.zeros((2, capacity), np.int32),
        woken=np.zeros(capacity, np.int64),
        vacant=np.zeros(capacity, np.int8),
        threats=np.zeros(capacity, np.int16),
        order=np.zeros(capacity, np.int32),
        state=state,
        film=aligned(MARGIN + 1, WORDS),
        reports=aligned(_BATCH, 3 * LANES).reshape(_BATCH, 3, LANES),
        outcomes=outcomes,
        masks=masks(MARGIN // int(state[STRIDE])),
        code=code.address,
    )
    return plane, code


def keys_of(rows: Ints, cols: Ints) -> Ints:
    return (rows + BIAS) << ROW_SHIFT | (cols + BIAS) << COL_SHIFT


def places_of(keys: Ints) -> tuple[Ints, Ints]:
    return (keys >> ROW_SHIFT) - BIAS, (keys >> COL_SHIFT & COL_MASK) - BIAS


@helper
def _slot(plane: Any, place: int) -> Any:
    """Where a place is in the directory, or where it would go."""
    last = len(plane.directory) - 1
    slot = np.int64(U(place) * U(0x9E37_79B9_7F4A_7C15) >> U(40)) & last
    while plane.directory[slot] and plane.places[plane.directory[slot]] != place:
        slot = (slot + 1) & last
    return slot


@shared
def _tile_at(plane: Any, place: int) -> Any:
    """The tile at a place. A new one is empty, and linked with its neighbours."""
    slot = _slot(plane, place)
    if plane.directory[slot]:
        return np.int64(plane.directory[slot])
    tile = plane.state[USED]
    plane.state[USED] += 1
    plane.directory[slot], plane.slots[tile], plane.places[tile] = tile, slot, place
    plane.woken[tile], plane.vacant[tile], plane.threats[tile] = -1, 1, 0
    for word in range(WORDS):
        plane.cells[tile, 0, word] = plane.cells[tile, 1, word] = 0
        plane.traces[tile, 0, word] = plane.traces[tile, 1, word] = 0
    for generation in range(MARGIN):
        plane.counts[tile, generation] = 0
    for way in range(9):
        other = plane.directory[_slot(plane, _beside(place, way))]
        plane.around[tile, way] = other
        plane.around[other, 8 - way] = tile
    return tile


@helper
def _beside(place: int, way: int) -> int:
    return place + (way // 3 - 1) * _TILE_ROW + way % 3 - 1


@helper
def _three_ways(bits: int) -> int:
    """Which of the west, middle and east tiles can see these columns, a bit for each."""
    return (bits & U(_WEST) != 0) | (bits != 0) << 1 | (bits & U(_EAST) != 0) << 2


@helper
def _anywhere(lanes: Any) -> Any:
    return lanes[1] | lanes[2] | lanes[3] | lanes[4] | lanes[5] | lanes[6]


@helper
def _nine_ways(lanes: Any) -> int:
    """Which of the nine tiles can see the bits of a report, a bit for each."""
    return _three_ways(lanes[1]) | _three_ways(_anywhere(lanes)) << 3 | _three_ways(lanes[6]) << 6


@helper
def _wake(plane: Any, tile: int, ways: int) -> None:
    clock, awake = plane.state[CLOCK], plane.state[AWAKE]
    while ways:
        way = trailing_zeros(ways)
        ways &= ways - 1
        other = np.int64(plane.around[U(tile), U(way)])
        if not other:
            other = _tile_at(plane, _beside(plane.places[tile], way))
        plane.queues[U(clock & 1), U(awake)] = other
        awake += plane.woken[U(other)] != clock  # no branch, which would be hard to predict
        plane.woken[U(other)] = clock
    plane.state[AWAKE] = awake


@shared
def wake_all(plane: Any) -> None:
    """Count every tile, and wake each that has live cells or can see some."""
    side = plane.state[CLOCK] & 1
    plane.state[POPULATION] = 0
    for tile in range(1, plane.state[USED]):
        plane.counts[tile, 0] = _count(plane, tile, side)
        plane.state[POPULATION] += plane.counts[tile, 0]
        plane.vacant[tile] &= plane.counts[tile, 0] == 0
        for lane in range(LANES):
            bits = U(0)
            for row in range(VECTORS):
                bits |= plane.cells[tile, side, row * LANES + lane]
            plane.reports[0, CHANGED, lane] = bits
        _wake(plane, tile, _nine_ways(plane.reports[0, CHANGED]))


@helper
def _count(plane: Any, tile: int, side: int) -> int:
    count = 0
    for word in range(WORDS):
        count += popcount(plane.cells[U(tile), U(side), word])
    return count


@shared
def load(plane: Any, keys: Any, count: int) -> None:
    """Replace whatever is there with these cells."""
    for tile in range(1, plane.state[USED]):
        plane.directory[plane.slots[tile]] = 0
    plane.state[USED], plane.state[AWAKE] = 1, 0
    for generation in range(MARGIN):
        plane.totals[generation] = 0
    side, tile, last_place = plane.state[CLOCK] & 1, 0, -1
    for index in range(count):
        band, row = divmod(keys[index] >> ROW_SHIFT, SIDE)
        column, col = divmod(keys[index] >> COL_SHIFT & COL_MASK, SIDE)
        place = band * _TILE_ROW + column
        if place != last_place:
            tile, last_place = _tile_at(plane, place), place
        word = row % VECTORS * LANES + row // VECTORS + 1
        plane.cells[tile, side, word] |= U(1) << U(col + MARGIN)
    wake_all(plane)


@helper
def has_room(plane: Any) -> bool:
    """Whether there are tiles to spare, whatever the next step does."""
    return plane.state[USED] + 8 * plane.state[AWAKE] < len(plane.places) - 1


@helper
def _run(plane: Any, tile: int, side: int, generations: int, report: int) -> None:
    cells = np.int64(plane.cells.ctypes.data)
    arguments = (
        cells + 8 * WORDS * side,
        cells + 8 * WORDS * (1 - side),
        np.int64(plane.around.ctypes.data) + 4 * 9 * tile,
        plane.film.ctypes.data,
        generations,
        plane.outcomes.ctypes.data,
        plane.masks.ctypes.data,
        np.int64(plane.reports.ctypes.data) + 8 * 3 * LANES * report,
    )
    call_code(plane.code, arguments)


@helper
def _trace(plane: Any, tile: int, generations: int) -> None:
    for generation in range(1, generations + 1):
        for word in range(WORDS):
            plane.traces[U(tile), 0, word] |= plane.film[U(generation), word]


@helper
def _count_film(plane: Any, tile: int, generations: int) -> None:
    for generation in range(1, generations):
        count = 0
        for word in range(WORDS):
            count += popcount(plane.film[U(generation), word] & plane.masks[0, word % LANES])
        plane.totals[generation] += count - plane.counts[tile, generation]
        plane.counts[tile, generation] = count


@shared
def step(plane: Any, generations: int, tracing: bool, counting: bool) -> None:
    """Run the tiles that are awake. Sleeping is only sound between steps of equal length."""
    side, awake = plane.state[CLOCK] & 1, plane.state[AWAKE]
    plane.state[CLOCK] += 1
    plane.state[AWAKE] = 0
    start, stop = 0, _put_in_order(plane, side, awake)
    for last_round in range(2):
        if last_round:
            start, stop = stop, _keep_threatened(plane, stop, awake)
        for first in range(start, stop, _BATCH):
            size = min(_BATCH, stop - first)
            for index in range(size):
                tile = np.int64(plane.order[U(first + index)])
                _run(plane, tile, side, generations, index)
                if tracing:
                    _trace(plane, tile, generations)
                if counting:
                    _count_film(plane, tile, generations)
            for index in range(size):
                _take_report(plane, np.int64(plane.order[U(first + index)]), 1 - side, index)


@helper
def _put_in_order(plane: Any, side: int, awake: int) -> int:
    """Gives how many tiles are not vacant."""
    front, back = 0, awake - 1
    for index in range(awake):
        tile = plane.queues[U(side), index]
        plane.order[U(front)] = plane.order[U(back)] = tile
        front += 1 - plane.vacant[U(tile)]
        back -= plane.vacant[U(tile)]
    return front


@helper
def _keep_threatened(plane: Any, start: int, stop: int) -> int:
    """Drop the vacant tiles that nothing can enter, and give where the rest end."""
    kept = start
    for index in range(start, stop):
        tile, threatened = plane.order[U(index)], 0
        for way in range(9):
            threatened |= plane.threats[U(plane.around[U(tile), way])] >> 8 - way
        plane.order[U(kept)] = tile
        kept += threatened & 1
    return kept


@helper
def _take_report(plane: Any, tile: int, side: int, index: int) -> None:
    count, report = _count(plane, tile, side), plane.reports[U(index)]
    plane.state[POPULATION] += count - plane.counts[U(tile), 0]
    plane.counts[U(tile), 0] = count
    plane.vacant[U(tile)] = (count == 0) & (_anywhere(report[VISITED]) == 0)
    plane.threats[U(tile)] = _nine_ways(report[ON_BORDER])
    _wake(plane, tile, _nine_ways(report[CHANGED]))


@helper
def _occupied(plane: Any, words: Any) -> int:
    """A bit for each word that has a live cell outside the margin."""
    occupied = U(0)
    for word in range(WORDS):
        occupied |= U(words[word] & plane.masks[0, word % LANES] != 0) << U(word)
    return occupied


@shared
def list_cells(plane: Any, keys: Any, traced: bool) -> int:
    """Write the keys of the live cells, in no order. Gives how many, or -1 if they do not fit.

    If `traced`, those of every cell that was live in the window, marked 1 if it was live at the
    start and 2 if it is now.
    """
    side, count = plane.state[CLOCK] & 1, 0
    for tile in range(1, plane.state[USED]):
        band, column = divmod(plane.places[tile], _TILE_ROW)
        corner = band * SIDE << ROW_SHIFT | column * SIDE - MARGIN << COL_SHIFT
        words = _occupied(plane, plane.traces[tile, 0] if traced else plane.cells[tile, side])
        while words:
            word = trailing_zeros(words)
            words &= words - U(1)
            now, before = plane.cells[tile, side, word], plane.traces[tile, 1, word]
            bits = plane.traces[tile, 0, word] & U(INNER_COLUMNS) if traced else now
            if count + SIDE > len(keys):
                return -1
            row = (word % LANES - 1) * VECTORS + word // LANES
            while bits:
                bit = U(trailing_zeros(bits))
                bits &= bits - U(1)
                marks = (before >> bit & U(1)) | (now >> bit & U(1)) << U(1)
                keys[count] = corner + (row << ROW_SHIFT) + np.int64(bit << U(COL_SHIFT) | marks)
                count += 1
    return count
