"""Debian's Firefox, driven by WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from tests.support import debian, eventually

KEYS = {"Control": "\ue009", "Shift": "\ue008", "Enter": "\ue007", "ArrowLeft": "\ue012"}
# With no name to look up and no proxy, Firefox's own errands never leave this machine.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
"""


@contextmanager
def running_firefox(profile):
    (profile / "user.js").write_text(PREFERENCES)
    log = profile / "log.txt"
    program = debian("firefox-esr", "firefox-esr")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        output = stack.enter_context(log.open("wb"))
        process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output))
        stack.callback(process.terminate)
        address = eventually(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()))
        assert address, log.read_text()
        yield Firefox(stack.enter_context(connect(f"{address[0]}/session", proxy=None)))


class Firefox:
    """One tab at a time. `errors` holds what its console has complained of."""

    def __init__(self, socket):
        self.socket, self.errors, self.tab = socket, [], None
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        if self.tab:
            self.call("browsingContext.close", context=self.tab)
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 1100, "height": 760}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.tab, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.tab}
        reply = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def expect(self, selector, text):
        def shown():
            return self.evaluate(f"document.querySelector({selector!r})?.textContent ?? ''")

        assert eventually(lambda: re.fullmatch(text, shown())), shown()

    def keys(self, *chords):
        actions = []
        for chord in chords:
            held = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        self._perform("key", actions)

    def drag(self, selector, dx=0, dy=0):
        """From the middle of the element. With no distance it is a click."""
        x, y = self._middle(selector)
        start = {"type": "pointerMove", "x": x, "y": y}
        end = {"type": "pointerMove", "x": x + dx, "y": y + dy}
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [start, down, end, up])

    click = drag

    def _middle(self, selector):
        element = f"document.querySelector({selector!r})"
        self.evaluate(f"{element}.scrollIntoView({{ block: 'nearest' }})")
        box = json.loads(self.evaluate(f"JSON.stringify({element}.getBoundingClientRect())"))
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])
