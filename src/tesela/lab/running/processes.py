"""A running command, with what it prints kept up to a limit."""

import io
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from tesela import files
from tesela.errors import InputError, quoted, reason
from tesela.i18n import _
from tesela.lab import limits

Ending = Literal["exit", "hang", "flood", "limit"]

# Into a pipe, Python on Windows writes cp1252, and fails on any character beyond it.
_UTF_8 = {"PYTHONIOENCODING": "utf-8", "PYTHONUTF8": "1"}
_POLL = 0.02  # seconds


class Run(NamedTuple):
    ending: Ending
    status: int
    output: str
    errors: str


class Process:
    def __init__(
        self,
        command: list[str],
        keyboard: IO[bytes] | int,
        folder: Path | None,
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        try:
            self.popen = subprocess.Popen(
                [on_path(command[0]), *command[1:]],
                bufsize=0,
                stdin=keyboard,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env={**environment, **_UTF_8},
                start_new_session=True,  # Windows ignores this
            )
        except (OSError, ValueError) as error:
            message = _("cannot run {0} ({1}); give a command as in: -- python slide.py")
            why = reason(error) if isinstance(error, OSError) else error
            raise InputError(message.format(quoted(command[0], 200), why)) from None
        self._news = threading.Event()
        self.output = Tap(self.popen.stdout, self._news)
        self.errors = Tap(self.popen.stderr, self._news)

    def wait(
        self,
        timeout: float,
        stop: threading.Event,
        watch: Callable[[], Ending | None] | None = None,
    ) -> Ending:
        """Until it ends, floods or runs out of time, or until `watch` gives an ending."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline and not stop.is_set():
            self._news.clear()
            if self.has_flooded:
                return "flood"
            if watch and (ending := watch()):
                return ending
            if self.popen.poll() is not None:
                return "exit"
            is_closing = self.output.closed and self.errors.closed
            self._news.wait(_POLL / 20 if is_closing else _POLL)
        return "hang"

    @property
    def has_flooded(self) -> bool:
        return self.output.overflowed or self.errors.overflowed

    def family(self) -> list[Any]:
        """Its descendants, as psutil sees them."""
        import psutil

        try:
            return psutil.Process(self.popen.pid).children(recursive=True)
        except psutil.Error:
            return []

    def end(self) -> None:
        """End it and all that it started: by descent, and by group where there are groups."""
        if self.popen.poll() is None or sys.platform == "win32":
            for descendant in self.family():
                with suppress(OSError):
                    os.kill(descendant.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()
        self.popen.wait()
        if self.popen.stdin:
            self.popen.stdin.close()

    def remains(self, ending: Ending) -> Run:
        """What it printed, once it has been ended."""
        for tap in (self.output, self.errors):
            tap.join(1)  # a child that got away may hold the pipe open for ever
        ending = "flood" if self.has_flooded else ending
        return Run(ending, self.popen.returncode, self.output.take(), self.errors.take())


class Tap(threading.Thread):
    """Drains a pipe as it fills, keeping no more than the limit."""

    def __init__(self, pipe: object, news: threading.Event) -> None:
        assert isinstance(pipe, io.RawIOBase)
        super().__init__(daemon=True)
        self.pipe, self.news = pipe, news
        self.data = bytearray()
        self.closed = False
        self.start()

    @property
    def overflowed(self) -> bool:
        return len(self.data) > limits.OUTPUT_BYTES.most

    def run(self) -> None:
        with self.pipe:
            while chunk := self.pipe.read(2**16):
                if not self.overflowed:
                    self.data += chunk
                self.news.set()
        self.closed = True
        self.news.set()

    def take(self) -> str:
        taken = bytes(self.data)
        del self.data[: len(taken)]
        return files.decode(taken)


def on_path(program: str) -> str:
    """Windows would look beside our own Python first, and so miss the user's environment."""
    is_bare_name = Path(program).name == program
    found = shutil.which(program) if is_bare_name else None
    return str(Path(found).absolute()) if found else program
