"""Rules as people write them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import comb

from tesela import files
from tesela.errors import InputError, one_of, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules import hensel, marks, refusals, truth_tables
from tesela.life.rules.larger import looks_larger, parse_larger
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, USUAL_SUFFIX
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables import functions
from tesela.life.rules.tables.built_in import BUILT_IN_TABLES
from tesela.life.rules.tables.search import RuleSearch, given_folders
from tesela.life.rules.tables.sections import checked_states
from tesela.life.rules.wolfram import wolfram_rule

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
    **BUILT_IN_TABLES,
}
_USUAL_RULE = {"square": "life", "hex": "hexlife", "triangle": "trilife"}
_COUNTS = "0123456789XYZ"

_HALF = r"(?:[0-9xyz][-0-9acei-km-rtw-z]*)?"
_SUFFIX = r"(?P<suffix>h|v|l[evio]?)?"
_ENDING = rf"(?:/[cg]?(?P<states>[0-9]{{1,9}}))?{_SUFFIX}"
_FORMS = (
    rf"b(?P<birth>{_HALF})(?:[/_]?s(?P<survival>{_HALF})|/)?{_ENDING}",
    rf"s(?P<survival>{_HALF})(?:[/_]?b(?P<birth>{_HALF})|/)?{_ENDING}",
    rf"(?P<survival>{_HALF})/(?P<birth>{_HALF}){_ENDING}",
    rf"g(?P<states>[0-9]{{1,9}})/?b(?P<birth>{_HALF})/?s(?P<survival>{_HALF}){_SUFFIX}",
)


def as_rule(
    rule: RuleLike | None, cells: str | None = None, search: RuleSearch | None = None
) -> Rule:
    """A rule from its text or from a function. None is the usual rule for these cells."""
    tiling = one_of(cells or "square", USUAL_SUFFIX, "cells")
    if rule is None:
        return _parse_notation(NAMED_RULES[_USUAL_RULE[tiling]], None)
    if callable(rule):
        if declared := functions.declaration_of(rule):
            return functions.from_function(rule, declared, tiling)
        tabulated = truth_tables.from_function(rule, NEIGHBOURHOODS[USUAL_SUFFIX[tiling]])
        return _simplest(tabulated)
    if isinstance(rule, Rule) and (cells in (None, rule.cells) or rule.source):
        found = rule
    else:
        found = _look_up(str(rule), cells and tiling, search or RuleSearch())
    if cells is not None and tiling != found.cells:
        message = _("the rule {rule} counts the neighbours of {its} cells, and these are {cells}.")
        raise InputError(message.format(rule=quoted(rule), its=found.cells, cells=tiling))
    return found


def parse_rule(text: str, cells: str | None = None, *, rules: files.PathLike | None = None) -> Rule:
    """Read a rule. One without a suffix counts the neighbours of `cells`.

    Text that is no notation is the name of a rule file, which may be in the folder `rules`.

    >>> [str(parse_rule(text)) for text in ("s23b3", "23/36", "Brian's Brain", "B2cekin/S12")]
    ['B3/S23', 'B36/S23', '/2/3', 'B2-a/S12']
    >>> str(parse_rule("B2S34", cells="hex"))
    'B2/S34H'
    """
    return as_rule(text, cells, RuleSearch(folders=given_folders(rules)))


def _look_up(text: str, cells: str | None, search: RuleSearch) -> Rule:
    """A notation, else a rule file of the user's, else a name of ours, else a file of Golly's."""
    limits.RULE_LENGTH.check(len(text))
    name = text.strip()
    if name in search.carried and (rule := search.own(name)):
        return rule  # a function may have any name
    try:
        return _parse_notation("".join(text.split()), cells)
    except InputError as error:
        mistake = error
    base, suffix = marks.split_suffix(name)
    if suffix and has_no_file(base, cells):
        return marks.with_marks(_parse_notation(_by_name(base) or base, cells), suffix)
    if name.lower() != "life" and (rule := search.own(name)):
        return rule
    written = _by_name(name)
    if written and written not in BUILT_IN_TABLES.values():
        return _parse_notation(written, cells)
    if rule := search.find(written or name):
        return rule
    raise (
        mistake
        if refusals.looks_like_notation(name)
        else refusals.missing(name, NAMED_RULES, search)
    )


def has_no_file(text: str, cells: str | None = None) -> bool:
    """Whether this is a rule in some notation, or the nickname of one."""
    try:
        _parse_notation(_by_name(text) or text, cells)
    except InputError:
        return False
    return True


@lru_cache(maxsize=16)
def _parse_notation(text: str, cells: str | None) -> Rule:
    if text[:3].upper() == "MAP":
        return _parse_map(text)
    if looks_larger(text):
        return parse_larger(text)
    if re.fullmatch(r"[wW][0-9]{1,9}", text):
        return wolfram_rule(int(text[1:]))
    return _parse_halves(text, USUAL_SUFFIX[cells or "square"])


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
        raise refusals.slip(text)
    suffix = (match["suffix"] or usual_suffix).upper()
    halves, states = (match["birth"] or "", match["survival"] or ""), _states(match["states"])
    around = NEIGHBOURHOODS[suffix]
    has_letters = suffix in ("", "H") and re.search(r"[0-8][-a-z]", "/".join(halves))
    if not has_letters or any(digit in "".join(halves) for digit in _COUNTS[around.size + 1 : 10]):
        birth, survival = (_counts(half, around.size) for half in halves)
        return _named(Rule("", around, birth, survival, states), suffix)
    if any(half[:1].isalpha() for half in halves):
        raise _count_error(text, around.size)
    birth, survival = (hensel.read(half, around.size) for half in halves)
    rule = _named(Rule("", around, birth, survival, states, totalistic=False), suffix)
    return rule if re.search("[a-z]", rule.name) else _parse_halves(rule.name, usual_suffix)


def _named(rule: Rule, suffix: str) -> Rule:
    """The rule with the spelling that Golly gives it."""

    def spell(half: frozenset[int]) -> str:
        if rule.totalistic:
            return "".join(_COUNTS[count] for count in sorted(half))
        return hensel.spell(half, rule.neighbourhood.size)

    birth, survival = spell(rule.birth), spell(rule.survival)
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
    return checked_states(digits or "2")
