"""A census as files: a table, a gallery, and the soups of its rare objects."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tesela import files, life
from tesela.errors import one_of
from tesela.lab.sweeps.gallery import gallery
from tesela.life.analysis.codes import kind_and_period
from tesela.life.analysis.common_names import common_name
from tesela.life.analysis.tally import AshCensus
from tesela.life.pattern import Pattern
from tesela.tables import csv_text

_LONGEST_NAME = 60  # of a code in a file's name


def save_census(census: AshCensus, path: files.PathLike, format: str | None = None) -> None:
    """Write the table as csv, or as html a gallery in which each object moves."""
    format = one_of(format or files.extension(path), ("csv", "html"), "format")
    files.write(path, gallery(census) if format == "html" else csv_text(_rows(census)))


def _rows(census: AshCensus) -> Iterator[list[object]]:
    yield ["apgcode", "name", "kind", "period", "count", "soup"]
    for code, count in census.objects.items():
        name = common_name(code, census.rule)
        yield [code, name, *kind_and_period(code), count, census.samples.get(code)]


def save_soups(census: AshCensus, folder: files.PathLike) -> None:
    """A file for the first soup of each rare object, and for those that did not settle."""
    named = [(code, census.samples[code]) for code in census.rare]
    named += [("unsettled", number) for number in census.unsettled_samples]
    soups = {
        f"{what[:_LONGEST_NAME]}-{number}": replace(census.soup(number), comments=(what,))
        for what, number in named
    }
    save_patterns(soups, folder)


def make_folder(folder: files.PathLike) -> None:
    try:
        Path(folder).mkdir(exist_ok=True)
    except OSError as error:
        raise files.unwritable(error, folder) from None


def save_patterns(patterns: dict[str, Pattern], folder: files.PathLike) -> None:
    make_folder(folder)
    for name, pattern in patterns.items():
        life.save(pattern, Path(folder, f"{name}.rle"))
