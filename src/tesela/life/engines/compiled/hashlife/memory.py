"""The two tables of squares, kept within a number of megabytes, and trees moved in and out."""

from collections.abc import Callable

import numpy as np
import psutil

from tesela.errors import LimitError
from tesela.i18n import _
from tesela.kernels import aligned
from tesela.kernels.intrinsics import LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS
from tesela.life.engines.compiled.hashlife import store
from tesela.life.engines.compiled.hashlife.garbage import collect_garbage
from tesela.life.engines.compiled.hashlife.leap import SPARE
from tesela.life.engines.compiled.hashlife.state_blocks import STATE_LEAF_LEVEL
from tesela.life.engines.compiled.hashlife.store import INDEXED, LEAF, NODE_FIELDS, USED, HashTable
from tesela.life.storage import layers, survey, tiles
from tesela.life.storage.layers import Layers
from tesela.life.storage.tiles import TILE_LEVEL, Array
from tesela.numbers import checked_count

_FIRST_SLOTS = 2**12
_SLICE = 2**22  # records to index between two chances for Ctrl-C
_CROWDED = 0.75  # a table this full after a collection would soon need another


class GrowingTable:
    """A table that grows as it fills, up to a number of bytes."""

    def __init__(self, size: int, words: int, dtype: type, index: Callable[..., None]) -> None:
        fits = (min(2**bits // 2, (size - 4 * 2**bits) // (8 * words)) for bits in range(32))
        self._capacity, self._words, self._index = max(fits), words, index
        records: Array = aligned(1, words).view(dtype)
        self.table = HashTable(records, _empty_slots(_FIRST_SLOTS), np.array([1, 1]))

    @property
    def used(self) -> int:
        return int(self.table.counts[USED])

    @property
    def room(self) -> int:
        """How many records there may be before the table must grow or lose garbage."""
        return min(len(self.table.slots) // 2, len(self.table.records)) - SPARE

    @property
    def is_crowded(self) -> bool:
        return self.used > _CROWDED * self._capacity

    def prepare(self, more: int) -> bool:
        """Get ready for `more` records, if they fit."""
        needed, slots = self.used + more + SPARE, len(self.table.slots)
        if needed > self._capacity:
            return False
        if needed > len(self.table.records):
            self._move(needed)
        if 2 * needed > slots or not self.table.counts[INDEXED]:
            self.clear_index(max(slots, 2 << (needed - 1).bit_length()))
            self.table.counts[INDEXED] = 1  # the empty square is never looked up
        while (indexed := int(self.table.counts[INDEXED])) < self.used:
            self._index(self.table, min(indexed + _SLICE, self.used))
        return True

    def clear_index(self, slots: int) -> None:
        self.table = HashTable(self.table.records, _empty_slots(slots), np.array([self.used, 0]))

    def _move(self, needed: int) -> None:
        """Grow eightfold, so that the old records and their copy never strain the budget."""
        rows = self._capacity
        while rows // 8 >= max(needed, _FIRST_SLOTS):
            rows //= 8
        records: Array = aligned(rows, self._words).view(self.table.records.dtype)
        records[: self.used] = self.table.records[: self.used]
        self.table = self.table._replace(records=records)


class SquareStore:
    """`megabytes` is capped at what the machine has; None means a quarter of that."""

    leaf_level = LEAF_LEVEL

    def __init__(self, megabytes: int | None) -> None:
        machine: int = psutil.virtual_memory().total >> 20
        asked = machine // 4 if megabytes is None else checked_count(megabytes, "memory")
        self.megabytes = min(asked, machine)
        third = (self.megabytes << 20) // 3
        self.nodes = GrowingTable(2 * third, NODE_FIELDS // 2, np.uint32, store.index_nodes)
        self.leaves = self._leaf_table(third)

    def _leaf_table(self, size: int) -> GrowingTable:
        return GrowingTable(size, LEAF_WORDS, np.uint64, store.index_leaves)

    def make_room(self, nodes: int = 0) -> bool:
        """Get ready for more squares, if that can be done without collecting garbage."""
        return self.nodes.prepare(nodes) and self.leaves.prepare(0)

    def collect_garbage(self, roots: Array, nodes: int = 0) -> None:
        """Make room by dropping all that `roots` do not hold. They are renumbered in place."""
        for with_futures in True, False:
            for growing in self.nodes, self.leaves:
                growing.clear_index(len(growing.table.slots))
            collect_garbage(self.nodes.table, self.leaves.table, roots, with_futures)
            if not (self.nodes.is_crowded or self.leaves.is_crowded):
                self._prepare(self.nodes, nodes)
                self._prepare(self.leaves, 0)
                return
        raise self._too_small()

    def join(self, quarters: Array) -> Array:
        """The number of the node with each row of quarters."""
        return self._joined(self.nodes, quarters)

    def _joined(self, growing: GrowingTable, fours: Array) -> Array:
        self._prepare(growing, len(fours))
        numbers = np.empty(len(fours), np.int64)
        store.add_nodes(growing.table, np.ascontiguousarray(fours, np.int64), numbers)
        return numbers

    def quarters(self, nodes: Array | int) -> Array:
        return self.nodes.table.records[nodes, :4]

    def add(self, tree: Layers) -> int:
        """Keep a tree that is larger than a leaf, and return the number of its root."""
        depth = LEAF_LEVEL - TILE_LEVEL
        self._prepare(self.leaves, len(tree[depth]))
        grids = np.arange(len(tree[depth]))[:, None, None]
        for layer in tree[depth:0:-1]:
            grids = layers.spread(layer[grids])
        rows = tiles.to_bytes(tree[0][grids])
        numbers = np.empty(len(grids), np.int64)
        store.add_leaves(self.leaves.table, rows.reshape(len(rows), -1).view(np.uint64), numbers)
        for layer in tree[depth + 1 :]:
            numbers = self.join(numbers[layer])
        return int(numbers[-1])

    def under(self, root: int, level: int) -> tuple[Array, list[Array]]:
        """The leaves under a node, and the layers above them, lowest first."""
        squares, branches = np.array([0, root]), []
        for _level in range(level - self.leaf_level):
            squares, places = layers.distinct(self.quarters(squares).astype(np.uint64).ravel())
            branches.append(places.reshape(-1, 4))
        return self.leaves.table.records[squares & LEAF - 1], branches[::-1]

    def population(self, root: int, level: int) -> int:
        leaves, branches = self.under(root, level)
        return survey.total(np.bitwise_count(leaves).sum(axis=1), branches)

    def tree(self, root: int, level: int) -> Layers:
        leaves, branches = self.under(root, level)
        grids = tiles.from_bytes(leaves.view(np.uint8).reshape(len(leaves), LEAF_SIDE, -1))
        words, inner = grids.ravel(), []
        grids = np.arange(grids.size).reshape(grids.shape)
        for _level in range(LEAF_LEVEL - TILE_LEVEL):
            quarters = layers.gathered(grids)
            inner.append(quarters.reshape(-1, 4))
            grids = np.arange(quarters.size // 4).reshape(quarters.shape[:-1])
        return layers.assemble(words, inner + branches)

    def _prepare(self, table: GrowingTable, more: int) -> None:
        if not table.prepare(more):
            raise self._too_small()

    def _too_small(self) -> LimitError:
        message = _("the pattern does not fit in {megabytes} MB; allow it more memory.")
        return LimitError(message.format(megabytes=self.megabytes))


class StateStore(SquareStore):
    """The same for many states, whose leaves `state_blocks` describes. Four of them make a tile."""

    leaf_level = STATE_LEAF_LEVEL

    def _leaf_table(self, size: int) -> GrowingTable:
        return GrowingTable(size, NODE_FIELDS // 2, np.uint32, store.index_nodes)

    def add(self, tree: Layers) -> int:
        half_rows = tiles.to_states(tree[0]).view("<u4").reshape(-1, 2, 4, 2)
        places = self._joined(self.leaves, half_rows.swapaxes(2, 3).reshape(-1, 4))
        numbers = self.join(np.where(places, places | LEAF, 0).reshape(-1, 4))
        for layer in tree[1:]:
            numbers = self.join(numbers[layer])
        return int(numbers[-1])

    def population(self, root: int, level: int) -> int:
        leaves, branches = self.under(root, level)
        return survey.total(np.count_nonzero(_rows(leaves).view(np.uint8), axis=1), branches)

    def tree(self, root: int, level: int) -> Layers:
        leaves, (quarters, *branches) = self.under(root, level)
        half_rows = _rows(leaves)[quarters].reshape(-1, 2, 2, 4).swapaxes(2, 3)
        states = np.ascontiguousarray(half_rows).view(np.uint8)
        return layers.assemble(tiles.from_states(states), branches)


def _empty_slots(count: int) -> Array:
    """No bucket lies across two cache lines."""
    return aligned(1, count // 2).view(np.uint32).ravel()


def _rows(leaves: Array) -> Array:
    return np.ascontiguousarray(leaves[:, :4], "<u4")
