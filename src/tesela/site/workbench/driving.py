"""What every driver is, and the place where a student's file runs."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tesela import files
from tesela.geometry import Board
from tesela.lab import limits
from tesela.lab.checking.candidates import Code
from tesela.lab.running.areas import work_area
from tesela.lab.running.embedded import EmbeddedHarness
from tesela.lab.running.programs import Program
from tesela.lab.running.supervising import Supervisor
from tesela.scene import Scene
from tesela.site.workbench.recording import Recorder


class Conclusion(NamedTuple):
    text: str
    is_good: bool = True


class Driver(ABC):
    """Made from the state of its task's game. It refuses a board that the task cannot use."""

    board: Board
    terms = ""  # what this board adds to the task, in words

    @abstractmethod
    def __init__(self, state: Any) -> None: ...

    @abstractmethod
    def opening(self) -> Scene: ...

    @abstractmethod
    def drive(self, code: Code, recorder: Recorder) -> Conclusion:
        """Raises `CodeFault` if the code fails. The opening has been recorded already."""


@contextmanager
def source_file(name: str, text: bytes) -> Iterator[Path]:
    limits.SOURCE_BYTES.check(len(text), name)
    with tempfile.TemporaryDirectory(prefix="tesela-", ignore_cleanup_errors=True) as folder:
        files.write(path := Path(folder).resolve() / name, text)
        yield path


@contextmanager
def ready_to_run(source: Path, supervisor: Supervisor) -> Iterator[Code]:
    """As `tesela check` has a file of the user's own."""
    with work_area(source.parent, sandboxed=False) as area:
        yield Code(area, [source], [], Program([]), EmbeddedHarness(area, supervisor))
