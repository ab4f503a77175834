"""The CSV of a sweep, which is also its only record of what is done.

Each row starts with its job's number and ends with the sweep's seed and a stamp of its settings.
Rows are only ever appended, so the worst that a kill leaves is half a row at the end.
"""

import csv
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from tesela import files
from tesela.errors import FileError
from tesela.i18n import _
from tesela.tables import csv_text

_LONGEST_ROW = 2**24  # a row of a census lists every object in a thousand soups


class Ledger:
    """An open CSV. Nothing in it changes until `resume` has found all of it in order."""

    def __init__(self, file: IO[bytes], name: str, columns: Sequence[str]) -> None:
        self.file, self.name = file, name
        self.header = csv_text([["job", *columns, "seed", "sweep"]]).encode()

    def seed(self) -> int | None:
        """The seed of the rows already there."""
        for _line, _job, seed, _stamp in self._entries():
            return seed
        return None

    def resume(self, wanted: NDArray[np.bool_], seed: int, stamp: str) -> NDArray[np.bool_]:
        """Which of the wanted jobs have no row yet. The file is left ready for them."""
        missing = wanted.copy()
        for line, job, its_seed, its_stamp in self._entries():
            if its_seed != seed:
                message = _("it holds a sweep with seed {0}; give that seed, or another file.")
                raise FileError(message.format(its_seed), self.name)
            if its_stamp != stamp:
                raise self._foreign()
            if job >= len(missing) or not missing[job]:
                raise self._damaged(line)
            missing[job] = False
        if self.file.tell() < os.fstat(self.file.fileno()).st_size:
            self.file.truncate()
        if not self.file.tell():
            self.append(self.header)
        return missing

    def append(self, rows: bytes) -> None:
        try:
            self.file.write(rows)
            self.file.flush()
        except OSError as error:
            raise files.unwritable(error, self.name) from None

    def _entries(self) -> Iterator[tuple[int, int, int, str]]:
        """The line, job, seed and stamp of each whole row. It ends with the file after the last."""
        self.file.seek(0)
        lines = iter(lambda: self.file.readline(_LONGEST_ROW), b"")
        for number, line in enumerate(lines, 1):
            text = line.decode("utf-8-sig" if number == 1 else "utf-8", "replace").strip()
            cut_short = not line.endswith(b"\n") and len(line) < _LONGEST_ROW
            if cut_short:
                if number == 1 and not self.header.startswith(line):
                    raise self._foreign()
                self.file.seek(-len(line), os.SEEK_CUR)
                return
            if number == 1 and text.replace('"', "") != self.header.decode().strip():
                raise self._foreign()
            if number > 1 and text.strip(","):
                yield number, *self._entry(text, number)

    def _entry(self, text: str, line: int) -> tuple[int, int, str]:
        try:
            fields = next(csv.reader([text])) if '"' in text else text.split(",")
            if len(fields) == self.header.count(b",") + 1 and fields[0].isdigit():
                return int(fields[0]), int(fields[-2]), fields[-1]
        except (ValueError, csv.Error):
            pass
        raise self._damaged(line)

    def _foreign(self) -> FileError:
        message = _(
            "it is not the CSV of a sweep with these settings, so it is left as it is; "
            "repeat the command that began it, with any function of yours unchanged, "
            "or choose another file."
        )
        return FileError(message, self.name)

    def _damaged(self, line: int) -> FileError:
        message = _("this row is damaged or repeated; delete it, and the sweep will carry on.")
        return FileError(message, self.name, line)


@contextmanager
def opened(path: files.PathLike, columns: Sequence[str]) -> Iterator[Ledger]:
    """The ledger at this path, new or old, for this process alone."""
    name, target = os.fspath(path), Path(path)
    if name == "-" or name.lower().endswith(".gz") or (target.exists() and not target.is_file()):
        raise FileError(_("a sweep needs a plain file, which it can read again to resume."), name)
    try:
        file = target.open("a+b")
    except OSError as error:
        raise files.unwritable(error, name) from None
    try:
        _lock(file, name)
        yield Ledger(file, name, columns)
        os.fsync(file.fileno())
    finally:
        with suppress(OSError):  # closing tries a failed write again
            file.close()


def _lock(file: IO[bytes], name: str) -> None:
    """The system lifts the lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**31 - 2)  # Windows lets nobody else read a locked byte, so lock a far one
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        message = _("another sweep is writing it; wait for that one, or choose another file.")
        raise FileError(message, name) from None
    except OSError:
        pass  # some network disks have no locks


def read_columns(path: files.PathLike, names: Sequence[str]) -> Iterator[list[str]]:
    """Some columns of each row of a finished sweep."""
    with Path(path).open(encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_ROW))
        rows = csv.reader(file)
        header = next(rows, [])
        if not set(names) <= set(header):
            message = _("expected a sweep with the columns {0}.").format(", ".join(names))
            raise FileError(message, os.fspath(path))
        places = [header.index(name) for name in names]
        for row in rows:
            if len(row) == len(header) and row[0]:
                yield [row[place] for place in places]
