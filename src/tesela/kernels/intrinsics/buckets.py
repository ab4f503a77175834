"""A *bucket* is a few 32-bit slots of a hash index, side by side, that are read as one vector.

A loop over them would end at a different slot each time, and the processor would guess wrong.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from tesela.kernels.intrinsics.sizes import BUCKET_SLOTS

_SLOT = ir.IntType(32)
_BUCKET = ir.VectorType(_SLOT, BUCKET_SLOTS)


def _load(context: Any, builder: Any, array_type: Any, array: Any, first: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.load(builder.bitcast(builder.gep(data, [first]), _BUCKET.as_pointer()), align=4)


def _in_each_slot(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_BUCKET(None), builder.trunc(word, _SLOT), _SLOT(0))
    return builder.shuffle_vector(first, first, _BUCKET(None))


def _reduced(builder: Any, operation: str, bucket: Any) -> Any:
    name = f"llvm.vector.reduce.{operation}.v{BUCKET_SLOTS}i32"
    kind = ir.FunctionType(_SLOT, [_BUCKET])
    result = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [bucket])
    return builder.zext(result, ir.IntType(64))


@intrinsic
def match_in_bucket(_typing: Any, slots: Any, _first: Any, _code: Any, _mask: Any) -> Any:
    """The bits under `mask` of a slot whose other bits are those of `code`; or 0 if none is."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, first, code, mask = arguments
        check = _in_each_slot(builder, builder.and_(code, builder.not_(mask)))
        rest = builder.xor(_load(context, builder, slots, array, first), check)
        matches = builder.icmp_unsigned("<=", rest, _in_each_slot(builder, mask))
        return _reduced(builder, "umax", builder.select(matches, rest, _BUCKET(None)))

    return types.uint64(slots, types.uint64, types.uint64, types.uint64), emit


@intrinsic
def used_in_bucket(_typing: Any, slots: Any, _first: Any) -> Any:
    """How many of its slots are not 0."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bucket = _load(context, builder, slots, *arguments)
        used = builder.icmp_unsigned("!=", bucket, _BUCKET(None))
        return _reduced(builder, "add", builder.zext(used, _BUCKET))

    return types.uint64(slots, types.uint64), emit
