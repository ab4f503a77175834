"""Reading and writing patterns. A file's content, never its name, tells which format it is in."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tesela import files, lists, progress
from tesela.errors import FileError, InputError, blaming, one_of, quoted
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life.formats import apgcode, life10x, macrocell, mcell, pictures, rle
from tesela.life.formats.assembling import assemble, rule_and_bounds, split_rule
from tesela.life.formats.contents import Contents
from tesela.life.named import NAMED_PATTERNS, named_text
from tesela.life.pattern import Pattern
from tesela.life.placing import Place, whole_numbers
from tesela.life.rules import RuleLike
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
_BY_FIRST_LINE = {"[m2]": macrocell.read, "#life": life10x.read, "#mcell": mcell.read}
_FIRST_LINE = re.compile(r"^[ \t]*(\[m2\]|#life(?= *1\.0)|#mcell)", re.IGNORECASE | re.MULTILINE)
_QUOTATION = re.compile(r"^[ \t]*(?:> ?)+", re.MULTILINE)
_CODE_TAG = re.compile(r"^(?:[ \t]*```+\w*|[^#!\n]*\[code\])|(?:\[/code\]|```)[ \t]*$", re.I | re.M)
_TABLE_ROW = re.compile(r'^[ \t",;]*(?:[0-9]|true\b|false\b)', re.IGNORECASE | re.MULTILINE)
_BARE_RUNS = re.compile(r"^[ \t]*[0-9bo.A-Xp-y$]*(\$[0-9bo.A-Xp-y$!]*|[0-9bo]!) *$", re.MULTILINE)


def load(
    path: files.PathLike,
    *,
    rule: RuleLike | None = None,
    cells: str | None = None,
    board: Board | None = None,
    at: Place | None = None,
) -> Pattern:
    """Read a file, or else take a built-in name or an apgcode.

    `rule`, `cells` and `board` replace the file's. `at` is where its top-left corner goes.

    >>> load("glider", board=Board(4), at=(0, 0)).array().tolist()
    [[0, 1, 0, 0], [1, 0, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0]]
    """
    cells = cells if board is None else board.cells
    contents, file = read_contents(path, split_rule(rule, cells)[0].states)
    return assemble(contents, file, *rule_and_bounds(contents, file, rule, cells), board, at)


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
) -> Pattern:
    """Like `load`, for the text itself. `name` is only a name for messages.

    >>> parse("3o!").population
    3
    """
    cells = cells if board is None else board.cells
    with blaming(name):
        contents = _read(
            files.decode(text.encode(errors="replace")), name, split_rule(rule, cells)[0].states
        )
    return assemble(contents, name, *rule_and_bounds(contents, name, rule, cells), board, at)


def read_contents(path: files.PathLike, states: int) -> tuple[Contents, str]:
    """What a file holds, and its name. A table may hold as many `states` as the user's rule."""
    name = files.name_of(path)
    text = named_text(name) or (name if apgcode.CODE.fullmatch(name) else None)
    if text is None or os.path.isfile(name):  # noqa: PTH113 (Path raises on a long apgcode)
        if re.fullmatch(r"\w[\w-]{0,99}", str(path)) and not Path(path).exists():
            message = _("no such file or built-in pattern; those are: {names}.")
            raise FileError(message.format(names=", ".join(NAMED_PATTERNS)), name)
        text = files.read_text(path)
    with blaming(name):
        return _read(text, name, states), name


def _read(text: str, file: str | None, states: int) -> Contents:
    if not text or text.isspace():
        raise FileError(_("the file is empty; expected a pattern, such as RLE or rows of 0 and 1."))
    text = rle.with_header_on_its_line(_unquoted(text))
    if first := _FIRST_LINE.search(text, 0, 4000):
        return _BY_FIRST_LINE[first[1].lower()](text, file)
    if apgcode.CODE.fullmatch(text.strip()):
        return apgcode.read(text, file, states)
    if rle.HEADER.search(text) or _BARE_RUNS.search(text):
        return rle.read(text, file)
    if text.lstrip().startswith("!") or pictures.ROW.search(text):
        return pictures.read_plaintext(text, file)
    if "\0" not in text and (_TABLE_ROW.search(text) or lists.rows_of(text)):
        return pictures.read_table(text, file, states)
    message = _(
        "found {found}, which is no pattern; expected RLE, plaintext, Life 1.05 or 1.06, "
        "macrocell, MCell, an apgcode or rows of 0 and 1."
    )
    raise FileError(message.format(found=quoted(text.strip().partition("\n")[0])))


def _unquoted(text: str) -> str:
    """Without what mail and forums put round a pattern."""
    opening = text[:4000]
    if _QUOTATION.search(opening):
        text = _QUOTATION.sub("", text)
    return _CODE_TAG.sub("", text) if _CODE_TAG.search(_QUOTATION.sub("", opening)) else text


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
    if pattern.rule.states > 2 and format in ("cells", "lif", "mc"):
        message = _("this rule has {states} states and .{format} is written with two; use .rle.")
        raise InputError(message.format(states=pattern.rule.states, format=format))


def insert_figure(filename: files.PathLike, bs: int, i: int, j: int) -> States:
    """The handout's function: bs x bs zeros, the figure's corner at (i, j), counting from 1."""
    i, j = whole_numbers((i, j), 2, "i, j")
    return load(filename, board=Board(bs), at=(i - 1, j - 1)).array()
