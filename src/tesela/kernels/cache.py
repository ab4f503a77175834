"""Machine code on disk, in the user's cache folder (or in NUMBA_CACHE_DIR).

Numba's own cache keeps a kernel when a helper in another file changes, two processes that compile
at once can cross the entries of its index, and it runs a damaged file. Here each entry is one
file, written atomically. Its name tells apart processors and versions of the libraries. Its first
line is a checksum of its contents and of the source that they were made from.
"""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from platformdirs import user_cache_path

from tesela import files


class CacheEntry(NamedTuple):
    path: Path
    source: bytes  # what the contents are made from, or a digest of it

    def read(self) -> bytes | None:
        """None if the file is missing, damaged, or made from other source."""
        try:
            checksum, _newline, contents = self.path.read_bytes().partition(b"\n")
        except OSError:
            return None
        return contents if checksum == self._checksum(contents) else None

    def write(self, contents: bytes) -> None:
        with suppress(Exception):  # with nowhere to write, each process compiles for itself
            self.path.parent.mkdir(parents=True, exist_ok=True)
            files.write(self.path, self._checksum(contents) + b"\n" + contents)

    def _checksum(self, contents: bytes) -> bytes:
        return hashlib.sha256(contents + self.source).hexdigest().encode()


def entry(name: str, variant: object = None, source: bytes = b"") -> CacheEntry:
    """The entry for machine code. Each `variant`, told apart by its repr, has its own file."""
    return any_processor_entry(name, (_processor(), variant), source)


def any_processor_entry(name: str, variant: object = None, source: bytes = b"") -> CacheEntry:
    """The same for other facts, which spares loading LLVM to ask about the processor."""
    key = hashlib.sha256(repr((_installation(), variant)).encode()).hexdigest()[:24]
    folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("tesela", appauthor=False)
    stem = re.sub(r"[^\w.]", "_", name)  # Windows refuses a name such as <lambda>
    return CacheEntry(Path(folder, f"{stem}.{key}"), source)


def package_folder(name: str) -> Path:
    """Where a package is installed, found without importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


@cache
def _installation() -> str:
    """All that is installed or set, and that may change what Numba writes."""
    compilers = [package_folder(name) / "_version.py" for name in ("numba", "llvmlite")]
    versions = [sys.version, np.__version__, *map(Path.read_bytes, compilers)]
    settings = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    settings.pop("NUMBA_CACHE_DIR", None)
    facts = __file__, compilers, versions, sorted(settings.items())
    return hashlib.sha256(repr(facts).encode()).hexdigest()


@cache
def _processor() -> tuple[str, ...]:
    from tesela.kernels.linker import host

    return host()
