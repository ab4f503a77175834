"""What many tests need: boards of every kind, and outside programs and data."""

import json
import os
import shutil
import sys
import time
from pathlib import Path

import pytest
from hypothesis import strategies as st

from tesela import Board
from tesela.geometry import SURFACES, TILINGS

SHARED = Path(os.environ.get("TESELA_SHARED") or Path(__file__).parents[2] / "shared")
LIFE_ANSWERS = json.loads((Path(__file__).parent / "life/answers/life.json").read_bytes())
PAIRS = [(cells, surface) for cells in TILINGS for surface in SURFACES]


def fitting(cells, surface, rows, cols):
    return Board.near(rows, cols, cells=cells, surface=surface)


def every_board(rows=6, cols=8):
    """Run a test on all 21 pairs of cells and surface."""
    ids = [f"{cells}-{surface}" for cells, surface in PAIRS]
    return pytest.mark.parametrize("board", [fitting(*pair, rows, cols) for pair in PAIRS], ids=ids)


def boards(least=1, most=9):
    side = st.integers(least, most)
    return st.builds(lambda pair, *size: fitting(*pair, *size), st.sampled_from(PAIRS), side, side)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def shared(path):
    """A public test file, which is no part of the project."""
    if not (SHARED / path).exists():
        pytest.skip(f"needs {path} in the folder that TESELA_SHARED names")
    return SHARED / path


def required(found, what):
    """Skip the test unless it was found. CI on Linux installs it, so it may not skip."""
    if not found:
        should_be_there = os.environ.get("CI") and sys.platform == "linux"
        (pytest.fail if should_be_there else pytest.skip)(f"needs {what}")
    return found


def debian(program, package):
    """The path of a program from a Debian package."""
    return required(shutil.which(program), f"Debian's {package}")
