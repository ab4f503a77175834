"""Zip files, which hold patterns with their rules. Nothing is unpacked, installed or run."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath

from tesela import files, progress
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life import limits
from tesela.life.rules.tables.rule_file import RuleText
from tesela.life.rules.tables.search import EXTENSION
from tesela.limits import FILE_BYTES, Limit

_SCRIPTS = (".lua", ".py", ".pl")
_READING_MATTER = (".htm", ".html", ".txt", ".doc", ".md", ".pdf", ".png", ".jpg", ".gif")
_RULE_PARTS = (EXTENSION, ".table", ".tree", ".colors", ".icons")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError),
    *(KeyError, ValueError, OverflowError),
)
_MOST_LISTED = 200


class SeveralPatternsError(FileError):
    """A zip that needs an `entry`. `entries` are the names to choose from."""

    def __init__(self, opening: str, entries: list[str], file: str | None) -> None:
        listed = [f"{number:4}  {name}" for number, name in enumerate(entries, 1)]
        shown = listed[:_MOST_LISTED] + ["   ..."] * (len(listed) > _MOST_LISTED)
        remedy = _("choose one with --entry and its number or its name:")
        super().__init__("\n".join([f"{opening} {remedy}", *shown]), file)
        self.entries = entries


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class PatternZip:
    def __init__(self, data: bytes, file: str | None) -> None:
        self.file = file
        limits.ZIP_ENTRIES.check(data.count(b"PK\x01\x02"), file)  # which starts each one's record
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = sorted(set(filter(_is_wanted, self._archive.namelist())))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            message = _("the zip is damaged, cut short or locked; copy it again, or unpack it.")
            raise FileError(message, self.file) from None

    def label(self, name: str) -> str:
        return f"{self.file}/{name}" if self.file else name

    def text(self, name: str, limit: Limit = FILE_BYTES) -> str:
        info = self._archive.getinfo(name)
        limit.check(info.file_size, self.label(name))
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the others without a bound, whatever size the zip declares.
            message = _("it is compressed in an unusual way; unpack the zip, and open this file.")
            raise FileError(message, self.label(name))
        with self._reading(), self._archive.open(name) as entry:
            data = entry.read(info.file_size + 1)
        return files.decode(files.uncompressed(data, self.label(name)))

    def rules(self, pattern: str) -> dict[str, Callable[[], RuleText]]:
        """A reader for each rule file, by the rule's name. One beside the pattern wins."""
        paths = [PurePosixPath(name) for name in self.names]
        named = [
            pair for pair in zip(paths, self.names, strict=True) if pair[0].suffix == EXTENSION
        ]
        named.sort(key=lambda pair: pair[0].parent == PurePosixPath(pattern).parent)
        return {path.stem: partial(self._rule_text, name) for path, name in named}

    def _rule_text(self, name: str) -> RuleText:
        return RuleText(self.text(name, limits.RULE_FILE_BYTES), self.label(name))

    def patterns(self) -> list[str]:
        others = (*_SCRIPTS, *_READING_MATTER, *_RULE_PARTS)
        names = [name for name in self.names if not name.lower().endswith(others)]
        names = [name for name in names if "readme" not in name.lower() and not self._is_rule(name)]
        return names or [name for name in self.names if name.lower().endswith(".txt")]

    def _is_rule(self, name: str) -> bool:
        """Whatever its extension, a rule or the source of one starts with @; no pattern does."""
        if self._archive.getinfo(name).compress_type not in (0, zipfile.ZIP_DEFLATED):
            return False
        with self._reading(), self._archive.open(name) as entry:
            return entry.read(1) == b"@"

    def chosen(self, entry: str | int | None) -> str:
        """The only pattern, or the one that has this name or number."""
        patterns = self.patterns()
        if scripts := [name for name in self.names if name.lower().endswith(_SCRIPTS)]:
            progress.inform(_("the zip's script {0} is not run.").format(quoted(scripts[0], 80)))
        if not patterns and entry not in self.names:
            message = _("the zip holds no pattern, only {found}; unpack it to use a rule.")
            raise FileError(message.format(found=quoted(", ".join(self.names), 200)), self.file)
        if entry is None:
            if len(patterns) == 1:
                return patterns[0]
            opening = _("the zip holds {0} patterns;").format(len(patterns))
            raise SeveralPatternsError(opening, patterns, self.file)
        if str(entry) in self.names:
            return str(entry)
        by_number = [name for number, name in enumerate(patterns, 1) if str(number) == str(entry)]
        matches = by_number or [name for name in patterns if _answers_to(name, str(entry))]
        if len(matches) != 1:
            opening = _("{0} picks no single pattern of the zip;").format(quoted(entry))
            raise SeveralPatternsError(opening, patterns, self.file)
        return matches[0]


def _is_wanted(name: str) -> bool:
    path = PurePosixPath(name)
    return not (name.endswith("/") or "__MACOSX" in path.parts or path.name.startswith("."))


def _answers_to(name: str, short: str) -> bool:
    path = PurePosixPath(name.lower())
    return short.lower() in (path.name, path.stem)
