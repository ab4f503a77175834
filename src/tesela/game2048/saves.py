"""Saved games, which are JSON, and the best score on each board."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tesela import files, progress
from tesela.errors import FileError, InputError, TeselaError, quoted
from tesela.game2048 import limits
from tesela.game2048.boards import position_to_text
from tesela.game2048.game import Game
from tesela.game2048.network import Network
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.game2048.weights import save_network
from tesela.i18n import _

FORMAT, VERSION = "tesela-2048-game", 1


def game_to_text(game: Game) -> str:
    limits.SAVED_MOVES.check(len(game.turns) - 1)
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.rules.to_json(),
        "seed": str(game.seed),  # JavaScript would round a number this long
        "start": game.turns[0].position.rows,
        "position": game.position.rows,
        "score": game.score,
        "moves": game.moves,
        "undone": game.undone,
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in saved.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def game_from_text(text: str, name: str | None = None) -> Game:
    """The moves are played again, and must lead to the position and score that were saved."""
    limits.SAVE_TEXT.check(len(text), name)
    damaged = _("this is not a saved 2048 game, or it is damaged; choose another file.")
    try:
        return _replayed(json.loads(text))
    except TeselaError as error:
        raise FileError(error.message, name) from None
    except json.JSONDecodeError as error:
        raise FileError(damaged, name, error.lineno) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise FileError(damaged, name) from None


def load(path: files.PathLike) -> Game:
    return game_from_text(files.read_text(path), files.name_of(path))


def save(thing: Game | Position | Network, path: files.PathLike) -> None:
    """Save a game, the rows of a position, or a network's weights."""
    if isinstance(thing, Network):
        save_network(thing, path)
    else:
        files.write(
            path, game_to_text(thing) if isinstance(thing, Game) else position_to_text(thing)
        )


def _replayed(saved: Any) -> Game:
    if saved["format"] != FORMAT:
        raise ValueError
    if saved["version"] != VERSION:
        message = _("found version {found} of the format; this Tesela reads version {known}.")
        raise InputError(message.format(found=quoted(saved["version"]), known=VERSION))
    start = Position(saved["start"], Rules.from_json(saved["rules"]))
    game, moves = Game(seed=int(str(saved["seed"])), start=start), saved["moves"] + saved["undone"]
    limits.SAVED_MOVES.check(len(moves))
    for number, direction in enumerate(moves, 1):
        progress.report(_("loading the game"), number, len(moves))
        if not game.move(direction):
            message = _("the save is damaged: its move {number} changes nothing.")
            raise InputError(message.format(number=number))
    for _move in saved["undone"]:
        game.undo()
    if (game.position.rows, game.score) != (saved["position"], saved["score"]):
        raise InputError(_("the save is damaged: its moves do not lead to its position and score."))
    return game


class Keeper:
    """Keeps a game on disk after every move, and the best score so far under its rules.

    Without a path, the user's folder holds one game in progress for each set of rules.
    """

    def __init__(self, rules: Rules, path: files.PathLike | None = None) -> None:
        from hashlib import sha256  # slow to import, and only `play` needs it

        key = sha256(json.dumps(rules.to_json()).encode()).hexdigest()[:8]
        board, self._folder = rules.board, files.user_folder() / "2048"
        stem = f"{board.cells}-{board.size[0]}x{board.size[1]}-{board.surface}-{key}"
        self.path = Path(path) if path else self._folder / f"{stem}.json"
        self._best_path = self._folder / f"{stem}.best"
        self.best = self._stored_best()

    def _stored_best(self) -> int:
        with suppress(FileError, ValueError):
            return int(files.read_text(self._best_path))
        return 0

    def keep(self, game: Game) -> None:
        with suppress(OSError):  # then writing fails, and says why
            self._folder.mkdir(parents=True, exist_ok=True)
        files.write(self.path, game_to_text(game))
        if game.score > self.best:
            self.best = max(game.score, self._stored_best())  # another terminal may be playing
            with suppress(FileError):  # no reason to stop a game that is itself being saved
                files.write(self._best_path, f"{self.best}\n")
