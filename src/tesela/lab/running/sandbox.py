"""Bubblewrap, set up so that a program sees the system's software, its own folder, and no more."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import tesela
from tesela import progress
from tesela.errors import InputError
from tesela.i18n import _

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("alternatives", "ld.so.c*", "fpc*", "octave*", "java*", "python3*", "localtime")
_PARTS_OF_A_PREFIX = ("bin", "lib", "lib64", "libexec", "include", "share/octave", "pyvenv.cfg")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "OCTAVE_HOME", "JAVA_HOME", "OPENBLAS_CORETYPE")


def is_used(wanted: bool | None) -> bool:
    """None means wherever there is one, and the user is told if there is not."""
    if wanted is False:
        return False
    if _works():
        return True
    if wanted:
        raise InputError(_("there is no sandbox here; on Linux, install bubblewrap."))
    progress.inform(
        _(
            "there is no sandbox here, so the programs can reach your files and the network. "
            "On Linux, install bubblewrap; elsewhere, use a container or a spare account."
        )
    )
    return False


@cache
def _works() -> bool:
    """It may be installed and yet be forbidden, as inside many containers."""
    if not shutil.which("bwrap"):
        return False
    trial = [*prefix([], [], Path("/"), []), sys.executable, "-S", "-c", ""]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


def prefix(
    writable: Iterable[Path], readable: Iterable[Path], folder: Path, tools: Iterable[str]
) -> list[str]:
    """The words that go before a command, which may use these tools."""
    words = ["bwrap", *_ISOLATION, "--dev", "/dev", "--proc", "/proc"]
    software = list(dict.fromkeys(_software(tools)))
    for path in software:
        words += ["--ro-bind-try", str(path), str(path)]
    ours = Path(tesela.__file__).parent  # it holds the starters' solutions
    if any(ours.is_relative_to(path) for path in software):
        words += ["--tmpfs", str(ours), "--remount-ro", str(ours)]
    for option, paths in (("--bind", writable), ("--ro-bind", readable)):
        for path in paths:
            words += [option, str(path), str(path)]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(folder), "--"]


def shows(path: Path, area: Path) -> bool:
    """Whether a program in this work area can see a file."""
    return any(path.absolute().is_relative_to(folder) for folder in (area, *_software([])))


def environment() -> dict[str, str]:
    """The user's other variables may hold secrets."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    return kept | {"LANG": "C.UTF-8", "PYTHONPATH": os.pathsep.join(_package_folders())}


def _software(tools: Iterable[str]) -> Iterator[Path]:
    yield from map(Path, _SYSTEM)
    for pattern in _SETTINGS:
        yield from sorted(Path("/etc").glob(pattern))
    programs = [Path(found) for found in map(shutil.which, tools) if found]
    programs = [path for path in programs if path.is_absolute()]
    homes = [path.parent.parent for one in programs for path in (one, one.resolve())]
    # A prefix may be a folder of the teacher's, so only its software is shown.
    for home in (Path(sys.prefix), Path(sys.base_prefix), *homes):
        if str(home) not in ("/", "/usr"):
            yield from (home / part for part in _PARTS_OF_A_PREFIX)
    yield from map(Path, _package_folders())


def _package_folders() -> list[str]:
    return [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages"))]
