"""Thin walls in box-drawing characters. Lines of cells between the lines of posts are optional.

┌───┬───┐      ┌─┬─┐
    │          ╷ ╵ ╵
│   ╵   │      └───┘
│       │
└───────┘
"""

import re
import unicodedata

import numpy as np

from tesela.errors import FileError
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.lists import Row, lines_of
from tesela.maze.arrays import CENTRES, ENTRANCE, EXIT, FREE, WALL, Codes, Draft
from tesela.maze.formats import blocks, grids, thin

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8  # the arms of a character
_MARK = 16  # times the code of an entrance or an exit
_ARMS_BY_WORD = {
    "UP": _UP,
    "DOWN": _DOWN,
    "LEFT": _LEFT,
    "RIGHT": _RIGHT,
    "VERTICAL": _UP | _DOWN,
    "HORIZONTAL": _LEFT | _RIGHT,
}
_UPRIGHT, _LEVEL = _UP | _DOWN, _LEFT | _RIGHT
_BOX = re.compile("[\u2500-\u2570\u2574-\u257f]")  # all but the three diagonals
_LONGEST_UNDERLINE = 500  # of a title


def _arms(character: str) -> int:
    words = set(unicodedata.name(character).split())
    return sum(arms for word, arms in _ARMS_BY_WORD.items() if word in words)


_CODES = {each: _arms(each) for each in _BOX.findall("".join(map(chr, range(0x2500, 0x2580))))}
_CODES |= {" \xa0.*x·•+": FREE, "S": _MARK * ENTRANCE, "EG": _MARK * EXIT}


def recognises(opening: str) -> bool:
    """The opening of a very wide maze holds little more than its top wall."""
    counts = [len(_BOX.findall(line)) for line in opening.split("\n")]
    return sum(map(bool, counts)) > 2 or "┐" in opening or max(counts) > _LONGEST_UNDERLINE


def read(text: str) -> Draft:
    rows = _drawing(text)
    remedy = _("draw walls with box-drawing characters, S for the entrance and E for an exit.")
    drawn = grids.decoded(rows, max(len(row.text.rstrip()) for row in rows), _CODES, remedy)
    cell_lines = drawn[1::2] % _MARK
    spaced = len(rows) % 2 == 1 and bool(np.isin(cell_lines, (FREE, _UPRIGHT)).all())
    levels = drawn[::2] if spaced else drawn
    posts = _posts(drawn)
    if len(levels) < 2 or len(posts) < 2:
        raise FileError(_("the maze is cut short; it needs an outer wall."), line=rows[-1].line)
    if (levels >= _MARK).any() or (drawn[:, posts] >= _MARK).any():
        # A mark stands in line with the walls, so every character is a cell.
        return blocks.read(_BOX.sub("#", text))
    codes = np.full((2 * len(levels) - 1, 2 * len(posts) - 1), WALL, np.uint8)
    codes[::2, 1::2] = _level_walls(levels, posts)
    if spaced:
        codes[1::2, ::2] = cell_lines[:, posts] == _UPRIGHT
        codes[CENTRES] = np.maximum.reduceat(drawn[1::2] // _MARK, posts[:-1], axis=1)
        grids.check_one_entrance(codes[CENTRES], rows[1::2])
    else:
        codes[1::2, ::2] = (levels[:-1, posts] & _DOWN > 0) & (levels[1:, posts] & _UP > 0)
        codes[CENTRES] = FREE
    return thin.draft_of(codes)


def _drawing(text: str) -> list[Row]:
    """From the first line with a corner or an upright to the last, so not a title's underline."""
    lines = lines_of(text.expandtabs())
    walled = [row.line for row in lines if any(_CODES.get(c, 0) & _UPRIGHT for c in set(row.text))]
    if not walled:
        raise FileError(_("the maze is cut short; it needs an outer wall."))
    above = lines[walled[0] - 2 : walled[0] - 1]
    below = lines[walled[-1] : walled[-1] + 1]
    first = walled[0] - sum(_is_open_border(row, lines[walled[0] - 1]) for row in above)
    last = walled[-1] + sum(_is_open_border(row, lines[walled[-1] - 1]) for row in below)
    rows = lines[first - 1 : last]
    double_spaced = len(rows) > 3 and not any(row.text for row in rows[1::2])
    return rows[::2] if double_spaced else rows


def _is_open_border(row: Row, inner: Row) -> bool:
    """A top or bottom wall with no corners, beside a line that holds no level wall."""
    return bool(_BOX.search(row.text)) and not any(_CODES.get(c, 0) & _LEVEL for c in inner.text)


def _posts(drawn: Codes) -> Ints:
    """The columns where walls meet, which are evenly spaced."""
    arms = drawn % _MARK
    is_post = (arms != FREE) & (arms != _LEVEL)
    columns = np.flatnonzero(is_post.any(axis=0))
    pitch = int(np.gcd.reduce(np.diff(columns))) or 1
    return np.arange(columns[0], columns[-1] + 1, pitch)


def _level_walls(levels: Codes, posts: Ints) -> Codes:
    if posts[1] - posts[0] == 1:
        return ((levels[:, posts[:-1]] & _RIGHT > 0) & (levels[:, posts[1:]] & _LEFT > 0)).view(
            "u1"
        )
    between = (levels & _LEVEL > 0).view(np.uint8)
    between[:, posts] = FREE
    return np.maximum.reduceat(between[:, : posts[-1]], posts[:-1], axis=1)
