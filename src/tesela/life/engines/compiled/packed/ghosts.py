"""Ghost cells, which keep the shape of the board out of the inner loop.

Before each generation a list of *links* is followed. Each copies some bits of a run of words into
another: the rows that a band borrows from the next, and then the cells beyond the rim, from
wherever `Board.fold` says. Farther out there is rubbish, which no cell of the board can see.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.arrays import spread
from tesela.geometry.maps import Ints
from tesela.life.engines.compiled.packed.layout import BandLayout
from tesela.life.engines.frame import Frame

# The bits of `mask` in the word at `to` come from the word at `source`, turned left by `turn`.
# With MIRRORED added to `turn`, that word is first read backwards. The same goes for the words
# that follow those two, `length` in all.
MIRRORED = 64
LINK = np.dtype([("mask", "u8"), ("to", "u4"), ("source", "u4"), ("turn", "u4"), ("length", "u4")])
_STRETCHES_AT_ONCE = 2**13


class Stretches(NamedTuple):
    """Ghosts that lie side by side within one word."""

    y: Ints
    start: Ints
    stop: Ints


class Links(NamedTuple):
    links: NDArray[np.void]
    firsts: Ints  # those from firsts[sheet] to firsts[sheet + 1] write to that sheet


def find_links(layout: BandLayout) -> Links:
    pieces = [_beyond_the_rim(layout, ghosts) for ghosts in _stretches(layout.frame)]
    rows, rim = map(np.concatenate, zip(*pieces, strict=True))
    bands = np.arange(layout.sheets * layout.lanes).reshape(layout.sheets, layout.lanes)
    sheets = []
    for sheet in bands:
        beyond = np.concatenate([_for_band(layout, band, rows, rim) for band in sheet])
        borrowed = _borrowed_rows(layout, sheet)
        sheets.append(np.concatenate([_in_runs(borrowed), _in_runs(beyond)]))
    return Links(np.concatenate(sheets), np.cumsum([0, *map(len, sheets)]))


def _stretches(frame: Frame) -> Iterator[Stretches]:
    """The cells within reach of the board, in reading order, some at a time."""
    y, starts, stops = frame.ghost_runs()
    run, word = spread(starts >> 6, np.where(starts < stops, (stops + 63) >> 6, starts >> 6))
    found = np.maximum(starts[run], 64 * word), np.minimum(stops[run], 64 * word + 64)
    for first in range(0, len(run), _STRETCHES_AT_ONCE):
        some = slice(first, first + _STRETCHES_AT_ONCE)
        yield Stretches(y[run[some]], found[0][some], found[1][some])


def _folded(frame: Frame, ghosts: Stretches) -> tuple[Stretches, Ints, NDArray[np.bool_]]:
    """Stretches that each stand for consecutive cells, or for none; and the first cell, or -1.

    Most are whole already, as their two ends show. The rest are cut into single ghosts, and marked.
    """
    board, (y, start, stop) = frame.board, ghosts
    if not board.maps:
        return ghosts, np.full(len(y), -1), np.zeros(len(y), np.bool_)
    (first, last), via, _maps = board.fold(frame.x(np.array([start, stop - 1]), y), y)
    one_row = board.row_col(first)[0] == board.row_col(last)[0]
    shifted = (first >= 0) & (via[0] == via[1]) & one_row & (last - first == stop - 1 - start)
    # A copy of a board of squares this large cannot hide between two dead ends.
    dead = (first < 0) & (last < 0) & (board.cells == "square" and min(board.size) >= 64)
    whole = shifted | dead
    index, column = spread(start, np.where(whole, start + 1, stop))
    y, whole, cell = y[index], whole[index], first[index]
    cell[~whole] = board.fold(frame.x(column[~whole], y[~whole]), y[~whole]).cell
    return Stretches(y, column, np.where(whole, stop[index], column + 1)), cell, ~whole


def _beyond_the_rim(layout: BandLayout, ghosts: Stretches) -> tuple[Ints, NDArray[np.void]]:
    """Links for these ghosts, and the row of each. `to` counts from the start of that row."""
    (y, start, stop), cell, cut = _folded(layout.frame, ghosts)
    dead = cell < 0
    row, col = layout.frame.board.row_col(np.maximum(cell, 0))
    origin = np.where(dead, 0, layout.frame.starts[row] + col)
    # The cells may lie across two words, and then take two links.
    index, word = spread(origin >> 6, (origin + stop - start + 63) >> 6)
    shift = (start - origin)[index]
    low = np.maximum(start[index], 64 * word + shift)
    length = np.minimum(stop[index], 64 * word + 64 + shift) - low
    mask = ~np.uint64(0) >> (64 - length).astype(np.uint64) << (low & 63).astype(np.uint64)
    source = np.where(dead[index], layout.size, layout.homes[row[index]] + word * layout.stride)
    # Across a mirror, ghosts side by side stand for cells in reverse, and so share this turn.
    turn = np.where(cut[index], MIRRORED + ((start + origin)[index] + 1 & 63), shift & 63)
    links = _links(mask, (low >> 6) * layout.stride, source, turn * ~dead[index])
    rows, links = _joined(y[index], links)
    _unmirror_single_bits(links)
    return _joined(rows, links)  # ghosts that were cut apart may share a turn now


def _joined(rows: Ints, links: NDArray[np.void]) -> tuple[Ints, NDArray[np.void]]:
    """One link for each run of them that differ only in their masks."""
    firsts = _firsts([rows, links["to"], links["source"], links["turn"]])
    joined = links[firsts]
    joined["mask"] = np.bitwise_or.reduceat(links["mask"], firsts)
    return rows[firsts], joined


def _unmirror_single_bits(links: NDArray[np.void]) -> None:
    """Reading a word backwards is slow, and a turn alone can bring one bit to any place."""
    single = (np.bitwise_count(links["mask"]) == 1) & (links["turn"] >= MIRRORED)
    to_bit = np.bitwise_count(links["mask"][single] - 1).astype(np.int64)
    source_bit = 63 - (to_bit - links["turn"][single]) % 64
    links["turn"][single] = (to_bit - source_bit) % 64


def _for_band(layout: BandLayout, band: int, rows: Ints, rim: NDArray[np.void]) -> NDArray[np.void]:
    """Those of the rim's links that fall in a band or its margins."""
    top, margin = band * layout.shape.height, layout.shape.margin
    inside = slice(*np.searchsorted(rows, [top - margin, top + layout.shape.height + margin]))
    links = rim[inside].copy()
    links["to"] += layout.address(band, rows[inside]).astype(np.uint32)
    is_dead = links["source"] == layout.size
    links["source"][is_dead] += links["to"][is_dead] % layout.stride  # so that they make runs
    return links


