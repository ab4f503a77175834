"""Where each position of a formation is in its table.

A position is a bitboard, whose eight bytes are *pairs* of cells. A slide keeps the sum of the tiles
and a new tile raises it, so a table is cut into *layers*, one for each sum: layer n holds the sum
2n. A layer lists its positions in the order of their first pair, then of their second, and so on.

`skipped[place, n, pair]` counts the ways to fill the pairs from `place` on, with the sum 2n, that
start with a lower pair than this one. Adding up those of its eight pairs gives a position's index
in its layer, with no gaps. A pair that is not allowed has OUTSIDE, which makes the index negative.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tesela.game2048.endgames.formations import Formation, tile_sum

PAIRS = 8
OUTSIDE = -(2**27)
PAIR_LAYERS = np.array([tile_sum(divmod(pair, 16)) // 2 for pair in range(256)], np.uint32)

_FIRST_REMEMBERED = 4  # the lower half of the board has few enough fillings to keep


class Numbering:
    def __init__(self, formation: Formation) -> None:
        self.layers = formation.largest_sum // 2 + 1
        self._pairs = [_pairs_allowed(formation, place) for place in range(PAIRS)]
        self._endings: dict[tuple[int, int], NDArray[np.uint64]] = {}

    @cached_property
    def _ways(self) -> list[NDArray[np.int64]]:
        """For each place, how many ways there are to make each layer's sum from there on."""
        ways = [np.eye(1, self.layers, dtype=np.int64)[0]]
        for place in reversed(range(PAIRS)):
            ways.insert(0, self._ways_by_pair(place, ways[0]).sum(axis=1))
        return ways

    def _ways_by_pair(self, place: int, ways_after: NDArray[np.int64]) -> NDArray[np.int64]:
        left = np.arange(self.layers)[:, None] - PAIR_LAYERS[self._pairs[place]].astype(np.int64)
        return np.where(left >= 0, ways_after[left.clip(min=0)], 0)

    @property
    def sizes(self) -> list[int]:
        """The positions in each layer."""
        return [int(size) for size in self._ways[0]]

    @cached_property
    def skipped(self) -> NDArray[np.int32]:
        skipped = np.full((PAIRS, self.layers, 256), OUTSIDE, np.int32)
        for place, pairs in enumerate(self._pairs):
            ways = self._ways_by_pair(place, self._ways[place + 1])
            skipped[place][:, pairs] = ways.cumsum(axis=1) - ways
        return skipped

    def positions(self, layer: int) -> NDArray[np.uint64]:
        """The bitboards of a layer, in order."""
        return _joined(self._pieces(0, layer, 0))

    def _pieces(self, place: int, layer: int, start: int) -> Iterator[NDArray[np.uint64]]:
        """The positions that begin with `start`, and whose other pairs have this layer's sum."""
        if place == PAIRS:
            yield np.array([start], np.uint64)
            return
        for pair in self._pairs[place]:
            left = layer - int(PAIR_LAYERS[pair])
            if left < 0 or not self._ways[place + 1][left]:
                continue
            longer = start | pair << 8 * place
            if place + 1 < _FIRST_REMEMBERED:
                yield from self._pieces(place + 1, left, longer)
            else:
                yield self._ending(place + 1, left) | np.uint64(longer)

    def _ending(self, place: int, layer: int) -> NDArray[np.uint64]:
        if (place, layer) not in self._endings:
            self._endings[place, layer] = _joined(self._pieces(place, layer, 0))
        return self._endings[place, layer]


def cell_mask(cells: Iterable[int], rank: int) -> np.uint64:
    """The bitboard with this rank in these cells."""
    return np.uint64(sum(rank << 4 * cell for cell in cells))


def _pairs_allowed(formation: Formation, place: int) -> list[int]:
    lows, highs = formation.ranks_allowed(2 * place), formation.ranks_allowed(2 * place + 1)
    return [high << 4 | low for high in highs for low in lows]


def _joined(pieces: Iterator[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    return np.concatenate([np.zeros(0, np.uint64), *pieces])
