"""The drivers of a solver, a rule and a player: functions, as the library takes them."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

import numpy as np

from tesela import game2048, life, maze, usercode
from tesela.documents.game2048 import GameState
from tesela.documents.life import PatternState
from tesela.documents.maze import MazeState
from tesela.errors import InputError, TeselaError
from tesela.geometry import Board
from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.running.embedded import typing
from tesela.lab.running.programs import Program
from tesela.life import Pattern
from tesela.life.rules import as_rule
from tesela.maze.explaining.animations import Marker
from tesela.maze.solvers.own_solver import run_solver
from tesela.maze.solvers.solution import Solution, read_trace
from tesela.maze.steps import NOWHERE
from tesela.maze.views import Recording
from tesela.scene import Scene
from tesela.site.workbench import faults
from tesela.site.workbench.driving import Conclusion, Driver
from tesela.site.workbench.recording import Recorder
from tesela.trace import Step
from tesela.usercode import UserFunction

Result = TypeVar("Result")

_GENERATIONS, _MOVES = 200, 1999


class FunctionDriver(Driver):
    NAME: ClassVar[str]  # of the function in the starter

    def drive(self, code: Code, recorder: Recorder) -> Conclusion:
        (outline,) = code.mains
        source = usercode.SourceFile(recorder.source, outline.path.read_text("utf-8"))
        is_alone = len(outline.functions) == 1
        name = outline.functions[0].name if is_alone else self.NAME
        with usercode.seeded_random(0), typing(""):
            return self.play(supervised(recorder, lambda: source.function(name)), recorder)

    @abstractmethod
    def play(self, function: UserFunction, recorder: Recorder) -> Conclusion: ...


def supervised(recorder: Recorder, work: Callable[[], Result]) -> Result:
    """The result of some work that calls the student's code, which gets the time of one case."""
    results: list[Result] = []

    def job() -> int:
        results.append(work())
        return 0

    try:
        run = recorder.run(job, Program.timeout)
    except TeselaError as error:
        raise faults.of_an_error(error, recorder.source) from None
    if not results or recorder.is_halted:
        raise faults.of_a_run(run, "", recorder.last_line)
    return results[0]


class LiveRecording(Recording):
    """Each step of a solver reaches the recorder while the line that caused it is running."""

    def __init__(self, marker: Marker, recorder: Recorder) -> None:
        super().__init__()
        self.marker, self.recorder = marker, recorder

    def add(self, action: str, cell: int, other: int = NOWHERE, value: float = 0) -> None:
        super().add(action, cell, other, value)
        self.marker.follow(Step(action, cell, other, value))
        if action == "path" or self.recorder.is_full:
            return
        with self.recorder.off_the_clock():
            self.recorder.scene = self.marker.scene()
        if action != "add":
            self.recorder.step(self.recorder.scene)


class SolverDriver(FunctionDriver):
    NAME = "solve"

    def __init__(self, state: MazeState) -> None:
        self.maze, self.board = state.maze, state.maze.board

    def opening(self) -> Scene:
        return self.maze.scene()

    def play(self, function: UserFunction, recorder: Recorder) -> Conclusion:
        recording = LiveRecording(Marker(self.maze), recorder)
        supervised(recorder, lambda: run_solver(function, self.maze, False, recording))
        cells, visited = read_trace(recording)
        defeated = not len(cells) and maze.solve(self.maze).found
        solution = Solution(
            self.maze, function.name, cells, visited, False, defeated, None, recording
        )
        solved = replace(solution.scene(), inks=recording.marker.inks)
        recorder.last_step(
            solved if len(cells) else recording.marker.scene(), (), recorder.last_frame
        )
        work = _("Cells visited: {0:,}.").format(visited)
        return Conclusion(f"{solution} {work}", not defeated)


def board_of(pattern: Pattern) -> Board:
    if pattern.board is None or pattern.rule.states > 2:
        raise InputError(_("the workbench needs a board with edges, and a rule of two states."))
    return pattern.board


class RuleDriver(FunctionDriver):
    """The library asks the function about every neighbourhood first, and runs from that table.

    So that there are lines to follow, it is asked again about the cells as they change.
    """

    NAME = "rule"

    def __init__(self, state: PatternState) -> None:
        self.pattern, self.board = state.pattern, board_of(state.pattern)

    def opening(self) -> Scene:
        return self.pattern.scene()

    def play(self, function: UserFunction, recorder: Recorder) -> Conclusion:
        with recorder.rehearsing(hurried=False):
            rule = supervised(recorder, lambda: as_rule(function, self.board.cells))
        pattern = self.pattern.with_rule(rule)
        simulation = life.Simulation(pattern)
        for _generation in recorder.turns(_GENERATIONS):
            simulation.advance()
            before, pattern = pattern, simulation.pattern()
            if not self._retraced(function, before, pattern, recorder):
                break
        message = _("Your rule is {rule}. Generation {number:,}: population {population:,}.")
        counts = {"number": pattern.generation, "population": pattern.population}
        return Conclusion(message.format(rule=rule.name, **counts))

    def _retraced(
        self, function: UserFunction, before: Pattern, after: Pattern, recorder: Recorder
    ) -> bool:
        """Whether anything changed. A step shows only the last call, so only that one is made."""
        old, new = (self.board.flatten(pattern.array()) for pattern in (before, after))
        changed = np.flatnonzero(old != new).tolist()
        for cell in changed if recorder.is_recording_lines else changed[-1:]:
            around = self.board.around(cell, after.rule.offsets)
            neighbours = tuple(np.where(around < 0, 0, old[around]).tolist())
            recorder.marks = [cell]
            supervised(recorder, partial(function, int(old[cell]), neighbours))
        recorder.step(after.scene(), changed[-1:])
        return bool(changed)


class PlayerDriver(FunctionDriver):
    NAME = "player"

    def __init__(self, state: GameState) -> None:
        self.game = state.game()
        self.board = self.game.rules.board

    def opening(self) -> Scene:
        return self.game.scene()

    def play(self, function: UserFunction, recorder: Recorder) -> Conclusion:
        game, player = self.game, game2048.player(function, self.game.rules)
        for move in recorder.turns(_MOVES):
            direction = supervised(recorder, partial(player, game.position, game.seed ^ move))
            if direction is None:
                break
            game.move(direction)
            recorder.step(replace(game.scene(), caption=_(direction)))
        if game.over:
            return Conclusion(_("Game over, with {score:,} points.").format(score=game.score))
        message = _("The game is left at move {number:,}, with {score:,} points.")
        return Conclusion(message.format(number=len(game.moves), score=game.score))
