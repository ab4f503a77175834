"""Tables of numbers as people save and type them, and CSV that is safe in a spreadsheet.

Life's 0/1 tables, `labe.dat` and 2048 boards are all read here.
"""

import csv
import io
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tesela import lists, progress
from tesela.errors import FileError, blaming, quoted
from tesela.i18n import _
from tesela.lists import Row

_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]*)?([eE][+-]?[0-9]+)?")
_SPACED_DIGITS = re.compile(r"\d\s+\d")
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@])')
# Octave's header is comments. A spreadsheet's #N/A or #DIV/0! is a slip in a row.
_COMMENT = re.compile(r"%|#(?!N/[AD]\b|[¡¿]?[A-Z/0]+[!?])")
_WORD = re.compile(r"[^\W\d]{3}")
_TRUTHS = {"true": 1, "false": 0, "verdadero": 1, "falso": 0}
_INFINITY = re.compile(r"\+?(inf(inity)?|∞)", re.IGNORECASE)
# What programs print in place of a number. A row of these is a faulty row, and no title.
_NO_NUMBER = re.compile(r"null|none|nil|nan?|undefined|-?inf(inity)?|#n/[ad]", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """The numbers of a file in reading order, and where each row of them stood."""

    values: NDArray[Any]  # whole numbers, unless fractions were asked for
    ends: NDArray[np.int64]  # how many values there are up to the end of each row
    lines: NDArray[np.int64]  # the line of each row, from 1
    file: str | None

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.ends, prepend=0)

    def error(self, index: int, message: str) -> FileError:
        """An error on the line of the value with this index."""
        row = min(int(np.searchsorted(self.ends, index, side="right")), len(self.lines) - 1)
        return FileError(message, self.file, int(self.lines[row]))

    def require(self, valid: NDArray[np.bool_], remedy: str) -> None:
        """Refuse the first value that is not `valid`, saying what would be."""
        if not valid.all():
            index = int(valid.argmin())
            message = _("found {found}; {remedy}").format(found=self.values[index], remedy=remedy)
            raise self.error(index, message)

    def rectangle(self) -> NDArray[Any]:
        """The values as rows and columns; ragged rows are an error."""
        lengths = self.lengths
        row = int((lengths != lengths[0]).argmax())
        if row:
            message = _("this row has {found} values and the first has {first}; make them equal.")
            raise self.error(
                self.ends[row] - 1, message.format(found=lengths[row], first=lengths[0])
            )
        return self.values.reshape(len(lengths), -1)


def read_table(
    text: str, file: str | None = None, *, packed: bool = False, fractions: bool = False
) -> Table:
    """Read rows of numbers, or a nested list, passing over titles, comments and empty rows.

    With `packed`, a row that is one run of digits holds a value per digit. With `fractions`,
    a number need not be whole, and may be `inf`.

    >>> read_table("Glider\\n0;1;0\\n\\n1.0e+00 0 0\\n1, 1, 1").rectangle().tolist()
    [[0, 1, 0], [1, 0, 0], [1, 1, 1]]
    """
    with blaming(file):
        listed = lists.rows_of(text)
    numbered = enumerate(io.StringIO(text, newline=None), 1)
    return table_of(listed or map(Row._make, numbered), file, packed=packed, fractions=fractions)


def table_of(
    rows: Iterable[Row], file: str | None = None, *, packed: bool = False, fractions: bool = False
) -> Table:
    """`read_table`, for rows that have been found already."""
    values: array[Any] = array("d" if fractions else "q")
    ends, lines = array("q"), array("q")
    blanks = set()
    as_number = _real if fractions else _whole
    for number, line in _below_titles(_filled(rows)):
        try:
            values.extend(map(as_number, line if packed and line.isdigit() else _fields(line)))
        except ValueError as error:
            raise FileError(str(error), file, number) from None
        ends.append(len(values))
        lines.append(number)
        blanks.add(_blank_columns(line))
        if len(blanks) > 1:
            raise FileError(_blank_message(), file, number)
    if not values:
        raise FileError(_("found no numbers; expected rows of numbers, as in 0 1 0."), file)
    return Table(np.asarray(values), np.asarray(ends), np.asarray(lines), file)


