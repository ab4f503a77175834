"""Stepping by a rule whose neighbours all touch the cell: its circuit runs down each column."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from tesela.kernels.assembler import MachineCode
from tesela.kernels.intrinsics import call_code
from tesela.kernels.jit import kernel
from tesela.life.engines.compiled.packed.conway import conway_code
from tesela.life.engines.compiled.packed.layout import BandLayout
from tesela.life.engines.compiled.packed.machine import CircuitSpec, step_code
from tesela.life.engines.compiled.packed.turns import end_turn, take_turn
from tesela.life.engines.compiled.packed.words import fade_sheet, fill_ghosts
from tesela.life.rules import Rule, as_rule

# All totalistic rules of a neighbourhood share one circuit, which reads its outcomes from memory.
# Code with the outcomes built in is faster, and repays its compiling after this many cell updates.
WORTH_COMPILING = 2**31


@dataclass
class UpdateCount:
    updates: int = 0


@lru_cache(maxsize=64)
def _update_count(_spec: CircuitSpec) -> UpdateCount:
    """A rule's work so far on all boards, since one that grows is a series of short runs."""
    return UpdateCount()


class Near:
    """The kernel for a rule, and the arguments that are its own."""

    def __init__(self, rule: Rule, layout: BandLayout) -> None:
        outcomes = rule.lives.T.ravel()
        stencil = layout.frame.stencil(rule.offsets)
        self._spec = CircuitSpec(stencil, rule.totalistic, layout.lanes, tuple(outcomes.tolist()))
        self._outcomes = np.repeat(-outcomes.astype(np.int64), layout.lanes)
        self._is_conway = _has_conways_outcomes(rule)

    def prepare(self, updates: int) -> tuple[Any, tuple[Any, ...]]:
        self._code = self._code_for(updates)  # held, so that it outlives the run
        return run, (self._code.address, self._outcomes)

    def _code_for(self, updates: int) -> MachineCode:
        if self._is_conway:
            return conway_code(self._spec.lanes)
        spec, count = self._spec, _update_count(self._spec)
        count.updates += updates
        if spec.totalistic and count.updates < WORTH_COMPILING:
            spec = spec._replace(outcomes=None)
        return step_code(spec)


def _has_conways_outcomes(rule: Rule) -> bool:
    conway = as_rule("B3/S23")
    counts_alike = rule.totalistic and np.array_equal(rule.offsets, conway.offsets)
    return counts_alike and np.array_equal(rule.lives, conway.lives)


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
        for step in range(columns):
            # To and fro, so that a generation starts with what the last one left in the cache.
            column = columns - 1 - step if generation & 1 else step
            at = (sheet * columns + column) * stride + 8 * margin * lanes
            centre, out = np.int64(before.ctypes.data) + at, np.int64(after.ctypes.data) + at
            # The outermost bits are ghosts, so any word will do for what lies beyond them.
            west = centre - stride if column > 0 else centre
            east = centre + stride if column < columns - 1 else centre
            call_code(code, (west, centre, east, out, height, outcomes.ctypes.data))
        fade_sheet(board, sheet, before, after)
        end_turn(board.turns)
