"""Which part of a file a run calls, and how. Where Check would doubt, a run takes the likeliest."""

from itertools import islice

from tesela.i18n import _
from tesela.lab.checking.candidates import Candidate, Code
from tesela.lab.checking.probing import Probed, best_ways, probe
from tesela.lab.checking.trials import Attempt, Cases, Trial
from tesela.lab.exercises.conventions import Case, Naming
from tesela.lab.exercises.exercise import Exercise
from tesela.site.workbench import faults
from tesela.site.workbench.faults import CodeFault
from tesela.site.workbench.recording import Recorder


def answer_in(code: Code, exercise: Exercise, recorder: Recorder) -> Attempt:
    """Gives a trial that was judged, right or wrong. For any other it raises `CodeFault`."""
    cases = Cases(count=1, seed=0)
    with recorder.rehearsing():
        chosen = {part: _likeliest(part, code, cases) for part in exercise.parts()}

    def attempt(case: Case) -> Trial:
        trial = next(one for part, one in chosen.items() if part.covers(case)).run(case)
        if not trial.was_judged:
            raise faults.of_a_run(trial.run, code.mains[0].path.name, recorder.last_line)
        return trial

    return attempt


def _likeliest(part: Exercise, code: Code, cases: Cases) -> Candidate:
    """The whole program if it reads a case, as a starter does, or else a function named for it."""
    (source,) = code.mains
    layouts = list(code.programs(part, source)) if code.reads(source) else []
    functions = [list(code.functions(part, source, one)) for one in source.functions]
    named = [ways for ways in functions if any(one.naming >= Naming.HINTED for one in ways)]
    # Typed in some other layout, a case might hide the very error that the student has to see.
    probed = [one for one in best_ways([layouts], cases) if one.is_evident]
    probed = probed or list(best_ways([layouts[:1]], cases))
    if not any(one.is_right for one in probed):
        probed += [
            one for one in best_ways(named, cases) if not probed or _is_better(one, probed[0])
        ]
    probed = probed or [one for one in probe(part, code, cases) if one.exercise is part]
    probed = probed or _failing_as_a_program(part, code, cases)
    if not probed:
        message = _(
            "No code here takes the board. Read it, or define a function as the starter does."
        )
        raise CodeFault(message)
    return max(probed, key=lambda one: (one.likeness, one.merit)).candidate


def _failing_as_a_program(part: Exercise, code: Code, cases: Cases) -> list[Probed]:
    """A file may loop or crash before it takes any board, and that is the fault to show."""
    (source,) = code.mains
    as_it_stands = islice(code.programs(part, source), 1)
    return [one for one in best_ways([as_it_stands], cases) if not one.trials[0].was_judged]


def _is_better(function: Probed, program: Probed) -> bool:
    """What is printed to debug may hide a program's answer, but not a function's."""
    return program.trials[0].was_judged and function.likeness > program.likeness
