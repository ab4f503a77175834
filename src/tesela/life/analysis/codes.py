"""The one name of an object, whatever its phase, place and orientation."""

import re
from collections.abc import Sequence

import numpy as np

from tesela.life.analysis.lattice import symmetries
from tesela.life.formats import apgcode
from tesela.life.rules import Rule
from tesela.life.storage.regions import Points


def canonical_code(phases: Sequence[Points], period: int, moves: bool, rule: Rule) -> str:
    """The shortest picture of these phases in any orientation; of those, the first in order."""
    sizes = [phase.states.size for phase in phases]
    rows, cols, states = map(np.concatenate, zip(*phases, strict=True))
    pictures = (
        picture
        for symmetry in symmetries(rule)
        for picture in apgcode.pictures(Points(*symmetry(rows, cols), states), sizes, rule)
    )
    prefix = f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{sizes[0]}"
    return f"{prefix}_{min(pictures, key=lambda picture: (len(picture), picture))}"


def kind_and_period(code: str) -> tuple[str, int]:
    """What a code says of its object.

    >>> kind_and_period("xq4_153"), kind_and_period("xs4_33")
    (('spaceship', 4), ('still', 1))
    """
    ((letter, number),) = re.findall(r"^x(.)(\d+)", code)
    kind = {"s": "still", "p": "oscillator", "q": "spaceship"}[letter]
    return kind, 1 if letter == "s" else int(number)


def is_code(text: str) -> bool:
    return text.islower() and apgcode.CODE.fullmatch(text) is not None
