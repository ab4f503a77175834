"""Wolfram's elementary rules, as Golly runs them: each row gives birth to the one below it."""

from tesela.errors import InputError
from tesela.i18n import _
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS
from tesela.life.rules.rule import Rule

_NORTH, _NORTH_EAST, _NORTH_WEST = 0, 1, 7  # their bits in a score


def wolfram_rule(number: int) -> Rule:
    if number > 254 or number % 2:
        message = _(
            "found W{number}; Wolfram's number must be even and at most 254. "
            "An odd one would bring every empty row to life."
        )
        raise InputError(message.format(number=number))

    def is_born(score: int) -> bool:
        west, middle, east = (score >> bit & 1 for bit in (_NORTH_WEST, _NORTH, _NORTH_EAST))
        return bool(number >> (4 * west + 2 * middle + east) & 1)

    scores = frozenset(range(256))
    birth = frozenset(filter(is_born, scores))
    return Rule(f"W{number}", NEIGHBOURHOODS[""], birth, scores, totalistic=False)
