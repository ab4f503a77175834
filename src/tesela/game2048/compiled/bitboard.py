"""The 4x4 game on a bitboard: one 64-bit word. `engine` and `network` are its plain twins.

Cell i is bits 4i to 4i + 3, so a row is 16 bits, and one table gives what every possible row
becomes: slid left in bits 0-15, slid right in bits 16-31, and the points gained above those.
Columns are the rows of the transposed word. Four bits end at 32768, and two such tiles merge
into a third, so the true game is kept in bytes and `search` lowers large tiles before packing.
`runs` are those of `network.runs_of`.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela import rng
from tesela.game2048 import engine
from tesela.game2048.engine import LaneLayout, Ranks
from tesela.game2048.network import TOP_RANK, Weights
from tesela.game2048.rules import Rules
from tesela.geometry import Board
from tesela.kernels import U, popcount
from tesela.kernels.jit import helper, kernel

Words = NDArray[np.uint64]
_CELLS = 0x1111_1111_1111_1111  # a 1 in each


@cache
def row_table() -> Words:
    table = np.zeros(2**16, np.uint64)
    _fill_row_table(Rules(Board(1, 4)).layout, table, *np.zeros((3, 4), np.uint8))
    return table


@kernel(_nrt=False)
def _fill_row_table(
    layout: LaneLayout, table: Words, row: Ranks, left: Ranks, right: Ranks
) -> None:
    for word in range(len(table)):
        for cell in range(4):
            row[cell] = word >> 4 * cell & 15
        gained = max(engine.slide(layout, row, 3, left), engine.slide(layout, row, 1, right), 0)
        table[word] = pack(left) | pack(right) << U(16) | U(gained) << U(32)


@helper
def pack(ranks: Ranks) -> int:
    word = U(0)
    for cell in range(len(ranks)):
        word |= U(min(ranks[cell], TOP_RANK)) << U(4 * cell)
    return word


@helper
def swap_bits(word: int, mask: int, distance: int) -> int:
    """Exchange the bits under the mask with those this far above them."""
    differ = (word ^ word >> U(distance)) & U(mask)
    return word ^ differ ^ differ << U(distance)


@helper
def transposed(word: int) -> int:
    within_quarters = swap_bits(word, U(0x0000_F0F0_0000_F0F0), U(12))
    return swap_bits(within_quarters, U(0x0000_0000_FF00_FF00), U(24))


@helper
def _mirrored(word: int) -> int:
    within_pairs = swap_bits(word, U(0x0F0F_0F0F_0F0F_0F0F), U(4))
    return swap_bits(within_pairs, U(0x00FF_00FF_00FF_00FF), U(8))


@helper
def _flipped(word: int) -> int:
    return swap_bits(word << U(32) | word >> U(32), U(0x0000_FFFF_0000_FFFF), U(16))


@helper
def views(word: int) -> tuple[int, ...]:
    """The eight turns and mirrors, in the order of `Rules.symmetries`."""
    mirror, across = _mirrored(word), transposed(word)
    turned = _mirrored(across)
    return (
        word, across, mirror, _flipped(across),
        turned, _flipped(word), _flipped(turned), _flipped(mirror),
    )  # fmt: skip


@helper
def _slide_rows(rows: Words, word: int) -> tuple[int, int, int]:
    left = right = gained = U(0)
    for row in range(4):
        slid = rows[word >> U(16 * row) & U(0xFFFF)]
        left |= (slid & U(0xFFFF)) << U(16 * row)
        right |= (slid >> U(16) & U(0xFFFF)) << U(16 * row)
        gained += slid >> U(32)
    return left, right, gained


@helper
def slides(rows: Words, word: int) -> Any:
    """The word after each move (up, right, down, left), and what each gains."""
    left, right, across = _slide_rows(rows, word)
    up, down, along = _slide_rows(rows, transposed(word))
    sideways, upright = np.float32(np.int64(across)), np.float32(np.int64(along))
    return (transposed(up), right, transposed(down), left), (upright, sideways, upright, sideways)


@helper
def empty_cells(word: int) -> int:
    """The lowest bit of each empty cell."""
    filled = word | word >> U(2)
    return ~(filled | filled >> U(1)) & U(_CELLS)


@helper
def spawned(word: int, four_chance: float, random: rng.Stream) -> int:
    empty = empty_cells(word)
    before = (empty << U(4)) * U(_CELLS)  # in each cell, how many empty ones come before it
    chosen = empty & empty_cells(before ^ U(rng.below(random, popcount(empty))) * U(_CELLS))
    return word | chosen << U(rng.uniform(random) < four_chance)


@helper
def run_of(runs: Words, shape: int) -> tuple[int, ...]:
    return runs[shape, 0], runs[shape, 1], runs[shape, 2], runs[shape, 3], runs[shape, 4]


@helper
def entry(run: tuple[int, ...], view: int) -> int:
    shift, mask, second_shift, second_mask, table = run
    return (view >> shift & mask | view >> second_shift & second_mask) + table


@helper
def value(runs: Words, weights: Weights, word: int) -> np.float32:
    total, seen = np.float32(0), views(word)
    for shape in range(len(runs)):
        run = run_of(runs, shape)
        for view in range(8):
            total += weights[entry(run, seen[view])]
    return total
