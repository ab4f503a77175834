"""With no serious attempt, code is marked wrong only if we are sure that we ran it rightly."""

import re

from tesela.i18n import _
from tesela.lab.checking import report
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.probing import Probed, best_ways
from tesela.lab.checking.trials import ENDLESS, Cases, Undecided
from tesela.lab.exercises.conventions import Naming
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.running.outlines import short_name

_NUMBERS_IN_A_DEMO = 8  # fewer may be only prompts
# Errors that may come from how we ran it, or from what this machine lacks.
_MAYBE_OUR_FAULT = re.compile(
    r"ModuleNotFoundError|ImportError|FileNotFoundError|EOFError|ValueError|Missing parentheses"
    r"|Runtime error (?:2|3|10[0-6])\b|EInOutError|EConvertError|InputMismatch|NoSuchElement"
    r"|undefined|unable to find|reading user-input|no graphics"
)


def last_resort(exercise: Exercise, probed: list[Probed], code: Code, cases: Cases) -> Probed:
    functions = [one for one in probed if not one.is_program]
    for one in probed:
        if one.does_more:
            message = _("{0} also adds a tile or runs on, so one step cannot be told apart.")
            raise Undecided(message.format(one.candidate))
    if lone := _lone_attempt(probed, code):
        return lone
    programs = [one for one in probed if one.is_program and not one.candidate.script]
    if not programs and not functions:
        ways = (code.programs(exercise, source) for source in code.mains if not source.functions)
        programs = list(best_ways(ways, cases))
    for program in sorted(programs, key=lambda one: one.merit, reverse=True):
        if _is_surely_wrong(program, code, has_functions=bool(functions)):
            return program
    raise _why_undecided(programs, functions, code)


def _lone_attempt(probed: list[Probed], code: Code) -> Probed | None:
    """The one function or script that gives tables, and is no helper of other code."""
    mentions = (function.mentions for source in code.sources for function in source.functions)
    helpers = frozenset().union(*mentions)
    lone = []
    for one in probed:
        candidate, naming = one.candidate, one.candidate.naming
        if candidate.script:
            is_plain = naming > Naming.GUESSED and candidate.script.draws
        elif candidate.function:
            is_claimed = naming >= Naming.HINTED
            is_alone = naming > Naming.GUESSED and not candidate.source.is_program
            is_plain = (is_claimed or is_alone) and short_name(candidate.function) not in helpers
        else:
            continue
        has_syntax_error = "parse error" in one.trials[0].run.errors
        if is_plain and (one.answers or has_syntax_error):
            lone.append(one)
    claimed = [one for one in lone if one.candidate.naming >= Naming.HINTED]
    return (claimed or lone)[0] if len(claimed or lone) == 1 else None


def _is_surely_wrong(program: Probed, code: Code, has_functions: bool) -> bool:
    first, source = program.trials[0], program.candidate.source
    if has_functions or (source.is_program and not code.reads(source)):
        return False
    if first.wanted_more_input or first.kind == "flood":  # it may be asking again and again
        return False
    if not first.was_judged:
        return not _MAYBE_OUR_FAULT.search(first.run.output + first.run.errors)
    if program.ignores_the_case:
        shows_a_demo = len(re.findall(r"\d+", first.run.output)) >= _NUMBERS_IN_A_DEMO
        return not (program.answers or shows_a_demo)
    return program.likeness > 0 or any(answer.verdict.marks for answer in program.answers)


def _why_undecided(programs: list[Probed], functions: list[Probed], code: Code) -> Undecided:
    claims = [one for one in functions if one.candidate.naming >= Naming.HINTED]
    likeliest = next(iter(claims + programs + functions), None)
    if likeliest is None:
        return Undecided(_("found no program that reads a case, and no function that takes one."))
    trial = likeliest.trials[0]
    if trial.kind in ENDLESS:
        return Undecided(f"{likeliest.candidate}: {report.problem(trial)}", trial)
    if not trial.was_judged:
        message = _("{0} fails on every case, perhaps because it expects them in another form.")
    elif likeliest.is_program and not code.reads(likeliest.candidate.source):
        message = _("{0} reads no case, and has no board that a case could replace.")
    elif likeliest.candidate.caller and likeliest.candidate.caller.is_mute:
        message = _("{0} returns no numbers and changes none. Is a return missing?")
    elif likeliest.ignores_the_case:
        message = _("{0} gives the same answer whatever the case.")
    else:
        message = _("found nothing like an answer in what {0} gives.")
    return Undecided(message.format(likeliest.candidate), trial)
