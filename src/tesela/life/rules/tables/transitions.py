"""The `@TABLE` of a rule file: its settings, its variables and its transitions."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from math import prod

import numpy as np

from tesela import progress
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, Neighbourhood
from tesela.life.rules.tables import subsets
from tesela.life.rules.tables.diagram import CENTRE, Diagram
from tesela.life.rules.tables.sections import Section, checked_states, number

Choices = tuple[int, ...]  # the states that an entry stands for, as they are listed

# For each: our neighbourhood, which of its cells the table lists, and the symmetries.
_NEIGHBOURHOODS = {
    "vonNeumann": ("V", range(4), "rotate4 rotate4reflect reflect_horizontal"),
    "Moore": ("", range(8), "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"),
    "hexagonal": ("H", range(6), "rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": ("V", (3, 1), "reflect"),
}
_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(r"(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(.*)", re.IGNORECASE)


def read(section: Section) -> tuple[Neighbourhood, Diagram]:
    table = TransitionTable()
    with section as lines:
        for line in lines:
            table.read(line)
        table.require_settings()
    if table.overlong:
        message = _(
            "found {found}, which is too long for {neighbourhood}; as in Golly, its end is ignored."
        )
        progress.note(
            message.format(found=quoted(table.overlong), neighbourhood=table.neighbourhood)
        )
    with section:
        return table.compiled()


class TransitionTable:
    """A table being read. Bound variables are expanded at once, and symmetries at the end."""

    def __init__(self) -> None:
        self.states, self.neighbourhood, self.symmetries = 0, "", ""
        self.variables: dict[str, Choices] = {}
        self.listed = 0  # states, in all the definitions so far
        self.overlong = ""  # the first transition with entries to spare
        # Each different set of states has a number. That of a single state is the state.
        self.sets: dict[frozenset[int], int] = {}
        self.set_named: dict[str, int] = {}  # by the text of an entry
        self.transitions: list[list[int]] = []  # a set for each cell, and then the next state

    def read(self, line: str) -> None:
        if setting := _SETTING.fullmatch(line):
            self._set(setting[1].lower(), setting[2])
            return
        self.require_settings()
        if line[:4].lower() in ("var ", "var\t"):
            self._define(line)
        else:
            self._add(self._entries(line))

    def _set(self, key: str, value: str) -> None:
        if self.variables or self.transitions:
            message = _("found {found} among the transitions; the settings come before them.")
            raise InputError(message.format(found=key))
        if key == "n_states":
            self.states = checked_states(value)
            self.sets = {frozenset([state]): state for state in range(self.states)}
            self.set_named = {str(state): state for state in range(self.states)}
        elif key == "symmetries":
            known = _NEIGHBOURHOODS[self.neighbourhood][2] if self.neighbourhood else ""
            if not known:
                raise InputError(_("found symmetries before neighborhood; swap the two lines."))
            self.symmetries = _choice(value, ["none", *known.split(), "permute"], key)
        else:
            self.neighbourhood, self.symmetries = _choice(value, _NEIGHBOURHOODS, key), ""

    def require_settings(self) -> None:
        given = self.states, self.neighbourhood, self.symmetries
        if not all(given):
            message = _(
                "found no {key}; a table starts with three lines such as "
                "n_states:4, neighborhood:Moore and symmetries:none."
            )
            raise InputError(message.format(key=_SETTINGS[[*map(bool, given)].index(False)]))

    def _define(self, line: str) -> None:
        _var, *words = re.findall(r"[^\s=,{}]+", line)  # as in Golly, the braces are optional
        if len(words) < 2 or line.count("{") != line.count("}"):
            message = _("found {found}; write a variable as in var a={{0,1,2}}.")
            raise InputError(message.format(found=quoted(line)))
        name, *members = words
        states: list[int] = []
        for choices in map(self._choices, members):
            self.listed += len(choices)
            limits.VARIABLE_STATES.check(self.listed)
            states += choices
        choices = self.variables[name] = tuple(dict.fromkeys(states))
        self.set_named[name] = self.sets.setdefault(frozenset(choices), len(self.sets))

    def _choices(self, entry: str) -> Choices:
        if entry in self.variables:
            return self.variables[entry]
        if entry in self.set_named:
            return (self.set_named[entry],)
        if entry.isascii() and entry.isdigit() and number(entry) < self.states:
            return (int(entry),)
        message = _("found {found}; expected a state from 0 to {most}, or the name of a variable.")
        raise InputError(message.format(found=quoted(entry), most=self.states - 1))

    def _entries(self, line: str) -> list[str]:
        needed = len(_NEIGHBOURHOODS[self.neighbourhood][1]) + 2
        entries = line.replace(",", " ").split()
        if len(entries) < needed and self.states <= 10 and entries and entries[0].isdigit():
            entries = list(entries[0]) if len(entries[0]) == needed else entries
        if len(entries) < needed:
            message = _(
                "found {found}; a transition has {needed} entries: the cell, its neighbours "
                "and its next state."
            )
            raise InputError(message.format(found=quoted(line), needed=needed))
        if len(entries) > needed and entries[needed] in self.set_named:
            self.overlong = self.overlong or line
        return entries[:needed]

    def _add(self, entries: list[str]) -> None:
        """A variable that is named twice is bound: it has the same value in both places."""
        named = [entry for entry in entries if entry in self.variables]
        bound = sorted((name for name in set(named) if named.count(name) > 1), reverse=True)
        if entries[-1] not in bound and len(self._choices(entries[-1])) > 1:
            message = _("found {found} as the next state; a variable there must be an input too.")
            raise InputError(message.format(found=quoted(entries[-1])))
        values = [self.variables[name] for name in bound]
        expanded = len(self.transitions) + prod(map(len, values))
        limits.TRANSITIONS.check(expanded * len(self._images()))
        sets = [self._set_of(entry) for entry in entries]
        for chosen in product(*values):  # as in Golly, the first name in order changes fastest
            value_of = dict(zip(bound, chosen, strict=True))
            self.transitions.append(list(map(value_of.get, entries, sets)))

    def _set_of(self, entry: str) -> int:
        return self.set_named[entry] if entry in self.set_named else self._choices(entry)[0]

    def _images(self) -> list[list[int]]:
        return _images(len(_NEIGHBOURHOODS[self.neighbourhood][1]), self.symmetries)

    def compiled(self) -> tuple[Neighbourhood, Diagram]:
        suffix, listed, _symmetries = _NEIGHBOURHOODS[self.neighbourhood]
        anything = self.sets.setdefault(frozenset(range(self.states)), len(self.sets))
        unmatched = [[state, *[anything] * len(listed), state] for state in range(self.states)]
        rows = np.array(self.transitions + unmatched, np.int32)
        columns = [[0, *(1 + place for place in image), -1] for image in self._images()]
        rows = rows[:, columns].reshape(-1, rows.shape[1])
        members = np.zeros((len(self.sets), self.states), bool)
        for states, place in self.sets.items():
            members[place, list(states)] = True
        diagram = subsets.diagram_of((CENTRE, *listed), rows, members, self.symmetries == "permute")
        return NEIGHBOURHOODS[suffix], diagram


@cache
def _images(count: int, symmetries: str) -> list[list[int]]:
    """The orders in which a transition's neighbours may be taken.

    >>> _images(4, "reflect_horizontal"), _images(2, "reflect")
    ([[0, 1, 2, 3], [0, 3, 2, 1]], [[0, 1], [1, 0]])
    """
    ring = list(range(count))
    if symmetries == "reflect":
        return [ring, ring[::-1]]
    mirrored = [-place % count for place in ring]  # the first is north, which stays
    turns = int(symmetries[len("rotate")]) if symmetries.startswith("rotate") else 1
    ways = [ring, mirrored] if "reflect" in symmetries else [ring]
    return [way[shift:] + way[:shift] for way in ways for shift in range(0, count, count // turns)]


def _choice(value: str, choices: Iterable[str], key: str) -> str:
    by_letters = {choice.lower(): choice for choice in choices}
    if value.lower() not in by_letters:
        message = _("found {found} for {what}; choose from {choices}.")
        listed = ", ".join(by_letters.values())
        raise InputError(message.format(found=quoted(value), what=key, choices=listed))
    return by_letters[value.lower()]
