"""Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, its five-number form, and its list form."""

import re
from dataclasses import replace

import numpy as np

from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, USUAL_SUFFIX, WeightedNeighbourhood
from tesela.life.rules.rule import Rule
from tesela.life.rules.shapes import Shape, shape_of

_N = r"[0-9]{1,9}"
_RANGES = rf"(?:{_N}(?:(?:\.\.|-){_N})?,)*,?"
_LETTERED = re.compile(rf"R({_N}),C({_N}),(?:M([01]),)?S({_RANGES})B({_RANGES})(?:N(.+),)?")


def looks_larger(text: str) -> bool:
    return bool(re.match(r"[rR]?[0-9]+,", text))


def parse_larger(text: str) -> Rule:
    spelled = text.upper() + ","
    if re.fullmatch(rf"(?:{_N},){{5}}", spelled):
        spelled = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM,".format(*text.split(","))
    match = _LETTERED.fullmatch(re.sub(r",S(?=B)", ",S,", spelled, count=1).replace(",BN", ",B,N"))
    if not match or not int(match[1]):
        message = _("found {found}; write Larger than Life as in R5,C0,M1,S34..58,B34..45,NM.")
        raise InputError(message.format(found=quoted(text)))
    radius, states, middle = int(match[1]), max(int(match[2]), 2), int(match[3] or 0)
    limits.RADIUS.check(radius)
    limits.STATES.check(states)
    letters = match[6] or "M"
    shape = shape_of(letters, radius, states)
    if not letters.startswith("W"):  # there the centre has the weight that is listed
        shape = shape._replace(centre=shape.centre + middle)
    survival, birth = (_ranges(half, _highest_count(shape)) for half in (match[4], match[5]))
    if len(survival) == len(birth) == 1:  # the form that every Golly reads
        halves = f"M{middle},S{_spell(survival, '..')},B{_spell(birth, '..')}"
    else:
        halves = f"{'M1,' * middle}S{_spell(survival, '-')},B{_spell(birth, '-')}"
    name = f"R{radius},C{states if states > 2 else 0},{halves},N{letters}"
    return _tabulated(_scored(name, shape, birth, survival, states))


def _highest_count(shape: Shape) -> int:
    positive = int(np.maximum(shape.around.weights, 0).sum()) + max(shape.centre, 0)
    return positive * max(shape.state_weights, default=1)


def _scored(
    name: str, shape: Shape, birth: list[range], survival: list[range], states: int
) -> Rule:
    """A score is the count, less what the centre adds and what empty neighbours would."""
    around = shape.around
    dead, live = (shape.state_weights or (0, 1))[:2]
    state_weights = tuple(weight - dead for weight in shape.state_weights)
    if states == 2 and state_weights:  # the weights of the places can take them in
        rows = np.column_stack([around.offsets[0], around.weights * (live - dead)])
        around, state_weights = WeightedNeighbourhood.of(around.cells, rows), ()
    parts = np.outer(around.weights, [min(state_weights or [0]), max(state_weights or [1])])
    lowest, highest = int(parts.min(axis=1).sum()), int(parts.max(axis=1).sum())

    def scores(counts: list[range], centre: int) -> frozenset[int]:
        fixed = dead * int(shape.around.weights.sum()) + centre * shape.centre
        ends = [
            (max(one.start - fixed, lowest), min(one.stop - fixed, highest + 1)) for one in counts
        ]
        return frozenset().union(*(range(*pair) for pair in ends))

    return Rule(
        name, around, scores(birth, dead), scores(survival, live), states, True, state_weights
    )


def _tabulated(rule: Rule) -> Rule:
    """Weights on the cells that touch can be worked out beforehand, for the fast engines."""
    if not isinstance(rule.neighbourhood, WeightedNeighbourhood) or rule.state_weights:
        return rule
    usual = NEIGHBOURHOODS[USUAL_SUFFIX[rule.cells]]
    offsets = [tuple(offset) for offset in rule.offsets[0, : usual.size + 1].tolist()]
    if not set(offsets) <= set(usual.listed):
        return rule
    places = np.array([usual.listed.index(offset) for offset in offsets], np.int64)
    counts = (np.arange(2**usual.size)[:, None] >> places & 1) @ rule.weights
    birth, survival = (frozenset(np.flatnonzero(half[counts]).tolist()) for half in rule.lives)
    return replace(rule, neighbourhood=usual, birth=birth, survival=survival, totalistic=False)


def _ranges(half: str, most: int) -> list[range]:
    """The listed counts in rising order, where those that overlap are joined."""
    ends = [re.findall(_N, part) for part in half.split(",") if part]
    ranges: list[range] = []
    for low, high in sorted({(int(pair[0]), int(pair[-1])) for pair in ends}):
        if not low <= high <= most:
            message = _("found the counts {low}..{high}; they must rise, and stay within {most}.")
            raise InputError(message.format(low=low, high=high, most=most))
        if ranges and low < ranges[-1][-1]:
            low, high = ranges[-1][0], max(high, ranges.pop()[-1])
        ranges.append(range(low, high + 1))
    limits.LISTED_COUNTS.check(sum(map(len, ranges)))
    return ranges


def _spell(ranges: list[range], dash: str) -> str:
    return ",".join(f"{counts[0]}{dash}{counts[-1]}" for counts in ranges)
