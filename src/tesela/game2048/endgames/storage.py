"""Endgame tables on disk: a file for each formation, of plain little-endian numbers.

    a line of JSON   the format, its version and the formation, padded with spaces to 256 bytes
    the layers       from the largest sum down. Each has the words of its groups (see `packing`),
                     its 16-bit codes, zeros up to a whole word, and a word with their CRC-32

Checking a whole table takes a second or so. So a table that has passed gets a *receipt* beside it,
with its size and its dates, and is checked again only once they change.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tesela import files, progress
from tesela.errors import FileError, blaming, quoted, reason
from tesela.game2048.endgames import formations, packing
from tesela.game2048.endgames.formations import Formation
from tesela.game2048.endgames.lookup import EndgameTable
from tesela.game2048.endgames.numbering import Numbering
from tesela.game2048.endgames.packing import Codes, Groups
from tesela.i18n import _

FORMAT, VERSION = "tesela-2048-table", 1
_WORD, _CODE = np.dtype("<u8"), np.dtype("<u2")
_CODES_IN_A_WORD = 4
_HEADER_BYTES = 256


def tables_folder() -> Path:
    return Path(os.environ.get("TESELA_TABLES") or files.user_folder() / "tables")


def table_files() -> list["TableFile"]:
    folder = tables_folder()
    return [TableFile(formation, folder) for formation in formations.FORMATIONS]


def are_built() -> bool:
    """A quick look, which does not check their contents."""
    return all(table.size for table in table_files())


class StoredLayer(NamedTuple):
    number: int
    positions: int
    groups: Groups
    kept_codes: Codes
    end: int  # the byte after it

    @property
    def codes(self) -> Codes:
        return packing.unpacked(self.groups, self.kept_codes, self.positions)


class TableFile:
    def __init__(self, formation: Formation, folder: Path) -> None:
        self.formation = formation
        self.path = folder / f"{formation.name}.table"
        self._receipt = self.path.with_suffix(".checked")

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.formation)

    @property
    def header(self) -> bytes:
        fields = {"format": FORMAT, "version": VERSION, "formation": self.formation}
        return json.dumps(fields).ljust(_HEADER_BYTES - 1).encode() + b"\n"

    @property
    def size(self) -> int:
        """In bytes; 0 if it is missing."""
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    def write_layer(self, file: IO[bytes], layer: int, codes: Codes) -> None:
        """Where the file stands, which must be the end of the layer above."""
        first_word = file.tell() // _WORD.itemsize + packing.group_count(len(codes))
        groups, kept = packing.packed(codes, first_word * _CODES_IN_A_WORD)
        padded = np.pad(kept, (0, -len(kept) % _CODES_IN_A_WORD))
        data = groups.astype(_WORD).tobytes(), padded.astype(_CODE).tobytes()
        file.writelines([*data, _check(*data, layer)])

    def sound_layers(self, file: IO[bytes]) -> Iterator[StoredLayer]:
        """From the highest down to the last before one that is missing or damaged."""
        file.seek(0)
        if file.read(_HEADER_BYTES) != self.header:
            return
        for layer, positions in reversed(list(enumerate(self.numbering.sizes))):
            length = packing.group_count(positions) * _WORD.itemsize
            group_bytes = file.read(length)
            groups = np.frombuffer(group_bytes.ljust(length, b"\0"), _WORD)
            kept = packing.kept_count(groups)
            code_bytes = file.read(_words_for(kept) * _WORD.itemsize)
            if file.read(_WORD.itemsize) != _check(group_bytes, code_bytes, layer):
                return
            kept_codes = np.frombuffer(code_bytes, _CODE, kept)
            yield StoredLayer(layer, positions, groups, kept_codes, file.tell())

    def last_sound_layers(self, file: IO[bytes]) -> list[StoredLayer]:
        """Up to two, the lowest last. Building needs no more to go on."""
        last: list[StoredLayer] = []
        layers = self.numbering.layers
        for layer in self.sound_layers(file):
            progress.report(_("checking the tables"), layers - layer.number, layers)
            last = [*last[-1:], layer]
        return last

    def _stamp(self) -> bytes:
        status = self.path.stat()
        facts = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        return self.header + repr(facts).encode()

    @property
    def has_receipt(self) -> bool:
        try:
            return self._receipt.read_bytes() == self._stamp()
        except OSError:
            return False

    def write_receipt(self) -> None:
        with suppress(OSError, FileError):  # in a read-only folder, each process checks for itself
            files.write(self._receipt, self._stamp())

    def opened(self) -> EndgameTable:
        """The file is checked and mapped. Only the pages that are used are read."""
        try:
            if not self.has_receipt:
                with self.path.open("rb") as file, blaming(str(self.path)):
                    self._refuse_damage(file)
                self.write_receipt()
            words = np.asarray(np.memmap(self.path, _WORD, "r"))
        except FileNotFoundError:
            message = _("the endgame tables are not built yet; run `tesela 2048 tables`.")
            raise FileError(message, str(self.path.parent)) from None
        except OSError as error:
            message = _("cannot be read: {why}.").format(why=reason(error))
            raise FileError(message, str(self.path)) from None
        formation = self.formation
        arrays = self.numbering.skipped, self._first_groups(words), words, words.view(_CODE)
        return EndgameTable(formation.block, formation.smallest, formation.goal, *arrays)

    def _first_groups(self, words: Groups) -> NDArray[np.int64]:
        """The word at which each layer starts."""
        starts, start = [], _HEADER_BYTES // _WORD.itemsize
        for positions in reversed(self.numbering.sizes):
            starts.append(start)
            last_group = int(words[start + packing.group_count(positions) - 1])
            start = _words_for(packing.end_of(last_group)) + 1
        return np.array(starts[::-1], np.int64)

    def _refuse_damage(self, file: IO[bytes]) -> None:
        _refuse_another_version(file.read(_HEADER_BYTES))
        last = self.last_sound_layers(file)
        if not last or last[-1].number or last[-1].end != self.size:
            message = _("this table is unfinished or damaged; `tesela 2048 tables` mends it.")
            raise FileError(message)


def _words_for(codes: int) -> int:
    return -(-codes // _CODES_IN_A_WORD)


def _check(groups: bytes, codes: bytes, layer: int) -> bytes:
    """It starts from the layer's number, so that no layer passes for another."""
    check = zlib.crc32(codes, zlib.crc32(groups, layer + 1))
    return check.to_bytes(_WORD.itemsize, "little")


def _refuse_another_version(header: bytes) -> None:
    try:
        version = json.loads(header)["version"]
    except (ValueError, KeyError, TypeError):
        return
    if version != VERSION:
        message = _(
            "found version {found} of the format, and this Tesela reads version {known}; "
            "`tesela 2048 tables` builds the table again."
        )
        raise FileError(message.format(found=quoted(version), known=VERSION))
