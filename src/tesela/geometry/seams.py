"""The glued sides of a board, and what they make of it."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.geometry.maps import Ints, Map

if TYPE_CHECKING:
    from tesela.geometry.board import Board

Point = tuple[int, ...]


class Seams(NamedTuple):
    """One entry per glued side, so each join appears from both of its ends."""

    cell: Ints
    side: Ints
    to_cell: Ints
    to_side: Ints
    flipped: NDArray[np.bool_]
    via: Ints  # which of `maps` glues it
    maps: list[Map]


def find_seams(board: "Board") -> Seams:
    count = board.tiling.side_count
    cell, side = np.repeat(board.rim, count), np.tile(np.arange(count), len(board.rim))
    fold = board.fold(*board.tiling.step(*board.position(cell), side))
    glued = fold.via > 0
    cell, side = cell[glued], side[glued]
    return Seams(cell, side, *board.cross(cell, side), fold.via[glued], fold.maps)


def euler_characteristic(board: "Board") -> int:
    """Start from the flat board, a disc, where it is 1, and count what the gluing merges.

    Two sides joined are one edge fewer. A side glued to itself gains a vertex at its midpoint,
    which comes to the same. Two corners joined are one vertex fewer.
    """
    seams = board.seams
    to_itself = int(((seams.cell == seams.to_cell) & (seams.side == seams.to_side)).sum())
    fewer_edges = to_itself + (len(seams.cell) - to_itself) // 2
    starts = _corners(board, seams.cell, seams.side)
    # Both cells go clockwise, so they run along their shared side in opposite directions.
    partners = _corners(board, seams.to_cell, seams.to_side + ~seams.flipped)
    ends = _corners(board, seams.cell, seams.side + 1)
    end_partners = _corners(board, seams.to_cell, seams.to_side + seams.flipped)
    return 1 + fewer_edges - _merges(starts + ends, partners + end_partners)


def _corners(board: "Board", cell: Ints, corner: Ints) -> list[Point]:
    points = board.tiling.corner_points(*board.position(cell))
    return list(map(tuple, points[np.arange(len(cell)), corner % board.tiling.side_count].tolist()))


def _merges(points: list[Point], partners: list[Point]) -> int:
    """How many points are lost when each is made one with its partner."""
    merged_into: dict[Point, Point] = {}
    for one, other in zip(points, partners, strict=True):
        while one in merged_into:
            one = merged_into[one]
        while other in merged_into:
            other = merged_into[other]
        if one != other:
            merged_into[one] = other
    return len(merged_into)
