"""A type for compiled code: a *block* of 32x32 cells that `&`, `|`, `^` and shifts act on whole.

It is an LLVM vector with a word for each row, column c in bit c. LLVM spreads it over whatever
vector registers the processor has, so a block can run for generations without touching memory.
A *leaf* is a quarter of a block, kept in an array with one row of words per leaf.
"""

import operator
from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from tesela.kernels.intrinsics.sizes import BLOCK_SIDE, LEAF_SIDE

_BLOCK = ir.VectorType(ir.IntType(BLOCK_SIDE), BLOCK_SIDE)
_LEAF = ir.VectorType(ir.IntType(LEAF_SIDE), LEAF_SIDE)
_HALF = ir.VectorType(ir.IntType(BLOCK_SIDE), LEAF_SIDE)


class _BlockType(types.Type):
    pass


block = _BlockType("block")
register_model(_BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BLOCK))


def _define(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: block if a == b == block else None)
    lower_builtin(operation, block, block)(
        lambda _context, builder, _signature, pair: getattr(builder, instruction)(*pair)
    )


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")


def _rows(builder: Any, first: Any, second: Any, places: Iterable[int]) -> Any:
    """Some rows of two vectors, numbered as if the second followed the first."""
    chosen = list(places)
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(chosen))(chosen))


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any, kind: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [row])


@intrinsic
def beside(_typing: Any, _cells: Any) -> Any:
    """What each cell has to its west, and to its east."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pair = builder.shl(*arguments, _BLOCK(1)), builder.lshr(*arguments, _BLOCK(1))
        return context.make_tuple(builder, signature.return_type, pair)

    return types.containers.UniTuple(block, 2)(block), emit


@intrinsic
def above_and_below(_typing: Any, _cells: Any) -> Any:
    """What each cell has to its north, and to its south. The block wraps around."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        orders = [[(row + step) % BLOCK_SIDE for row in range(BLOCK_SIDE)] for step in (-1, 1)]
        pair = [_rows(builder, arguments[0], arguments[0], order) for order in orders]
        return context.make_tuple(builder, signature.return_type, pair)

    return types.containers.UniTuple(block, 2)(block), emit


@intrinsic
def load_block(_typing: Any, blocks: Any, _place: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, place = arguments
        return builder.load(_address(context, builder, blocks, array, place, _BLOCK), align=8)

    return block(blocks, types.int64), emit


@intrinsic
def store_block(_typing: Any, blocks: Any, _place: Any, _cells: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        array, place, cells = arguments
        builder.store(cells, _address(context, builder, blocks, array, place, _BLOCK), align=8)

    return types.void(blocks, types.int64, block), emit


@intrinsic
def load_leaves(_typing: Any, leaves: Any, _nw: Any, _ne: Any, _sw: Any, _se: Any) -> Any:
    """The block whose quarters are these four leaves."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, *places = arguments
        addresses = [_address(context, builder, leaves, array, place, _LEAF) for place in places]
        nw, ne, sw, se = (builder.zext(builder.load(at, align=8), _HALF) for at in addresses)
        north = builder.or_(nw, builder.shl(ne, _HALF(LEAF_SIDE)))
        south = builder.or_(sw, builder.shl(se, _HALF(LEAF_SIDE)))
        return _rows(builder, north, south, range(BLOCK_SIDE))

    return block(leaves, *[types.int64] * 4), emit


@intrinsic
def store_middle(_typing: Any, leaves: Any, _place: Any, _cells: Any) -> Any:
    """Write the middle of a block as a leaf."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        array, place, cells = arguments
        margin = LEAF_SIDE // 2
        band = _rows(builder, cells, cells, range(margin, BLOCK_SIDE - margin))
        middle = builder.trunc(builder.lshr(band, _HALF(margin)), _LEAF)
        builder.store(middle, _address(context, builder, leaves, array, place, _LEAF), align=8)

    return types.void(leaves, types.int64, block), emit
