"""The routes, and the server that listens for them on this machine alone."""

import os
import secrets
import socket
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from tesela import i18n
from tesela.errors import InputError
from tesela.i18n import _
from tesela.render import html
from tesela.web import limits
from tesela.web.guard import LOOPBACK, Guard
from tesela.web.tab import Tabs

USUAL_PORT = 8048  # the same each time, so that links and saved games outlive a run

# Every file that is served, by name. No part of a request ever becomes a path.
_FILES = {
    path.name: path
    for folder in (html.STATIC, Path(__file__).with_name("static"))
    for path in folder.iterdir()
}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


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
            timeout_graceful_shutdown=1,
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
    return Starlette(
        routes=[
            WebSocketRoute("/socket", tabs.serve),
            Route("/settings.json", partial(_settings, i18n.language())),
            Route(
                "/palette.css", lambda _request: Response(html.palette_css(), 200, None, "text/css")
            ),
            Route("/", _file),
            Route("/{name}", _file),
        ]
    )


def _file(request: Request) -> Response:
    path = _FILES.get(request.path_params.get("name", "index.html"))
    if path is None:
        return Response(status_code=404)
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


def _settings(language: str, _request: Request) -> Response:
    """What the page needs before it can show anything. It starts in the server's language."""
    scripts = [path for path in _FILES.values() if path.suffix == ".js"]
    words = {}
    for code in i18n.LANGUAGES:
        with i18n.speaking(code):
            words[code] = html.words(scripts)
    largest = limits.REQUEST_BYTES.most
    return JSONResponse(
        {"language": language, "words": words, "look": html.look(), "largestFile": largest}
    )
