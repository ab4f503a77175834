"""What a `Router` works out beforehand, and its searches."""

import numpy as np

from tesela.maze.model import Maze
from tesela.maze.moves import directions
from tesela.maze.solvers.compiled import fast
from tesela.maze.solvers.compiled.forest import climbs, forest_and_core
from tesela.maze.solvers.compiled.jumps import JumpTable
from tesela.maze.solvers.estimates import Guide, cheapest_toll, images_of
from tesela.maze.solvers.solution import Found


class PreparedMaze:
    """Filling every dead end leaves a *core* of loops, from which the filled cells hang in trees.

    A path climbs out of one tree, crosses the core and goes down another, so only the core is
    searched, and a perfect maze needs no search at all.
    """

    def __init__(self, maze: Maze, diagonal: bool) -> None:
        self.maze, self.diagonal = maze, diagonal
        self._ways, self._cheapest = directions(maze, diagonal), cheapest_toll(maze)
        self._forest, self._core = forest_and_core(maze)
        self._across_core = self._a_star
        even_blocks = maze.layout.plain and maze.walls is None and maze.costs is None
        if diagonal and even_blocks and self._core.any():
            self._across_core = JumpTable(self._core, maze.board.cols).route

    def route(self, start: int, end: int) -> Found:
        path, gap = climbs(*self._forest, start, end)
        if not gap:
            return Found(path, len(path))
        across, visited = self._across_core(int(path[gap - 1]), int(path[gap]))
        climbed = len(path) - 2
        if across.size and climbed:
            across = np.concatenate([path[: gap - 1], across, path[gap + 1 :]])
        return Found(across, visited + climbed)

    def _a_star(self, start: int, goal: int) -> Found:
        maze = self.maze
        guide = Guide(images_of(maze.board, goal, self._ways), self._cheapest)
        costs = np.empty(len(maze.board))  # the kernel reads no entry that it has not written
        costs[start] = 0
        asked = maze.between(*maze.places([start, goal]))
        return fast.best_first(asked, self._core, self.diagonal, guide, costs)
