"""Apgcodes, such as xq4_153 for the glider: the picture in bands of five rows, a digit a column.

Under a Generations rule each cell is a number, and each binary digit has a picture.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from tesela.errors import FileError
from tesela.i18n import _
from tesela.life.formats.contents import Contents
from tesela.life.rules import Rule
from tesela.life.storage import regions
from tesela.life.storage.grid import Ints
from tesela.life.storage.regions import Points

CODE = re.compile(r"x([spq])([0-9]{1,18})((?:_(?:[0-9a-xz]|y[0-9a-z])+){1,10})", re.IGNORECASE)
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_AS_DIGITS = _DIGITS.encode().ljust(256)
_GAP = re.compile("0{2,39}")


def _numbers(states: int) -> list[int]:
    """The number of each state, as Catagolue has it. A dying cell counts down the time it has left.

    >>> _numbers(5)
    [0, 1, 10, 6, 2]
    """
    return [0, 1, *(2 + 4 * left for left in reversed(range(states - 2)))]


def read(text: str, file: str | None, states: int) -> Contents:
    code = text.strip().lower()
    kind, number, pictures = CODE.findall(code)[0]
    cells: dict[tuple[int, int], int] = {}
    for bit, picture in enumerate(pictures[1:].split("_")):
        for place in _drawn(picture):
            cells[place] = cells.get(place, 0) | 1 << bit
    if kind == "s" and len(cells) != int(number):
        message = _("the apgcode promises {0} cells and draws {1}; it looks cut short or mistyped.")
        raise FileError(message.format(number, len(cells)), file)
    state_of = {number: state for state, number in enumerate(_numbers(states))}
    if not state_of.keys() >= set(cells.values()):
        message = _("the apgcode has states that a rule of {0} lacks; give its Generations rule.")
        raise FileError(message.format(states), file)
    rows, cols = np.array(list(cells), np.int64).reshape(-1, 2).T
    points = Points(rows, cols, np.array([state_of[each] for each in cells.values()], np.uint8))
    return Contents(regions.from_points(points), name=code, is_object=True)


def _drawn(picture: str) -> Iterator[tuple[int, int]]:
    band = col = 0
    for token in re.findall("y.|.", picture):
        if token == "z":
            band, col = band + 1, 0
        elif token[0] in "wxy":
            col += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
        else:
            yield from ((5 * band + row, col) for row in range(5) if int(token, 32) >> row & 1)
            col += 1


def pictures(cells: Points, sizes: Sequence[int], rule: Rule) -> list[str]:
    """What follows the prefix, for several phases whose cells come one phase after another."""
    starts, phases = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    tops, lefts = (np.minimum.reduceat(each, starts) for each in cells[:2])
    if rule.cells == "triangle":  # a picture starts with a triangle that points up
        lefts -= (tops + lefts) % 2
    places = np.stack([phases, cells.rows - tops[phases], cells.cols - lefts[phases]])
    if rule.states == 2:
        return _layer(places, len(sizes))
    numbers = np.array(_numbers(rule.states))[cells.states]
    bits = range(int(numbers.max()).bit_length())
    layers = [_layer(places[:, numbers >> bit & 1 == 1], len(sizes)) for bit in bits]
    return [re.sub("(_0)+$", "", "_".join(each)) for each in zip(*layers, strict=True)]


def _layer(places: Ints, count: int) -> list[str]:
    """`places` has the phase, the row and the column of each cell."""
    phases, rows, cols = places
    bands, width = int(rows.max(initial=0)) // 5 + 1, int(cols.max(initial=0)) + 1
    digits = np.zeros((count, bands, width + 1), np.uint8)
    np.add.at(digits, (phases, rows // 5, cols), (1 << rows % 5).astype(np.uint8))
    digits[..., width] = _DIGITS.index("z")
    texts = (phase.tobytes().translate(_AS_DIGITS).decode() for phase in digits)
    trimmed = ("z".join(band.rstrip("0") for band in text.split("z")) for text in texts)
    return [_GAP.sub(_gap, text.rstrip("z")) or "0" for text in trimmed]


def _gap(zeros: re.Match[str]) -> str:
    count = len(zeros[0])
    return {2: "w", 3: "x"}.get(count) or "y" + _DIGITS[count - 4]
