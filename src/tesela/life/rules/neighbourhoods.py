"""Which cells a cell counts, as offsets on its tiling."""

from dataclasses import dataclass
from functools import cached_property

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
            return _for_each_kind(np.array(self.listed), self.cells)
        dy, dx = np.mgrid[-self.radius : self.radius + 1, -self.radius : self.radius + 1]
        inside = (abs(dx) <= np.array(self.spans)[:, None]) & ((dx != 0) | (dy != 0))
        return np.stack([dx[inside], dy[inside]], axis=-1)[None]

    @cached_property
    def weights(self) -> NDArray[np.int32]:
        return np.ones(self.size, np.int32)


@dataclass(frozen=True)
class WeightedNeighbourhood(Neighbourhood):
    """Any shape at any range, with a weight for each neighbour."""

    packed: bytes = b""  # rows of (dx, dy, weight) in 32 bits: a million of them must hash quickly

    @staticmethod
    def of(cells: str, rows: NDArray[np.integer]) -> "WeightedNeighbourhood":
        return WeightedNeighbourhood(cells, packed=rows.astype(np.int32).tobytes())

    @property
    def _rows(self) -> NDArray[np.int32]:
        return np.frombuffer(self.packed, np.int32).reshape(-1, 3)

    @cached_property
    def radius(self) -> int:
        dx, dy = np.abs(self._rows[:, :2]).T
        across = {"square": dx, "hex": (dx + dy) // 2, "triangle": (dx + 1) // 2}[self.cells]
        return int(np.maximum(across, dy).max(initial=1))

    @property
    def size(self) -> int:
        return len(self._rows)

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        return _for_each_kind(self._rows[:, :2].astype(np.int64), self.cells)

    @cached_property
    def weights(self) -> NDArray[np.int32]:
        return self._rows[:, 2].copy()


def _for_each_kind(up: NDArray[np.int64], cells: str) -> NDArray[np.int64]:
    return np.stack([up, up * (1, -1)]) if cells == "triangle" else up[None]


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
SIDES_SUFFIX = {"square": "V", "hex": "H", "triangle": "LE"}
