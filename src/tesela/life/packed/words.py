"""Kernels that every rule needs: into a layout and out, ghost cells, and decay."""

from typing import Any

from tesela.kernels import U
from tesela.kernels.jit import kernel


@kernel(_nrt=False)
def pack(plane: Any, words: Any, homes: Any, starts: Any, stride: int, columns: int) -> None:
    """Copy the rows of a Grid's plane to their homes, each moved right to its start."""
    for y in range(len(homes)):
        first, shift = starts[y] >> 6, U(starts[y] & 63)
        carried = U(0)
        for column in range(columns - first):
            word = plane[y, column] if column < plane.shape[1] else U(0)
            words[U(homes[y] + (first + column) * stride)] = word << shift | carried
            carried = word >> U(1) >> (U(63) - shift)  # a shift by 64 is undefined


@kernel(_nrt=False)
def unpack(plane: Any, words: Any, homes: Any, starts: Any, stride: int, lengths: Any) -> None:
    """The inverse of `pack`, into an empty plane. Ghosts are left behind."""
    for y in range(len(homes)):
        at, shift = homes[y] + (starts[y] >> 6) * stride, starts[y] & 63
        for column in range((lengths[y] + 63) >> 6):
            wanted = min(lengths[y] - 64 * column, 64)
            word = words[U(at)] >> U(shift)
            at += stride
            if shift + wanted > 64:
                word |= words[U(at)] << U(64 - shift)
            plane[y, column] = word & (~U(0) >> U(64 - wanted))


@kernel(_nrt=False)
def fill_ghosts(words: Any, ghosts: Any, sheet: int) -> None:
    for index in range(ghosts.firsts[sheet], ghosts.firsts[sheet + 1]):
        link = ghosts.links[U(index)]
        word, turn = words[link.source], link.turn
        turned = word << (turn & U(63)) | word >> (-turn & U(63))
        words[link.to] ^= (words[link.to] ^ turned) & link.mask


@kernel(_nrt=False)
def decay(before: Any, after: Any, planes: Any, states: int, start: int, stop: int) -> None:
    """Finish a generation of a rule with more than two states, whose bits `planes` holds.

    `after` has the cells that a rule of two states would make live. The dying ones are taken out
    of it, and every cell that is neither live nor empty moves on to its next state.
    """
    for at in range(U(start), U(stop)):
        occupied, last = U(0), ~U(0)
        for bit in range(len(planes)):
            occupied |= planes[bit, at]
            last &= planes[bit, at] if (states - 1) >> bit & 1 else ~planes[bit, at]
        live = after[at] & (before[at] | ~occupied)
        carry = occupied & ~live
        for bit in range(len(planes)):
            digit = planes[bit, at]
            planes[bit, at] = (digit ^ carry) & ~last
            carry &= digit
        planes[0, at] |= live
        after[at] = live