def _blank_columns(line: str) -> tuple[int, ...]:
    """An empty column is passed over, but only if it is empty in every row."""
    margin = len(line) - len(line.lstrip(",;"))
    if "\t\t" not in line:
        return (margin,)
    return margin, *(column for column, field in enumerate(line.split("\t")) if not field)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, raw in rows:
        line = raw.strip().rstrip(",; \t")
        if line.strip('",; \t') and not _COMMENT.match(line):
            yield Row(number, line)


def _below_titles(rows: Iterator[Row]) -> Iterator[Row]:
    for row, below in pairwise(chain(rows, [Row(0, "")])):
        if not is_title(row.text):
            return chain([row], [below] if below.text else [], rows)
        if _could_be_a_row(row.text, beside=below.text):
            progress.note(_("line {0} is taken as a title, not as a row.").format(row.line))
    return rows


def is_title(line: str) -> bool:
    """Words, a ruler or column names. A row with a slip in it is none: it must be an error."""
    fields = _loose_fields(line)
    values = sum(map(_is_value, fields))
    names = not values and len(set(fields)) == len(fields) > 1 and fields[0][0].isalpha()
    ruler = len(line) > 2 and not line.strip("-=")
    words = any(_WORD.search(field) and not _is_value(field) for field in fields)
    return names or ruler or (words and 2 * values <= len(fields))


def _could_be_a_row(title: str, beside: str) -> bool:
    fields = _loose_fields(title)
    is_numbered_title = not any(map(_is_value, fields[:-1]))  # as in "Pattern number 1"
    return len(fields) == len(_loose_fields(beside)) and not is_numbered_title


def _loose_fields(line: str) -> list[str]:
    return re.findall(r'[^\s,;"]+', line[:1000])


def _is_value(field: str) -> bool:
    return bool(_NUMBER.fullmatch(field) or _NO_NUMBER.fullmatch(field)) or field.lower() in _TRUTHS


def _fields(line: str) -> list[str]:
    """Beside semicolons or spaces, a comma is a decimal comma."""
    if ";" in line:
        return line.lstrip(";").split(";")
    if "," in line and not _SPACED_DIGITS.search(line):
        return line.lstrip(",").split(",")
    return line.split()


@lru_cache(maxsize=256)
def _whole(field: str) -> int:
    text = _unquoted(field)
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if len(text) < 40 and _NUMBER.fullmatch(text):
        value = int(text) if text.isdigit() else float(text.replace(",", "."))
        if abs(value) < 2**63 and value == int(value):
            return int(value)
    message = _("found {found}; expected whole numbers with spaces, commas or semicolons between.")
    raise ValueError(message.format(found=quoted(text)))


def _real(field: str) -> float:
    text = _unquoted(field)
    if _INFINITY.fullmatch(text):
        return np.inf
    if _NUMBER.fullmatch(text) or _NUMBER.fullmatch("0" + text):
        return float(text.replace(",", "."))
    message = _("found {found}; expected numbers with spaces, commas or semicolons between.")
    raise ValueError(message.format(found=quoted(text)))


def _unquoted(field: str) -> str:
    text = field.strip().strip("\"'").strip()
    if not text:
        raise ValueError(_blank_message())
    return text


def _blank_message() -> str:
    return _("found an empty cell; write a number in every cell, such as 0.")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe first.

    >>> csv_text([["=1+1", -3, None]])
    "'=1+1,-3,\\n"
    """
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return out.getvalue()


def inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    # A Spanish spreadsheet splits at semicolons, so a formula could start after one too.
    return _FORMULA.sub(lambda start: f"{start[0]}'", value)
