"""Who may talk to the server: only its own page, in a browser that was given this run's token.

Any site that the user visits can send requests to 127.0.0.1. Host stops a site whose name has
been pointed at this machine; Origin stops a site's scripts and sockets; and the token stops other
users of the machine. It arrives once, in the printed address, and from then on in a cookie.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tesela.i18n import _

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token
        suffix = "" if port == 80 else f":{port}"  # browsers leave the usual port out
        self.hosts = {f"{LOOPBACK}{suffix}", f"localhost{suffix}"}
        self.cookie = f"tesela-{port}"  # cookies ignore ports, and two servers may be running

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        refusal = self._refusal(connection)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if not refusal and "token" in connection.query_params:
                    cookie = f"{self.cookie}={self.token}; HttpOnly; SameSite=Lax; Path=/"
                    headers.append("set-cookie", cookie)
            await send(message)

        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before the handshake, this is a 403
        else:
            answer = PlainTextResponse(refusal, 403) if refusal else self.app
            await answer(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> str | None:
        host, origin = connection.headers.get("host"), connection.headers.get("origin")
        # Browsers leave Origin out of a page's own plain requests, but never out of a socket's.
        plain = origin is None and connection.scope["type"] == "http"
        if host not in self.hosts or not (plain or origin == f"http://{host}"):
            return _("Tesela answers only its own page, on this machine.")
        offered = connection.query_params.get("token", ""), connection.cookies.get(self.cookie, "")
        if not any(secrets.compare_digest(one.encode(), self.token.encode()) for one in offered):
            return _("First open the address that `tesela serve` printed, then come back here.")
        return None
