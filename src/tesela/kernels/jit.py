"""The decorators for code that is only ever compiled.

A kernel's first call with each kind of arguments finds its machine code in one of three ways:

1. `loader` links what an earlier process stored. Numba is never imported.
2. Failing that, Numba loads its own form of the kernel from the cache.
3. Failing that, Numba compiles it, and both forms are stored.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial, update_wrapper
from types import FunctionType
from typing import Any

import numpy as np

from tesela.kernels import cache, loader, sources
from tesela.kernels.arguments import Kinds, are_told_by_kinds, classes_in, kinds_of
from tesela.kernels.intrinsics import prefetch as prefetch


class Kernel:
    """A function that Python calls as machine code, and that other kernels may call too."""

    def __init__(self, function: FunctionType, signature: Any, options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self.targetoptions = options  # Numba reads these two names from what it may inline
        self._signature = signature
        self._dispatcher: Any = None
        self._entries: dict[Kinds, Callable[..., Any]] = {}

    def __call__(self, *arguments: Any) -> Any:
        kinds = kinds_of(arguments)
        entry = self._entries.get(kinds)
        if entry is None:
            entry = self._entries[kinds] = self._find_entry(arguments)
        return entry(*arguments)

    @property
    def dispatcher(self) -> Any:
        """Numba's object for this function. Asking for it imports Numba."""
        from tesela.kernels import compiler

        with compiler.lock:
            compiler.register_compilables()
            if self._dispatcher is None:
                self._dispatcher = compiler.dispatcher_for(self.py_func, self.targetoptions)
                if self._signature:
                    compiler.fix_signature(self._dispatcher, self._signature)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it compiles a kernel that names this one."""
        return self.dispatcher._numba_type_

    def _find_entry(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        omits_some = len(arguments) != self.py_func.__code__.co_argcount
        if self._signature or omits_some or not are_told_by_kinds(arguments):
            return self.dispatcher  # which converts arguments, and tells types apart at each call
        entry = self._cache_entry(arguments)
        with suppress(Exception):
            if contents := entry.read():
                return loader.load(pickle.loads(contents), self.py_func)
        from tesela.kernels import compiler

        function, stored = compiler.entry_point(self.dispatcher, arguments)
        if stored:
            entry.write(pickle.dumps(stored))
        return function

    def _cache_entry(self, arguments: tuple[Any, ...]) -> cache.CacheEntry:
        function = self.py_func
        name = f"{function.__module__}.{function.__name__}"
        variant = function.__qualname__, kinds_of(arguments)
        classes = dict.fromkeys(classes_in(arguments))
        return cache.entry(name, variant, sources.digest(function, classes))


def kernel(function: Any = None, /, *, signature: Any = None, **options: Any) -> Any:
    """Compile on first call, without the GIL, and keep the machine code on disk.

    `options` are Numba's. A recursive kernel needs a `signature`: a function that is handed
    Numba and returns one, as in `lambda nb: nb.float32(nb.uint8[::1], nb.typeof(sample()))`.
    A closure is compiled once for each set of values it closes over, which must be numbers,
    strings, or tuples of them: they become constants.
    """
    if function is None:
        return partial(kernel, signature=signature, **options)
    if function.__closure__:
        # Variants that share a name would share a symbol once they are loaded from disk.
        constants = repr([cell.cell_contents for cell in function.__closure__])
        function.__qualname__ += "_" + hashlib.sha256(constants.encode()).hexdigest()[:16]
    return Kernel(function, signature, {"nogil": True, "error_model": "numpy", **options})


# A helper whose body is copied into each kernel that calls it.
inline = kernel(inline="always")

# For what only kernels call. LLVM copies it into its callers, which compiles far sooner than
# `inline` does.
helper = kernel(forceinline=True, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


@kernel
def resized(array: Any, kept: int, size: int) -> Any:
    """A new array that starts with `kept` of these entries. NumPy's ways are slow to compile."""
    result = np.empty(size, array.dtype)
    for index in range(kept):
        result[index] = array[index]
    return result
