"""The requests of the workbench, which static/sandboxed.js hands in."""

import shlex
from collections.abc import Callable
from math import prod
from pathlib import Path
from typing import Any

from tesela import progress, rng
from tesela.documents.stores import MemoryStore
from tesela.errors import InputError
from tesela.i18n import _
from tesela.lab.checking.candidates import Code
from tesela.lab.checking.marking import CASES, planned
from tesela.lab.checking.submissions import check_code
from tesela.lab.checking.trials import NO_RUN, Trial, failed
from tesela.lab.running.supervising import Supervisor
from tesela.life.named import NAMED_PATTERNS
from tesela.render import wire
from tesela.scene import Animation
from tesela.site import limits
from tesela.site.workbench import exercises, faults, functions
from tesela.site.workbench.driving import Driver, ready_to_run, source_file
from tesela.site.workbench.faults import CodeFault
from tesela.site.workbench.recording import Recorder, Stretch, StretchRecorded
from tesela.site.workbench.tasks import TASKS
from tesela.site.workbench.verdicts import verdict
from tesela.site.worker.hosting import BrowserDispatcher
from tesela.web.dispatcher import Dispatcher, JobCancelled, editor_class
from tesela.web.request import Request
from tesela.web.wrapping import wrapping

_DRIVERS: dict[str, Callable[[Any], Driver]] = {
    "solver": functions.SolverDriver,
    "rule": functions.RuleDriver,
    "player": functions.PlayerDriver,
    "life": exercises.LifeDriver,
    "insert-figure": exercises.FigureDriver,
    "maze": exercises.PathDriver,
    "tree": exercises.TreeDriver,
    "slide": exercises.SlideDriver,
    "moves": exercises.MovesDriver,
}
_SEEDS = 10**6  # few enough to type


class WorkbenchDispatcher(Dispatcher):
    """Each request names a `task` and the `setup` of its board. Its upload is the code."""

    FAULT = BrowserDispatcher.FAULT

    def __init__(self, send: Callable[[wire.Data], None], is_cancelled: Callable[[], bool]) -> None:
        super().__init__(MemoryStore(), send, is_cancelled)

    def perform(self, request: Request) -> wire.Data:
        action = request.choice("action", ("show", "run", "check"))
        return getattr(Assignment(request), action)()

    def foreseen(self, plain_seconds: float) -> bool:
        return True  # the workbench's boards are small


class Assignment:
    """A task on its board, and the code that is offered for it."""

    def __init__(self, request: Request) -> None:
        self.request = request
        name = request.choice("task", TASKS)
        self.name, self.task = name, TASKS[name]
        setup = request.part("setup")
        if setup.flag("partial"):
            raise InputError(_("This is too large for a link; save it as a file."))
        if not setup.has("text"):  # before a board of that size is made
            sides = (
                setup.whole(side, 1, 1, limits.WORKBENCH_CELLS.most) for side in ("rows", "cols")
            )
            limits.WORKBENCH_CELLS.check(prod(sides))
        self.editor = editor_class(self.task.game)(MemoryStore())
        self.editor.switch_to(self.editor.made(setup))
        self.driver = _DRIVERS[name](self.editor.state)
        limits.WORKBENCH_CELLS.check(len(self.driver.board))

    def show(self) -> wire.Data:
        titles = {name: _(title) for name, (title, *_rest) in NAMED_PATTERNS.items()}
        return {
            "scene": wire.scene_data(self.driver.opening()),
            "chart": wrapping(self.driver.board),
            "setup": self.editor.link(self.request)["setup"],
            "terms": self.driver.terms,
            "patterns": {"soup": _("Random soup"), **titles},
        }

    def run(self) -> wire.Data:
        """With `step` and `line`, a stretch of lines is recorded, and not every step."""
        start = (self.request.whole(name, 0, 0, 10**9) for name in Stretch._fields)
        stretch = Stretch(*start) if self.request.has("step") else None
        with source_file(self.task.file_name, self.request.upload) as source:
            recorder = Recorder(source, stretch)
            ending = self._recorded(source, recorder)
        film = Animation(lambda: iter(recorder.scenes))
        with progress.listening(progress.Listener()):  # a run that was stopped is shown too
            reel = wire.reel(film)
        moments = [moment._asdict() for moment in recorder.moments]
        more = recorder.next_stretch and recorder.next_stretch._asdict()
        return {
            **ending,
            "reel": reel,
            "moments": moments,
            "printed": recorder.printed,
            "more": more,
        }

    def _recorded(self, source: Path, recorder: Recorder) -> wire.Data:
        recorder.step(self.driver.opening())
        try:
            with ready_to_run(source, recorder) as code:
                _check_syntax(code)
                conclusion = self.driver.drive(code, recorder)
        except StretchRecorded:
            return {}
        except JobCancelled:
            fault = CodeFault(_("You stopped the code here."), recorder.last_line)
        except CodeFault as raised:
            fault = raised
        else:
            if recorder.is_full:
                message = _("These are the first {0:,} steps; a smaller board shows them all.")
                progress.inform(message.format(limits.SHOWN_STEPS.most))
            return {"conclusion": conclusion.text, "isGood": conclusion.is_good}
        recorder.last_step(recorder.scene or self.driver.opening(), (), recorder.last_frame)
        return {"fault": fault.as_data()}

    def check(self) -> wire.Data:
        driver, file_name = self.driver, self.task.file_name
        if not isinstance(driver, exercises.ExerciseDriver):
            raise InputError(_("only the handouts' exercises can be checked; press Run."))
        seed = self.request.seed() if self.request.has("seed") else rng.seed_or_new(None) % _SEEDS
        with source_file(file_name, self.request.upload) as source:
            supervisor = Supervisor(source)
            with ready_to_run(source, supervisor) as code:
                outcome = check_code(driver.exercise, code, planned(CASES, seed))
        options = [*driver.options, "--seed", str(seed)]
        return {
            **verdict(outcome, self.task.game, driver.board),
            "fault": _fault_in(outcome.result.failure, file_name, supervisor.halted_at),
            "tested": outcome.what_was_tested(file_name),
            "command": shlex.join(["tesela", "check", self.name, *options, "--", file_name]),
        }


def _fault_in(failure: Trial | None, file_name: str, halted_at: int | None) -> wire.Data | None:
    """Where the code crashed or was stopped, if it was."""
    if failure is None or failure.was_judged or not failed(failure.case, failure.run):
        return None
    return faults.of_a_run(failure.run, file_name, halted_at).as_data()


def _check_syntax(code: Code) -> None:
    (source,) = code.mains
    if source.error:
        raise faults.of_a_run(NO_RUN._replace(errors=source.error), source.path.name, None)


def answer(browser: Any, packet: Any) -> None:
    """`browser` is an object of sandboxed.js."""
    dispatcher = WorkbenchDispatcher(
        lambda data: browser.send(wire.pack(data)), browser.isCancelled
    )
    dispatcher.answer(Request.unpack(packet.to_bytes()))
