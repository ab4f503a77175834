"""One soup under many rules at once, on any board.

A cell is a row of words, and bit r of that row is the cell under rule r. So one AND or XOR serves
every rule, a rule is data rather than code, and the board is just its table of neighbours. A last
cell, always dead, stands for everything outside: the table's -1 points at it.

The rules are held the same way. Bit r of `rules[2 * n + alive]` says whether, under rule r, a cell
in that state lives on with n live neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.geometry import Board
from tesela.kernels.choice import Compilation, use_compiled
from tesela.life.engines.circuit import next_state
from tesela.life.storage.grid import Words

WORDS = 8  # to a cell in the kernel
RULES_AT_ONCE = 64 * WORDS

_WORDS_PER_SECOND = 2**24  # that NumPy steps


class Outcomes(NamedTuple):
    """For each rule, how things stand at the last generation."""

    population: NDArray[np.int64]
    changed: NDArray[np.int64]  # cells that differ one generation later
    period: NDArray[np.int64]  # generations until the whole board comes back; 0 if it does not


def longest_period(steps: int) -> int:
    """How far past the last generation we look. Oscillators of periods 1 to 6 all agree at 60."""
    return max(60, steps // 4)


def outcomes(
    soup: NDArray[Any], board: Board, births: NDArray[Any], survivals: NDArray[Any], steps: int
) -> Outcomes:
    """Run a soup, a value per cell, under up to `RULES_AT_ONCE` rules.

    Bit n of a rule's number in `births` or `survivals` stands for n neighbours.
    """
    count, steps = len(births), int(steps)
    words = (count + 63) // 64
    work = words * max(len(board), 2048) * (steps + longest_period(steps))
    advance = advance_plainly
    is_full = count == RULES_AT_ONCE  # a full batch is seldom the only one
    if use_compiled(work / _WORDS_PER_SECOND, Compilation("sweep", seconds=2), warm=is_full):
        from tesela.lab.sweeps.compiled import soup_kernel

        words, advance = WORDS, soup_kernel.advance
    rules = _sliced(births, survivals, board.neighbours.shape[1] + 1, words)
    cells = np.zeros((len(board) + 1, words), np.uint64)
    cells[:-1][soup != 0] = ~np.uint64(0)
    last, _ = advance(cells, cells, board, rules, steps)
    following, first = advance(last, last, board, rules, 1)
    _, later = advance(following, last, board, rules, longest_period(steps) - 1)
    returned = _bits(np.concatenate([first, later])) == 0
    period = np.where(returned.any(axis=0), returned.argmax(axis=0) + 1, 0)
    return Outcomes(_tally(last)[:count], _tally(last ^ following)[:count], period[:count])


def advance_plainly(
    cells: Words, mark: Words, board: Board, rules: Words, steps: int
) -> tuple[Words, Words]:
    """The cells some steps on and, for each step, under which rules they differed from `mark`."""
    cells, differences = cells.copy(), np.zeros((steps, cells.shape[1]), np.uint64)
    for step in range(steps):
        cells[:-1] = next_state(cells[:-1], list(cells[board.neighbours.T]), list(rules))
        differences[step] = np.bitwise_or.reduce(cells ^ mark)
    return cells, differences


def _sliced(births: NDArray[Any], survivals: NDArray[Any], counts: int, words: int) -> Words:
    """From two numbers per rule to a row of words per count of neighbours and state."""
    bits = np.zeros((counts, 2, 64 * words), np.uint8)
    halves = np.stack([births, survivals])
    for count in range(counts):
        bits[count, :, : len(births)] = (halves >> count) & 1
    return np.packbits(bits.reshape(2 * counts, -1), axis=1).view(np.uint64)


def _bits(rows: Words) -> NDArray[np.uint8]:
    return np.unpackbits(rows.view(np.uint8), axis=1)


def _tally(cells: Words) -> NDArray[np.int64]:
    """For each rule, how many cells are set. Up to 255 can be added up in a byte, which is fast."""
    blocks = (cells[start : start + 255] for start in range(0, len(cells), 255))
    return np.sum([_bits(block).sum(axis=0, dtype=np.uint8) for block in blocks], 0, np.int64)
