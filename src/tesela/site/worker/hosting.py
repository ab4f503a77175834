"""What static/worker.js calls. It answers a request in stages, and waits between them."""

import os
import sys
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from tesela import i18n, progress
from tesela.errors import FileError
from tesela.i18n import N_, _
from tesela.kernels.choice import SLOW_SECONDS
from tesela.render import wire
from tesela.render.rasterising import rasterising_with
from tesela.site.worker.errands import ErrandPending, result_of
from tesela.site.worker.mirror import MirrorStore
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request

_SLOWDOWN = 2.5  # plain Python takes about this many times as long in a browser


class BrowserDispatcher(Dispatcher):
    """`browser` is an object of worker.js."""

    FAULT = N_("Tesela has a fault here; the browser's console shows the details.")
    SAVE_SECONDS = 0.5  # a worker ends with its tab, and has no chance of a last save

    def __init__(self, browser: Any, store: MirrorStore) -> None:
        super().__init__(store, lambda data: browser.send(wire.pack(data)), browser.isCancelled)
        self._browser = browser
        os.environ.setdefault("TESELA_DATA", "/data")  # a browser has no folder of the user's

    def perform(self, request: Request) -> wire.Data:
        try:
            with self._pictures(request):
                return super().perform(request)
        except FileError as error:
            if not self._is_the_network(error.file):
                raise
        return self._with_the_network(request)

    def _pictures(self, request: Request) -> AbstractContextManager[object]:
        """Only files have pictures in them, so other requests are spared the imports."""
        means = ExitStack()
        if request.upload or request.has("format"):
            from tesela.maze.formats.decoding import decoding_with
            from tesela.site.worker.pictures import BrowserPictures

            pictures = BrowserPictures(self._browser.canvas)
            means.enter_context(decoding_with(pictures.decoded))
            means.enter_context(rasterising_with(pictures))
        return means

    def _is_the_network(self, file: str | None) -> bool:
        from tesela.game2048.players.player import SHIPPED_WEIGHTS

        return file == str(SHIPPED_WEIGHTS) and not SHIPPED_WEIGHTS.exists()

    def _with_the_network(self, request: Request) -> wire.Data:
        """2048's network is a fifth of the site, so it is fetched when it is first needed."""
        from tesela.game2048.players.player import SHIPPED_WEIGHTS

        self._send({"progress": {"task": _("Fetching the 2048 network"), "share": None}})
        if weights := result_of(self._browser.fetchNetwork()):
            SHIPPED_WEIGHTS.write_bytes(weights.to_bytes())
            return super().perform(request)
        progress.note(_("The 2048 network could not be fetched, so expectimax plays for now."))
        return super().perform(request.changed(player="expectimax"))

    def foreseen(self, plain_seconds: float) -> bool:
        if plain_seconds * _SLOWDOWN > SLOW_SECONDS:
            task = _("This job is large for a browser, and may take long. Escape stops it.")
            advice = _("Tesela is much faster when installed: pip install {address}")
            told = {"task": task, "advice": advice.format(address=self._browser.wheel)}
            self._send({"progress": {**told, "share": None}})
        return True


class WorkerHost:
    """For each request: `begin`, `attempt` until it is true, `save` if need be, and `deliver`."""

    def __init__(self, browser: Any) -> None:
        sys.set_int_max_str_digits(100_000)  # populations and counts are exact
        self._store = MirrorStore()
        self._dispatcher = BrowserDispatcher(browser, self._store)
        self._request = Request({})
        self._reply: wire.Data = {}

    def begin(self, packet: Any) -> bool:
        """Whether the request is one after which documents are stored."""
        self._request = Request.unpack(packet.to_bytes())
        return self._dispatcher.is_saved_after(self._request)

    def refresh(self, names: Any, newer: Any) -> None:
        self._store.refresh(names, {entry.name: entry.data.to_bytes() for entry in newer})

    def attempt(self) -> bool:
        """False if it has to wait for an errand."""
        try:
            self._reply = self._dispatcher.reply_to(self._request)
        except ErrandPending:
            return False
        return True

    def save(self) -> list[tuple[str, bytes | None]]:
        """The changes for the database. They are offered again until they are `stored`."""
        with i18n.speaking(self._request.language):
            self._dispatcher.save()
        return list(self._store.changes.items())

    def stored(self) -> None:
        self._store.changes.clear()

    def refused(self, error_name: str) -> None:
        if not self.save():
            return
        with i18n.speaking(self._request.language):
            is_full = error_name == "QuotaExceededError"
            full = _("The browser's storage is full; delete something under Recent.")
            self._dispatcher.note_unsaved(
                full if is_full else _("The browser refuses to keep them.")
            )

    def deliver(self) -> None:
        self._dispatcher.deliver(self._request, self._reply)
