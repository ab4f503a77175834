"""A maze's dead ends as a forest, in which a path is copied out and never searched for.

Filling a dead end may make its one neighbour a dead end too, and so on. Those cells are a *chain*,
and the first cell that resists is the chain's *parent*. What is never filled is the *core*: the
loops, and the root of each tree.

`cells` lists the chains in the order of filling, each followed by its parent. `places` tells where
in that list a cell was filled, and `ends`, for each place, where its chain's parent is. A cell is
filled after all that hangs from it, so of two places on different chains, the earlier is no
ancestor of the later, and can climb to its parent without passing their common ancestor.
"""

from typing import NamedTuple

import numpy as np

from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.kernels import U, popcount, slices, trailing_zeros
from tesela.kernels.jit import helper, kernel
from tesela.maze.model import Maze
from tesela.maze.solvers.compiled.kernels import Cells
from tesela.maze.steps import MazeLayout, Sides, across_open

_IN_CORE = 2**31 - 1  # the place of a cell that was not filled: later than any other


class Forest(NamedTuple):
    places: Cells
    cells: Cells
    ends: Cells


def forest_and_core(maze: Maze) -> tuple[Forest, Sides]:
    """The core is given as the sides that stay open."""
    count = len(maze.board)
    room = 2 * count  # memory is only taken as it is written
    forest = Forest(np.full(count, _IN_CORE, np.int32), *np.empty((2, room), np.int32))
    core, used = maze.openings.copy(), 0
    for piece in slices(_("preparing the maze"), count, first=2**18):
        used = _fill_chains(maze.layout, core, forest, used, piece.start, piece.stop)
    core.flags.writeable = False
    return forest, core


@kernel(_nrt=False)
def _fill_chains(
    layout: MazeLayout, openings: Sides, forest: Forest, used: int, start: int, stop: int
) -> int:
    """Fill the chains that start in these cells, and return how many places are then used."""
    for leaf in range(start, stop):
        cell, first = leaf, used
        while popcount(openings[U(cell)]) == 1:
            beyond, back = across_open(layout, cell, trailing_zeros(openings[U(cell)]))
            if beyond == cell:  # a side glued to itself
                break
            openings[U(cell)] = 0
            openings[U(beyond)] ^= 1 << back
            forest.places[U(cell)], forest.cells[U(used)] = used, cell
            cell, used = beyond, used + 1
        if used > first:
            forest.cells[U(used)] = cell
            for place in range(first, used):
                forest.ends[U(place)] = used
            used += 1
    return used


@kernel
def climbs(places: Cells, cells: Cells, ends: Cells, start: int, end: int) -> tuple[Ints, int]:
    """The way up from `start` and down to `end`, and the gap that is left between the two.

    The gap is 0 if they meet. Otherwise the core has to be crossed from `path[gap - 1]` to
    `path[gap]`. A forest's arrays come one by one, which makes the call much quicker.
    """
    forest = Forest(places, cells, ends)
    start_top, end_top, up, down = _tops(forest, start, end)
    meet = start_top == end_top
    path = np.empty(up + down + (1 if meet else 2), np.int64)
    _copy_climb(forest, start, path[: up + 1])
    _copy_climb(forest, end, path[len(path) - down - 1 :][::-1])
    return path, 0 if meet else up + 1


@helper
def _tops(forest: Forest, start: int, end: int) -> tuple[int, int, int, int]:
    """Climb from both cells until they meet or are in the core: where to, and in how many steps."""
    up = down = 0
    while forest.places[start] != forest.places[end]:
        here, there = forest.places[start], forest.places[end]
        if here < there:
            reached = min(forest.ends[here], there)
            start, up = forest.cells[reached], up + reached - here
        else:
            reached = min(forest.ends[there], here)
            end, down = forest.cells[reached], down + reached - there
    return start, end, up, down


@helper
def _copy_climb(forest: Forest, cell: int, path: Ints) -> None:
    """Fill `path` with a cell and its ancestors."""
    path[0], done = cell, 1
    while done < len(path):
        place = forest.places[path[done - 1]]
        steps = min(forest.ends[place] - place, len(path) - done)
        for step in range(steps):
            path[U(done + step)] = forest.cells[U(place + 1 + step)]
        done += steps
