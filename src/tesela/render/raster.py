"""Shapes as pixels: PNG and GIF.

A picture is painted in inks, one byte per pixel. Small cells need nothing more, which makes
their GIFs quick; large ones are painted oversize and reduced, to smooth their slanted sides.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tesela.render.drawing import as_bitmap
from tesela.render.page import Page, gif_pages
from tesela.render.palette import FADES, Palette, Pen, colours, palette_for
from tesela.render.rasterising import gif_delays
from tesela.render.shapes import Bitmap, Lettering, Polygons, Shape
from tesela.scene import Animation, Scene

# Pillow's own font has no accents, so the usual ones of Linux, Windows and macOS come first.
_FONTS = ("DejaVuSans.ttf", "LiberationSans-Regular.ttf", "segoeui.ttf", "Helvetica.ttc")
_MOST_OVERSIZE_PIXELS = 2**25
# For each amount by which a letter covers a pixel: its ink, and whether it is worth painting.
_FADE_OF = bytes(Pen.FADE + level * FADES // 256 for level in range(256))
_SHOWS = [255 * (ink > Pen.FADE) for ink in _FADE_OF]


def as_png(scene: Scene, theme: str) -> bytes:
    return _png(_paint_page(Page.fitting(scene), scene, theme, oversize=4))


def shapes_as_png(shapes: Iterable[Shape], width: int, height: int, theme: str) -> bytes:
    return _png(_paint(shapes, width, height, theme, oversize=2))


def bitmap_as_png(bitmap: Bitmap, theme: Palette) -> bytes:
    return _png(bitmap.image(colours(theme)))


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def as_gif(animation: Animation, theme: str) -> bytes:
    return encode_gif(gif_frames(animation, theme), animation.seconds)


def gif_frames(animation: Animation, theme: str) -> Iterator[Image.Image]:
    for page, scene in gif_pages(animation):
        image = _paint_page(page, scene, theme, oversize=2)
        yield image if image.mode == "P" else image.quantize(255, Image.Quantize.MAXCOVERAGE)


def encode_gif(frames: Iterator[Image.Image], seconds: float) -> bytes:
    out = io.BytesIO()
    timed = _with_delays(frames, seconds)
    next(timed).save(out, "GIF", save_all=True, append_images=timed, loop=0, optimize=False)
    return out.getvalue()


def _with_delays(frames: Iterator[Image.Image], seconds: float) -> Iterator[Image.Image]:
    for frame, milliseconds in zip(frames, gif_delays(seconds), strict=False):
        frame.info["duration"] = milliseconds
        yield frame


def _paint_page(page: Page, scene: Scene, theme: str, oversize: int) -> Image.Image:
    if as_bitmap(scene.board, page.view(scene).scale) and not (scene.tree or page.code):
        oversize = 1
    palette = palette_for(scene, theme)
    return _paint(page.shapes(scene, theme), page.width, page.height, palette, oversize)


def _paint(
    shapes: Iterable[Shape], width: int, height: int, theme: Palette, oversize: int
) -> Image.Image:
    oversize = max(1, min(oversize, int((_MOST_OVERSIZE_PIXELS / width / height) ** 0.5)))
    image = Image.new("P", (width * oversize, height * oversize), int(Pen.PAPER))
    image.putpalette(colours(theme).tobytes())
    pen, letterings = ImageDraw.Draw(image), []
    for shape in shapes:
        if isinstance(shape, Polygons):
            _fill(pen, shape, oversize)
        elif isinstance(shape, Bitmap):
            size = (shape.width * oversize, shape.height * oversize)
            cells = Image.frombytes("P", shape.inks.shape[::-1], shape.inks.tobytes())
            cells = cells.resize(size, Image.Resampling.NEAREST)
            image.paste(cells, (shape.left * oversize, shape.top * oversize))
        else:
            letterings.append(shape)
    if oversize > 1:
        image = image.convert("RGB").reduce(oversize)
    for lettering in letterings:
        _write(image, lettering, theme)
    return image


def _fill(pen: ImageDraw.ImageDraw, polygons: Polygons, oversize: int) -> None:
    for start in range(0, len(polygons.corners), 10_000):
        corners = polygons.corners[start : start + 10_000] * oversize
        if oversize > 1:  # Pillow fills the pixels at both ends of a span, so pull the ends in
            corners = corners - 0.49 * np.sign(corners - corners.mean(axis=1, keepdims=True))
        for outline in corners.reshape(len(corners), -1).tolist():
            pen.polygon(outline, fill=int(polygons.ink))


def _write(image: Image.Image, lettering: Lettering, theme: Palette) -> None:
    font, anchor = _font(round(lettering.size)), "mm" if lettering.centred else "lm"
    text = lettering.text.replace("\n", " ")
    left, top, right, bottom = font.getbbox(text, anchor=anchor)
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, font, anchor)
    corner = (round(lettering.x) + left, round(lettering.y) + top)
    if image.mode == "P":  # inks cannot be blended, but the palette has the blends with paper
        fades = Image.frombytes("P", coverage.size, coverage.tobytes().translate(_FADE_OF))
        image.paste(fades, corner, coverage.point(_SHOWS))
    else:
        image.paste(tuple(colours(theme)[lettering.ink].tolist()), corner, coverage)


@lru_cache(maxsize=64)
def _font(size: int) -> Any:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.load_default(size)
