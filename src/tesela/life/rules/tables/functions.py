"""A rule of many states that the user has written as a Python function."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from math import comb
from operator import index
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tesela import progress, usercode
from tesela.errors import InputError, LimitError, UserCodeError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.neighbourhoods import (
    NEIGHBOURHOODS,
    SIDES_SUFFIX,
    USUAL_SUFFIX,
    Neighbourhood,
)
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables import rule_file, trees
from tesela.life.rules.tables.diagram import CENTRE, Diagram
from tesela.life.rules.tables.rule_file import RuleText
from tesela.life.rules.tables.sections import checked_states
from tesela.numbers import checked_count

Marked = TypeVar("Marked", bound=Callable[..., Any])
Case = tuple[int, tuple[int, ...]]  # a cell and its neighbours

_MARK = "tesela_states"
_CASES_PER_REPORT = 2**15
_RECHECKED_EVERY = 61  # cases; a prime, so that every state takes its turn


class Declaration(NamedTuple):
    states: int
    sides: bool
    any_order: bool
    legend: str  # the @COLORS and @NAMES of a rule file


def many_states(
    states: int,
    *,
    sides: bool = False,
    any_order: bool = False,
    colours: Sequence[str] = (),
    names: Sequence[str] = (),
) -> Callable[[Marked], Marked]:
    """A decorator for a rule `function(cell, neighbours)` whose cells are 0 to `states - 1`.

    With `sides`, the neighbours are only those across a side. `any_order` promises that their
    order does not matter, and they then come sorted. `colours` are like "#ff8000", from state 0 on.
    """
    count = checked_states(str(checked_count(states, "states")))
    legend = ["@COLORS", *(f"{state} {_rgb(one)}" for state, one in enumerate(colours)), "@NAMES"]
    legend += [f"{state} {' '.join(str(name).split())}" for state, name in enumerate(names)]

    def mark(function: Marked) -> Marked:
        setattr(function, _MARK, Declaration(count, sides, any_order, "\n".join(legend)))
        return function

    return mark


def _rgb(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", str(colour)):
        raise InputError(_("found the colour {0}; write it as in #ff8000.").format(quoted(colour)))
    return " ".join(map(str, bytes.fromhex(colour[1:])))


def declaration_of(function: Callable[..., Any]) -> Declaration | None:
    return getattr(usercode.adopt(function).function, _MARK, None)


def from_function(function: Callable[..., Any], declared: Declaration, cells: str) -> Rule:
    """Ask about every case beforehand. The answers become a rule file, which patterns carry."""
    around = NEIGHBOURHOODS[(SIDES_SUFFIX if declared.sides else USUAL_SUFFIX)[cells]]
    asker = Asker(usercode.adopt(function), declared, around)
    diagram = asker.in_any_order() if declared.any_order else asker.in_every_order()
    name = re.sub(r"\W", "", asker.function.name) or "function"
    return rule_file.read(name, [RuleText(trees.write(diagram) + declared.legend)])


class Asker:
    """Puts each case to the function, and checks what it answers."""

    def __init__(
        self, function: usercode.UserFunction, declared: Declaration, around: Neighbourhood
    ) -> None:
        self.function, self.states, self.order = function, declared.states, trees.ORDERS[around]
        multisets = comb(self.states + around.size - 1, around.size)
        self.total = self.states * (multisets if declared.any_order else self.states**around.size)
        self.asked = 0
        try:
            limits.FUNCTION_CASES.check(self.total)
        except LimitError as error:
            remedy = _("Use fewer states, any_order=True or sides=True.")
            raise LimitError(f"{error} {remedy}") from None

    def in_every_order(self) -> Diagram:
        states, depth = self.states, len(self.order)
        cases = product(range(states), repeat=depth - 1)
        answers = [self.ask((cell, around)) for around in cases for cell in range(states)]
        table = np.reshape(answers, (states,) * depth).transpose(self.order)
        tree = [np.arange(states**level) for level in range(1, depth)] + [table]
        return Diagram.reduced(self.order, [layer.reshape(-1, states) for layer in tree])

    def in_any_order(self) -> Diagram:
        def read(case: Case, place: int, state: int) -> Case:
            return (state, case[1]) if place == CENTRE else (0, tuple(sorted((*case[1], state))))

        start: Case = 0, ()
        return Diagram.explored(self.order, self.states, start, read, self.ask)

    def ask(self, case: Case) -> int:
        if self.asked % _CASES_PER_REPORT == 0:
            progress.report(_("neighbourhoods"), self.asked, self.total)
        self.asked += 1
        state = self._state(case)
        if self.asked % _RECHECKED_EVERY == 0 and self._state(case) != state:
            raise fickle(self.function)
        return state

    def _state(self, case: Case) -> int:
        answer = self.function(*case)
        try:
            state = index(answer)
        except TypeError:
            state = int(answer) if isinstance(answer, np.bool_) else -1
        if not 0 <= state < self.states:
            message = _("{name}{case} returned {found}; return a state from 0 to {most}.")
            said = {"name": self.function.name, "case": case, "found": quoted(answer)}
            raise self.function.error(message.format(**said, most=self.states - 1))
        return state


def fickle(function: usercode.UserFunction) -> UserCodeError:
    message = _(
        "{name} gave two answers for the same neighbours; "
        "a rule cannot depend on chance, or on what it was asked before."
    )
    return function.error(message.format(name=function.name))
