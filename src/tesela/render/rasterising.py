"""Who makes pixels of a scene: `raster`, with Pillow, unless a face has other means."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module
from itertools import count, pairwise
from math import floor
from typing import TYPE_CHECKING, Protocol, cast

from tesela.scene import Animation, Scene

if TYPE_CHECKING:
    from tesela.render.palette import Palette
    from tesela.render.shapes import Bitmap

_SHORTEST_DELAY = 0.02  # in seconds; browsers slow down a GIF that asks for less


class Rasteriser(Protocol):
    def as_png(self, scene: Scene, theme: str) -> bytes: ...

    def as_gif(self, animation: Animation, theme: str) -> bytes: ...

    def bitmap_as_png(self, bitmap: "Bitmap", theme: "Palette") -> bytes: ...


_chosen: ContextVar[Rasteriser | None] = ContextVar("rasteriser", default=None)


def rasteriser() -> Rasteriser:
    return _chosen.get() or cast(Rasteriser, import_module("tesela.render.raster"))


@contextmanager
def rasterising_with(chosen: Rasteriser) -> Iterator[None]:
    token = _chosen.set(chosen)
    try:
        yield
    finally:
        _chosen.reset(token)


def gif_delays(seconds: float) -> Iterator[int]:
    """In milliseconds. A GIF counts in hundredths, so each frame ends at the nearest one."""
    hundredths = 100 * max(seconds, _SHORTEST_DELAY)
    ends = (floor(number * hundredths + 0.5) for number in count())
    return (10 * (end - start) for start, end in pairwise(ends))
