"""A copy in memory of the browser's database, which cannot be read without waiting."""

from collections.abc import Iterable

from tesela.documents.stores import MemoryStore


class MirrorStore(MemoryStore):
    """static/database.js brings it up to date, and writes its `changes` back."""

    def __init__(self) -> None:
        super().__init__()
        self.changes: dict[str, bytes | None] = {}  # None is a removal

    def write(self, name: str, data: bytes) -> None:
        super().write(name, data)
        self.changes[name] = data

    def remove(self, name: str) -> None:
        super().remove(name)
        self.changes[name] = None

    def refresh(self, names: Iterable[str], newer: dict[str, bytes]) -> None:
        """Take in what other tabs did. Changes that are still to be written stay on top."""
        known = self.entries | newer
        stored = {name: known.get(name) for name in names}
        merged = stored | self.changes
        self.entries = {name: data for name, data in merged.items() if data is not None}
