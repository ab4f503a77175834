"""A browser tab under `tesela serve`: its socket, and the thread that runs its dispatcher.

Each tab has a thread of its own, so a long job holds up no other tab; and the job stops, at its
next report of progress, when the tab closes or asks it to.
"""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from tesela import i18n
from tesela.documents.folder import FolderStore
from tesela.errors import TeselaError
from tesela.render import wire
from tesela.web import limits
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request

SAVING_SECONDS = 3  # the longest wait for a closed tab to store its documents


class Tab(threading.Thread):
    """`closed_tabs` may still be saving, and after a reload this tab opens what they save."""

    def __init__(self, send: Callable[[wire.Data], None], closed_tabs: list["Tab"]) -> None:
        super().__init__(daemon=True)  # Ctrl-C waits for no job
        self._dispatcher = Dispatcher(FolderStore(), send, self._is_cancelled)
        self._closed_tabs = closed_tabs
        self._waiting: queue.SimpleQueue[tuple[int, Request] | None] = queue.SimpleQueue()
        self._asked = self._cancelled = self._running = 0  # requests are counted from 1
        self.closed = False

    def ask(self, request: Request) -> None:
        """Queue a request. "cancel" goes ahead of the others, and stops the jobs among them."""
        if request.text("action") == "cancel":
            self._cancelled = self._asked
            return
        limits.WAITING_REQUESTS.check(self._waiting.qsize() + 1)
        self._asked += 1
        self._waiting.put((self._asked, request))

    def close(self) -> None:
        self.closed = True
        self._waiting.put(None)

    def _is_cancelled(self) -> bool:
        """A closed tab's last strokes and moves are still made, but no long job is finished."""
        return self._running <= self._cancelled or (self.closed and self._dispatcher.is_slow)

    def run(self) -> None:
        """Answer requests in order, until the tab closes."""
        while self._closed_tabs:
            self._closed_tabs.pop().join(SAVING_SECONDS)
        while waiting := self._waiting.get():
            self._running, request = waiting
            self._dispatcher.answer(request)
            if self.closed and self._dispatcher.is_slow:
                self._cancelled = self._asked
        self._dispatcher.save()


class Tabs:
    """The tabs that are open. One counts until its last job has really stopped."""

    def __init__(self) -> None:
        self._tabs: list[Tab] = []

    def __len__(self) -> int:
        return sum(tab.is_alive() for tab in self._tabs)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        try:
            await self._converse(socket)
        except TeselaError as error:
            with suppress(WebSocketDisconnect):
                await socket.send_bytes(wire.pack({"farewell": str(error)}))
                await socket.close(1008)

    async def _converse(self, socket: WebSocket) -> None:
        with i18n.speaking(Request(dict(socket.query_params)).language):
            limits.TABS.check(len(self) + 1)
            tab = Tab(_sender(socket), [other for other in self._tabs if other.closed])
            self._tabs = [*filter(Tab.is_alive, self._tabs), tab]
            tab.start()
            try:
                while (message := await socket.receive())["type"] == "websocket.receive":
                    tab.ask(Request.unpack(message.get("bytes") or b""))
            finally:
                tab.close()
                await _saved(tab)


async def _saved(tab: Tab) -> None:
    """Wait for a closed tab to store its documents, since the server may be stopping."""
    deadline = time.monotonic() + SAVING_SECONDS
    while tab.is_alive() and time.monotonic() < deadline:
        await asyncio.sleep(0.01)


def _sender(socket: WebSocket) -> Callable[[wire.Data], None]:
    """A way for a thread to send. It waits its turn, so replies cannot pile up unread."""
    loop = asyncio.get_running_loop()

    def send(data: wire.Data) -> None:
        if socket.client_state is WebSocketState.DISCONNECTED:
            return
        packet = wire.pack(data)
        with suppress(WebSocketDisconnect, RuntimeError, CancelledError):  # the tab has gone
            asyncio.run_coroutine_threadsafe(socket.send_bytes(packet), loop).result()

    return send
