"""Every way in which a submission's code might be the answer to an exercise."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice, permutations
from pathlib import Path

from tesela.i18n import _
from tesela.lab.checking import scripts
from tesela.lab.checking.calls import Caller
from tesela.lab.checking.trials import Attempt, Trial, feed_of, of_a_program, of_a_program_by_rows
from tesela.lab.exercises.conventions import Case, Naming, Scope, Signature
from tesela.lab.exercises.exercise import Exercise, TableExercise
from tesela.lab.exercises.life import LifeExercise
from tesela.lab.running import sources
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.embedded import EmbeddedHarness
from tesela.lab.running.octave import OctaveHarness
from tesela.lab.running.outlines import Function, SourceOutline, reached
from tesela.lab.running.processes import Run
from tesela.lab.running.programs import Feed, Program
from tesela.lab.running.python import PythonHarness
from tesela.lab.running.sources import CompileError

Layout = Callable[[Case], str]

_READING = {"input", "stdin", "argv", "argparse", "fileinput", "scanf"}
_CELLS_OF_2048 = 16  # code with this number may keep its board in one list
_OWN_SIZES = 24  # tried at most, for code with a size written into it


@dataclass(eq=False)
class Candidate:
    exercise: Exercise
    source: SourceOutline
    function: str | None  # None for the file as a whole
    uses: frozenset[str]
    scope: Scope
    naming: Naming
    run: Attempt
    script: scripts.LifeScript | None = None
    caller: Caller | None = None
    _trials: dict[int, tuple[Case, Trial]] = field(default_factory=dict)

    @property
    def piece(self) -> tuple[Path, str | None, bool]:
        """The code that it runs. Several candidates may run the same code in different ways."""
        return self.source.path, self.function, self.script is not None

    def attempt(self, case: Case) -> Trial:
        """A probe is not run again. Keeping the case keeps its identity from being reused."""
        if id(case) not in self._trials:
            self._trials[id(case)] = case, self.run(case)
        return self._trials[id(case)][1]

    def __str__(self) -> str:
        if self.function is None:
            return self.source.path.name
        return _("{function} in {file}").format(function=self.function, file=self.source.path.name)


class Code:
    """A submission's source files, ready to run. Their outlines are read before any code runs."""

    def __init__(
        self,
        area: WorkArea,
        mains: list[Path],
        beside: list[Path],
        shared: Program,
        embedded: EmbeddedHarness | None = None,
    ) -> None:
        self.area, self.shared = area, shared
        self.mains = list(map(sources.outline, mains))
        self.sources = self.mains + list(map(sources.outline, beside))
        self.python = PythonHarness(area, sources.TOOLS, embedded)
        self.compile_errors: list[CompileError] = []
        self._commands = dict(self._compiled())

    def _compiled(self) -> Iterator[tuple[Path, list[str]]]:
        for source in self.mains:
            if source.is_program and source.language not in ("python", "octave"):
                try:
                    yield source.path, sources.command_for(source.path, self.python)
                except CompileError as error:
                    self.compile_errors.append(error)

    @cached_property
    def octave(self) -> OctaveHarness:
        return OctaveHarness(self.area)

    def harness(self, source: SourceOutline) -> PythonHarness | OctaveHarness:
        return self.octave if source.language == "octave" else self.python

    def uses(self, source: SourceOutline) -> frozenset[str]:
        return reached(source.mentions, self.sources)

    def reads(self, source: SourceOutline) -> bool:
        return source.path in self._commands or bool(_READING & self.uses(source))

    def programs(self, exercise: Exercise, source: SourceOutline) -> Iterator[Candidate]:
        fed = self._fed(source)
        if fed is None:
            return

        def whole(layout: Layout, case: Case) -> Trial:
            return of_a_program(exercise, case, fed(feed_of(exercise, case, layout)))

        def by_rows(layout: Layout, case: Case) -> Trial:
            assert isinstance(exercise, TableExercise)
            runs = (fed(feed_of(exercise, row[None], layout)) for row in case)
            return of_a_program_by_rows(exercise, case, runs)

        candidate = partial(Candidate, exercise, source, None, self.uses(source))
        has_choice = self.reads(source) and not self.shared.ask_file and not self.shared.words
        layouts = [exercise.keyboard, *(exercise.layouts(source.strings) if has_choice else ())]
        for layout in layouts:
            yield candidate(Scope.PROGRAM, Naming.SILENT, partial(whole, layout))
        for layout in layouts if has_choice and exercise.goes_by_rows else ():
            yield candidate(Scope.BOARD, Naming.SILENT, partial(by_rows, layout))

    def _fed(self, source: SourceOutline) -> Callable[[Feed], Run] | None:
        """How to run the file as a program, if it is one."""
        if source.error or (source.functions and not source.is_program):
            return None
        if source.language in ("python", "octave"):
            return partial(self.harness(source).program, source, self.shared)
        if source.path not in self._commands:
            return None
        words = self._commands[source.path] + self.shared.words
        program = replace(self.shared, command=words, folder=source.path.parent)
        return partial(self.python.feed, program)

    def scripts(self, exercise: Exercise, source: SourceOutline) -> Iterator[Candidate]:
        if not isinstance(exercise, LifeExercise):
            return
        # A script that asks questions got answers that may have led it elsewhere.
        naming = Naming.GUESSED if self.reads(source) else Naming.SILENT
        harness, timeout = self.harness(source), self.shared.timeout
        for loop in scripts.main_loops(source, self.sources):
            uses = reached(loop.mentions, self.sources)
            for script in scripts.scripts(exercise, harness, source, loop, timeout):
                candidate = partial(Candidate, script.exercise, source, None, uses)
                yield candidate(Scope.PROGRAM, naming, script.attempt, script)

    def functions(
        self, exercise: Exercise, source: SourceOutline, function: Function
    ) -> Iterator[Candidate]:
        if not isinstance(exercise, TableExercise) or function.name.endswith("__"):
            return
        uses = reached(function.mentions, self.sources)
        candidate = partial(Candidate, exercise, source, function.name, uses)
        calling = partial(Caller, exercise, self.harness(source), source, function.name)
        ways = [
            (convention, style)
            for style, signature in self._signatures(source, function)
            for convention in exercise.conventions(signature)
            if style in ("arrays", "lists") or convention.scope > Scope.ROW
        ]
        for convention, style in sorted(ways, key=lambda way: -way[0].scope):
            caller = calling(convention, style, self.shared.timeout)
            yield candidate(convention.scope, convention.naming, caller.attempt, caller=caller)

    def _signatures(
        self, source: SourceOutline, function: Function
    ) -> Iterator[tuple[str, Signature]]:
        constants = {name: value for one in self.sources for name, value in one.constants.items()}
        strings = frozenset().union(*(one.strings for one in self.sources))
        own_name = function.name.rpartition(".")[2]
        first_index = self.harness(source).first_index
        signature = Signature(
            own_name, function.parameters, function.required, first_index, strings, constants
        )
        if "numpy" in source.imports:
            yield "arrays", signature
        yield "lists", signature
        if source.language == "python" and _CELLS_OF_2048 in source.numbers:
            yield "flat", signature
        if source.language == "python":  # its board may be a global, or an attribute
            parameters = ("board", *function.parameters)
            yield "held", signature._replace(parameters=parameters, required=function.required + 1)

    def resized(self, exercise: Exercise, source: SourceOutline) -> Iterator[Exercise]:
        exercises = map(exercise.resized, dict.fromkeys(_sizes_in(source, self.sources)))
        return islice(filter(None, exercises), _OWN_SIZES)


def _sizes_in(source: SourceOutline, sources: list[SourceOutline]) -> Iterator[tuple[int, int]]:
    values = (value for one in (source, *sources) for value in one.constants.values())
    named = list(dict.fromkeys(value for value in values if isinstance(value, int) and value > 4))
    yield from ((side, side) for side in (*named, *sorted(source.numbers)) if side > 4)
    yield from permutations(named[:4], 2)
    for pixels, cell in permutations(named[:4], 2):  # a window, divided into cells
        yield from ((pixels // cell, other // cell) for other in named[:4])
