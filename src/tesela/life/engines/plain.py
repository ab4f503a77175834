"""Life in a few lines of NumPy: the engine for small jobs, and the one to read first."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tesela import limits
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import slices
from tesela.life.rules import Rule
from tesela.life.rules.neighbourhoods import Neighbourhood
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.storage.grid import Grid, States
from tesela.trace import Step, Trace


def cell_steps(board: Board, rule: Rule, states: States, cell: int) -> Trace:
    """The steps that decide one cell, ending with its next state."""
    state = int(states[cell])
    yield Step("begin", cell, value=state)
    x, y = board.position(cell)
    offsets = rule.offsets[board.tiling.kind(x, y)]
    values = states if isinstance(rule, TableRule) else rule.counted(states)
    neighbours = []
    for dx, dy in offsets:
        fold = board.fold(x + dx, y + dy)
        neighbour = int(fold.cell)
        if neighbour < 0:
            neighbours.append(np.zeros(1, np.uint8))
            yield Step("outside", cell)
            continue
        neighbours.append(states[[neighbour]])
        yield Step("across" if fold.via else "beside", cell, neighbour, int(values[neighbour]))
    (next_state,) = rule.next_states(states[[cell]], neighbours)
    yield Step(rule.deciding(state), cell, value=int(next_state))


def step(board: Board, rule: Rule, array: States) -> States:
    """The next generation. The board knows its seams, so no edge or corner is a special case."""
    states = board.flatten(array)
    cells = np.append(states, np.uint8(0))  # -1, beyond an open edge, reads this dead cell
    around = neighbours(board, rule.neighbourhood)
    if isinstance(rule, TableRule):
        return board.unflatten(rule.next_states(states, [*cells[around.T]]))
    scores = rule.counted(cells)[around] @ rule.weights
    return board.unflatten(rule.apply(states, scores))


@lru_cache(maxsize=2)
def neighbours(board: Board, around: Neighbourhood) -> NDArray[np.int64]:
    """For each cell, the cells that it counts."""
    limits.TABLE_CELLS.check(len(board) * around.size // 8)
    blocks = np.array_split(np.arange(len(board)), len(board) * around.size // 2**17 + 1)
    return np.concatenate([board.around(block, around.offsets) for block in blocks if block.size])


class PlainEngine:
    """`step`, again and again."""

    def __init__(self, board: Board, rule: Rule, grid: Grid) -> None:
        self.board, self.rule, self.array = board, rule, grid.array()

    def advance(self, steps: int) -> None:
        for piece in slices(_("generations"), steps):
            for _generation in piece:
                self.array = step(self.board, self.rule, self.array)

    def grid(self) -> Grid:
        return Grid.of(self.array)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.array))
