"""A state of a document, and the record that it is stored as.

A record is a little JSON, and *parts* for what is large. A part is named after its contents, so
states that share a maze or a pattern share the part, in memory and in the store.
"""

import weakref
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from tesela.documents import limits
from tesela.errors import FileError, TeselaError
from tesela.i18n import _

Fields = dict[str, Any]
Thing = TypeVar("Thing")

# What reading a record can raise when it is not as it was written.
MALFORMED = (
    TeselaError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    OverflowError,
    RecursionError,
    zlib.error,
)


class Record(NamedTuple):
    fields: Fields
    parts: Mapping[str, bytes]  # compressed, by name


def part_name(compressed: bytes) -> str:
    return sha256(compressed).hexdigest()[:20]


# The part of each object that is still alive, by its id, so that none is compressed twice.
_known_parts: dict[int, tuple[str, bytes]] = {}


class Parts:
    """The parts of one record, while it is being written or read."""

    def __init__(self, compressed: Mapping[str, bytes] | None = None) -> None:
        self.compressed = dict(compressed or {})
        self._decoded: dict[str, Any] = {}

    def put(self, encode: Callable[[], bytes], owner: object = None) -> str:
        """Add a part and return its name. `owner` is an object that always has these bytes."""
        name, compressed = _known_parts.get(id(owner)) or _new_part(encode(), owner)
        self.compressed[name] = compressed
        return name

    def get(self, name: str, decode: Callable[[bytes], Thing]) -> Thing:
        """What a part holds. Asked for twice, it is the same object."""
        if name not in self._decoded:
            data = zlib.decompressobj().decompress(self.compressed[name], limits.PART_BYTES.most)
            self._decoded[name] = decode(data)
        return self._decoded[name]


def _new_part(data: bytes, owner: object) -> tuple[str, bytes]:
    limits.PART_BYTES.check(len(data))
    compressed = zlib.compress(data, 1)  # the quickest level, since it follows every change
    part = part_name(compressed), compressed
    if owner is not None:
        _known_parts[id(owner)] = part
        weakref.finalize(owner, _known_parts.pop, id(owner), None)
    return part


@dataclass(frozen=True, eq=False, kw_only=True)
class State(ABC):
    """The user's work at one moment. It never changes.

    A game of 2048 or a walk has thousands of small moves. They are listed within one state, and
    are undone and redone one by one like any other change.
    """

    GAME: ClassVar[str]

    moves: tuple[Any, ...] = ()
    made: int = 0  # how many of the moves; the rest were undone
    inherited: int = 0  # how many were made already when this state joined its document

    @property
    def undone_moves(self) -> tuple[Any, ...]:
        return self.moves[self.made :]

    def after(self, move: Any) -> Self:
        return replace(self, moves=(*self.moves[: self.made], move), made=self.made + 1)

    def at_move(self, made: int) -> Self:
        return replace(self, made=made, inherited=min(self.inherited, made))

    def without_undone(self) -> Self:
        return replace(self, moves=self.moves[: self.made]) if self.undone_moves else self

    @property
    @abstractmethod
    def is_work(self) -> bool:
        """Whether it holds something that its settings alone would not make again."""

    @abstractmethod
    def summary(self) -> Fields:
        """What a list of documents needs to describe it, in any language."""

    @abstractmethod
    def encode(self, parts: Parts) -> Fields:
        """The state as JSON, with the names of its parts."""

    @classmethod
    @abstractmethod
    def decode(cls, fields: Fields, parts: Parts) -> Self:
        """The inverse of `encode`."""

    @cached_property
    def record(self) -> Record:
        parts = Parts()
        fields = {**self.encode(parts), "made": self.made, "inherited": self.inherited}
        return Record(fields, parts.compressed)

    @classmethod
    def of_record(cls, record: Record) -> Self:
        try:
            state = cls.decode(record.fields, Parts(record.parts))
            made = range(len(state.moves) + 1)[record.fields["made"]]
            inherited = range(made + 1)[record.fields["inherited"]]
        except MALFORMED:
            raise FileError(_("this stored state is damaged, and cannot be shown.")) from None
        return replace(state, made=made, inherited=inherited)
