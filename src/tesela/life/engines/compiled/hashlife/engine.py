"""HashLife: any rule of range 1, on the unbounded plane, for any number of steps."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tesela import progress
from tesela.errors import InputError
from tesela.i18n import _
from tesela.life.engines.compiled.hashlife import blocks
from tesela.life.engines.compiled.hashlife.circuits import circuits
from tesela.life.engines.compiled.hashlife.frames import BATCH, FRAME, MOST_REQUESTS
from tesela.life.engines.compiled.hashlife.joining import REQUEST
from tesela.life.engines.compiled.hashlife.leap import resume_for
from tesela.life.engines.compiled.hashlife.memory import SquareStore, StateStore
from tesela.life.engines.compiled.hashlife.state_blocks import BlockScratch, BlockWalk
from tesela.life.limits import LEVELS, STEP_DIGITS
from tesela.life.rules.truth_tables import BlockDiagram
from tesela.life.storage import layers
from tesela.life.storage.state_tree import Tree, tree_of
from tesela.life.storage.tiles import Array
from tesela.numbers import checked_count

_EFFORT = 2**20  # between two reports: some hundredths of a second
_FRAMES_IN_A_GUESS = 32
_LOWEST = blocks.BLOCK_LEVEL + 1  # the root's quarters are nodes, so they can be taken apart
_INNER = [0, 1, 2, 3], [3, 2, 1, 0]  # of the quarters' quarters, the four around the centre


class _Root(NamedTuple):
    node: int
    level: int
    generation: int


class HashLife:
    """A pattern that can be run on and on, with all that has been learnt about it so far.

    `tables` holds one truth table, or two that take turns: 512 next states, one for each 3x3
    block read as a binary number. `memory` is in megabytes.
    """

    def __init__(self, tree: Tree, tables: Sequence[Array], memory: int | None = None) -> None:
        self._period, self._resume = len(tables), resume_for(many_states=False)
        self._rule: Any = circuits(*_even_and_odd(tables))
        self._scratch: Any = blocks.new_wires()
        self._plant(tree, SquareStore(memory))

    def _plant(self, tree: Tree, memory: SquareStore) -> None:
        self._memory = memory
        self._requests = np.zeros(MOST_REQUESTS, REQUEST)
        roomy = layers.grown(tree.layers, _LOWEST)
        level = layers.level(roomy)
        self._centre = tree.top + (1 << level - 1), tree.left + (1 << level - 1)  # never moves
        self._root = _Root(self._memory.add(roomy), level, 0)

    @property
    def generation(self) -> int:
        """The steps taken so far. An `advance` that is interrupted may have taken some."""
        return self._root.generation

    @property
    def population(self) -> int:
        return self._memory.population(self._root.node, self._root.level)

    def tree(self) -> Tree:
        node, level, _generation = self._root
        top, left = (middle - (1 << level - 1) for middle in self._centre)
        return tree_of(self._memory.tree(node, level), top, left)

    def advance(self, steps: int) -> None:
        """Leap by each power of two in `steps`, smallest first: its memos serve the larger."""
        steps, start = checked_count(steps, "steps", least=0), self.generation
        STEP_DIGITS.check(steps.bit_length())
        for power in range(steps.bit_length()):
            if steps >> power & 1:
                for ahead in self._leap(power):
                    progress.report(_("generations"), self.generation - start + ahead, steps)

    def _leap(self, power: int) -> Iterator[int]:
        """Go 2**power generations on, yielding now and then a guess at how many are done."""
        memory, phase = self._memory, self.generation % self._period
        stack = self._stack(power)
        level = top = len(stack) - 1
        while stack[top]["waiting"]:
            yield _part_of(power, stack, level)
            self._make_room(stack[level:])
            tables = memory.nodes.table, memory.leaves.table
            room = memory.nodes.room, memory.leaves.room
            rule = phase, self._rule, self._scratch
            level = self._resume(*tables, stack, self._requests, level, power, *rule, room, _EFFORT)
        future = int(stack[top]["parts"][0])
        self._root = _Root(future, top - 2, self.generation + (1 << power))

    def _stack(self, power: int) -> Array:
        """A stack whose top frame asks for the future of the root, with space all around it."""
        self._make_room(np.zeros(0, FRAME), self._root.level + 5 * (power + 3))
        node, level = self._trimmed(max(_LOWEST, power + 1))
        # A future is half as wide as its square, and the pattern may spread at the speed of light.
        wanted = max(level, power + 1) + 2
        LEVELS.check(wanted)
        for _level in range(level, wanted):
            quarters = np.zeros((4, 4), np.int64)
            quarters[_INNER] = self._memory.quarters(node)
            node = int(self._memory.join(self._memory.join(quarters)[None])[0])
        stack = np.zeros(wanted + 2, FRAME)
        top = stack[-1]
        top["parts"][0] = node
        top["length"] = top["width"] = top["waiting"] = 1
        return stack

    def _trimmed(self, lowest: int) -> tuple[int, int]:
        """The root and its level, without the empty space around it."""
        node, level, _generation = self._root
        while level > lowest:
            sixteen = self._memory.quarters(self._memory.quarters(node))
            if np.count_nonzero(sixteen) > np.count_nonzero(sixteen[_INNER]):
                break
            node, level = int(self._memory.join(sixteen[_INNER][None])[0]), level - 1
        return node, level

    def _make_room(self, frames: Array, nodes: int = 0) -> None:
        if self._memory.make_room(nodes):
            return
        in_use = [np.array([self._root.node])]  # kept, so that a leap that fails loses nothing
        for frame in frames:
            in_use.append(frame["batch"][: frame["length"]])
            in_use.append(frame["parts"][: frame["length"] * frame["width"]])
        roots = np.concatenate(in_use, dtype=np.int64)
        try:
            self._memory.collect_garbage(roots, nodes)
        finally:
            self._root = self._root._replace(node=int(roots[0]))
        ends = np.cumsum([len(squares) for squares in in_use])
        for squares, end in zip(in_use, ends, strict=True):
            squares[:] = roots[end - len(squares) : end]


class StateHashLife(HashLife):
    """The same for a `StateTree`, under a diagram that leaves empty space empty."""

    def __init__(self, tree: Tree, diagram: BlockDiagram, memory: int | None = None) -> None:
        self._period, self._resume = 1, resume_for(many_states=True)
        self._rule, self._scratch = BlockWalk.of(diagram), BlockScratch.new()
        self._plant(tree, StateStore(memory))


def _even_and_odd(tables: Sequence[Array]) -> tuple[Array, Array]:
    arrays = [np.asarray(table, bool).astype(np.uint8) for table in tables]
    if len(arrays) not in (1, 2) or any(table.shape != (512,) or table[0] for table in arrays):
        raise InputError(_("HashLife needs one or two tables of 512 states that start with 0."))
    return arrays[0], arrays[-1]


def _part_of(power: int, stack: Array, lowest: int) -> int:
    """A guess at how many of a leap's 2**power generations are done."""
    done, share = 0.0, 1.0  # of the whole leap: what is done, and what the next frame stands for
    for level in range(len(stack) - 2, lowest, -1)[:_FRAMES_IN_A_GUESS]:
        frame = stack[level]
        if power >= level - 2:  # the nine go half the way, and the four go the rest
            share /= 2
            done += share * (frame["width"] == 4)
        waiting, most = int(frame["waiting"]), int(frame["most_waiting"])
        done += share * (most - waiting) / most
        share *= min(waiting, BATCH) / most
    return int(done * 2**32) << power >> 32
