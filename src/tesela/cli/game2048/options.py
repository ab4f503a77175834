"""The options that 2048's commands share: the rules, a typed board, and who plays."""

import os
import re
from dataclasses import astuple, dataclass, replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click

from tesela import files
from tesela.cli.options import (
    COUNT,
    FILE,
    FUNCTION,
    PLACE,
    BoardOptions,
    Callback,
    NameOrFunction,
    board_options,
)
from tesela.errors import FileError
from tesela.game2048.formats.boards import load_position, parse_position, parse_positions
from tesela.game2048.formats.notations import HEX_DIGITS
from tesela.game2048.players.evaluators import PLAYERS
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules, usual_board
from tesela.i18n import _
from tesela.usercode import UserFunction

if TYPE_CHECKING:
    from tesela.game2048.network import Network
    from tesela.game2048.players.player import Player


_FIRST_TILE = re.compile(r"\s*([\[({|+'\"]|[\w.]*array\(|(-?\d+\.?|[.#_-]|null)\s*([ ,;/\n|]|$))")


@dataclass(frozen=True)
class RulesOptions:
    """What the user said of the rules; None where they said nothing."""

    board: BoardOptions
    stones: tuple[tuple[int, int], ...] | None
    four_chance: float | None
    goal: int | None

    @property
    def said_board(self) -> bool:
        return any(astuple(self.board)) or self.stones is not None

    @property
    def said(self) -> bool:
        return self.said_board or self.four_chance is not None or self.goal is not None

    def build(self, usual: Rules | None = None) -> Rules:
        """The rules. If no board was asked for, it is that of `usual`, such as a network's."""
        chance = self.four_chance
        if usual and not self.said_board:
            chance = usual.four_chance if chance is None else chance
            return Rules(usual.board, stones=usual.stones, four_chance=chance, goal=self.goal)
        board, chance = usual_board(*astuple(self.board)), 0.1 if chance is None else chance
        return Rules(board, stones=self.stones, four_chance=chance, goal=self.goal)

    def position(self, typed: str, usual: Rules | None = None) -> Position:
        """The position in a file, or typed as rows. Its rows tell the board's size and shape."""
        fitting = partial(self._fitting, usual)
        if _looks_like_rows(typed):
            try:
                return parse_position(typed, None, fitting)
            except FileError as error:
                where = _("the board, row {0}").format(error.line) if error.line else None
                raise FileError(error.message, where) from None
        return load_position(typed, fitting)

    def positions(self, typed: str, usual: Rules | None = None) -> list[Position]:
        """Likewise, but a file may hold many."""
        if _looks_like_rows(typed):
            return [self.position(typed, usual)]
        fitting = partial(self._fitting, usual)
        return list(parse_positions(files.read_text(typed), files.name_of(typed), fitting))

    def _fitting(self, usual: Rules | None, lengths: list[int]) -> Rules:
        if usual and not self.said_board and lengths == usual.board.outline.lengths.tolist():
            return self.build(usual)
        size, cells, _surface, shape = astuple(self.board)
        if not shape and (len(set(lengths)) == 1 or cells in (None, "square")):
            shape = "rectangle"
        shape = shape or ("triangle" if lengths[0] == 1 else "hexagon")
        sides = {"hexagon": (len(lengths) + 1) // 2, "triangle": len(lengths)}
        found = (sides[shape],) * 2 if shape in sides else (len(lengths), lengths[0])
        return replace(self, board=replace(self.board, size=size or found, shape=shape)).build()


def _looks_like_rows(typed: str) -> bool:
    """Rather than like the name of a file, even of one that is missing."""
    if typed == "-" or os.path.exists(typed) or re.search(r"\.[a-z]+$", typed):  # noqa: PTH110
        return False
    return bool(_FIRST_TILE.match(typed) or HEX_DIGITS.fullmatch(typed))


def rules_options(callback: Callback) -> Callback:
    """The board's options, --stone, --four-chance and --goal, passed as one argument, `rules`."""

    @board_options
    @click.option(
        "--stone",
        type=PLACE,
        multiple=True,
        help=_("A cell that stops tiles; may be repeated. Default: those a glued board needs."),
    )
    @click.option("--four-chance", type=float, help=_("How often a new tile is a 4. Default: 0.1."))
    @click.option("--goal", type=COUNT, help=_("The tile that wins. Default: 2048 on 4x4."))
    @wraps(callback)
    def gathered(board: Any, stone: Any, four_chance: Any, goal: Any, **others: Any) -> Any:
        return callback(rules=RulesOptions(board, stone or None, four_chance, goal), **others)

    return gathered


@dataclass(frozen=True)
class PlayerOptions:
    name: str | UserFunction
    network: "Network | None"
    depth: int | None
    playouts: int
    evaluator: UserFunction | None

    @property
    def rules(self) -> Rules | None:
        """Those that the weights were trained under."""
        return self.network.rules if self.network else None

    @property
    def said(self) -> bool:
        settings = self.network, self.depth, self.evaluator
        return self.name != "default" or any(each is not None for each in settings)

    def build(self, rules: Rules) -> "Player":
        from tesela.game2048.players.player import player

        return player(
            self.name,
            rules,
            weights=self.network,
            depth=self.depth,
            playouts=self.playouts,
            evaluator=self.evaluator,
        )


def player_options(callback: Callback) -> Callback:
    """--player and its settings, passed as one argument, `player`."""

    @click.option(
        "--player",
        type=NameOrFunction(PLAYERS),
        default="default",
        help=_("Who chooses the moves. Default: the strongest that needs no tables."),
    )
    @click.option("--weights", type=FILE, help=_("A network from `tesela 2048 train`."))
    @click.option("--depth", type=COUNT, help=_("Moves to look ahead; 1 is no search."))
    @click.option("--playouts", type=COUNT, default=100, help=_("For montecarlo. Default: 100."))
    @click.option(
        "--evaluator",
        type=FUNCTION,
        help=_("For expectimax: your function from a position to a number."),
    )
    @wraps(callback)
    def gathered(
        player: Any, weights: Any, depth: Any, playouts: int, evaluator: Any, **others: Any
    ) -> Any:
        from tesela.game2048.formats.weights import load_network

        network = load_network(weights) if weights else None
        return callback(player=PlayerOptions(player, network, depth, playouts, evaluator), **others)

    return gathered
