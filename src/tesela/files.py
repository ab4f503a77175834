"""Reading and writing users' files. `-` is standard input, or standard output."""

import gzip
import io
import json
import os
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

import webencodings

from tesela import limits
from tesela.errors import FileError, TeselaError, quoted
from tesela.i18n import _

PathLike = str | os.PathLike[str]


def name_of(path: PathLike) -> str:
    """What to call this file in a message."""
    return _("standard input") if path == "-" else os.fspath(path)


def _checked(path: PathLike) -> Path:
    if "\0" in os.fspath(path):  # a name may come from inside another file
        raise FileError(_("found {found}; no file can have that name.").format(found=quoted(path)))
    return Path(path)


def read_bytes(path: PathLike) -> bytes:
    """The contents of a file, uncompressed if they are gzipped."""
    name = name_of(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else _checked(path).open("rb") as file:
            return uncompressed(_read_within_limit(file, name), name)
    except FileNotFoundError:
        raise FileError(_("no such file; check its name and its folder."), name) from None
    except OSError as error:
        raise FileError(_("cannot be read: {why}.").format(why=error.strerror), name) from None


def uncompressed(data: bytes, name: str | None = None) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (OSError, EOFError, zlib.error):
        raise FileError(_("the gzip data is damaged or cut short; copy it again."), name) from None


def _read_within_limit(file: IO[bytes] | gzip.GzipFile, name: str | None) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(2**20):
        limits.FILE_BYTES.check(data.tell() + len(chunk), name)
        data.write(chunk)
    return data.getvalue()


def decode(data: bytes) -> str:
    """Text with plain line ends, without the Ctrl-Z that DOS editors leave at the end."""
    text: str = webencodings.decode(data, "utf-8")[0]
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip().rstrip("\x1a") if text.rstrip().endswith("\x1a") else text


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path))


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of `path` only once it is whole."""
    if path == "-":
        yield sys.stdout.buffer
        return
    try:
        # A device or a pipe is written to, never replaced.
        special = _checked(path).exists() and not Path(path).is_file()
        with Path(path).open("wb") if special else _draft_of(Path(path).resolve()) as file:
            yield file
    except OSError as error:
        message = _("cannot be written: {why}.").format(why=error.strerror or error)
        raise FileError(message, os.fspath(path)) from None


@contextmanager
def _draft_of(target: Path) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write(path: PathLike, contents: str | bytes | Iterable[str]) -> None:
    """Replace a file atomically. Text is UTF-8, and a name that ends in .gz is compressed."""
    zipped = os.fspath(path).lower().endswith(".gz")
    with (
        replacing(path) as raw,
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if zipped else nullcontext(raw) as file,
    ):
        for piece in [contents] if isinstance(contents, str | bytes) else contents:
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)


def extension(path: PathLike) -> str:
    """The extension that tells the format, in lower case.

    >>> extension("Gun.RLE.gz")
    'rle'
    """
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix.removeprefix(".")


def check_version(found: object, known: int) -> None:
    """Refuse a file in one of our own formats, if its version is not the one we know."""
    if found != known:
        message = _(
            "found version {found} of the format, and this Tesela reads version {known}; "
            "install a newer Tesela."
        )
        raise FileError(message.format(found=quoted(found), known=known))


@contextmanager
def saved_json(text: str, format: str, version: int, damaged: str) -> Iterator[Any]:
    """One of our JSON files. A key that the block finds missing or wrong is `damaged`."""
    try:
        saved = json.loads(text)
        if saved["format"] != format:
            raise FileError(damaged)
        check_version(saved["version"], version)
        yield saved
    except TeselaError:
        raise
    except json.JSONDecodeError as error:
        raise FileError(damaged, line=error.lineno) from None
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise FileError(damaged) from None


def user_folder() -> Path:
    """Where Tesela keeps what outlives a run, such as the game in progress."""
    from platformdirs import user_data_path

    return Path(os.environ.get("TESELA_DATA") or user_data_path("tesela", appauthor=False))
