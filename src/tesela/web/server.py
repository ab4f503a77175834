"""The routes, and the server that listens for them on this machine alone."""

import os
import secrets
import socket
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from tesela import i18n
from tesela.errors import InputError
from tesela.i18n import _
from tesela.web import assets, limits
from tesela.web.guard import LOOPBACK, Guard
from tesela.web.tab import SAVING_SECONDS, Tabs

USUAL_PORT = 8048  # the same each time, so that links outlive a run


class Server:
    """Listens from the moment it is made, and answers from `run` until `stop` or Ctrl-C.

    Port 0 is any free port. None is the usual one, or any other if that is taken.
    """

    def __init__(self, port: int | None = None) -> None:
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.token = secrets.token_urlsafe(24)
        self.url = f"http://{LOOPBACK}:{self.port}/?token={self.token}"
        self.tabs = Tabs()
        config = uvicorn.Config(
            Guard(_routes(self.tabs), self.port, self.token),
            lifespan="off",
            log_level="error",
            access_log=False,  # it would show the token
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=limits.REQUEST_BYTES.most + 2**16,  # a file, and the request around it
            ws_per_message_deflate=False,  # on one machine, compressing only costs time
            timeout_graceful_shutdown=SAVING_SECONDS + 1,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        message = _("cannot listen on port {port}: {why}. Choose another; 0 picks a free one.")
        raise InputError(message.format(port=port, why=os.strerror(error.errno or 0))) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # replies are small and awaited
    return listener


def _routes(tabs: Tabs) -> ASGIApp:
    file = partial(_file, i18n.language())  # the page starts in the server's language
    return Starlette(
        routes=[WebSocketRoute("/socket", tabs.serve), Route("/", file), Route("/{name}", file)]
    )


def _file(language: str, request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    contents = assets.contents(name, language)
    if contents is None:
        return Response(status_code=404)
    return Response(contents, media_type=assets.TYPES[Path(name).suffix])
