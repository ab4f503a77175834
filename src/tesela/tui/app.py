"""What every screen shares: a scene with its title, caption and keys, and a clean way out."""

import asyncio
import signal
from collections.abc import Callable
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.theme import Theme
from textual.widgets import Static

from tesela import progress
from tesela.cleaning import printable
from tesela.errors import TeselaError
from tesela.i18n import _
from tesela.render.palette import Pen, css_colours
from tesela.render.text import Characters
from tesela.scene import Scene
from tesela.tui.panels import Caption, CodeListing, KeyList
from tesela.tui.view import SceneView, TreeView

_CAPTION_ROWS = 3  # kept for an explanation, or the board would jump at every step
_FIXED_ROWS = _CAPTION_ROWS + 3  # with the title, the tree's footnote and the keys

Result = TypeVar("Result")


class SceneApp(App[None]):
    """A screen binds its keys, names them in `key_help`, and calls `show` when its scene changes.

    Slow work goes through `in_background`, so that the keys still answer.
    """

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape,ctrl+c", "quit", priority=True)]
    CSS = """
    #heading { height: 1; padding: 0 1; }
    #title { text-style: bold; width: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    #note { width: auto; color: $primary; text-style: bold; }
    #middle { height: 1fr; }
    SceneView { width: 1fr; }
    #code { height: 100%; padding: 0 1; content-align: left middle; }
    TreeView { display: none; }
    #footnote { padding: 0 1; color: $secondary; }
    #caption { padding: 0 1; max-height: 40%; }
    #keys { padding: 0 1; background: $panel; color: $secondary; }
    """

    def __init__(self, theme: str | None = None, code: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.code = code
        self.view = SceneView(None if self.no_color else theme or "dark")
        self.tree_view = TreeView(self.view.colours)
        self._note = ""  # what the views leave out
        self._failure: TeselaError | None = None
        self.register_theme(_textual_theme(theme or "dark"))
        self.theme = "tesela"

    def key_help(self) -> list[tuple[str, str]]:
        """Each key, and a word for what it does."""
        return []

    def compose(self) -> ComposeResult:
        with Horizontal(id="heading"):
            yield Static(id="title")
            yield Static(id="note")
        with Horizontal(id="middle"):
            yield self.view
            if self.code:
                yield CodeListing(self.code)
        yield self.tree_view
        yield Caption(id="footnote")
        caption = Caption(id="caption")
        caption.styles.min_height = _CAPTION_ROWS if self.code else 0
        yield caption
        yield KeyList([*self.key_help(), ("q", _("quit"))])

    def show(self, scene: Scene, status: str = "") -> None:
        """Draw a scene. `status` goes after its title."""
        if not self.is_running:  # workers outlive the widgets by a moment
            return
        self.view.show(scene)
        title = Text(printable(scene.title)).append(f"   {printable(status)}", "not bold italic")
        self.query_one("#title", Static).update(title, layout=False)
        self.say(scene.caption)
        self._share_room(scene)

    def _share_room(self, scene: Scene) -> None:
        """The pseudocode and the tree take what the board leaves, and never too little to read."""
        board_rows, board_cols = Characters(scene).size
        if self.code:
            listing = self.query_one(CodeListing)
            listing.show(scene.code_line, spare_columns=self.size.width - board_cols)
        spare_rows = self.size.height - _FIXED_ROWS - max(board_rows, len(self.code))
        footnote = self.tree_view.show_within(scene, max(spare_rows, self.size.height // 4, 1))
        self.query_one("#footnote", Caption).show(footnote)

    def on_resize(self) -> None:
        if self.view.scene:
            self.call_after_refresh(self._share_room, self.view.scene)

    def on_picture_view_redrawn(self) -> None:
        note = "  ".join(filter(None, (self.view.note(), self.tree_view.note())))
        if note != self._note and self.is_running:
            self._note = note
            self.query_one("#note", Static).update(Text(note))

    def say(self, caption: str) -> None:
        """Replace the text under the board. It is never read as markup."""
        if self.is_running:
            self.query_one("#caption", Caption).show(caption)

    async def in_background(self, work: Callable[[], Result]) -> Result:
        with progress.listening(_UntilClosed(self)):
            return await asyncio.to_thread(work)

    def launch(self) -> None:
        """Run until the user leaves. A TeselaError is raised once the terminal is restored."""
        before = signal.signal(signal.SIGTERM, _interrupt)
        try:
            self.run()
        finally:
            signal.signal(signal.SIGTERM, before)
        if self._failure:
            raise self._failure

    def _handle_exception(self, error: Exception) -> None:
        # Textual has no public hook for this, and would print a traceback.
        cause = getattr(error, "error", error)  # a worker wraps what it raised
        if isinstance(cause, TeselaError):
            self._failure = cause
            self.exit()
        else:
            super()._handle_exception(error)


def _interrupt(number: int, frame: object) -> None:
    signal.raise_signal(signal.SIGINT)  # asyncio answers this one by unwinding the app


class _UntilClosed(progress.Listener):
    """Keeps a job's messages on the screen, and stops the job when the screen closes."""

    def __init__(self, app: SceneApp) -> None:
        self.app, self.loop = app, asyncio.get_running_loop()

    def report(self, task: str, done: int, total: int | None) -> None:
        if not self.app.is_running:
            raise asyncio.CancelledError

    def note(self, message: str) -> None:
        self.loop.call_soon_threadsafe(self.app.call_later, self.app.say, message)

    def compiling(self) -> None:
        self.note(_("compiling fast code for this machine; the next run will not need to."))


def _textual_theme(name: str) -> Theme:
    colour = css_colours(name)
    return Theme(
        "tesela",
        primary=colour[Pen.SEAM],
        secondary=colour[Pen.FAINT_TEXT],
        foreground=colour[Pen.TEXT],
        background=colour[Pen.PAPER],
        panel=colour[Pen.GRID],
        dark=name == "dark",
    )
