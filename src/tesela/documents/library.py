"""Documents in a store. docs/reference/web.md describes the format.

A document is a folder with an index and parts. Parts are written first and the index last, so a
save that fails half way leaves the document as it was.
"""

import json
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Generic, NamedTuple

from tesela import files, progress
from tesela.documents.document import AnyState, Document
from tesela.documents.states import Fields, Record, part_name
from tesela.documents.stores import Store
from tesela.errors import FileError, TeselaError, blaming, quoted
from tesela.i18n import _

FORMAT, VERSION = "tesela-document", 1

_INDEX = "index.json"
_NAME = re.compile(r"[0-9a-f]{8,40}")  # of a document or a part; never a way out of the folder


class Listing(NamedTuple):
    name: str
    saved: int = 0  # microseconds since 1970
    summary: Fields | None = None
    fault: str = ""  # why it cannot be read, if it cannot


class Index(NamedTuple):
    revision: str
    listing: Listing
    place: int
    states: list[tuple[Fields, list[str]]]  # each one's fields, and the names of its parts


class StoredCopy(NamedTuple):
    """What one tab knows of the stored copy of its document."""

    name: str
    revision: str = ""  # new at each save; empty until the first
    parts: frozenset[str] = frozenset()


def new_copy() -> StoredCopy:
    return StoredCopy(os.urandom(6).hex())


class Library(Generic[AnyState]):
    """The documents of one game."""

    def __init__(self, store: Store, kind: type[AnyState]) -> None:
        self.store, self.kind = store, kind
        self._folder = f"documents/{kind.GAME}"
        self._last_saved = 0

    def _entry(self, document: str, file: str = _INDEX) -> str:
        if not _NAME.fullmatch(document):
            raise _missing(document)
        return f"{self._folder}/{document}/{file}"

    def _index(self, name: str) -> Index | None:
        data = self.store.read(self._entry(name))
        if data is None:
            return None
        text = data.decode(errors="replace")
        with blaming(self._entry(name)), files.saved_json(text, FORMAT, VERSION, _damaged()) as got:
            listing = Listing(name, int(got["saved"]), dict(got["summary"]))
            states = [(dict(one["state"]), list(map(str, one["parts"]))) for one in got["states"]]
            return Index(str(got["revision"]), listing, int(got["place"]), states)

    # Reading.

    def has(self, name: str) -> bool:
        return self.store.read(self._entry(name)) is not None

    def recent(self) -> list[Listing]:
        """Newest first, and last of all those that cannot be read."""
        listings = []
        for name in filter(_NAME.fullmatch, self.store.names(self._folder)):
            try:
                if index := self._index(name):
                    listings.append(index.listing)
            except TeselaError as error:
                listings.append(Listing(name, fault=str(error)))
        return sorted(listings, key=lambda listing: listing.saved, reverse=True)

    def open(self, name: str) -> tuple[Document[AnyState], StoredCopy]:
        """If some states are damaged the rest open as a new document, and the old one stays."""
        with self.store.locked():
            index = self._index(name)
            if index is None:
                raise _missing(name)
            used = {part for _fields, parts in index.states for part in parts}
            parts = self._sound_parts(name, used)
        with blaming(self._entry(name)):
            document = self._assembled(index, parts)
        if parts.keys() == used:
            return document, StoredCopy(name, index.revision, frozenset(parts))
        progress.note(_("Part of this document is damaged, so what is left opens as a copy."))
        return document, new_copy()

    def _sound_parts(self, document: str, names: set[str]) -> dict[str, bytes]:
        named = filter(_NAME.fullmatch, names)
        found = {name: self.store.read(self._entry(document, name)) for name in named}
        return {name: data for name, data in found.items() if data and part_name(data) == name}

    def _assembled(self, index: Index, parts: dict[str, bytes]) -> Document[AnyState]:
        """The states that have all their parts, at the stored place or the nearest before it."""
        records: list[Record] = []
        place = 0
        for number, (fields, names) in enumerate(index.states):
            if parts.keys() >= set(names):
                place = len(records) if number <= index.place else place
                records.append(Record(fields, {name: parts[name] for name in names}))
        if not records:
            raise FileError(_damaged())
        state = self.kind.of_record(records[place])
        return Document(state, tuple(records[:place]), tuple(records[place + 1 :]))

    # Writing.

    def save(self, document: Document[AnyState], copy: StoredCopy) -> StoredCopy:
        """If someone else has saved it since, theirs stays, and this becomes another document."""
        with self.store.locked():
            revision = self._revision(copy.name)
            if revision == copy.revision:
                return self._write(document, copy)
            saved = self._write(document, new_copy())
        if revision:
            progress.note(_("This was changed in another tab too. Both are kept, under Recent."))
        return saved

    def set_aside(self, state: AnyState) -> None:
        """Keep a state as a document of its own. It is named after the state, to be kept once."""
        document = Document(replace(state, inherited=0))
        fields = json.dumps(document.state.record.fields)
        name = part_name(fields.encode())
        with self.store.locked():
            # Its first revision is its name; another shows that it has been worked on since.
            is_free = self._revision(name) in ("", name)
            copy = StoredCopy(name) if is_free else new_copy()
            self._write(document, copy, revision=copy.name)

    def _revision(self, name: str) -> str | None:
        """Empty if there is no such document, and None if it cannot be read."""
        try:
            index = self._index(name)
        except TeselaError:
            return None
        return index.revision if index else ""

    def _write(
        self, document: Document[AnyState], copy: StoredCopy, revision: str = ""
    ) -> StoredCopy:
        records = document.records
        parts = {name: data for record in records for name, data in record.parts.items()}
        saved = StoredCopy(copy.name, revision or os.urandom(6).hex(), frozenset(parts))
        index = {
            "format": FORMAT,
            "version": VERSION,
            "revision": saved.revision,
            "saved": self._now(),
            "summary": document.state.summary(),
            "place": len(document.before),
            "states": [{"state": one.fields, "parts": list(one.parts)} for one in records],
        }
        new_parts = saved.parts - set(self.store.names(f"{self._folder}/{copy.name}"))
        try:
            for name in new_parts:
                self.store.write(self._entry(copy.name, name), parts[name])
            self.store.write(self._entry(copy.name), json.dumps(index).encode())
        except FileError:
            self._discard(copy.name, new_parts)
            raise
        self._discard(copy.name, copy.parts - saved.parts)
        return saved

    def _now(self) -> int:
        """Later at each call, even where the clock is coarse, so that saves keep their order."""
        self._last_saved = max(time.time_ns() // 1000, self._last_saved + 1)
        return self._last_saved

    def _discard(self, document: str, parts: Iterable[str]) -> None:
        with suppress(FileError):  # a part that nothing uses only takes room
            for name in parts:
                self.store.remove(self._entry(document, name))

    def delete(self, name: str) -> None:
        with self.store.locked():
            self.store.remove(self._entry(name))
            self._discard(name, self.store.names(f"{self._folder}/{name}"))


def _missing(name: str) -> FileError:
    message = _("there is no stored document {name}; choose one under Recent.")
    return FileError(message.format(name=quoted(name)))


def _damaged() -> str:
    return _("this stored document is damaged, and is left as it is; choose another under Recent.")
