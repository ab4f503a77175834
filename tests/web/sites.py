"""The static site, written once for a run of the tests, on a plain file server."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from tesela.site.building.writing import write_site
from tests.support import required

SUB_PATH = "/school/~teacher/"


def built_site(shared):
    """TESELA_SITE may name one that is written already."""
    if named := os.environ.get("TESELA_SITE"):
        return Path(named)
    required(shutil.which("npm"), "npm")
    folder = shared / "site"
    with FileLock(shared / "site.lock"):
        if not (folder / "offline.js").exists():
            write_site(folder)
    return folder


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        if any(part in self.path for part in server.held):
            server.released.wait()
        if any(part in self.path for part in server.cut_off):
            self.close_connection = True
        elif self.path.startswith(SUB_PATH):
            self.path, self.directory = "/" + self.path.removeprefix(SUB_PATH), str(server.folder)
            del self.headers["If-Modified-Since"]  # two versions may be written within a second
            super().do_GET()
        else:
            self.send_error(404)

    def log_message(self, *message):
        pass


class FileServer(ThreadingHTTPServer):
    """A request with one of `cut_off` in its path gets no answer; with one of `held`, it waits."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.asked, self.cut_off, self.held = folder, [], [], []
        self.released = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def handle_error(self, request, address):
        """A browser that closes leaves its downloads half done."""


@contextmanager
def serving_files(folder):
    with FileServer(folder) as server:
        threading.Thread(target=partial(server.serve_forever, 0.02), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


def is_a_stop_signal(console_line):
    """Chromium reports the revoked address by which a worker is told to stop."""
    return console_line.location["url"].startswith("blob:") and "NOT_FOUND" in console_line.text
