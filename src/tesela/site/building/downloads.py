"""Other people's packages. npm and pip fetch them as the user has set them up, and hashes pin them.

pins.json names each one. tools/site_pins.py brings it up to date.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from tesela import files, progress
from tesela.errors import FileError, MissingExtraError
from tesela.i18n import _

PINS = Path(__file__).with_name("pins.json")
# The wheels are for Pyodide's Python, whichever Python fetches them.
WHEEL_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class Pin(NamedTuple):
    client: str  # "npm" or "pip"
    name: str
    version: str
    sha256: str


def pins() -> list[Pin]:
    return [Pin(**fields) for fields in json.loads(PINS.read_bytes())]


def fetched(wanted: list[Pin]) -> dict[Pin, bytes]:
    """Each package's archive. One that has been fetched before comes from the user's cache."""
    archives = {}
    for done, pin in enumerate(wanted):
        progress.report(_("fetching packages"), done, len(wanted))
        archives[pin] = _cached(pin) or _fetched_anew(pin)
    return archives


def _cache_file(pin: Pin) -> Path:
    return user_cache_path("tesela", appauthor=False) / "site" / pin.sha256


def _cached(pin: Pin) -> bytes | None:
    archive = _cache_file(pin).read_bytes() if _cache_file(pin).is_file() else b""
    return archive if hashlib.sha256(archive).hexdigest() == pin.sha256 else None


def _fetched_anew(pin: Pin) -> bytes:
    archive = download(pin.client, pin.name, pin.version)
    found = hashlib.sha256(archive).hexdigest()
    if found != pin.sha256:
        message = _(
            "found the SHA-256 {found}, and Tesela pins {pinned}; "
            "check which registry {client} is set to use."
        )
        why = message.format(found=found, pinned=pin.sha256, client=pin.client)
        raise FileError(why, f"{pin.name} {pin.version}")
    _cache_file(pin).parent.mkdir(parents=True, exist_ok=True)
    files.write(_cache_file(pin), archive)
    return archive


def download(client: str, name: str, version: str) -> bytes:
    """Only the archive is fetched: nothing in it is run."""
    with tempfile.TemporaryDirectory(prefix="tesela-") as folder:
        command = _command(client, name, version, folder)
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        archives = list(Path(folder).iterdir())
        if done.returncode or len(archives) != 1:
            message = _("{client} could not fetch it; check the connection. It said:\n{said}")
            said = "\n".join(done.stderr.strip().splitlines()[-4:])
            raise FileError(message.format(client=client, said=said), f"{name} {version}")
        return archives[0].read_bytes()


def _command(client: str, name: str, version: str, folder: str) -> list[str]:
    if client == "pip":
        options = ["--no-deps", "--only-binary=:all:", *WHEEL_TARGET, "--dest", folder]
        return [sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"]
    npm = shutil.which("npm")
    if not npm:
        raise MissingExtraError(_("writing the site needs npm; install Node.js, which has it."))
    return [npm, "pack", "--ignore-scripts", "--pack-destination", folder, f"{name}@{version}"]
