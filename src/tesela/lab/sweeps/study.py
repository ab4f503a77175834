"""What a sweep needs to know of an experiment."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Protocol

from tesela.geometry import Board

Row = Sequence[object]


class Study(Protocol):
    """An experiment: jobs numbered from 0, each of which gives a row."""

    columns: ClassVar[tuple[str, ...]]
    version: ClassVar[int]  # raised whenever a seed comes to give other rows

    @property
    def settings(self) -> object:
        """Something whose `repr` spells all that can change a row, and always in the same way."""

    def __len__(self) -> int:
        """How many jobs there are."""

    @property
    def batch(self) -> int:
        """How many jobs are worth sending to a worker at once."""

    def rows(self, jobs: Sequence[int], seed: int) -> Iterable[Row]:
        """A row for each job, which depends on nothing but the job and the seed."""


def board_name(board: Board) -> str:
    """A board as the `board` column gives it.

    >>> board_name(Board(4, 6, surface="torus"))
    '4x6 square torus'
    """
    shape = "" if board.shape == "rectangle" else f" {board.shape}"
    return f"{board.size[0]}x{board.size[1]} {board.cells} {board.surface}{shape}"


@lru_cache(maxsize=8)
def kept(board: Board) -> Board:
    """Each batch brings a worker a new copy of a board; the one kept has its tables built."""
    return Board.from_json(board.to_json())


def seed_for(seed: int, *job: object) -> int:
    """A seed from the sweep's and from what a job is, whichever other jobs go with it.

    It has few enough digits to survive a spreadsheet.
    """
    return int.from_bytes(hashlib.sha256(repr((seed, *job)).encode()).digest()) % 10**11
