"""`tesela 2048 hint`: what each move is worth, on one board or on each in a file."""

from functools import cache
from typing import Any

import click

from tesela import files, progress
from tesela.cli.commands import Command
from tesela.cli.console import say, say_table, say_wrapped
from tesela.cli.game2048.options import PlayerOptions, RulesOptions, player_options, rules_options
from tesela.cli.output import Output, output_options
from tesela.game2048.players.player import Hint, Player
from tesela.game2048.players.strategy import Strategy
from tesela.game2048.position import Position
from tesela.i18n import _, figure
from tesela.tables import csv_text


@click.command(
    "hint",
    cls=Command,
    help=_("Value each move of a board, given as rows between slashes, or of each in a file."),
    examples=[
        'tesela 2048 hint "2 0 8 2/0 4 0 2/4 0 2 2/0 8 2 2"',
        'tesela 2048 hint "2 4 8/0 2 16" --json',
        "tesela 2048 hint boards.txt --out hints.csv",
    ],
)
@click.argument("typed", metavar="BOARD")
@player_options
@rules_options
@output_options({"csv": "csv"})
def command(typed: str, player: PlayerOptions, rules: RulesOptions, output: Output) -> None:
    positions = rules.positions(typed, player.rules)
    player_for = cache(player.build)
    hints = []
    for number, position in enumerate(positions):
        with progress.stage(_("thinking"), number, len(positions)):
            hints.append(player_for(position.rules).hint(position))
    pairs = list(zip(positions, hints, strict=True))
    adviser = player_for(positions[0].rules)

    def write(path: str, _format: str) -> None:
        rows = _rows(pairs, ("board", "best"), str)
        files.write(path, csv_text(_with_tiles(rows, "chance_of", positions, adviser)))

    if len(positions) == 1:
        result = {**_as_json(*pairs[0], adviser), "player": adviser.name}
        output.deliver(
            result, lambda: _say_hint(*pairs[0], adviser), write=write, scene=positions[0].scene
        )
        return
    listed = [
        {"board": position.rows, **_as_json(position, hint, adviser)} for position, hint in pairs
    ]
    result = {"boards": len(listed), "hints": listed, "player": adviser.name}
    output.deliver(result, lambda: _say_hints(pairs, adviser, not output.targets), write=write)


def _as_json(position: Position, hint: Hint, player: Player) -> dict[str, Any]:
    tile = player.chance_of(position)
    return {**hint._asdict(), **({"chance_of": tile} if tile else {})}


def _rows(pairs: list[tuple[Position, Hint]], heading: tuple[str, str], name: Any) -> list[Any]:
    """A heading, then a row for each board. `name` spells a direction."""
    directions = list(dict.fromkeys(way for _position, hint in pairs for way in hint.values))
    rows: list[Any] = [[*heading, *map(name, directions)]]
    for position, hint in pairs:
        values = map(hint.values.get, directions)
        rows.append([position.typed, hint.best and name(hint.best), *values])
    return rows


def _with_tiles(
    rows: list[Any], heading: str, positions: list[Position], player: Player
) -> list[Any]:
    """If some rows hold chances, a last column says which, and of what tile."""
    tiles = [player.chance_of(position) for position in positions]
    if not any(tiles):
        return rows
    return [[*row, tile] for row, tile in zip(rows, [heading, *tiles], strict=True)]


def _shown(value: float | None, scale: Strategy) -> str | None:
    return None if value is None else figure(value, f",.{scale.decimals}f")


def _say_hint(position: Position, hint: Hint, player: Player) -> None:
    if hint.best is None:
        say(_("The game is over: no move changes anything."))
        return
    scale = player.strategy.at(position)
    say_table((_(name), _shown(value, scale)) for name, value in hint.values.items())
    message = _("Best move, for the {player} player: {move}.")
    say(message.format(player=player.name, move=_(hint.best)))
    say_wrapped(scale.meaning)


def _say_hints(pairs: list[tuple[Position, Hint]], player: Player, listed: bool) -> None:
    positions = [position for position, _hint in pairs]
    scales = [player.strategy.at(position) for position in positions]
    if listed:
        heading, *rows = _rows(pairs, (_("board"), _("best move")), _)
        shown = [
            [*row[:2], *(_shown(value, scale) for value in row[2:])]
            for row, scale in zip(rows, scales, strict=True)
        ]
        say_table(_with_tiles([heading, *shown], _("chance of"), positions, player))
    say(_("Boards: {count:,}; player: {player}.").format(count=len(pairs), player=player.name))
    if any(scale.chance_of for scale in scales):
        message = _(
            "Where a row names a tile, its values are chances from an endgame table. "
            "The others only rank the moves."
        )
        say_wrapped(message)
    else:
        say_wrapped(scales[0].meaning)
