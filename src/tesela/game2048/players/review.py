"""Going over a game with a player, to find the moves that lost the most."""

from typing import NamedTuple

from tesela import progress
from tesela.game2048.game import Game
from tesela.game2048.players.player import AnyPlayer, as_player
from tesela.game2048.position import Position
from tesela.i18n import _


class ReviewedMove(NamedTuple):
    number: int  # of the move, from 0
    position: Position  # before it
    played: str
    best: str
    loss: float  # how much less the player expects from the move played


def review(game: Game, player: AnyPlayer = "default") -> list[ReviewedMove]:
    """What a player makes of each move of a game, those that lost the most first."""
    reviewer = as_player(player, game.rules)
    task, moves = _("reviewing"), game.moves
    reviewed = []
    for number, played in enumerate(moves):
        position = game.turns[number].position
        with progress.stage(task, number, len(moves)):
            best, values = reviewer.hint(position, game.seed)
        legal = {name: value for name, value in values.items() if value is not None}
        loss = max(legal.values()) - legal[played]
        better = best if best and loss else played
        reviewed.append(ReviewedMove(number, position, played, better, loss))

    def points_lost(move: ReviewedMove) -> float:
        return move.loss * reviewer.strategy.at(move.position).points_each

    return sorted(reviewed, key=points_lost, reverse=True)
