"""A second order for a network's weights, in which a game fetches fewer of them from memory.

A weight's index has four bits for each cell of its shape. From move to move it is the small tiles
that change, so a cell's two low bits change often and its two high bits seldom. *Regrouping*
exchanges the high bits of the first three cells with the low bits of the next three:

    cell      5    4    3    2    1    0
    usual     FFff EEee DDdd CCcc BBbb AAaa
    regrouped FFCC EEBB DDAA ffcc eebb ddaa

Positions that differ only in small tiles then share pages of memory, and often lines of the cache.
Doing it twice restores the usual order.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from tesela.game2048.compiled.bitboard import Words, swap_bits
from tesela.game2048.network import Network, Readings, Weights
from tesela.kernels import U
from tesela.kernels.jit import helper, kernel

_DISTANCE = 10  # from each bit that is exchanged up to its partner
_HIGH_BITS = 0xCCC  # of the first three cells
_TOGETHER = 4  # the lowest two bits stay, so weights move in fours


def _exchanged_bits(cells: int) -> int:
    """Those that have a partner, in the index of a shape with so many cells."""
    last_index = (1 << 4 * cells) - 1
    return _HIGH_BITS & last_index >> _DISTANCE


def spelled(readings: Readings) -> str:
    """How to find the regrouped weights, as a constant that a kernel can be compiled for.

    After the distance, each reading has its cells in hexadecimal, its table and the bits exchanged.

    >>> spelled(Network(shapes="large").readings).split()[:3]
    ['10', '012345,0,3276', '048c15,0,3276']
    """
    spellings = [str(_DISTANCE)]
    for cells, length, table in zip(
        readings.cells, readings.lengths.tolist(), readings.tables, strict=True
    ):
        digits = "".join(f"{cell:x}" for cell in cells[:length])
        spellings.append(f"{digits},{table},{_exchanged_bits(length)}")
    return " ".join(spellings)


@contextmanager
def regrouped(network: Network, coherence: Weights) -> Iterator[None]:
    """Keep the weights, and their coherence if they have any, regrouped inside the block."""
    bounds = np.append(network.tables, len(network.weights))
    is_regrouped = np.zeros(1, np.bool_)  # the kernel keeps it, so Ctrl-C cannot make it wrong
    arrays = network.weights.view(np.uint64), coherence.reshape(-1).view(np.uint64)
    masks = np.array([_exchanged_bits(len(shape)) for shape in network.shapes], np.uint64)
    arguments = *arrays, bounds, masks, is_regrouped
    try:
        _regroup(*arguments)
        yield
    finally:
        if is_regrouped[0]:
            _regroup(*arguments)


@kernel(_nrt=False)
def _regroup(
    weights: Words,
    coherence: Words,
    bounds: NDArray[np.int64],
    masks: Words,
    is_regrouped: NDArray[np.bool_],
) -> None:
    """A word holds two weights, or the coherence of one."""
    for shape in range(len(masks)):
        table = U(bounds[shape])
        for index in range(0, bounds[shape + 1] - bounds[shape], _TOGETHER):
            here, there = table + U(index), table + swap_bits(U(index), masks[shape], U(_DISTANCE))
            if here < there:
                _exchange(weights, here >> U(1), there >> U(1), _TOGETHER // 2)
                if len(coherence):
                    _exchange(coherence, here, there, _TOGETHER)
    is_regrouped[0] = not is_regrouped[0]


@helper
def _exchange(words: Words, here: int, there: int, count: int) -> None:
    for offset in range(count):
        one, other = here + U(offset), there + U(offset)
        if words[one] != words[other]:  # most are 0, in memory that need never be taken
            words[one], words[other] = words[other], words[one]
