"""A set of live cells on the unbounded plane, in which repetition costs nothing."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import index

import numpy as np
from numpy.typing import ArrayLike

from tesela.life.storage import layers, survey, tiles
from tesela.life.storage.layers import Layers
from tesela.life.storage.tiles import Array

_WIDEST_BYTES = 2**16  # of a row; one that is wider is built in halves, to save memory


@dataclass(frozen=True, eq=False, repr=False)
class Quadtree:
    """Live cells at (row, col), both integers of any size. `Quadtree()` has none.

    >>> glider = Quadtree.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
    >>> pair = glider | glider.shifted(0, 10**20)
    >>> pair.population, pair.box
    (10, (0, 0, 3, 100000000000000000003))
    """

    layers: Layers = layers.EMPTY
    top: int = 0  # the corner of the root square, which may be far from any live cell
    left: int = 0

    @classmethod
    def from_array(cls, array: ArrayLike, top: int = 0, left: int = 0) -> "Quadtree":
        """The cells that are not 0."""
        packed = np.packbits(np.asarray(array, bool), axis=1, bitorder="little")
        return cls._from_bytes(packed, top, left)

    @classmethod
    def from_bits(cls, words: Array, top: int = 0, left: int = 0) -> "Quadtree":
        """Rows of 64-bit words: column c is bit c % 64 of word c // 64."""
        return cls._from_bytes(np.ascontiguousarray(words, tiles.WORD).view(np.uint8), top, left)

    @classmethod
    def _from_bytes(cls, packed: Array, top: int, left: int) -> "Quadtree":
        if not packed.size:
            return cls()
        if packed.shape[1] > _WIDEST_BYTES:
            return cls._from_halves(packed).shifted(top, left)
        words = tiles.from_bytes(np.pad(packed, [(0, -len(packed) % 8), (0, 0)]))
        return cls(layers.from_grid(words), index(top), index(left))

    @classmethod
    def _from_halves(cls, packed: Array) -> "Quadtree":
        half = 2 ** ((packed.shape[1] - 1).bit_length() - 1)  # where the root square divides
        west_bytes, east_bytes = packed[:, :half], packed[:, half:]
        west = cls._from_bytes(west_bytes, 0, 0)
        is_repeated = np.array_equal(west_bytes, east_bytes)
        east = west if is_repeated else cls._from_bytes(east_bytes, 0, 0)
        return west | east.shifted(0, 8 * half)

    @classmethod
    def from_points(cls, rows: ArrayLike, cols: ArrayLike) -> "Quadtree":
        points = np.array([rows, cols], np.int64)
        if not points.size:
            return cls()
        corner = points.min(axis=1, keepdims=True)
        return cls(layers.from_points(*(points - corner).view(np.uint64)), *corner[:, 0].tolist())

    @property
    def level(self) -> int:
        """The root square's side is 2**level."""
        return layers.level(self.layers)

    @cached_property
    def population(self) -> int:
        return survey.total(np.bitwise_count(self.layers[0]), self.layers[1:])

    @cached_property
    def box(self) -> tuple[int, int, int, int] | None:
        """The (top, left, rows, cols) of the live cells, if there are any."""
        if not layers.root(self.layers):
            return None
        above, before, below, after = survey.margins(self.layers)
        side = 1 << self.level
        return self.top + above, self.left + before, side - above - below, side - before - after

    def window(self, top: int, left: int, rows: int, cols: int) -> Array:
        """The cells of a rectangle, as 0s and 1s."""
        return survey.window(self.layers, *self._inside(top, left), index(rows), index(cols))

    def density(self, top: int, left: int, rows: int, cols: int, zoom: int) -> Array:
        """The live share of rows x cols squares of side 2**zoom. Only empty ones give 0."""
        return survey.density(
            self.layers, *self._inside(top, left), *map(index, (rows, cols, zoom))
        )

    def points(self) -> tuple[Array, Array]:
        """The rows and columns of the live cells, in reading order, from the corner of the box."""
        return survey.points(self.layers, *self._inside(*(self.box or (0, 0))[:2]))[:2]

    def shifted(self, rows: int, cols: int) -> "Quadtree":
        return Quadtree(self.layers, self.top + index(rows), self.left + index(cols))

    def transposed(self) -> "Quadtree":
        """(row, col) goes to (col, row)."""
        turned = layers.rearranged(self.layers, [0, 2, 1, 3], tiles.transposed)
        return Quadtree(turned, self.left, self.top)

    def mirrored(self) -> "Quadtree":
        """(row, col) goes to (row, -col)."""
        turned = layers.rearranged(self.layers, [1, 0, 3, 2], tiles.mirrored)
        return Quadtree(turned, self.top, 1 - self.left - (1 << self.level))

    def framed(self, top: int, left: int, level: int) -> Layers:
        """The layers of the square with this corner and level, which must hold every live cell."""
        return layers.framed(self.layers, *self._inside(top, left), level)

    @staticmethod
    def frame_of(trees: Sequence["Quadtree"]) -> tuple[int, int, int]:
        """The corner and the level of a square that holds all these trees' cells."""
        top, left = min(tree.top for tree in trees), min(tree.left for tree in trees)
        boxes = [tree.box for tree in trees if tree.box]
        reach = [max(row + rows - top, col + cols - left) for row, col, rows, cols in boxes]
        return top, left, (max([8, *reach]) - 1).bit_length()

    def __or__(self, other: "Quadtree") -> "Quadtree":
        return self._combined(other, operator.or_)

    def __and__(self, other: "Quadtree") -> "Quadtree":
        return self._combined(other, operator.and_)

    def __xor__(self, other: "Quadtree") -> "Quadtree":
        return self._combined(other, operator.xor)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quadtree):
            return NotImplemented
        alike = self.population == other.population and self.box == other.box
        return alike and (self ^ other).box is None

    def __hash__(self) -> int:
        return hash((self.population, self.box))

    def __repr__(self) -> str:
        return f"<Quadtree: population {self.population}, box {self.box}>"

    def _inside(self, row: int, col: int) -> tuple[int, int]:
        return index(row) - self.top, index(col) - self.left

    def _combined(
        self, other: "Quadtree", operation: Callable[[Array, Array], Array]
    ) -> "Quadtree":
        both = self, other
        top, left, level = Quadtree.frame_of(both)
        first, second = (tree.framed(top, left, level) for tree in both)
        return Quadtree(layers.combined(first, second, operation), top, left)
