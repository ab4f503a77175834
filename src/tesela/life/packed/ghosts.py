"""Ghost cells, which keep the shape of the board out of the inner loop.

Before each generation a list of *links* is followed. Each copies some bits of one word into
another: the rows that a band borrows from the next, and then the cells beyond the rim, from
wherever `Board.fold` says. Farther out there is rubbish, which no cell of the board can see.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.geometry.maps import Ints
from tesela.life import limits
from tesela.life.packed.layout import Layout, Picture

# The bits of `mask` in the word at `to` come from the word at `source`, turned left by `turn`.
LINK = np.dtype([("mask", "u8"), ("to", "u4"), ("source", "u4"), ("turn", "u8")])
_CELLS_AT_ONCE = 2**18


class Links(NamedTuple):
    links: NDArray[np.void]
    firsts: Ints  # those from firsts[sheet] to firsts[sheet + 1] write to that sheet


def find_links(layout: Layout) -> Links:
    pieces = [_beyond_the_rim(layout, *cells) for cells in _ghost_cells(layout.picture)]
    rows, rim = map(np.concatenate, zip(*pieces, strict=True))
    bands = np.arange(layout.sheets * layout.lanes).reshape(layout.sheets, layout.lanes)
    sheets = [
        np.concatenate(
            [_borrowed_rows(layout, sheet), *(_for_band(layout, band, rows, rim) for band in sheet)]
        )
        for sheet in bands
    ]
    return Links(np.concatenate(sheets), np.cumsum([0, *map(len, sheets)]))


def _ghost_cells(picture: Picture) -> Iterator[tuple[Ints, Ints]]:
    """The rows and columns of the cells within reach of the board, in reading order."""
    rows, margin = picture.board.rows, picture.margin
    y = np.arange(-margin, rows + margin)
    near = np.clip([y - margin, y, y + margin], 0, rows - 1)
    left = picture.starts[near].min(axis=0) - picture.reach
    right = picture.stops[near].max(axis=0) + picture.reach
    # Each row has a run of ghosts on either side of the board's cells, if it has any of those.
    gap = np.where(near[1] == y, [picture.starts[near[1]], picture.stops[near[1]]], right)
    starts, stops = np.ravel([left, gap[1]], "F"), np.ravel([gap[0], right], "F")
    ends = np.cumsum(stops - starts)
    limits.GHOST_CELLS.check(int(ends[-1]))
    for first in range(0, ends[-1], _CELLS_AT_ONCE):
        ghost = np.arange(first, min(first + _CELLS_AT_ONCE, ends[-1]))
        run = np.searchsorted(ends, ghost, side="right")
        yield y[run // 2], stops[run] - (ends[run] - ghost)


def _beyond_the_rim(layout: Layout, y: Ints, column: Ints) -> tuple[Ints, NDArray[np.void]]:
    """Links for these ghosts, and the row of each. `to` counts from the start of that row."""
    picture = layout.picture
    cell = picture.board.fold(picture.x(column, y), y).cell
    row, col = picture.board.row_col(np.maximum(cell, 0))
    origin = picture.starts[row] + col
    to = column // 64 * layout.stride
    source = np.where(cell < 0, layout.size, layout.homes[row] + origin // 64 * layout.stride)
    turn = np.where(cell < 0, 0, (column - origin) % 64)
    # Ghosts that lie side by side, as the cells they stand for do, share a link.
    new = np.flatnonzero(np.diff([y, to, source, turn], prepend=-1).any(axis=0))
    mask = np.bitwise_or.reduceat(np.uint64(1) << (column % 64).astype(np.uint64), new)
    return y[new], _links(mask, to[new], source[new], turn[new])


def _for_band(layout: Layout, band: int, rows: Ints, rim: NDArray[np.void]) -> NDArray[np.void]:
    """Those of the rim's links that fall in a band or its margins."""
    top, margin = band * layout.shape.height, layout.shape.margin
    inside = slice(*np.searchsorted(rows, [top - margin, top + layout.shape.height + margin]))
    links = rim[inside].copy()
    links["to"] += layout.address(band, rows[inside]).astype(np.uint32)
    return links


def _borrowed_rows(layout: Layout, bands: Ints) -> NDArray[np.void]:
    """Links that fill the margins of bands with the rows of the board that lie there."""
    _sheets, columns, height, margin, _lanes = layout.shape
    rows = np.r_[-margin:0, height : height + margin]
    band, y = np.broadcast_arrays(bands, rows[:, None] + bands * height)
    real = (y >= 0) & (y < layout.picture.board.rows)
    across = np.arange(columns)[:, None] * layout.stride
    to, source = across + layout.address(band[real], y[real]), across + layout.homes[y[real]]
    return _links(~np.uint64(0), to.ravel(), source.ravel(), 0)


def _links(mask: Any, to: Ints, source: Ints, turn: Any) -> NDArray[np.void]:
    links = np.empty(len(to), LINK)
    links["mask"], links["to"], links["source"], links["turn"] = mask, to, source, turn
    return links
