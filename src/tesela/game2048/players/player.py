"""Players: a built-in one by its name, or one made from a function of the user's."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tesela import files, rng
from tesela.errors import InputError, one_of, quoted
from tesela.game2048 import limits
from tesela.game2048.formats.weights import load_network
from tesela.game2048.network import Network
from tesela.game2048.players.evaluators import PLAYERS
from tesela.game2048.players.own import Chooser, Evaluator, EvaluatorStrategy, FunctionStrategy
from tesela.game2048.players.searching import SearchStrategy
from tesela.game2048.players.simple import (
    ExactStrategy,
    GreedyStrategy,
    MonteCarloStrategy,
    RandomStrategy,
)
from tesela.game2048.players.strategy import Strategy
from tesela.game2048.position import Position, as_position
from tesela.game2048.rules import Rules, as_rules
from tesela.geometry import Board
from tesela.i18n import _
from tesela.numbers import checked_count

__all__ = ["AnyPlayer", "Hint", "Player", "as_player", "hint", "player"]

SHIPPED_WEIGHTS = Path(__file__).with_name("classic.weights")
INSTANTLY_SOLVED = 7  # cells; up to here the default player is exact


class Hint(NamedTuple):
    best: str | None  # None when the game is over
    values: dict[str, float | None]  # None for a move that changes nothing


class Player:
    """Plays the move that its strategy values most. `player` makes them."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.name = strategy.name
        self.rules = strategy.rules

    def hint(self, position: Position, seed: int = 0) -> Hint:
        self.check_rules(position.rules)
        directions = self.rules.directions
        values = self.strategy.values(position, rng.seed_or_new(seed))
        best = directions[values.argmax()] if values.max() > -np.inf else None
        shown = self.strategy.shown(values).tolist()
        legal = [value if value > -np.inf else None for value in shown]
        return Hint(best, dict(zip(directions, legal, strict=True)))

    def chance_of(self, position: Position) -> int | None:
        """The tile whose chance a hint gives here, or None if its values are not chances."""
        return self.strategy.at(position).chance_of

    def __call__(self, position: Position, seed: int = 0) -> str | None:
        return self.hint(position, seed).best

    def check_rules(self, rules: Rules) -> None:
        if not self.rules.same_board(rules) or self.rules.four_chance != rules.four_chance:
            raise InputError(_("this player was made for other rules; make one for these."))


AnyPlayer = Player | str | Chooser


def player(
    name: str | Chooser = "default",
    rules: Rules | Board | None = None,
    *,
    weights: files.PathLike | Network | None = None,
    depth: int | None = None,
    playouts: int = 100,
    evaluator: Evaluator | None = None,
) -> Player:
    """A player by name, or from a function that takes a position and returns a direction.

    "default" is the strongest that needs no training or tables on this board. `depth` is the moves
    that a search looks ahead: 1 is no search, and None fits the position. With an `evaluator`, a
    function from a position to the points that it expects from there, expectimax ends at that.
    """
    rules = as_rules(rules)
    if depth is not None:
        depth = checked_count(depth, "depth")
        limits.DEPTH.check(depth)
    playouts = checked_count(playouts, "playouts")
    limits.PLAYOUTS.check(playouts)
    if callable(name):
        _check_options("", weights, depth, evaluator)
        return Player(FunctionStrategy(name, rules))
    name = one_of(name, PLAYERS, "player")
    if name == "default":
        name = _strongest(rules, weights, depth, evaluator)
    _check_options(name, weights, depth, evaluator)
    if evaluator is not None:
        return Player(EvaluatorStrategy(evaluator, rules, depth))
    return Player(_built_in(name, rules, weights, depth, playouts))


def _built_in(
    name: str,
    rules: Rules,
    weights: files.PathLike | Network | None,
    depth: int | None,
    playouts: int,
) -> Strategy:
    if name == "random":
        return RandomStrategy(name, rules)
    if name == "greedy":
        return GreedyStrategy(name, rules)
    if name == "montecarlo":
        return MonteCarloStrategy(name, rules, playouts)
    if name == "exact":
        return ExactStrategy(name, rules)
    if name == "tables":
        from tesela.game2048.players.endgame import TablesStrategy

        return TablesStrategy(name, rules, _shipped_network(), depth or 0)
    network = _network(rules, weights) if name == "ntuple" else None
    return SearchStrategy(name, rules, network, depth or 0)


def hint(tiles: Position | ArrayLike, player: AnyPlayer = "default") -> Hint:
    """The best move, and the value of each.

    >>> hint([[2, 2], [0, 4]], lambda position: position.legal_moves[-1]).best
    'left'
    """
    position = as_position(tiles)
    return as_player(player, position.rules).hint(position)


def as_player(chosen: AnyPlayer, rules: Rules) -> Player:
    if isinstance(chosen, Player):
        return chosen
    if isinstance(chosen, str):
        return _by_name(chosen, rules)
    if callable(chosen):
        return Player(FunctionStrategy(chosen, rules))
    message = _("found {found}; give a player's name, a function, or what `player` returns.")
    raise InputError(message.format(found=quoted(chosen)))


@lru_cache(maxsize=8)
def _by_name(name: str, rules: Rules) -> Player:
    return player(name, rules)


def _strongest(rules: Rules, weights: object, depth: int | None, evaluator: object) -> str:
    """Among those that take the options given."""
    if weights is not None:
        return "ntuple"
    if evaluator is not None:
        return "expectimax"
    if len(rules.free_cells) <= INSTANTLY_SOLVED and depth is None:
        return "exact"
    return "ntuple" if rules.is_classic else "expectimax"


def _check_options(name: str, weights: object, depth: int | None, evaluator: object) -> None:
    if weights is not None and name != "ntuple":
        raise InputError(_("only the ntuple player takes weights."))
    if depth is not None and name not in ("ntuple", "expectimax", "tables"):
        raise InputError(_("only the ntuple, expectimax and tables players take a depth."))
    if evaluator is not None and name != "expectimax":
        raise InputError(_("only the expectimax player takes an evaluator."))
    if evaluator is not None and not callable(evaluator):
        message = _("found {found} as the evaluator; give a function from a position to a number.")
        raise InputError(message.format(found=quoted(evaluator)))


@cache
def _shipped_network() -> Network:
    return load_network(SHIPPED_WEIGHTS)


def _network(rules: Rules, weights: files.PathLike | Network | None) -> Network:
    if weights is None:
        if not rules.is_classic:
            message = _(
                "the ntuple player has weights only for the flat 4x4 board; "
                "train some for this one with `tesela 2048 train`, and give them as --weights."
            )
            raise InputError(message)
        weights = _shipped_network()
    network = weights if isinstance(weights, Network) else load_network(weights)
    network.check_board(rules)
    return network
