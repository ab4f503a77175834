"""Checking one student's source files, whatever form their answer takes."""

from collections.abc import Sequence
from functools import partial

from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.choosing import choose
from tesela.lab.checking.last_resort import last_resort
from tesela.lab.checking.marking import Checked, CheckResult, in_turn, outcome, undecided
from tesela.lab.checking.probing import Probed, probe
from tesela.lab.checking.trials import NO_RUN, Cases, Trial, Undecided
from tesela.lab.exercises.conventions import Case, Naming
from tesela.lab.exercises.exercise import Exercise, Verdict

Chosen = dict[Exercise, Probed | None]  # for each part of the exercise


def check_code(exercise: Exercise, code: Code, cases: Cases) -> Checked:
    try:
        chosen = _chosen(exercise, code, cases)
    except Undecided as doubt:
        found = _without_an_answer(exercise, code, cases, doubt)
    else:
        answers = list(filter(None, chosen.values()))
        exercise = answers[0].exercise if len(chosen) == 1 else exercise  # it may have its own size
        attempt = partial(_attempt, chosen)
        trials = in_turn(attempt, cases.first(exercise))
        found = outcome(exercise, attempt, trials, cases, code.shared.timeout)
        found = found._replace(
            tested=", ".join(dict.fromkeys(str(one.candidate) for one in answers))
        )
    if code.area.is_copy and not found.result.passed and imports_tesela(code):
        return refused_for_tesela(found)
    return found


def imports_tesela(code: Code) -> bool:
    return any("tesela" in source.imports for source in code.sources)


def refused_for_tesela(found: Checked) -> Checked:
    """Tesela does nothing inside a submission, so this one needed it for its answers."""
    if found.result.mistake and found.result.mistake.name != "unchanged":
        return found  # it only draws with Tesela, and has a mistake of its own
    why = _("it imports Tesela, and does not give the right answers without it.")
    failure = Trial("imports-tesela", found.trials[0].case, NO_RUN, Verdict([], why))
    return found._replace(result=found.result._replace(correct=0, failure=failure, mistake=None))


def _chosen(exercise: Exercise, code: Code, cases: Cases) -> Chosen:
    probed = {part: probe(part, code, cases) for part in exercise.parts()}
    chosen = {part: choose(_named(found) or found, code) for part, found in probed.items()}
    if len(chosen) > 1 and any(chosen.values()):
        return _completed(chosen, probed)
    if any(chosen.values()):
        return chosen
    if code.compile_errors:
        raise code.compile_errors[0]
    if any(source.error for source in code.mains):
        raise Undecided(_("a file is not valid Python."))
    return {one: last_resort(one, probed[one], code, cases) for one in chosen}


def _named(probed: list[Probed]) -> list[Probed]:
    """A guess is no rival for a serious attempt, unless that is only its helper."""
    sure = [one for one in probed if one.candidate.naming > Naming.GUESSED]
    serious = [one for one in sure if one.is_serious]
    users = [one for one in probed if one not in sure and any(map(one.calls, serious))]
    return sure + users if serious else []


def _completed(chosen: Chosen, probed: dict[Exercise, list[Probed]]) -> Chosen:
    """Where most moves are there, one that is not found is missing, and one that crashes counts."""
    for part in (part for part, found in chosen.items() if found is None):
        named = [one for one in probed[part] if one.candidate.naming == Naming.NAMED]
        if any(one.does_more for one in probed[part]):
            message = _("its move {0} also adds a new tile, so the slide cannot be told apart.")
            raise Undecided(message.format(part))
        chosen[part] = next(iter(named), None)
    guessed = [
        part for part, one in chosen.items() if one and one.candidate.naming == Naming.GUESSED
    ]
    missing = [part for part, one in chosen.items() if one is None]
    pieces = [one.candidate.piece for one in chosen.values() if one]
    may_have_a_word_for_it = missing and len(set(pieces)) < len(pieces)
    if len(guessed) > 1 or len(guessed + missing) > len(chosen) / 2 or may_have_a_word_for_it:
        message = _("cannot tell from the names which code moves: {0}.")
        raise Undecided(message.format(_listed(guessed + missing)))
    return chosen


def _listed(parts: Sequence[Exercise]) -> str:
    return ", ".join(map(str, parts))


def _attempt(chosen: Chosen, case: Case) -> Trial:
    part = next(part for part in chosen if part.covers(case))
    if found := chosen[part]:
        return found.candidate.attempt(case)
    return Trial(
        "wrong", case, NO_RUN, Verdict([], _("found no code that moves {0}.").format(part))
    )


def _without_an_answer(exercise: Exercise, code: Code, cases: Cases, doubt: Undecided) -> Checked:
    trial = doubt.trial or Trial("wrong", cases.first(exercise, 1)[0], NO_RUN, Verdict([]))
    broken = [source.error for source in code.mains if source.error]
    failure = undecided(trial, str(doubt))
    if broken:
        run = NO_RUN._replace(status=1, errors=broken[0])
        is_python_2 = "Missing parentheses" in broken[0]
        failure = (failure if is_python_2 else trial._replace(kind="crash"))._replace(run=run)
    return Checked(exercise, CheckResult(cases.count, 0, failure, None, cases.seed), [trial])
