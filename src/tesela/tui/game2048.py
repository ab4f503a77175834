"""The screen of `tesela 2048 play`."""

import asyncio
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tesela.game2048.advice import explained_advice
from tesela.game2048.playing.session import Session
from tesela.i18n import _
from tesela.tui.app import SceneApp

_AUTOPLAY_PAUSE = 0.08  # seconds between moves


class GameScreen(SceneApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,backspace,ctrl+z", "undo"),
        Binding("y,ctrl+y", "redo"),
        Binding("question_mark,i", "hint"),
        Binding("p,space", "autoplay"),
        Binding("r", "restart"),
    ]

    def __init__(self, session: Session, theme: str | None = None) -> None:
        super().__init__(theme)
        self.session = session
        self.autoplaying = False
        self._asked_to_restart = False

    def key_help(self) -> list[tuple[str, str]]:
        six = [(keys[0], _(name)) for name, keys in self.session.keys.items()]
        return [
            *(six if len(six) == 6 else [("←↑↓→ wasd hjkl", _("slide"))]),
            ("u", _("undo")),
            ("y", _("redo")),
            ("?", _("hint")),
            ("p", _("autoplay")),
            ("r", _("new game")),
        ]

    def on_mount(self) -> None:
        self._draw()

    def on_key(self, event: events.Key) -> None:
        self._asked_to_restart &= event.key == "r"
        if direction := self.session.direction_for(event.key.lower()):
            self.session.move(direction)
            self._take_over()

    def action_undo(self) -> None:
        self.session.undo()
        self._take_over()

    def action_redo(self) -> None:
        self.session.redo()
        self._take_over()

    def action_restart(self) -> None:
        if self._asked_to_restart or self.session.game.over:
            self.session.restart()
            self._asked_to_restart = False
        else:
            self.session.message = _("Press r again to give up this game and start another.")
            self._asked_to_restart = True
        self._take_over()

    def action_hint(self) -> None:
        self._take_over()
        self.run_worker(self._hint())

    def action_autoplay(self) -> None:
        wanted = not self.autoplaying
        self._take_over()
        if wanted:
            self.autoplaying = True
            self.run_worker(self._autoplay())

    def _take_over(self) -> None:
        """Drop whatever the computer was thinking about: it is for a position now gone."""
        self.workers.cancel_all()
        self.autoplaying = False
        self._draw()

    async def _hint(self) -> None:
        self.say(_("Thinking..."))
        self.session.message = await self.in_background(lambda: explained_advice(self.session))
        self._draw()

    async def _autoplay(self) -> None:
        while direction := await self.in_background(self.session.best_move):
            self.session.move(direction)
            self._draw()
            await asyncio.sleep(_AUTOPLAY_PAUSE)
        self.autoplaying = False
        self._draw()

    def _draw(self) -> None:
        self.show(self.session.scene(), _("autoplay") if self.autoplaying else "")
        self.say(self.session.message or " ")  # keeping the line keeps the board still
