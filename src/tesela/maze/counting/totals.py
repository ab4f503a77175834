"""How many paths a maze has, exactly and without listing them."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from tesela import progress
from tesela.errors import LimitError
from tesela.i18n import _
from tesela.kernels.choice import Compilation, use_compiled
from tesela.maze import limits
from tesela.maze.counting import frontier
from tesela.maze.counting.budget import Budget, budget_of
from tesela.maze.counting.junctions import junction_graph, neighbour_table
from tesela.maze.counting.order import best_ordering
from tesela.maze.counting.parts import Part, parts
from tesela.maze.model import Maze
from tesela.maze.solvers.solving import distances

_SECONDS_PER_RECORD = 1.7e-6  # for each stage, in plain Python
_FEW_RECORDS = 100  # a table this small gains nothing from compiled code, however many stages


def count_paths(maze: Maze, *, memory: int | None = None) -> int:
    """How many paths lead from the entrance to an exit without repeating a cell.

    A count that needs over `memory` megabytes (2,048 by default), or more than the machine has
    free, raises LimitError.

    >>> from tesela import Board
    >>> count_paths(Maze(Board(5), exits=(24,)))
    8512
    """
    budget = budget_of(memory)
    if not maze.exits or maze.entrance in maze.exits:
        return int(bool(maze.exits))
    pieces = parts(junction_graph(maze, budget), maze.entrance, maze.exits[0])
    total = int(bool(pieces))
    # The largest goes first, since it is the likeliest to be refused.
    for part in sorted(pieces, key=lambda part: -len(part.graph)):
        total *= _count_part(part, maze, budget)
    return total


def count_shortest_paths(maze: Maze) -> int:
    """How many paths to an exit take the fewest steps. Costs play no part.

    >>> from tesela import Board
    >>> count_shortest_paths(Maze(Board(5), exits=(24,)))
    70
    """
    beyond = neighbour_table(maze)
    steps = np.append(maze.board.flatten(distances(replace(maze, costs=None))), np.inf).data
    fewest = min((steps[cell] for cell in maze.exits), default=np.inf)
    if fewest == np.inf:
        return 0
    # Going back from the exits meets only the cells that lie on a shortest path.
    ways = {cell: 1 for cell in maze.exits if steps[cell] == fewest}
    for taken in reversed(range(int(fewest))):
        progress.report(_("counting paths"), int(fewest) - taken, int(fewest))
        earlier: dict[int, int] = defaultdict(int)
        for cell, count in ways.items():
            for other in beyond[cell].tolist():
                if steps[other] == taken:
                    earlier[other] += count
        ways = earlier
    return ways[maze.entrance]


def _count_part(part: Part, maze: Maze, budget: Budget) -> int:
    if len(part.graph) == 2:
        return part.graph[part.start][part.goal]
    ordering = best_ordering(part.graph, maze)
    if ordering.width > limits.FRONTIER.most:
        message = _(
            "this maze is too wide to count: every order tried cuts it at over {most} cells, and "
            "each one more than doubles the memory. Count only the shortest paths."
        )
        raise LimitError(message.format(most=limits.FRONTIER.most))
    stages = list(frontier.stages(part, ordering.order))
    table = frontier.first_table(1 + max(max(move[:2]) for one in stages for move in one.onward))
    paths = 0
    for number, stage in enumerate(stages):
        records_ahead = len(table) * (len(stages) - number) if len(table) > _FEW_RECORDS else 0
        if use_compiled(records_ahead * _SECONDS_PER_RECORD, Compilation("maze count", 3)):
            from tesela.maze.counting.compiled.frontier import count_packed

            return paths + count_packed(table, stages[number:], ordering.width, budget)
        progress.report(_("counting paths"), number, len(stages))
        table, completed = frontier.after_stage(table, stage)
        paths += completed
    return paths
