"""How a player values moves, and how a built-in one chooses between plain and compiled code."""

import threading
from functools import partial

import numpy as np

from tesela import progress
from tesela.game2048.evaluation import MoveEvaluator, Values, new_workspace
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.i18n import _
from tesela.kernels.choice import LOADING_SECONDS, Compilation, use_compiled

_SECONDS_PER_CELL = 1e-5  # what the game itself takes for each move, in plain Python


class Strategy:
    """A way to value moves, under one set of rules."""

    decimals = 2  # of its values, that are worth showing
    points_each = 1  # what a unit of its values is worth, to compare the losses in a review
    chance_of: int | None = None  # the tile, if its values are the chances of making one

    def __init__(self, name: str, rules: Rules) -> None:
        self.name = name
        self.rules = rules

    @property
    def meaning(self) -> str:
        """A sentence that says what the values of its hints mean."""
        raise NotImplementedError

    def at(self, position: Position) -> "Strategy":
        """The one that says what the values mean in this position."""
        return self

    def values(self, position: Position, seed: int) -> Values:
        """A value for each direction; minus infinity where nothing would move."""
        raise NotImplementedError

    def shown(self, values: Values) -> Values:
        return values


class BuiltInStrategy(Strategy):
    """One with a plain form and a compiled form, which give the same values."""

    slow = False  # whether one compiled move may take long enough to need stopping
    relative_length = 1.0  # of its games, against a fair player's

    def __init__(self, name: str, rules: Rules, plain_seconds: float) -> None:
        super().__init__(name, rules)
        self.plain_seconds = plain_seconds
        self._seconds_a_move = plain_seconds + _SECONDS_PER_CELL * len(rules.board)
        self._seconds_so_far = 0.0
        self._threads = threading.local()

    def plain_values(self, position: Position, seed: int) -> Values:
        raise NotImplementedError

    def new_evaluator(self) -> MoveEvaluator:
        """The compiled form."""
        raise NotImplementedError

    @property
    def evaluator(self) -> MoveEvaluator:
        """An evaluator overwrites its scratch arrays, so each thread needs its own."""
        if not hasattr(self._threads, "evaluator"):
            self._threads.evaluator = self.new_evaluator()
        return self._threads.evaluator

    def compiles_for(self, moves: int) -> bool:
        """Whether to make these moves in compiled code. Many small jobs add up to a large one."""
        seconds = moves * self._seconds_a_move
        busy = self._seconds_so_far > LOADING_SECONDS
        self._seconds_so_far += seconds
        return use_compiled(seconds, Compilation(f"2048 {type(self).__name__}", 5), warm=busy)

    def values(self, position: Position, seed: int) -> Values:
        if self.compiles_for(1):
            return self._compiled_values(position, seed)
        return self.plain_values(position, seed)

    def _compiled_values(self, position: Position, seed: int) -> Values:
        from tesela.game2048.players.compiled import games

        layout = self.rules.layout
        halt = np.full(1, self.slow, np.uint8)
        work = new_workspace(layout, halt)
        ranks = position.cell_ranks.copy()
        ask = partial(games.best_move, self.evaluator, layout, ranks, np.uint64(seed), work)
        ask()  # if it is slow, this call is halted and only compiles
        if self.slow:
            halt[0] = 0
            report = partial(progress.report, _("thinking"), 0, 1)
            games.in_threads(lambda _job: ask(), 1, halt, report)
        return work.values
