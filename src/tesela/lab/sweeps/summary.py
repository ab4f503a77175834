"""A finished sweep in a few lines."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from tesela import files
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.lab.sweeps.ledger import read_columns


def tally(path: files.PathLike, column: str) -> dict[str, int]:
    """How many rows have each value in a column."""
    return dict(Counter(value for (value,) in read_columns(path, [column])))


def means(path: files.PathLike, by: str, columns: Sequence[str]) -> dict[str, dict[str, float]]:
    """For each value of the column `by`, the mean of some others. Empty cells are left out."""
    groups: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for group, *values in read_columns(path, [by, *columns]):
        for column, value in zip(columns, values, strict=True):
            if value:
                groups[group][column].append(number(value, path))
    return {
        group: {column: fmean(values) for column, values in found.items()}
        for group, found in groups.items()
    }


def number(text: str, path: files.PathLike) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return value
    message = _("found {0} where a number belongs; delete that row and run the sweep again.")
    raise FileError(message.format(quoted(text)), files.name_of(path))
