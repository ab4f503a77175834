"""Stopping a student's code from inside, where there is no process to end: its lines are traced."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from tesela import files, progress
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.running.inside.shadows import Enough
from tesela.lab.running.processes import Ending, Run

_REPORT_EVERY = 0.05  # seconds
_write = os.write


class Halt(Enough):
    """Python stops tracing when a tracer raises, and a bare `except` may swallow this.

    So tracing starts again as it is discarded, and the next line raises another.
    """

    def __init__(self, supervisor: "Supervisor") -> None:
        self.supervisor = supervisor

    def __del__(self) -> None:
        self.supervisor.resume_tracing()


class Printout(io.BytesIO):
    def __init__(self, supervisor: "Supervisor") -> None:
        self.supervisor = supervisor

    def write(self, data: Any) -> int:
        if self.tell() > limits.OUTPUT_BYTES.most:
            self.supervisor.ending = "flood"
            return len(data)
        self.supervisor.on_print(bytes(data))
        return super().write(data)

    def close(self) -> None:
        """What was printed is still wanted after the code has closed its output."""


class Supervisor:
    """Watches over the code of one file. A subclass may look at each line, and at what is printed.

    An exception from `on_line`, or from a report of progress, stops the code and is then raised.
    """

    def __init__(self, source: Path) -> None:
        self.source = str(source)
        self.ending: Ending = "exit"
        self.last_frame: FrameType | None = None
        self.last_line: int | None = None
        self.halted_at: int | None = None  # the last line of the latest run that hung or flooded
        self._is_running = False
        self._exit_status: int | None = None
        self._printouts: dict[int, Printout] = {}  # by descriptor
        self._interruption: Exception | None = None
        self._deadline = self._statement_deadline = inf
        self._report_due = 0.0

    def on_line(self, frame: FrameType) -> None:
        pass

    def on_print(self, data: bytes) -> None:
        pass

    def run(self, job: Callable[[], int], timeout: float) -> Run:
        """`job` runs the student's code, and gives its exit status."""
        printouts = Printout(self), Printout(self)
        self._printouts = dict(enumerate(printouts, 1))
        output, errors = (
            io.TextIOWrapper(one, "utf-8", "backslashreplace", write_through=True)
            for one in printouts
        )
        self.ending, status = "exit", 0
        self._interruption = self._exit_status = None
        self._deadline = time.monotonic() + timeout
        with redirect_stdout(output), redirect_stderr(errors), suppress(Enough), self._tracing():
            status = job()
        if self._interruption:
            raise self._interruption
        if self.ending != "exit":
            self.halted_at = self.last_line
        status = status if self._exit_status is None else self._exit_status
        return Run(self.ending, status, *(files.decode(one.getvalue()) for one in printouts))

    @property
    def is_halted(self) -> bool:
        return self.ending != "exit" or self._exit_status is not None

    def exit(self, status: int) -> NoReturn:
        """In place of `os._exit`."""
        self._exit_status = status
        raise Halt(self)

    def write(self, descriptor: int, data: bytes) -> int:
        """In place of `os.write`."""
        if self._is_running and descriptor in self._printouts:
            return self._printouts[descriptor].write(data)
        return _write(descriptor, data)

    @contextmanager
    def limiting_a_statement(self, seconds: float | None) -> Iterator[None]:
        self._statement_deadline = time.monotonic() + (seconds or inf)
        try:
            yield
        finally:
            self._statement_deadline = inf

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """For work of ours in the middle of theirs."""
        began = time.monotonic()
        yield
        self._deadline += time.monotonic() - began

    @contextmanager
    def _tracing(self) -> Iterator[None]:
        outer, self._is_running = sys.gettrace(), True
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            self._is_running = False
            sys.settrace(outer)

    def resume_tracing(self) -> None:
        if not self._is_running:
            return
        frame: FrameType | None = sys._getframe()
        while frame:
            frame.f_trace = self._on_call(frame)
            frame = frame.f_back
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, *_event: object) -> Any:
        return self._on_event if frame.f_code.co_filename == self.source else None

    def _on_event(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line" and not self._may_go_on(frame):
            raise Halt(self)
        return self._on_event

    def _may_go_on(self, frame: FrameType) -> bool:
        if self._interruption:
            return False
        now = time.monotonic()
        if now > self._deadline and self.ending == "exit":
            self.ending = "hang"
        if self.is_halted:
            return False
        self.last_frame, self.last_line = frame, frame.f_lineno
        try:
            self.on_line(frame)
            if now > self._report_due:
                self._report_due = now + _REPORT_EVERY
                progress.report(_("running cases"), 0)
        except RecursionError:  # their calls have gone too deep, and theirs will say so
            pass
        except Exception as interruption:
            self._interruption = interruption
        return not self._interruption and now <= self._statement_deadline
