"""Stand-ins for whatever opens a window or waits."""

import builtins
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_LIBRARIES = (
    "matplotlib pylab seaborn pygame tkinter turtle curses msvcrt keyboard IPython ipywidgets"
)
_DRAWING = ("imshow", "matshow", "spy", "pcolor", "pcolormesh", "set_data", "set_array", "heatmap")
_WAITING = ("pause", "tick", "wait", "delay", "getch", "waitforbuttonpress")
_CONSOLE_COMMANDS = ("cls", "clear", "pause")
_REFUSALS = 500  # in a row; far more than the demos of one file, and its probes, ask for


class Enough(BaseException):
    """Ends the student's code from inside, past their `except Exception`."""


class Hooks:
    """What the harness wants done when the code draws a table, or waits."""

    draw: Callable[[Any], None]
    wait: Callable[[], None]
    # Ends a statement that takes too long, where no thread can.
    time_limit: Callable[[float | None], AbstractContextManager[None]] | None = None

    def reset(self, waits: float = float("inf")) -> None:
        def wait() -> None:
            nonlocal waits
            waits -= 1
            if waits < 0:
                raise Enough

        self.draw, self.wait = lambda table: None, wait


hooks = Hooks()


class Inert:
    """Takes any use, and does nothing."""

    def __init__(self, name: str = "") -> None:
        self._name = name

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert(name)

    def __call__(self, *arguments: Any, **options: Any) -> "Inert":
        if self._name in _DRAWING and arguments:
            hooks.draw(arguments[-1])
        elif self._name in _WAITING:
            hooks.wait()
        return Inert()

    def __iter__(self) -> Iterator["Inert"]:
        return iter((Inert(), Inert()))  # as in: figure, axes = plt.subplots()

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return ""

    def _another(self, *others: object) -> "Inert":
        return Inert()

    __getitem__ = __setitem__ = __enter__ = __exit__ = _another
    __add__ = __radd__ = __sub__ = __mul__ = __rmul__ = __floordiv__ = __or__ = _another


class InertModule(ModuleType):
    __all__: Sequence[str] = ()

    def __getattr__(self, name: str) -> Inert:
        return getattr(Inert(), name)


class InertImporter:
    def __init__(self, libraries: Sequence[str]) -> None:
        self.libraries = libraries

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in self.libraries
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return InertModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _ending_at_last(ask: Callable[..., str]) -> Callable[..., str]:
    """A loop that asks again whatever went wrong would never accept that the input has ended."""
    refusals = 0

    def asked(*prompt: object) -> str:
        nonlocal refusals
        refusals += 1
        if refusals > _REFUSALS:
            os.write(2, b"EOFError: the program went on asking after its input had ended\n")
            os._exit(1)
        typed = ask(*prompt)
        refusals = 0
        return typed

    return asked


def install(hidden: Sequence[str]) -> None:
    hooks.reset()
    sys.meta_path.insert(0, InertImporter([*_LIBRARIES.split(), *hidden]))
    vars(builtins)["input"] = _ending_at_last(input)
    system = os.system
    time.sleep = lambda seconds: hooks.wait()
    os.system = lambda command: 0 if command in _CONSOLE_COMMANDS else system(command)
