"""Tiles: squares of 8x8 cells, each in one 64-bit word. Row r, column c is bit 8r + c."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TILE_LEVEL = 3  # a square of level k has side 2**k
WORD = np.dtype("<u8")  # little-endian, so that byte r is row r


def from_bytes(rows: Array) -> Array:
    """A grid of tiles, from grids of bytes (the last two axes) with 8 cells of a row in each."""
    *many, height, width = rows.shape
    bands = rows.reshape(*many, height // 8, 8, width)
    return np.ascontiguousarray(bands.swapaxes(-1, -2)).view(WORD)[..., 0]


def to_bytes(grid: Array) -> Array:
    """The inverse of `from_bytes`."""
    *many, height, width = grid.shape
    bands = np.ascontiguousarray(grid, WORD)[..., None].view(np.uint8)
    return np.ascontiguousarray(bands.swapaxes(-1, -2)).reshape(*many, height * 8, width)


def to_cells(grid: Array) -> Array:
    return np.unpackbits(to_bytes(grid), axis=-1, bitorder="little")


def to_states(words: Array) -> Array:
    """The 8x8 states of each tile of many states, in which word p holds bit p of each."""
    states = np.zeros((len(words), 8, 8), np.uint8)
    for bit, plane in enumerate(words.T):
        states |= to_cells(plane[:, None, None]) << bit
    return states


def from_states(states: Array) -> Array:
    """The inverse of `to_states`, with as few words as the states need."""
    bits = range(int(states.max(initial=1)).bit_length())
    cells = states.reshape(-1, 64)
    planes = [np.packbits(cells & 1 << bit, axis=1, bitorder="little") for bit in bits]
    return np.hstack(planes).view(WORD)


def mask(rows: range, cols: range) -> np.uint64:
    """The tile whose live cells are those in these rows and columns."""
    return np.uint64(sum(1 << 8 * row for row in rows) * sum(1 << col for col in cols))


def transposed(tiles: Array) -> Array:
    for distance, moving in (7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0xF0F0F0F0):
        tiles = _exchanged(tiles, distance, moving)
    return tiles


def mirrored(tiles: Array) -> Array:
    for distance, moving in (1, 0x55), (2, 0x33), (4, 0x0F):
        tiles = _exchanged(tiles, distance, moving * 0x0101010101010101)
    return tiles


def _exchanged(tiles: Array, distance: int, moving: int) -> Array:
    """Swap each bit in `moving` with the one `distance` places above it."""
    differing = (tiles ^ tiles >> distance) & moving
    return tiles ^ differing ^ differing << distance


def cut_out(blocks: Array, row: int, col: int) -> Array:
    """From each block of tiles (nw, ne, sw, se), the tile whose corner is at (row, col)."""
    west = mask(range(8), range(8 - col))
    strips = blocks[:, 0::2] >> col & west | blocks[:, 1::2] << 8 - col & ~west
    return strips[:, 0] >> 8 * row | strips[:, 1] << 64 - 8 * row
