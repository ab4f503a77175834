"""Talking to the server as the page does, without a browser."""

import json
import threading
from contextlib import contextmanager

import numpy as np
from websockets.sync.client import connect

from tesela.web.server import Server

# Chromium's own errands would only fail on a machine with no network.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@contextmanager
def serving():
    server = Server(0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


def unpack(packet):
    length = int.from_bytes(packet[:4], "little")

    def revived(value):
        if "$array" not in value:
            return value
        start = 4 + length + value["start"]
        if value["$array"] == "bits":
            return np.unpackbits(np.frombuffer(packet, np.uint8, -1, start), count=value["length"])
        return np.frombuffer(packet, value["$array"], value["length"], start)

    return json.loads(packet[4 : 4 + length], object_hook=revived)


class Client:
    def __init__(self, server, origin="own", token="own"):
        home = f"127.0.0.1:{server.port}"
        self.connecting = lambda: connect(
            f"ws://{home}/socket?token={server.token if token == 'own' else token}",
            origin=f"http://{home}" if origin == "own" else origin,
            max_size=None,
            proxy=None,
        )

    def __enter__(self):
        self.socket = self.connecting().__enter__()
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, game, action, upload=b"", **fields):
        head = json.dumps({"id": "1", "game": game, "action": action, **fields})
        self.socket.send(head.encode() + b"\n" + upload)

    def receive(self):
        return unpack(self.socket.recv(timeout=120))

    def reply(self):
        while "id" not in (message := self.receive()):
            pass
        return message

    def ask(self, *request, **fields):
        self.send(*request, **fields)
        reply = self.reply()
        assert "result" in reply, reply
        return reply["result"]

    def refusal(self, *request, **fields):
        self.send(*request, **fields)
        return self.reply()["error"]
