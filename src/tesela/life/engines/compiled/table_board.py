"""A finite board under a rule table: `FramedEngine`, with its inner loop compiled."""

import numpy as np

from tesela.geometry import Board
from tesela.life.engines.compiled.walking import step_rows
from tesela.life.engines.framed import FramedEngine
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid, States


class TableBoard(FramedEngine):
    def __init__(self, board: Board, rule: TableRule, grid: Grid) -> None:
        super().__init__(board, rule, grid)
        assert regions.highest_state(grid) < rule.states  # the kernel checks no bounds
        width = len(self._states[0])
        # For even and odd rows and columns: how far away each neighbour is, and then the centre.
        distances = np.pad(np.array(self._stencil) @ (1, width), [(0, 0), (0, 0), (0, 1)])
        self._distances = np.ascontiguousarray(distances[..., rule.diagram.order])
        self._branches = rule.diagram.branches

    def _next(self, states: States) -> States:
        following = np.zeros_like(states)
        states[self._ghosts] = states[self._originals]
        rows = self._frame.starts, self._frame.stops
        step_rows(self._branches, self._distances, *rows, states.ravel(), following)
        return following
