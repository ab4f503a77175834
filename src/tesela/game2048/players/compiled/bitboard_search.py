"""`players.search`, compiled, on a 4x4 bitboard and with a transposition table.

A slot of that table, `seen`, is two words: an afterstate, and its value's 32 bits beneath the
depth. A value depends on nothing else, so the table outlasts a move and changes no result.
"""

from typing import Any, NamedTuple

import numpy as np

from tesela.game2048 import engine
from tesela.game2048.compiled import bitboard
from tesela.game2048.compiled.bitboard import Words
from tesela.game2048.engine import UNMOVED, LaneLayout, Ranks
from tesela.game2048.evaluation import Workspace
from tesela.game2048.network import Weights
from tesela.game2048.players import heuristic
from tesela.kernels import U, popcount
from tesela.kernels.jit import helper, kernel

SLOT_BITS = 16


def _signature(numba: Any) -> Any:
    words, table = numba.uint64[::1], numba.uint64[:, ::1]
    weights = numba.float32[::1]
    tables = words, numba.float64, table, weights, weights, table, numba.uint8[::1]
    return numba.float32(*tables, numba.uint64, numba.int64)


@helper
def _leaf_value(runs: Words, weights: Weights, row_bonuses: Weights, word: int) -> np.float32:
    """With no bonuses, their table is a single 0."""
    return bitboard.value(runs, weights, word) + row_bonuses[word & U(len(row_bonuses) - 1)]


@kernel(signature=_signature, _nrt=False)
def expected(
    rows: Words,
    four_chance: float,
    runs: Words,
    weights: Weights,
    row_bonuses: Weights,
    seen: Words,
    halt: Ranks,
    after: int,
    depth: int,
) -> np.float32:
    if depth == 1:
        return _leaf_value(runs, weights, row_bonuses, after)
    slot = (after + U(depth)) * U(0x9E3779B97F4A7C15) >> U(64 - SLOT_BITS)
    if seen[slot, 0] == after and seen[slot, 1] >> U(32) == U(depth):
        return np.uint32(seen[slot, 1]).view(np.float32)
    total = np.float32(0)
    empty = bitboard.empty_cells(after)
    while empty and not halt[0]:
        cell = empty & ~(empty - U(1))  # the lowest bit
        empty ^= cell
        for rank in range(1, 3):
            chance = four_chance if rank == 2 else 1 - four_chance
            deeper = heuristic.depth_after(depth, chance)
            word = after | cell * U(rank)
            best = np.float32(0)
            afters, gains = bitboard.slides(rows, word)
            for direction in range(4 if chance else 0):
                slid = afters[direction]
                if slid == word:
                    continue
                if deeper == 1:  # most calls would be for this, so it is done here
                    rest = _leaf_value(runs, weights, row_bonuses, slid)
                else:
                    rest = expected(
                        rows, four_chance, runs, weights, row_bonuses, seen, halt, slid, deeper
                    )
                best = max(best, gains[direction] + rest)
            total += np.float32(chance) * best
    mean = np.float32(total / np.float32(popcount(bitboard.empty_cells(after))))
    if not halt[0]:
        seen[slot, 0] = after
        seen[slot, 1] = U(depth) << U(32) | U(mean.view(np.uint32))
    return mean


class BitboardSearch(NamedTuple):
    depth: int  # 0 to go as deep as `budget` allows
    budget: float
    top_seen: int
    after: Ranks
    rows: Words
    runs: Words
    weights: Weights
    row_bonuses: Weights
    seen: Words

    def value_moves(self, layout: LaneLayout, ranks: Ranks, work: Workspace) -> None:
        empty = engine.count_empty(layout, ranks)
        missing = heuristic.ranks_to_skip(ranks, self.top_seen)
        depth = self.depth or heuristic.affordable_depth(empty, 4, self.budget)
        network = self.runs, self.weights, self.row_bonuses
        tables = self.rows, layout.four_chance, *network, self.seen, work.halt
        for direction in range(4):
            gained = engine.slide(layout, ranks, direction, self.after)
            work.values[direction] = -np.inf
            if gained != UNMOVED:
                heuristic.downgrade(self.after, missing)
                rest = expected(*tables, bitboard.pack(self.after), depth)
                work.values[direction] = gained + rest
