"""The harness's loop: a request in, the student's code run, a reply out."""

import builtins
import json
import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from . import calling, loading, shadows
from .reading import parse
from .watching import Watcher

Request = dict[str, Any]
Values = dict[str, Any]

_WAITS_IN_A_CALL = 200  # more than this is an animation
_loaded: dict[str, ModuleType] = {}


def serve() -> None:
    _python, _given, token, *hidden = sys.argv
    # The student's code may read, close or replace the usual three.
    requests, output, errors = os.fdopen(os.dup(0), "rb"), os.dup(1), os.dup(2)
    set_up(hidden)
    while length := requests.read(9):
        values: Values = {"status": 0}
        request = json.loads(requests.read(int(length)) or "{}")
        _open_streams(request.get("keyboard", ""), output, errors)
        if request:
            answer(request, values, lambda text: os.write(2, text.encode(errors="replace")))
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        with os.fdopen(output, "w", closefd=False) as replies:
            replies.write(f"{token}{json.dumps(values)}{token}")
        os.write(errors, token.encode())


def set_up(hidden: list[str]) -> None:
    shadows.install(hidden)
    vars(builtins).update(display=print, get_ipython=shadows.Inert, exit=sys.exit, quit=sys.exit)


def _open_streams(keyboard: str, output: int, errors: int) -> None:
    with tempfile.TemporaryFile() as typed:
        typed.write(keyboard.encode())
        typed.flush()
        typed.seek(0)
        for number, source in enumerate((typed.fileno(), output, errors)):
            os.dup2(source, number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", 1, "utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)


def answer(request: Request, values: Values, complain: Callable[[str], object]) -> None:
    shadows.hooks.reset()
    try:
        os.chdir(request["folder"])
        for name, text in request.get("files", {}).items():
            Path(name).write_text(text, "utf-8")
        _JOBS[request["do"]](request, values)
    except shadows.Enough:
        pass
    except SystemExit as end:
        values["status"] = end.code if isinstance(end.code, int) else int(end.code is not None)
        if isinstance(end.code, str):
            complain(end.code)
    except BaseException as error:
        values["status"] = 1
        complain(_described(error))


def _described(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    return "".join([*traceback.format_list(theirs[-3:]), *traceback.format_exception_only(error)])


def _command(request: Request, values: Values) -> None:
    values["status"] = subprocess.call(request["words"])


def _program(request: Request, values: Values) -> None:
    sys.argv = request["words"]
    source = Path(sys.argv[0])
    loading.start_afresh(source)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(source)
    exec(compile(parse(source), source, "exec"), vars(module))


def _load(request: Request, values: Values) -> None:
    _loaded[request["source"]] = loading.load(Path(request["source"]))


def _call(request: Request, values: Values) -> None:
    module = _loaded[request["source"]]
    loading.seed()
    shadows.hooks.reset(_WAITS_IN_A_CALL)
    values["calls"] = [
        calling.call(module, request["name"], arguments, request["style"])
        for arguments in request["calls"]
    ]


def _watch(request: Request, values: Values) -> None:
    source, watcher = Path(request["source"]), Watcher(request["plan"])
    sys.argv = [str(source)]
    loading.start_afresh(source)
    try:
        watcher.run(source, request["line"])
    finally:
        values.update(sizes=watcher.sizes, boards=watcher.boards, frames=watcher.frames)


_JOBS = {"command": _command, "program": _program, "load": _load, "call": _call, "watch": _watch}
