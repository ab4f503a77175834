"""Reading a user's zip, whether it holds patterns or a class's submissions."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from tesela.errors import FileError, quoted
from tesela.i18n import _

# What the standard library raises for a damaged zip. An impossible offset gives the last two.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)

# Python unpacks the other methods without a bound on memory, whatever size the zip declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 1  # a bit of a member's flags


@contextmanager
def as_damage(name: str | None) -> Iterator[None]:
    """What the zip's reader raises inside the block becomes an error about the file `name`."""
    try:
        yield
    except DAMAGE:
        raise FileError(_("it is not a zip, or it is damaged; get it again."), name) from None


def open_archive(file: IO[bytes], name: str | None) -> zipfile.ZipFile:
    with as_damage(name):
        try:  # macOS and Linux write names in UTF-8 without saying so
            return zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(file, metadata_encoding="cp850")


def is_readable(member: zipfile.ZipInfo) -> bool:
    return member.compress_type in _METHODS and not member.flag_bits & _ENCRYPTED


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """It gives no more bytes than the member declares. Open and read it inside `as_damage`."""
    if not is_readable(member):
        message = _("{0} has a password or a rare compression; zip it again plainly.")
        raise FileError(message.format(quoted(member.filename, 80)))
    if member.header_offset < 0:
        raise zipfile.BadZipFile
    return archive.open(member)
