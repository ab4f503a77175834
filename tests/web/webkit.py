"""WebKitGTK's MiniBrowser, driven by WebDriver on a display of its own."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.support import eventually
from tests.web.firefox import Firefox


@contextmanager
def running_webkit():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
    with client, subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            assert eventually(lambda: _is_listening(client))
            yield WebKit(client)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _is_listening(client):
    with suppress(httpx.ConnectError):
        return client.get("/status").is_success
    return False


class WebKit(Firefox):
    """The same calls, in the older WebDriver protocol, which does not tell of the console."""

    def __init__(self, client):
        self.client, self.errors, self.session = client, [], "/session"
        self.session += "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", width=1100, height=860)

    def call(self, path, **body):
        reply = self.client.post(self.session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def open(self, url):
        self.call("/url", url="about:blank")
        self.call("/url", url=url)

    def reload(self):
        self.call("/refresh")

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, device, actions):
        self.call("/actions", actions=[{"type": device, "id": device, "actions": actions}])
