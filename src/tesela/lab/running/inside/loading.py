"""Getting at a file's functions, whatever its demos and its game loop do."""

import _thread
import ast
import os
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from .reading import parse
from .shadows import Enough, hooks

_STATEMENT_SECONDS = 1.5
_theirs: set[str] = set()  # folders of the student's


def start_afresh(source: Path) -> None:
    """Forget the student's modules, so that no case inherits from the one before."""
    sys.path[:] = [str(source.parent), *(one for one in sys.path if one not in _theirs)]
    _theirs.add(str(source.parent))
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if file and _is_theirs(file):
            del sys.modules[name]
    seed()


def _is_theirs(file: str) -> bool:
    return "-packages" not in file and any(file.startswith(one + os.sep) for one in _theirs)


def seed() -> None:
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)


def load(source: Path) -> ModuleType:
    start_afresh(source)
    importer = TolerantImporter(source.parent)
    sys.meta_path.insert(0, importer)
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(source)
    try:
        with Path(os.devnull).open("w") as unseen, redirect_stdout(unseen), redirect_stderr(unseen):
            importer.exec_module(module)
    finally:
        sys.meta_path.remove(importer)
    return module


class TolerantImporter:
    """Runs a file a statement at a time, and goes on past any that fails, waits or reads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        source = self.folder / f"{name}.py"
        if not source.is_file():
            return None
        spec = ModuleSpec(name, self, origin=str(source))  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        source = Path(module.__file__ or "")
        body = parse(source).body
        future = [one for one in body if getattr(one, "module", None) == "__future__"]
        for statement in body:
            if isinstance(statement, ast.While):
                continue
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            hooks.reset(waits=0)
            with suppress(Exception, SystemExit, KeyboardInterrupt, Enough):
                code = compile(ast.Module([*future, statement], []), source, "exec")
                time_limit = hooks.time_limit or _interrupted_after
                with time_limit(None if is_import else _STATEMENT_SECONDS):
                    exec(code, vars(module))


@contextmanager
def _interrupted_after(seconds: float | None) -> Iterator[None]:
    done = threading.Event()

    def interrupt() -> None:
        pause = seconds
        while not done.wait(pause):  # again and again, since a bare `except` swallows one
            _thread.interrupt_main()
            pause = 0.02

    threading.Thread(target=interrupt, daemon=True).start()
    try:
        yield
    finally:
        done.set()
