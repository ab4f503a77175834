"""The screen of --watch and --explain: any animation, with pause, step, step back and pan."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType

from tesela.i18n import _
from tesela.scene import Animation, Scene
from tesela.tui.app import SceneApp

_HISTORY_CELLS, _HISTORY_FRAMES = 2**26, 2000  # how far one can step back
_REDRAW = 1 / 30  # seconds; a faster animation skips frames on the screen


class AnimationScreen(SceneApp):
    """Left alone, it closes at the end, so that a script can go on. After any key, it stays."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,p", "pause"),
        Binding("right,n,full_stop,enter", "step(1)"),
        Binding("left,b,comma,backspace", "step(-1)"),
        Binding("plus,equals_sign", "speed(2)"),
        Binding("minus", "speed(0.5)"),
        Binding("k,up,shift+up", "pan(-1, 0)"),
        Binding("j,down,shift+down", "pan(1, 0)"),
        Binding("h,shift+left", "pan(0, -1)"),
        Binding("l,shift+right", "pan(0, 1)"),
        Binding("z", "zoom(-1)"),
        Binding("x", "zoom(1)"),
    ]

    def __init__(self, animation: Animation, paused: bool = False, theme: str | None = None):
        super().__init__(theme, animation.code)
        self.paused, self.speed = paused, 1.0
        self._seconds, self._frames = animation.seconds, iter(animation)
        self._history: deque[Scene] = deque()
        self._behind = 0  # frames stepped back from the newest
        self._steps_wanted = 1
        self._attended, self._ended = paused, False
        self._pressed = asyncio.Event()

    def key_help(self) -> list[tuple[str, str]]:
        return [
            (_("space"), _("pause")),
            ("→", _("step")),
            ("←", _("back")),
            ("+ -", _("speed")),
            ("↑↓ h l", _("pan")),
            ("z x", _("zoom")),
        ]

    def on_mount(self) -> None:
        self.run_worker(self._play())

    def on_key(self) -> None:
        self._attended = True

    async def _play(self) -> None:
        while True:
            began, pause = time.monotonic(), self._seconds / self.speed
            steps, self._steps_wanted = self._steps_wanted, 0
            if not steps and not self.paused:
                steps = max(1, round(_REDRAW / pause))
            self._pressed.clear()
            if not await self.in_background(lambda: self._move(steps)):  # noqa: B023
                self.paused = self._ended = True
            self._draw()
            if self._ended and not self._attended:
                self.exit()
            rest = None if self.paused else max(pause, _REDRAW) - (time.monotonic() - began)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._pressed.wait(), rest and max(rest, 0.005))

    def _move(self, steps: int) -> bool:
        """Go forwards or backwards; False if that meets the end."""
        self._behind -= steps
        while self._behind < 0:
            scene = next(self._frames, None)
            if scene is None:
                self._behind = 0
                return False
            self._history.append(scene)
            self._behind += 1
            if len(self._history) > min(_HISTORY_FRAMES, 2 + _HISTORY_CELLS // len(scene.board)):
                self._history.popleft()
        self._behind = min(self._behind, len(self._history) - 1)
        return True

    def _draw(self) -> None:
        status = _("paused") if self.paused else ""
        if self._ended and not self._behind:
            status = _("the end")
        speed = "" if self.speed == 1 else f"×{self.speed:g}"
        self.show(self._history[-1 - self._behind], f"{status} {speed}".strip())

    def action_pause(self) -> None:
        self.paused = not self.paused
        self._pressed.set()

    def action_step(self, steps: int) -> None:
        self.paused = True
        self._steps_wanted += steps
        self._pressed.set()

    def action_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, 1 / 16), 256)
        self._pressed.set()

    def action_pan(self, down: int, right: int) -> None:
        self.view.pan(down, right)
        self.tree_view.pan(down, right)

    def action_zoom(self, steps: int) -> None:
        self.view.zoom_out(steps)
