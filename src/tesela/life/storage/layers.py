"""A quadtree as arrays, so that NumPy can work on a whole level at once.

Layer 0 lists the tiles. Each later layer has one row per square: the places of its quarters
(nw, ne, sw, se) in the layer below. A square that occurs a million times is listed once. In every
layer, entry 0 is the only empty square, and the root is the last entry of the last layer.
"""

from collections.abc import Callable, Sequence

import numpy as np

from tesela.life.limits import LEVELS, SQUARES
from tesela.life.storage import tiles
from tesela.life.storage.tiles import TILE_LEVEL, Array

Layers = tuple[Array, ...]

EMPTY: Layers = (np.zeros(1, np.uint64),)


def level(layers: Layers) -> int:
    return TILE_LEVEL + len(layers) - 1


def root(layers: Layers) -> int:
    return len(layers[-1]) - 1


def distinct(items: Array) -> tuple[Array, Array]:
    """The different words or rows among `items`, with zero first, and the place of each item.

    >>> distinct(np.array([7, 5, 7]))
    (array([0, 5, 7]), array([2, 1, 2], dtype=int32))
    """
    SQUARES.check(len(items) // 4)  # each is a quarter of something
    items = np.concatenate([np.zeros((1, *items.shape[1:]), items.dtype), items])
    keys = items.reshape(len(items), -1).view(np.uint64)  # fewer columns sort sooner
    order = np.argsort(keys[:, 0]) if keys.shape[1] == 1 else np.lexsort(keys.T)
    keys = keys[order]
    is_new = np.concatenate([[True], (keys[1:] != keys[:-1]).any(axis=1)])
    places = np.empty(len(items), np.int32)
    places[order] = np.cumsum(is_new) - 1
    return items[order[is_new]], places[1:]


def assemble(words: Array, branches: Sequence[Array]) -> Layers:
    """Layers from tiles and rows of quarters, among which some may be repeated or empty."""
    layer, places = distinct(words)
    layers = [layer]
    for quarters in branches:
        layer, places = distinct(places[quarters])
        layers.append(layer)
    return tuple(layers)


def from_grid(words: Array) -> Layers:
    """The tree of a grid of tiles, which fills its top left corner."""
    layer, places = distinct(words.ravel())
    layers, grid = [layer], places.reshape(words.shape)
    while grid.size > 1:
        quarters = gathered(np.pad(grid, [(0, grid.shape[axis] % 2) for axis in (0, 1)]))
        layer, places = distinct(quarters.reshape(-1, 4))
        layers.append(layer)
        grid = places.reshape(quarters.shape[:2])
    return tuple(layers)


def from_points(rows: Array, cols: Array) -> Layers:
    """The tree of some cells, given by unsigned coordinates."""
    corners, owners = distinct(np.stack([rows >> 3, cols >> 3], axis=1))
    words = np.zeros(len(corners), np.uint64)
    np.bitwise_or.at(words, owners, 1 << (8 * (rows & 7) + (cols & 7)))
    layer, places = distinct(words)
    layers = [layer]
    while len(corners) > 1:
        quarter = 2 * (corners[:, 0] & 1) + (corners[:, 1] & 1)
        corners, owners = distinct(corners >> 1)
        quarters = np.zeros((len(corners), 4), np.int32)
        quarters[owners, quarter] = places
        layer, places = distinct(quarters)
        layers.append(layer)
    return tuple(layers)


def gathered(grid: Array) -> Array:
    """Each 2x2 block of a grid (the last two axes) as four quarters."""
    *many, rows, cols = grid.shape
    blocks = grid.reshape(*many, rows // 2, 2, cols // 2, 2).swapaxes(-2, -3)
    return blocks.reshape(*many, rows // 2, cols // 2, 4)


def spread(quarters: Array) -> Array:
    """The inverse of `gathered`."""
    *many, rows, cols, _four = quarters.shape
    blocks = quarters.reshape(*many, rows, cols, 2, 2).swapaxes(-2, -3)
    return blocks.reshape(*many, 2 * rows, 2 * cols)


def grown(layers: Layers, wanted: int) -> Layers:
    """The same cells in the top left corner of a tree whose level is at least `wanted`."""
    LEVELS.check(wanted)
    above = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)[: root(layers) + 1]
    return layers + (above,) * (wanted - level(layers))


def framed(layers: Layers, row: int, col: int, wanted: int) -> Layers:
    """The square of level `wanted` whose corner is at (row, col). It must hold every cell."""
    roomy = grown(layers, wanted)
    if root(layers) and (row or col):
        roomy = cut_out(roomy, row, col)
    return roomy[: wanted - TILE_LEVEL + 1]  # any square above has only a nw quarter


def rearranged(layers: Layers, order: list[int], turn: Callable[[Array], Array]) -> Layers:
    """The tree with the quarters of every square in another order, and every tile turned."""
    return turn(layers[0]), *(layer[:, order] for layer in layers[1:])


def combined(first: Layers, second: Layers, operation: Callable[[Array, Array], Array]) -> Layers:
    """Combine two trees of one level, cell by cell. Each pair of squares that meet is met once."""
    pairs, branches = np.array([[root(first), root(second)]]), []
    for ours, theirs in zip(first[:0:-1], second[:0:-1], strict=True):
        meeting = np.stack([ours[pairs[:, 0]], theirs[pairs[:, 1]]], axis=-1)
        pairs, places = distinct(meeting.reshape(-1, 2))
        branches.append(places.reshape(-1, 4))
    return assemble(operation(first[0][pairs[:, 0]], second[0][pairs[:, 1]]), branches[::-1])


def cut_out(layers: Layers, row: int, col: int) -> Layers:
    """The square of the tree's own size whose corner is at (row, col), less than a side away.

    It straddles a block of 2x2 squares. So does each of its quarters, one level down.
    """
    block = np.zeros((1, 2, 2), np.int32)
    block[0, int(row < 0), int(col < 0)] = root(layers)
    blocks, branches = block.reshape(1, 4), []
    for below, layer in reversed(list(enumerate(layers[1:], TILE_LEVEL))):
        down, right = row >> below & 1, col >> below & 1
        sixteen = spread(layer[blocks.reshape(-1, 2, 2)])
        nine = sixteen[:, down : down + 3, right : right + 3]
        four = np.stack([nine[:, r : r + 2, c : c + 2] for r in (0, 1) for c in (0, 1)], axis=1)
        blocks, places = distinct(four.reshape(-1, 4))
        branches.append(places.reshape(-1, 4))
    return assemble(tiles.cut_out(layers[0][blocks], row & 7, col & 7), branches[::-1])
