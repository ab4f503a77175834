"""From a source file to a command that runs it, compiling it first if its language needs that."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from tesela.errors import FileError, InputError
from tesela.i18n import _
from tesela.lab.checking.programs import Program
from tesela.lab.checking.report import last_lines

_COMPILE_SECONDS = 120
_MAIN_NAMES = ("main", "laberi")  # the maze handout asks for laberi.pas


class Language(NamedTuple):
    run: tuple[str, ...] = ()  # goes before the source
    build: tuple[str, ...] = ()  # or makes {binary} of {source}


LANGUAGES = {
    ".py": Language(run=(sys.executable, "-B")),
    ".m": Language(run=("octave-cli", "--quiet", "--norc", "--no-history")),
    ".js": Language(run=("node",)),
    ".java": Language(run=("java",)),
    ".pas": Language(build=("fpc", "-v0e", "-l-", "-FU{scratch}", "-o{binary}", "{source}")),
    ".c": Language(build=("cc", "-O", "-o", "{binary}", "{source}", "-lm")),
    ".cpp": Language(build=("c++", "-O", "-o", "{binary}", "{source}")),
}


class CompileError(FileError):
    """The fault is the program's, not the command line's."""


def is_source(path: Path) -> bool:
    return path.suffix.lower() in LANGUAGES and path.is_file()


def main_source(folder: Path, exercise: str) -> Path:
    """The program in a student's folder: the only one, or else the one whose name says so."""
    sources = [path for path in sorted(folder.rglob("*")) if is_source(path)]
    sources = [path for path in sources if not any(map(is_litter, path.relative_to(folder).parts))]
    for stem in (exercise, *_MAIN_NAMES, None):
        named = [path for path in sources if stem in (None, path.stem.lower())]
        if len(named) == 1:
            return named[0]
    message = _("found {count} programs; keep one, or name the main one {name}.")
    raise FileError(message.format(count=len(sources), name=exercise))


def is_litter(name: str) -> bool:
    """What editors, archivers and file managers leave about."""
    return name.startswith((".", "__")) or name.lower() in ("thumbs.db", "desktop.ini")


def command_for(source: Path, scratch: Path) -> list[str]:
    """A command that runs this file. Whatever a compiler makes goes into `scratch`."""
    source, language = source.absolute(), LANGUAGES.get(source.suffix.lower())
    if language is None:
        if source.suffix.lower() in ("", ".exe", ".out", ".sh") and os.access(source, os.X_OK):
            return [str(source)]
        message = _("not a program that Tesela can run ({0}); unpack it, or give a command.")
        raise FileError(message.format(", ".join(LANGUAGES)))
    tool = (language.run or language.build)[0]
    if not shutil.which(tool):
        raise InputError(_("this needs {0}, which is not installed.").format(tool))
    if language.run:
        return [*language.run, str(source)]
    binary = scratch / "program.exe"
    words = [word.format(source=source, binary=binary, scratch=scratch) for word in language.build]
    run = Program(words, source.parent, timeout=_COMPILE_SECONDS).run("", "empty")
    if run.status:
        said = (run.output + run.errors).replace(f"{source.parent}{os.sep}", "").splitlines()
        raise CompileError(_("it does not compile:") + "\n" + last_lines("\n".join(said[:8])))
    return [str(binary)]
