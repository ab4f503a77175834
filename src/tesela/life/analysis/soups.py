"""The soups of a census. Each is the 256 bits of a hash, so its number is all there is to keep."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from tesela.errors import one_of
from tesela.life.analysis.lattice import Symmetry, resting_background
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule
from tesela.life.storage import regions
from tesela.life.storage.grid import Ints

SOUP_SIDE = 16
# A symmetry as the maps that generate it: (turns, mirrors, rows, cols), the shift coming last.
# On squares the names are apgsearch's, and end in how many cells touch the centre.
_HALF_1, _HALF_2, _HALF_4 = (2, False, 0, 0), (2, False, -1, 0), (2, False, -1, -1)
_QUARTER_1, _QUARTER_4 = (1, False, 0, 0), (1, False, 0, -1)
_MIRROR_1, _MIRROR_2, _DIAGONAL = (0, True, 0, 0), (0, True, 0, -1), (3, True, 0, 0)
_ON_SQUARES = {
    "C1": [],
    "C2_1": [_HALF_1],
    "C2_2": [_HALF_2],
    "C2_4": [_HALF_4],
    "C4_1": [_QUARTER_1],
    "C4_4": [_QUARTER_4],
    "D2_+1": [_MIRROR_1],
    "D2_+2": [_MIRROR_2],
    "D2_x": [_DIAGONAL],
    "D4_+1": [_MIRROR_1, _HALF_1],
    "D4_+2": [_MIRROR_1, _HALF_2],
    "D4_+4": [_MIRROR_2, _HALF_4],
    "D4_x1": [_DIAGONAL, _HALF_1],
    "D4_x4": [_DIAGONAL, _HALF_4],
    "D8_1": [_MIRROR_1, _QUARTER_1],
    "D8_4": [_MIRROR_2, _QUARTER_4],
}
_HALF, _THIRD, _SIXTH = ((turns, False, 0, 0) for turns in (3, 2, 1))
_ON_THE_OTHERS = {
    "C1": [],
    "C2": [_HALF],
    "C3": [_THIRD],
    "C6": [_SIXTH],
    "D2": [_MIRROR_1],  # the mirror is at right angles to the rows
    "D2_x": [(3, True, 0, 0)],  # and here along them
    "D4": [_MIRROR_1, _HALF],
    "D6": [_MIRROR_1, _THIRD],
    "D12": [_MIRROR_1, _SIXTH],
}
SOUP_SYMMETRIES = {"square": _ON_SQUARES, "hex": _ON_THE_OTHERS, "triangle": _ON_THE_OTHERS}


def checked_symmetry(name: str, cells: str) -> str:
    known = {each.lower(): each for each in SOUP_SYMMETRIES[cells]}
    return known.get(str(name).lower()) or one_of(name, SOUP_SYMMETRIES[cells], "symmetry")


def digests(prefix: str, numbers: Iterable[int]) -> NDArray[np.uint8]:
    """A row of 32 bytes for each soup."""
    start = prefix.encode(errors="surrogateescape")
    data = b"".join(hashlib.sha256(b"%b%d" % (start, number)).digest() for number in numbers)
    return np.frombuffer(bytearray(data), np.uint8).reshape(-1, 32)


@cache
def soup_layout(cells: str, symmetry: str) -> Ints:
    """Three arrays: the row and column of each cell of a soup, and the bit that decides it.

    The bits fill a square in reading order. Cells that are images of each other share the first.
    """
    maps = [partial(_moved, cells, *generator) for generator in SOUP_SYMMETRIES[cells][symmetry]]
    bits: dict[tuple[int, int], int] = {}
    for bit in range(SOUP_SIDE**2):
        place = divmod(bit, SOUP_SIDE)
        if place not in bits:
            bits |= dict.fromkeys(_orbit(place, maps), bit)
    return np.array([(*place, bit) for place, bit in sorted(bits.items())]).T.copy()


def _moved(
    cells: str, turns: int, mirrors: bool, down: int, right: int, place: tuple[int, int]
) -> tuple[int, int]:
    row, col = Symmetry(cells, turns, mirrors)(*np.array(place))
    return int(row) + down, int(col) + right


def _orbit(
    place: tuple[int, int], maps: Sequence[Callable[..., tuple[int, int]]]
) -> list[tuple[int, int]]:
    orbit = [place]
    for known in orbit:  # which grows meanwhile
        orbit += {move(known) for move in maps} - set(orbit)
    return orbit


def numbered_soup(rule: Rule, symmetry: str, prefix: str, number: int) -> Pattern:
    rows, cols, bits = soup_layout(rule.cells, symmetry)
    live = np.unpackbits(digests(prefix, [number]))[bits] == 1
    points = regions.Points(rows[live], cols[live], np.ones(live.sum(), np.uint8))
    soup = Pattern(regions.from_points(points), rule, background=resting_background(rule))
    return replace(soup, name=f"{prefix}{number}")
