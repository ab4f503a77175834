"""The moves of a search, and what they cost.

A *direction* is a side or, on squares, a diagonal: direction 4 + s lies between sides s and s + 1.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tesela.errors import InputError
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.kernels import compilable
from tesela.maze.model import Maze
from tesela.maze.steps import MazeLayout, Sides, across_open, mirrors

DIAGONAL = sqrt(2)


def directions(maze: Maze, diagonal: bool) -> int:
    """How many directions there are to try."""
    if diagonal and maze.board.cells != "square":
        raise InputError(_("diagonal moves need square cells; leave them out on this board."))
    return 8 if diagonal else maze.layout.sides


def is_flat_and_even(maze: Maze, diagonal: bool) -> bool:
    """Whether every move is one step nearer to a single exit, or one further, at the same cost."""
    return maze.layout.plain and len(maze.exits) == 1 and maze.costs is None and not diagonal


@compilable
def move(layout: MazeLayout, openings: Sides, cell: int, direction: int) -> tuple[int, int]:
    """The cell in a direction, and the direction back; (-1, -1) if the way is closed."""
    if direction >= layout.sides:
        return _past_corner(layout, openings, cell, direction - 4)
    if openings[cell] >> direction & 1:
        return across_open(layout, cell, direction)
    return -1, -1


@compilable
def _past_corner(layout: MazeLayout, openings: Sides, cell: int, side: int) -> tuple[int, int]:
    """A step and a turn to the right. No corner is cut: the four sides that meet there are open."""
    next_side = side + 1 & 3
    both_open = openings[cell] >> side & openings[cell] >> next_side & 1
    if not both_open:
        return -1, -1
    mirrored = mirrors(layout, cell, side)
    middle, arrival = across_open(layout, cell, side)
    turn = arrival + (1 if mirrored else 3) & 3
    if not openings[middle] >> turn & 1:
        return -1, -1
    mirrored ^= mirrors(layout, middle, turn)
    beyond, arrival = across_open(layout, middle, turn)
    fourth = arrival + (1 if mirrored else 3) & 3
    if not openings[beyond] >> fourth & 1:
        return -1, -1
    return beyond, 4 + (arrival if mirrored else fourth)


def moves_from(maze: Maze, cell: int, diagonal: bool) -> list[tuple[int, float]]:
    """Each cell that is one move away, and the length of that move."""
    layout, openings = maze.layout, maze.openings
    moves = []
    for direction in range(directions(maze, diagonal)):
        beyond, _back = move(layout, openings, cell, direction)
        if beyond >= 0:
            length = 1.0 if direction < layout.sides else DIAGONAL
            moves.append((int(beyond), length))
    return moves


def toll(maze: Maze, cell: int) -> float:
    """A move costs its length times the toll of the cell that it enters."""
    return 1.0 if maze.costs is None else float(maze.costs[cell])


def cost_of(maze: Maze, path: Ints, diagonal: bool) -> float:
    """What a whole path costs; an integer where every move costs 1."""
    if maze.costs is None and not diagonal:
        return len(path) - 1
    slanted = _diagonal_moves(maze, path) if diagonal else np.zeros(len(path) - 1, bool)
    if maze.costs is None and not slanted.any():
        return float(len(slanted))
    lengths = np.where(slanted, DIAGONAL, 1.0)
    tolls = 1.0 if maze.costs is None else maze.costs[path[1:]]
    return float((lengths * tolls).sum())


def _diagonal_moves(maze: Maze, path: Ints) -> NDArray[np.bool_]:
    """Which moves of a path on squares cross no open side."""
    if maze.layout.plain:
        rows = path // maze.layout.cols
        cols = path - rows * maze.layout.cols
        return (rows[1:] != rows[:-1]) & (cols[1:] != cols[:-1])
    beside = maze.board.around(path[:-1], maze.board.tiling.sides)
    ways = maze.openings[path[:-1], None] >> np.arange(4) & 1
    return ~(ways & (beside == path[1:, None])).any(axis=1)
