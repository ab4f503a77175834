"""`PlainHashLife` on a whole pattern, for any number of steps: the plain twin of `HashLife`."""

from collections.abc import Sequence

import numpy as np

from tesela import progress
from tesela.i18n import _
from tesela.life.engines.hashlife import CELLS, PlainHashLife, Square, cells_of
from tesela.life.limits import PLAIN_LEVELS, STEP_DIGITS
from tesela.life.rules.truth_tables import BlockDiagram
from tesela.life.storage import layers, tiles
from tesela.life.storage.state_tree import Tree, tree_of
from tesela.life.storage.tiles import TILE_LEVEL, Array
from tesela.numbers import checked_count

_USUAL_MEGABYTES = 1024
_BYTES_PER_SQUARE = 400  # with its entries in both dictionaries
_FEWEST_SQUARES = 2**16  # with less room, a leap would keep forgetting its own work
_FUTURES_PER_REPORT = 2**10


class PlainHashLifeRunner(PlainHashLife):
    """The arguments are those of the compiled `HashLife`."""

    def __init__(
        self, tree: Tree, rule: Sequence[Array] | BlockDiagram, memory: int | None = None
    ) -> None:
        if isinstance(rule, BlockDiagram):
            super().__init__(rule)
        else:
            super().__init__(*(np.asarray(table).tolist() for table in rule))
        megabytes = _USUAL_MEGABYTES if memory is None else checked_count(memory, "memory")
        self._most_squares = max((megabytes << 20) // _BYTES_PER_SQUARE, _FEWEST_SQUARES)
        self._root = self._square_of(tree.layers)
        half = 1 << (self._root.level - 1)
        self._centre = tree.top + half, tree.left + half  # never moves
        self.generation = 0
        self._done, self._total = 0, 0

    @property
    def population(self) -> int:
        return self._root.population

    def advance(self, steps: int) -> None:
        """Leap by each power of two in `steps`, smallest first: its memos serve the larger."""
        STEP_DIGITS.check(steps.bit_length())
        self._done, self._total = 0, steps
        for power in range(steps.bit_length()):
            if steps >> power & 1:
                phase = self.generation % len(self.tables)
                self._root = self.future(self._with_room(power), power, phase)
                self.generation += 2**power
                self._done += 2**power

    def work_out(self, square: Square, power: int, phase: int) -> Square:
        if len(self.futures) % _FUTURES_PER_REPORT == 0:
            progress.report(_("generations"), self._done, self._total)
        if len(self.squares) + len(self.futures) > self._most_squares:
            # Squares in use live on. An equal one may be made again, which only costs time.
            self.squares.clear()
            self.futures.clear()
        return super().work_out(square, power, phase)

    def _with_room(self, power: int) -> Square:
        """The root, in enough empty space that its future holds all that it can spread to."""
        root = self._root
        while root.level > TILE_LEVEL and self.middle(root).population == root.population:
            root = self.middle(root)
        level = max(root.level, power + 1) + 2
        PLAIN_LEVELS.check(level)
        empty = CELLS[0]
        while root.level < level:
            while empty.level < root.level - 1:
                empty = self.join(empty, empty, empty, empty)
            root = self.join(
                self.join(empty, empty, empty, root.nw),
                self.join(empty, empty, root.ne, empty),
                self.join(empty, root.sw, empty, empty),
                self.join(root.se, empty, empty, empty),
            )
        return root

    def _square_of(self, tree: layers.Layers) -> Square:
        words, *branches = tree
        squares = [self.square(cells) for cells in tiles.to_states(words.reshape(len(words), -1))]
        for layer in branches:
            squares = [self.join(*(squares[place] for place in four)) for four in layer.tolist()]
        return squares[-1]

    def tree(self) -> Tree:
        squares, branches = [self._root], []
        while squares[0].level > TILE_LEVEL:
            places: dict[Square, int] = {}
            layer = [
                [places.setdefault(part, len(places)) for part in (one.nw, one.ne, one.sw, one.se)]
                for one in squares
            ]
            branches.append(np.array(layer))
            squares = list(places)
        words = tiles.from_states(np.array([cells_of(tile) for tile in squares], np.uint8))
        half = 1 << (self._root.level - 1)
        top, left = self._centre[0] - half, self._centre[1] - half
        return tree_of(layers.assemble(words, branches[::-1]), top, left)
