"""The `@TREE` of a rule file, which is a decision diagram written out, lowest nodes first."""

import re
from collections.abc import Iterator

import numpy as np

from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.neighbourhoods import NEIGHBOURHOODS, Neighbourhood
from tesela.life.rules.tables.diagram import CENTRE, Array, Diagram
from tesela.life.rules.tables.sections import Section, checked_states, number

# The order in which a tree reads the cells. Golly has only the first two; the others are ours.
ORDERS: dict[Neighbourhood, tuple[int, ...]] = {
    NEIGHBOURHOODS["V"]: (0, 3, 1, 2, CENTRE),  # N W E S
    NEIGHBOURHOODS[""]: (7, 1, 5, 3, 0, 6, 2, 4, CENTRE),  # NW NE SW SE N W E S
    NEIGHBOURHOODS["H"]: (*range(6), CENTRE),
    NEIGHBOURHOODS["LE"]: (*range(3), CENTRE),
    NEIGHBOURHOODS["L"]: (*range(12), CENTRE),
}
_SETTINGS = ("num_states", "num_neighbors", "num_nodes")
_NUMBERS = re.compile(r"[0-9\s]+", re.ASCII)


def read(section: Section) -> tuple[Neighbourhood, Diagram]:
    with section as lines:
        states, around, count = _settings(lines)
        order = ORDERS[around]
        levels, places = np.zeros((2, count), np.int64)
        layers: list[list[Array]] = [[] for _cell in order]  # from level 1 up
        found = 0
        for found, line in enumerate(lines, 1):
            if found > count:
                raise _miscount(found, count)
            level, branches = _node(line, states, levels[: found - 1], len(order))
            levels[found - 1], places[found - 1] = level, len(layers[level - 1])
            layers[level - 1].append(branches if level == 1 else places[branches])
        if found < count:
            raise _miscount(found, count)
        if not count or levels[-1] != len(order):
            message = _("the last node is the root, so it needs level {needed}.")
            raise InputError(message.format(needed=len(order)))
    layers[-1] = layers[-1][-1:]
    return around, Diagram.reduced(order, [np.array(layer) for layer in reversed(layers)])


def _settings(lines: Iterator[str]) -> tuple[int, Neighbourhood, int]:
    given: dict[str, str] = {}
    while len(given) < len(_SETTINGS):
        line = next(lines, "")
        key, _equals, value = map(str.strip, line.partition("="))
        if key not in _SETTINGS:
            message = _(
                "found {found}; a tree starts with three lines such as "
                "num_states=4, num_neighbors=8 and num_nodes=32."
            )
            raise InputError(message.format(found=quoted(line)))
        given[key] = str(number(value))
    states, count = checked_states(given["num_states"]), int(given["num_nodes"])
    limits.TABLE_LINES.check(count)
    limits.DIAGRAM_BRANCHES.check(states * count)
    by_size = {str(around.size): around for around in ORDERS}
    if given["num_neighbors"] not in by_size:
        message = _("found {found} neighbours; a tree has 4 or 8 on squares, and 6 on hexes.")
        raise InputError(message.format(found=given["num_neighbors"]))
    return states, by_size[given["num_neighbors"]], count


def _node(line: str, states: int, levels: Array, top: int) -> tuple[int, Array]:
    """A node's level and branches. `levels` are those of the nodes before it."""
    words = line.split()
    if len(words) != states + 1 or not _NUMBERS.fullmatch(line) or max(map(len, words)) > 9:
        message = _("found {found}; a node is its level and then {states} whole numbers.")
        raise InputError(message.format(found=quoted(line), states=states))
    level, branches = int(words[0]), np.array(words[1:], np.int64)
    if level == 1:
        is_sound = branches.max() < states
    else:
        is_sound = branches.max() < len(levels) and (levels[branches] == level - 1).all()
    if not is_sound or level > top:
        message = _(
            "found {found}; a node of level 1 lists states, and one of level 2 to {top} lists "
            "earlier nodes of the level below."
        )
        raise InputError(message.format(found=quoted(line), top=top))
    return level, branches


def _miscount(found: int, count: int) -> InputError:
    message = _("found {found} nodes where num_nodes promises {count}.")
    return InputError(message.format(found=found, count=count))


def write(diagram: Diagram) -> str:
    """The section for a diagram that reads in one of the `ORDERS`."""
    nodes: list[str] = []
    first_below = 0
    for level, layer in enumerate(reversed(diagram.layers), 1):
        numbered, first_below = layer + first_below, len(nodes)
        nodes += [" ".join(map(str, [level, *node])) for node in numbered.tolist()]
    limits.TABLE_LINES.check(len(nodes))
    values = diagram.states, len(diagram.order) - 1, len(nodes)
    settings = [f"{key}={value}" for key, value in zip(_SETTINGS, values, strict=True)]
    return "\n".join(["@TREE", *settings, *nodes, ""])
