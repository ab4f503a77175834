"""Numba's side of a kernel. This imports Numba, so it waits until something must be compiled."""

import pickle
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import FunctionType
from typing import Any

import numba
from numba.core import types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import lower_builtin, register_jitable, type_callable

from tesela import progress
from tesela.kernels import U, cache, intrinsics, popcount, sources, trailing_zeros, unregistered
from tesela.kernels.loader import StoredKernel

lock = global_compiler_lock

# Numba does not promise to keep these. They only save time, so code is right without them.
_PRIVATE_OPTIONS = ("_nrt", "forceinline", "no_cpython_wrapper", "no_cfunc_wrapper")


def dispatcher_for(function: FunctionType, options: dict[str, Any]) -> Any:
    """Numba's object for a function, which compiles it for each kind of arguments."""
    dispatcher = numba.njit(**_accepted(**options))(function)
    dispatcher._cache = OverloadCache(function)
    return dispatcher


def fix_signature(dispatcher: Any, signature: Callable[[Any], Any]) -> None:
    dispatcher.compile(signature(numba))
    dispatcher.disable_compile()


def register_compilables() -> None:
    while unregistered:
        register_jitable(**_accepted(forceinline=True, error_model="numpy"))(unregistered.pop())


def entry_point(dispatcher: Any, arguments: tuple[Any, ...]) -> tuple[Any, StoredKernel | None]:
    """The function compiled for such arguments, and the same in a form that needs no Numba."""
    signature = tuple(map(numba.typeof, arguments))
    function = dispatcher.compile(signature)
    with suppress(Exception):  # this rests on Numba's internals, and only saves time
        object_code = dispatcher._cache.object_code[signature]
        return function, _stored(dispatcher.overloads[signature], object_code)
    return function, None


def _stored(result: Any, object_code: bytes) -> StoredKernel:
    module = result.library._get_module_for_linking()
    symbols = [*module.functions, *module.global_variables]
    undefined = [symbol.name for symbol in symbols if symbol.is_declaration]
    return StoredKernel(
        object_code=object_code,
        needs=[name for name in undefined if not name.startswith("llvm.")],
        entry=result.fndesc.llvm_cpython_wrapper_name,
        environment=result.fndesc.env_name,
        constants=list(result.environment.consts),
    )


def _accepted(**options: Any) -> dict[str, Any]:
    """The options, but for the private ones that this Numba does not have."""
    known = getattr(getattr(numba.core, "cpu", None), "CPUTargetOptions", None)
    lacking = [name for name in _PRIVATE_OPTIONS if not hasattr(known, name)]
    return {name: value for name, value in options.items() if name not in lacking}


class OverloadCache:
    """What a dispatcher asks of its cache: Numba's own form of each compiled function.

    That form can be linked into another kernel, and serves wherever `loader` does not.
    Whatever goes wrong with the internals used here only means compiling again.
    """

    cache_path = None

    def __init__(self, function: FunctionType) -> None:
        self.function = function
        self.object_code: dict[Any, bytes] = {}  # by signature

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            from numba.core.compiler import CompileResult

            context.refresh()
            if payload := self._entry(signature).read():
                parts = pickle.loads(payload)
                self._keep_object_code(signature, parts)
                return CompileResult._rebuild(context, *parts)
        progress.compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            from numba.core.serialize import dumps

            if result.library.has_dynamic_globals:  # addresses mean nothing to another process
                return
            parts = result._reduce()
            self._entry(signature).write(dumps(parts))
            self._keep_object_code(signature, parts)

    def flush(self) -> None:
        pass

    def _keep_object_code(self, signature: Any, parts: Any) -> None:
        _name, _kind, (object_code, _bitcode) = parts[0]
        self.object_code[signature] = object_code

    def _entry(self, signature: Any) -> cache.CacheEntry:
        arguments = getattr(signature, "args", signature)
        classes = [kind.instance_class for kind in arguments if hasattr(kind, "instance_class")]
        variant = "overload", self.function.__qualname__, str(signature), numba.config.BOUNDSCHECK
        name = f"{self.function.__module__}.{self.function.__name__}"
        return cache.entry(name, variant, sources.digest(self.function, classes))


def _instruction(function: Callable[..., int], result: Any, emit: Callable[..., Any]) -> None:
    """In compiled code, make `function` of a 64-bit word a single instruction."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.cast(builder, arguments[0], signature.args[0], types.uint64)
        return emit(context, builder, word)

    type_callable(function)(lambda context: lambda value: result)
    lower_builtin(function, types.Any)(lower)


_instruction(U, types.uint64, lambda context, builder, word: word)
_instruction(popcount, types.int64, lambda context, builder, word: builder.ctpop(word))
_instruction(
    trailing_zeros,
    types.int64,
    lambda context, builder, word: builder.cttz(word, context.get_constant(types.boolean, False)),
)

# Each tells Numba of its instructions as it is imported, which is too late once compiling starts.
for _module in pkgutil.iter_modules(intrinsics.__path__):
    import_module(f"{intrinsics.__name__}.{_module.name}")
