"""What mazes' pictures need of Pillow: decoding, encoding, and drawing an answer."""

import io
import warnings
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from tesela import limits
from tesela.errors import FileError
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.maze.formats.bands import Mask
from tesela.maze.formats.decoding import Decoded, Levels, damaged, on_white

_ANSWER = (232, 137, 12)


def decoded(data: bytes) -> Decoded:
    image = _opened(data)
    grey = image.convert("L")
    channels = tuple(map(np.asarray, image.split())) if image.mode == "RGB" else ()
    return Decoded(np.asarray(grey), np.array(grey.histogram()), channels)


def _opened(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit; ours follows
            image = Image.open(io.BytesIO(data))
            limits.PICTURE_PIXELS.check(image.width * image.height)
            upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        message = _("this picture has too many pixels; the limit is {most:,}.")
        raise FileError(message.format(most=limits.PICTURE_PIXELS.most)) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise damaged() from None
    if upright.mode.startswith("I"):
        upright = _in_8_bits(upright)
    if upright.has_transparency_data:
        upright = Image.fromarray(on_white(np.asarray(upright.convert("RGBA"))))
    return upright.convert("L" if upright.mode in ("1", "L") else "RGB")


def _in_8_bits(image: Image.Image) -> Image.Image:
    """`convert` would clip. White is the lightest level, since a camera may use only 12 bits."""
    deep = np.asarray(image)
    scale = np.float32(255 / max(int(deep.max()), 1))
    grey = Image.fromarray(np.rint(deep * scale).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(deep != image.info["transparency"]))
    return grey


def blurred(mask: Mask, radius: float) -> Levels:
    return np.asarray(Image.fromarray(mask).convert("L").filter(ImageFilter.GaussianBlur(radius)))


def with_lines(picture: Decoded, lines: Iterable[Ints], width: int) -> bytes:
    """A PNG of the picture, with a line through each list of points."""
    image = Image.fromarray(np.dstack(picture.channels or (picture.grey,) * 3))
    for line in lines:
        points = list(map(tuple, line.tolist()))
        ImageDraw.Draw(image).line(points + points[-1:], _ANSWER, width, "curve")
    return _png(image)


def encoded(pixels: Mask | Levels, palette: bytes | None = None) -> bytes:
    image = Image.fromarray(pixels)
    if palette:
        image.putpalette(palette)
    return _png(image)


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()
