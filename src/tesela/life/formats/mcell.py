"""MCell files: tagged lines, with runs much like RLE's."""

import re

from tesela import progress
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life.formats import runs
from tesela.life.formats.contents import Contents
from tesela.life.formats.lines import Lines

_GAMES = ("life", "generations", "larger than life")  # others use the same digits differently
_PREFIXES = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")


def read(text: str, file: str | None) -> Contents:
    contents, data = Contents(), []
    tags: dict[str, str] = {}
    with Lines(text, file) as lines:
        for line in lines:
            tag, rest = (*line.split(None, 1), "")[:2]
            if (tag := tag.upper()) == "#L":
                data.append(_checked(rest))
            elif tag == "#D" or not tag.startswith("#"):
                contents.remark(rest if tag == "#D" else line)
            else:
                tags[tag] = tags.get(tag, "") + rest
                if tag in ("#RULE", "#GOLLY"):
                    contents.rule_line = contents.rule_line or lines.number
    if not data:
        raise FileError(_("found no #L line with cells; the file looks cut short."), file)
    if not text.endswith("\n") or data[-1][-1:].isdigit():
        progress.note(_("the last line is unfinished, so the file may have been cut short."))
    contents.region = runs.decode("".join(data).encode().translate(_PREFIXES))
    contents.rule = _rule(tags, file)
    return contents


def _checked(line: str) -> str:
    if wrong := re.search(r"[^0-9.$A-Xa-j\s]|[a-j](?![A-X])", line):
        message = _("found {found}; a run is a count, then . (dead), A to X, or $ (next row).")
        raise FileError(message.format(found=quoted(wrong[0])))
    return "".join(line.split())


def _rule(tags: dict[str, str], file: str | None) -> str:
    game = tags.get("#GAME", "life")
    rule = tags.get("#GOLLY") or (tags.get("#RULE", "B3/S23") if game.lower() in _GAMES else game)
    if "#BOARD" not in tags or ":" in rule:
        return rule
    if not (size := re.fullmatch(r"(\d+)\s*x\s*(\d+)", tags["#BOARD"].lower())):
        message = _("found {found} after #BOARD; write the width and height, as in 300x200.")
        raise FileError(message.format(found=quoted(tags["#BOARD"])), file)
    return f"{rule}:{'T' if tags.get('#WRAP') == '1' else 'P'}{size[1]},{size[2]}"
