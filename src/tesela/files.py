"""Reading and writing users' files. `-` is standard input, or standard output."""

import gzip
import io
import json
import os
import re
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any

import webencodings

from tesela import limits
from tesela.cleaning import printable
from tesela.drafts import draft_of
from tesela.errors import FileError, TeselaError, quoted, reason
from tesela.i18n import _

PathLike = str | os.PathLike[str]

_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]{1,9})")
_outputs: ContextVar[tuple[os.stat_result, ...]] = ContextVar("outputs", default=())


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
        with nullcontext(_stdin()) if path == "-" else _checked(path).open("rb") as file:
            refuse_an_output(file, name)
            return uncompressed(_read_within_limit(file, name), name)
    except FileNotFoundError:
        raise FileError(_("no such file; check its name and its folder."), name) from None
    except OSError as error:
        raise FileError(_("cannot be read: {why}.").format(why=reason(error)), name) from None


def _stdin() -> IO[bytes]:
    if sys.stdin is None:
        raise FileError(_("it is closed; give the name of a file."), name_of("-"))
    return sys.stdin.buffer


@contextmanager
def reserving(outputs: Iterable[PathLike]) -> Iterator[None]:
    """Inside the block, refuse to read these files under any name: they are to be overwritten."""
    paths = [path for path in outputs if path != "-" and _descriptor(path) is None]
    existing = [Path(path).stat() for path in paths if os.path.isfile(path)]  # noqa: PTH113
    token = _outputs.set(tuple(existing))
    try:
        yield
    finally:
        _outputs.reset(token)


def refuse_an_output(file: IO[bytes], name: str) -> None:
    with suppress(io.UnsupportedOperation):  # a stream in memory is nobody's file
        if any(os.path.samestat(os.fstat(file.fileno()), output) for output in _outputs.get()):
            message = _(
                "the output would overwrite this input; choose another name, or add --overwrite."
            )
            raise FileError(message, name)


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
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    try:
        with _opened_for_writing(_checked(path)) as file:
            yield file
    except BrokenPipeError:  # the reader has had enough, which is no fault of the file
        raise
    except OSError as error:
        raise unwritable(error, path) from None


def unwritable(error: OSError, path: PathLike) -> FileError:
    return FileError(_("cannot be written: {why}.").format(why=reason(error)), os.fspath(path))


def is_standard_output(path: PathLike) -> bool:
    return path == "-" or _descriptor(path) == 1


def _descriptor(path: PathLike) -> int | None:
    """The number of the open file that a name such as /dev/stdout stands for."""
    numbered = _DESCRIPTOR.fullmatch(os.fspath(path))
    return int(numbered[1]) if numbered else _STANDARD_STREAMS.get(os.fspath(path))


def _opened_for_writing(path: Path) -> AbstractContextManager[IO[bytes]]:
    descriptor = _descriptor(path)
    if descriptor is not None:  # opening it anew would lose what `>>` was meant to keep
        sys.stdout.flush()
        return os.fdopen(descriptor, "wb", closefd=False)
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):  # a device or a pipe is never replaced
            return path.open("wb")
    return draft_of(path.resolve())


def write(path: PathLike, contents: str | bytes | Iterable[str]) -> None:
    """Replace a file atomically. Text is UTF-8, and a name that ends in .gz is compressed."""
    zipped = os.fspath(path).lower().endswith(".gz")
    pieces = [contents] if isinstance(contents, str | bytes) else contents
    with (
        replacing(path) as raw,
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if zipped else nullcontext(raw) as file,
    ):
        at_terminal = raw.isatty()
        for piece in pieces:
            data = piece.encode(errors="replace") if isinstance(piece, str) else piece
            file.write(_for_a_terminal(data) if at_terminal else data)


def _for_a_terminal(data: bytes) -> bytes:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        message = _("this format is not text; save it to a file, not to the terminal.")
        raise FileError(message) from None
    return printable(text.replace("\r\n", "\n")).encode()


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
    if chosen := os.environ.get("TESELA_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("tesela", appauthor=False)
