"""The `@COLORS` and `@NAMES` of a rule file. As in Golly, a line that makes no sense is skipped."""

import re
from functools import lru_cache

import numpy as np

from tesela.cleaning import printable
from tesela.life.rules.rule import Colour
from tesela.life.rules.tables.sections import Section

_NUMBERS = re.compile(r"(?:[0-9]{1,9}(?:[\s,]+|$))*", re.ASCII)
_GROUND = (48, 48, 48)  # Golly's, which the authors of rules chose their colours against
_FIRST, _LAST = (255, 0, 0), (255, 255, 0)  # Golly's gradient, for the states left out
_LONGEST_NAME = 60


def read_colours(section: Section | None, states: int) -> tuple[Colour, ...]:
    if section is None:
        return ()
    given: dict[int, Colour] = {}
    with section as lines:
        for line in lines:
            match = _NUMBERS.match(line)
            numbers = [int(word) for word in re.findall("[0-9]+", match[0] if match else "")]
            if len(numbers) == 6:
                given.update(enumerate(_gradient(_rgb(numbers), _rgb(numbers[3:]), states), 1))
            elif len(numbers) >= 4:
                given[numbers[0]] = _rgb(numbers[1:])
    usual = [_GROUND, *_gradient(_FIRST, _LAST, states)]
    return tuple(given.get(state, usual[state]) for state in range(states)) if given else ()


def _rgb(numbers: list[int]) -> Colour:
    red, green, blue = (min(part, 255) for part in numbers[:3])
    return red, green, blue


@lru_cache(maxsize=4)
def _gradient(first: Colour, last: Colour, states: int) -> list[Colour]:
    """For the states from 1 on."""
    exact = np.linspace(last, first, states - 1)[::-1]
    return [*map(tuple, np.floor(exact + 0.5).astype(int).tolist())]


def read_names(section: Section | None, states: int) -> tuple[str, ...]:
    if section is None:
        return ()
    with section as lines:
        matches = filter(None, (re.fullmatch(r"([0-9]{1,9})\s+(.+)", line) for line in lines))
        given = {int(match[1]): printable(match[2][:_LONGEST_NAME]) for match in matches}
    return tuple(given.get(state, "") for state in range(states))
