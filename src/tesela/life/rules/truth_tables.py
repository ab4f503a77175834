"""Rules as truth tables: the MAP notation, users' functions, and the tables that HashLife takes."""

import base64
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import progress, usercode
from tesela.errors import quoted
from tesela.i18n import _
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, Neighbourhood, Offset
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables import overlays
from tesela.life.rules.tables.functions import fickle
from tesela.life.rules.tables.table_rule import TableRule

RuleFunction = Callable[[int, tuple[int, ...]], object]

_CENTRE = (0, 0)
_BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
# The cells whose states, read as a binary number, pick an entry of a MAP table.
_ORDERS: dict[Neighbourhood, Sequence[Offset]] = {
    NEIGHBOURHOODS[""]: _BLOCK,
    NEIGHBOURHOODS["V"]: [(0, -1), (-1, 0), _CENTRE, (1, 0), (0, 1)],
    NEIGHBOURHOODS["H"]: [(-1, 1), (1, 1), (-2, 0), _CENTRE, (2, 0), (-1, -1), (1, -1)],
    NEIGHBOURHOODS["L"]: [*NEIGHBOURHOODS["L"].listed, _CENTRE],  # ours: Golly has none
}
BY_LENGTH = {-(-(2 ** len(order)) // 6): around for around, order in _ORDERS.items()}


def _cases(
    order: Sequence[Offset], around: Neighbourhood
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each entry of a table: the state of the centre, and the states of its neighbours."""
    bits = np.arange(2 ** len(order))[:, None] >> np.arange(len(order))[::-1] & 1
    return bits[:, order.index(_CENTRE)], bits[:, [order.index(one) for one in around.listed]]


def _from_table(table: NDArray[np.uint8], around: Neighbourhood, states: int) -> Rule:
    centre, neighbours = _cases(_ORDERS[around], around)
    scores = neighbours @ (1 << np.arange(around.size))
    birth, survival = (frozenset(scores[(centre == c) & (table == 1)].tolist()) for c in (0, 1))
    digits = base64.b64encode(np.packbits(table).tobytes()).decode().rstrip("=")
    name = f"MAP{digits}" + (f"/{states}" if states > 2 else "")
    return Rule(name, around, birth, survival, states, totalistic=False)


def from_map(digits: str, states: int) -> Rule:
    """`digits` is a table in base 64, of one of the lengths in `BY_LENGTH`."""
    table = np.unpackbits(np.frombuffer(base64.b64decode(digits + "=="), np.uint8))
    return _from_table(table, BY_LENGTH[len(digits)], states)


def from_function(function: RuleFunction, around: Neighbourhood) -> Rule:
    """Ask the function about every case beforehand, so that its rule runs like any other."""
    centre, neighbours = _cases(_ORDERS[around], around)
    cases = list(zip(centre.tolist(), map(tuple, neighbours.tolist()), strict=True))
    asked = usercode.adopt(function)
    answers = [asked(cell, its_neighbours) for cell, its_neighbours in cases]
    try:
        table = np.array([bool(answer) for answer in answers], np.uint8)
    except ValueError:  # an array is neither true nor false
        message = _(
            "{name} returned several values; return 1 for a live cell and 0 for a dead one."
        )
        raise asked.error(message.format(name=asked.name)) from None
    if [bool(asked(*case)) for case in cases] != table.tolist():
        raise fickle(asked)
    _note_doubts(asked, answers)
    return _from_table(table, around, 2)


def _note_doubts(function: usercode.UserFunction, answers: list[object]) -> None:
    """Any value is true or false to Python, but "dead" is true, and a missing `return` is false."""
    doubts = [answer for answer in answers if answer is not None and not _is_state(answer)]
    if doubts or all(answer is None for answer in answers):
        message = _(
            "{name} returned {found}, which counts as {state}; "
            "return 1 for a live cell and 0 for a dead one, or use @life.many_states."
        )
        found = doubts[0] if doubts else None
        progress.note(
            message.format(name=function.name, found=quoted(found), state=int(bool(found)))
        )


def _is_state(answer: object) -> bool:
    return isinstance(answer, np.ndarray) or answer in (0, 1)


class BlockDiagram(NamedTuple):
    """A decision diagram, and the cell of a 3x3 block that each layer reads, in reading order."""

    branches: NDArray[np.uint32]
    cells: tuple[int, ...]


def block_diagram(rule: Rule) -> BlockDiagram:
    """What `block_table` is for two states, for a table or a rule of Generations."""
    if isinstance(rule, TableRule):
        diagram = rule.diagram
    else:
        diagram = overlays.diagram_of(rule, overlays.fading(rule.states))
    offsets = [*rule.neighbourhood.listed, _CENTRE]
    cells = tuple(_block(rule).index(offsets[place]) for place in diagram.order)
    return BlockDiagram(diagram.branches, cells)


def _block(rule: Rule) -> list[Offset]:
    return [(2 * dx - dy, dy) for dx, dy in _BLOCK] if rule.cells == "hex" else _BLOCK


def block_table(rule: Rule) -> NDArray[np.uint8]:
    """The next state for each 3x3 block of the array, where hexes are sheared as in Golly."""
    centre, neighbours = _cases(_block(rule), rule.neighbourhood)
    return rule.lives[centre, neighbours @ rule.weights].astype(np.uint8)
