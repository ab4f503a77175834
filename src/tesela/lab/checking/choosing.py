"""Which of a submission's programs, scripts and functions is its answer.

Each is probed with a few cases. One that comes near the right answers, or whose name claims the
job, is a *serious* attempt. Helpers of a serious attempt are set aside, so that a right slide of a
row cannot hide a wrong slide of the board. Where that leaves doubt, a person is asked to look.
"""

from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.probing import Probed
from tesela.lab.checking.trials import Undecided
from tesela.lab.exercises.conventions import Naming, has_word
from tesela.lab.exercises.directions import named_by
from tesela.lab.exercises.life_mistakes import OTHER_RULE
from tesela.lab.running.outlines import short_name

_FINAL_WORDS = ("main", "laberi", "final", "definitiv")  # the maze handout asks for laberi.pas
_EARLY_WORDS = ("old", "viej", "antigu", "borrador", "draft")


def choose(probed: list[Probed], code: Code) -> Probed | None:
    """The serious attempt that counts, if there is one."""
    serious = [one for one in probed if one.is_serious]
    serious += [one for one in probed if one not in serious and _spoils(one, serious)]
    roots = [one for one in serious if not any(_hides(other, one) for other in serious)] or serious
    right = next((one for one in roots if one.passes), None)
    if right is None:
        wrong = max(roots, key=lambda one: one.merit, default=None)
        if wrong and wrong.is_program:
            _doubt_a_wrong_program(wrong, serious)
        return wrong
    for rival in roots:
        if _outranks(rival, right, code) and not rival.passes:
            message = _("{0} is right and {1} is not, and either could be the answer.")
            raise Undecided(message.format(right.candidate, rival.candidate))
    for caller in probed:
        is_beside_it = caller.candidate.source is right.candidate.source
        has_a_misspelling = is_beside_it and "NameError" in caller.trials[0].run.errors
        if (caller.calls(right) or has_a_misspelling) and _casts_doubt(caller):
            message = _("{0} is right, but {1}, which builds on it, does not give the answer.")
            raise Undecided(message.format(right.candidate, caller.candidate), caller.trials[0])
    if right.candidate.script and right.candidate.script.draws_something_else:
        raise Undecided(_("{0} is right, but it draws something else.").format(right.candidate))
    return right


def _is_explained(probed: Probed) -> bool:
    return probed.is_right or probed.does_more or probed.does_another_job


def _spoils(caller: Probed, serious: list[Probed]) -> bool:
    """It sounds like the answer and uses a right helper, and yet gives a board that is not."""
    sounds_like_it = caller.candidate.naming >= Naming.HINTED and bool(caller.answers)
    uses_a_right_one = any(helper.is_right and caller.calls(helper) for helper in serious)
    return sounds_like_it and uses_a_right_one and not _is_explained(caller)


def _hides(caller: Probed, helper: Probed) -> bool:
    """Where both are wrong, the one whose answers show its mistake is kept."""
    helper_shows_more = helper.is_evident and not helper.is_right and not caller.is_evident
    return caller.calls(helper) and not helper_shows_more


def _casts_doubt(caller: Probed) -> bool:
    candidate, first = caller.candidate, caller.trials[0]
    if _is_explained(caller) or first.wanted_more_input or candidate.naming == Naming.GUESSED:
        return False
    if candidate.script:
        return candidate.script.draws
    if caller.is_program:  # it read the case, and printed a board that is not the answer
        return not caller.ignores_the_case and any(one.verdict.marks for one in caller.answers)
    has_the_name = candidate.naming == Naming.HINTED or bool(named_by(candidate.function or ""))
    had_its_board = "NoPlaceForTheBoard" not in first.run.errors
    return (has_the_name and had_its_board) or caller.likeness > 0 or _gives_numbers(caller)


def _gives_numbers(caller: Probed) -> bool:
    """Where the answer is a number, no likeness can show that a function is aiming at it."""
    return getattr(caller.exercise, "dimensions", 2) == 0 and bool(caller.answers)


def _outranks(rival: Probed, right: Probed, code: Code) -> bool:
    """Students hand in first tries and other tasks too. These signs say that a rival is neither."""
    source, function = rival.candidate.source, rival.candidate.function
    if rival is right or not (rival.is_evident or rival.candidate.naming == Naming.NAMED):
        return False
    if source is not right.candidate.source:
        return _lateness(source.path.stem) > _lateness(right.candidate.source.path.stem)
    if not named_by(function or "") and any(map(named_by, rival.candidate.uses)):
        return True  # it chooses among the moves, so it is what the game would call
    if rival.candidate.scope != right.candidate.scope:
        return rival.candidate.scope > right.candidate.scope
    used = code.uses(source).union(*(one.mentions for one in source.functions))
    return (
        short_name(function or "") in used
        and short_name(right.candidate.function or "") not in used
    )


def _lateness(name: str) -> int:
    """Whether a file's name makes it the last version, or an earlier one."""
    is_early = has_word(name, _EARLY_WORDS) or name.lower().endswith("v1")
    return has_word(name, _FINAL_WORDS) - is_early


def _doubt_a_wrong_program(program: Probed, serious: list[Probed]) -> None:
    """Around a right function, the fault may be in how we read the program, or be no fault."""
    mistakes = {one.mistake for one in program.symptoms if one.kind in ("specific", "general")}
    for helper in serious:
        if mistakes <= {OTHER_RULE} and program.calls(helper) and helper.passes:
            message = _("{0} is right, but the program around it gives other answers.")
            failures = (trial for trial in program.trials if trial.kind != "right")
            raise Undecided(message.format(helper.candidate), next(failures, None))
