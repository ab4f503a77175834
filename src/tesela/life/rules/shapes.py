"""The 17 neighbourhoods of Larger than Life, each as weights on Golly's array."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, Neighbourhood, WeightedNeighbourhood

Array = NDArray[Any]

# The weight at each (dx, dy) within range r. Hexes are sheared, and the triangle points down.
_FORMULAS = {
    "M": lambda dx, dy, r: abs(dx) <= r,
    "N": lambda dx, dy, r: abs(dx) + abs(dy) <= r,
    "C": lambda dx, dy, r: dx**2 + dy**2 <= r**2 + r,
    "2": lambda dx, dy, r: dx**2 + dy**2 <= r**2,
    "+": lambda dx, dy, r: dx * dy == 0,
    "X": lambda dx, dy, r: abs(dx) == abs(dy),
    "*": lambda dx, dy, r: (dx * dy == 0) | (abs(dx) == abs(dy)),
    "#": lambda dx, dy, r: (abs(dx) == 1) | (abs(dy) == 1),
    "B": lambda dx, dy, r: (dx + dy) % 2 == 1,
    "D": lambda dx, dy, r: (dx + dy) % 2 == 0,
    "G": lambda dx, dy, r: (r + 1 - abs(dx)) * (r + 1 - abs(dy)),
    "H": lambda dx, dy, r: abs(dx - dy) <= r,
    "A": lambda dx, dy, r: (dx * dy == 0) | (dx == dy),
    "3": lambda dx, dy, r: (dx * dy == 0) & (dx + dy < 0) | (dx == dy) & (dx > 0),
    "L": lambda dx, dy, r: abs(dx) <= 2 * r - np.where(dy < 0, -dy - 1, dy),
}
_CELLS = {"H": "hex", "A": "hex", "3": "hex", "L": "triangle"}
_SOLID = "MNC2+"  # each row is one run about the middle, which the packed engine counts quickly
_LONGEST = {"L": 250, "G": 50}
_LISTED = re.compile(r"(@|W)([0-9A-F]+)(?:,([0-9A-F]+))?([HL]?)")


class Shape(NamedTuple):
    around: Neighbourhood
    centre: int = 0  # its weight
    state_weights: tuple[int, ...] = ()


def shape_of(text: str, radius: int, states: int) -> Shape:
    """`text` is what follows the N of a rule, in capitals."""
    if listed := _LISTED.fullmatch(text):
        return _listed(listed, radius, states)
    if text not in _FORMULAS:
        message = _("found the neighbourhood {found}; after N comes one of {choices}.")
        choices = " ".join([*_FORMULAS, "@", "W"])
        raise InputError(message.format(found=quoted(text), choices=choices))
    if radius > _LONGEST.get(text, radius):
        message = _("found R{radius} with N{shape}, whose range is at most {most}.")
        raise InputError(message.format(radius=radius, shape=text, most=_LONGEST[text]))
    across = 2 * radius if text == "L" else radius
    dy, dx = np.mgrid[-radius : radius + 1, -across : across + 1]
    weights = _FORMULAS[text](dx, dy, radius).astype(np.int32)
    if text in _SOLID and radius > 1:
        return Shape(Neighbourhood("square", spans=tuple((weights.sum(axis=1) // 2).tolist())))
    centre = int(weights[radius, across]) if text == "G" else 0
    return Shape(_neighbourhood(weights, _CELLS.get(text, "square")), centre)


def _listed(match: re.Match[str], radius: int, states: int) -> Shape:
    """`@` has a bit for each neighbour, and `W` a weight for each cell and perhaps each state."""
    kind, digits, state_digits, cells = match[1], match[2], match[3] or "", match[4]
    side = 2 * radius + 1
    lengths = [side**2 // 4] if kind == "@" else [side**2, 2 * side**2]
    if len(digits) not in lengths:
        message = _("found {found} digits after N{kind}; R{radius} needs {needed}.")
        needed = " / ".join(map(str, lengths))
        raise InputError(message.format(found=len(digits), kind=kind, radius=radius, needed=needed))
    if state_digits and (kind == "@" or len(state_digits) != states):
        message = _("found {found} weights for the states; NW takes one for each of the {states}.")
        raise InputError(message.format(found=len(state_digits), states=states))
    if kind == "@":
        bits = [int(bit) for digit in digits for bit in f"{int(digit, 16):04b}"]
        weights: Array = np.insert(bits, len(bits) // 2, 0)
    else:
        width = len(digits) // side**2
        codes = np.array([int(code, 16) for code in re.findall("." * width, digits)])
        is_negative, magnitude = np.divmod(codes, 16**width // 2)
        weights = np.where(is_negative, -magnitude, magnitude)
    weights = weights.reshape(side, side)
    around = _neighbourhood(weights, _CELLS.get(cells, "square"))
    state_weights = tuple(int(digit, 16) for digit in state_digits)
    return Shape(around, int(weights[radius, radius]), state_weights)


def _neighbourhood(weights: Array, cells: str) -> Neighbourhood:
    """All but the centre, as offsets on the tiling."""
    rows, cols = np.nonzero(weights)
    dy, dx = rows - len(weights) // 2, cols - weights.shape[1] // 2
    x = 2 * dx - dy if cells == "hex" else dx
    y = -dy if cells == "triangle" else dy
    found = np.stack([x, y, weights[rows, cols]], axis=1)[(dx != 0) | (dy != 0)]
    for usual in NEIGHBOURHOODS.values():
        is_alike = (usual.cells, usual.size) == (cells, len(found))
        if is_alike and {(*offset, 1) for offset in usual.listed} == {*map(tuple, found.tolist())}:
            return usual
    return WeightedNeighbourhood.of(cells, found)
