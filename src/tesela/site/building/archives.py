"""Files in memory, and the archives that they travel in. The same files give the same bytes."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from collections.abc import Mapping

Contents = dict[str, bytes]  # by path, with / between folders


def from_zip(archive: bytes) -> Contents:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def from_npm(archive: bytes) -> Contents:
    """Without the one folder that npm puts everything in."""
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        streams = ((member.name, opened.extractfile(member)) for member in opened)
        return {name.partition("/")[2]: stream.read() for name, stream in streams if stream}


def as_zip(contents: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return out.getvalue()


def as_tar(contents: Mapping[str, bytes]) -> bytes:
    """static/python.js reads it."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(contents.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


def compressed(data: bytes) -> bytes:
    """A plain file server compresses nothing."""
    return gzip.compress(data, 9, mtime=0)


def digest(contents: Mapping[str, bytes]) -> str:
    return hashlib.sha256(as_zip(contents)).hexdigest()[:12]


def inside(folder: str, contents: Mapping[str, bytes]) -> Contents:
    return {f"{folder}/{name}": data for name, data in contents.items()}
