"""A decision diagram: the next state of a cell, found by reading its neighbourhood cell by cell.

There is a layer for each cell that is read, with a row for each node and a column for each state.
An entry names a node of the next layer or, in the last, the next state. The root is node 0 of the
first. Equal nodes are listed once, so a rule with 256**9 cases may take a few hundred of them.
"""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tesela.life import limits

Array = NDArray[Any]
Summary = TypeVar("Summary", bound=Hashable)

CENTRE = -1  # in an order of reading, where any other number is a neighbour's


@dataclass(frozen=True, eq=False, repr=False)
class Diagram:
    order: tuple[int, ...]
    layers: tuple[Array, ...]

    @staticmethod
    def reduced(
        order: Sequence[int], layers: Sequence[Array], columns: Sequence[Array] = ()
    ) -> "Diagram":
        """With equal nodes merged. If states share columns, `columns` has each one's, by layer."""
        merged: list[Array] = []
        places = np.arange(limits.STATES.most)
        for depth in reversed(range(len(layers))):
            nodes = np.ascontiguousarray(places[layers[depth]], np.int32)
            whole_nodes = nodes.view(f"V{nodes[0].nbytes}").ravel()
            _nodes, firsts, places = np.unique(whole_nodes, return_index=True, return_inverse=True)
            merged.append(nodes[firsts].take(columns[depth], axis=1) if columns else nodes[firsts])
        return Diagram(tuple(order), tuple(reversed(merged)))

    @staticmethod
    def explored(
        order: Sequence[int],
        states: int,
        start: Summary,
        read: Callable[[Summary, int, int], Summary],
        outcome: Callable[[Summary], int],
    ) -> "Diagram":
        """From a rule that keeps a summary of what it has read, such as a count.

        `read(summary, place, state)` gives the next summary, and `outcome` the next state.

        >>> add = lambda total, place, state: total + state
        >>> parity = Diagram.explored([CENTRE, 0, 1], 3, 0, add, lambda total: total % 2)
        >>> [len(layer) for layer in parity.layers]
        [1, 2, 2]
        """
        layers, summaries = [], [start]
        for place in order:
            found: dict[Summary, int] = {}
            following = (read(one, place, state) for one in summaries for state in range(states))
            branches = [found.setdefault(summary, len(found)) for summary in following]
            layers.append(np.reshape(branches, (-1, states)))
            summaries = list(found)
        layers[-1] = np.array([outcome(summary) for summary in summaries])[layers[-1]]
        return Diagram.reduced(order, layers)

    @property
    def states(self) -> int:
        return self.layers[0].shape[1]

    @cached_property
    def branches(self) -> Array:
        """All the layers in one row, where an entry is the place at which its node starts."""
        branches = np.concatenate(self.layers).ravel().view(np.uint32)
        start = 0
        for layer in self.layers[:-1]:
            end = start + layer.size
            branches[start:end] = end + self.states * branches[start:end]
            start = end
        return branches

    def next_states(self, centre: Array, neighbours: Sequence[Array]) -> NDArray[np.uint8]:
        """What cells become, given an array of states for each neighbour."""
        cells = [*neighbours, centre]
        node = np.zeros(centre.shape, np.uint32)
        for place in self.order:
            node = self.branches.take(node + cells[place])
        return node.astype(np.uint8)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.order, self.states, hashlib.sha256(self.branches.data).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Diagram) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)
