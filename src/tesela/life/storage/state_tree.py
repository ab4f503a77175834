"""Cells of many states on the unbounded plane, in which repetition costs nothing.

The layers are those of a `Quadtree`, but a tile is a row of words: word p has bit p of each state.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import index

import numpy as np

from tesela.life.storage import layers, survey, tiles
from tesela.life.storage.layers import Layers
from tesela.life.storage.quadtree import Quadtree
from tesela.life.storage.tiles import TILE_LEVEL, Array


@dataclass(frozen=True, eq=False, repr=False)
class StateTree:
    """
    >>> low, high = Quadtree.from_array([[1, 0, 1]]), Quadtree.from_array([[0, 1, 1]])
    >>> StateTree.of_planes([low, high]).window(0, 0, 1, 3).tolist()
    [[1, 2, 3]]
    """

    layers: Layers
    top: int = 0  # the corner of the root square, which may be far from any cell
    left: int = 0

    @staticmethod
    def of_planes(planes: Sequence[Quadtree]) -> "StateTree":
        """Plane p holds the cells whose state has bit p."""
        top, left, level = Quadtree.frame_of(planes)
        framed = [plane.framed(top, left, level) for plane in planes]
        words, *branches = reduce(lambda low, high: layers.combined(low, high, _stacked), framed)
        return StateTree((words.reshape(len(words), -1), *branches), top, left)

    @cached_property
    def planes(self) -> list[Quadtree]:
        words, *branches = self.layers
        trees = (layers.assemble(plane, branches) for plane in words.T)
        return [Quadtree(tree, self.top, self.left) for tree in trees]

    @cached_property
    def occupied(self) -> Quadtree:
        """The cells whose state is not 0. Some of its squares may be listed twice."""
        words, *branches = self.layers
        return Quadtree((np.bitwise_or.reduce(words, axis=1), *branches), self.top, self.left)

    @property
    def population(self) -> int:
        return self.occupied.population

    @property
    def box(self) -> tuple[int, int, int, int] | None:
        return self.occupied.box

    @cached_property
    def tile_states(self) -> Array:
        """The 8x8 states of each tile."""
        return tiles.to_states(self.layers[0])

    def window(self, top: int, left: int, rows: int, cols: int) -> Array:
        """The states in a rectangle."""
        inside = index(top) - self.top, index(left) - self.left
        return survey.window(self.layers, *inside, index(rows), index(cols), self.tile_states)

    def density(self, top: int, left: int, rows: int, cols: int, zoom: int) -> Array:
        return self.occupied.density(top, left, rows, cols, zoom)

    def highest(self, top: int, left: int, rows: int, cols: int, zoom: int) -> Array:
        """The highest state in each square of side 2**zoom, for a picture.

        Large squares are the tree's own, which lie less than a side from those asked for.
        """
        if zoom < TILE_LEVEL:
            states = self.window(top, left, rows << zoom, cols << zoom)
            return states.reshape(rows, 1 << zoom, cols, 1 << zoom).max(axis=1).max(axis=2)
        tree = layers.grown(self.layers, zoom)
        highest = self.tile_states.max(axis=(1, 2))
        for layer in tree[1 : zoom - TILE_LEVEL + 1]:
            highest = highest[layer].max(axis=1)
        corner = (top - self.top) >> zoom, (left - self.left) >> zoom
        return highest[survey.squares_in(tree, zoom, *corner, rows, cols)]

    def points(self) -> tuple[Array, Array, Array]:
        """Rows, columns and states in reading order, from the corner of the box."""
        top, left = (self.box or (0, 0))[:2]
        return survey.points(self.layers, top - self.top, left - self.left, self.tile_states)

    def shifted(self, rows: int, cols: int) -> "StateTree":
        return StateTree(self.layers, self.top + index(rows), self.left + index(cols))

    def transposed(self) -> "StateTree":
        return StateTree.of_planes([plane.transposed() for plane in self.planes])

    def mirrored(self) -> "StateTree":
        return StateTree.of_planes([plane.mirrored() for plane in self.planes])

    def framed(self, top: int, left: int, level: int) -> Layers:
        """The layers of the square with this corner and level, which must hold every cell."""
        return layers.framed(self.layers, top - self.top, left - self.left, level)


Tree = Quadtree | StateTree


def tree_of(tree: Layers, top: int, left: int) -> Tree:
    """A quadtree if one word is enough for each tile."""
    words, *branches = tree
    if words.size == len(words):
        return Quadtree((words.ravel(), *branches), top, left)
    return StateTree(tree, top, left)


def _stacked(low: Array, high: Array) -> Array:
    return np.column_stack([low, high])
