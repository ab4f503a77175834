"""Expectimax on any board, a whole level of the tree at a time, so that NumPy does the work.

`game2048.expectimax` is the form to read first. `depth` counts the player's moves, the one being
valued among them. Arrays of positions have a row for each cell and a column for each position.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela import progress
from tesela.game2048.engine import UNMOVED, LaneLayout, Ranks
from tesela.game2048.network import Readings, Weights
from tesela.game2048.players import heuristic
from tesela.game2048.vectorised import slide_all, value_all
from tesela.i18n import _

Worths = NDArray[np.floating[Any]]

NO_ROW_BONUSES = np.zeros(1, np.float32)

_NUMBERS_AT_ONCE = 2**17  # in the largest array of a step, so that it stays in the cache


class Expectimax:
    """The search. A subclass says what a position is worth where the search ends."""

    number: type[np.floating[Any]] = np.float64

    def __init__(self, layout: LaneLayout) -> None:
        self.layout = layout

    def leaf_values(self, afters: Ranks) -> Worths:
        raise NotImplementedError

    def best_values(self, positions: Ranks, move_values: Worths) -> Worths:
        """Each position's worth, from that of its moves. One that is illegal has -infinity."""
        raise NotImplementedError

    def depth_after(self, depth: int, chance: float) -> int:
        return depth - 1

    def expected_values(self, afters: Ranks, depth: int) -> Worths:
        """The points to expect after each afterstate. Equal ones are searched once."""
        if not afters.size:
            return np.zeros(0, self.number)
        distinct, places = _distinct(afters)
        if depth == 1:
            return self.leaf_values(distinct)[places]
        pieces = _pieces(distinct, len(afters) * len(self.layout.lanes))
        return np.concatenate([self._chance_turn(piece, depth) for piece in pieces])[places]

    def _chance_turn(self, afters: Ranks, depth: int) -> Worths:
        """The mean over new tiles, added in the order of the compiled search, to equal it."""
        progress.report(_("thinking"), 0, 1)
        empty = np.zeros(afters.shape, np.bool_)
        empty[self.layout.free] = afters[self.layout.free] == 0
        cells, parents = np.nonzero(empty)
        terms = np.zeros((len(afters), 2, afters.shape[1]), self.number)
        for rank, chance in ((1, 1 - self.layout.four_chance), (2, self.layout.four_chance)):
            if chance:
                best = self._with_tile(
                    afters, cells, parents, rank, self.depth_after(depth, chance)
                )
                terms[cells, rank - 1, parents] = self.number(chance) * best
        totals = terms.reshape(-1, afters.shape[1]).cumsum(axis=0)[-1]
        return totals / empty.sum(axis=0).astype(self.number)

    def _with_tile(
        self,
        afters: Ranks,
        cells: NDArray[np.intp],
        parents: NDArray[np.intp],
        rank: int,
        depth: int,
    ) -> Worths:
        """The worth of each parent afterstate once this tile has appeared in the cell beside it."""
        worths = []
        spawns = np.stack([cells, parents])
        for some_cells, some_parents in _pieces(spawns, len(afters)):
            positions = afters[:, some_parents]
            positions[some_cells, np.arange(len(some_cells))] = rank
            worths.append(self._players_turn(positions, depth))
        return np.concatenate(worths)

    def _players_turn(self, positions: Ranks, depth: int) -> Worths:
        afters, gains = slide_all(self.layout, positions)
        legal = gains != UNMOVED
        to_come = self.expected_values(afters[:, legal], depth)
        move_values = np.full(gains.shape, -np.inf, self.number)
        move_values[legal] = gains[legal].astype(self.number) + to_come
        return self.best_values(positions, move_values)


class NetworkSearch(Expectimax):
    """The built-in search, which ends at a network. No rank passes `top_rank`, as on a bitboard.

    An unlikely new tile is followed one move less far, which saves most of the work and changes
    little. A lost game has no points to come, and no position has fewer. On 4x4, `row_bonuses` may
    add a value for each way to fill the top row.
    """

    number = np.float32

    def __init__(
        self,
        layout: LaneLayout,
        readings: Readings,
        top_rank: int,
        row_bonuses: Weights = NO_ROW_BONUSES,
    ) -> None:
        super().__init__(layout)
        self.readings = readings
        self.top_rank = top_rank
        self.row_bonuses = row_bonuses

    def expected_values(self, afters: Ranks, depth: int) -> Worths:
        return super().expected_values(np.minimum(afters, self.top_rank), depth)

    def leaf_values(self, afters: Ranks) -> Worths:
        pieces = _pieces(afters, len(self.readings.cells))
        values = np.concatenate([value_all(self.readings, piece) for piece in pieces])
        if self.row_bonuses is not NO_ROW_BONUSES:
            values += self.row_bonuses[16 ** np.arange(4) @ afters[:4]]
        return values

    def best_values(self, positions: Ranks, move_values: Worths) -> Worths:
        return move_values.max(axis=0, initial=0)

    def depth_after(self, depth: int, chance: float) -> int:
        return heuristic.depth_after(depth, chance)


def _distinct(positions: Ranks) -> tuple[Ranks, NDArray[np.intp]]:
    """The different positions, and where each of the given ones is among them."""
    rows = np.ascontiguousarray(positions.T)
    if rows.shape[1] == 16 and rows.max() < 16:  # words sort far sooner than strings of bytes
        keys = (rows[:, :8] << 4 | rows[:, 8:]).view(np.uint64)
    else:
        keys = rows.view(f"V{rows.shape[1]}")
    distinct, places = np.unique(keys.ravel(), return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[places] = np.arange(len(places))
    return np.ascontiguousarray(rows[examples].T), places


def _pieces(columns: NDArray[Any], numbers_each: int) -> list[NDArray[Any]]:
    """The columns, a few at a time, so that a deep search takes no more memory than a shallow."""
    size = max(_NUMBERS_AT_ONCE // numbers_each, 1)
    return [columns[:, start : start + size] for start in range(0, columns.shape[1], size)]
