"""A maze without its dead ends, as a table of neighbours or a graph of its junctions."""

import numpy as np
from numpy.typing import NDArray

from tesela import limits
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.kernels import compilable, compiled, popcount, slices, trailing_zeros
from tesela.kernels.choice import Compilation, use_compiled
from tesela.maze.counting.budget import Budget
from tesela.maze.model import Maze
from tesela.maze.steps import MazeLayout, Sides, across_open

Graph = dict[int, dict[int, int]]  # for each pair of neighbours, how many corridors join them

_SECONDS_PER_CELL = 2.5e-5  # in plain Python
_END = 128
_BYTES_PER_JUNCTION = 1500


def _compiles(maze: Maze) -> bool:
    return use_compiled(len(maze.board) * _SECONDS_PER_CELL, Compilation("maze junctions", 2))


def _distinct_ways(maze: Maze) -> Sides:
    """The open sides, less those by which a seam meets the same cell again or a neighbour twice.

    A path is its cells, so those sides make no new path.
    """
    ways = maze.openings.copy()
    for cell in dict.fromkeys((maze.layout.seams[:, 0] // 8).tolist()):
        met = {cell}
        for side in range(maze.layout.sides):
            if ways[cell] >> side & 1:
                beyond, back = map(int, across_open(maze.layout, cell, side))
                if beyond in met:
                    ways[cell] &= 255 - (1 << side)
                    ways[beyond] &= 255 - (1 << back)
                met.add(beyond)
    return ways


def _useful_ways(maze: Maze) -> Sides:
    """The sides that a path might cross. The top bit marks where it starts or ends."""
    ways = _distinct_ways(maze)
    ways[[maze.entrance, *maze.exits]] |= _END
    prune = compiled(_prune) if _compiles(maze) else _prune
    for cells in slices(_("pruning dead ends"), len(ways), 2**16):
        prune(maze.layout, ways, cells.start, cells.stop)
    return ways


def neighbour_table(maze: Maze) -> NDArray[np.int32]:
    """For each cell and side, the cell beyond, or else one past the last cell."""
    count = len(maze.board)
    limits.TABLE_CELLS.check(count)
    table = np.full((count, maze.layout.sides), count, np.int32)
    tabulate = compiled(_tabulate) if _compiles(maze) else _tabulate
    tabulate(maze.layout, _useful_ways(maze), table)
    return table


@compilable
def _tabulate(layout: MazeLayout, ways: Sides, table: NDArray[np.int32]) -> None:
    for cell in range(len(ways)):
        for side in range(layout.sides):
            if ways[cell] >> side & 1:
                table[cell, side] = across_open(layout, cell, side)[0]


def junction_graph(maze: Maze, budget: Budget) -> Graph:
    """A path may end at any exit, so they all become one node, named after the first."""
    ways = _useful_ways(maze)
    meeting = np.array([sides.bit_count() > 2 or sides >= _END for sides in range(256)])[ways]
    meeting[list(maze.exits)] = False
    budget.check_junctions(int(meeting.sum()), _BYTES_PER_JUNCTION)
    junctions = np.flatnonzero(meeting)
    ends = np.full((len(junctions), maze.layout.sides), -1)
    follow = compiled(_follow) if _compiles(maze) else _follow
    follow(maze.layout, ways, junctions, ends)
    return _graph(junctions, ends, maze.exits)


@compilable
def _prune(layout: MazeLayout, ways: Sides, start: int, stop: int) -> None:
    """Close each dead end, and the corridor that leads to it."""
    for cell in range(start, stop):
        while ways[cell] < _END and popcount(ways[cell]) == 1:
            beyond, back = across_open(layout, cell, trailing_zeros(ways[cell]))
            ways[cell] = 0
            ways[beyond] ^= 1 << back
            cell = beyond


@compilable
def _follow(layout: MazeLayout, ways: Sides, junctions: NDArray[np.intp], ends: Ints) -> None:
    """Find where each side of each junction leads."""
    for index, junction in enumerate(junctions):
        for side in range(layout.sides):
            if ways[junction] >> side & 1:
                cell, back = across_open(layout, junction, side)
                while ways[cell] < _END and popcount(ways[cell]) == 2:
                    cell, back = across_open(layout, cell, trailing_zeros(ways[cell] ^ (1 << back)))
                ends[index, side] = cell


def _graph(junctions: NDArray[np.intp], ends: Ints, exits: tuple[int, ...]) -> Graph:
    goal = exits[0]
    ends[np.isin(ends, exits)] = goal
    graph: Graph = {goal: {}}
    for junction, row in zip(junctions.tolist(), ends.tolist(), strict=True):
        graph[junction] = {end: row.count(end) for end in row if end not in (-1, junction)}
        if goal in row:
            graph[goal][junction] = row.count(goal)
    return graph
