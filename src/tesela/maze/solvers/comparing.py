"""Every method on one maze, side by side."""

import time
from collections.abc import Sequence
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tesela import progress
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels.choice import forcing
from tesela.maze.arrays import as_maze
from tesela.maze.model import SMALL, Maze, compiles_search
from tesela.maze.solvers.solution import Solution
from tesela.maze.solvers.solving import METHODS, Function, solve


class Timed(NamedTuple):
    solution: Solution
    seconds: float


def compare(
    maze: Maze | ArrayLike,
    methods: Sequence[str | Function] | None = None,
    *,
    diagonal: bool = False,
    heuristics: Sequence[Function] = (),
) -> list[Timed]:
    """What each method finds and how long it takes, and then A* with each heuristic.

    The default is all our methods or, with diagonals, each that can make them.
    """
    maze = as_maze(maze)
    if methods is None:
        methods = able_methods(diagonal)
    elif isinstance(methods, str) or callable(methods):
        methods = [methods]
    entries: list[dict[str, Any]] = [{"method": method} for method in methods]
    entries += [{"heuristic": heuristic} for heuristic in heuristics]
    solve(maze.between(end=maze.places(maze.entrance)))  # works the openings out, off the clock
    results: list[Timed] = []
    # Times can only be compared if all the methods take the same form.
    compiled = compiles_search("comparison", len(maze.board))
    for entry in entries:
        progress.report(_("comparing the methods"), len(results), len(entries))
        with forcing(compiled=compiled):
            if compiled and isinstance(entry.get("method"), str):
                solve(_like(maze), diagonal=diagonal, **entry)  # loads the kernel, off the clock
            began = time.perf_counter()
            solution = solve(maze, diagonal=diagonal, **entry)
        results.append(Timed(solution, time.perf_counter() - began))
    return results


def able_methods(diagonal: bool) -> list[str]:
    return [name for name, method in METHODS.items() if method.takes_diagonals or not diagonal]


def _like(maze: Maze) -> Maze:
    """A maze that is solved at once, by the same kernels as this one."""
    board = Board(isqrt(SMALL) + 1, surface="plane" if maze.layout.plain else "cylinder")
    costs = None if maze.costs is None else np.ones(len(board))
    return Maze(board, exits=(1, 2)[: len(maze.exits)], costs=costs)
