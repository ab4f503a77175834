"""Which game a file is for, so that one dropped on the wrong tab is offered to its own."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tesela import files, progress
from tesela.errors import FileError, TeselaError
from tesela.i18n import N_, _
from tesela.web.request import Request

Read = TypeVar("Read")

_LOOKS_LIKE = {
    "life": N_("this looks like a pattern for Life."),
    "maze": N_("this looks like a maze."),
    "2048": N_("this looks like a game of 2048."),
}
_LIFE_EXTENSIONS = ("rle", "mc", "cells", "lif", "life", "mcl")
_LARGEST_TRIED = 2**20  # bytes; reading a larger file in three ways would be slow
_SMALLEST_WALLED = 5  # rows and columns
_WALLED_SHARE = 0.75  # of a maze's rim, that is wall


class MisplacedFileError(FileError):
    """`game` is the one that it seems meant for. `doubtful` means that it may open here too."""

    def __init__(self, game: str, name: str, doubtful: bool = False) -> None:
        super().__init__(_(_LOOKS_LIKE[game]), name)
        self.offer = {"game": game, "doubtful": doubtful}


def read(game: str, parse: Callable[[bytes, str], Read], request: Request) -> Read:
    """What `parse` makes of the request's file. With `anyway`, no other game is considered."""
    name = request.text("name")
    contents = files.uncompressed(request.upload, name)
    if request.flag("anyway"):
        return parse(contents, name)
    _check_looks(game, contents, name)
    try:
        return parse(contents, name)
    except FileError:
        if files.extension(name) in _LIFE_EXTENSIONS or len(contents) > _LARGEST_TRIED:
            raise
        for other in ("2048", "life", "maze"):  # from the one that accepts least
            if other != game and _can_read(other, contents):
                raise MisplacedFileError(other, name) from None
        raise


def _check_looks(game: str, contents: bytes, name: str) -> None:
    """Refuse what this game's reader might accept, though it was never meant for it."""
    from tesela.maze.formats import is_picture

    if is_picture(contents):
        if game != "maze":
            raise MisplacedFileError("maze", name)
    elif game != "life" and files.extension(name) in _LIFE_EXTENSIONS:
        raise MisplacedFileError("life", name)
    elif game == "maze" and _is_table_of_cells(contents) and _can_read("life", contents):
        raise MisplacedFileError("life", name, doubtful=True)


def _is_table_of_cells(contents: bytes) -> bool:
    """Only 0 and 1, with no wall round them, as a maze that marks no entrance would have."""
    text = files.decode(contents)
    if not re.fullmatch(r"[01\s,;]*", text) or "1" not in text:
        return False
    rows = [digits for line in text.splitlines() if (digits := re.sub("[^01]", "", line))]
    if min(len(rows), len(rows[0])) < _SMALLEST_WALLED:
        return True
    rim = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
    return rim.count("1") < _WALLED_SHARE * len(rim)


class _Silence(progress.Listener):
    def note(self, message: str) -> None:
        pass


def _can_read(game: str, contents: bytes) -> bool:
    from tesela import game2048, life
    from tesela.maze.formats import parse as parse_maze

    with suppress(TeselaError), progress.listening(_Silence()):
        if game == "life":
            life.parse(files.decode(contents))
        elif game == "maze":
            parse_maze(contents)
        else:
            game2048.parse_position(files.decode(contents))
        return True
    return False
