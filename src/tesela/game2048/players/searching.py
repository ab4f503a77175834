"""The players that search: expectimax, which ends at a heuristic, and ntuple, at a network."""

from functools import cached_property

import numpy as np

from tesela.game2048 import engine, limits
from tesela.game2048.engine import UNMOVED, Ranks
from tesela.game2048.evaluation import MoveEvaluator, Values
from tesela.game2048.network import TOP_RANK, Network, runs_of
from tesela.game2048.players import heuristic
from tesela.game2048.players.search import NO_ROW_BONUSES, NetworkSearch
from tesela.game2048.players.strategy import BuiltInStrategy
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.game2048.vectorised import slide_all
from tesela.i18n import _

_BITBOARD_BUDGET = 12_000  # afterstates for each move
_LANE_BUDGET = 60_000  # readings and cells for each move
_SECONDS_PER_READING = 2e-8  # in NumPy
_ANY_RANK = 255


class SearchStrategy(BuiltInStrategy):
    """With no network, the search ends at the heuristic. Depth 0 fits each position.

    Large tiles are lowered for the search, but a move's own gain is the true one.
    """

    decimals = 0

    def __init__(
        self,
        name: str,
        rules: Rules,
        network: Network | None,
        depth: int,
        budget: int = _BITBOARD_BUDGET,
    ) -> None:
        self.depth = depth
        self.slow = depth > 1
        self.row_bonuses = NO_ROW_BONUSES
        self.top_seen = heuristic.familiar_rank(network) if network else heuristic.TOP_SEEN
        if rules.is_classic:
            network = network or heuristic.classic_network()
        self.readings = network.readings if network else heuristic.heuristic_readings(rules)
        self.runs = runs_of(network) if network and rules.is_classic else None
        leaf_cost = len(self.readings.cells) + len(rules.board)
        self.budget = _LANE_BUDGET / leaf_cost if self.runs is None else float(budget)
        replies = len(rules.free_cells) * len(rules.directions) / 2
        leaves = replies ** (depth - 1) if depth else self.budget
        seconds = len(rules.directions) * leaves * leaf_cost * _SECONDS_PER_READING
        super().__init__(name, rules, seconds)

    @property
    def meaning(self) -> str:
        if self.name == "expectimax":
            return _("The values are a heuristic's scores, not points: they only rank the moves.")
        message = _(
            "Each value is a guess at the points still to come after the move; "
            "once a tile passes {tile}, the values only rank the moves."
        )
        return message.format(tile=2**self.top_seen)

    @cached_property
    def _search(self) -> NetworkSearch:
        top_rank = _ANY_RANK if self.runs is None else TOP_RANK
        return NetworkSearch(self.rules.layout, self.readings, top_rank, self.row_bonuses)

    def plain_values(self, position: Position, seed: int) -> Values:
        return self.searched(position.cell_ranks)

    def searched(self, ranks: Ranks) -> Values:
        layout = self.rules.layout
        empty = engine.count_empty(layout, ranks)
        depth = self.depth or heuristic.affordable_depth(empty, len(layout.lanes), self.budget)
        afters, gains = slide_all(layout, ranks[:, None])
        legal = gains != UNMOVED
        afters = afters[:, legal]
        missing = heuristic.ranks_to_skip(ranks, self.top_seen)
        for after in afters.T:
            heuristic.downgrade(after, missing)
        values = np.full(gains.shape, -np.inf)
        values[legal] = gains[legal] + self._search.expected_values(afters, depth)
        return values[:, 0]

    def new_evaluator(self) -> MoveEvaluator:
        settings = self.depth, self.budget, self.top_seen
        if self.runs is None:
            from tesela.game2048.players.compiled.search import LaneSearch

            boards = np.zeros((limits.DEPTH.most + 1, len(self.rules.board)), np.uint8)
            return LaneSearch(*settings, boards, self.readings)
        from tesela.game2048.compiled.bitboard import row_table
        from tesela.game2048.players.compiled.bitboard_search import SLOT_BITS, BitboardSearch

        after = np.zeros(16, np.uint8)
        seen = np.zeros((2**SLOT_BITS, 2), np.uint64)
        weights = self.readings.weights, self.row_bonuses
        return BitboardSearch(*settings, after, row_table(), self.runs, *weights, seen)
