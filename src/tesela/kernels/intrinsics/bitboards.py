"""Vector instructions for 4x4 bitboards: 64-bit words with four bits to a cell."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

# Sixteen cells as vectors: a byte each; the same bytes in twos; and half a byte each.
_BOARD = ir.VectorType(ir.IntType(8), 16)
_PAIRS = ir.VectorType(ir.IntType(16), 8)
_WORD = ir.VectorType(ir.IntType(8), 8)


def _board_at(context: Any, builder: Any, kind: Any, boards: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, boards).data
    return builder.gep(builder.bitcast(data, _BOARD.as_pointer()), [index])


def _unpacked(builder: Any, word: Any) -> Any:
    pairs = builder.zext(builder.bitcast(word, _WORD), _PAIRS)
    pairs = builder.or_(pairs, builder.shl(pairs, _PAIRS([4] * 8)))
    return builder.and_(builder.bitcast(pairs, _BOARD), _BOARD([15] * 16))


@intrinsic
def pack_board(_typing: Any, boards: Any, _index: Any) -> Any:
    """`bitboard.pack` of one board among many, on all its cells at once."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        ranks = builder.load(_board_at(context, builder, boards, *arguments), align=1)
        top = _BOARD([15] * 16)
        ranks = builder.select(builder.icmp_unsigned("<", ranks, top), ranks, top)
        pairs = builder.bitcast(ranks, _PAIRS)
        pairs = builder.or_(pairs, builder.lshr(pairs, _PAIRS([4] * 8)))
        return builder.bitcast(builder.trunc(pairs, _WORD), ir.IntType(64))

    return types.uint64(boards, types.intp), emit


@intrinsic
def unpack_board(_typing: Any, _word: Any, boards: Any, _index: Any) -> Any:
    """The reverse: write a word's cells to one board among many."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        ranks = _unpacked(builder, arguments[0])
        builder.store(ranks, _board_at(context, builder, boards, *arguments[1:]), align=1)

    return types.void(types.uint64, boards, types.intp), emit


@intrinsic(prefer_literal=True)
def find_entries(_typing: Any, readings: Any, _word: Any, entries: Any, _row: Any) -> Any:
    """Write the index of each reading's weight to `entries[row]`, all at once.

    `readings` is a constant string, as `regrouping.spelled` gives it. Each byte of an index is two
    cells, so two shuffles of the board make them all.
    """
    if not hasattr(readings, "literal_value"):
        return None
    distance, *spellings = readings.literal_value.split()
    cells, tables, exchanged = zip(*(one.split(",") for one in spellings), strict=True)
    indices = ir.VectorType(cgutils.int32_t, len(spellings))

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        ranks = _unpacked(builder, arguments[1])
        low = _chosen(builder, ranks, [one[0::2] for one in cells])
        high = _chosen(builder, builder.shl(ranks, _BOARD([4] * 16)), [one[1::2] for one in cells])
        found = builder.bitcast(builder.or_(low, high), indices)

        shift, mask = indices([int(distance)] * len(cells)), indices(list(map(int, exchanged)))
        differ = builder.and_(builder.xor(found, builder.lshr(found, shift)), mask)
        found = builder.xor(builder.xor(found, differ), builder.shl(differ, shift))

        found = builder.add(found, indices(list(map(int, tables))))
        array = context.make_array(entries)(context, builder, arguments[2])
        start = [arguments[3], cgutils.intp_t(0)]
        place = cgutils.get_item_pointer(context, builder, entries, array, start)
        builder.store(found, builder.bitcast(place, indices.as_pointer()), align=4)

    return types.void(readings, types.uint64, entries, types.intp), emit


def _chosen(builder: Any, board: Any, groups: list[str]) -> Any:
    """Four bytes for each group: the cells that its hexadecimal digits name, and then zeros."""
    zero = 16  # the first byte of the second vector
    lanes = []
    for group in groups:
        lanes += [int(digit, 16) for digit in group] + [zero] * (4 - len(group))
    order = ir.VectorType(cgutils.int32_t, len(lanes))(lanes)
    return builder.shuffle_vector(board, _BOARD(None), order)
