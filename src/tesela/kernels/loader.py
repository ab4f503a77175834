"""A compiled kernel made callable without importing Numba, which takes half a second.

Numba compiles a kernel into object code with an *entry*: a C function that takes Python's
arguments apart, runs the kernel and wraps its result. That code needs two things:

- some C functions, to allocate arrays for instance. They are in three small extension modules
  inside Numba's package, which load on their own.
- its *environment*, an object with the Python constants that it uses, such as a result's dtype.

This rests on Numba's internals. Where it raises, `jit.Kernel` takes Numba's own way.
"""

import builtins
import ctypes
import pickle
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from types import FunctionType
from typing import Any, NamedTuple

from tesela.kernels import linker
from tesela.kernels.cache import package_folder

_loading = threading.Lock()


class StoredKernel(NamedTuple):
    object_code: bytes
    needs: list[str]  # the symbols that it uses and does not define
    entry: str  # the symbol of its entry
    environment: str  # the symbol of the variable that points at its environment
    constants: list[Any]


def load(stored: StoredKernel, function: FunctionType) -> Callable[..., Any]:
    """The machine code of `function`, as a function that Python can call."""
    with _loading:
        runtime = _runtime_symbols()
        functions = _extension("numba._dynfunc")
    engine = linker.link(stored.object_code, {name: runtime.get(name) for name in stored.needs})
    entry = engine.get_function_address(stored.entry)
    variable = engine.get_global_value_address(stored.environment)
    if not (entry and variable):
        raise LookupError(stored.entry)
    environment = functions.Environment(function.__globals__)
    environment.consts.extend(stored.constants)
    ctypes.c_void_p.from_address(variable).value = id(environment)
    module = sys.modules[function.__module__]
    return functions.make_function(module, function.__name__, "", entry, environment, (engine,))


@cache
def _runtime_symbols() -> dict[str, int]:
    """The addresses that Numba gives to the code that it compiles, by the same names."""
    symbols = {"_Py_NoneStruct": id(None)}
    for value in vars(builtins).values():
        if isinstance(value, type) and issubclass(value, BaseException):
            symbols[f"PyExc_{value.__name__}"] = id(value)
    for module in ("numba._helperlib", "numba._dynfunc"):
        for name, address in _extension(module).c_helpers.items():
            symbols[f"numba_{name}"] = address
    memory = _extension("numba.core.runtime._nrt_python")
    memory.memsys_use_cpython_allocator()  # as Numba will, if it is imported later
    for name, address in memory.c_helpers.items():
        symbols[name if name.startswith("_") else f"NRT_{name}"] = address
    symbols["numba_unpickle"] = ctypes.cast(_unpickle, ctypes.c_void_p).value or 0
    return symbols


@cache
def _extension(name: str) -> Any:
    """One of Numba's extension modules, without the packages around it."""
    if name in sys.modules:
        return sys.modules[name]
    folder = package_folder("numba").joinpath(*name.split(".")[1:-1])
    spec = PathFinder.find_spec(name, [str(folder)])
    if spec is None:
        raise ModuleNotFoundError(name)
    module = module_from_spec(spec)
    sys.modules.pop(name, None)  # so that Numba, if it is imported later, finds all as usual
    return module


@ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
def _unpickle(address: int, size: int, _digest: int) -> Any:
    """Compiled code keeps classes, such as a result's, pickled. Numba's reader imports Numba."""
    return _unpickled(ctypes.string_at(address, size))


_unpickled = cache(pickle.loads)
