"""Where documents are kept. A store maps names, such as "2048/x.best", to bytes."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Store(Protocol):
    """Any method may raise `FileError`. A write that fails leaves what was there."""

    def read(self, name: str) -> bytes | None:
        """None if there is no such entry."""

    def write(self, name: str, data: bytes) -> None: ...

    def remove(self, name: str) -> None: ...

    def names(self, folder: str) -> list[str]:
        """What comes next after `folder/` in the names of entries."""

    def locked(self) -> AbstractContextManager[object]:
        """While the block runs, no other tab or program is inside one like it."""


class MemoryStore:
    """A store that is a dictionary, for a host that keeps the bytes by its own means."""

    def __init__(self, entries: dict[str, bytes] | None = None) -> None:
        self.entries = {} if entries is None else entries

    def read(self, name: str) -> bytes | None:
        return self.entries.get(name)

    def write(self, name: str, data: bytes) -> None:
        self.entries[name] = data

    def remove(self, name: str) -> None:
        self.entries.pop(name, None)

    def names(self, folder: str) -> list[str]:
        prefix = f"{folder}/"
        inside = (name.removeprefix(prefix) for name in self.entries if name.startswith(prefix))
        return sorted({name.partition("/")[0] for name in inside})

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()