def _in_runs(links: NDArray[np.void]) -> NDArray[np.void]:
    """One link for each run of them that treat consecutive words alike, as vectors can."""
    if not len(links):
        return links
    alike = links["mask"], links["turn"], links["to"] - links["source"]
    order = np.lexsort((links["to"], *alike))
    keys = links["to"][order] - np.arange(len(links)), *(key[order] for key in alike)
    firsts = _firsts(keys)
    runs = links[order[firsts]]
    runs["length"] = np.diff(firsts, append=len(links))
    # In this order memory is read in a stream, and few links wait for the write before them.
    return runs[np.argsort(runs["source"], kind="stable")]


def _firsts(keys: Sequence[NDArray[Any]]) -> Ints:
    """Where each run of equal keys starts."""
    return np.flatnonzero(np.r_[True, np.any([key[1:] != key[:-1] for key in keys], axis=0)])


def _borrowed_rows(layout: BandLayout, bands: Ints) -> NDArray[np.void]:
    """Links that fill the margins of bands with the rows of the board that lie there."""
    _sheets, columns, height, margin, _lanes = layout.shape
    rows = np.r_[-margin:0, height : height + margin]
    band, y = np.broadcast_arrays(bands, rows[:, None] + bands * height)
    real = (y >= 0) & (y < layout.frame.board.rows)
    across = np.arange(columns)[:, None] * layout.stride
    to, source = across + layout.address(band[real], y[real]), across + layout.homes[y[real]]
    return _links(~np.uint64(0), to.ravel(), source.ravel(), 0)


def _links(mask: Any, to: Ints, source: Ints, turn: Any) -> NDArray[np.void]:
    links = np.ones(len(to), LINK)
    links["mask"], links["to"], links["source"], links["turn"] = mask, to, source, turn
    return links
