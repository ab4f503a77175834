"""Which cells a cell counts, as offsets on its tiling."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from tesela.geometry import TILINGS

Offset = tuple[int, int]


@dataclass(frozen=True)
class Neighbourhood:
    cells: str
    listed: tuple[Offset, ...] = ()  # for a triangle, around one that points up
    spans: tuple[int, ...] = ()  # or, on squares, how far each row reaches to either side

    @property
    def radius(self) -> int:
        return len(self.spans) // 2 or 1

    @property
    def size(self) -> int:
        return len(self.listed) or sum(2 * span + 1 for span in self.spans) - 1

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """(dx, dy) for each kind of cell and each neighbour."""
        if self.listed:
            up = np.array(self.listed)
            return np.stack([up, up * (1, -1)]) if self.cells == "triangle" else up[None]
        dy, dx = np.mgrid[-self.radius : self.radius + 1, -self.radius : self.radius + 1]
        inside = (abs(dx) <= np.array(self.spans)[:, None]) & ((dx != 0) | (dy != 0))
        return np.stack([dx[inside], dy[inside]], axis=-1)[None]


def _triangles(above: list[int], beside: list[int], below: list[int]) -> Neighbourhood:
    rows = zip((-1, 0, 1), (above, beside, below), strict=True)
    return Neighbourhood("triangle", tuple((dx, dy) for dy, row in rows for dx in row))


# By the suffix that names each in a rule.
NEIGHBOURHOODS = {
    "": Neighbourhood("square", TILINGS["square"].touching[0]),
    "V": Neighbourhood("square", TILINGS["square"].sides[0]),
    "H": Neighbourhood("hex", TILINGS["hex"].touching[0]),
    "L": Neighbourhood("triangle", TILINGS["triangle"].touching[0]),
    "LE": _triangles([], [-1, 1], [0]),
    "LV": _triangles([-1, 0, 1], [-2, 2], [-2, -1, 1, 2]),
    "LI": _triangles([0], [-1, 1], [-2, 0, 2]),
    "LO": _triangles([-1, 1], [-2, 2], [-1, 1]),
}
USUAL_SUFFIX = {"square": "", "hex": "H", "triangle": "L"}


def wide(shape: str, radius: int) -> Neighbourhood:
    """Larger than Life's square (M), diamond (N) or disc (C)."""
    if radius == 1:
        return NEIGHBOURHOODS["V" if shape == "N" else ""]
    rows = range(-radius, radius + 1)
    spans = {
        "M": [radius for dy in rows],
        "N": [radius - abs(dy) for dy in rows],
        "C": [isqrt(radius**2 + radius - dy**2) for dy in rows],  # nearer than radius + 1/2
    }
    return Neighbourhood("square", spans=tuple(spans[shape]))
