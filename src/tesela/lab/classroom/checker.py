"""Checking one submission: setting its files out, and running its code or the teacher's command."""

import shutil
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from tesela import files
from tesela.errors import FileError
from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.marking import Checked, check_command, in_turn, outcome
from tesela.lab.checking.submissions import check_code
from tesela.lab.checking.trials import Cases, Trial, feed_of, of_a_program
from tesela.lab.classroom.roster import Submission
from tesela.lab.classroom.unpacking import Unpacker, in_folder
from tesela.lab.exercises.conventions import Case
from tesela.lab.exercises.exercise import Exercise, Verdict
from tesela.lab.running import sandbox, sources
from tesela.lab.running.areas import WorkArea, work_area
from tesela.lab.running.programs import CASE_FILE, Program
from tesela.lab.running.python import PythonHarness

SUBMISSION = "{submission}"


@dataclass(frozen=True)
class Checker:
    """What is the same for every submission."""

    exercise: Exercise
    cases: Cases
    shared: Program  # with no command of its own, each submission runs as its files' names say
    sandboxed: bool
    stop: threading.Event = field(default_factory=threading.Event)

    def submission(self, submission: Submission) -> Checked:
        with work_area(None, self.sandboxed, self.stop) as area:
            unpacker = Unpacker()
            if not has_command(self.shared):
                unpacker.copy(submission.members(), area.folder)
                return self._own_code(area, unpacker.damage)
            entry = None if self.sandboxed else submission.path
            if entry is None:
                unpacker.copy(submission.members(), area.folder)
                entry = _top_of(area.folder, submission.name)
            return self._teachers_command(area, entry)

    def source(self, path: Path) -> Checked:
        """The user's own file runs where it is, unless the sandbox was asked for."""
        path = path.absolute()
        with work_area(None if self.sandboxed else path.parent, self.sandboxed) as area:
            if self.sandboxed:
                path = _carried(path, area.folder)
            code = Code(area, [path], sources.used_beside(path), self.shared)
            return check_code(self.exercise, code, self.cases)

    def command(self, jobs: int | None) -> Checked:
        if not self.sandboxed:
            return check_command(self.exercise, self.shared, self.cases, jobs)
        with work_area(None, True) as area:
            return self._confined(area, self.shared, area.folder)

    def _own_code(self, area: WorkArea, damage: list[FileError]) -> Checked:
        found = sources.sources_in(area.folder)
        if not found:
            raise damage[0] if damage else _nothing_to_run(area.folder)
        for folder in {source.parent for source in found}:
            for name, text in self.exercise.handout_files.items():
                if not (folder / name).exists():
                    files.write(folder / name, text)
        return check_code(self.exercise, Code(area, found, [], self.shared), self.cases)

    def _teachers_command(self, area: WorkArea, entry: Path) -> Checked:
        program = _for_entry(self.shared, entry)
        importer = next(_importers_of_tesela(entry), None)
        if self.sandboxed:
            found = self._confined(area, program, area.given)
        else:
            found = check_command(self.exercise, program, self.cases, 1, self.stop)
        if importer is None:
            return found
        # The teacher's command may be anything, so Tesela cannot be hidden from it.
        why = _("{0} imports Tesela, which may be giving its answers.").format(importer.name)
        failure = found.trials[0]._replace(kind="imports-tesela", verdict=Verdict([], why))
        return found._replace(
            result=found.result._replace(correct=0, failure=failure, mistake=None)
        )

    def _confined(self, area: WorkArea, program: Program, files_go: Path) -> Checked:
        """Files that the command names are brought into the sandbox."""
        words = program.words
        for index, path in enumerate(map(Path, words)):
            is_theirs = program.folder and sources.is_file(program.folder / path)
            is_hidden = sources.is_file(path) and not sandbox.shows(path, area.root)
            if is_hidden and (path.is_absolute() or not is_theirs):
                words[index] = str(_carried(path, files_go))
        harness = PythonHarness(area, [words[0], *sources.TOOLS])
        inside = replace(program, command=words)

        def attempt(case: Case) -> Trial:
            return of_a_program(
                self.exercise, case, harness.feed(inside, feed_of(self.exercise, case))
            )

        trials = in_turn(attempt, self.cases.first(self.exercise))
        return outcome(self.exercise, attempt, trials, self.cases, program.timeout)


def has_command(program: Program) -> bool:
    return bool(program.words) and program.words[0] != CASE_FILE


def _carried(path: Path, folder: Path) -> Path:
    """A copy of a file, with those beside it that it uses."""
    for one in (path, *sources.used_beside(path)):
        shutil.copy(one, folder)
    return folder / path.name


def _top_of(folder: Path, name: str) -> Path:
    """Past the folders that hold only a folder. What was handed in as a file stays one."""
    inside = list(folder.iterdir())
    if len(inside) == 1 and inside[0].is_dir():
        return _top_of(inside[0], "")
    is_bare_file = len(inside) == 1 and name.endswith(inside[0].name)
    return inside[0] if is_bare_file else folder


def _for_entry(shared: Program, entry: Path) -> Program:
    words, path = shared.words, str(entry.absolute())
    if any(SUBMISSION in word for word in words):
        return replace(shared, command=[word.replace(SUBMISSION, path) for word in words])
    if entry.is_dir():
        homes = [home / words[0] for home in (entry, Path()) if (home / words[0]).is_file()]
        first = str(homes[0].absolute()) if homes else words[0]
        return replace(shared, command=[first, *words[1:]], folder=entry)
    place = next((n for n, word in enumerate(words) if CASE_FILE in word), len(words))
    return replace(shared, command=[*words[:place], path, *words[place:]])


def _importers_of_tesela(entry: Path) -> Iterator[Path]:
    for member in in_folder(entry):
        path = entry.joinpath(*member.parts)
        is_python = path.suffix.lower() in (".py", "") and path.is_file()
        if is_python and "tesela" in sources.imports_of(path):
            yield path


def _nothing_to_run(folder: Path) -> FileError:
    names = [path.name for path in sorted(folder.rglob("*")) if path.is_file()]
    if not names:
        return FileError(_("it is empty."))
    message = _("found {found}, and no program that Tesela can run ({known}).")
    return FileError(message.format(found=", ".join(names[:5]), known=", ".join(sources.LANGUAGES)))
