"""The n-tuple search, with a bonus for keeping the large tiles in order along one edge.

The endgame tables need such a row, and the network alone gives it up too lightly. The board is
first turned so that its best edge is the top row, with the largest tile on the left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.game2048.endgames.lookup import Views
from tesela.game2048.engine import LaneLayout, Ranks
from tesela.game2048.evaluation import MoveEvaluator, Values, Workspace
from tesela.game2048.network import Network, Weights
from tesela.game2048.players.searching import SearchStrategy
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.i18n import _
from tesela.kernels import compilable

_BUDGET = 200_000  # afterstates for each move
_BONUSES = (4.0, 3.2, 2.6, 2.0)  # for each point of a large tile, in each cell of the row
_LEAST_LARGE_RANK = 7
_STEPS = (-4, 1, 4, -1)  # from a cell to the next, in each direction


def row_bonuses() -> Weights:
    """For each way to fill the top row, as a bitboard spells it."""
    ranks = np.indices((16,) * 4).reshape(4, -1)[::-1]
    points = np.where(ranks >= _LEAST_LARGE_RANK, 2.0**ranks, 0)
    return (np.array(_BONUSES)[:, None] * points).sum(axis=0).astype(np.float32)


def true_directions(views: Views) -> NDArray[np.int64]:
    """For each view and each direction in it, that direction on the board itself."""
    inner = 5  # a cell with four neighbours
    return np.array(
        [[_STEPS.index(view[inner + step] - view[inner]) for step in _STEPS] for view in views],
        np.int64,
    )


@compilable
def best_view(views: Views, ranks: Ranks) -> int:
    best, best_bonus = 0, 0.0
    for view in range(len(views)):
        bonus = 0.0
        for cell in range(4):
            bonus += _BONUSES[cell] * (1 << int(ranks[views[view, cell]]))
        if bonus > best_bonus:
            best, best_bonus = view, bonus
    return best


class TurnedSearch(NamedTuple):
    views: Views
    directions: NDArray[np.int64]
    turned: Ranks
    turned_values: Values
    search: MoveEvaluator

    def value_moves(self, layout: LaneLayout, ranks: Ranks, work: Workspace) -> None:
        view = best_view(self.views, ranks)
        for cell in range(16):
            self.turned[cell] = ranks[self.views[view, cell]]
        turned_work = Workspace(self.turned_values, work.random, work.halt)
        self.search.value_moves(layout, self.turned, turned_work)
        for direction in range(4):
            work.values[self.directions[view, direction]] = self.turned_values[direction]


class TopRowStrategy(SearchStrategy):
    def __init__(self, name: str, rules: Rules, network: Network, depth: int) -> None:
        super().__init__(name, rules, network, depth, _BUDGET)
        self.row_bonuses = row_bonuses()
        self._directions = true_directions(rules.symmetries)

    @property
    def meaning(self) -> str:
        return _("No endgame table fits, so the values come from a search and only rank the moves.")

    def plain_values(self, position: Position, seed: int) -> Values:
        views, ranks = self.rules.symmetries, position.cell_ranks
        view = best_view(views, ranks)
        values = np.zeros(4)
        values[self._directions[view]] = self.searched(ranks[views[view]])
        return values

    def new_evaluator(self) -> MoveEvaluator:
        scratch = np.zeros(16, np.uint8), np.zeros(4)
        search = super().new_evaluator()
        return TurnedSearch(self.rules.symmetries, self._directions, *scratch, search)
