"""Life 1.05, which draws blocks of cells, and Life 1.06, which lists them."""

import re
from array import array

import numpy as np

from tesela import progress
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.bounds import first_cell
from tesela.life.formats.contents import Contents, one_line, remarks, rule_lines
from tesela.life.formats.lines import Lines
from tesela.life.formats.pictures import wrong_row
from tesela.life.pattern import Pattern
from tesela.life.storage import regions
from tesela.life.storage.regions import Points

_PAIR = re.compile(r"([-+]?[0-9]{1,99})[\s,;]+([-+]?[0-9]{1,99})[,;]*")


def read(text: str, file: str | None) -> Contents:
    """One reader serves both, as files often have the other's first line."""
    contents, rows, cols = Contents(placed=True), array("q"), array("q")
    left = row = 0
    begun = False
    with Lines(text, file) as lines:
        for line in lines:
            tag, rest = line[:2].upper(), line[2:].removeprefix(" ")
            if tag == "#P":
                left, row = _pair(rest.strip() or "0 0")
            elif tag == "#R":
                contents.rule, contents.rule_line = rest.strip(), lines.number
            elif line.lower().startswith("#life"):
                begun = True
            elif line[0] == "#" or not begun:
                if line.upper() != "#N":  # which asks for the normal rule
                    contents.remark(rest if tag in ("#D", "#C", "#N") else line.removeprefix("#"))
            elif line[0] in "+-0123456789":
                x, y = _pair(line)
                rows.append(y)
                cols.append(x)
            elif line.strip(".*oO"):
                raise wrong_row(line)
            else:
                cols.extend(left + col for col, cell in enumerate(line) if cell != ".")
                rows.extend([row] * (len(cols) - len(rows)))
                row += 1
            limits.POINTS.check(len(rows))
    if rows and not text.endswith("\n"):
        progress.note(_("the last line is unfinished, so the file may have been cut short."))
    live = np.ones(len(rows), np.uint8)
    contents.region = regions.from_points(Points(np.asarray(rows), np.asarray(cols), live))
    return contents


def _pair(text: str) -> tuple[int, int]:
    if not (match := _PAIR.fullmatch(text)):
        message = _("found {found}; expected two whole numbers, x and then y.")
        raise FileError(message.format(found=quoted(text)))
    x, y = int(match[1]), int(match[2])
    limits.REACH.check(max(abs(x), abs(y)) + 1)
    return x, y


def write(pattern: Pattern) -> str:
    """Life 1.06."""
    region = pattern.region.shifted(*first_cell(pattern.board))
    top, left, *size = regions.enclosing(region.box)
    limits.REACH.check(max(abs(top), abs(left)) + max(size))
    limits.POINTS.check(region.population)
    lines = ["#Life 1.06"] + [f"#D Name: {one_line(pattern.name)}"] * bool(pattern.name)
    lines += [f"#D {line}".rstrip() for line in remarks(pattern, generation=pattern.generation)]
    lines += [f"#R {pattern.full_rule}"] * (pattern.full_rule != "B3/S23")
    lines += rule_lines(pattern)
    for rows, cols, _states in regions.bands(region):
        lines.append("\n".join(map("{} {}".format, (cols + left).tolist(), (rows + top).tolist())))
    return "\n".join(lines) + "\n"
