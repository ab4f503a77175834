"""The rule space as a picture: births down the side, survivals along the top, a dot for each rule.

Low counts matter most to a soup, so they make the widest divisions: the lower half of the map has
B0, every other quarter has B1, and so on. Stripes along the axes show which counts a place has.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tesela import files
from tesela.errors import one_of
from tesela.i18n import _
from tesela.lab.sweeps.ledger import read_columns
from tesela.lab.sweeps.rules import CHAOTIC, DIES, FATES, FREEZES, OSCILLATES, RuleStudy
from tesela.lab.sweeps.summary import number
from tesela.life.rules import as_rule
from tesela.render import THEMES
from tesela.render.palette import Pen
from tesela.render.shapes import Bitmap, Lettering, Shape, box
from tesela.scene import Ink, Inks, shades

MAP_FORMATS = ("png", "svg")

_INKS = {DIES: Pen.BLACK, FREEZES: Ink.ENTRANCE, OSCILLATES: Ink.PATH}
_SIDE, _STRIPE, _MARGIN, _TITLE = 1024, 13, 28, 44  # pixels
_FINEST = 9  # binary digits that an axis can show


def save_rule_map(
    study: RuleStudy,
    csv: files.PathLike,
    path: files.PathLike,
    format: str | None = None,
    *,
    theme: str | None = None,
) -> None:
    """Draw the rows that a sweep of rules wrote to `csv`, as PNG or SVG."""
    from tesela.render.raster import shapes_as_png
    from tesela.render.svg import shapes_as_svg

    chosen = one_of(format or files.extension(path), MAP_FORMATS, "format")
    digits = min(study.counts, _FINEST)
    left = _MARGIN + 24 + _STRIPE * digits
    top = left + _TITLE - 20
    dots, fates = rule_dots(study, csv)
    title = _(
        "{0.size[0]}x{0.size[1]} {0.cells} cells, {0.surface}: a soup after {1:,} generations"
    )
    shapes = [
        Lettering(title.format(study.board, study.steps), left, _MARGIN, 20, Pen.TEXT),
        box(left - 1, top - 1, _SIDE + 2, _SIDE + 2, Pen.EDGE),
        Bitmap(dots, left, top, _SIDE, _SIDE),
        *_landmark(study, digits, left, top),
        *_axes(digits, left, top),
        *_legend(fates, left, top + _SIDE + 30),
    ]
    paint = shapes_as_png if chosen == "png" else shapes_as_svg
    size = left + _SIDE + _MARGIN + 12, top + _SIDE + 64
    files.write(path, paint(shapes, *size, one_of(theme or "light", THEMES, "theme")))


def rule_dots(study: RuleStudy, csv: files.PathLike) -> tuple[Inks, Counter[str]]:
    """The map's inks, and how many rules met each fate. A small sample gets larger dots."""
    jobs, inks, fates = [], [], Counter[str]()
    ramp = shades(np.linspace(0, 1, 101)).tolist()
    for job, fate, activity in read_columns(csv, ["job", "fate", "activity"]):
        jobs.append(int(job))
        inks.append(_INKS.get(fate) or ramp[round(100 * min(1, abs(number(activity, csv))))])
        fates[fate] += 1
    digits = min(study.counts, _FINEST, len(jobs).bit_length() // 2 + 3)
    births, survivals = np.divmod(np.array(jobs, np.int64), 1 << study.counts)
    dots = np.full((1 << digits, 1 << digits), Ink.EMPTY, np.uint8)
    dots[_places(births, digits), _places(survivals, digits)] = inks
    return dots, fates


def _places(masks: NDArray[np.int64], digits: int) -> NDArray[np.int64]:
    """The low digits of each number, in reverse."""
    return (masks[:, None] >> np.arange(digits) & 1) @ (1 << np.arange(digits)[::-1])


def _landmark(study: RuleStudy, digits: int, left: int, top: int) -> Iterator[Shape]:
    """A pin in the usual rule for these cells, such as Conway's."""
    rule = as_rule(None, study.board.cells)
    masks = np.array([sum(1 << count for count in half) for half in (rule.birth, rule.survival)])
    y, x = (_places(masks, digits) + 0.5) * _SIDE / (1 << digits) + (top, left)
    width = 12 + 8 * len(rule.name)
    yield box(x - 4, y - 4, 8, 8, Pen.PAPER)
    yield box(x - 2, y - 2, 4, 4, Pen.TEXT)
    yield box(x + 7, y - 9, width, 18, Pen.PAPER)
    yield Lettering(rule.name, x + 7 + width / 2, y, 13, Pen.TEXT, centred=True)


def _axes(digits: int, left: int, top: int) -> Iterator[Shape]:
    for count in range(digits):
        away = 4 + _STRIPE * (digits - count)
        stripe = np.tile(np.array([Pen.GRID, Pen.FAINT_TEXT], np.uint8), 1 << count)
        yield Bitmap(stripe[None, :], left, top - away, _SIDE, _STRIPE - 2)
        yield Bitmap(stripe[:, None], left - away, top, _STRIPE - 2, _SIDE)
        middle = away - _STRIPE / 2 + 1
        yield Lettering(f"S{count}", left + _SIDE + 6, top - middle, 11, Pen.TEXT)
        yield Lettering(str(count), left - middle, top + _SIDE + 12, 11, Pen.TEXT, centred=True)
    yield Lettering("B", left - _STRIPE * (digits + 1), top + _SIDE + 12, 11, Pen.TEXT, True)


def _legend(fates: Counter[str], left: int, middle: int) -> Iterator[Shape]:
    for place, fate in enumerate(FATES):
        start, label = left + 210 * place, f"{_(fate)} {fates[fate] / max(1, fates.total()):.1%}"
        if fate == CHAOTIC:
            swatch, width = shades(np.linspace(0, 1, 32))[None, :], 64
            label = _("{0}, by activity from 0 to 1").format(label)
        else:
            swatch, width = np.full((1, 1), _INKS[fate], np.uint8), 18
        yield box(start - 1, middle - 10, width + 2, 20, Pen.EDGE)
        yield Bitmap(swatch, start, middle - 9, width, 18)
        yield Lettering(label, start + width + 8, middle, 15, Pen.TEXT)
