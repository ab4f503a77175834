"""Stepping by a rule whose neighbours all touch the cell: its circuit runs down each column."""

from typing import Any

import numpy as np

from tesela.kernels.jit import kernel
from tesela.life.packed.layout import Layout
from tesela.life.packed.machine import Design, step_code
from tesela.life.packed.turns import end_turn, take_turn
from tesela.life.packed.vectors import call
from tesela.life.packed.words import fade_sheet, fill_ghosts
from tesela.life.rules import Rule

# All totalistic rules of a neighbourhood share one circuit, which reads its outcomes from memory.
# Code with the outcomes built in is faster, and repays its compiling after this many cell updates.
WORTH_COMPILING = 2**31


class Near:
    """The kernel for a rule, and the arguments that are its own."""

    def __init__(self, rule: Rule, layout: Layout) -> None:
        stencil = layout.picture.stencil(rule.offsets)
        self._outcomes = tuple(rule.lives.T.ravel().tolist())
        self._words = np.repeat(-np.array(self._outcomes, np.int64), layout.lanes)
        self._design = Design(stencil, rule.totalistic, layout.lanes, None)
        self._updates = 0

    def prepare(self, updates: int) -> tuple[Any, tuple[Any, ...]]:
        self._updates += updates
        if self._updates >= WORTH_COMPILING or not self._design.totalistic:
            self._design = self._design._replace(outcomes=self._outcomes)
        self._code = step_code(self._design)
        return run, (self._code.address, self._words)


@kernel(_nrt=False)
def run(board: Any, own: int, goal: int, code: int, outcomes: Any) -> None:
    """Step sheets until generation `goal`, or until there is none to take."""
    _sheets, columns, height, margin, lanes = board.shape
    stride = 8 * (height + 2 * margin) * lanes  # in bytes
    while True:
        sheet, generation = take_turn(board.turns, own, goal)
        if sheet < 0:
            return
        before, after = board.live[generation & 1], board.live[~generation & 1]
        fill_ghosts(before, board.ghosts, sheet)
        for column in range(columns):
            at = (sheet * columns + column) * stride + 8 * margin * lanes
            centre, out = np.int64(before.ctypes.data) + at, np.int64(after.ctypes.data) + at
            # The outermost bits are ghosts, so any word will do for what lies beyond them.
            west = centre - stride if column > 0 else centre
            east = centre + stride if column < columns - 1 else centre
            call(code, (west, centre, east, out, height, outcomes.ctypes.data))
        fade_sheet(board, sheet, before, after)
        end_turn(board.turns)
