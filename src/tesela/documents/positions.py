"""Between a pattern's rows and columns and positions on its tiling, which are x and y.

Positions are the same on a board and on the unbounded plane, and a rectangle of them is a
rectangle on the screen. They are Python's integers, since a glider soon outruns NumPy's.
"""

from typing import NamedTuple

from tesela.life import Pattern
from tesela.life.placing import Place
from tesela.life.storage import regions

Spot = tuple[int, int]  # x and y

_MEASURED_CELLS = 2**20


class CellSpan(NamedTuple):
    """A rectangle of positions, with its edges."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def between(one: Spot, other: Spot) -> "CellSpan":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return CellSpan(left, top, right, bottom)

    @property
    def middle(self) -> Spot:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def shifted(self, dx: int, dy: int) -> "CellSpan":
        return CellSpan(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def overlap(self, other: "CellSpan") -> "CellSpan | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return CellSpan(left, top, right, bottom) if left <= right and top <= bottom else None


def plane_spot(cells: str, row: int, col: int) -> Spot:
    """On the unbounded plane, each row of hexes starts half a cell left of the row above."""
    return 2 * col - row if cells == "hex" else col, row


def plane_place(cells: str, x: int, y: int) -> Place:
    return y, (x + y) // 2 if cells == "hex" else x


def spot_of(pattern: Pattern, place: Place) -> Spot:
    if pattern.board is None:
        return plane_spot(pattern.rule.cells, *place)
    x, y = pattern.board.position(pattern.board.cell(*place))
    return int(x), int(y)


def span_of(pattern: Pattern) -> CellSpan:
    """Round the cells of a pattern that is on no board."""
    cells = pattern.rule.cells
    top, left, rows, cols = pattern.box or (0, 0, 1, 1)
    bottom, right = top + rows - 1, left + cols - 1
    if cells == "hex" and pattern.box and rows * cols <= _MEASURED_CELLS:
        down, across, _states = regions.points_of(pattern.region)  # its box leans, and is wider
        x, first = 2 * across - down, plane_spot(cells, top, left)[0]
        return CellSpan(first + int(x.min()), top, first + int(x.max()), bottom)
    return CellSpan.between(plane_spot(cells, bottom, left), plane_spot(cells, top, right))
