"""A rule as it looks in the rows and columns of the unbounded plane: neighbours and symmetries."""

from functools import cache, lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np

from tesela.geometry import Map
from tesela.i18n import N_
from tesela.life.engines.sparse import against
from tesela.life.rules import Rule
from tesela.life.rules.symmetry import is_symmetric
from tesela.life.storage.grid import Ints

Shift = tuple[int, int]  # rows and columns

# On (row, col). Hexes lie on a sheared array, and so do the centres of triangles.
_QUARTER_TURN, _SQUARE_MIRROR = ((0, 1), (-1, 0)), ((1, 0), (0, -1))
_SIXTH_TURN, _HEX_MIRROR = ((0, 1), (-1, 1)), ((1, 0), (1, -1))


class Symmetry(NamedTuple):
    """A mirror or none, then some turns: quarters on squares, and sixths on the others.

    It keeps the cell (0, 0) in its place, or on triangles the top corner of that cell.
    """

    cells: str
    turns: int
    mirrors: bool

    def __call__(self, rows: Ints, cols: Ints) -> tuple[Ints, Ints]:
        (a, b), (c, d) = _matrix(self)
        if self.cells != "triangle":
            return a * rows + b * cols, c * rows + d * cols
        # The centre of each triangle, in thirds of a side along two of the tiling's lines.
        down = 3 * rows + 2 - (rows + cols) % 2
        along = (3 * cols + down) // 2
        down, along = a * down + b * along, c * down + d * along
        return down // 3, (2 * along - down) // 3


@cache
def _matrix(symmetry: Symmetry) -> list[list[int]]:
    square = symmetry.cells == "square"
    turn, mirror = (_QUARTER_TURN, _SQUARE_MIRROR) if square else (_SIXTH_TURN, _HEX_MIRROR)
    power = np.linalg.matrix_power
    return (power(turn, symmetry.turns) @ power(mirror, int(symmetry.mirrors))).tolist()


def tiling_symmetries(cells: str) -> list[Symmetry]:
    turns = range(4 if cells == "square" else 6)
    return [Symmetry(cells, times, mirrors) for mirrors in (False, True) for times in turns]


@lru_cache(maxsize=16)
def symmetries(rule: Rule) -> list[Symmetry]:
    """Those of the tiling under which the rule stays the same."""
    every = tiling_symmetries(rule.cells)
    if not is_by_scores(rule):
        return [each for each in every if each == every[0] or _keeps_a_table(each, rule)]
    return every if rule.totalistic else [each for each in every if _keeps(each, rule)]


def is_by_scores(rule: Rule) -> bool:
    """Whether its sets of scores tell all about it: it has no table, and no weights of its own."""
    return type(rule) is Rule and not rule.is_weighted


def _keeps_a_table(symmetry: Symmetry, rule: Rule) -> bool:
    """A `Map` cannot turn by a sixth, so on other cells no symmetry is assumed."""
    (yy, yx), (xy, xx) = _matrix(symmetry)
    return rule.cells == "square" and is_symmetric(rule, Map(xx=xx, xy=xy, yx=yx, yy=yy))


def _keeps(symmetry: Symmetry, rule: Rule) -> bool:
    offsets, scores = neighbour_offsets(rule), np.arange(rule.top_score + 1)
    for kind, around in enumerate(offsets):
        centre = np.array([[0, kind]])
        moved_centre = np.stack(symmetry(*centre.T), axis=1)
        moved = np.stack(symmetry(*(centre + around).T), axis=1) - moved_centre
        order = offsets[moved_centre.sum() % len(offsets)].tolist()
        bits = [order.index(offset) for offset in moved.tolist()]
        moved_scores = sum((scores >> old & 1) << new for old, new in enumerate(bits))
        if not np.array_equal(rule.lives, rule.lives[:, moved_scores]):
            return False
    return True


def neighbour_offsets(rule: Rule) -> Ints:
    """For each kind of cell, the (rows, cols) to each of its neighbours."""
    dx, dy = rule.offsets[..., 0], rule.offsets[..., 1]
    return np.stack([dy, (dx + dy) // 2 if rule.cells == "hex" else dx], axis=-1)


def reach(rule: Rule) -> Shift:
    """Cells that are more rows or more columns apart than this share no neighbour."""
    return 2 * rule.radius, 4 if rule.cells == "triangle" else 2 * rule.radius


def resting_background(rule: Rule) -> int:
    """Under B0 the background either blinks or stays live, and then objects are holes in it."""
    return rule.background_after(0, 2)


def rules_in_turn(rule: Rule) -> tuple[Rule, ...]:
    """What the cells that differ from a resting background follow: two rules if it blinks."""
    first = resting_background(rule)
    backgrounds = dict.fromkeys([first, rule.next_background(first)])
    return tuple(against(rule, background) for background in backgrounds)


def speed(cells: str, shift: Shift, period: int) -> tuple[str, str]:
    """A ship's speed and direction. The speed c takes it to a cell that touches, or to a corner.

    >>> speed("square", (0, -2), 4), speed("square", (2, 1), 6), speed("hex", (2, 1), 5)
    (('c/2', 'orthogonal'), ('(2,1)c/6', 'oblique'), ('2c/5', 'diagonal'))
    """
    rows, cols = shift
    if cells == "triangle":
        cols = (rows + cols) // 2
    if cells == "square":
        short, long = sorted((abs(rows), abs(cols)))
        steps = long
    else:  # so many steps along one line of the tiling, and so many along the next
        short, long, steps = sorted((abs(rows), abs(cols), abs(rows - cols)))
    if 0 < short < long:
        return f"({long},{short})c/{period}", N_("oblique")
    common = gcd(steps, period)
    steps, period = steps // common, period // common
    text = f"{steps if steps > 1 else ''}c{f'/{period}' if period > 1 else ''}"
    return text, N_("diagonal") if short else N_("orthogonal")


def fits_tiles(rule: Rule) -> bool:
    """Whether `compiled/tiles.py` can run it. A table over twelve neighbours is too large."""
    small = rule.totalistic or rule.cells != "triangle"
    return is_by_scores(rule) and rule.states == 2 and rule.radius == 1 and small
