"""How a long job tells of itself without printing.

The library calls `report` between slices of work and `note` when something is worth knowing.
A face listens: the command line draws a bar, and the web server raises from `report` to stop a
job whose tab has closed.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tesela.errors import TeselaWarning


class Listener:
    """What happens when nobody listens: notes become warnings, and the rest is dropped."""

    def report(self, task: str, done: int, total: int | None) -> None:
        pass

    def note(self, message: str) -> None:
        warnings.warn(message, TeselaWarning, stacklevel=4)

    def inform(self, message: str) -> None:
        pass

    def compiling(self) -> None:
        pass

    def foreseen(self, plain_seconds: float) -> bool:
        return False


_NOBODY = Listener()
_listener: ContextVar[Listener] = ContextVar("listener", default=_NOBODY)
_stretch: ContextVar[tuple[int, int | None] | None] = ContextVar("stretch", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def within(done: int, total: int | None) -> Iterator[None]:
    """What is reported inside the block is a stretch of a longer job, which has come this far."""
    before, whole = _stretch.get() or (0, total)
    token = _stretch.set((before + done, whole))
    try:
        yield
    finally:
        _stretch.reset(token)


@contextmanager
def stage(task: str, done: int, total: int | None) -> Iterator[None]:
    """Report this much of `task`, and again in place of whatever the block reports."""
    report(task, done, total)
    outer = _listener.get()
    with listening(_Relay(outer, lambda *_inner: outer.report(task, done, total))):
        yield


@contextmanager
def checking(check: Callable[[], None]) -> Iterator[None]:
    """Call `check`, which may raise to stop the block, whenever the block reports."""
    outer = _listener.get()

    def check_and_report(task: str, done: int, total: int | None) -> None:
        check()
        outer.report(task, done, total)

    with listening(_Relay(outer, check_and_report)):
        yield


class _Relay(Listener):
    """Passes all on to another listener, but for reports, which go to a function."""

    def __init__(self, outer: Listener, on_report: Callable[[str, int, int | None], None]) -> None:
        self.outer, self.on_report = outer, on_report

    def report(self, task: str, done: int, total: int | None) -> None:
        self.on_report(task, done, total)

    def note(self, message: str) -> None:
        self.outer.note(message)

    def inform(self, message: str) -> None:
        self.outer.inform(message)

    def compiling(self) -> None:
        self.outer.compiling()

    def foreseen(self, plain_seconds: float) -> bool:
        return self.outer.foreseen(plain_seconds)


def report(task: str, done: int, total: int | None = None) -> None:
    """Say how far `task` has come. Call it a few times a second; it may raise to cancel."""
    before, total = _stretch.get() or (0, total)
    _listener.get().report(task, before + done, total)


def note(message: str) -> None:
    _listener.get().note(message)


def inform(message: str) -> None:
    """Like a note, but nothing is amiss, so a program gets no warning."""
    _listener.get().inform(message)


def compiling() -> None:
    """Say that a kernel is about to be compiled, which takes seconds."""
    _listener.get().compiling()


def foreseen(plain_seconds: float) -> bool:
    """Say that a job with no compiler is about to start. True if the face warns of slow ones."""
    return _listener.get().foreseen(plain_seconds)
