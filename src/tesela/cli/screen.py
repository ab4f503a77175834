"""Scenes on standard output: in colour at a terminal, and as plain text into a pipe."""

import sys
import time
from collections.abc import Callable

from tesela.cli.console import ConsoleListener, at_terminal, say
from tesela.render.text import as_text, fits_text
from tesela.scene import Animation, Scene


def show(scene: Callable[[], Scene], theme: str | None = None) -> None:
    """Print a scene, if it is small enough to read."""
    made = scene()
    if fits_text(made):
        say(as_text(made))


def play(animation: Animation, *, paused: bool = False, theme: str | None = None) -> None:
    ConsoleListener.clear()
    for scene in animation:
        say(as_text(scene) + "\n")
        sys.stdout.flush()
        if at_terminal():
            time.sleep(animation.seconds)
