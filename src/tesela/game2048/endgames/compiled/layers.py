"""`formations.plain_chances`, compiled, a layer at a time. `lookup` explains risks and codes.

A table holds only afterstates. The risks before a move follow from the codes of their own layer,
so building can go on from any layer that was stored.
"""

import numpy as np

from tesela.game2048.compiled import bitboard
from tesela.game2048.compiled.bitboard import Words
from tesela.game2048.endgames.formations import FOUR_CHANCE, ROOM
from tesela.game2048.endgames.lookup import EndgameTable, Skipped, code_in, index_in_layer, risk_of
from tesela.game2048.endgames.packing import FAILED, Codes
from tesela.kernels import U, popcount
from tesela.kernels.jit import helper, kernel


@helper
def _code_of(skipped: Skipped, codes: Codes, word: int) -> int:
    """An empty layer is one past the largest sum."""
    index = index_in_layer(skipped, word) if len(codes) else -1
    return int(codes[U(index)]) if index >= 0 else FAILED


@helper
def _is_afterstate(empty: int) -> bool:
    """Whether some slide could leave just these cells empty: it leaves no gap before a tile."""
    filled = empty ^ U(0x1111_1111_1111_1111)
    left = empty & filled >> U(4) & U(0x0111_0111_0111_0111)
    right = filled & empty >> U(4) & U(0x0111_0111_0111_0111)
    up = empty & filled >> U(16)
    down = filled & empty >> U(16)
    return (empty != 0) & (min(left, right, up, down) == 0)


@kernel(_nrt=False)
def before_new_tile(
    skipped: Skipped,
    goal: int,
    targets: int,
    with_two: Codes,
    with_four: Codes,
    words: Words,
    codes: Codes,
) -> None:
    """Fill in the codes of afterstates, from those before a move in the next two layers.

    `targets` has the lowest bit of each target cell.
    """
    for index in range(len(words)):
        word = words[index]
        empty = bitboard.empty_cells(word)
        if not _is_afterstate(empty):
            codes[index] = FAILED
            continue
        total, count = 0.0, popcount(empty)
        if count >= ROOM and bitboard.empty_cells(word ^ targets * U(goal)) & targets:
            codes[index] = 0
            continue
        while empty:
            cell = empty & ~(empty - U(1))  # the lowest bit
            empty ^= cell
            total += (1 - FOUR_CHANCE) * risk_of(_code_of(skipped, with_two, word | cell))
            total += FOUR_CHANCE * risk_of(_code_of(skipped, with_four, word | cell << U(1)))
        codes[index] = int(np.sqrt(total / count) * FAILED + 0.5)


@kernel(_nrt=False)
def before_move(
    skipped: Skipped, rows: Words, block: int, afterstates: Codes, words: Words, codes: Codes
) -> None:
    """Fill in the code of each position's best move, from the afterstates of its layer."""
    for index in range(len(words)):
        word = words[index]
        best = FAILED
        afters, _gains = bitboard.slides(rows, word)
        for direction in range(4):
            after = afters[direction]
            if after != word and after & block == word & block:
                best = min(best, _code_of(skipped, afterstates, after))
        codes[index] = best


@kernel(_nrt=False)
def from_table(table: EndgameTable, words: Words, codes: Codes) -> None:
    for index in range(len(words)):
        codes[index] = code_in(table, words[index])
