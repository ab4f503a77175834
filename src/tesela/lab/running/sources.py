"""Finding the code in a submission, and making a command of what has to be compiled."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import tesela
from tesela import files
from tesela.errors import FileError, InputError
from tesela.i18n import _
from tesela.lab import limits
from tesela.lab.running import octave, octave_source, python_source
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.harness import INSIDE
from tesela.lab.running.inside.reading import notebook_language
from tesela.lab.running.outlines import SourceOutline
from tesela.lab.running.processes import Run
from tesela.lab.running.python import PythonHarness

_OUR_UNITS = (INSIDE / "crt.pas", Path(tesela.__file__).parent / "examples/starters/Dibu_Lab.pas")
_PASCAL_DIALECTS = ("-Mfpc", "-Mtp", "-Mobjfpc")  # the handout's compiler was Turbo Pascal
_PASCAL_COMMENT = re.compile(r"\{[^}]*\}|\(\*(?s:.*?)\*\)|//.*")
_LITTER = ("thumbs.db", "desktop.ini", "venv", "node_modules", "backup")
_TEST_FILE = re.compile(r"(?i)tests?_.*|.*_tests?|conftest|setup")


class Language(NamedTuple):
    run: tuple[str, ...] = ()  # goes before the source
    build: tuple[str, ...] = ()  # or makes {binary} of {source}


LANGUAGES = {
    ".py": Language(),
    ".ipynb": Language(),
    ".m": Language(run=octave.OCTAVE),
    ".js": Language(run=("node",)),
    ".java": Language(run=("java",)),
    ".pas": Language(build=("fpc", "-v0e", "-l-", "-B", "-FU{scratch}", "-o{binary}", "{source}")),
    ".c": Language(build=("cc", "-O", "-o", "{binary}", "{source}", "-lm")),
    ".cpp": Language(build=("c++", "-O", "-o", "{binary}", "{source}")),
}
TOOLS = [(one.run or one.build)[0] for one in LANGUAGES.values() if one.run or one.build]


class CompileError(FileError):
    """The fault is the program's, not the command line's."""


def is_source(path: Path) -> bool:
    return path.suffix.lower() in LANGUAGES and is_file(path)


def is_file(path: Path) -> bool:
    """Any word of a command may be asked about, and some are too long to be names."""
    return os.path.isfile(path)  # noqa: PTH113


def is_litter(name: str) -> bool:
    """What editors, archivers and file managers leave about."""
    is_hidden = name.startswith((".", "__")) and not name.endswith("__.py")
    return is_hidden or name.lower() in _LITTER


def sources_in(folder: Path) -> list[Path]:
    found = [path for path in sorted(folder.rglob("*")) if is_source(path)]
    found = [path for path in found if not _TEST_FILE.fullmatch(path.stem)] or found
    limits.SUBMISSION_SOURCES.check(len(found))
    return found or [path for path in sorted(folder.rglob("*")) if _is_executable(path)]


def used_beside(source: Path) -> list[Path]:
    """The files of its folder and language that it names, and those that they name."""
    others = [path for path in sorted(source.parent.iterdir()) if is_source(path)]
    others = [path for path in others if path.suffix.lower() == source.suffix.lower()]
    found = [source] * is_source(source)
    for path in found:
        words = set(re.findall(r"\w+", files.read_text(path).lower()))
        found += [one for one in others if one.stem.lower() in words and one not in found]
    return found[1:]


def imports_of(path: Path) -> frozenset[str]:
    is_small = path.stat().st_size <= limits.SOURCE_BYTES.most
    return python_source.outline(path).imports if is_small else frozenset()


def _is_executable(path: Path) -> bool:
    could_be = path.suffix.lower() in ("", ".exe", ".out", ".sh") and path.is_file()
    return could_be and os.access(path, os.X_OK)


def outline(source: Path) -> SourceOutline:
    suffix = source.suffix.lower()
    if suffix not in LANGUAGES:
        return SourceOutline(source, suffix)
    limits.SOURCE_BYTES.check(source.stat().st_size * (suffix != ".ipynb"), source.name)
    if suffix == ".m" or (suffix == ".ipynb" and notebook_language(source) in ("octave", "matlab")):
        _require(octave.OCTAVE[0])
        return octave_source.outline(source)
    if suffix in (".py", ".ipynb"):
        return python_source.outline(source)
    code = _PASCAL_COMMENT.sub(" ", files.read_text(source)) if suffix == ".pas" else ""
    return SourceOutline(source, suffix, is_program=not re.match(r"(?i)\s*unit\b", code))


def command_for(source: Path, harness: PythonHarness) -> list[str]:
    """A command that runs a file in any language that has no harness of its own."""
    language = LANGUAGES.get(source.suffix.lower())
    if language is None:
        return [str(source)]
    _require((language.run or language.build)[0])
    if language.run:
        return [*language.run, str(source)]
    area = harness.area
    binary = area.scratch / f"program{len(os.listdir(area.scratch))}.exe"  # noqa: PTH208
    failures: list[Run] = []
    for placed, options in _ways_to_compile(source, area):
        places = {"source": placed, "binary": binary, "scratch": area.scratch}
        tool, *words = (word.format(**places) for word in language.build)
        failures.append(harness.command([tool, *options, *words], placed.parent).run)
        if failures[-1].ending == "exit" and not failures[-1].status:
            return [str(binary)]
    said = (failures[0].output + failures[0].errors).replace(f"{placed.parent.name}{os.sep}", "")
    lines = [f"    {line[:160]}" for line in said.splitlines() if line.strip()]
    raise CompileError("\n".join([_("it does not compile:"), *lines[:8]]))


def _ways_to_compile(source: Path, area: WorkArea) -> Iterator[tuple[Path, list[str]]]:
    if source.suffix.lower() != ".pas":
        yield source, []
        return
    # Units get lower-case names, which Free Pascal always finds, and ours replace the student's.
    folder = area.given / f"pascal{len(os.listdir(area.given))}"  # noqa: PTH208
    folder.mkdir()
    beside = [path for path in source.parent.iterdir() if path.suffix.lower() in (".pas", ".pp")]
    for unit in (*beside, *_OUR_UNITS):
        if unit.is_file() and not unit.is_symlink():
            shutil.copyfile(unit, folder / unit.name.lower())
    program = folder / source.name
    shutil.copyfile(source, program)
    for dialect in _PASCAL_DIALECTS:
        yield program, [dialect, "-Sg", f"-Fi{source.parent}", f"-Fu{source.parent}{os.sep}*"]


def _require(tool: str) -> None:
    if not shutil.which(tool):
        raise InputError(_("this needs {0}, which is not installed.").format(tool))
