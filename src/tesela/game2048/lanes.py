"""Directions and lanes, taken from the geometry.

A lane is a run of cells that tiles slide along, listed from the wall they slide towards. The
lanes of a direction hold every cell once, stones aside. A glued edge closes a lane into a ring,
where tiles would never stop, so each ring needs a stone.
"""

from collections.abc import Collection
from math import radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.errors import InputError
from tesela.geometry import Board
from tesela.i18n import N_, _

Lane = tuple[int, ...]


class Direction(NamedTuple):
    name: str
    angle: int  # as drawn, in degrees clockwise from up
    sides: tuple[int, ...]  # the side by which a tile leaves, for each kind of cell


# Clockwise, so that a direction's opposite is half a list away.
DIRECTIONS = {
    "square": (
        Direction(N_("up"), 0, (0,)),
        Direction(N_("right"), 90, (1,)),
        Direction(N_("down"), 180, (2,)),
        Direction(N_("left"), 270, (3,)),
    ),
    "hex": (
        Direction(N_("up-right"), 30, (0,)),
        Direction("right", 90, (1,)),
        Direction(N_("down-right"), 150, (2,)),
        Direction(N_("down-left"), 210, (3,)),
        Direction("left", 270, (4,)),
        Direction(N_("up-left"), 330, (5,)),
    ),
    "triangle": (
        Direction("up-right", 30, (0, 0)),
        Direction("right", 90, (0, 1)),
        Direction("down-right", 150, (1, 1)),
        Direction("down-left", 210, (1, 2)),
        Direction("left", 270, (2, 2)),
        Direction("up-left", 330, (2, 0)),
    ),
}


def cells_ahead(board: Board) -> list[list[int]]:
    """For each direction and cell, the next cell that way, or -1 at an open edge."""
    cells = np.arange(len(board))
    kinds = board.tiling.kind(*board.position(cells))
    exits = np.array([direction.sides for direction in DIRECTIONS[board.cells]])[:, kinds]
    ahead = board.sides[cells, exits]
    entries = np.take_along_axis(np.roll(exits, len(exits) // 2, axis=0), ahead, axis=1)
    turned = ((board.arrivals[cells, exits] != entries) & (ahead >= 0)).any()
    if turned or (board.cells != "square" and not board.orientable):  # a mirror swaps the slants
        message = _(
            "2048 has no sensible game on {0.cells} cells glued as {0.surface}: a tile that "
            "crosses the seam comes back sliding in another direction. Choose plane, cylinder "
            "or torus or, with square cells, moebius, klein or projective."
        )
        raise InputError(message.format(board))
    return ahead.tolist()


def lanes_along(ahead: list[int], stones: Collection[int]) -> tuple[Lane, ...]:
    """The lanes of one direction. The cells of a ring with no stone are in none of them."""
    free = [cell for cell in range(len(ahead)) if cell not in stones]
    behind = {ahead[cell]: cell for cell in free}
    lanes = [[cell] for cell in free if ahead[cell] < 0 or ahead[cell] in stones]
    for lane in lanes:
        while lane[-1] in behind:
            lane.append(behind[lane[-1]])
    return tuple(map(tuple, lanes))


def open_rings(aheads: list[list[int]], stones: Collection[int]) -> NDArray[np.int64]:
    """For each cell, how many rings with no stone pass through it."""
    axes = aheads[: len(aheads) // 2]
    rings = np.full(len(axes[0]), len(axes))
    for ahead in axes:
        rings[[*stones, *(cell for lane in lanes_along(ahead, stones) for cell in lane)]] -= 1
    return rings


def default_stones(board: Board, aheads: list[list[int]]) -> set[int]:
    """A stone in every ring: on the diagonal, since a straight row would cut the surface flat."""
    stones: set[int] = set()
    diagonal = [
        step % board.rows * board.cols + step % board.cols
        for step in range(max(board.rows, board.cols))
    ]
    while (rings := open_rings(aheads, stones)).any():
        useful = (cell for cell in diagonal if cell < len(board) and rings[cell])
        stones.add(next(useful, int(rings.argmax())))
    return stones


def symmetries(board: Board, lanes: Collection[Lane]) -> NDArray[np.int64]:
    """The turns and mirrors of the drawn board that take lanes to lanes, as a row of cells each."""
    centres = board.tiling.polygons(*board.position(np.arange(len(board)))).mean(axis=1) @ [1, 1j]
    centres -= centres.mean()
    cell_at = {point: cell for cell, point in enumerate(_rounded(centres))}
    found, kept = set(), set(lanes)
    for picture in (centres, centres.conj()):
        for angle in range(0, 360, 30):
            image = [cell_at.get(p, -1) for p in _rounded(picture * np.exp(1j * radians(angle)))]
            if -1 not in image and {tuple(image[cell] for cell in lane) for lane in kept} == kept:
                found.add(tuple(image))
    return np.array(sorted(found))


def _rounded(points: NDArray[np.complex128]) -> list[complex]:
    return (points + (1 + 1j) * np.pi).round(4).tolist()  # pi keeps them clear of rounding ties
