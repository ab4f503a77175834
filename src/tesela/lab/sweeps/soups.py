"""One soup under many rules at once, on any board.

A cell is a row of words, and bit r of that row is the cell under rule r. So one AND or XOR serves
every rule, a rule is data rather than code, and the board is just its table of neighbours. A last
cell, always dead, stands for everything outside: the table's -1 points at it.

The rules are held the same way. Bit r of `births[n]` says whether rule r gives birth with n
neighbours, and `changes[n]` is that XOR whether it survives with n.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.geometry import Board
from tesela.kernels import compilable

Words = NDArray[np.uint64]
WORDS = 8  # to a cell in the kernel
RULES_AT_ONCE = 64 * WORDS

_COUNTS = 16  # all that four binary digits can count
_NUMPY_WORK = 2**23  # words times generations; for less, loading the kernel is the slower way
_SLICE = 2**23  # cells times generations in one call of the kernel, which cannot be interrupted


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
    count, words = len(births), -(-len(births) // 64)
    small = words * max(len(board), 1024) * (steps + longest_period(steps)) < _NUMPY_WORK
    words, advance = (words, advance_plainly) if small else (WORDS, _advance_compiled)
    rules = np.stack([_sliced(births, words), _sliced(births ^ survivals, words)])
    cells = np.zeros((len(board) + 1, words), np.uint64)
    cells[:-1][soup != 0] = ~np.uint64(0)
    last, _ = advance(cells, cells, board, rules, steps)
    following, first = advance(last, last, board, rules, 1)
    _, later = advance(following, last, board, rules, longest_period(steps) - 1)
    returned = _bits(np.concatenate([first, later])) == 0
    period = np.where(returned.any(axis=0), returned.argmax(axis=0) + 1, 0)
    return Outcomes(_tally(last)[:count], _tally(last ^ following)[:count], period[:count])


@compilable
def choose(which: Any, if_clear: Any, if_set: Any) -> Any:
    return if_clear ^ (which & (if_clear ^ if_set))


@compilable
def add_two(count: Any, one: Any, other: Any) -> Any:
    """Add two neighbours to a count that is held as its four binary digits."""
    ones, twos, fours, eights = count
    carry = choose(one ^ other, one, ones)
    return ones ^ one ^ other, twos ^ carry, fours ^ (twos & carry), eights | (fours & twos & carry)


def advance_plainly(
    cells: Words, mark: Words, board: Board, rules: Words, steps: int
) -> tuple[Words, Words]:
    """The cells some steps on and, for each step, under which rules they differed from `mark`."""
    cells, differences = cells.copy(), np.zeros((steps, cells.shape[1]), np.uint64)
    for step in range(steps):
        alive, around = cells[:-1], cells[board.neighbours.T]
        count = (np.uint64(0),) * 4
        for one, other in zip(around[::2], around[1::2], strict=True):
            count = add_two(count, one, other)
        fates = list(rules[0, :, None] ^ (alive & rules[1, :, None]))
        for digit in count:
            fates = [choose(digit, *pair) for pair in zip(fates[::2], fates[1::2], strict=True)]
        cells[:-1] = fates[0]
        differences[step] = np.bitwise_or.reduce(cells ^ mark)
    return cells, differences


def _advance_compiled(
    cells: Words, mark: Words, board: Board, rules: Words, steps: int
) -> tuple[Words, Words]:
    from tesela.lab.sweeps.soup_kernel import aligned, stepper

    advance: Callable[..., None] = stepper(board.neighbours.shape[1])
    neighbours = np.where(board.neighbours < 0, len(board), board.neighbours).astype(np.uint32)
    pair, mark = aligned(np.stack([cells, cells])), aligned(mark)
    differences, most = np.zeros((steps, WORDS), np.uint64), 2 * max(1, _SLICE // len(cells) // 2)
    for start in range(0, steps, most):
        advance(pair, mark, neighbours, rules, differences[start : start + most])
    return pair[steps % 2], differences


def _sliced(masks: NDArray[Any], words: int) -> Words:
    """From a number per rule to a row of words per count of neighbours."""
    bits = np.zeros((_COUNTS, 64 * words), np.uint8)
    bits[:, : len(masks)] = masks >> np.arange(_COUNTS)[:, None] & 1
    return np.packbits(bits, axis=1).view(np.uint64)


def _bits(rows: Words) -> NDArray[np.uint8]:
    return np.unpackbits(rows.view(np.uint8), axis=1)


def _tally(cells: Words) -> NDArray[np.int64]:
    """For each rule, how many cells are set. Up to 255 can be added up in a byte, which is fast."""
    blocks = (cells[start : start + 255] for start in range(0, len(cells), 255))
    return np.sum([_bits(block).sum(axis=0, dtype=np.uint8) for block in blocks], 0, np.int64)
