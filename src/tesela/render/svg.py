"""Shapes as SVG."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from tesela.cleaning import printable
from tesela.render.page import Page
from tesela.render.palette import Palette, Pen, css_colours, palette_for
from tesela.render.rasterising import rasteriser
from tesela.render.shapes import Bitmap, Polygons, Shape
from tesela.scene import Scene


def as_svg(scene: Scene, theme: str) -> str:
    page = Page.fitting(scene, theme=theme)
    return shapes_as_svg(
        page.shapes(scene, theme), page.width, page.height, palette_for(scene, theme)
    )


def shapes_as_svg(shapes: Iterable[Shape], width: int, height: int, theme: Palette) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="system-ui, sans-serif">',
            f'<rect width="100%" height="100%" fill="{css_colours(theme)[Pen.PAPER]}"/>',
            *(_element(shape, theme) for shape in shapes),
            "</svg>\n",
        ]
    )


def _element(shape: Shape, theme: Palette) -> str:
    if isinstance(shape, Bitmap):
        return _image(shape, theme)
    fill = css_colours(theme)[shape.ink]
    if isinstance(shape, Polygons):
        count, corners, _xy = shape.corners.shape
        outline = "M" + " ".join(["%g,%g"] * corners) + "z"
        path = outline * count % tuple(shape.corners.round(2).ravel().tolist())
        return f'<path fill="{fill}" d="{path}"/>'
    centred = ' text-anchor="middle" font-weight="600"' if shape.centred else ""
    return (
        f'<text x="{shape.x:g}" y="{shape.baseline:g}" font-size="{shape.size:.3g}" '
        f'fill="{fill}"{centred}>{escape(printable(shape.text))}</text>'
    )


def _image(bitmap: Bitmap, theme: Palette) -> str:
    png = rasteriser().bitmap_as_png(bitmap, theme)
    return (
        f'<image x="{bitmap.left}" y="{bitmap.top}" width="{bitmap.width}" '
        f'height="{bitmap.height}" preserveAspectRatio="none" style="image-rendering:pixelated" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
    )
