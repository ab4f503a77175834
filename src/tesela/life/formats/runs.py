"""Runs of cells, such as `2bo$3o`, read and written a piece at a time with NumPy."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.errors import InputError
from tesela.i18n import _
from tesela.life import limits
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid, Ints
from tesela.life.storage.regions import Points, Region
from tesela.limits import BOARD_CELLS

Bytes = NDArray[np.uint8]

_NEXT_ROW = -1
_STATES = np.ones(256, np.int16)  # a lone prefix is a live cell, as in Golly
_STATES[list(b"b.")], _STATES[ord("$")] = 0, _NEXT_ROW
_STATES[ord("A") : ord("X") + 1] = np.arange(1, 25)
_PIECE = re.compile(rb"(?s).{1,65536}[0-9p-y]*.?")  # fits the cache, and ends where a run does
_MOST_DIGITS = 18


class Runs(NamedTuple):
    """Runs of occupied cells: each starts at a row and column."""

    rows: NDArray[np.integer]
    cols: NDArray[np.integer]
    lengths: NDArray[np.integer]
    states: NDArray[np.uint8]


def decode(data: bytes) -> Region:
    """The cells of well-formed runs without spaces."""
    row = col = 0
    found = []
    for piece in _PIECE.finditer(data):
        counts, states = _tokens(np.frombuffer(piece[0], np.uint8))
        if not counts.size:
            continue
        limits.REACH.check(max(row, col) + int(counts.sum(dtype=float)))
        turns = states == _NEXT_ROW
        rows, ends = row + np.cumsum(counts * turns), col + np.cumsum(counts * ~turns)
        ends -= np.maximum.accumulate(ends * turns)
        row, col = int(rows[-1]), int(ends[-1])
        kept = np.flatnonzero((states > 0) & (counts > 0))
        if kept.size:
            lengths = counts[kept]
            starts = _narrowed(rows[kept]), _narrowed(ends[kept] - lengths)
            found.append(Runs(*starts, _narrowed(lengths), states[kept].astype(np.uint8)))
    return _region(found)


def _tokens(text: Bytes) -> tuple[Ints, NDArray[np.int16]]:
    """The count and the state of each run."""
    states = _STATES[text]
    prefixes = np.flatnonzero(text[:-1] >= ord("p"))
    prefixes = prefixes[(text[prefixes + 1] >= ord("A")) & (text[prefixes + 1] <= ord("X"))]
    if prefixes.size:
        states[prefixes + 1] += 24 * (text[prefixes] - np.int16(ord("o")))
        limits.STATES.check(int(states.max()) + 1)
        text, states = np.delete(text, prefixes), np.delete(states, prefixes)
    digits = text - np.uint8(ord("0"))
    symbols = np.flatnonzero(digits > 9)
    widths = np.diff(symbols, prepend=-1) - 1
    if widths.max(initial=0) > _MOST_DIGITS:
        raise InputError(
            _("found a run whose count has more than {0} digits.").format(_MOST_DIGITS)
        )
    counts = np.where(widths > 0, digits[symbols - 1], 1).astype(np.int64)
    longer = np.flatnonzero(widths > 1)
    for place in range(1, int(widths.max(initial=0))):
        longer = longer[widths[longer] > place]
        counts[longer] += digits[symbols[longer] - 1 - place] * np.int64(10**place)
    return counts, states[symbols]


def _narrowed(numbers: Ints) -> NDArray[np.integer]:
    return numbers.astype(np.int32) if numbers.max() < 2**30 else numbers


def _region(found: list[Runs]) -> Region:
    if not found:
        return regions.NOTHING
    top, left = int(found[0].rows[0]), min(int(runs.cols.min()) for runs in found)
    rows = int(found[-1].rows[-1]) - top + 1
    cols = max(int((runs.cols + runs.lengths).max()) for runs in found) - left
    population = sum(int(runs.lengths.sum(dtype=float)) for runs in found)
    depth = max(int(runs.states.max()) for runs in found).bit_length()
    if regions.suits_grid(rows, cols * depth, population):
        BOARD_CELLS.check(rows * max(cols, 64))
        planes = [_painted(found, p, top, left, rows, -(-cols // 64)) for p in range(depth)]
        return Grid(np.stack(planes), cols, top, left)
    limits.POINTS.check(population)
    row, col, length, state = map(np.concatenate, zip(*found, strict=True))
    along = np.arange(population) - np.repeat(np.cumsum(length) - length, length)
    points = np.repeat(row.astype(np.int64), length), np.repeat(col, length) + along
    return regions.from_points(Points(*points, np.repeat(state, length)))


def _painted(
    found: list[Runs], plane: int, top: int, left: int, rows: int, words: int
) -> NDArray[np.uint64]:
    """One bit plane: the bits at both ends of each run are set, and a running XOR fills it."""
    flips = np.zeros((2, rows * words + 1), np.uint64)
    for runs in found:
        chosen = runs.states & 1 << plane > 0
        starts = (runs.rows[chosen] - np.int64(top)) * (64 * words) + (runs.cols[chosen] - left)
        for marks, places in zip(flips, (starts, starts + runs.lengths[chosen]), strict=True):
            np.add.at(marks, places >> 6, np.uint64(1) << (places & 63).view(np.uint64))
    bits = (flips[0] ^ flips[1])[:-1]
    for shift in (1, 2, 4, 8, 16, 32):
        bits ^= bits << np.uint64(shift)
    bits[1:] ^= -np.bitwise_xor.accumulate(bits >> np.uint64(63))[:-1]
    return bits.reshape(rows, words)


def encode(region: Region, many_states: bool) -> Iterator[bytes]:
    """Lines of runs, from the corner of the region's box, without the final `!`."""
    row = col = 0
    for rows, cols, states in regions.bands(region):
        joined = (np.diff(rows) == 0) & (np.diff(cols) == 1) & (np.diff(states) == 0)
        firsts = np.flatnonzero(np.append(True, ~joined))
        lengths = np.diff(firsts, append=rows.size)
        rows, cols, states = rows[firsts], cols[firsts], states[firsts]
        down = np.diff(rows, prepend=row)
        gaps = cols - np.append(col, (cols + lengths)[:-1]) * (down == 0)
        counts = np.stack([down, gaps, lengths], axis=1).ravel()
        kinds = np.stack(np.broadcast_arrays(_NEXT_ROW, 0, states.astype(int)), axis=1).ravel()
        yield _lines(counts[counts > 0], _symbols(many_states)[kinds[counts > 0]])
        row, col = int(rows[-1]), int(cols[-1] + lengths[-1])


def _symbols(many_states: bool) -> Bytes:
    """Two bytes for each state, the first of them 0 if one will do; `$` comes last."""
    if not many_states:
        return np.array([[0, ord(symbol)] for symbol in "bo$"], np.uint8)
    letters = [[ord("o") + k // 24 if k >= 24 else 0, ord("A") + k % 24] for k in range(255)]
    return np.array([[0, ord(".")], *letters, [0, ord("$")]], np.uint8)


def _lines(counts: Ints, symbols: Bytes) -> bytes:
    """A row of bytes for each run, with 0 for each byte that is left out."""
    width = len(str(counts.max()))
    text = np.zeros((counts.size, width + 3), np.uint8)
    for place in range(width):
        shown = np.flatnonzero(counts >= max(10**place, 2))
        text[shown, width - 1 - place] = counts[shown] // 10**place % 10 + ord("0")
    text[:, width:-1] = symbols
    line = np.cumsum(np.count_nonzero(text, axis=1)) // (68 - width)
    text[:-1, -1] = (np.diff(line) > 0) * ord("\n")
    return text[text > 0].tobytes()
