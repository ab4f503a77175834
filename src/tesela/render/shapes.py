"""The three things that a picture is made of, and how strokes and discs become polygons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.render.layout import Points


class Polygons(NamedTuple):
    corners: Points  # polygon, corner, x and y
    ink: int


class Bitmap(NamedTuple):
    inks: NDArray[np.uint8]
    left: int
    top: int
    width: int
    height: int

    def image(self, colours: NDArray[np.uint8]) -> Any:
        """A Pillow image with a pixel for each ink."""
        from PIL import Image

        image = Image.fromarray(self.inks).convert("P")
        image.putpalette(colours.tobytes())
        return image


class Lettering(NamedTuple):
    text: str
    x: float
    y: float  # the middle of the line
    size: float
    ink: int
    centred: bool = False

    @property
    def baseline(self) -> float:
        return self.y + self.size * 0.35


Shape = Polygons | Bitmap | Lettering


def strokes(segments: Points, width: float, ink: int, overhang: float = 0) -> Polygons:
    """A bar for each segment, longer at both ends by `overhang` widths to fill the joints."""
    start, end = segments[:, 0], segments[:, 1]
    along = (end - start) / np.maximum(np.hypot(*(end - start).T), 1e-9)[:, None] * width
    across = along[:, ::-1] * (0.5, -0.5)
    start, end = start - along * overhang, end + along * overhang
    return Polygons(np.stack([start + across, end + across, end - across, start - across], 1), ink)


def outlines(corners: Points, width: float, ink: int) -> Polygons:
    """A stroke along each side of these polygons."""
    sides = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2)
    return strokes(sides.reshape(-1, 2, 2), width, ink, overhang=0.5)


def arrow(tail: Points, head: Points, ink: int) -> list[Polygons]:
    """Its head and its thickness are in proportion to its length."""
    along = head - tail
    across = along[::-1] * (0.22, -0.22)
    neck = head - along * 0.45
    shaft = strokes(np.array([[tail, head - along * 0.4]]), np.hypot(*along) / 11, ink)
    return [shaft, Polygons(np.array([[head, neck + across, neck - across]]), ink)]


def discs(centres: Points, radius: float, ink: int) -> Polygons:
    angles = np.linspace(0, 2 * np.pi, int(np.clip(radius * 3, 6, 32)), endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius
    return Polygons(centres[:, None] + ring, ink)


def box(left: float, top: float, width: float, height: float, ink: int) -> Polygons:
    unit = np.array([[(0.0, 0), (1, 0), (1, 1), (0, 1)]])
    return Polygons(unit * (width, height) + (left, top), ink)


def inset(corners: Points, distance: float) -> Points:
    """Regular polygons with each side moved inwards by this much."""
    centre = corners.mean(axis=1, keepdims=True)
    apothem = np.hypot(*(corners[0, :2].mean(axis=0) - centre[0, 0]))
    return centre + (corners - centre) * (1 - distance / apothem)


def rounded(corners: Points, share: float) -> Points:
    """Polygons whose corners are curves, each taking this share of the sides it joins."""
    t = np.linspace(0, 1, 6)[:, None]
    before, after = (np.roll(corners, turn, axis=1) - corners for turn in (1, -1))
    curves = (1 - t) ** 2 * before[:, :, None] + t**2 * after[:, :, None]
    return (corners[:, :, None] + share * curves).reshape(len(corners), -1, 2)
