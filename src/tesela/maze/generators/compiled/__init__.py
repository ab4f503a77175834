"""The generators in the folder above, compiled from the same source. This loads LLVM."""

from collections.abc import Callable
from functools import cache
from types import FunctionType

from tesela.kernels import compilable
from tesela.kernels.jit import kernel
from tesela.trace import Trace


@cache
def compiled_form(steps: Callable[..., Trace]) -> Callable[..., Trace]:
    # Counting references to the state's arrays would take most of the time, and the caller holds
    # them. Without that no text can leave compiled code, so in this copy a step is just its cell.
    names = steps.__globals__ | {"Step": _cell_of_step}
    return kernel(FunctionType(steps.__code__, names), _nrt=False)


@compilable
def _cell_of_step(action: str, cell: int, other: int = -1) -> int:
    return cell
