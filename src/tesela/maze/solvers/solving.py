"""Solving, by one of our methods or by the user's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela.errors import InputError, one_of, quoted
from tesela.geometry.maps import Ints
from tesela.i18n import N_, _
from tesela.maze.arrays import as_maze, from_array
from tesela.maze.model import SMALL, Maze, compiles_search
from tesela.maze.moves import directions, is_flat_and_even
from tesela.maze.solvers import searches, walks
from tesela.maze.solvers.solution import Solution, read_trace
from tesela.scene import Ink, Scene, shades
from tesela.trace import Trace

Function = Callable[..., Any]  # a solver or a heuristic of the user's


class Solver(NamedTuple):
    title: str
    short_form: Callable[..., Trace]
    takes_diagonals: bool = True


METHODS = {
    "tree": Solver(N_("Tree walk"), walks.tree_walk, False),
    "bfs": Solver(N_("Breadth-first search"), searches.breadth_first),
    "dfs": Solver(N_("Depth-first search"), searches.depth_first),
    "dijkstra": Solver(N_("Dijkstra's method"), searches.dijkstra),
    "astar": Solver(N_("A* search"), searches.a_star),
    "bidirectional": Solver(N_("Bidirectional search"), searches.bidirectional),
    "wall-follower": Solver(N_("Wall following"), walks.follow_wall, False),
    "tremaux": Solver(N_("Trémaux's method"), walks.tremaux, False),
    "dead-end": Solver(N_("Dead-end filling"), walks.fill_dead_ends, False),
}
SOLVERS = tuple(METHODS)


def solve(
    maze: Maze | ArrayLike,
    start: ArrayLike | None = None,
    end: ArrayLike | None = None,
    *,
    method: str | Function | None = None,
    diagonal: bool = False,
    heuristic: Function | None = None,
) -> Solution:
    """Find a way out of a maze, or of an array as `from_array` takes it.

    `start` and `end` replace its entrance and exits. The default method gives a cheapest path.
    `method` may be a function from a maze to a path, and `heuristic(cell, exit)` guides A*.

    >>> solve([[2, 1, 3], [0, 0, 0]]).steps
    4
    """
    maze = as_maze(maze, start, end)
    if callable(method) or heuristic is not None:
        return _solve_with_users(maze, method, diagonal, heuristic)
    method = method_for(maze, method, diagonal)
    if compiles_search(method, len(maze.board)):
        from tesela.maze.solvers.compiled.fast import TWINS

        cells, visited = TWINS[method](maze, diagonal) if diagonal else TWINS[method](maze)
    else:
        cells, visited = read_trace(trace(maze, method, diagonal))
    defeated = method == "wall-follower" and not len(cells) and solve(maze).found
    return Solution(maze, method, cells, visited, diagonal, defeated)


def _solve_with_users(
    maze: Maze, method: str | Function | None, diagonal: bool, heuristic: Function | None
) -> Solution:
    # Only a user's function needs these, and they would slow the start of every command.
    from tesela.maze.solvers.own_heuristic import run_heuristic
    from tesela.maze.solvers.own_solver import run_solver
    from tesela.maze.views import label_of
    from tesela.usercode import adopt

    directions(maze, diagonal)
    if heuristic is None and callable(method):
        recording = run_solver(adopt(method), maze, diagonal)
        name, guide = label_of(adopt(method)), None
    elif not callable(heuristic):
        message = _("found {found} for the heuristic; give a function of a cell and an exit.")
        raise InputError(message.format(found=quoted(heuristic)))
    elif callable(method) or method_for(maze, method or "astar", diagonal) != "astar":
        raise InputError(_("only astar takes a heuristic; use that method, or leave it out."))
    else:
        recording = run_heuristic(adopt(heuristic), maze, diagonal)
        name, guide = "astar", label_of(adopt(heuristic))
    cells, visited = read_trace(recording)
    defeated = not len(cells) and solve(maze).found
    return Solution(maze, name, cells, visited, diagonal, defeated, guide, recording)


def shortest_path(
    array: ArrayLike,
    start: ArrayLike | None = None,
    end: ArrayLike | None = None,
    *,
    costs: ArrayLike | None = None,
    diagonal: bool = False,
    cells: str = "square",
    surface: str = "plane",
) -> Ints | None:
    """The rows and columns of a cheapest path through an array in which 1 is a wall, or None.

    >>> shortest_path([[0, 1], [0, 0]], (0, 0), (1, 1)).tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    maze = from_array(array, start, end, costs=costs, cells=cells, surface=surface)
    solution = solve(maze, diagonal=diagonal)
    return solution.path if solution.found else None


def method_for(maze: Maze, method: str | None, diagonal: bool) -> str:
    """The method asked for, checked, or else the quickest that gives a cheapest path."""
    directions(maze, diagonal)
    if method is None:
        quicker = len(maze.board) > SMALL and is_flat_and_even(maze, diagonal)
        uneven = diagonal or maze.costs is not None
        return "astar" if quicker or uneven else "bfs"
    method = one_of(method, METHODS, "method")
    if diagonal and not METHODS[method].takes_diagonals:
        able = ", ".join(name for name, one in METHODS.items() if one.takes_diagonals)
        message = _("{method} makes no diagonal moves; choose from {choices}.")
        raise InputError(message.format(method=method, choices=able))
    return method


def trace(
    maze: Maze,
    method: str | Function | None = None,
    diagonal: bool = False,
    *,
    heuristic: Function | None = None,
) -> Trace:
    """The steps that a method takes, one by one."""
    maze = as_maze(maze)
    if callable(method) or heuristic is not None:
        return steps_of(_solve_with_users(maze, method, diagonal, heuristic))
    short_form = METHODS[method_for(maze, method, diagonal)].short_form
    return short_form(maze, diagonal) if diagonal else short_form(maze)


def steps_of(solution: Solution) -> Trace:
    """The steps that led to a solution."""
    if solution.recording is not None:
        return iter(solution.recording)
    return trace(solution.maze, solution.method, solution.diagonal)


def title_of(solution: Solution) -> str:
    if solution.by_user:
        return solution.method
    title = _(METHODS[solution.method].title)
    return f"{title} + {solution.heuristic}" if solution.heuristic else title


def distances(
    maze: Maze | ArrayLike, start: ArrayLike | None = None, *, diagonal: bool = False
) -> NDArray[np.float64]:
    """The least cost from the entrance to each row and column; infinite where there is no way.

    >>> distances([[2, 1, 0], [0, 0, 0]]).tolist()
    [[0.0, inf, 4.0], [1.0, 2.0, 3.0]]
    """
    maze = as_maze(maze, start, ())
    if compiles_search("distances", len(maze.board)):
        from tesela.maze.solvers.compiled import fast

        costs = fast.distances(maze, diagonal)
    else:
        costs = np.full(len(maze.board), np.inf)
        for step in searches.dijkstra(maze, diagonal):
            if step.action == "visit":
                costs[step.cell] = step.value
    return maze.board.unflatten(costs, padding=np.inf)  # type: ignore[arg-type]


def distance_scene(solution: Solution) -> Scene:
    """The solution, over cells that darken with their distance from the entrance."""
    maze, scene = solution.maze, solution.scene()
    costs = maze.board.flatten(distances(maze, diagonal=solution.diagonal))
    shaded = np.isfinite(costs) & ~np.isin(scene.inks, (Ink.ENTRANCE, Ink.EXIT))
    scene.inks[shaded] = shades(0.75 * costs[shaded] / costs.max(where=shaded, initial=1e-300))
    return replace(scene, caption=_("Darker cells are further from the entrance."))
