"""The user's own functions: loading one from a file, and reporting what goes wrong inside it.

Wherever the library takes the name of an algorithm, it takes a function too, and wraps it in a
`UserFunction`. The command line spells one as FILE.py:NAME. Every command imports this module,
so what only the user's code needs is imported where it is used.
"""

import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Any

from tesela import files
from tesela.errors import FileError, InputError, TeselaError, UserCodeError, quoted
from tesela.i18n import _

_REFERENCE = re.compile(r"(?P<file>.+\.py)(?::(?P<name>[^:/\\]*))?", re.IGNORECASE)


class UserFunction:
    """A function of the user's. An exception inside it comes out as a `UserCodeError`."""

    def __init__(self, function: Callable[..., Any], source: "SourceFile | None" = None) -> None:
        self.function = function
        self.source = source
        self.name = _name_of(function)

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.function(*arguments)
        except (Exception, SystemExit) as error:
            raise self._blamed(error, len(arguments))  # noqa: B904 (it has its cause already)

    def error(self, message: str) -> UserCodeError:
        """An error about what the function returned, placed at its `def`."""
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        if code is None:
            return UserCodeError(message)
        return UserCodeError(message, code.co_filename, code.co_firstlineno)

    def takes(self, count: int) -> bool:
        """Whether it can be called with this many arguments."""
        try:
            inspect.signature(self.function).bind(*range(count))
        except TypeError:
            return False
        except ValueError:  # a function written in C may not say
            return True
        return True

    def _blamed(self, error: BaseException, count: int) -> UserCodeError:
        if self.takes(count):
            return explained(error)
        message = _("{name}{parameters} does not fit: the number of arguments it gets is {count}.")
        parameters = inspect.signature(self.function)
        return self.error(message.format(name=self.name, parameters=parameters, count=count))

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process cannot import the user's file, so it is sent the file's text."""
        if self.source is None:
            return UserFunction, (self.function,)
        return self.source.function, (self.name,)

    def __str__(self) -> str:
        return self.name


def adopt(function: Callable[..., Any]) -> UserFunction:
    return function if isinstance(function, UserFunction) else UserFunction(function)


def _name_of(function: Callable[..., Any]) -> str:
    if isinstance(function, partial):
        return _name_of(function.func)
    return getattr(function, "__name__", type(function).__name__)


def is_reference(text: str) -> bool:
    """Whether this names code, as in mine.py:solve."""
    return _REFERENCE.fullmatch(text) is not None


def load(reference: str) -> UserFunction:
    """Run FILE.py, and give its function NAME. A file with one function needs no NAME."""
    match = _REFERENCE.fullmatch(reference)
    if not match:
        message = _("found {found}; write FILE.py:NAME, as in mine.py:solve.")
        raise InputError(message.format(found=quoted(reference)))
    source = SourceFile(match["file"], files.read_text(match["file"]))
    return source.function(match["name"] or None)


class SourceFile:
    """A file of Python, which is run once in each process that needs one of its functions."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.digest = _digest(text)[:16]

    def function(self, name: str | None) -> UserFunction:
        module = self._module()
        defined = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        if name is None and len(defined) == 1:
            name = defined[0]
        if name is None or not callable(getattr(module, name, None)):
            raise FileError(_lacking(self.path, name, defined), self.path)
        function = UserFunction(getattr(module, name), self)
        function.name = name
        return function

    def names(self) -> dict[str, Any]:
        """All that the file defines."""
        return vars(self._module())

    def _module(self) -> ModuleType:
        place = _digest(self.path)[:8]
        name = f"tesela_user_{place}_{self.digest}"
        if name in sys.modules:
            return sys.modules[name]
        module = ModuleType(name)
        # What it prints to debug must not get into a result on standard output.
        vars(module).update(__file__=self.path, print=_print_aside)
        folder = str(Path(self.path).resolve().parent)
        if folder not in sys.path:
            sys.path.append(folder)  # for the files beside it; last, so that they hide none of ours
        sys.modules[name] = module  # a dataclass looks its module up
        try:
            with running():
                code = compile(self.text, self.path, "exec", dont_inherit=True)
                self._remember_lines()
                exec(code, vars(module))
        except BaseException:
            del sys.modules[name]
            raise
        return module

    def _remember_lines(self) -> None:
        """An error quotes its line, though the file may have changed or be on another machine."""
        lines = self.text.splitlines(keepends=True)
        linecache.cache[self.path] = len(self.text), None, lines, self.path


def _digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode(errors="replace")).hexdigest()


def _print_aside(*values: object, file: Any = None, **options: Any) -> None:
    print(*values, file=file or sys.stderr, **options)


def _lacking(path: str, name: str | None, defined: list[str]) -> str:
    if not defined:
        return _("found no function in it; define one with def.")
    choices = ", ".join(f"{path}:{each}" for each in defined)
    if name is None:
        return _("say which of its functions to use: {choices}.").format(choices=choices)
    message = _("found no function {name} in it; choose from {choices}.")
    return message.format(name=quoted(name), choices=choices)


@contextmanager
def running() -> Iterator[None]:
    """For a block that runs the user's code in another way than by a call, as by iterating."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise explained(error)  # noqa: B904 (it has its cause already)


@contextmanager
def seeded_random(seed: int) -> Iterator[None]:
    """Python's `random` is what a student reaches for, so a seed has to govern it too."""
    import random

    before = random.getstate()
    random.seed(int(seed))
    try:
        yield
    finally:
        random.setstate(before)


def explained(error: BaseException) -> UserCodeError:
    """What went wrong, at the last line of the user's that ran, with that line quoted."""
    import traceback

    if isinstance(error, UserCodeError):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if _is_theirs(frame.filename)]
    if isinstance(error, SyntaxError) and error.filename:
        file, line, code = error.filename, error.lineno, error.text
    elif theirs:
        file, line, code = theirs[-1].filename, theirs[-1].lineno, theirs[-1].line
    else:
        file, line, code = None, None, None
    quotation = f"\n    {code.strip()[:200]}" if code else ""
    blamed = UserCodeError(_described(error) + quotation, file, line)
    blamed.__cause__ = error.with_traceback(_from_their_code(error.__traceback__))
    return blamed


def _described(error: BaseException) -> str:
    if isinstance(error, TeselaError):  # they asked one of our objects for something impossible
        return str(error)
    if isinstance(error, SystemExit):
        return _("the code ended the program; return a value instead.")
    if isinstance(error, RecursionError):
        message = _(
            "RecursionError: the calls went {depth:,} deep. If the recursion does end, "
            "put sys.setrecursionlimit(100_000) at the top of the file."
        )
        return message.format(depth=sys.getrecursionlimit())
    details = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {details[:500]}" if details else type(error).__name__


@cache
def _is_theirs(filename: str) -> bool:
    import sysconfig

    if filename.startswith("<frozen "):
        return False
    libraries = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")]
    ours = str(Path(__file__).parent)
    return not any(Path(filename).is_relative_to(folder) for folder in [ours, *libraries])


def _from_their_code(trail: TracebackType | None) -> TracebackType | None:
    while trail and not _is_theirs(trail.tb_frame.f_code.co_filename):
        trail = trail.tb_next
    return trail
