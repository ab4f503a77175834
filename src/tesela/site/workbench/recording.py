"""The timeline of a run.

A run is first recorded by steps. There are far too many lines to keep them all, so to show some
the same run is made again, and only a `Stretch` of its lines is recorded.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from tesela import files, progress
from tesela.i18n import _
from tesela.lab.running.processes import Run
from tesela.lab.running.supervising import Supervisor
from tesela.scene import Scene
from tesela.site import limits
from tesela.site.workbench import variables

_STRETCH_LINES = 600
_RUN_SECONDS = 5  # after this, a game that could go on is left where it is
_HURRIED_SECONDS = 1


class Stretch(NamedTuple):
    """Where to start recording lines."""

    step: int
    line: int  # how many lines after that step


class Moment(NamedTuple):
    scene: int  # its place among the scenes
    marks: Sequence[int]  # cells to put a frame round
    line: int | None
    function: str
    variables: list[tuple[str, str]]
    printed: int  # letters so far
    step: int  # the latest


class StretchRecorded(Exception):
    pass


class Recorder(Supervisor):
    def __init__(self, source: Path, stretch: Stretch | None) -> None:
        super().__init__(source)
        self.stretch = stretch
        self.scenes: list[Scene] = []
        self.moments: list[Moment] = []
        self.printed = ""
        self.next_stretch: Stretch | None = None
        # A driver may look at each line too, to change the scene or the marks.
        self.look: Callable[[FrameType], None] | None = None
        self.marks: Sequence[int] = ()
        self.scene: Scene | None = None
        self._step, self._lines = -1, 0
        self._place: tuple[FrameType, int] | None = None  # of the line before
        self._function_frame: FrameType | None = None  # the latest
        self._is_rehearsal = self._is_hurried = False

    @property
    def is_recording_lines(self) -> bool:
        return self.stretch is not None and self._step >= self.stretch.step

    @property
    def is_full(self) -> bool:
        return self._step >= limits.SHOWN_STEPS.most

    def turns(self, most: int) -> Iterator[int]:
        """The numbers from 1, for as long as there is time."""
        deadline = time.monotonic() + _RUN_SECONDS
        for number in range(1, most + 1):
            progress.report(_("Running your code"), number, most)
            if self.stretch is None and time.monotonic() > deadline:
                return
            yield number

    @property
    def telling_frame(self) -> FrameType | None:
        """A function's variables say more than those of the program that prints its result."""
        return self._function_frame or self.last_frame

    def step(self, scene: Scene, marks: Sequence[int] = ()) -> None:
        if not self.is_full:
            self.last_step(scene, marks, self.telling_frame)

    def last_step(self, scene: Scene, marks: Sequence[int], frame: FrameType | None) -> None:
        """This one is recorded however many there have been."""
        self.scene, self.marks = scene, marks
        self._step, self._lines = self._step + 1, 0
        if self.stretch is None or (self._step, 0) >= self.stretch:
            self._record(frame)
        self.marks = ()

    @contextmanager
    def rehearsing(self, hurried: bool = True) -> Iterator[None]:
        """Their code is run off the record, as to learn how it is called."""
        self._is_rehearsal, self._is_hurried = True, hurried
        try:
            yield
        finally:
            self._is_rehearsal = self._is_hurried = False

    def run(self, job: Callable[[], int], timeout: float) -> Run:
        return super().run(job, _HURRIED_SECONDS if self._is_hurried else timeout)

    def on_print(self, data: bytes) -> None:
        room = limits.SHOWN_PRINTING.most - len(self.printed)
        if room > 0 and not self._is_rehearsal:
            self.printed += files.decode(data[:room])

    def on_line(self, frame: FrameType) -> None:
        name, place = frame.f_code.co_name, (frame, frame.f_lineno)
        is_inside_a_line = place == self._place or name.endswith(("comp>", "expr>", "lambda>"))
        if self._is_rehearsal or is_inside_a_line:
            return
        self._place = place
        if name != "<module>":
            self._function_frame = frame
        if self.look and not self.is_full:
            self.look(frame)
        self._lines += 1
        if self.stretch is not None and (self._step, self._lines) >= self.stretch:
            self._record_line(frame)

    def _record_line(self, frame: FrameType) -> None:
        if len(self.moments) >= _STRETCH_LINES:
            self.next_stretch = Stretch(self._step, self._lines)
            raise StretchRecorded
        self._record(frame)

    def _record(self, frame: FrameType | None) -> None:
        assert self.scene, "a driver starts with a step"
        if not self.scenes or self.scenes[-1] is not self.scene:
            self.scenes.append(self.scene)
        with self.off_the_clock():
            held = variables.shown(frame) if frame else []
        line, function = (frame.f_lineno, frame.f_code.co_name) if frame else (None, "")
        where = len(self.scenes) - 1, self.marks, line, function
        self.moments.append(Moment(*where, held, len(self.printed), self._step))
