"""Rules as people write them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import comb

from tesela.errors import InputError, one_of, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules import hensel, truth_tables
from tesela.life.rules.larger import looks_larger, parse_larger
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, USUAL_SUFFIX
from tesela.life.rules.refusals import refusal
from tesela.life.rules.rule import Rule

RuleLike = Rule | str | truth_tables.RuleFunction

NAMED_RULES = {
    "life": "B3/S23",
    "highlife": "B36/S23",
    "day-and-night": "B3678/S34678",
    "seeds": "B2/S",
    "life-without-death": "B3/S012345678",
    "maze": "B3/S12345",
    "replicator": "B1357/S1357",
    "diamoeba": "B35678/S5678",
    "morley": "B368/S245",
    "anneal": "B4678/S35678",
    "2x2": "B36/S125",
    "just-friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "brians-brain": "/2/3",
    "star-wars": "345/2/4",
    "bosco": "R5,C0,M1,S34..58,B34..45,NM",
    "hexlife": "B2/S34H",
    "trilife": "B4/S345L",
}
_USUAL_RULE = {"square": "life", "hex": "hexlife", "triangle": "trilife"}
_COUNTS = "0123456789XYZ"

_HALF = r"(?:[0-9xyz][-0-9acei-knqrtw-z]*)?"
_SUFFIX = r"(?P<suffix>h|v|l[evio]?)?"
_ENDING = rf"(?:/[cg]?(?P<states>[0-9]{{1,9}}))?{_SUFFIX}"
_FORMS = (
    rf"b(?P<birth>{_HALF})(?:[/_]?s(?P<survival>{_HALF})|/)?{_ENDING}",
    rf"s(?P<survival>{_HALF})(?:[/_]?b(?P<birth>{_HALF})|/)?{_ENDING}",
    rf"(?P<survival>{_HALF})/(?P<birth>{_HALF}){_ENDING}",
    rf"g(?P<states>[0-9]{{1,9}})/?b(?P<birth>{_HALF})/?s(?P<survival>{_HALF}){_SUFFIX}",
)


def as_rule(rule: RuleLike | None, cells: str | None = None) -> Rule:
    """A rule from its text or from a function. None is the usual rule for these cells."""
    tiling = one_of(cells or "square", USUAL_SUFFIX, "cells")
    if rule is None:
        return parse_rule(_USUAL_RULE[tiling])
    if callable(rule):
        tabulated = truth_tables.from_function(rule, NEIGHBOURHOODS[USUAL_SUFFIX[tiling]])
        return _simplest(tabulated)
    if isinstance(rule, Rule) and cells in (None, rule.cells):
        return rule
    return parse_rule(str(rule), cells)


@lru_cache(maxsize=16)
def parse_rule(text: str, cells: str | None = None) -> Rule:
    """Read a rule. One without a suffix counts the neighbours of `cells`.

    >>> [str(parse_rule(text)) for text in ("s23b3", "23/36", "Brian's Brain", "B2cekin/S12")]
    ['B3/S23', 'B36/S23', '/2/3', 'B2-a/S12']
    >>> str(parse_rule("B2S34", cells="hex"))
    'B2/S34H'
    """
    limits.RULE_LENGTH.check(len(text))
    cells = cells and one_of(cells, USUAL_SUFFIX, "cells")
    written = _by_name(text) or "".join(text.split())
    if written[:3].upper() == "MAP":
        rule = _parse_map(written)
    elif looks_larger(written):
        rule = parse_larger(written)
    else:
        rule = _parse_halves(written, USUAL_SUFFIX[cells or "square"])
    if cells not in (None, rule.cells):
        message = _("the rule {rule} counts the neighbours of {its} cells, and these are {cells}.")
        raise InputError(message.format(rule=quoted(text), its=rule.cells, cells=cells))
    return rule


def from_counts(birth: Iterable[int], survival: Iterable[int], cells: str = "square") -> Rule:
    """The rule with these counts of all the neighbours that touch a cell.

    >>> from_counts([2], [3, 4], "hex")
    parse_rule('B2/S34H')
    """
    suffix = USUAL_SUFFIX[cells]
    return _named(Rule("", NEIGHBOURHOODS[suffix], frozenset(birth), frozenset(survival)), suffix)


def respelled(rule: Rule) -> Rule:
    """A B/S rule, with letters or without, under the name that its halves now call for."""
    suffix = next(name for name, around in NEIGHBOURHOODS.items() if around == rule.neighbourhood)
    return _named(rule, suffix)


def _simplest(rule: Rule) -> Rule:
    """A table that only counts neighbours gets its B/S name, which is short and runs faster."""
    halves = rule.birth, rule.survival
    counts = [{score.bit_count() for score in half} for half in halves]
    for half, its_counts in zip(halves, counts, strict=True):
        arrangements = sum(comb(rule.neighbourhood.size, count) for count in its_counts)
        if len(half) != arrangements:
            return rule
    return from_counts(counts[0], counts[1], rule.cells)


def _by_name(text: str) -> str | None:
    def letters(name: str) -> str:
        return re.sub(r"[-_'’\s]|^conways?(?:'s)?(?=.)", "", name.lower().replace("&", "and"))

    wanted = letters(text).replace("conway", "life")
    return next((rule for name, rule in NAMED_RULES.items() if letters(name) == wanted), None)


def _parse_map(text: str) -> Rule:
    for length in truth_tables.BY_LENGTH:
        form = rf"([A-Za-z0-9+/]{{{length}}})(?:==?)?(?:/([0-9]{{1,9}}))?"
        if match := re.fullmatch(form, text[3:]):
            return truth_tables.from_map(match[1], _states(match[2]))
    message = _("found {found}; MAP takes 86 base-64 characters, 22 for hexes, or 6 for 4 sides.")
    raise InputError(message.format(found=quoted(text)))


def _parse_halves(text: str, usual_suffix: str) -> Rule:
    """B/S in any of its spellings, with or without Hensel's letters and fading states."""
    match = next(filter(None, (re.fullmatch(form, text.lower()) for form in _FORMS)), None)
    if not match:
        raise refusal(text, NAMED_RULES)
    suffix = (match["suffix"] or usual_suffix).upper()
    halves, states = (match["birth"] or "", match["survival"] or ""), _states(match["states"])
    around = NEIGHBOURHOODS[suffix]
    if suffix or not re.search(r"[0-8][-a-z]", "/".join(halves)) or "9" in "".join(halves):
        birth, survival = (_counts(half, around.size) for half in halves)
        return _named(Rule("", around, birth, survival, states), suffix)
    if any(half[:1].isalpha() for half in halves):
        raise _count_error(text, around.size)
    birth, survival = map(hensel.read, halves)
    rule = _named(Rule("", around, birth, survival, states, totalistic=False), suffix)
    return rule if re.search("[a-z]", rule.name) else _parse_halves(rule.name, usual_suffix)


def _named(rule: Rule, suffix: str) -> Rule:
    """The rule with the spelling that Golly gives it."""
    birth, survival = (
        "".join(_COUNTS[count] for count in sorted(half)) if rule.totalistic else hensel.spell(half)
        for half in (rule.birth, rule.survival)
    )
    name = f"B{birth}/S{survival}" if rule.states == 2 else f"{survival}/{birth}/{rule.states}"
    return replace(rule, name=name + suffix)


def _counts(half: str, most: int) -> frozenset[int]:
    if wrong := [digit for digit in half.upper() if digit not in _COUNTS[: most + 1]]:
        raise _count_error(wrong[0], most)
    return frozenset(map(_COUNTS.index, half.upper()))


def _count_error(found: str, most: int) -> InputError:
    message = _("found {found} in the rule; a cell has {most} neighbours, so a count is {counts}.")
    counts = f"0-{most}" if most < 10 else "0-9, X, Y, Z"
    return InputError(message.format(found=quoted(found), most=most, counts=counts))


def _states(digits: str | None) -> int:
    states = int(digits or 2)
    limits.STATES.check(states)
    if states < 2:
        raise InputError(_("found a rule with {0} states; it needs 2 or more.").format(states))
    return states
