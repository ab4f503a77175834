"""Scenes on standard output: in colour at a terminal, and as plain text into a pipe."""

import os
import shutil
import sys
import time
from math import ceil

from tesela.cli.console import ConsoleListener, at_terminal, say, say_wrapped
from tesela.i18n import _
from tesela.render.canvas import Canvas, whole
from tesela.render.dots import Dots, suits_dots
from tesela.render.palette import Palette, Pen, colours, palette_for
from tesela.render.text import Characters, as_text, fits_text, with_legends
from tesela.scene import Animation, Scene

_SMALL_BOARD = 40  # rows of text; an explanation repeats a board this small at every step


def show(scene: Scene, theme: str | None = None) -> None:
    """Print a scene, if it is small enough to read."""
    if not fits_text(scene):
        return
    if not sys.stdout.isatty():
        say(as_text(scene))
        return
    theme = (theme or "dark") if _has_unicode() and not os.environ.get("NO_COLOR") else None
    canvas, notes = _fitted(scene, theme, shutil.get_terminal_size().columns)
    if scene.title:
        say(scene.title)
    if theme:
        _print_in_colour(canvas, palette_for(scene, theme))
    else:
        say("\n".join(canvas.lines()).strip("\n"))
    for words in filter(None, [*notes, scene.caption]):
        say_wrapped(words)


def _fitted(scene: Scene, theme: str | None, columns: int) -> tuple[Canvas, list[str]]:
    """The scene in no more than these columns, and notes on how to read it and what it lacks."""
    characters = Characters(scene, theme)
    if characters.size[1] > columns and suits_dots(scene) and _has_unicode():
        dots = Dots(scene, theme, ceil(scene.board.cols / columns))
        board, notes = whole(dots), [dots.footnote()]
    else:
        board, notes = whole(characters), []
    canvas, legends = with_legends(board, scene, theme, columns)
    rows, needed = canvas.glyphs.shape
    if needed <= columns:
        return canvas, notes + legends
    cropped = Canvas.blank(rows, columns)
    cropped.paste(canvas, 0, 0)
    message = _("Cropped: it needs {0} columns. Widen the terminal, or save it with --out.")
    return cropped, [*notes, *legends, message.format(needed)]


def _has_unicode() -> bool:
    return sys.stdout.encoding.lower().startswith("utf")


def _print_in_colour(canvas: Canvas, theme: Palette) -> None:
    from rich.color import Color
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    colour: list[Color | None] = [Color.from_rgb(*rgb) for rgb in colours(theme).tolist()]
    colour[Pen.PAPER] = None  # the terminal's own
    segments = []
    for row in canvas.runs():
        for text, fore, ground in row:
            segments.append(Segment(text, Style(color=colour[fore], bgcolor=colour[ground])))
        segments.append(Segment.line())
    ConsoleListener.clear()
    Console().print(Segments(segments))


def play(animation: Animation, *, paused: bool = False, theme: str | None = None) -> None:
    ConsoleListener.clear()
    if not at_terminal():
        _print_frames(animation)
        return
    from tesela.tui.player import AnimationScreen

    player = AnimationScreen(animation, paused, theme)
    player.launch()
    if last := player.view.scene:
        show(last, theme)  # the screen is gone, so leave its picture behind


def _print_frames(animation: Animation) -> None:
    for number, line in enumerate(animation.code, 1):
        say(f"{number:3}  {line}")
    for scene in animation:
        say()
        if scene.code_line is not None:
            say(f"{scene.code_line + 1:3}> {animation.code[scene.code_line].strip()}")
        if fits_text(scene) and not (animation.code and Characters(scene).size[0] > _SMALL_BOARD):
            show(scene)
        else:
            say("\n".join(filter(None, (scene.title, scene.caption))))
        sys.stdout.flush()
        if sys.stdout.isatty():  # someone is watching, though their keys cannot reach us
            time.sleep(animation.seconds)
