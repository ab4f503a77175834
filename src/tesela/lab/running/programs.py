"""A command that is run as it is given, once for each case."""

import os
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tesela import files
from tesela.errors import InputError, quoted
from tesela.i18n import _
from tesela.lab.running.processes import Process, Run

CASE_FILE = "{}"
_SCRIPT_BLOCK_ENDING = ["-inputFormat", "xml", "-outputFormat", "text"]
RECORDING = {"TESELA_MARKS": "1"}  # tells Dibu_Lab to record, and not to draw


class Feed(NamedTuple):
    """How a case reaches a program."""

    keyboard: str
    file_name: str
    file_text: str
    beside_file: bool = False  # it must run where the file is, which it knows by its name alone


@dataclass(frozen=True)
class Program:
    """A command, and how it takes a case. It is run without a shell."""

    command: Sequence[files.PathLike]
    folder: Path | None = None  # where it runs
    ask_file: bool = False
    timeout: float = 5.0

    def __post_init__(self) -> None:
        if isinstance(self.command, str):
            message = _("found {0}; give a command as a list of words, since no shell splits it.")
            raise InputError(message.format(quoted(self.command)))
        if _lost_its_braces(self.words):
            raise InputError(_('PowerShell took {} for a script; put it in quotes, as "{}".'))
        if not self.timeout > 0:
            raise InputError(_("found a timeout of {0}; give some seconds.").format(self.timeout))

    @property
    def words(self) -> list[str]:
        return [os.fspath(word) for word in self.command]

    def run(self, case: str, file_name: str, stop: threading.Event | None = None) -> Run:
        """Give it a case: on standard input, and in a file where the command has `{}`."""
        return self.feed(Feed(case, file_name, case), stop)

    def feed(self, feed: Feed, stop: threading.Event | None = None) -> Run:
        with tempfile.TemporaryDirectory(prefix="tesela-", ignore_cleanup_errors=True) as scratch:
            case_file, keyboard = Path(scratch, feed.file_name), Path(scratch, "keyboard")
            case_file.write_text(feed.file_text, encoding="utf-8")
            keyboard.write_text(self.typed(feed, case_file), encoding="utf-8")
            words = self._anchored() if feed.beside_file else self.words
            folder = Path(scratch) if feed.beside_file else self.folder
            with keyboard.open("rb") as typed:
                process = Process(naming(words, case_file), typed, folder, environment())
            try:
                ending = process.wait(self.timeout, stop or threading.Event())
            finally:
                process.end()
        return without_folders(process.remains(ending), Path(scratch))

    def typed(self, feed: Feed, case_file: Path) -> str:
        if self.ask_file and not feed.beside_file:
            return f"{case_file}\n\n\n"  # the empty lines answer a last "press Enter to finish"
        return feed.keyboard

    def _anchored(self) -> list[str]:
        """The command with its files named in full, so that it can run in another folder."""
        home = (self.folder or Path()).absolute()
        return [str(home / word) if os.path.isfile(home / word) else word for word in self.words]  # noqa: PTH113


def environment() -> dict[str, str]:
    return os.environ | RECORDING


def naming(words: Sequence[str], case_file: Path) -> list[str]:
    return [word.replace(CASE_FILE, str(case_file)) for word in words]


def without_folders(run: Run, *folders: Path) -> Run:
    """Our temporary names would only puzzle the student."""
    for prefix in (f"{folder}{os.sep}" for folder in folders):
        run = run._replace(output=run.output.replace(prefix, ""))
        run = run._replace(errors=run.errors.replace(prefix, ""))
    return run


def _lost_its_braces(words: list[str]) -> bool:
    """PowerShell passes an empty script block as these arguments."""
    return "-encodedCommand" in words and words[-4:] == _SCRIPT_BLOCK_ENDING
