"""Leaving out the codes of failure, which are two thirds of a table.

Positions go in *groups* of 32, and a group is one 64-bit word. Its low half has a bit for each
position that has a code. Its high half says where the first of those codes is in the file, counted
in codes. So reading a code takes its group's word and a count of bits.
"""

import numpy as np
from numpy.typing import NDArray

from tesela.kernels import U, compilable, popcount

Codes = NDArray[np.uint16]
Groups = NDArray[np.uint64]

FAILED = 2**16 - 1
GROUP = 32


def group_count(positions: int) -> int:
    """There is always one, whose word shows where the layer's codes end."""
    return positions // GROUP + 1


def packed(codes: Codes, first: int) -> tuple[Groups, Codes]:
    """The groups, and the codes that are kept, which will be stored from `first` on."""
    kept = np.zeros(group_count(len(codes)) * GROUP, np.bool_)
    kept[: len(codes)] = codes != FAILED
    masks = np.packbits(kept, bitorder="little").view("<u4")
    counts = np.bitwise_count(masks).astype(np.uint64)
    firsts = np.uint64(first) + counts.cumsum() - counts
    return firsts << np.uint64(GROUP) | masks, codes[kept[: len(codes)]]


def kept_count(groups: Groups) -> int:
    return int(np.bitwise_count(groups.astype(np.uint32)).sum())


def end_of(group: int) -> int:
    """Where the codes of this group end."""
    return (group >> GROUP) + popcount(group % 2**GROUP)


def unpacked(groups: Groups, kept_codes: Codes, positions: int) -> Codes:
    masks = groups.astype("<u4").view(np.uint8)
    kept = np.unpackbits(masks, count=positions, bitorder="little").view(np.bool_)
    codes = np.full(positions, FAILED, np.uint16)
    codes[kept] = kept_codes
    return codes


@compilable
def packed_code(groups: Groups, codes: Codes, first_group: int, index: int) -> int:
    group = U(groups[first_group + index // GROUP])
    bit = U(1) << U(index % GROUP)
    if not group & bit:
        return FAILED
    earlier = popcount(group & bit - U(1))
    return int(codes[(group >> U(GROUP)) + U(earlier)])
