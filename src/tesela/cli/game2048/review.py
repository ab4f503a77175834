"""`tesela 2048 review`: which moves of a saved game lost the most."""

from typing import Any

import click

from tesela.cli.commands import Command
from tesela.cli.console import say, say_table
from tesela.cli.game2048.options import PlayerOptions, player_options
from tesela.cli.options import COUNT, FILE
from tesela.cli.output import Output, output_options
from tesela.game2048.formats import saves
from tesela.game2048.players.player import Player
from tesela.game2048.players.review import ReviewedMove, review
from tesela.i18n import _, figure


@click.command(
    "review",
    cls=Command,
    help=_("List the moves of a saved game that lost the most, as a player judges them."),
    examples=["tesela 2048 review game.json --limit 5"],
)
@click.argument("save", type=FILE)
@click.option("--limit", type=COUNT, default=10, help=_("How many moves to list. Default: 10."))
@player_options
@output_options()
def command(save: str, limit: int, player: PlayerOptions, output: Output) -> None:
    game = saves.load(save)
    reviewer = player.build(game.rules)
    reviewed = review(game, reviewer)
    mistakes = [move for move in reviewed if move.loss > 0]
    worst = [_as_json(move) for move in mistakes[:limit]]
    agreed = len(reviewed) - len(mistakes)

    def summary() -> None:
        message = _("Moves: {moves:,}; the {player} player agrees with {agreed:,}.")
        say(message.format(moves=len(reviewed), player=reviewer.name, agreed=agreed))
        if worst:
            heading = _("move no."), _("played"), _("best move"), _("loss"), _("board before it")
            say_table([heading, *(_as_row(move, reviewer) for move in mistakes[:limit])])

    result = {"moves": len(reviewed), "agreed": agreed, "worst": worst, "player": reviewer.name}
    output.deliver(result, summary)


def _as_json(move: ReviewedMove) -> dict[str, Any]:
    number, position, played, best, loss = move
    return {
        "move": number + 1,
        "board": position.rows,
        "played": played,
        "best": best,
        "loss": loss,
    }


def _as_row(move: ReviewedMove, reviewer: Player) -> tuple[object, ...]:
    loss = figure(move.loss, ".4f" if reviewer.chance_of(move.position) else ",.1f")
    return move.number + 1, _(move.played), _(move.best), loss, move.position.typed
