"""From a table's transitions to the layers of a decision diagram, by the subset construction.

A *remainder* is what is left of a transition once some cells have matched it: a set of states for
each cell not yet read, and the next state. A node of the diagram stands for the list of remainders
that the cells read so far leave, in the table's order. The first to match to the end wins.

Under `permute` a neighbour may use up any of a remainder's sets, so the 40,320 orders of a
transition are never listed. States that a layer's sets never tell apart are one *class*, and are
followed once. A whole layer is made at once, with NumPy. Remainders and lists of them are told
apart by sums of random 64-bit words, as positions are in Zobrist hashing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tesela import rng
from tesela.arrays import spread
from tesela.life import limits
from tesela.life.rules.tables.diagram import Array, Diagram

_STEPS_PER_MATCH = 10  # merging remainders costs about this much more than following them


class Remainders(NamedTuple):
    sets: Array  # a row for each, with a column for each cell not yet read
    outputs: Array
    ranks: Array  # of two that match, the lower wins; those of one rank have the same output


class RemainderMoves(NamedTuple):
    """A state of `classes[i]` turns a remainder into `targets[i]`. They are listed by remainder."""

    starts: Array
    classes: Array
    targets: Array
    class_of: Array  # each state


class Lists(NamedTuple):
    """The remainders of all the nodes of a layer, and the node that owns each."""

    owners: Array
    members: Array


def diagram_of(
    order: Sequence[int], transitions: Array, members: Array, any_order: bool
) -> Diagram:
    """A transition is a set for each cell, then a state. `members[set, state]` spells the sets.

    Every neighbourhood must match some transition.
    """
    outputs = transitions[:, -1]
    ranks = np.cumsum(np.diff(outputs, prepend=outputs[0]) != 0)
    remainders = Remainders(transitions[:, :-1], outputs, ranks)
    lists = Lists(np.zeros(len(outputs), np.int64), np.arange(len(outputs)))
    builder, layers, columns = LayerBuilder(members), [], []
    for depth in range(remainders.sets.shape[1]):
        moves, remainders = builder.moves(remainders, any_order and depth > 0, any_order)
        layer, lists = builder.layer(lists, moves, remainders)
        layers.append(layer)
        columns.append(moves.class_of)
    layers[-1] = remainders.outputs[lists.members][layers[-1]]  # each list is down to its winner
    return Diagram.reduced(order, layers, columns)


class LayerBuilder:
    """Counts its steps before it takes them, so that a table too large is refused at once."""

    def __init__(self, members: Array) -> None:
        self.members, self.states = members, members.shape[1]
        self.takes_all = np.asarray(members.all(axis=1))
        self.random = rng.stream(0)
        self.steps = self.branches = 0

    def _charge(self, steps: int) -> None:
        self.steps += steps
        limits.TABLE_STEPS.check(self.steps)

    def _followed(self, starts: Array, chosen: Array) -> tuple[Array, Array]:
        """Each entry of the chosen rows of a ragged table, after the index of its choice."""
        self._charge(int(np.diff(starts)[chosen].sum()))
        return spread(starts[chosen], starts[chosen + 1])

    def moves(
        self, before: Remainders, any_set: bool, unordered: bool
    ) -> tuple[RemainderMoves, Remainders]:
        """What reading one more cell can do to each remainder."""
        sets = np.sort(before.sets, axis=1) if any_set else before.sets
        usable = np.diff(sets, axis=1, prepend=-1) != 0 if any_set else np.ones((len(sets), 1))
        sources, used = np.nonzero(usable)
        self._charge(_STEPS_PER_MATCH * len(sources))
        unread = np.arange(sets.shape[1]) != used[:, None]
        rest = sets[sources][unread].reshape(len(sources), -1)
        left = Remainders(rest, before.outputs[sources], before.ranks[sources])
        after, targets = self._merged(left, unordered)
        class_of, set_starts, classes = self._classes(sets[sources, used])
        match, entry = self._followed(set_starts, sets[sources, used])
        starts = np.searchsorted(sources[match], np.arange(len(sets) + 1))
        return RemainderMoves(starts, classes[entry], targets[match], class_of), after

    def _classes(self, used: Array) -> tuple[Array, Array, Array]:
        """The class of each state, and the classes in each set as a ragged table."""
        in_use = self.members[np.flatnonzero(np.bincount(used))]
        examples, class_of = _distinct(rng.words(self.random, len(in_use)) @ in_use)
        owners, classes = np.nonzero(self.members[:, examples])
        return class_of, np.searchsorted(owners, np.arange(len(self.members) + 1)), classes

    def _merged(self, some: Remainders, unordered: bool) -> tuple[Remainders, Array]:
        """The different remainders, best first, and the place of each among them."""
        codes = rng.words(self.random, some.ranks[-1] + 1)[some.ranks]
        words = rng.words(self.random, len(self.takes_all))
        for column in some.sets.T:
            codes += words[column]
            if not unordered:
                words = rng.words(self.random, len(words))
        firsts, places = _distinct(codes)
        is_doubtful = ~self.takes_all[some.sets[firsts]].all(axis=1)
        order = np.argsort(2 * some.ranks[firsts] + is_doubtful)
        new_places = np.empty_like(order)
        new_places[order] = np.arange(len(order))
        return Remainders(*(part[firsts[order]] for part in some)), new_places[places]

    def layer(self, lists: Lists, moves: RemainderMoves, after: Remainders) -> tuple[Array, Lists]:
        """The branches of these nodes for each class, and the nodes that they lead to."""
        self.branches += (int(lists.owners[-1]) + 1) * self.states
        limits.DIAGRAM_BRANCHES.check(self.branches)
        member, move = self._followed(moves.starts, lists.members)
        width = int(moves.class_of.max()) + 1
        branches = lists.owners[member] * width + moves.classes[move]
        pairs = np.sort(branches.astype(np.int64) << 32 | moves.targets[move])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        is_sure = np.asarray(self.takes_all[after.sets].all(axis=1))
        halves = (half.astype(np.intp) for half in (pairs >> 32, pairs & 0xFFFF_FFFF))
        branches, members = _until_sure(Lists(*halves), is_sure)

        # A sure remainder is the last of its list, so its rank no longer matters.
        words, by_output = (rng.words(self.random, size) for size in (len(is_sure), self.states))
        words[is_sure] = by_output[after.outputs[is_sure]]
        starts = np.flatnonzero(np.diff(branches, prepend=-1, append=-1))
        firsts, nodes = _distinct(np.add.reduceat(words[members], starts[:-1]))
        owners, entries = spread(starts[firsts], starts[firsts + 1])
        return nodes.reshape(-1, width), Lists(owners, members[entries])


def _until_sure(lists: Lists, is_sure: Array) -> Lists:
    """Nothing can win after a remainder that is sure to match, and every list has such a one."""
    sure = np.flatnonzero(is_sure[lists.members])
    first_sure = sure[np.diff(lists.owners[sure], prepend=-1) > 0]
    kept = np.arange(len(lists.owners)) <= first_sure[lists.owners]
    return Lists(lists.owners[kept], lists.members[kept])


def _distinct(codes: Array) -> tuple[Array, Array]:
    """An index of each different code, and which of those each code is."""
    order = np.argsort(codes)
    is_new = np.append(True, np.diff(codes[order]) != 0)
    places = np.empty(len(codes), np.intp)
    places[order] = np.cumsum(is_new) - 1
    return order[is_new], places
