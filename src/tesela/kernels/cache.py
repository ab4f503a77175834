"""Compiled kernels on disk, in the user's cache folder (or in NUMBA_CACHE_DIR).

Numba's own cache keeps a kernel when a helper in another file changes or bounds checking is
turned on, and two processes that compile at once can cross the entries of its index. Here each
kernel is one file, written atomically, which holds a digest of all the source it can reach.
"""

import hashlib
import os
import pickle
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from tesela import files, progress
from tesela.errors import FileError

_SOURCES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (tesela[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_WITHOUT_KERNELS = {"tesela", "tesela.errors", "tesela.files", "tesela.limits", "tesela.scene"}


class KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        self.function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            digest, _, payload = self._file(signature, context).read_bytes().partition(b"\n")
            if digest == self._digest():
                return CompileResult._rebuild(context, *pickle.loads(payload))
        progress.compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses mean nothing to another process
            return
        path = self._file(signature, result.target_context)
        with suppress(OSError, FileError):  # with nowhere to write, compile each time
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write(path, self._digest() + b"\n" + dumps(result._reduce()))

    def _file(self, signature: Any, context: Any) -> Path:
        machine = context.codegen().magic_tuple(), sys.version, numba.__version__
        variant = self.function.__qualname__, str(signature), numba.config.BOUNDSCHECK
        key = hashlib.sha256(repr((machine, variant, _SOURCES)).encode()).hexdigest()[:24]
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("tesela", appauthor=False)
        return Path(folder, f"{self.function.__module__}.{self.function.__name__}.{key}")

    def _digest(self) -> bytes:
        return _digest_from(Path(self.function.__code__.co_filename))


@cache
def _digest_from(start: Path) -> bytes:
    """A digest of a source file and of the modules it imports, directly or not."""
    reached = [start, Path(__file__).with_name("jit.py")]
    for path in reached:
        reached.extend(other for other in _imports(path) if other not in reached)
    return hashlib.sha256("".join(map(_source, reached)).encode()).hexdigest().encode()


@cache
def _imports(path: Path) -> list[Path]:
    modules = set()
    for package, names in _IMPORT.findall(_source(path)):
        modules |= {package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))}
    stems = [_SOURCES.joinpath(*name.split(".")) for name in sorted(modules - _WITHOUT_KERNELS)]
    paths = [path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py")]
    return list(filter(Path.is_file, paths))


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8")
