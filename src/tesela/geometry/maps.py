"""Maps of the plane: the shifts, mirrors and turns that glue a board's edges."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Coordinate = TypeVar("Coordinate", int, Ints)


class Map(NamedTuple):
    """(x, y) goes to (xx * x + xy * y + dx, yx * x + yy * y + dy). The default moves nothing.

    >>> Map(dx=9, dy=4, xx=-1)(2, 0)
    (7, 4)
    """

    dx: int = 0
    dy: int = 0
    xx: int = 1
    xy: int = 0
    yx: int = 0
    yy: int = 1

    def __call__(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        return self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy

    @property
    def determinant(self) -> int:
        """-1 for a map that mirrors, 1 for one that does not."""
        return self.xx * self.yy - self.xy * self.yx

    def then(self, other: "Map") -> "Map":
        turn = other._replace(dx=0, dy=0)
        (xx, yx), (xy, yy) = turn(self.xx, self.yx), turn(self.xy, self.yy)
        return Map(*other(self.dx, self.dy), xx, xy, yx, yy)

    def inverse(self) -> "Map":
        sign = self.determinant
        turn = Map(0, 0, sign * self.yy, -sign * self.xy, -sign * self.yx, sign * self.xx)
        return Map(-self.dx, -self.dy).then(turn)


def combinations(maps: Sequence[Map], most: int) -> Iterator[Map]:
    """What applying up to `most` of the maps or their inverses can do, fewest first."""
    moves = [move for one in maps for move in (one, one.inverse())]
    seen, latest = {Map()}, [Map()]
    yield Map()
    for _ in range(most):
        longer = dict.fromkeys(done.then(move) for done in latest for move in moves)
        latest = [combined for combined in longer if combined not in seen]
        seen.update(latest)
        yield from latest
