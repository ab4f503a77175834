"""Formats that draw the cells in characters: plaintext `.cells`, and tables of 0 and 1."""

import re

import numpy as np

from tesela import progress, tables
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life.bounds import first_cell
from tesela.life.formats.contents import Contents, one_line, remarks, rule_lines
from tesela.life.formats.lines import Lines
from tesela.life.pattern import Pattern
from tesela.life.storage import regions
from tesela.life.storage.grid import Grid, States
from tesela.life.storage.regions import Points, Region
from tesela.limits import BOARD_CELLS, FILE_BYTES

ROW = re.compile(r"^[^\S\n]*[.Oo*](?:[.Oo*]|[^\S\n])*$", re.MULTILINE)


def read_plaintext(text: str, file: str | None) -> Contents:
    contents = Contents()
    rows: dict[int, str] = {}  # by line, with their indentation
    commented = 0
    with Lines(text, file) as lines:
        for line in lines:
            if ROW.fullmatch(line):
                rows[lines.number - commented] = text[lines.start : lines.end].rstrip()
            elif line[0] in "!#" or (not rows and re.search(r"[^\W\dOo]{2}", line)):
                contents.remark(line[1:].removeprefix(" ") if line[0] in "!#" else line)
                commented += 1
            else:
                raise wrong_row(line)
    if rows:
        first = min(rows)
        drawn = dict(zip((line - first for line in rows), _aligned(rows, file), strict=True))
        contents.region = drawn_cells(drawn)
        contents.frame = 0, 0, max(drawn) + 1, max(map(len, drawn.values()))
        _note_oddities(drawn, text)
    elif not text.lstrip().startswith("!"):
        raise wrong_row(text.strip())
    return contents


def wrong_row(line: str) -> FileError:
    message = _("found {found}; a row is made of . for dead cells, and O or * for live ones.")
    return FileError(message.format(found=quoted(line)))


def _aligned(rows: dict[int, str], file: str | None) -> list[str]:
    """The rows without their indentation. A space could also mean a dead cell, so it is checked."""
    bare = ["".join(row.split()) for row in rows.values()]
    shapes = {re.sub(r"\S", "x", row) for row in rows.values()}
    longest = max(shapes, key=len)
    dotted = any("." in row for row in bare) or len(shapes) == 1
    if not dotted and any(" x" in shape.strip() for shape in shapes):
        longest = ""
    if not all(map(longest.startswith, shapes)) and not (dotted and len(set(map(len, bare))) == 1):
        message = _("the rows are spaced unevenly; line them up, with a . for each dead cell.")
        raise FileError(message, file)
    return bare


def _note_oddities(drawn: dict[int, str], text: str) -> None:
    *others, last = drawn.values()
    padded = len(set(map(len, others))) == 1 and any(row.endswith(".") for row in others)
    if padded and len(drawn) <= max(drawn):
        progress.note(_("blank lines between the rows are read as rows of dead cells."))
    if padded and len(last) < len(others[0]) and not text.endswith("\n"):
        progress.note(_("the last line is unfinished, so the file may have been cut short."))


def drawn_cells(rows: dict[int, str]) -> Region:
    """The cells of rows of characters, which start at column 0. Only a dot is dead."""
    lengths = np.array([len(row) for row in rows.values()], np.int64)
    live = np.flatnonzero(np.frombuffer("".join(rows.values()).encode(), np.uint8) != ord("."))
    which = np.searchsorted(np.cumsum(lengths), live, side="right")
    places = np.array(list(rows), np.int64)[which], live - (np.cumsum(lengths) - lengths)[which]
    return regions.from_points(Points(*places, np.ones(live.size, np.uint8)))


def write_plaintext(pattern: Pattern) -> str:
    box, first = regions.enclosing(pattern.box), first_cell(pattern.board)
    FILE_BYTES.check(box[2] * (box[3] + 1))
    position = f"{box[0] + first[0]},{box[1] + first[1]}"
    if pattern.bounds is not None and position == "0,0":
        position = "+0,+0"  # on a board, saying nothing would mean its middle
    said = remarks(
        pattern, rule=pattern.full_rule, generation=pattern.generation, position=position
    )
    lines = [f"!Name: {one_line(pattern.name)}", *(f"! {line}" for line in said)]
    lines += rule_lines(pattern)
    head = "".join(line.rstrip() + "\n" for line in lines)
    return head + _as_text(np.array(list(b".O"), np.uint8)[pattern.region.window(*box)])


def _as_text(characters: States) -> str:
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()


def read_table(text: str, file: str | None, states: int) -> Contents:
    table = tables.read_table(text, file, packed=states <= 10)
    remedy = _("a cell is 0 (dead) or 1 (live).")
    if states > 2:
        remedy = _("under this rule a cell is 0 to {most}.").format(most=states - 1)
    table.require((table.values >= 0) & (table.values < states), remedy)
    array = table.rectangle().astype(np.uint8)
    return Contents(Grid.of(array), (0, 0, len(array), array.shape[1]), table=True)


def write_table(pattern: Pattern) -> str:
    board = pattern.board
    rows, cols = regions.enclosing(pattern.box)[2:] if board is None else (board.rows, board.cols)
    BOARD_CELLS.check(rows * cols)
    FILE_BYTES.check(2 * rows * cols)
    array = pattern.array() if rows else np.full((1, 1), pattern.background, np.uint8)
    if pattern.rule.states > 10:
        return "".join(" ".join(map(str, row.tolist())) + "\n" for row in array)
    spaced = np.full((len(array), 2 * array.shape[1] - 1), ord(" "), np.uint8)
    spaced[:, ::2] = array + ord("0")
    return _as_text(spaced)
