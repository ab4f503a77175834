"""Rules such as LifeHistory and B36/S23Super: a base rule, and a suffix that adds marks to it."""

from dataclasses import replace
from functools import lru_cache

from tesela.errors import InputError, quoted
from tesela.i18n import N_, _
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS
from tesela.life.rules.rule import Colour, Rule
from tesela.life.rules.tables import overlays
from tesela.life.rules.tables.overlays import ERASED_BY_WALLS, WALL
from tesela.life.rules.tables.table_rule import rule_of

OVERLAYS = {
    "History": overlays.HISTORY,
    "Super": overlays.SUPER,
    "Investigator": overlays.INVESTIGATOR,
}
# Beside a wall, the dead marks that it erases miss a birth. State 8 stands for them all.
_LATE = 8
_HISTORY_NAMES = (
    *(N_("dead"), N_("live"), N_("once live"), N_("marked, live"), N_("marked, dead")),
    *(N_("live since the start"), N_("wall")),
)
# In the spirit of the colours that people know from Golly: green cells on a blue trail.
_HISTORY_COLOURS = "202428 2fe05a 1c3c9c f4fff4 e03030 ffe030 8a8f98"
_SUPER_COLOURS = (
    "ff80d0 8c2860 40e8ff 106878 ffb060 804810 b8ff80 404850 c8a0ff 585068 80ffc8 506858 "
    "ffc8c8 685050 a0c8ff 505868 ffffa0 686850 e0e0e0"
)


def split_suffix(name: str) -> tuple[str, str]:
    """The base rule, and the suffix if there is one.

    >>> split_suffix("B36/S23History"), split_suffix("lifesuper"), split_suffix("Life")
    (('B36/S23', 'History'), ('life', 'Super'), ('Life', ''))
    """
    name = name.strip()
    for suffix in OVERLAYS:
        if name.lower().endswith(suffix.lower()):
            return name[: -len(suffix)], suffix
    return name, ""


def with_marks(base: Rule, suffix: str) -> Rule:
    """The rule with all its states, as Golly runs it."""
    rule = _overlaid(base, base.name, suffix, OVERLAYS[suffix].states, True)
    if suffix == "Investigator":
        return replace(rule, state_names=(_("dead"), _("live"), *[""] * (rule.states - 2)))
    names = [*map(_, _HISTORY_NAMES), *[""] * rule.states][: rule.states]
    return replace(rule, colours=_colours()[: rule.states], state_names=tuple(names))


def with_walls(base: Rule, suffix: str) -> Rule:
    """The rule for what is left of a file by `effective_states`. Only state 1 counts as live."""
    if suffix == "Investigator":
        rule = with_marks(base, suffix)
    else:
        states = 1 + (WALL if suffix == "History" else _LATE)
        rule = _overlaid(base, base.name, suffix, states, False)
    return replace(rule, liveness=tuple(int(state == 1) for state in range(rule.states)))


def shows_marks(rule: Rule) -> bool:
    """Whether this is one of the rules that `with_marks` gives."""
    return bool(split_suffix(rule.name)[1]) and not (rule.liveness or rule.is_from_table)


def live_states(suffix: str) -> list[int]:
    """For each state, 1 if it is a live cell."""
    states = range(OVERLAYS[suffix].states)
    return [int(state == 1) if suffix == "Investigator" else state % 2 for state in states]


def wall_states(suffix: str) -> list[int]:
    """For each state, 1 if it makes the live cells depart from the base rule."""
    states = range(OVERLAYS[suffix].states)
    return [int(state > 1 if suffix == "Investigator" else state == WALL) for state in states]


def effective_states(suffix: str) -> list[int]:
    """For each state, the plainest one that does the same to the live cells, among walls."""

    def plainest(state: int) -> int:
        if suffix == "Investigator" or state == WALL:
            return state
        return _LATE if state in ERASED_BY_WALLS and state % 2 == 0 else state % 2

    return [plainest(state) for state in range(OVERLAYS[suffix].states)]


@lru_cache(maxsize=8)  # equal rules may differ in name, so that is an argument too
def _overlaid(base: Rule, base_name: str, suffix: str, states: int, keeps_marks: bool) -> Rule:
    is_near = base.neighbourhood in NEIGHBOURHOODS.values()
    is_small = base.totalistic or base.cells != "triangle"
    if base.states > 2 or not (is_near and is_small) or base.next_background(0):
        message = _("found {suffix} on {rule}; it needs two states, range 1 and no B0.")
        raise InputError(message.format(suffix=suffix, rule=quoted(base)))
    overlay = OVERLAYS[suffix] if keeps_marks else overlays.without_marks(states)
    name = ("Life" if base_name == "B3/S23" else base_name) + suffix
    return rule_of(name, base.neighbourhood, overlays.diagram_of(base, overlay))


def _colours() -> tuple[Colour, ...]:
    parts = bytes.fromhex(f"{_HISTORY_COLOURS} {_SUPER_COLOURS}")
    return tuple(zip(parts[0::3], parts[1::3], parts[2::3], strict=True))
