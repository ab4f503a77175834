"""The tables player: an endgame table where one fits, and the n-tuple search elsewhere."""

from typing import NamedTuple

import numpy as np

from tesela.errors import InputError
from tesela.game2048.endgames.formations import Formation, suits
from tesela.game2048.endgames.lookup import NO_TABLE, EndgameTable, Views, look_up
from tesela.game2048.endgames.storage import table_files
from tesela.game2048.engine import LaneLayout, Ranks
from tesela.game2048.evaluation import MoveEvaluator, Values, Workspace
from tesela.game2048.network import Network
from tesela.game2048.players.strategy import BuiltInStrategy, Strategy
from tesela.game2048.players.top_row import TopRowStrategy
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.i18n import _


class TablesFirst(NamedTuple):
    tables: tuple[EndgameTable, ...]
    views: Views
    after: Ranks
    search: MoveEvaluator

    def value_moves(self, layout: LaneLayout, ranks: Ranks, work: Workspace) -> None:
        if look_up(self.tables, self.views, layout, ranks, self.after, work.values) == NO_TABLE:
            self.search.value_moves(layout, ranks, work)


class ChanceScale(Strategy):
    """What the values mean where a table fits."""

    decimals = 4
    points_each = 100_000  # about what the rest of a long game is worth

    def __init__(self, name: str, rules: Rules, formation: Formation) -> None:
        super().__init__(name, rules)
        self.chance_of = 1 << formation.goal
        self._formation = formation

    @property
    def meaning(self) -> str:
        if self._formation.sequel:
            message = _(
                "Each value is the chance of making the tile {tile} beside the {block} largest "
                "tiles, and then {more} more, with perfect play that never moves them."
            )
        else:
            message = _(
                "Each value is the chance of making the tile {tile} beside the {block} largest "
                "tiles, with perfect play that never moves them."
            )
        block, more = self._formation.block, self._formation.sequels
        return message.format(tile=self.chance_of, block=block, more=more)


class TablesStrategy(BuiltInStrategy):
    relative_length = 20.0

    def __init__(self, name: str, rules: Rules, network: Network, depth: int) -> None:
        if not suits(rules):
            message = _("the tables player needs the flat 4x4 board, and a chance of 0.1 for a 4.")
            raise InputError(message)
        files = table_files()
        self._tables = tuple(file.opened() for file in files)
        self._scales = [ChanceScale(name, rules, file.formation) for file in files]
        self._search = TopRowStrategy(name, rules, network, depth)
        self.slow = self._search.slow
        super().__init__(name, rules, self._search.plain_seconds)

    def _looked_up(self, position: Position) -> tuple[int, Values]:
        values, after = np.zeros(4), np.zeros(16, np.uint8)
        setting = self._tables, self.rules.symmetries, self.rules.layout
        return look_up(*setting, position.cell_ranks, after, values), values

    def at(self, position: Position) -> Strategy:
        number, _values = self._looked_up(position)
        return self._search if number == NO_TABLE else self._scales[number]

    def values(self, position: Position, seed: int) -> Values:
        """Looking up is quick in plain Python. The search makes its own choice."""
        number, values = self._looked_up(position)
        return self._search.values(position, seed) if number == NO_TABLE else values

    def new_evaluator(self) -> MoveEvaluator:
        after = np.zeros(16, np.uint8)
        return TablesFirst(self._tables, self.rules.symmetries, after, self._search.new_evaluator())
