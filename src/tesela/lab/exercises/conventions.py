"""The ways in which a student's code may take a case. A handout seldom fixes one."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

Case = Any  # a table, or a tuple that holds one; only its exercise looks inside
Arguments = list[Any]


class Scope(IntEnum):
    """How much of the job a piece of code does."""

    ROW = 1
    BOARD = 2
    PROGRAM = 3


class Naming(IntEnum):
    """What the student's own words say about a function."""

    GUESSED = 0  # nothing, where a name is needed to know what was meant
    SILENT = 1
    HINTED = 2  # its name would suit this job, among others
    NAMED = 3  # its name, or an argument, says that it does this job


class Signature(NamedTuple):
    """What an exercise is told of a function, to choose its arguments."""

    name: str
    parameters: tuple[str, ...]
    required: int
    first_index: int  # 0 in Python, 1 in Octave
    strings: frozenset[str]  # those written in its file
    constants: Mapping[str, Any]  # by name: a plain value, or a reference that the harness follows

    def takes(self, count: int) -> bool:
        return self.required <= count <= len(self.parameters)


class Convention(NamedTuple):
    calls: Callable[[Case], list[Arguments]]  # one call for a board, or one for each row
    scope: Scope = Scope.BOARD
    naming: Naming = Naming.SILENT


class CaseFile(NamedTuple):
    """An argument that is the name of a file with this text."""

    text: str
    is_named_in_full: bool = True  # or else the code adds ".txt" itself


def words_in(name: str) -> list[str]:
    """The words of an identifier, in lower case and without accents.

    >>> words_in("moverIzquierda_2"), words_in("generación")
    (['mover', 'izquierda'], ['generacion'])
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", plain)]


def has_word(name: str, starts: tuple[str, ...]) -> bool:
    return any(word.startswith(starts) for word in words_in(name))


def as_lines(rows: Iterable[Iterable[object]], separator: str = " ") -> str:
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
