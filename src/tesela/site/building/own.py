"""Tesela's own files, and a wheel of them, so that a visitor can install it from the site."""

import base64
import hashlib
import zipfile
from importlib import metadata
from pathlib import Path

import tesela
from tesela.site.building import archives
from tesela.site.building.archives import Contents

WHEEL = f"tesela-{tesela.__version__}-py3-none-any.whl"

_INFO = f"tesela-{tesela.__version__}.dist-info"
_FORMAT = "Wheel-Version: 1.0\nGenerator: tesela\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def package() -> Contents:
    root = Path(tesela.__file__).parent
    paths = [path.relative_to(root) for path in root.rglob("*") if path.is_file()]
    kept = (path for path in paths if "__pycache__" not in path.parts)
    return {f"tesela/{path.as_posix()}": (root / path).read_bytes() for path in kept}


def wheel(contents: Contents) -> bytes:
    installed = metadata.distribution("tesela")
    names = "METADATA", "entry_points.txt", "licenses/LICENSE"
    info = {name: installed.read_text(name) or "" for name in names} | {"WHEEL": _FORMAT}
    whole = contents | {f"{_INFO}/{name}": text.encode() for name, text in info.items()}
    record = "".join(f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in whole.items())
    whole[f"{_INFO}/RECORD"] = f"{record}{_INFO}/RECORD,,\n".encode()
    return archives.as_zip(whole, zipfile.ZIP_DEFLATED)


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
