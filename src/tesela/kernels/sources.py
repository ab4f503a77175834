"""Which source files a kernel's machine code depends on, and a digest of them."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FunctionType

_SOURCES = Path(__file__).parents[2]
_KERNELS = Path(__file__).parent
_IMPORT = re.compile(r"^(?:from|import) (tesela[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)
# Compiled code takes nothing from these, so a change in them keeps the cache.
WITHOUT_KERNELS = frozenset(
    {
        "tesela",
        "tesela.arrays",
        "tesela.cleaning",
        "tesela.drafts",
        "tesela.errors",
        "tesela.files",
        "tesela.i18n",
        "tesela.kernels.cache",
        "tesela.kernels.choice",
        "tesela.kernels.postponing",
        "tesela.kernels.sources",
        "tesela.limits",
        "tesela.notebook",
        "tesela.numbers",
        "tesela.progress",
        "tesela.scene",
        "tesela.tables",
        "tesela.usercode",
    }
)


def digest(function: FunctionType, argument_classes: Iterable[type]) -> bytes:
    """Changes with any source that the kernel can reach.

    It may call the methods of a named tuple whose module it does not import, so the classes of
    its arguments count too.
    """
    starts = [Path(function.__code__.co_filename)]
    for argument_class in argument_classes:
        starts += _files_of(argument_class.__module__)
    return b"".join(map(_digest_from, starts))


def reached_from(start: Path) -> list[Path]:
    """A source file, and the modules that it imports at its top, directly or not."""
    reached = [start, *_compiler_files()]
    for path in reached:
        reached.extend(other for other in _imports(path) if other not in reached)
    return reached


@cache
def _compiler_files() -> list[Path]:
    return [_KERNELS / "compiler.py", *sorted(_KERNELS.glob("intrinsics/*.py"))]


@cache
def _digest_from(start: Path) -> bytes:
    source = "".join(map(_source, reached_from(start)))
    return hashlib.sha256(source.encode()).digest()


@cache
def _imports(path: Path) -> list[Path]:
    modules = set()
    for package, names in _IMPORT.findall(_source(path)):
        modules.add(package)
        modules.update(f"{package}.{name}" for name in re.findall(r"\w+", names))
    return [path for module in sorted(modules - WITHOUT_KERNELS) for path in _files_of(module)]


@cache
def _files_of(module: str) -> list[Path]:
    """The source of one of our modules or packages; nothing for any other name."""
    if not module.startswith("tesela."):
        return []
    stem = _SOURCES.joinpath(*module.split("."))
    candidates = [stem.with_suffix(".py"), stem / "__init__.py"]
    return list(filter(Path.is_file, candidates))


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8")
