"""The screen of `tesela maze walk`."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tesela.i18n import _
from tesela.maze.walking import KEYS, Walk
from tesela.tui.app import SceneApp


class WalkScreen(SceneApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,backspace", "undo"),
        Binding("question_mark,i", "hint"),
        Binding("r", "restart"),
    ]

    def __init__(self, walk: Walk, theme: str | None = None) -> None:
        super().__init__(theme)
        self.walk, self.hinting = walk, False

    def key_help(self) -> list[tuple[str, str]]:
        slanted = [] if self.walk.maze.board.cells == "square" else [("7 9 1 3", _("diagonals"))]
        return [
            ("←↑↓→ wasd hjkl", _("walk")),
            *slanted,
            ("u", _("undo")),
            ("?", _("hint")),
            ("r", _("start again")),
        ]

    def on_mount(self) -> None:
        self._draw()

    def on_key(self, event: events.Key) -> None:
        if (way := KEYS.get(event.key.lower())) and self.walk.towards(*way):
            self._draw()

    def action_undo(self) -> None:
        self.walk.undo()
        self._draw()

    def action_hint(self) -> None:
        self.hinting = not self.hinting
        self._draw()

    def action_restart(self) -> None:
        self.walk.restart()
        self._draw()

    def _draw(self) -> None:
        scene = self.walk.scene(self.hinting)
        self.show(scene)
        self.say(scene.caption or " ")  # keeping the line keeps the board still
