"""The two tables of squares, kept within a number of megabytes, and trees moved in and out."""

from collections.abc import Callable

import numpy as np

from tesela.errors import InputError, LimitError, quoted
from tesela.i18n import _
from tesela.life.hashlife import layers, store, tiles
from tesela.life.hashlife.layers import Layers
from tesela.life.hashlife.leap import SPARE
from tesela.life.hashlife.store import INDEXED, LEAF, NODE_FIELDS, USED, Table
from tesela.life.hashlife.tiles import TILE_LEVEL, Array
from tesela.life.hashlife.vectors import LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS

_FIRST_SLOTS = 2**12
_MOST_RECORDS = 2**30
_SLICE = 2**22  # records to index between two chances for Ctrl-C
_CROWDED = 0.75  # a table this full after a sweep would soon need another


class Shelf:
    """A table whose index grows with it, up to a number of bytes for both."""

    def __init__(self, size: int, words: int, dtype: type, index: Callable[..., None]) -> None:
        sizes = (_FIRST_SLOTS << doublings for doublings in range(20))
        most = max(min(slots // 2, (size - 4 * slots) // (8 * words)) for slots in sizes)
        records: Array = store.aligned(min(most, _MOST_RECORDS), words).view(dtype)
        self.table = Table(records, np.zeros(_FIRST_SLOTS, np.uint32), np.ones(2, np.int64))
        self._index = index

    @property
    def used(self) -> int:
        return int(self.table.counts[USED])

    @property
    def most(self) -> int:
        return len(self.table.records) - SPARE

    @property
    def room(self) -> int:
        """How many records there may be before the index must grow or the table be swept."""
        return min(len(self.table.slots) // 2 - SPARE, self.most)

    def prepare(self, more: int) -> bool:
        """Get the index ready for `more` records, if they fit."""
        if self.used + more > self.most:
            return False
        if self.used + more > self.room:
            slots = 2 << (self.used + more + SPARE).bit_length()
            counts = np.array([self.used, 1])
            self.table = Table(self.table.records, np.zeros(slots, np.uint32), counts)
        while (indexed := int(self.table.counts[INDEXED])) < self.used:
            self._index(self.table, min(indexed + _SLICE, self.used))
        return True


class Memory:
    def __init__(self, megabytes: int | None) -> None:
        self.megabytes = _checked(megabytes)
        half = self.megabytes << 19
        self.nodes = Shelf(half, NODE_FIELDS // 2, np.uint32, store.index_nodes)
        self.leaves = Shelf(half, LEAF_WORDS, np.uint64, store.index_leaves)

    def make_room(self, roots: Array, nodes: int = SPARE) -> None:
        """Get ready for more squares. This may drop all but the `roots`, and renumber those."""
        if self.nodes.prepare(nodes) and self.leaves.prepare(SPARE):
            return
        from tesela.life.hashlife.sweep import sweep  # most runs never need it compiled

        for with_futures in True, False:
            sweep(self.nodes.table, self.leaves.table, roots, with_futures)
            if all(shelf.used < _CROWDED * shelf.most for shelf in (self.nodes, self.leaves)):
                self._prepare(self.nodes, nodes)
                self._prepare(self.leaves, SPARE)
                return
        raise self._too_small()

    def join(self, quarters: Array) -> Array:
        """The number of the node with each row of quarters."""
        self._prepare(self.nodes, len(quarters))
        numbers = np.empty(len(quarters), np.int64)
        store.add_nodes(self.nodes.table, np.ascontiguousarray(quarters, np.int64), numbers)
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
        for _level in range(level - LEAF_LEVEL):
            squares, places = layers.distinct(self.quarters(squares).astype(np.uint64).ravel())
            branches.append(places.reshape(-1, 4))
        return self.leaves.table.records[squares & LEAF - 1], branches[::-1]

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

    def _prepare(self, shelf: Shelf, more: int) -> None:
        if not shelf.prepare(more):
            raise self._too_small()

    def _too_small(self) -> LimitError:
        message = _("the pattern does not fit in {megabytes} MB; allow it more memory.")
        return LimitError(message.format(megabytes=self.megabytes))


def _checked(megabytes: int | None) -> int:
    """The memory to use: as asked, within what the machine has, or else a quarter of that."""
    import psutil

    machine: int = psutil.virtual_memory().total >> 20
    if megabytes is None:
        return machine // 4
    if not megabytes >= 1:
        message = _("found {found} for memory; use 1 megabyte or more.")
        raise InputError(message.format(found=quoted(megabytes)))
    return int(min(megabytes, machine))
