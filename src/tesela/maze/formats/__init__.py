"""Maze files. A file is recognised by what it holds; only writing goes by the extension."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tesela import files, lists, progress
from tesela.errors import FileError, InputError, LimitError, blaming, one_of, quoted
from tesela.geometry import Board
from tesela.i18n import _, language
from tesela.limits import FILE_BYTES
from tesela.maze.arrays import Draft
from tesela.maze.formats import blocks, boxes, grids, labe, movingai, native, thin
from tesela.maze.formats.pixels import Pixel, pixels_among
from tesela.maze.model import Maze, cells_at
from tesela.maze.solvers.solution import Solution

EXTENSIONS = {
    "json": "json",
    "dat": "dat",
    "txt": "text",
    "maze": "thin",
    "map": "map",
    "png": "bitmap",
}
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)


def _bitmap(maze: Maze) -> bytes:
    from tesela.maze.formats import pictures

    return pictures.write(maze)


_WRITERS: dict[str, Callable[[Maze], str | bytes]] = {
    "json": native.write,
    "dat": labe.write,
    "text": lambda maze: blocks.write(maze) if maze.walls is None else thin.write(maze),
    "block": blocks.write,
    "thin": thin.write,
    "micromouse": lambda maze: thin.write(maze, post="o"),
    "map": movingai.write,
    "bitmap": _bitmap,
}
FORMATS = tuple(_WRITERS)
_LETTERED = ("text", "block", "thin", "micromouse")


def load(
    path: files.PathLike,
    start: ArrayLike | None = None,
    end: ArrayLike | None = None,
    *,
    cells: str | None = None,
    surface: str | None = None,
    shape: str | None = None,
) -> Maze:
    """Read a maze in any format. The other arguments replace what the file says.

    In a picture, `start` and `end` may be `Pixel`s.
    """
    data, name = files.read_bytes(path), files.name_of(path)
    return parse(data, start, end, name=name, cells=cells, surface=surface, shape=shape)


def parse(
    data: bytes | str,
    start: ArrayLike | None = None,
    end: ArrayLike | None = None,
    *,
    name: str | None = None,
    cells: str | None = None,
    surface: str | None = None,
    shape: str | None = None,
) -> Maze:
    """`load`, for the contents of a file. `name` is what errors call it.

    >>> parse("#####\\n#S E#\\n#####").exits
    (8,)
    """
    data = data.encode(errors="replace") if isinstance(data, str) else data
    with blaming(name):
        data = files.uncompressed(data)
        board = {"cells": cells, "surface": surface, "shape": shape}
        if is_picture(data):
            return _from_picture(data, start, end, board)
        if pixels := pixels_among(start) + pixels_among(end):
            message = _("found the pixel {pixel}, and this is no picture; give a row and a column.")
            raise InputError(message.format(pixel=pixels[0]))
        return _on_board(_draft(data, start), **board).finish(start, end)


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def _from_picture(data: bytes, start: Any, end: Any, board: dict[str, str | None]) -> Maze:
    from tesela.maze.formats import pictures

    picture = pictures.read(data, start, end)
    _check_are_cells([start, end], picture.draft.board)
    if pixels_among(start):  # the picture has found the cells of the pixels
        start = None
    if pixels_among(end):
        cells = [] if isinstance(end, Pixel) else [at for at in end if not isinstance(at, Pixel)]
        end = [*np.reshape(picture.draft.exits, (-1, 2)).tolist(), *cells]
    maze = _on_board(picture.draft, **board).finish(start, end)
    progress.inform(picture.understood(maze))
    return maze


def _check_are_cells(ends: list[Any], board: Board) -> None:
    """In a picture, a row and column far off the board were most likely meant as a pixel."""
    try:
        for end in ends:
            if end is not None and not pixels_among(end):
                cells_at(board, end)
    except InputError as error:
        raise InputError(_("{0} For a pixel, write x=10,y=20.").format(error.message)) from None


def _draft(data: bytes, start: ArrayLike | None) -> Draft:
    text = grids.with_usual_letters(files.decode(data))
    opening = text[:4000].lstrip().lower()
    if not text.strip():
        raise FileError(_("the file is empty; it should hold a maze."))
    if "\0" in opening:
        raise FileError(_("this is neither text nor a picture; choose a maze file."))
    if re.match(r"\{(?!\s*[{\d])", opening):
        return native.read(text)
    if listed := lists.rows_of(text):
        drawn = re.match(r"""\s*['"][^\d]""", listed[0].text)
        return blocks.read_list(listed) if drawn else labe.read_list(listed)
    if boxes.recognises(opening):
        return boxes.read(text)
    if re.match(r"version\s+\d", opening):
        raise FileError(_("this is a list of problems; run it with: tesela maze scenarios"))
    if movingai.recognises(opening):
        return movingai.read(text, start)
    if thin.recognises(opening):
        return thin.read(text)
    return blocks.read(text) if blocks.recognises(opening) else labe.read(text)


def _on_board(draft: Draft, **asked: str | None) -> Draft:
    """The same rows, on other cells or with their edges glued another way."""
    old = draft.board
    names: dict[str, Any] = {key: name or getattr(old, key) for key, name in asked.items()}
    if all(getattr(old, key) == name for key, name in names.items()):
        return draft
    new = Board(*old.size, **names)
    same_rows = new.outline.lengths.tolist() == old.outline.lengths.tolist()
    if not same_rows or (draft.walls is not None and new.cells != old.cells):
        message = _("this maze is drawn on a {0.shape} of {0.cells} cells, and fits no other.")
        raise InputError(message.format(old))
    return draft._replace(board=new)


def save(maze: Maze, path: files.PathLike, format: str | None = None) -> None:
    """Write a maze. Only .json holds every maze whole; the others warn of what they leave out."""
    format = format or EXTENSIONS.get(files.extension(path))
    if not format:
        message = _("cannot tell the format; end the name in one of {0}, or name a format.")
        known = ", ".join(f".{extension}" for extension in EXTENSIONS)
        raise FileError(message.format(known), files.name_of(path))
    files.write(path, to_bytes(maze, format))


def draw_on_picture(picture: bytes, solution: Solution) -> bytes:
    """A PNG of the picture that a maze was read from, with this solution drawn on it."""
    from tesela.maze.formats import pictures

    original = pictures.read_as(files.uncompressed(picture), solution.maze.board.size)
    return original.answered(solution.path)


def to_bytes(maze: Maze, format: str = "json") -> bytes:
    """What `save` writes."""
    if not isinstance(maze, Maze):
        raise InputError(_("found {found}; expected a Maze.").format(found=quoted(maze)))
    format = one_of(format, FORMATS, "format")
    contents = _WRITERS[format](maze)
    if len(contents) > FILE_BYTES.most:
        message = _(
            "as {format} this maze takes {found:,} bytes, and only {most:,} can be read again; "
            "save it as .png, which is far smaller."
        )
        raise LimitError(message.format(format=format, found=len(contents), most=FILE_BYTES.most))
    if format in _LETTERED and language() != "en":
        progress.inform(_("this format marks the entrance with S, for start, in any language."))
    if format != "json":
        _note_losses(maze, format)
    return contents.encode() if isinstance(contents, str) else contents


def _note_losses(maze: Maze, format: str) -> None:
    usual = {"cells": "square", "surface": "plane", "shape": "rectangle"}
    board = {key: getattr(maze.board, key) for key in usual}
    if flags := [f"--{key} {name}" for key, name in board.items() if name != usual[key]]:
        message = _("this format does not hold the board; read it with {flags}, or save as .json.")
        progress.note(message.format(flags=" ".join(flags)))
    if maze.costs is not None:
        progress.note(_("this format does not hold costs; save as .json to keep them."))
    if format == "map" and maze.exits:
        progress.note(_("a .map holds no entrance or exit; give --from and --to to solve it."))
    elif maze.entrance in maze.exits:
        progress.note(_("this format cannot mark an exit on the entrance; save as .json."))
