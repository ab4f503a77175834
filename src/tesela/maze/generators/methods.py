"""The eleven methods by name, and how one is set to work: as it is, or compiled."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from tesela import progress, rng
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import compilable
from tesela.maze.generators import growth, rows, walks
from tesela.maze.generators.site import Site
from tesela.maze.steps import Sides, layout_of
from tesela.trace import Trace

PLAIN_STEPS = 100_000  # about as many as Python takes while Numba would be loading
_QUIET = 2**18 - 1


class Method(NamedTuple):
    steps: Callable[[Site], Trace]
    room: Callable[[Board], int] = lambda board: 0  # the length of its `work`
    effort: int = 4  # about how many sides it crosses for each cell, for choosing to compile it
    any_board: bool = True


METHODS = {
    "backtracker": Method(walks.backtracker, effort=7),
    "wilson": Method(walks.wilson, effort=12),
    "aldous-broder": Method(walks.aldous_broder, effort=50),
    "kruskal": Method(
        growth.kruskal, lambda board: len(board) * (2 + board.tiling.side_count) // 2, effort=10
    ),
    "prim": Method(growth.prim, len, effort=8),
    "hunt-and-kill": Method(walks.hunt_and_kill, effort=8),
    "growing-tree": Method(growth.growing_tree, len, effort=8),
    "eller": Method(rows.eller, lambda board: 2 * board.cols, any_board=False),
    "sidewinder": Method(rows.sidewinder, any_board=False),
    "binary-tree": Method(rows.binary_tree, any_board=False),
    "division": Method(rows.division, lambda board: 3 * (board.rows + board.cols), any_board=False),
}


def new_site(board: Board, ways: Sides, room: int, seed: int, newest: float) -> Site:
    """A board with every wall standing, where each step will be told."""
    dug, marks = np.zeros_like(ways), np.zeros_like(ways)
    work, clock = np.empty(room, np.int32), np.zeros(1, np.int64)
    return Site(
        layout_of(board), ways, ways.copy(), dug, marks, work, rng.stream(seed), clock, 0, newest
    )


def finish(steps: Callable[..., Trace], site: Site, *others: Any, fast: bool) -> None:
    """Take all the steps of a method."""
    site = site._replace(quiet=_QUIET)
    for _step in (_compiled(steps) if fast else steps)(site, *others):
        progress.report(_("making the maze, steps"), int(site.clock[0]))


@cache
def _compiled(steps: Callable[..., Trace]) -> Callable[..., Trace]:
    from tesela.kernels.jit import kernel

    # Counting references to the site's arrays would take most of the time, and `finish` holds them.
    # Without that no text can leave compiled code, so in this copy a step is just its cell.
    names = steps.__globals__ | {"Step": _cell_of_step}
    return kernel(FunctionType(steps.__code__, names), _nrt=False)


@compilable
def _cell_of_step(action: str, cell: int, other: int = -1) -> int:
    return cell
