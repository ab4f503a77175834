"""Questions about a tree's cells, answered from its layers. Places count from its corner."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from tesela.life.storage import tiles
from tesela.life.storage.layers import Layers, grown, level, root, spread
from tesela.life.storage.tiles import TILE_LEVEL, Array

_FAINTEST = float(np.finfo(np.float32).tiny)  # a share that no caller's rounding will lose

# A cut runs through one half of a line, and leaves the other half whole on one side.
# _SIDE[the half that is cut][a half][a part of it] is the side on which that part lies.
_SIDE = ((0, 1), (1, 1)), ((0, 0), (0, 1))


def total(counts: Array, branches: Sequence[Array]) -> int:
    """The population of the root, given that of each square in the lowest layer."""
    counts = counts.astype(np.int64)
    for quarters in branches:
        if counts.dtype != object and counts.max() >= 2**61:
            counts = counts.astype(object)  # Python's integers never overflow
        counts = counts[quarters].sum(axis=1)
    return int(counts[-1])


def margin(layers: Layers, near: list[int], far: list[int], lines: list[np.uint64]) -> int:
    """How many empty lines lie along one edge of a tree that is not empty.

    The `near` quarters touch that edge, and `lines` are a tile's, starting from it.
    """
    squares, empty = np.array([root(layers)]), 0
    for layer in layers[:0:-1]:
        quarters = layer[squares]
        is_clear = not quarters[:, near].any()
        empty = 2 * empty + is_clear
        squares = np.flatnonzero(np.bincount(quarters[:, far if is_clear else near].ravel()))
    outermost = np.bitwise_or.reduce(layers[0][squares])
    return 8 * empty + next(place for place, line in enumerate(lines) if outermost & line)


def margins(layers: Layers) -> tuple[int, int, int, int]:
    """The empty lines above, left of, below and right of the live cells."""
    rows = [tiles.mask(range(row, row + 1), range(8)) for row in range(8)]
    cols = [tiles.mask(range(8), range(col, col + 1)) for col in range(8)]
    north, west, south, east = [0, 1], [0, 2], [2, 3], [1, 3]
    return (
        margin(layers, north, south, rows),
        margin(layers, west, east, cols),
        margin(layers, south, north, rows[::-1]),
        margin(layers, east, west, cols[::-1]),
    )


def squares_in(layers: Layers, zoom: int, top: int, left: int, rows: int, cols: int) -> Array:
    """A window on the grid of squares of level `zoom`: the place of each in its layer."""
    found = np.zeros((rows, cols), np.int32)
    depth = level(layers) - zoom
    first_row, last_row = max(top, 0), min(top + rows, 1 << depth) - 1
    first_col, last_col = max(left, 0), min(left + cols, 1 << depth) - 1
    if first_row > last_row or first_col > last_col:
        return found
    grid = np.array([[root(layers)]])
    for layer, shift in zip(layers[::-1], reversed(range(depth)), strict=False):
        grid = spread(layer[grid])[first_row >> shift & 1 :, first_col >> shift & 1 :]
        grid = grid[: (last_row >> shift) - (first_row >> shift) + 1]
        grid = grid[:, : (last_col >> shift) - (first_col >> shift) + 1]
    found[first_row - top : last_row - top + 1, first_col - left : last_col - left + 1] = grid
    return found


def window(
    layers: Layers, top: int, left: int, rows: int, cols: int, states: Array | None = None
) -> Array:
    """With many states, `states` holds the 8x8 of each tile."""
    row, col = top & 7, left & 7
    size = (row + rows + 7) // 8, (col + cols + 7) // 8
    grid = squares_in(layers, TILE_LEVEL, top >> 3, left >> 3, *size)
    if states is None:
        cells = tiles.to_cells(layers[0][grid])
    else:
        cells = states[grid].swapaxes(1, 2).reshape(8 * size[0], 8 * size[1])
    return np.ascontiguousarray(cells[row : row + rows, col : col + cols])


def density(layers: Layers, top: int, left: int, rows: int, cols: int, zoom: int) -> Array:
    """The live share of each pixel, a square of side 2**zoom."""
    if zoom < TILE_LEVEL:
        cells, side = window(layers, top, left, rows << zoom, cols << zoom), 1 << zoom
        counts = sum(cells[row::side, col::side] for row, col in product(range(side), repeat=2))
        return np.asarray(counts) / side**2
    # The corners of four pixels meet at the same point inside each square of the tree.
    layers = grown(layers, zoom)
    grid = squares_in(layers, zoom, top >> zoom, left >> zoom, rows + 1, cols + 1)
    (nw, ne), (sw, se) = _shares(layers[: zoom - TILE_LEVEL + 1], top, left)
    return se[grid[:-1, :-1]] + sw[grid[:-1, 1:]] + ne[grid[1:, :-1]] + nw[grid[1:, 1:]]


def _shares(layers: Layers, row: int, col: int) -> Array:
    """Cut each square of the last layer at (row, col), modulo its side; weigh the 2x2 parts."""
    bands = [(range(cut & 7), range(cut & 7, 8)) for cut in (row, col)]
    masks = np.array([[tiles.mask(rows, cols) for cols in bands[1]] for rows in bands[0]])
    shares = np.bitwise_count(masks[..., None] & layers[0]) / 64
    for below, layer in enumerate(layers[1:], TILE_LEVEL):
        down, across = _SIDE[row >> below & 1], _SIDE[col >> below & 1]
        parts, shares = shares, np.zeros((2, 2, len(layer)))
        for south, east, lower, right in product((0, 1), repeat=4):
            part = parts[lower, right][layer[:, 2 * south + east]]
            shares[down[south][lower], across[east][right]] += part
        shares = np.where(shares > 0, np.maximum(shares / 4, _FAINTEST), 0)
    return shares


def points(
    layers: Layers, top: int, left: int, states: Array | None = None
) -> tuple[Array, Array, Array]:
    """The rows, columns and states of the cells, from (top, left) and in reading order."""
    squares = np.array([root(layers)])
    rows: Array = np.zeros(1, np.uint64)  # these may wrap around: their differences will not
    cols = rows
    for layer in layers[:0:-1]:
        quarters = layer[squares]
        owner, quarter = np.nonzero(quarters)
        squares, quarter = quarters[owner, quarter], quarter.astype(np.uint64)
        rows, cols = 2 * rows[owner] + (quarter >> 1), 2 * cols[owner] + (quarter & 1)
    cells = tiles.to_cells(layers[0][squares, None, None]) if states is None else states[squares]
    owner, row, col = np.nonzero(cells)
    rows = (8 * rows - top % 2**64).view(np.int64)[owner] + row
    cols = (8 * cols - left % 2**64).view(np.int64)[owner] + col
    order = np.lexsort((cols, rows))
    return rows[order], cols[order], cells[owner, row, col][order]
