"""Answers the requests of one tab, however they travel and wherever documents are kept.

A request names a game and one of its actions, and gets one reply. Notes and progress may be sent
before it. Nothing here needs a server, a thread or a disk.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tesela import i18n, progress
from tesela.documents.stores import Store
from tesela.errors import TeselaError
from tesela.i18n import N_, _
from tesela.render import wire
from tesela.web.editor import Editor
from tesela.web.recognising import MisplacedFileError, UnchosenEntryError
from tesela.web.remedies import for_the_page
from tesela.web.request import Request

GAMES = ("life", "maze", "2048")

_PATIENCE = 0.5  # seconds before a job is long enough to show progress


class JobCancelled(Exception):
    pass


class Dispatcher(progress.Listener):
    """`send` takes each message for the page, which `wire.pack` turns into bytes.

    `is_cancelled` is asked at each report of progress, and stops the request if it says so.
    """

    FAULT = N_("Tesela has a fault here; the terminal shows the details.")
    SAVE_SECONDS = 2.0  # between saves while a run or a stroke goes on

    def __init__(
        self,
        store: Store,
        send: Callable[[wire.Data], None],
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self._store, self._send, self._is_cancelled = store, send, is_cancelled
        self._editors: dict[str, Editor[Any]] = {}
        self._began = self._progress_due = self._save_due = 0.0
        self._saving = False
        self._unsaved: str | None = None  # why the last save failed

    @property
    def is_slow(self) -> bool:
        """Whether the latest request has gone on for long enough to show its progress."""
        return time.monotonic() >= self._began + _PATIENCE

    def answer(self, request: Request) -> None:
        """A change is stored before its reply is sent, unless it is part of a gesture."""
        reply = self.reply_to(request)
        if self.is_saved_after(request):
            with i18n.speaking(request.language):
                self.save()
        self.deliver(request, reply)

    def is_saved_after(self, request: Request) -> bool:
        return not request.has("gesture") or time.monotonic() >= self._save_due

    def deliver(self, request: Request, reply: wire.Data) -> None:
        names = {game: editor.document_name for game, editor in self._editors.items()}
        storage = {"documents": names, "unsaved": self._unsaved}
        self._send({"id": request.text("id"), **reply, **storage})

    def perform(self, request: Request) -> wire.Data:
        return self._editor(request.choice("game", GAMES)).perform(request)

    def reply_to(self, request: Request) -> wire.Data:
        self._began = time.monotonic()
        with i18n.speaking(request.language), progress.listening(self):
            return self._reply(request)

    def _reply(self, request: Request) -> wire.Data:
        try:
            with self._explaining_faults():
                return {"result": self.perform(request)}
        except JobCancelled:
            return {"cancelled": True}
        except (MisplacedFileError, UnchosenEntryError) as error:
            return {"error": str(error), "offer": error.offer}
        except TeselaError as error:
            error.message = for_the_page(error.message)
            return {"error": str(error)}

    def save(self) -> None:
        """If the store fails, work goes on in memory, and the next request tries again."""
        self._saving, self._unsaved = True, None
        for editor in self._editors.values():
            try:
                with self._explaining_faults(), progress.listening(self):
                    editor.store()
            except TeselaError as error:
                self.note_unsaved(str(error))
        self._saving = False
        self._save_due = time.monotonic() + self.SAVE_SECONDS

    def note_unsaved(self, why: str) -> None:
        message = _("Your changes are not being stored, so use Save to keep them. {why}")
        self._unsaved = message.format(why=why)

    def _editor(self, game: str) -> Editor[Any]:
        if game not in self._editors:
            self._editors[game] = editor_class(game)(self._store)
        return self._editors[game]

    def report(self, task: str, done: int, total: int | None) -> None:
        if self._is_cancelled() and not self._saving:
            raise JobCancelled
        if self.is_slow and time.monotonic() >= self._progress_due:
            self._progress_due = time.monotonic() + 0.1
            self._send({"progress": {"task": task, "share": done / total if total else None}})

    def note(self, message: str) -> None:
        self._send({"note": for_the_page(message)})

    def inform(self, message: str) -> None:
        self.note(message)

    def compiling(self) -> None:
        task = _("Compiling fast code, this once")
        self._send({"progress": {"task": task, "share": None}})

    @contextmanager
    def _explaining_faults(self) -> Iterator[None]:
        """A fault of ours must not cost the user their games, so it becomes an ordinary error."""
        try:
            yield
        except (TeselaError, JobCancelled):
            raise
        except MemoryError:
            message = _("this job needs more memory than is free; try a smaller one.")
            raise TeselaError(message) from None
        except Exception:
            logging.getLogger("tesela").exception("request failed")
            raise TeselaError(_(self.FAULT)) from None


def editor_class(game: str) -> type[Editor[Any]]:
    """A game is imported when it is first played."""
    if game == "life":
        from tesela.web.life import LifeEditor

        return LifeEditor
    if game == "maze":
        from tesela.web.maze import MazeEditor

        return MazeEditor
    from tesela.web.game2048 import GameEditor

    return GameEditor
