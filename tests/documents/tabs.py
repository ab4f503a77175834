"""A tab with no browser and no server: a dispatcher over any store."""

import errno

from tesela import files, game2048, life
from tesela.documents.stores import MemoryStore
from tesela.maze.formats import parse as parse_maze
from tesela.render import wire
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request
from tests.web.clients import unpack


class SmallStore(MemoryStore):
    """It is full after `room` more writes, if that is set."""

    room = None

    def write(self, name, data):
        if self.room == 0:
            raise files.unwritable(OSError(errno.ENOSPC, "full"), name)
        self.room = self.room and self.room - 1
        super().write(name, data)


class DirectTab:
    def __init__(self, game, store=None):
        self.game, self.store = game, store or SmallStore()
        self.messages = []
        self.stopping = False
        self.dispatcher = Dispatcher(self.store, self._receive, lambda: self.stopping)

    def _receive(self, message):
        self.messages.append(unpack(wire.pack(message)))

    def reply(self, action, upload=b"", **fields):
        self.messages.clear()
        self.dispatcher.answer(Request({"game": self.game, "action": action, **fields}, upload))
        assert "has a fault" not in str(self.messages[-1].get("error")), (action, fields)
        self.name = self.messages[-1]["documents"][self.game]
        self.unsaved = self.messages[-1]["unsaved"]
        return self.messages[-1]

    def ask(self, *request, **fields):
        reply = self.reply(*request, **fields)
        assert "result" in reply, reply
        return reply["result"]

    def refusal(self, *request, **fields):
        return self.reply(*request, **fields)["error"]

    @property
    def notes(self):
        """Those of the last request."""
        return " ".join(message.get("note", "") for message in self.messages).strip()

    @property
    def state(self):
        return self.dispatcher._editor(self.game).state

    def another(self, **fields):
        """A new tab, opened on the same store."""
        tab = DirectTab(self.game, self.store)
        tab.shown = tab.ask("open", **fields)
        return tab

    def titles(self):
        return [one["title"] for one in self.ask("recent")["recent"]]

    def saved(self):
        data = self.ask("save")["bytes"].tobytes()
        if self.game == "maze":
            return parse_maze(data)
        return (life if self.game == "life" else game2048).parse(data.decode())


def at(*cells):
    return [{"cell": cell, "side": 1} for cell in cells]
