"""`tesela 2048 play`: a screen at a terminal, and otherwise a game line by line."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from tesela import files
from tesela.cli.commands import Command
from tesela.cli.console import at_terminal, reported_seed, say, warn
from tesela.cli.game2048.options import PlayerOptions, RulesOptions, player_options, rules_options
from tesela.cli.game2048.replay import game_result
from tesela.cli.options import seed_option, theme_option
from tesela.cli.output import Output, output_options
from tesela.errors import FileError, quoted
from tesela.game2048.advice import explained_advice
from tesela.game2048.formats import saves
from tesela.game2048.game import Game
from tesela.game2048.playing.autosave import Autosave
from tesela.game2048.playing.session import Session
from tesela.game2048.position import Position
from tesela.i18n import N_, _
from tesela.render.text import as_text

_ACTIONS = {
    N_("undo"): "u",
    N_("redo"): "y",
    N_("hint"): "?",
    N_("auto"): "p",
    N_("new"): "r",
    N_("quit"): "q",
}


@click.command(
    "play",
    cls=Command,
    help=_("Play. The game is saved after every move, and goes on where you left it."),
    examples=[
        "tesela 2048 play",
        "tesela 2048 play --cells hex --save game.json",
        "tesela 2048 play --size 5 --surface torus --new",
    ],
)
@click.option("--save", type=click.Path(dir_okay=False), help=_("Keep the game in this file."))
@click.option("--new", is_flag=True, help=_("Start again, in place of the saved game."))
@click.option("--start", metavar="BOARD", help=_("Start a new game from this board."))
@click.option("--lines", is_flag=True, help=_("Play line by line, even at a terminal."))
@theme_option
@rules_options
@player_options
@seed_option
@output_options()
def command(
    save: str | None,
    new: bool,
    start: str | None,
    lines: bool,
    rules: RulesOptions,
    player: PlayerOptions,
    seed: int | None,
    output: Output,
) -> None:
    position = rules.position(start, player.rules) if start else None
    wanted = position.rules if position else rules.build(player.rules)
    autosave = Autosave(wanted, save)
    if save:
        game = _named_game(autosave.path, None if new else rules, seed, position)
    else:
        game = None if new or start or seed is not None else _game_in_progress(autosave.path)
    if player.said:
        player.build(game.rules if game else wanted)  # a mistake is told now, not at the first hint
    if game is None:
        game = Game(wanted, seed=reported_seed(seed), start=position)
        if previous := autosave.set_aside():
            warn(_("the game before this one is kept in {file}").format(file=previous))
    # A named file may hold other rules. It counts as seen from before the game was read from it.
    seen, autosave = autosave.last_seen, Autosave(game.rules, autosave.path)
    autosave.last_seen = seen
    session = Session(game, autosave, player.build)
    if at_terminal() and not lines and not output.json:
        from tesela.tui.game2048 import GameScreen

        GameScreen(session, output.theme).launch()
    else:
        _play_by_lines(session, quiet=output.json)
    result = {
        **game_result(session.game),
        "best": autosave.best,
        "save": str(autosave.path),
    }
    message = _("Score: {score:,}; best: {best:,}. The game is saved in {save}")
    output.deliver(result, lambda: say(message.format(**result)))


def _game_in_progress(path: Path) -> Game | None:
    try:
        game = saves.load(path) if path.exists() else None
    except FileError as error:
        message = _("the game in progress cannot be loaded; add --new to start another. {why}")
        raise FileError(message.format(why=error)) from None
    return None if game is None or game.over else game


def _named_game(
    path: Path, rules: RulesOptions | None, seed: int | None, start: Position | None
) -> Game | None:
    """The game in a file that the user named; None with no rules, which means a new one.

    Even then it is read first, so that a file of something else is never overwritten.
    """
    game = saves.load(path) if path.exists() else None
    if game is None or rules is None:
        return None
    other_rules = rules.said and not start and rules.build(game.rules) != game.rules
    if other_rules or seed not in (None, game.seed) or start not in (None, game.turns[0].position):
        message = _("it holds another game; leave out the options that differ, or add --new.")
        raise FileError(message, str(path))
    return game


def _play_by_lines(session: Session, quiet: bool) -> None:
    def show() -> None:
        if not quiet:
            say(as_text(session.scene()) + "\n")
            sys.stdout.flush()

    keys = {name: letters[0] for name, letters in session.keys.items()} | _ACTIONS
    choices = ", ".join(f"{_(name)} ({key})" for name, key in keys.items())
    if not quiet:
        say(_("Type a word or its letter: {choices}.").format(choices=choices))
    show()
    for word in _typed_words():
        action = next((name for name in _ACTIONS if word in (name, _(name), keys[name])), None)
        if action == "quit":
            return
        if direction := session.best_move() if action == "auto" else session.direction_for(word):
            session.move(direction)
        elif action in ("hint", "auto"):
            session.message = explained_advice(session)
        elif action:
            {"undo": session.undo, "redo": session.redo, "new": session.restart}[action]()
        else:
            message = _("found {found}; choose from {choices}.")
            warn(message.format(found=quoted(word), choices=choices))
            continue
        show()


def _typed_words() -> Iterator[str]:
    """Until standard input ends, or at once if it is closed."""
    while sys.stdin and (line := sys.stdin.buffer.readline(2**20)):
        yield from files.decode(line).lower().replace(",", " ").split()
