"""Building the endgame tables, a layer at a time, from the largest sum down.

Each layer is stored as soon as it is made, so a build that was stopped goes on from the last whole
one. That also mends a damaged table. The bytes are the same with any number of threads.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import files, progress
from tesela.errors import FileError
from tesela.game2048.endgames.formations import STAND_INS
from tesela.game2048.endgames.lookup import EndgameTable
from tesela.game2048.endgames.numbering import Numbering, cell_mask
from tesela.game2048.endgames.packing import Codes
from tesela.game2048.endgames.storage import StoredLayer, TableFile, table_files, tables_folder
from tesela.i18n import _
from tesela.kernels import cores
from tesela.kernels.choice import require_compiler

Words = NDArray[np.uint64]

_SECONDS_PER_POSITION = 1.1e-7  # on one core
_BYTES_PER_POSITION = 0.8  # on disk
_GIGABYTES_OF_MEMORY = 1.0
_POSITIONS_AT_ONCE = 2**17  # what a thread takes at a time
_NO_LAYER = np.zeros(0, np.uint16)


class BuiltTables(NamedTuple):
    folder: Path
    tables: int
    positions: int
    bytes: int
    built: int  # how many of the tables this call made, finished or mended


def build_tables(*, jobs: int | None = None, check: bool = False) -> BuiltTables:
    """Build what the "tables" player lacks. With `check`, tables that passed before are read too.

    They go in the folder that TESELA_TABLES names, or else among the user's data.
    """
    jobs = cores(jobs)
    folder, tables = tables_folder(), table_files()
    positions = sum(sum(table.numbering.sizes) for table in tables)
    wanted = [table for table in tables if check or not table.has_receipt]
    try:
        surveys = map(_surveyed, wanted)
        lacking = [survey for survey in surveys if not survey.is_whole]
        if lacking:
            require_compiler()
            folder.mkdir(parents=True, exist_ok=True)
            _build(lacking, positions, folder, jobs)
    except OSError as error:
        raise files.unwritable(error, error.filename or folder) from None
    size = sum(table.size for table in tables)
    return BuiltTables(folder, len(tables), positions, size, len(lacking))


class TableSurvey(NamedTuple):
    """How much of a table is stored and sound."""

    table: TableFile
    last_layers: list[StoredLayer]

    @property
    def layers_lacking(self) -> int:
        """They are the lowest ones."""
        return self.last_layers[-1].number if self.last_layers else self.table.numbering.layers

    @property
    def positions_lacking(self) -> int:
        return sum(self.table.numbering.sizes[: self.layers_lacking])

    @property
    def end(self) -> int:
        return self.last_layers[-1].end if self.last_layers else len(self.table.header)

    @property
    def is_whole(self) -> bool:
        return not self.layers_lacking and self.end == self.table.size


def _surveyed(table: TableFile) -> TableSurvey:
    """A table that is whole gets its receipt."""
    if not table.size:
        return TableSurvey(table, [])
    with table.path.open("rb") as file:
        survey = TableSurvey(table, table.last_sound_layers(file))
    if survey.is_whole:
        table.write_receipt()
    return survey


def _build(lacking: list[TableSurvey], total: int, folder: Path, jobs: int) -> None:
    left = sum(survey.positions_lacking for survey in lacking)
    overwritten = sum(max(survey.table.size - survey.end, 0) for survey in lacking)
    _say_cost(folder, left, max(left * _BYTES_PER_POSITION - overwritten, 0), jobs)
    done = total - left
    with ThreadPoolExecutor(jobs) as pool:
        for survey in lacking:
            with _opened_in_place(survey.table.path) as file:
                for positions in TableBuilder(survey.table, pool).finish(survey, file):
                    done += positions
                    progress.report(_("building the tables"), done, total)
            survey.table.write_receipt()


def _say_cost(folder: Path, positions: int, disk: float, jobs: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < disk:
        message = _(
            "the tables need {needed:.1f} GB more, and this disk has {free:.1f} GB free; "
            "make room, or name another folder in TESELA_TABLES."
        )
        raise FileError(message.format(needed=disk / 1e9, free=free / 1e9), str(folder))
    message = _(
        "building the endgame tables in {folder} takes about {minutes} min, {disk:.1f} GB of disk "
        "and {memory:.1f} GB of memory. If it is stopped, the same command goes on from there."
    )
    minutes = int(positions * _SECONDS_PER_POSITION / min(jobs, cores(None)) / 60) + 1
    cost = {"minutes": minutes, "disk": disk / 1e9, "memory": _GIGABYTES_OF_MEMORY}
    progress.inform(message.format(folder=folder, **cost))


def _opened_in_place(path: Path) -> IO[bytes]:
    """Never emptied, since a player may have it mapped. Two builds at once write the same bytes."""
    path.touch()
    return path.open("r+b")


class TableBuilder:
    def __init__(self, table: TableFile, pool: ThreadPoolExecutor) -> None:
        self.table, self.pool = table, pool
        self.formation = table.formation
        self.numbering = Numbering(table.formation)  # its own, to free the positions that it keeps
        sequel = table.formation.sequel
        self.sequel = sequel and TableFile(sequel, table.path.parent).opened()

    def finish(self, survey: TableSurvey, file: IO[bytes]) -> Iterator[int]:
        """Make and store the layers that the table lacks, and yield the size of each."""
        with_two = with_four = _NO_LAYER
        for stored in survey.last_layers:
            words = self.numbering.positions(stored.number)
            with_two, with_four = self._before_move(words, stored.codes), with_two
        file.write(self.table.header)
        file.seek(survey.end)
        for layer in reversed(range(survey.layers_lacking)):
            words = self.numbering.positions(layer)
            afterstates = self._before_new_tile(words, with_two, with_four)
            self.table.write_layer(file, layer, afterstates)
            with_two, with_four = self._before_move(words, afterstates), with_two
            yield len(words)
        file.truncate()
        os.fsync(file.fileno())  # a receipt must not outlast the contents in a power cut

    def _before_new_tile(self, words: Words, with_two: Codes, with_four: Codes) -> Codes:
        from tesela.game2048.endgames.compiled.layers import before_new_tile

        goal = self.formation.goal, cell_mask(self.formation.targets, 1)
        setting = self.numbering.skipped, *goal, with_two, with_four
        codes = self._in_threads(partial(before_new_tile, *setting), words)
        if self.sequel:
            self._go_on_in(self.sequel, words, codes)
        return codes

    def _go_on_in(self, sequel: EndgameTable, words: Words, codes: Codes) -> None:
        """Where the new tile is made, it joins the block, and the sequel gives the code."""
        from tesela.game2048.endgames.compiled.layers import from_table

        (target,) = self.formation.targets
        made = words & cell_mask([target], 15) == cell_mask([target], self.formation.goal)
        joined = words[made] ^ cell_mask([target], self.formation.goal ^ STAND_INS[target])
        codes[made] = self._in_threads(partial(from_table, sequel), joined)

    def _before_move(self, words: Words, afterstates: Codes) -> Codes:
        from tesela.game2048.compiled.bitboard import row_table
        from tesela.game2048.endgames.compiled.layers import before_move

        block = cell_mask(range(self.formation.block), 15)
        setting = self.numbering.skipped, row_table(), block, afterstates
        return self._in_threads(partial(before_move, *setting), words)

    def _in_threads(self, fill: Callable[[Words, Codes], None], words: Words) -> Codes:
        codes = np.empty(len(words), np.uint16)
        fill(words[:0], codes[:0])  # compiles here, where the listener can say so
        starts = range(0, len(words), _POSITIONS_AT_ONCE)
        pieces = [slice(start, start + _POSITIONS_AT_ONCE) for start in starts]
        list(self.pool.map(lambda piece: fill(words[piece], codes[piece]), pieces))
        return codes
