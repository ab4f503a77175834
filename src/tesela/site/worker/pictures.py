"""Pictures in and out by the browser's own means. static/canvas.js is the other half."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tesela import limits
from tesela.errors import LimitError
from tesela.i18n import _
from tesela.maze.formats.decoding import Decoded, damaged, on_white
from tesela.render import wire
from tesela.render.page import Page, gif_pages
from tesela.render.palette import Palette, Pen, css_colours, palette_for
from tesela.render.rasterising import gif_delays
from tesela.render.shapes import Bitmap, Polygons, Shape
from tesela.scene import Animation, Scene
from tesela.site.worker.errands import result_of
from tesela.site.worker.headers import size_of

_LUMA = np.array([19595, 38470, 7471], np.uint32)  # of 2**16, for red, green and blue: ITU-R 601


class BrowserPictures:
    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas

    def decoded(self, data: bytes) -> Decoded:
        width, height = size_of(data)
        limits.PICTURE_PIXELS.check(width * height)
        image = result_of(self._canvas.decode(data))
        if image is None:
            raise damaged()
        pixels = np.frombuffer(image.data.to_bytes(), np.uint8)
        channels = tuple(np.moveaxis(on_white(pixels.reshape(image.height, image.width, 4)), 2, 0))
        weighted = sum(share * channel for share, channel in zip(_LUMA, channels, strict=True))
        grey = np.asarray((weighted + 2**15) >> 16, np.uint8)
        return Decoded(grey, np.bincount(grey.ravel(), minlength=256).astype(np.int64), channels)

    def as_png(self, scene: Scene, theme: str) -> bytes:
        return self._png(_page_packet(Page.fitting(scene), scene, theme))

    def bitmap_as_png(self, bitmap: Bitmap, theme: Palette) -> bytes:
        height, width = bitmap.inks.shape
        return self._png(_packet([Bitmap(bitmap.inks, 0, 0, width, height)], width, height, theme))

    def _png(self, packet: bytes) -> bytes:
        png = result_of(self._canvas.encodePng(packet))
        if png is None:
            raise LimitError(_("this picture is too large for this browser; save a smaller board."))
        return png.to_bytes()

    def as_gif(self, animation: Animation, theme: str) -> bytes:
        gif = self._canvas.startGif()
        frames = zip(gif_pages(animation), gif_delays(animation.seconds), strict=False)
        for (page, scene), milliseconds in frames:
            gif.add(_page_packet(page, scene, theme), milliseconds)
        return gif.finish().to_bytes()


def _page_packet(page: Page, scene: Scene, theme: str) -> bytes:
    return _packet(page.shapes(scene, theme), page.width, page.height, palette_for(scene, theme))


def _packet(shapes: Iterable[Shape], width: int, height: int, theme: Palette) -> bytes:
    sheet = {"width": width, "height": height, "colours": css_colours(theme), "paper": Pen.PAPER}
    return wire.pack({**sheet, "shapes": list(map(_shape_data, shapes))})


def _shape_data(shape: Shape) -> wire.Data:
    if isinstance(shape, Polygons):
        corners = {"corners": shape.corners.astype(np.float32), "sides": shape.corners.shape[1]}
        return {"kind": "polygons", "ink": shape.ink, **corners}
    if isinstance(shape, Bitmap):
        return {"kind": "bitmap", **shape._asdict(), "cols": shape.inks.shape[1]}
    return {"kind": "lettering", **shape._asdict(), "y": shape.baseline}
