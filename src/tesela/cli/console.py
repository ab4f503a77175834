"""Text for people: results on standard output; notes and progress on standard error."""

import shutil
import sys
import textwrap
import time
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from typing import Any, Self

from tesela import progress, rng
from tesela.cleaning import printable
from tesela.errors import TeselaError, UserCodeError
from tesela.i18n import _, figure

_PATIENCE = 0.7  # seconds before a job is long enough to show progress
_LOG_EVERY = 5.0  # seconds between lines of progress, where there is no terminal to redraw


def say(text: str = "") -> None:
    """Write a line of the result. Control characters from a user's file are disarmed."""
    ConsoleListener.clear()
    sys.stdout.write(printable(text) + "\n")


def say_wrapped(text: str, indent: str = "") -> None:
    """Write a long line. A terminal would break it inside a word; a pipe gets it whole."""
    if not sys.stdout.isatty():
        say(indent + text)
        return
    width = shutil.get_terminal_size().columns
    for line in text.splitlines():
        say(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent))


def say_table(rows: Iterable[Sequence[object]], texts: Container[int] = (0,)) -> None:
    """Write rows in aligned columns: those of `texts` to the left, the others to the right."""
    cells = [["-" if value is None else str(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligners = [str.ljust if column in texts else str.rjust for column in range(len(widths))]
    for row in cells:
        aligned = (align(row[col], widths[col]) for col, align in enumerate(aligners))
        say("  ".join(aligned).rstrip())


def shortened(text: str, width: int) -> str:
    """
    >>> shortened("xq4_153", 5), shortened("xs4_3", 5)
    ('xq4_…', 'xs4_3')
    """
    return text if len(text) <= width else text[: width - 1] + "…"


def warn(text: str) -> None:
    ConsoleListener.clear()
    complain(f"tesela: {text}\n")


def complain(text: str) -> None:
    with suppress(OSError):  # there is nowhere left to say that this failed
        sys.stderr.write(printable(text))


def at_terminal() -> bool:
    """Whether a person is there, to see a screen and press keys."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def reported_seed(seed: int | None) -> int:
    """The seed given, or a new one, which the user is told so that they can repeat the run."""
    chosen = rng.seed_or_new(seed)
    if seed is None:
        tell_seed(chosen)
    return chosen


def tell_seed(seed: int) -> None:
    """It is told with the first progress or result, so a refused command says only why."""
    message = _("seed {seed}; repeat this run with --seed {seed}")
    ConsoleListener.postponed = message.format(seed=seed)


def _is_a_refusal(error: BaseException | None) -> bool:
    """A fault in the user's own code may depend on the seed; bad input does not."""
    return isinstance(error, TeselaError) and not isinstance(error, UserCodeError)


class ConsoleListener(progress.Listener):
    _bar: Any = None  # a terminal shows one bar at most, whoever is reporting
    postponed = ""  # a note that goes before whatever is written next

    def __init__(self) -> None:
        self._due = time.monotonic() + _PATIENCE
        self._said: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if _is_a_refusal(error):
            ConsoleListener.postponed = ""
        self.clear()

    @classmethod
    def clear(cls) -> None:
        """Make way for other text."""
        if cls._bar:
            cls._bar.stop()
            cls._bar = None
        if note := cls.postponed:
            cls.postponed = ""
            warn(note)

    def note(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            warn(message)

    def inform(self, message: str) -> None:
        self.note(message)

    def compiling(self) -> None:
        self.note(_("compiling fast code for this machine; the next run will not need to."))

    def report(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() < self._due:
            return
        if self.postponed:
            self.clear()
        share = done / total if total else None  # the counts themselves may not fit a float
        amount = figure(done) if share is None else f"{share:.0%}"
        if sys.stderr.isatty():
            self._draw(printable(f"{task}: {amount}"), share)
        else:
            warn(f"{task}: {amount}")
        self._due = time.monotonic() + (0.1 if sys.stderr.isatty() else _LOG_EVERY)

    @classmethod
    def _draw(cls, text: str, share: float | None) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        if not cls._bar:
            cls._bar = Progress(
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            cls._bar.add_task(text, total=None if share is None else 1)
            cls._bar.start()
        cls._bar.update(cls._bar.task_ids[0], description=text, completed=share or 0)
