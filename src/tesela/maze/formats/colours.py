"""What each pixel of a maze's picture is: wall, floor, or the mark of an entrance or an exit."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import progress
from tesela.errors import FileError
from tesela.i18n import _
from tesela.maze.formats.bands import Mask, thickness
from tesela.maze.formats.decoding import LEAST_CONTRAST, Decoded, Levels

_FAINT = 0.15  # of the contrast: a line nearer than this to the floor is ruling, and no wall
_FLAT_SHARE = 0.58  # of a drawing lies in three flat tones; of a photograph, about 0.4
_FEW_LEVELS = 8  # a picture with no more has no noise
_NOISE = 8  # levels


class Colours(NamedTuple):
    walls: Mask
    green: Mask
    red: Mask


def colours_of(picture: Decoded) -> Colours:
    """A blue path, drawn by another program, is floor."""
    levels, counts, channels = picture
    darkest, lightest = np.flatnonzero(counts)[[0, -1]].tolist()
    _check_is_a_drawing(counts[darkest : lightest + 1])
    halfway = (darkest + lightest + 1) // 2
    dark = levels < (halfway if lightest - darkest >= LEAST_CONTRAST else 0)
    nothing = np.zeros_like(dark)
    green, red, blue = _hues(channels) if channels else (nothing,) * 3
    unmarked = ~(green | red | blue)
    walls = dark & unmarked
    if _are_coloured(walls, dark, green):
        return Colours(dark, nothing, nothing)
    faint = _faint_level(darkest, lightest)
    if counts[halfway:faint].any() and (unmarked & ~dark & (levels < faint)).any():
        few_levels = int(np.count_nonzero(counts)) <= _FEW_LEVELS
        walls |= _grey_walls(levels, dark, _neutral(picture), (darkest, lightest), few_levels)
    return Colours(walls, green, red)


def _faint_level(darkest: int, lightest: int) -> int:
    return lightest - int(_FAINT * (lightest - darkest))


def _check_is_a_drawing(counts: NDArray[np.int64]) -> None:
    """`counts` has the pixels at each level of grey."""
    if len(counts) < LEAST_CONTRAST:
        return
    width, left = len(counts) // 12, counts.copy()
    for _tone in range(3):
        start = int(np.convolve(left, np.ones(width), "valid").argmax())
        left[start : start + width] = 0
    if left.sum() > (1 - _FLAT_SHARE) * counts.sum():
        message = _(
            "this looks like a photograph, not a maze; give a drawing or an evenly lit scan, "
            "with dark walls on a light floor."
        )
        raise FileError(message)


def _hues(channels: tuple[Levels, ...]) -> tuple[Mask, Mask, Mask]:
    """Green, red and blue. The orange of our own answers is not red."""
    r, g, b = (channel >> 1 for channel in channels)  # halved: sums fit a byte
    green = (g > r + 30) & (g > b + 10)
    red = (r > g + 30) & (r > b + 10)
    warm_r, warm_g, warm_b = r[red], g[red], b[red]
    red[red] = warm_g < warm_b + 10 + (warm_r - warm_b) // 3  # with more green, it is orange
    blue = (b > r + 50) & (b > g + 50)
    return green, red, blue


def _neutral(picture: Decoded) -> Mask:
    """The pixels that are black, white or grey."""
    channels = picture.channels or (picture.grey,)
    return reduce(np.maximum, channels) - reduce(np.minimum, channels) <= 40


def _are_coloured(walls: Mask, dark: Mask, green: Mask) -> bool:
    """Whether the colours are those of the walls themselves, and so mark nothing."""
    marked = np.count_nonzero(green)
    return bool(marked != 1 and (4 if marked else 2) * np.count_nonzero(walls) < dark.sum())


def _grey_walls(
    levels: Levels, dark: Mask, neutral: Mask, extremes: tuple[int, int], few_levels: bool
) -> Mask:
    """Walls in a lighter ink than the others. A smoothed edge is none: it has darker beside it."""
    darkest, lightest = extremes
    grey = neutral & ~dark & (levels < _faint_level(darkest, lightest))
    if not grey.any():
        return grey
    if few_levels and thickness(grey, of=True) >= thickness(dark, of=True):
        cores = grey
    else:  # a speck of noise is no wall either
        cores = _in_lines(grey & (levels - _darkest_near(levels) <= _NOISE))
    if not cores.any():
        return cores
    level = int(np.median(levels[cores]))
    walls = neutral & ~dark & (levels < (level + lightest) // 2)
    is_light = level > darkest + 0.6 * (lightest - darkest)
    if is_light and thickness(walls, of=True) > 2 * thickness(dark, of=True):
        return np.zeros_like(walls)  # a shaded floor
    progress.note(_("grey is read as wall too; rub it out if it is not."))
    return walls


def _darkest_near(levels: Levels, reach: int = 3) -> Levels:
    for _axis in range(2):
        padded = np.pad(levels, ((reach, reach), (0, 0)), "edge")
        shifts = [padded[start : start + len(levels)] for start in range(2 * reach + 1)]
        levels = reduce(np.minimum, shifts).T
    return levels


def _in_lines(mask: Mask, length: int = 5) -> Mask:
    """The pixels where a run of this length starts, down or across."""
    starts = np.zeros_like(mask)
    for lines, found in ((mask, starts), (mask.T, starts.T)):
        count = max(len(lines) - length + 1, 0)
        found[:count] |= reduce(np.logical_and, [lines[at : at + count] for at in range(length)])
    return starts
