"""`soups.advance_plainly`, compiled: 512 rules to a cell, in vector registers."""

from functools import cache
from typing import Any

import numpy as np

from tesela.kernels import compilable
from tesela.kernels.jit import kernel
from tesela.lab.sweeps.soups import Words, add_two, choose
from tesela.lab.sweeps.vectors import load, store, zeros


@compilable
def _fate(births: Words, changes: Words, alive: Any, count: int) -> Any:
    """The cell's next state, supposing it has this many neighbours."""
    return load(births, count) ^ (alive & load(changes, count))


@compilable
def _fate_among_four(births: Words, changes: Words, alive: Any, count: Any, least: int) -> Any:
    """The same, supposing it has `least` neighbours or up to three more."""
    none, one = _fate(births, changes, alive, least), _fate(births, changes, alive, least + 1)
    two, three = _fate(births, changes, alive, least + 2), _fate(births, changes, alive, least + 3)
    return choose(count[1], choose(count[0], none, one), choose(count[0], two, three))


@cache
def stepper(touching: int) -> Any:
    """The kernel for cells with this many neighbours: 6, 8 or 12."""

    def advance(
        pair: Words, mark: Words, neighbours: Any, rules: Words, differences: Words
    ) -> None:
        """`pair` holds two generations; each step reads one and writes the other."""
        births, changes = rules[0], rules[1]
        for step in range(len(differences)):
            old, new, different = pair[step % 2], pair[1 - step % 2], zeros()
            for cell in range(len(neighbours)):
                alive, count = load(old, cell), (zeros(), zeros(), zeros(), zeros())
                for k in range(touching // 2):
                    one, other = neighbours[cell, 2 * k], neighbours[cell, 2 * k + 1]
                    count = add_two(count, load(old, one), load(old, other))
                few = _fate_among_four(births, changes, alive, count, 0)
                fate = choose(count[2], few, _fate_among_four(births, changes, alive, count, 4))
                if touching == 8:
                    fate = choose(count[3], fate, _fate(births, changes, alive, 8))
                elif touching == 12:
                    many = _fate_among_four(births, changes, alive, count, 8)
                    many = choose(count[2], many, _fate(births, changes, alive, 12))
                    fate = choose(count[3], fate, many)
                store(new, cell, fate)
                different = different | (fate ^ load(mark, cell))
            store(differences, step, different)

    return kernel(advance, _nrt=False)


def aligned(words: Words) -> Words:
    """A copy that starts on a cache line, so that no cell lies across two."""
    room = np.empty(words.size + 8, np.uint64)
    start = -room.ctypes.data % 64 // 8
    copy = room[start : start + words.size].reshape(words.shape)
    copy[...] = words
    return copy
