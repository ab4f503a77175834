"""The eleven methods by name, and how one is set to work: as it is, or compiled."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from tesela import progress, rng
from tesela.geometry import Board
from tesela.i18n import _
from tesela.maze.generators import growth, rows, walks
from tesela.maze.generators.state import GeneratorState, dig, due
from tesela.maze.steps import Sides, layout_of
from tesela.trace import Step, Trace

_QUIET = 2**18 - 1


class MazeGenerator(NamedTuple):
    steps: Callable[[GeneratorState], Trace]
    room: Callable[[Board], int] = lambda board: 0  # the length of its `work`
    effort: int = 4  # about how many sides it crosses for each cell, for choosing to compile it
    any_board: bool = True
    compilable: bool = True


METHODS = {
    "backtracker": MazeGenerator(walks.backtracker, effort=7),
    "wilson": MazeGenerator(walks.wilson, effort=12),
    "aldous-broder": MazeGenerator(walks.aldous_broder, effort=50),
    "kruskal": MazeGenerator(
        growth.kruskal, lambda board: len(board) * (2 + board.tiling.side_count) // 2, effort=10
    ),
    "prim": MazeGenerator(growth.prim, len, effort=8),
    "hunt-and-kill": MazeGenerator(walks.hunt_and_kill, effort=8),
    "growing-tree": MazeGenerator(growth.growing_tree, len, effort=8),
    "eller": MazeGenerator(rows.eller, lambda board: 2 * board.cols, any_board=False),
    "sidewinder": MazeGenerator(rows.sidewinder, any_board=False),
    "binary-tree": MazeGenerator(rows.binary_tree, any_board=False),
    "division": MazeGenerator(
        rows.division, lambda board: 3 * (board.rows + board.cols), any_board=False
    ),
}


def new_state(board: Board, ways: Sides, room: int, seed: int, newest: float) -> GeneratorState:
    """A board with every wall standing, where each step will be told."""
    dug, marks = np.zeros_like(ways), np.zeros_like(ways)
    work, clock = np.empty(room, np.int32), np.zeros(1, np.int64)
    return GeneratorState(
        layout_of(board), ways, ways.copy(), dug, marks, work, rng.stream(seed), clock, 0, newest
    )


def finish(steps: Callable[..., Trace], state: GeneratorState, *others: Any, fast: bool) -> None:
    """Take all the steps of a method."""
    state = state._replace(quiet=_QUIET)
    if fast:
        from tesela.maze.generators.compiled import compiled_form

        steps = compiled_form(steps)
    for _step in steps(state, *others):
        progress.report(_("making the maze, steps"), int(state.clock[0]))


def replay(recording: Iterable[Step], state: GeneratorState) -> Trace:
    """Take again the steps that a user's generator took."""
    for step in recording:
        side = int(step.value)
        beyond, back = dig(state, step.other, side)
        if step.action == "build":
            state.dug[step.other] ^= 1 << side
            state.dug[beyond] ^= 1 << back
        if due(state):
            yield step
