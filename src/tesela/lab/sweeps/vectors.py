"""For kernels: a row of words as one value, which `&`, `|` and `^` treat in a single instruction.

LLVM splits it to suit the processor. Left to itself it would not vectorise so short a loop.
"""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from tesela.lab.sweeps.soups import WORDS

_MACHINE_TYPE = ir.VectorType(ir.IntType(64), WORDS)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Vector")


@register_model(Vector)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _MACHINE_TYPE)


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(array.shape, 0))
    return builder.gep(builder.bitcast(array.data, _MACHINE_TYPE.as_pointer()), [row])


@intrinsic
def load(_typer: Any, rows: Any, index: Any) -> Any:
    """`rows[index]`, of a contiguous array that is `WORDS` wide."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _row_pointer(context, builder, signature, arguments)
        return builder.load(pointer, align=8, typ=_MACHINE_TYPE)

    return Vector()(rows, index), emit


@intrinsic
def store(_typer: Any, rows: Any, index: Any, value: Any) -> Any:
    """`rows[index] = value`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=8)

    return types.void(rows, index, value), emit


@intrinsic
def zeros(_typer: Any) -> Any:
    return Vector()(), lambda *_: ir.Constant(_MACHINE_TYPE, None)


def _define(operation: Any, instruction: str) -> None:
    def result(one: Any, other: Any) -> Any:
        return one if one == other == Vector() else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    type_callable(operation)(lambda context: result)
    lower_builtin(operation, Vector, Vector)(emit)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
