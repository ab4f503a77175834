"""Where a submission runs, and the limits that it runs under."""

import os
import shutil
import stat
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tesela.lab import limits
from tesela.lab.running import programs, sandbox
from tesela.lab.running.processes import Process, on_path

_MEASURE_EVERY = 0.1  # seconds; measuring takes some milliseconds
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class WorkArea:
    """Once code has run, we write only to `given`, where a sandboxed program can plant no link."""

    def __init__(
        self, root: Path, own_folder: Path | None, sandboxed: bool, stop: threading.Event
    ) -> None:
        self.root, self.sandboxed, self.stop = root, sandboxed, stop
        self.is_copy = own_folder is None
        self.folder = own_folder or root / "work"
        self.scratch, self.given = root / "scratch", root / "given"
        for folder in (self.folder, self.scratch, self.given):
            folder.mkdir(exist_ok=True)
        self.cleanup = ExitStack()
        self._measured = time.monotonic()

    def start(self, command: Sequence[str], tools: Sequence[str] = ()) -> Process:
        """Start a harness, which is sent its requests on standard input."""
        words = [on_path(command[0]), *command[1:]]
        variables = programs.environment() | _ONE_THREAD
        if self.is_copy and shutil.which("prlimit"):
            # Twice the limit is only a backstop: what is reserved is not all used.
            sizes = 2 * limits.SUBMISSION_MEMORY.most, limits.SUBMISSION_BYTES.most
            words = ["prlimit", f"--data={sizes[0]}", f"--fsize={sizes[1]}", "-c0", *words]
        if self.sandboxed:
            writable = [self.folder, self.scratch]
            words = (
                sandbox.prefix(writable, [self.given], self.folder, [command[0], *tools]) + words
            )
            variables = sandbox.environment() | programs.RECORDING | _ONE_THREAD
            variables |= dict.fromkeys(("HOME", "TMPDIR"), str(self.scratch))
        return Process(words, subprocess.PIPE, self.folder, variables)

    def places(self, folder: Path, feed: programs.Feed) -> tuple[Path, Path]:
        """Where a program runs, and its case's file. Nothing is left in the user's own folder."""
        if self.is_copy:
            return folder, folder / feed.file_name
        return self.scratch if feed.beside_file else folder, self.scratch / feed.file_name

    def is_over_a_limit(self, process: Process) -> bool:
        import psutil

        if not self.is_copy or time.monotonic() < self._measured + _MEASURE_EVERY:
            return False
        self._measured = time.monotonic()
        family = process.family()
        if len(family) > limits.SUBMISSION_PROCESSES.most:
            return True
        memory = 0
        with suppress(psutil.Error):
            for member in (psutil.Process(process.popen.pid), *family):
                memory += member.memory_info().rss
        return memory > limits.SUBMISSION_MEMORY.most or _is_overfull(self.root)


@contextmanager
def work_area(
    own_folder: Path | None, sandboxed: bool, stop: threading.Event | None = None
) -> Iterator[WorkArea]:
    """With no folder of its own, the area has an empty one, for a copy of the submission."""
    with tempfile.TemporaryDirectory(prefix="tesela-", ignore_cleanup_errors=True) as root:
        area = WorkArea(Path(root).resolve(), own_folder, sandboxed, stop or threading.Event())
        with area.cleanup:
            yield area


def _is_overfull(root: Path) -> bool:
    """Whether the area holds twice what a submission may bring."""
    count = size = 0
    for folder, subfolders, names in os.walk(root):
        count += len(subfolders) + len(names)
        for name in names:
            with suppress(OSError):
                found = Path(folder, name).lstat()
                size += found.st_size * stat.S_ISREG(found.st_mode)
        if count > 2 * limits.SUBMISSION_FILES.most or size > 2 * limits.SUBMISSION_BYTES.most:
            return True
    return False
