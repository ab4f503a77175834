"""Scenes as text, SVG, PNG, GIF, HTML and PDF. Nothing here knows a game.

`drawing` turns a scene into polygons and lettering once, and `svg`, `raster` and `pdf` only paint
those. `text` does the same job on a grid of characters.
"""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

from tesela import files, limits
from tesela.errors import InputError, one_of
from tesela.geometry import Board
from tesela.i18n import _
from tesela.render.rasterising import rasteriser
from tesela.scene import Animation, Scene, board_scene

MOVING_FORMATS = ("gif", "html")
PICTURE_FORMATS = ("png", "svg", *MOVING_FORMATS, "pdf")
THEMES = ("light", "dark")
PAPERS = ("a4", "letter")


def save_picture(
    thing: Any,
    path: files.PathLike,
    format: str | None = None,
    *,
    theme: str | None = None,
    paper: str | None = None,
) -> None:
    """Draw a board, pattern, maze, game or animation as PNG, SVG, GIF, HTML or PDF.

    The extension picks the format unless `format` does. A still of an animation is its last frame.
    A PDF is black on white unless it is given a theme, and its `paper` is "a4" or "letter".
    """
    chosen = one_of(format or files.extension(path), PICTURE_FORMATS, "format")
    files.write(path, picture(thing, chosen, theme=theme, paper=paper))


def picture(
    thing: Any, format: str, *, theme: str | None = None, paper: str | None = None
) -> bytes:
    """What `save_picture` writes."""
    theme = theme and one_of(theme, THEMES, "theme")
    animation = _as_animation(thing)
    if format == "html":
        from tesela.render.html import as_html

        return as_html(animation, theme).encode()
    if format == "gif":
        return rasteriser().as_gif(animation, theme or "light")
    last = deque(animation, maxlen=1)[0]
    if format == "svg":
        from tesela.render.svg import as_svg

        return as_svg(last, theme or "light").encode()
    if format == "pdf":
        return printed([last], theme=theme, paper=paper)
    return rasteriser().as_png(last, theme or "light")


def printed(scenes: Iterable[Scene], *, theme: str | None, paper: str | None) -> bytes:
    """A PDF with a page for each scene."""
    from tesela.render.palette import PRINT
    from tesela.render.pdf import as_pdf

    return as_pdf(scenes, theme or PRINT, paper)


def checked_paper(paper: str | None) -> str:
    return one_of(paper or PAPERS[0], PAPERS, "paper")


def notebook_bundle(thing: Any) -> dict[str, object]:
    """What Jupyter shows: a picture, or a player with a picture for where it cannot run."""
    if not isinstance(thing, Animation):
        return {"image/svg+xml": picture(thing, "svg").decode()}
    from tesela.render.html import as_notebook_output

    start = Animation(lambda: islice(thing, 500), None, thing.seconds, thing.code)  # may not end
    still = picture(start, "png")
    return {"text/html": as_notebook_output(start, still), "image/png": still}


def _as_animation(thing: Any) -> Animation:
    """Whatever can be drawn, as frames that are sure to end."""
    if isinstance(thing, Animation):
        limits.FRAMES.check(thing.count or 0)

        def counted() -> Any:
            for number, scene in enumerate(thing, 1):
                limits.FRAMES.check(number)
                yield scene

        return Animation(counted, thing.count, thing.seconds, thing.code)
    if isinstance(thing, Board):
        thing = board_scene(thing)
    elif hasattr(thing, "scene"):
        thing = thing.scene()
    if not isinstance(thing, Scene):
        message = _("cannot draw a {kind}; give a board, pattern, maze, game or animation.")
        raise InputError(message.format(kind=type(thing).__name__))
    return Animation(lambda: iter([thing]), 1)
