"""The colour of every ink, on light and on dark paper, and in black and white for a printer.

The hues are blues against oranges, which every kind of colour vision tells apart. Inks that are
seen together also differ in lightness, and seams differ in their number of arrowheads.
"""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tesela.scene import SHADES, TILES, Ink

PRINT = "print"  # the theme of a PDF and of a worksheet


class Pen(IntEnum):
    """Inks for what is not a cell."""

    PAPER = Ink.ABSENT
    GRID = 12
    EDGE = 13
    TEXT = 14
    FAINT_TEXT = 15
    TRAY = 16  # what 2048's tiles lie on
    HIGHLIGHT = 17
    BLACK = 18
    WHITE = 19
    SEAM = 20  # the first of three
    FADE = 96  # the first of `FADES`, from paper to text, for smooth lettering in a GIF


FADES = 16

_COLOURS = {  # light, dark
    Ink.EMPTY: ("ffffff", "1c2230"),
    Ink.LIVE: ("1f4e79", "8ecbff"),
    Ink.WALL: ("2f3747", "9aa5b8"),
    Ink.ENTRANCE: ("009e73", "2fc79b"),
    Ink.EXIT: ("c2418a", "f07fbb"),
    Ink.PATH: ("e8890c", "ffb347"),
    Ink.VISITED: ("cfe3f5", "27456b"),
    Ink.FRONTIER: ("6db3e8", "3f8fd1"),
    Ink.CURRENT: ("c4420a", "ff7a45"),
    Ink.DISCARDED: ("e2dfd8", "353a46"),
    Ink.MARK: ("f7df72", "9c8420"),
    Pen.PAPER: ("f7f5f0", "12161f"),
    Pen.GRID: ("dfe2e7", "2c3445"),
    Pen.EDGE: ("98a1b0", "5d6880"),
    Pen.TEXT: ("232a36", "e6eaf2"),
    Pen.FAINT_TEXT: ("626c7c", "98a3b8"),
    Pen.TRAY: ("d9d5cb", "323b4f"),
    Pen.HIGHLIGHT: ("fbeeb8", "3d3a24"),
    Pen.BLACK: ("1b212b", "1b212b"),
    Pen.WHITE: ("ffffff", "ffffff"),
    Pen.SEAM: ("0072b2", "56b4e9"),
    Pen.SEAM + 1: ("d55e00", "ffa057"),
    Pen.SEAM + 2: ("7b52ab", "c3a2ee"),
}
_PRINTED_GREYS = {  # 255 is white; an ink that is not listed is black
    Ink.EMPTY: 255,
    Ink.ENTRANCE: 195,
    Ink.EXIT: 195,
    Ink.PATH: 150,
    Ink.VISITED: 255,
    Ink.FRONTIER: 170,
    Ink.CURRENT: 90,
    Ink.DISCARDED: 230,
    Ink.MARK: 210,
    Pen.PAPER: 255,
    Pen.GRID: 170,
    Pen.EDGE: 70,
    Pen.TRAY: 170,
    Pen.HIGHLIGHT: 230,
    Pen.WHITE: 255,
}
_SHADE_STOPS = ("e3eef8 8fbbe0 3f7fb8 1f4e79", "24324a 2f5f92 5597d0 8ecbff")
_TILE_COLOURS = (
    "e6eff7 cbdff1 9fc7e8 6caadb 3b7fbd 235b96 fbe7a6 f8d271 f4b545 ec922a "
    "cf5a10 b5487f 8d3f8f 633c96 3f3585 0b7d6e 0a5f59 4a4f5c 33373f 15171c"
)


def _rgb(colours: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colours), np.uint8).reshape(-1, 3)


def _ramp(stops: NDArray[np.uint8], count: int) -> NDArray[np.float64]:
    places = np.linspace(0, len(stops) - 1, count)
    return np.stack([np.interp(places, range(len(stops)), part) for part in stops.T], 1).round()


@cache
def colours(theme: str) -> NDArray[np.uint8]:
    """Red, green and blue for each ink."""
    table = np.zeros((Pen.FADE + FADES, 3), np.uint8)
    if theme == PRINT:
        for listed, grey in _PRINTED_GREYS.items():
            table[listed] = grey
        shade_stops, tile_colours = "eeeeee 555555", "ffffff"
    else:
        dark = theme == "dark"
        for ink, pair in _COLOURS.items():
            table[ink] = _rgb(pair[dark])
        shade_stops, tile_colours = _SHADE_STOPS[dark], _TILE_COLOURS
    table[Ink.SHADE : Ink.SHADE + SHADES] = _ramp(_rgb(shade_stops), SHADES)
    table[Ink.TILE : Ink.TILE + TILES] = _rgb(tile_colours)
    table[Pen.FADE :] = _ramp(table[[Pen.PAPER, Pen.TEXT]], FADES)
    return table


@cache
def css_colours(theme: str) -> list[str]:
    return [f"#{rgb.tobytes().hex()}" for rgb in colours(theme)]


@cache
def label_inks(theme: str) -> NDArray[np.uint8]:
    """For each ink, black or white: whichever reads better on it."""
    luminance = (colours(theme) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    return np.where(luminance > 0.23, Pen.BLACK, Pen.WHITE).astype(np.uint8)
