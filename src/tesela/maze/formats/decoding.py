"""From a picture's file to its levels of colour. Pillow decodes, unless a face has other means."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.errors import FileError
from tesela.i18n import _

Levels = NDArray[np.uint8]  # from 0 for black

LEAST_CONTRAST = 24  # levels between the walls and the floor


class Decoded(NamedTuple):
    """A picture the right way up and on white."""

    grey: Levels
    histogram: NDArray[np.int64]  # the pixels at each level of grey
    channels: tuple[Levels, ...]  # red, green and blue; none if the picture is grey


Decoder = Callable[[bytes], Decoded]

_chosen: ContextVar[Decoder | None] = ContextVar("decoder", default=None)


def decoded(data: bytes) -> Decoded:
    decoder: Decoder = _chosen.get() or import_module("tesela.maze.formats.pillow").decoded
    return decoder(data)


@contextmanager
def decoding_with(decoder: Decoder) -> Iterator[None]:
    token = _chosen.set(decoder)
    try:
        yield
    finally:
        _chosen.reset(token)


def damaged() -> FileError:
    return FileError(_("the picture is damaged or cut short; copy it again."))


def on_white(pixels: Levels) -> Levels:
    """Red, green, blue and opacity, laid on white paper. White ink would vanish, so it is black."""
    colours, opacity = pixels[..., :3].copy(), pixels[..., 3].astype(np.uint16)
    darkest = colours.min(axis=2)
    white = darkest > 255 - LEAST_CONTRAST
    inked = opacity >= 128
    neutral = colours.max(axis=2) - darkest < LEAST_CONTRAST
    is_mostly_white = 2 * np.count_nonzero(white & inked) > np.count_nonzero(inked)
    has_other_ink = (neutral & ~white & inked).any()  # then the white is floor
    if is_mostly_white and not has_other_ink and not inked.all():
        colours[white] = 0
    for channel in np.moveaxis(colours, 2, 0):
        channel[...] = 255 - ((255 - channel) * opacity + 127) // 255
    return colours
