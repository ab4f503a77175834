"""Shapes as PDF, through fpdf2. Lengths on paper are in points."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tesela.cleaning import printable
from tesela.errors import import_extra
from tesela.i18n import language
from tesela.render import checked_paper
from tesela.render.page import Page
from tesela.render.palette import PRINT, Palette, Pen, colours, palette_for
from tesela.render.shapes import Bitmap, Lettering, Polygons, Shape, box
from tesela.scene import Scene

_ENCODING = "windows-1252"  # of Helvetica, which every reader of PDF has
_MARGIN = 24  # a picture has a margin of its own too
_LARGEST_SCALE = 1.5  # points per pixel; a small board need not fill the paper


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def as_pdf(scenes: Iterable[Scene], theme: str, paper: str | None = None) -> bytes:
    """A page for each scene. A wide picture turns the paper on its side."""
    pdf = new_pdf(paper)
    for scene in scenes:
        page = Page.fitting(scene, theme=theme)
        pdf.add_page("landscape" if page.width > 1.2 * page.height else "portrait")
        inside = Area(_MARGIN, _MARGIN, pdf.w - 2 * _MARGIN, pdf.h - 2 * _MARGIN)
        draw_scene(pdf, scene, inside, theme)
    return bytes(pdf.output())


def new_pdf(paper: str | None) -> Any:
    """An FPDF with no pages."""
    pdf = import_extra("fpdf", "class").FPDF(unit="pt", format=checked_paper(paper))
    pdf.core_fonts_encoding = _ENCODING
    pdf.alias_nb_pages(None)  # or a "{nb}" in a title would become the number of pages
    pdf.set_auto_page_break(False)
    pdf.set_lang(language())
    pdf.set_creator("Tesela")
    return pdf


def typeset(text: str) -> str:
    """Text that the font can show: a letter that it lacks becomes a question mark."""
    return printable(text).encode(_ENCODING, "replace").decode(_ENCODING)


def draw_scene(pdf: Any, scene: Scene, area: Area, theme: str = PRINT) -> None:
    """Draw a scene as large as fits the area, in its middle."""
    page = Page.fitting(scene, theme=theme)
    size, room = np.array([page.width, page.height]), np.array([area.width, area.height])
    scale = min(float((room / size).min()), _LARGEST_SCALE)
    left, top = ((area.left, area.top) + (room - size * scale) / 2).tolist()
    ground = [] if theme == PRINT else [box(0, 0, page.width, page.height, Pen.PAPER)]
    draw_shapes(
        pdf, [*ground, *page.shapes(scene, theme)], (left, top), scale, palette_for(scene, theme)
    )


def draw_shapes(
    pdf: Any, shapes: Iterable[Shape], corner: tuple[float, float], scale: float, theme: Palette
) -> None:
    left, top = corner
    for shape in shapes:
        if isinstance(shape, Bitmap):
            place = left + shape.left * scale, top + shape.top * scale
            pdf.image(
                shape.image(colours(theme)), *place, shape.width * scale, shape.height * scale
            )
        elif isinstance(shape, Polygons):
            pdf.set_fill_color(*colours(theme)[shape.ink].tolist())
            for outline in (corner + shape.corners * scale).tolist():
                pdf.polygon(outline, style="F")
        else:
            x, y = left + float(shape.x) * scale, top + float(shape.y) * scale
            pdf.set_text_color(*colours(theme)[shape.ink].tolist())
            write(pdf, shape._replace(x=x, y=y, size=float(shape.size) * scale))
    pdf.set_text_color(0)


def write(pdf: Any, lettering: Lettering) -> None:
    text = typeset(lettering.text).replace("\n", " ")
    pdf.set_font("Helvetica", "B" if lettering.centred else "", lettering.size)
    indent = -pdf.get_string_width(text) / 2 if lettering.centred else 0
    pdf.text(lettering.x + indent, lettering.baseline, text)
