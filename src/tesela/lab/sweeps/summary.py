"""A finished sweep in a few lines."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tesela import files
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.lab.sweeps.ledger import read_columns

Means = dict[str, dict[str, float]]


def tally(path: files.PathLike, column: str) -> dict[str, int]:
    """How many rows have each value in a column."""
    return dict(Counter(value for (value,) in read_columns(path, [column])))


def means(path: files.PathLike, by: str, columns: Sequence[str]) -> Means:
    """For each value of the column `by`, the mean of some others. Empty cells are left out."""
    return _averaged(
        (group, column, number(value, path))
        for group, *values in read_columns(path, [by, *columns])
        for column, value in zip(columns, values, strict=True)
        if value
    )


def visited_shares(path: files.PathLike) -> Means:
    """For each generator and solver, the mean share of a maze's cells that were visited."""
    rows = read_columns(path, ["generator", "solver", "visited", "cells"])
    return _averaged(
        (generator, solver, number(visited, path) / max(1, number(cells, path)))
        for generator, solver, visited, cells in rows
    )


def wins(path: files.PathLike) -> Counter[str]:
    """In how many games each player had the best score. A tie is a win for each."""
    games: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for board, game, player, score in read_columns(path, ["board", "game", "player", "score"]):
        games[board, game][player] = number(score, path)
    return Counter(
        player
        for scores in games.values()
        for player, score in scores.items()
        if score == max(scores.values())
    )


def _averaged(entries: Iterable[tuple[str, str, float]]) -> Means:
    totals: Means = defaultdict(lambda: defaultdict(float))
    counts = Counter[tuple[str, str]]()
    for row, column, value in entries:
        totals[row][column] += value
        counts[row, column] += 1
    return {
        row: {column: total / counts[row, column] for column, total in sums.items()}
        for row, sums in totals.items()
    }


def number(text: str, path: files.PathLike) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return value
    message = _("found {0} where a number belongs; delete that row and run the sweep again.")
    raise FileError(message.format(quoted(text)), files.name_of(path))
