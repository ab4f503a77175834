"""The colour of every ink, on light and on dark paper, and in black and white for a printer.

The hues are blues against oranges, which every kind of colour vision tells apart. Inks that are
seen together also differ in lightness, and seams differ in their number of arrowheads.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.scene import SHADES, STATES, TILES, Ink, Scene

PRINT = "print"  # the theme of a PDF and of a worksheet


class Tinted(NamedTuple):
    """A theme in which a scene has chosen the colours of its cells."""

    theme: str
    colours: bytes


Palette = str | Tinted


def palette_for(scene: Scene, theme: str) -> Palette:
    """A printer's black and white takes no colours."""
    return Tinted(theme, scene.colours) if scene.colours and theme != PRINT else theme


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


_STATE_COLOURS = (  # for a rule that gives none; they show on light and on dark paper
    "2f7fd1 e8890c 12a37f d1478f 8a63d2 c9b514 56b4e9 c4420a 7d8a9c 7fb83a f09ac0 8c6239"
)


def _rgb(colours: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colours), np.uint8).reshape(-1, 3)


def _ramp(stops: NDArray[np.uint8], count: int) -> NDArray[np.float64]:
    places = np.linspace(0, len(stops) - 1, count)
    return np.stack([np.interp(places, range(len(stops)), part) for part in stops.T], 1).round()


@lru_cache(maxsize=16)
def colours(theme: Palette) -> NDArray[np.uint8]:
    """Red, green and blue for each ink."""
    if isinstance(theme, Tinted):
        return _tinted(colours(theme.theme), _rgb(theme.colours.hex()))
    table = np.zeros((Ink.STATE + STATES, 3), np.uint8)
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
    table[Pen.FADE : Pen.FADE + FADES] = _ramp(table[[Pen.PAPER, Pen.TEXT]], FADES)
    table[Ink.STATE :] = _state_colours(theme)
    return table


def _state_colours(theme: str) -> NDArray[np.float64]:
    """Each round of the hues is lighter or darker than the one before."""
    hues = _rgb("000000 aaaaaa 555555 d5d5d5 808080 2b2b2b" if theme == PRINT else _STATE_COLOURS)
    rounds, places = np.divmod(np.arange(STATES)[:, None], len(hues))
    towards, share = 255 * (rounds % 2), 0.45 * (rounds > 0) / (1 + rounds // 3)
    return (hues[places[:, 0]] * (1 - share) + towards * share).round()


def _tinted(table: NDArray[np.uint8], chosen: NDArray[np.uint8]) -> NDArray[np.uint8]:
    table = table.copy()
    table[Ink.EMPTY] = chosen[0]
    table[Ink.STATE : Ink.STATE + len(chosen) - 1] = chosen[1:]
    table[Pen.GRID] = chosen[0] * 0.8 + 0.2 * (0 if chosen[0].mean() > 127 else 128)
    return table


@lru_cache(maxsize=16)
def css_colours(theme: Palette) -> list[str]:
    return [f"#{rgb.tobytes().hex()}" for rgb in colours(theme)]


@lru_cache(maxsize=16)
def label_inks(theme: Palette) -> NDArray[np.uint8]:
    """For each ink, black or white: whichever reads better on it."""
    luminance = (colours(theme) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    return np.where(luminance > 0.23, Pen.BLACK, Pen.WHITE).astype(np.uint8)
