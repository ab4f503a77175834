"""What the formats that spell a cell as a character share."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.lists import Row
from tesela.maze import limits
from tesela.maze.arrays import ENTRANCE, Codes, second_entrance

_SPANISH_LEGEND = re.compile(
    r"^[ \t]*E ?[:=] ?entrada(?:[;,. ]+S ?[:=] ?salida)?[. \t\r]*$", re.IGNORECASE | re.MULTILINE
)


def with_usual_letters(text: str) -> str:
    """Spanish draws the entrance as E and exits as S. A line that says so swaps them back.

    >>> with_usual_letters("#E S#\\nE: entrada; S: salida")
    '#S E#\\n'
    """
    if "ntrada" not in text and "NTRADA" not in text:  # far quicker than the search, on a big file
        return text
    drawing, legends = _SPANISH_LEGEND.subn("", text)
    return drawing.translate(str.maketrans("ESes", "SEse")) if legends else text


def decoded(rows: Sequence[Row], width: int, codes: Mapping[str, int], remedy: str) -> Codes:
    """A code for each character, in either case. Rows are cut, or padded with blanks, to fit."""
    limits.CELLS.check(len(rows) * width)
    spellings = {each: code for key, code in codes.items() for each in key.upper() + key.lower()}
    foreign = re.compile(f"[^{re.escape(''.join(spellings))}]")
    table, result = str.maketrans(spellings), np.empty((len(rows), width), np.uint8)
    for index, row in enumerate(rows):
        text = row.text[:width].ljust(width)
        if found := foreign.search(text):
            message = _("found {found} in column {column}; {remedy}")
            where = {"found": quoted(found[0]), "column": found.start() + 1}
            raise FileError(message.format(**where, remedy=remedy), line=row.line)
        result[index] = np.frombuffer(text.translate(table).encode("latin-1"), np.uint8)
    return result


def check_one_entrance(codes: Codes, rows: Sequence[Row]) -> None:
    entrances = np.argwhere(codes == ENTRANCE)
    if len(entrances) > 1:
        raise FileError(second_entrance(*entrances[:2]), line=rows[entrances[1, 0]].line)


def as_lines(codes: Codes, characters: str) -> bytes:
    """A line of text for each row, with the character that each code selects."""
    lines = np.full((len(codes), codes.shape[1] + 1), ord("\n"), np.uint8)
    table = characters.encode().ljust(256)
    lines[:, :-1] = np.frombuffer(codes.tobytes().translate(table), np.uint8).reshape(codes.shape)
    return lines.tobytes()


def on_border(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    border = np.ones(shape, bool)
    border[1:-1, 1:-1] = False
    return border


def clumps(mask: NDArray[np.bool_]) -> list[NDArray[np.int64]]:
    """The rows and columns of each group of true entries that touch, in reading order."""
    limits.EXITS.check(int(np.count_nonzero(mask)))
    rows, cols = np.divmod(np.flatnonzero(mask), mask.shape[1])  # far quicker than `argwhere`
    places = list(zip(rows.tolist(), cols.tolist(), strict=True))
    left, groups = set(places), []
    for first in places:
        if first in left:
            left.remove(first)
            group = [first]
            for row, col in group:
                around = {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
                group.extend(around & left)
                left -= around
            groups.append(np.array(sorted(group)))
    return groups


def middles(groups: Sequence[NDArray[np.int64]]) -> list[tuple[int, int]]:
    """The place nearest the middle of each group."""
    nearest = [group[((group - group.mean(axis=0)) ** 2).sum(axis=1).argmin()] for group in groups]
    return [(int(row), int(col)) for row, col in nearest]
