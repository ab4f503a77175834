"""Which of a submission's programs, scripts and functions is its answer.

Each is probed with a few cases. One that comes near the right answers, or whose name claims the
job, is a *serious* attempt. Helpers of a serious attempt are set aside, so that a right slide of a
row cannot hide a wrong slide of the board. Where that leaves doubt, a person is asked to look.
"""

from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.probing import Probed
from tesela.lab.checking.trials import Undecided
from tesela.lab.exercises.conventions import Naming
from tesela.lab.exercises.life_mistakes import OTHER_RULE
from tesela.lab.running.outlines import short_name

_MAIN_NAMES = ("main", "laberi")  # the maze handout asks for laberi.pas


def choose(probed: list[Probed], code: Code) -> Probed | None:
    """The serious attempt that counts, if there is one."""
    serious = [one for one in probed if one.is_serious]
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
    if right.candidate.script and right.candidate.script.draws_something_else:
        raise Undecided(_("{0} is right, but it draws something else.").format(right.candidate))
    return right


def _hides(caller: Probed, helper: Probed) -> bool:
    """A name that merely hints, as `evolve` for ten generations does, hides no evident attempt."""
    naming = caller.candidate.naming
    is_sure = caller.is_evident or naming == Naming.NAMED or not helper.is_evident
    return caller.calls(helper) and is_sure


def _outranks(rival: Probed, right: Probed, code: Code) -> bool:
    """Students hand in first tries and other tasks too. These signs say that a rival is neither."""
    source, function = rival.candidate.source, rival.candidate.function
    if rival is right or not (rival.is_evident or rival.candidate.naming == Naming.NAMED):
        return False
    if source is not right.candidate.source:
        is_main = source.path.stem.lower() in _MAIN_NAMES
        return is_main and right.candidate.source.path.stem.lower() not in _MAIN_NAMES
    if rival.candidate.scope != right.candidate.scope:
        return rival.candidate.scope > right.candidate.scope
    used = code.uses(source).union(*(one.mentions for one in source.functions))
    return (
        short_name(function or "") in used
        and short_name(right.candidate.function or "") not in used
    )


def _doubt_a_wrong_program(program: Probed, serious: list[Probed]) -> None:
    """Around a right function, the fault may be in how we read the program, or be no fault."""
    mistakes = {one.mistake for one in program.symptoms if one.kind != "another job"}
    for helper in serious:
        if mistakes <= {OTHER_RULE} and program.calls(helper) and helper.passes:
            message = _("{0} is right, but the program around it gives other answers.")
            failures = (trial for trial in program.trials if trial.kind != "right")
            raise Undecided(message.format(helper.candidate), next(failures, None))
