"""The players that do not search: random, greedy, Monte Carlo and exact."""

import threading
from typing import Any

import numpy as np

from tesela import progress
from tesela.game2048.engine import LaneLayout
from tesela.game2048.evaluation import MoveEvaluator, Values, Workspace, new_workspace
from tesela.game2048.exact import solving
from tesela.game2048.exact.keys import Lookup
from tesela.game2048.players.evaluators import LONGEST_PLAYOUT, Greedy, MonteCarlo, seed_from
from tesela.game2048.players.strategy import BuiltInStrategy
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.i18n import _

_SLIDE_SECONDS = 1.5e-6  # for each cell, in plain Python


class RandomStrategy(BuiltInStrategy):
    greed = 0
    relative_length = 0.2

    def __init__(self, name: str, rules: Rules) -> None:
        super().__init__(name, rules, _seconds_to_slide(rules))

    @property
    def meaning(self) -> str:
        return _("The values are random numbers, and mean nothing.")

    def new_evaluator(self) -> MoveEvaluator:
        return Greedy(self.greed, np.zeros(len(self.rules.board), np.uint8))

    def plain_values(self, position: Position, seed: int) -> Values:
        return _interpreted(self.evaluator, position, seed)


class GreedyStrategy(RandomStrategy):
    greed = 1
    decimals = 0

    @property
    def meaning(self) -> str:
        return _("Each value is the points that the move gains at once.")

    def shown(self, values: Values) -> Values:
        return np.floor(values)  # without the luck that settles ties


class MonteCarloStrategy(BuiltInStrategy):
    slow = True

    def __init__(self, name: str, rules: Rules, playouts: int) -> None:
        super().__init__(name, rules, playouts * LONGEST_PLAYOUT * _seconds_to_slide(rules))
        self.playouts = playouts

    @property
    def meaning(self) -> str:
        message = _(
            "Each value is the mean points of the move and up to {moves} random moves after it "
            "(playouts: {playouts:,})."
        )
        return message.format(moves=LONGEST_PLAYOUT, playouts=self.playouts)

    def new_evaluator(self) -> MoveEvaluator:
        return MonteCarlo(self.playouts, np.zeros((3, len(self.rules.board)), np.uint8))

    def plain_values(self, position: Position, seed: int) -> Values:
        return _interpreted(self.evaluator, position, seed)


class ExactStrategy(BuiltInStrategy):
    """A typed position may never arise from an opening, so hints solve from where they are."""

    def __init__(self, name: str, rules: Rules) -> None:
        solving.check_solvable(rules, solving.USUAL_MEMORY)
        super().__init__(name, rules, _seconds_to_slide(rules))
        self._lock = threading.Lock()
        self._from_opening: Lookup | None = None
        self._last_solved: Lookup | None = None

    @property
    def meaning(self) -> str:
        return _("Each value is the mean points still to come, with perfect play after the move.")

    def new_evaluator(self) -> MoveEvaluator:
        with self._lock:
            if self._from_opening is None:
                self._from_opening = solving.solved_from_opening(self.rules)
        return _with_own_scratch(self._from_opening)

    def values(self, position: Position, seed: int) -> Values:
        """Looking up is quick in plain Python. The solver makes its own choice."""
        if self._last_solved is not None:
            values = _looked_up(self._last_solved, position)
            if not np.isnan(values).any():
                return values
        solved = self._last_solved = solving.solved_from(self.rules, [position.cell_ranks])
        return _looked_up(solved, position)


def _with_own_scratch(lookup: Lookup) -> Lookup:
    return lookup._replace(after=lookup.after.copy())


def _looked_up(lookup: Lookup, position: Position) -> Values:
    layout = position.rules.layout
    work = new_workspace(layout)
    _with_own_scratch(lookup).value_moves(layout, position.cell_ranks, work)
    return work.values


def _seconds_to_slide(rules: Rules) -> float:
    """In every direction."""
    return len(rules.board) * len(rules.directions) * _SLIDE_SECONDS


class _ReportingFlag:
    """Stands in for the flag that halts compiled code. A report raises, if the job is to stop."""

    def __getitem__(self, _index: int) -> bool:
        progress.report(_("thinking"), 0, 1)
        return False


def _interpreted(evaluator: Any, position: Position, seed: int) -> Values:
    """Run an evaluator's own source on lists, which Python indexes much faster than arrays."""
    on_lists = type(evaluator)(*map(_as_list, evaluator))
    layout = LaneLayout(*map(_as_list, position.rules.layout))
    ranks = position.cell_ranks.tolist()
    random: Any = [0]
    halt: Any = _ReportingFlag()
    work = Workspace(np.zeros(len(layout.lanes)), random, halt)
    seed_from(ranks, seed, random)
    on_lists.value_moves(layout, ranks, work)
    return work.values


def _as_list(field: Any) -> Any:
    return field.tolist() if isinstance(field, np.ndarray) else field
