"""The three infinite tilings. A cell is a position (x, y): x grows rightwards, y downwards.

    square           hex              triangle
    0 1 2            0   2   4        /0\\1/2\\      up when x + y is even
    0 1 2              1   3   5      \\0/1\\2/

Each table here has one entry per *kind* of cell. Squares and hexes have one kind; triangles have
two, pointing up and pointing down. Sides go clockwise from the top, and corner i starts side i.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tesela.geometry.maps import Coordinate, Ints, Map

Offsets = tuple[tuple[tuple[int, int], ...], ...]


@dataclass(frozen=True)
class Tiling:
    name: str
    pitch: int  # how much x grows from a cell to the next in its row
    side_names: tuple[tuple[str, ...], ...]
    sides: Offsets  # to the cell across each side
    touching: Offsets  # to Life's neighbours
    corners: Offsets  # on the corner grid, where a cell's centre is (x, y) times `corner_scale`
    corner_scale: tuple[int, int]
    unit: tuple[float, float]  # the drawn size of a step in x and in y; a cell is 1 wide

    @property
    def side_count(self) -> int:
        return len(self.sides[0])

    def kind(self, x: Coordinate, y: Coordinate) -> Coordinate:
        return (x + y) % len(self.sides)

    def step(self, x: Ints, y: Ints, side: Ints | int) -> tuple[Ints, Ints]:
        """The position across a side."""
        offset = np.array(self.sides)[self.kind(x, y), side]
        return x + offset[..., 0], y + offset[..., 1]

    def side_towards(self, x: Ints, y: Ints, to_x: Ints, to_y: Ints) -> Ints:
        """The side of (x, y) that the adjacent position (to_x, to_y) lies across."""
        offsets = np.array(self.sides)[self.kind(x, y)]
        wanted = np.stack([to_x - x, to_y - y], axis=-1)[..., None, :]
        return (offsets == wanted).all(axis=-1).argmax(axis=-1)

    def corner_points(self, x: Ints, y: Ints) -> Ints:
        """Each cell's corners on the corner grid, where cells that meet have equal points."""
        centres = np.stack([x, y], axis=-1) * self.corner_scale
        return centres[..., None, :] + np.array(self.corners)[self.kind(x, y)]

    def polygons(self, x: Ints, y: Ints) -> NDArray[np.float64]:
        """Each cell's corners as they are drawn."""
        return self.corner_points(x, y).astype(float) * np.divide(self.unit, self.corner_scale)

    def has_symmetry(self, candidate: Map) -> bool:
        """Whether the map takes cells to cells, and the cells beside them along."""
        for x, y in ((0, 0), (self.pitch, 0), (1, 1)):
            to_x, to_y = candidate(x, y)
            moved = {candidate(x + dx, y + dy) for dx, dy in self.sides[self.kind(x, y)]}
            around = {(to_x + dx, to_y + dy) for dx, dy in self.sides[self.kind(to_x, to_y)]}
            if (to_x + to_y) % self.pitch or moved != around:
                return False
        return True


SQUARE = Tiling(
    name="square",
    pitch=1,
    side_names=(("N", "E", "S", "W"),),
    sides=(((0, -1), (1, 0), (0, 1), (-1, 0)),),
    touching=(((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),),
    corners=(((-1, -1), (1, -1), (1, 1), (-1, 1)),),
    corner_scale=(2, 2),
    unit=(1, 1),
)

_AROUND_A_HEX = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
HEX = Tiling(
    name="hex",
    pitch=2,
    side_names=(("NE", "E", "SE", "SW", "W", "NW"),),
    sides=(_AROUND_A_HEX,),
    touching=(_AROUND_A_HEX,),
    corners=(((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),),
    corner_scale=(1, 3),
    unit=(1 / 2, sqrt(3) / 2),
)

_AROUND_AN_UP_TRIANGLE = (
    *((dx, -1) for dx in (-1, 0, 1)),
    *((dx, 0) for dx in (-2, -1, 1, 2)),
    *((dx, 1) for dx in (-2, -1, 0, 1, 2)),
)
TRIANGLE = Tiling(
    name="triangle",
    pitch=1,
    side_names=(("NE", "S", "NW"), ("N", "SE", "SW")),
    sides=(((1, 0), (0, 1), (-1, 0)), ((0, -1), (1, 0), (-1, 0))),
    touching=(_AROUND_AN_UP_TRIANGLE, tuple((dx, -dy) for dx, dy in _AROUND_AN_UP_TRIANGLE)),
    corners=(((0, -1), (1, 1), (-1, 1)), ((-1, -1), (1, -1), (0, 1))),
    corner_scale=(1, 2),
    unit=(1 / 2, sqrt(3) / 2),
)

TILINGS = {tiling.name: tiling for tiling in (SQUARE, HEX, TRIANGLE)}
