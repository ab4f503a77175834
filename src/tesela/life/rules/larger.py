"""Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, its five-number form, and its list form."""

import re

from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, Neighbourhood, wide
from tesela.life.rules.rule import Rule

_N = r"[0-9]{1,9}"
_RANGES = rf"(?:{_N}(?:(?:\.\.|-){_N})?,)*,?"
_LETTERED = re.compile(
    rf"R({_N}),C({_N}),(?:M([01]),)?S({_RANGES})B({_RANGES})(?:N([A-Z+*#@0-9]),)?"
)


def looks_larger(text: str) -> bool:
    return bool(re.match(r"[rR]?[0-9]+,", text))


def parse_larger(text: str) -> Rule:
    spelled = text.upper() + ","
    if re.fullmatch(rf"(?:{_N},){{5}}", spelled):
        spelled = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM,".format(*text.split(","))
    if not (match := _LETTERED.fullmatch(re.sub(r"([SB])(?=[BN]|$)", r"\1,", spelled))):
        message = _("found {found}; write Larger than Life as in R5,C0,M1,S34..58,B34..45,NM.")
        raise InputError(message.format(found=quoted(text)))
    radius, states, middle = int(match[1]), max(int(match[2]), 2), int(match[3] or 0)
    limits.RADIUS.check(radius)
    limits.STATES.check(states)
    shape = match[6] or "M"
    around = _neighbourhood(shape, radius)
    survival, birth = (_ranges(half, around.size + middle) for half in (match[4], match[5]))
    if len(survival) == len(birth) == 1:  # the form that every Golly reads
        halves = f"M{middle},S{_spell(survival, '..')},B{_spell(birth, '..')}"
    else:
        halves = f"{'M1,' * middle}S{_spell(survival, '-')},B{_spell(birth, '-')}"
    return Rule(
        f"R{radius},C{states if states > 2 else 0},{halves},N{shape}",
        around,
        frozenset(count for part in birth for count in part if count <= around.size),
        frozenset(count - middle for part in survival for count in part if count >= middle),
        states,
    )


def _neighbourhood(shape: str, radius: int) -> Neighbourhood:
    if shape in "MNC" and radius:
        return wide(shape, radius)
    if shape in "HL" and radius == 1:
        return NEIGHBOURHOODS[shape]
    message = _("found R{radius} with N{shape}; use NM, NN or NC from R1 on, or NH or NL with R1.")
    raise InputError(message.format(radius=radius, shape=shape))


def _ranges(half: str, most: int) -> list[range]:
    ends = [re.findall(_N, part) for part in half.split(",") if part]
    ranges = sorted({(int(pair[0]), int(pair[-1])) for pair in ends})
    reached = 0
    for low, high in ranges:
        if not reached <= low <= high <= most:
            message = _("found the counts {low}..{high}; they must rise, and stay within {most}.")
            raise InputError(message.format(low=low, high=high, most=most))
        reached = high
    return [range(low, high + 1) for low, high in ranges]


def _spell(ranges: list[range], dash: str) -> str:
    return ",".join(f"{counts[0]}{dash}{counts[-1]}" for counts in ranges)
