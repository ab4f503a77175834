"""A process that stays alive inside a work area, and runs the student's code on request.

Starting Octave takes longer than thirty cases do. A request comes on standard input, behind nine
digits that give its length. After whatever the code prints comes a token, on both streams, and on
standard output the reply as JSON and the token again.
"""

import json
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tesela.errors import InputError
from tesela.i18n import _
from tesela.lab.running.areas import WorkArea
from tesela.lab.running.processes import Ending, Process, Run
from tesela.lab.running.programs import without_folders

INSIDE = Path(__file__).with_name("inside")
TYPED_TO_A_SCRIPT = "12\n" * 9  # which may ask for a size, or for a number of generations
PATIENCE = 60.0  # seconds to start, to import libraries or to compile; no case is charged for them


class Reply(NamedTuple):
    run: Run
    values: dict[str, Any]


class Harness:
    """After a hang it is ended, and the next request starts another."""

    def __init__(
        self, area: WorkArea, command: Callable[[str], list[str]], tools: Sequence[str] = ()
    ) -> None:
        self.area, self.tools = area, tools
        self.token = secrets.token_hex(8)
        self.command = command(self.token)
        self._process: Process | None = None
        self._prepared = ""
        area.cleanup.callback(self.close)

    def ask(self, request: str, timeout: float, preparation: str = "") -> Reply:
        """The preparation, such as loading a file, is skipped if it was the last request's too."""
        if self._process is None and (failure := self._start()):
            return failure
        if preparation not in ("", self._prepared):
            reply = self._exchange(preparation, max(timeout, PATIENCE / 4))
            if reply.run.ending != "exit" or reply.run.status or self._process is None:
                return reply
        self._prepared = preparation
        return self._exchange(request, timeout)

    def close(self) -> None:
        if self._process:
            self._process.end()
        self._process, self._prepared = None, ""

    def _start(self) -> Reply | None:
        """It may be over a limit at once, for the files that the last one left."""
        self._process = self.area.start(self.command, self.tools)
        run = self._exchange("", PATIENCE).run
        if run.ending == "limit":
            return Reply(run, {})
        if self._process is None:
            message = _("{0} does not start: {1}")
            raise InputError(message.format(Path(self.command[0]).name, run.errors.strip()[-300:]))
        return None

    def _exchange(self, request: str, timeout: float) -> Reply:
        process, token = self._process, self.token.encode()
        assert process

        def has_replied() -> bool:
            return process.output.data.count(token) >= 2 and token in process.errors.data

        def watch() -> Ending | None:
            if self.area.is_over_a_limit(process):
                return "limit"
            return "exit" if has_replied() else None

        # From a thread, since a long request would block on a harness that has stopped reading.
        threading.Thread(target=_send, args=(process, request), daemon=True).start()
        ending = process.wait(timeout, self.area.stop, watch)
        if ending != "exit" or not has_replied():
            self.close()
            return Reply(self._tidied(process.remains(ending)), {})
        output, reply, *_rest = process.output.take().split(self.token)
        errors = process.errors.take().partition(self.token)[0]
        values = json.loads(reply)
        return Reply(self._tidied(Run("exit", values["status"], output, errors)), values)

    def _tidied(self, run: Run) -> Run:
        return without_folders(run, self.area.folder, self.area.scratch, self.area.given)


def _send(process: Process, request: str) -> None:
    assert process.popen.stdin
    text = request.encode(errors="replace")
    unsent = b"%09d%s" % (len(text), text)
    with suppress(OSError, ValueError):  # it has died, which the wait will find
        while unsent:
            unsent = unsent[process.popen.stdin.write(unsent) :]
