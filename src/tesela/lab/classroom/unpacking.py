"""The files of a folder or a zip, copied out within limits and to nowhere else."""

import os
import re
import shutil
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tesela import files, zips
from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.running.sources import is_litter


class Member(NamedTuple):
    parts: tuple[str, ...]  # of its path
    size: int
    open: Callable[[], IO[bytes]] | None  # None for a folder
    is_executable: bool = False


def is_zip(name: files.PathLike) -> bool:
    return Path(name).suffix.lower() == ".zip"


def normal(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def in_folder(path: Path, parts: tuple[str, ...] = ()) -> Iterator[Member]:
    """A file, or all that is in a folder. Links inside it are left out: they may lead anywhere."""
    if path.is_file():
        is_executable = bool(path.stat().st_mode & stat.S_IXUSR)
        yield Member(parts, path.stat().st_size, lambda: path.open("rb"), is_executable)
    elif path.is_dir():
        limits.FOLDER_DEPTH.check(len(parts) - 1)
        for inner in sorted(path.iterdir()):
            if not inner.is_symlink() and not is_litter(inner.name):
                yield from in_folder(inner, (*parts, normal(inner.name)))


@contextmanager
def in_zip(path: Path) -> Iterator[list[Member]]:
    with path.open("rb") as file:
        files.refuse_an_output(file, str(path))
        with zips.open_archive(file, path.name) as archive:
            limits.CLASS_FILES.check(len(archive.filelist), path.name)
            members = (_member(archive, info) for info in archive.filelist)
            yield [one for one in members if one.parts and not any(map(_is_ignored, one.parts))]


def _is_ignored(part: str) -> bool:
    return part != ".." and is_litter(part)


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    parts = tuple(
        part for part in re.split(r"[/\\]", normal(info.filename)) if part not in ("", ".")
    )
    mode = info.external_attr >> 16
    if info.filename.endswith(("/", "\\")) or stat.S_ISLNK(mode):
        return Member(parts, 0, None)
    opened = partial(zips.open_member, archive, info)
    return Member(parts, info.file_size, opened, bool(mode & stat.S_IXUSR))


class Unpacker:
    """Copies one submission out. The limits count all of it, with the zips inside it unpacked."""

    def __init__(self) -> None:
        self.files = self.size = 0
        self.damage: list[FileError] = []  # of inner zips, which may be only a spare copy

    def copy(self, members: Iterable[Member], folder: Path, depth: int = 0) -> None:
        for member in members:
            if member.open:
                target = self._place(member, folder)
                with (
                    zips.as_damage(target.name),
                    member.open() as source,
                    target.open("wb") as copy,
                ):
                    shutil.copyfileobj(source, copy)
                target.chmod(0o755 if member.is_executable else 0o644)
                if is_zip(target):
                    self._unzip(target, depth + 1)

    def _place(self, member: Member, folder: Path) -> Path:
        self.files += 1
        self.size += member.size
        limits.SUBMISSION_FILES.check(self.files)
        limits.SUBMISSION_BYTES.check(self.size)
        limits.FOLDER_DEPTH.check(len(member.parts) - 1)
        if any(part == ".." or (os.name == "nt" and ":" in part) for part in member.parts):
            message = _("found the path {0}, which leads out of its folder; zip it again.")
            raise FileError(message.format(quoted("/".join(member.parts), 80)))
        target = folder.joinpath(*member.parts)
        target.parent.mkdir(parents=True, exist_ok=True)
        return target

    def _unzip(self, path: Path, depth: int) -> None:
        limits.ZIP_DEPTH.check(depth)
        try:
            with in_zip(path) as members:
                self.copy(members, path.with_name(f"{path.stem} (zip)"), depth)
        except FileError as error:
            self.damage.append(error)
        path.unlink()
