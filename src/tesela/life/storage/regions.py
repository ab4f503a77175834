"""A region holds a pattern's cells: a `Grid` if they are dense, and a tree if not.

The tree is a `Quadtree` for two states, and a `StateTree` for more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from tesela.life import limits
from tesela.life.storage import layers
from tesela.life.storage.grid import Box, Grid, Ints, States, Words
from tesela.life.storage.quadtree import Quadtree
from tesela.life.storage.state_tree import StateTree, Tree, tree_of
from tesela.limits import BOARD_CELLS

Region = Grid | Quadtree | StateTree

NOTHING = Grid.of(np.zeros((0, 0), np.uint8))
_PART_CELLS = 2**20


class Points(NamedTuple):
    """Occupied cells, one by one, counted from a corner so that they fit in 64 bits."""

    rows: Ints
    cols: Ints
    states: States


def suits_grid(rows: int, cols: int, population: int) -> bool:
    """Whether a box is small or full enough to be held cell by cell."""
    return rows * cols <= min(max(2**22, 512 * population), BOARD_CELLS.most)


def from_points(points: Points, top: int = 0, left: int = 0) -> Region:
    rows, cols, states = points
    if not states.size:
        return NOTHING
    up, before = int(rows.min()), int(cols.min())
    height, width = int(rows.max()) - up + 1, int(cols.max()) - before + 1
    if not suits_grid(height, width, states.size):
        having = (states & 1 << bit > 0 for bit in range(int(states.max()).bit_length()))
        planes = [Quadtree.from_points(rows[some] - up, cols[some] - before) for some in having]
        return of_planes(planes).shifted(top + up, left + before)
    array = np.zeros((height, width), np.uint8)
    array[rows - up, cols - before] = states
    return Grid.of(array, top + up, left + before)


def of_planes(planes: Sequence[Quadtree]) -> Tree:
    """Plane p holds the cells whose state has bit p."""
    return planes[0] if len(planes) == 1 else StateTree.of_planes(planes)


def planes_of(region: Region) -> list[Quadtree]:
    if isinstance(region, Grid):
        return [Quadtree.from_bits(plane, region.top, region.left) for plane in region.planes]
    return region.planes if isinstance(region, StateTree) else [region]


def bands(region: Region) -> Iterator[Points]:
    """The occupied cells in reading order, from the corner of their box, a part at a time."""
    if region.box is None:
        return
    top, left, rows, cols = region.box
    if not isinstance(region, Grid):
        limits.POINTS.check(region.population)
        limits.REACH.check(max(rows, cols))
        if isinstance(region, StateTree):
            yield Points(*region.points())
        else:
            yield Points(*region.points(), np.ones(region.population, np.uint8))
        return
    for down, right, height, width in _parts(rows, cols):
        array = region.window(top + down, left + right, height, width)
        places = np.flatnonzero(array)
        if places.size:
            states = array.reshape(-1)[places]
            yield Points(places // width + down, places % width + right, states)


def _parts(rows: int, cols: int) -> Iterator[Box]:
    """A box in parts of bounded size: some whole rows, or a stretch of one very long row."""
    height = _PART_CELLS // cols + 1
    for down in range(0, rows, height):
        for right in range(0, cols, _PART_CELLS):
            yield down, right, min(height, rows - down), min(_PART_CELLS, cols - right)


def points_of(region: Region) -> Points:
    limits.POINTS.check(region.population)
    none = Points(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint8))
    return Points(*map(np.concatenate, zip(none, *bands(region), strict=True)))


def corner(region: Region) -> tuple[int, int]:
    return region.box[:2] if region.box else (0, 0)


def as_grid(region: Region, box: Box) -> Grid:
    if isinstance(region, Grid):
        return region.reframed(*box)
    BOARD_CELLS.check(box[2] * box[3])
    return Grid.of(region.window(*box), *box[:2])


def as_quadtree(region: Region) -> Quadtree:
    """The occupied cells, whatever their states."""
    if isinstance(region, Quadtree):
        return region
    if isinstance(region, StateTree):
        return region.occupied
    return Quadtree.from_bits(region.occupied, region.top, region.left)


def as_state_tree(region: Region) -> StateTree:
    return region if isinstance(region, StateTree) else StateTree.of_planes(planes_of(region))


def highest_state(region: Region) -> int:
    if isinstance(region, Quadtree):
        return min(region.population, 1)
    planes = region.planes if isinstance(region, Grid) else region.layers[0].T
    if len(planes) == 1:
        return min(region.population, 1)
    highest, contenders = 0, np.bitwise_or.reduce(planes)
    for bit in reversed(range(len(planes))):
        having = contenders & planes[bit]
        if having.any():
            highest, contenders = highest | 1 << bit, having
    return highest


def translated(region: Region, table: Sequence[int]) -> Region:
    """The same cells, with state s replaced by `table[s]`. State 0 stays as it is."""
    if isinstance(region, Grid):
        return replace(region, planes=_translated(region.planes, table))
    tree = as_state_tree(region)
    words = np.ascontiguousarray(_translated(tree.layers[0].T, table).T)
    return tree_of(layers.assemble(words, tree.layers[1:]), tree.top, tree.left)


def _translated(planes: Words, table: Sequence[int]) -> Words:
    result = np.zeros((max(1, *table).bit_length(), *planes.shape[1:]), np.uint64)
    for state, new in enumerate(table[: 2 ** len(planes)]):
        if state and new:
            agreeing = [plane if state >> bit & 1 else ~plane for bit, plane in enumerate(planes)]
            bits = [bit for bit in range(len(result)) if new >> bit & 1]
            result[bits] |= np.bitwise_and.reduce(agreeing)
    return result


def masked(region: Region, mask: Quadtree) -> Region:
    """The cells of the region that are in the mask."""
    return of_planes([plane & mask for plane in planes_of(region)])


def united(one: Region, other: Region) -> Region:
    """The cells of two regions that do not overlap."""
    return of_planes([mine | its for mine, its in _plane_pairs(one, other)])


def _plane_pairs(one: Region, other: Region) -> Iterator[tuple[Quadtree, Quadtree]]:
    return zip_longest(planes_of(one), planes_of(other), fillvalue=Quadtree())


def same_cells(one: Region, other: Region) -> bool:
    if one.population != other.population or one.box != other.box:
        return False
    if one.box is None:
        return True
    return all(mine == its for mine, its in _plane_pairs(one, other))


def enclosing(*boxes: Box | None) -> Box:
    """The smallest box that holds all these."""
    given = [box for box in boxes if box] or [(0, 0, 0, 0)]
    top, left = min(box[0] for box in given), min(box[1] for box in given)
    bottom, right = max(box[0] + box[2] for box in given), max(box[1] + box[3] for box in given)
    return top, left, bottom - top, right - left
