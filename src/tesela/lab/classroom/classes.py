"""Marking every submission of a class, on the same cases and on all the cores."""

from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from pathlib import Path

from tesela import files, progress
from tesela.errors import FileError, InputError, LimitError, UserCodeError, quoted
from tesela.i18n import _
from tesela.kernels import cores
from tesela.lab.checking.marking import CASES, planned
from tesela.lab.classroom.checker import Checker, has_command
from tesela.lab.classroom.marks import Marked, marked, untried
from tesela.lab.classroom.roster import Submission, roster
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.registry import as_exercise
from tesela.lab.running import sandbox as sandboxes
from tesela.lab.running.programs import Program
from tesela.lab.running.sources import CompileError


def check_each(
    exercise: Exercise | files.PathLike,
    folder: files.PathLike,
    program: Program | None = None,
    *,
    cases: int = CASES,
    seed: int | None = None,
    jobs: int | None = None,
    skip: Collection[files.PathLike] = (),
    sandbox: bool | None = None,
) -> list[Marked]:
    """Check every submission in a folder or a zip.

    With no `program`, each one's own code is found and run, in a sandbox if there is one.
    A `program` runs freely, unless the `sandbox` is asked for.
    """
    exercise = as_exercise(exercise)
    shared = program or Program(())
    with roster(Path(folder), skip) as submissions:
        sandboxed = sandboxes.is_used(bool(sandbox) if has_command(shared) else sandbox)
        checker = Checker(exercise, planned(cases, seed), shared, sandboxed)
        with progress.stage(_("checking submissions"), 0, len(submissions)):
            checker.cases.first(exercise)  # a fault in a teacher's file is no student's
        pool = ThreadPoolExecutor(cores(jobs))
        try:
            # Each thread gets a copy of the context, which holds the language.
            futures = [
                pool.submit(copy_context().run, _quietly, checker, one) for one in submissions
            ]
            return [_awaited(future, futures) for future in futures]
        finally:
            checker.stop.set()
            pool.shutdown(cancel_futures=True)


def _awaited(future: Future[Marked], everyone: list[Future[Marked]]) -> Marked:
    while True:
        done = sum(one.done() for one in everyone)
        progress.report(_("checking submissions"), done, len(everyone))
        if wait([future], 0.2).done:
            break
    if future.result().status == "not-run":
        progress.note(future.result().feedback)
    return future.result()


def _quietly(checker: Checker, submission: Submission) -> Marked:
    tested = None
    try:
        with progress.listening(progress.Listener()):
            outcome = checker.submission(submission)
        found, tested = marked(submission.name, outcome), outcome.tested or None
    except CompileError as error:
        found = untried(submission.name, "does-not-compile", error, checker.cases)
    except (FileError, InputError, LimitError, OSError) as error:  # the rest can still be marked
        found = untried(submission.name, "not-run", error, checker.cases)
    except UserCodeError:  # the teacher's, so every mark is in doubt
        raise
    except Exception as error:  # students' code can hand back anything at all
        why = _("the checker itself failed on it ({0}).").format(quoted(repr(error), 200))
        doubt = FileError(_("needs a look: {0}").format(why))
        found = untried(submission.name, "needs-a-look", doubt, checker.cases)
    rubric = checker.exercise.rubric
    facts = found.facts | {
        "student": submission.student,
        "participant": submission.participant,
        "tested": tested,
        "grade": rubric.grade(found.facts, rubric.points) if rubric.points else None,
    }
    return found._replace(facts=facts)
