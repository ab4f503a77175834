"""Reading and writing patterns. A file goes through `sources`, `opening` and `assembling`."""

import os
from collections.abc import Callable

from tesela import files, progress
from tesela.errors import InputError, one_of, quoted
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life.formats import life10x, macrocell, pictures, rle, sources
from tesela.life.formats.assembling import assemble
from tesela.life.formats.opening import opened
from tesela.life.pattern import Pattern
from tesela.life.placing import Place, whole_numbers
from tesela.life.rules import RuleLike
from tesela.life.rules.tables.search import given_folders
from tesela.life.storage.grid import States
from tesela.limits import FILE_BYTES

PatternLike = Pattern | files.PathLike  # or a built-in name, or an apgcode

# By extension.
FORMATS = {"rle": "rle", "cells": "cells", "lif": "lif", "life": "lif", "mc": "mc", "txt": "txt"}
_WRITERS: dict[str, Callable[[Pattern], str]] = {
    "rle": rle.write,
    "cells": pictures.write_plaintext,
    "lif": life10x.write,
    "mc": macrocell.write,
    "txt": pictures.write_table,
}


def load(
    path: files.PathLike,
    *,
    rule: RuleLike | None = None,
    cells: str | None = None,
    board: Board | None = None,
    at: Place | None = None,
    rules: files.PathLike | None = None,
    marks: bool = False,
    entry: str | int | None = None,
) -> Pattern:
    """Read a file, or else take a built-in name or an apgcode.

    `rule`, `cells` and `board` replace the file's. `at` is where its top-left corner goes.
    `rules` is a folder of rule files. `marks` keeps every state of a History or Super file.
    `entry` picks a pattern of a zip, by its name or its number in the list, from 1.

    >>> load("glider", board=Board(4), at=(0, 0)).array().tolist()
    [[0, 1, 0, 0], [1, 0, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0]]
    """
    cells = cells if board is None else board.cells
    return assemble(*opened(sources.from_path(path, rules, entry), rule, cells, marks), board, at)


def as_pattern(pattern: PatternLike) -> Pattern:
    """The pattern itself, or the one that `load` finds by this name or path."""
    if isinstance(pattern, Pattern):
        return pattern
    if isinstance(pattern, str | os.PathLike):
        return load(pattern)
    message = _("found {found}; give a Pattern, a name or a path. Pattern.of takes an array.")
    raise InputError(message.format(found=quoted(pattern)))


def parse(
    text: str,
    name: str | None = None,
    *,
    rule: RuleLike | None = None,
    cells: str | None = None,
    board: Board | None = None,
    at: Place | None = None,
    rules: files.PathLike | None = None,
    marks: bool = False,
) -> Pattern:
    """Like `load`, for the text itself. `name` is only a name for messages.

    >>> parse("3o!").population
    3
    """
    cells = cells if board is None else board.cells
    source = sources.from_bytes(text.encode(errors="replace"), name, given_folders(rules))
    return assemble(*opened(source, rule, cells, marks), board, at)


def save(pattern: PatternLike, path: files.PathLike, format: str | None = None) -> None:
    """Write rle, cells, lif (Life 1.06), mc or txt. The extension picks, unless `format` does."""
    files.write(path, to_text(pattern, format or files.extension(path)))


def to_text(pattern: PatternLike, format: str = "rle") -> str:
    pattern = as_pattern(pattern)
    format = FORMATS[one_of(format, FORMATS, "format")]
    check_format(pattern, format)
    if format == "cells" and pattern.full_rule != "B3/S23":
        progress.note(_("other programs take a .cells file as B3/S23 on the unbounded plane."))
    if format == "txt":
        _note_what_a_table_loses(pattern)
    text = _WRITERS[format](pattern)
    FILE_BYTES.check(len(text))  # or it could not be read again
    return text


def _note_what_a_table_loses(pattern: Pattern) -> None:
    if pattern.full_rule != "B3/S23" or pattern.generation:
        progress.inform(_("a table holds no rule, board or generation; save as .rle to keep them."))


def check_format(pattern: Pattern, format: str) -> None:
    if pattern.rule.states > 2 and format in ("cells", "lif"):
        message = _("this rule has {states} states and .{format} is written with two; use .rle.")
        raise InputError(message.format(states=pattern.rule.states, format=format))


def insert_figure(filename: files.PathLike, bs: int, i: int, j: int) -> States:
    """The handout's function: bs x bs zeros, the figure's corner at (i, j), counting from 1."""
    i, j = whole_numbers((i, j), 2, "i, j")
    return load(filename, board=Board(bs), at=(i - 1, j - 1)).array()
