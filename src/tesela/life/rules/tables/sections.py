"""The sections of a rule file, so that an error raised while reading one says where it was."""

import re
from collections.abc import Iterator

from tesela.errors import FileError, InputError, TeselaError, blaming, quoted
from tesela.i18n import _
from tesela.life import limits

_HEADING = re.compile(r"^[ \t]*@([A-Za-z]*).*\n?", re.MULTILINE)
_STATES = re.compile(r"^[ \t]*(n_states|num_states)[ \t]*[:=]", re.MULTILINE)


class Section:
    """In a `with`, gives the lines that hold more than a comment, and places any error."""

    def __init__(self, whole: str, first_line: int, file: str | None) -> None:
        self.whole = whole  # with its heading
        self.first_line, self.file = first_line, file
        self._line = first_line

    def __enter__(self) -> Iterator[str]:
        self._line = self.first_line
        return self._lines()

    def _lines(self) -> Iterator[str]:
        for offset, line in enumerate(self.whole.split("\n")):
            if offset and (bare := line.partition("#")[0].strip()):
                self._line = self.first_line + offset
                yield bare
        self._line = self.first_line

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, TeselaError):
            with blaming(self.file, self._line):
                raise error


def sections_of(text: str, file: str | None, first_line: int) -> dict[str, Section]:
    """The first section with each heading that we use, in the order of the file."""
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    sections: dict[str, Section] = {}
    for heading, end in zip(headings, ends, strict=False):
        name = heading[1].upper()
        if name in ("RULE", "TABLE", "TREE", "COLORS", "NAMES") and name not in sections:
            line = first_line + text.count("\n", 0, heading.start())
            sections[name] = Section(text[heading.start() : end], line, file)
    if sections.keys().isdisjoint(("TABLE", "TREE")) and (stray := _STATES.search(text)):
        line = first_line + text.count("\n", 0, stray.start())
        message = _("found {0} outside any @TABLE or @TREE; check the heading above it.")
        raise FileError(message.format(stray[1]), file, line)
    return sections


def number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise InputError(_("found {found}; expected a whole number.").format(found=quoted(text)))
    return int(text)


def checked_states(digits: str) -> int:
    states = number(digits)
    limits.STATES.check(states)
    if states < 2:
        raise InputError(_("found a rule with {0} states; it needs 2 or more.").format(states))
    return states
