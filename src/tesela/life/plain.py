"""Life in a few lines of NumPy: the engine for small jobs, and the one to read first."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tesela import limits
from tesela.geometry import Board
from tesela.i18n import _
from tesela.kernels import slices
from tesela.life.grid import Grid, States
from tesela.life.rules import Rule
from tesela.life.rules.neighbourhoods import Neighbourhood


def step(board: Board, rule: Rule, array: States) -> States:
    """The next generation. The board knows its seams, so no edge or corner is a special case."""
    states = board.flatten(array)
    live = np.append(states == 1, False)  # -1, beyond an open edge, reads this dead cell
    scores = live[neighbours(board, rule.neighbourhood)] @ rule.weights
    lives = rule.lives[live[:-1].astype(int), scores] & (states <= 1)
    faded = np.where(states > 0, (states.astype(int) + 1) % rule.states, 0)
    return board.unflatten(np.where(lives, 1, faded).astype(np.uint8))


@lru_cache(maxsize=2)
def neighbours(board: Board, around: Neighbourhood) -> NDArray[np.int64]:
    """For each cell, the cells that it counts."""
    limits.TABLE_CELLS.check(len(board) * around.size // 8)
    blocks = np.array_split(np.arange(len(board)), len(board) * around.size // 2**17 + 1)
    return np.concatenate([board.around(block, around.offsets) for block in blocks if block.size])


class Plain:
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
