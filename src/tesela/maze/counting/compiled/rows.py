"""The frontier method's table in an array, for when it has too many records for a dictionary.

A row is a record, padded to whole 64-bit words, and then its count in 64-bit digits, lowest first.
Row 0 holds no record: it counts completed paths.

The *index* is a hash table of row numbers, probed linearly, in which 0 is an empty place. The bits
that a row number leaves spare hold a *tag*, more of its record's hash, so that a probe seldom has
to fetch a row that is not the one it seeks.
"""

import numpy as np
from numpy.typing import NDArray

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel
from tesela.maze.counting.frontier import FREE, Table

Words = NDArray[np.uint64]
Index = NDArray[np.uint32]

_STIR = 0x9E3779B97F4A7C15


def words_for(slots: int) -> int:
    """At least two, so that most counts share one compiled kernel."""
    return max(2, -(-slots // 8))


def digits_for(number: int) -> int:
    return number.bit_length() // 64 + 1


def as_digits(numbers: list[int]) -> Words:
    size = digits_for(max(numbers))
    data = b"".join(number.to_bytes(8 * size, "little") for number in numbers)
    return np.frombuffer(data, np.uint64).reshape(-1, size)


def as_rows(table: Table, words: int) -> Words:
    padded = b"".join(record.ljust(8 * words, bytes([FREE])) for record in [b"", *table])
    records = np.frombuffer(padded, np.uint64).reshape(-1, words)
    return np.hstack([records, as_digits([0, *table.values()])])


def completed_paths(rows: Words, words: int) -> int:
    return int.from_bytes(rows[0, words:].tobytes(), "little")


def bound_on_sum(rows: Words, words: int) -> int:
    """A number that the sum of the counts does not pass, from their highest digits alone."""
    for digit in reversed(range(rows.shape[1] - words)):
        if highest := int(rows[:, words + digit].max()):
            return len(rows) * (highest + 1) << 64 * digit
    return 0


@helper
def stirred(mixed: int, word: int) -> int:
    """A record's hash, with one more of its words."""
    return ((mixed << U(32) | mixed >> U(32)) ^ word) * U(_STIR)


@helper
def place_among(mixed: int, places: int) -> int:
    return (mixed >> U(32)) * U(places) >> U(32)


@helper
def tag_of(mixed: int, row_bits: int) -> int:
    return mixed >> U(32) << U(row_bits) & U(0xFFFF_FFFF)


@helper
def following(index: Index, place: int) -> int:
    return place + U(1) if place + U(1) < U(len(index)) else U(0)


@kernel(_nrt=False)
def enter_rows(rows: Words, words: int, index: Index, row_bits: int, start: int, stop: int) -> None:
    """Put these rows in an index that lacks them."""
    for row in range(start, stop):
        mixed = U(0)
        for word in range(words):
            mixed = stirred(mixed, rows[row, word])
        place = place_among(mixed, len(index))
        while index[place]:
            place = following(index, place)
        index[place] = tag_of(mixed, row_bits) | U(row)


@helper
def add_count(after: Words, row: int, before: Words, source: int, words: int) -> None:
    """The rows of `after` may have more digits than those of `before`."""
    carry = U(0)
    for column in range(words, after.shape[1]):
        digit = before[source, U(column)] if column < before.shape[1] else U(0)
        partial = after[row, U(column)] + digit
        after[row, U(column)] = total = partial + carry
        carry = U((partial < digit) | (total < partial))


@helper
def add_product(total: Words, count: Words, ways: Words) -> None:
    """Long multiplication, on halves of digits, whose products fit in a word."""
    sums, halves, factors = total.view(np.uint32), count.view(np.uint32), ways.view(np.uint32)
    for shift in range(len(factors)):
        carry = U(0)
        for half in range(len(sums) - shift):
            carry += U(sums[U(shift + half)])
            if half < len(halves):
                carry += U(halves[U(half)]) * U(factors[U(shift)])
            sums[U(shift + half)] = carry
            carry >>= U(32)
