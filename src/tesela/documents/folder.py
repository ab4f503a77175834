"""The store that is a folder on disk."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from tesela import files, limits
from tesela.errors import FileError, reason
from tesela.game2048.playing.locking import locked
from tesela.i18n import _


class FolderStore:
    """A file for each entry, by default in the user's data folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or files.user_folder()

    def read(self, name: str) -> bytes | None:
        path = self.folder / name
        with _reading(path):
            limits.FILE_BYTES.check(path.stat().st_size, str(path))
            return path.read_bytes()
        return None

    def write(self, name: str, data: bytes) -> None:
        path = self.folder / name
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, data)

    def remove(self, name: str) -> None:
        path = self.folder / name
        with _writing(path):
            path.unlink(missing_ok=True)
        with suppress(OSError):  # it goes only with its last file
            path.parent.rmdir()

    def names(self, folder: str) -> list[str]:
        with _reading(self.folder / folder):
            return sorted(path.name for path in (self.folder / folder).iterdir())
        return []

    def locked(self) -> AbstractContextManager[object]:
        """The lock that the terminal takes too."""
        return locked(self.folder)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """If there is no such path, the block ends quietly."""
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            yield
    except OSError as error:
        raise FileError(_("cannot be read: {why}.").format(why=reason(error)), str(path)) from None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise files.unwritable(error, path) from None
