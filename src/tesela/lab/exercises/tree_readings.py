"""The trees that the maze handout allows: it fixes neither the order of directions nor the axes.

Places count from 1 here, as they do in the students' programs.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations, product
from typing import Literal, NamedTuple

from tesela.maze.arrays import EXIT, WALL

Place = tuple[int, int]
Route = tuple[Place, ...]
Cells = tuple[tuple[int, ...], ...]  # a maze that can be the key of a cache
Order = tuple[Place, ...]
# Exits are leaves; or the tree and its walk go on beyond them; or the tree does, and not the walk.
Exits = Literal["leaves", "through", "walk stops"]

ROOT = (2, 2)
COMPASS: Order = ((-1, 0), (0, 1), (1, 0), (0, -1))
_EXITS: tuple[Exits, ...] = ("leaves", "through", "walk stops")


class Growth(NamedTuple):
    order: Order = COMPASS
    exits: Exits = "leaves"


@dataclass(frozen=True)
class Branches:
    """What can be seen of a tree."""

    preorder: Route
    paths: tuple[Route, ...]  # from the root to each exit
    to: Mapping[Place, Route] = field(compare=False)  # from the root to each node


def growths(directions: Order = COMPASS) -> Iterator[Growth]:
    return (Growth(order, exits) for exits, order in product(_EXITS, permutations(directions)))


def transposed(cells: Cells) -> Cells:
    return tuple(zip(*cells, strict=True))


def holds(cells: Cells, place: Place) -> int:
    row, col = place
    is_inside = 0 < row <= len(cells) and 0 < col <= len(cells[0])
    return cells[row - 1][col - 1] if is_inside else WALL


@lru_cache(maxsize=2**13)
def grown(cells: Cells, growth: Growth) -> Branches:
    """The handout's algorithm. It takes any list of directions, so as to model a missing one."""
    branches: dict[Place, Route] = {}

    def grow(place: Place, above: Route) -> None:
        if place in branches or holds(cells, place) == WALL:
            return
        branch = branches[place] = (*above, place)
        if holds(cells, place) != EXIT or growth.exits != "leaves":
            for down, right in growth.order:
                grow((place[0] + down, place[1] + right), branch)

    grow(ROOT, ())
    exits = {place for place in branches if holds(cells, place) == EXIT}
    paths = [branch for place, branch in branches.items() if place in exits]
    if growth.exits == "walk stops":
        paths = [path for path in paths if exits.isdisjoint(path[:-1])]
    return Branches(tuple(branches), tuple(paths), branches)
