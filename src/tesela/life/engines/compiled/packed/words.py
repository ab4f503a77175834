"""Kernels that every rule needs: into a layout and out, ghost cells, and fading."""

from typing import Any

from tesela.kernels import U
from tesela.kernels.intrinsics import call_code, reversed_bits
from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.packed.ghosts import MIRRORED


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


@helper
def copy_bits(words: Any, to: int, source: int, turn: int, mask: int) -> None:
    word = words[source]
    if turn >= U(MIRRORED):
        word = reversed_bits(word)
    turned = word << (turn & U(63)) | word >> (-turn & U(63))
    words[to] ^= (words[to] ^ turned) & mask


@kernel(_nrt=False)
def fill_ghosts(words: Any, ghosts: Any, sheet: int) -> None:
    for index in range(ghosts.firsts[sheet], ghosts.firsts[sheet + 1]):
        link = ghosts.links[U(index)]
        to, source, turn, mask = U(link.to), U(link.source), U(link.turn), link.mask
        if link.length == 1:  # the loop is made for vectors, and is slow to start
            copy_bits(words, to, source, turn, mask)
            continue
        for step in range(U(link.length)):
            copy_bits(words, to + step, source + step, turn, mask)


@kernel(_nrt=False)
def fade_sheet(board: Any, sheet: int, before: Any, after: Any) -> None:
    """Finish a generation, if the rule has more than two states."""
    if board.fade:
        _sheets, columns, height, margin, lanes = board.shape
        count = columns * (height + 2 * margin)
        at, planes = U(8 * sheet * count * lanes), board.planes
        arrays = before.ctypes.data + at, after.ctypes.data + at, planes.ctypes.data + at
        call_code(board.fade, (*arrays, planes.shape[1] // lanes, count))
