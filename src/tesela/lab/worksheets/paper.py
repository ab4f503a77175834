"""Worksheets as PDF, black on white. Lengths are in points."""

from typing import Any

import numpy as np

from tesela import progress
from tesela.i18n import _
from tesela.lab.worksheets.sheets import Card, Rows, Side
from tesela.render.palette import PRINT, Pen
from tesela.render.pdf import Area, draw_scene, draw_shapes, new_pdf, typeset, write
from tesela.render.shapes import Lettering, arrow

_MARGIN, _GAP, _PADDING = 40, 10, 8
_LINE, _TABLE_ROW = 14, 19
_GRID, _WIDE_GRID = (3, 2), (2, 1)  # rows and columns of cards on a page
_GIVEN_SHARE = 0.4  # of a card's width, where the rest is left for drawing


def as_pdf(sides: list[Side], title: str, paper: str | None) -> bytes:
    pdf = new_pdf(paper)
    pdf.set_title(title)
    pdf.set_margin(_MARGIN)
    pdf.c_margin = 0  # or text starts a little to the right of where it is put
    for done, side in enumerate(sides):
        rows, cols = _WIDE_GRID if side.wide else _GRID
        for first in range(0, len(side.cards), rows * cols):
            progress.report(_("laying out pages"), done, len(sides))
            pdf.add_page()
            _heading(pdf, side)
            if side.instructions and not first:
                _introduction(pdf, side.instructions)
            for card, area in zip(side.cards[first:], _areas(pdf, rows, cols), strict=False):
                _card(pdf, card, area)
    return bytes(pdf.output())


def _heading(pdf: Any, side: Side) -> None:
    right, baseline = pdf.w - _MARGIN, _MARGIN + 14
    pdf.set_font("Helvetica", "B", 16)
    pdf.text(_MARGIN, baseline, typeset(side.title))
    pdf.set_font("Helvetica", "", 8)
    edition = typeset(side.edition)
    pdf.text(right - pdf.get_string_width(edition), baseline, edition)
    pdf.set_line_width(1.2)
    pdf.line(_MARGIN, baseline + 7, right, baseline + 7)
    pdf.set_line_width(0.5)
    pdf.set_y(baseline + 7 + _GAP)


def _introduction(pdf: Any, instructions: str) -> None:
    """Lines for a name and a date, and what to do."""
    baseline, date_starts = pdf.y + 16, _MARGIN + 0.72 * pdf.epw
    fields = (_("Name"), _MARGIN, date_starts - _GAP), (_("Date"), date_starts, pdf.w - _MARGIN)
    pdf.set_font("Helvetica", "", 10.5)
    for word, left, right in fields:
        pdf.text(left, baseline, typeset(word))
        pdf.line(left + pdf.get_string_width(typeset(word)) + 6, baseline, right, baseline)
    pdf.set_xy(_MARGIN, baseline + _GAP)
    pdf.multi_cell(pdf.epw, _LINE, typeset(instructions), align="L")
    pdf.set_y(pdf.y + _GAP)


def _areas(pdf: Any, rows: int, cols: int) -> list[Area]:
    """The rest of the page, shared out row by row."""
    across = (pdf.epw + _GAP) / cols
    down = (pdf.h - _MARGIN - pdf.y + _GAP) / rows
    return [
        Area(_MARGIN + col * across, pdf.y + row * down, across - _GAP, down - _GAP)
        for row in range(rows)
        for col in range(cols)
    ]


def _card(pdf: Any, card: Card, area: Area) -> None:
    pdf.rect(*area)
    left, width = area.left + _PADDING, area.width - 2 * _PADDING
    pdf.set_font("Helvetica", "", 10.5)
    pdf.set_xy(left, area.top + _PADDING)
    pdf.multi_cell(width, _LINE, typeset(f"{card.number}.  {card.words}"), align="L")
    top, bottom = pdf.y, area.top + area.height - 2
    if card.table:
        bottom -= _TABLE_ROW * len(card.table) + _PADDING
        _table(pdf, card.table, left, bottom, width)
    pictures_width = area.width * (_GIVEN_SHARE if card.leaves_room else 1)
    _pictures(pdf, card, Area(area.left + 2, top, pictures_width - 4, bottom - top))


def _pictures(pdf: Any, card: Card, area: Area) -> None:
    """Side by side, with an arrow between each and the next."""
    across = (area.width + _GAP) / len(card.scenes)
    width = across - _GAP
    for index, scene in enumerate(card.scenes):
        left = area.left + index * across
        draw_scene(pdf, scene, area._replace(left=left, width=width))
        if index:
            between = arrow(np.array([-_GAP, 0.0]), np.zeros(2), Pen.TEXT)
            draw_shapes(pdf, between, (left, area.top + area.height / 2), 1, PRINT)


def _table(pdf: Any, rows: Rows, left: float, top: float, width: float) -> None:
    """Each column is as wide as its heading asks, so that a key's table is like its question's."""
    letters = np.array([len(heading) + 2 for heading in rows[0]])
    widths = letters / letters.sum() * width
    lefts = left + widths.cumsum() - widths
    for number, row in enumerate(rows):
        row_top = top + number * _TABLE_ROW
        for text, cell_left, cell_width in zip(row, lefts.tolist(), widths.tolist(), strict=True):
            pdf.rect(cell_left, row_top, cell_width, _TABLE_ROW)
            middle = cell_left + cell_width / 2, row_top + _TABLE_ROW / 2
            write(pdf, Lettering(text, *middle, 9 if number else 8, Pen.TEXT, centred=True))
