"""How a long job tells of itself without printing.

The library calls `report` between slices of work and `note` when something is worth knowing.
A face listens: the command line draws a bar, and the web server raises from `report` to stop a
job whose tab has closed.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tesela.errors import TeselaWarning


class Listener:
    """What happens when nobody listens: notes become warnings, and the rest is dropped."""

    def report(self, task: str, done: int, total: int | None) -> None:
        pass

    def note(self, message: str) -> None:
        warnings.warn(message, TeselaWarning, stacklevel=4)

    def compiling(self) -> None:
        pass


_NOBODY = Listener()
_listener: ContextVar[Listener] = ContextVar("listener", default=_NOBODY)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, done: int, total: int | None = None) -> None:
    """Say how far `task` has come. Call it a few times a second; it may raise to cancel."""
    _listener.get().report(task, done, total)


def note(message: str) -> None:
    _listener.get().note(message)


def compiling() -> None:
    """Say that a kernel is about to be compiled, which takes seconds."""
    _listener.get().compiling()
