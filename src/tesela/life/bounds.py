"""The board as it is written after a rule: Golly's `:T30,20` and the like, or our own `:board1`."""

import re
from contextlib import suppress
from typing import NamedTuple

from tesela import files
from tesela.errors import InputError, quoted
from tesela.geometry import Board, Map
from tesela.i18n import _
from tesela.life.storage.grid import Box


class Tube(NamedTuple):
    """A board that is endless along the side whose size is 0. Its middle is row or column 0."""

    rows: int
    cols: int
    glued: bool


Bounds = Board | Tube | None  # None is the unbounded plane

_SIDE = r"([0-9]{1,18})(\*?)([+-][0-9]{1,9})?"
_GOLLY = re.compile(rf"([ptkcs]){_SIDE}(?:,{_SIDE})?")
_OURS = re.compile(r"board([0-9]{1,9}),(\w+),(\w+),(\d{1,18})x(\d{1,18})((?:;[-0-9,]{11,99})*)")
_SURFACES = {"p": "plane", "t": "torus", "k": "klein", "c": "projective", "s": "sphere"}
_VERSION = 1


def parse_bounds(suffix: str, cells: str) -> Bounds:
    """What follows the colon. Golly gives the width first, and its hexes lie in a rhombus.

    >>> parse_bounds("K12*,9", "square")
    Board(9, 12, cells='square', surface='klein', shape='rectangle')
    """
    text = "".join(suffix.lower().split())
    if not text:
        return None
    if match := _OURS.fullmatch(text):
        return _our_board(match, cells)
    if not (match := _GOLLY.fullmatch(text)):
        raise _refusal(suffix, _("write it as in :T30,20, with P, T, K, C or S first."))
    surface, cols, rows = _SURFACES[match[1]], int(match[2]), int(match[5] or match[2])
    across, down = int(match[4] or 0), int(match[7] or 0)
    if (match[3] or match[6]) and (surface != "klein" or match[3] == match[6]):
        raise _refusal(suffix, _("only a Klein bottle takes a star, and on one side."))
    if (across or down) and (surface not in ("torus", "klein") or not rows * cols or across * down):
        raise _refusal(suffix, _("only a finite torus or Klein bottle is shifted, along one side."))
    if cells != "square" and surface not in ("plane", "torus"):
        why = _(
            "Golly's way to glue it suits only squares; take it off the rule, "
            "and use --size and --surface instead."
        )
        raise _refusal(suffix, why)
    if not rows * cols:
        if surface not in ("plane", "torus"):
            raise _refusal(suffix, _("only P and T may have a size of 0, which is endless."))
        return Tube(rows, cols, surface == "torus") if rows or cols else None
    maps = None
    if surface == "klein":
        maps = _klein_maps(rows, cols, bool(match[3]), bool(across if match[3] else down))
    elif cols and (across % cols or down % rows):
        maps = [_shift(cells, cols, -down), _shift(cells, -across, rows)]
    shape = "rhombus" if cells == "hex" else "rectangle"
    return Board(rows, cols, cells=cells, surface=surface, shape=shape, maps=maps)


def _shift(cells: str, cols: int, rows: int) -> Map:
    return Map(2 * cols - rows if cells == "hex" else cols, rows)


def _klein_maps(rows: int, cols: int, mirrors_x: bool, shifted: bool) -> list[Map] | None:
    """Golly takes any shift as 1, and drops it along a side of odd length."""
    shift = shifted and (cols if mirrors_x else rows) % 2 == 0
    if mirrors_x:
        return [Map(dx=cols), Map(cols - 2, rows, xx=-1)] if shift else None
    return [Map(dy=rows), Map(cols, rows - 1 - shift, yy=-1)]


def _our_board(match: re.Match[str], cells: str) -> Board:
    files.check_version(int(match[1]), _VERSION)
    maps = {"maps": [one.split(",") for one in match[6].split(";")[1:]]} if match[6] else {}
    names = {"cells": cells, "surface": match[2], "shape": match[3]}
    return Board.from_json({"size": [int(match[4]), int(match[5])], **names, **maps})


def _refusal(suffix: str, why: str) -> InputError:
    return InputError(_("found the board {found}; {why}").format(found=quoted(suffix), why=why))


def spell_bounds(bounds: Bounds) -> str:
    """The suffix, with its colon: Golly's if it has one, or else ours, which Golly refuses."""
    if bounds is None:
        return ""
    if isinstance(bounds, Tube):
        return f":{'T' if bounds.glued else 'P'}{bounds.cols},{bounds.rows}"
    if suffix := _golly_suffix(bounds):
        return f":{suffix}"
    maps = "".join(";" + ",".join(map(str, one)) for one in bounds.to_json().get("maps", ()))
    rows, cols = bounds.size
    return f":board{_VERSION},{bounds.surface},{bounds.shape},{rows}x{cols}{maps}"


def _golly_suffix(board: Board) -> str | None:
    if board.cells == "triangle":  # Golly and LifeViewer differ on which way the first one points
        return None
    w, h = board.cols, board.rows
    candidates = [f"P{w},{h}", f"T{w},{h}", f"C{w},{h}", f"S{w}"]
    candidates += [f"K{w}*,{h}", f"K{w},{h}*", f"K{w}*+1,{h}", f"K{w},{h}*+1"]
    if len(board.maps) == 2:
        side, down = board.maps
        across = (down.dx + h) // 2 if board.cells == "hex" else down.dx
        candidates += [f"T{w}{-across:+},{h}", f"T{w},{h}{-side.dy:+}"]
    for suffix in candidates:
        with suppress(InputError):
            named = _SURFACES[suffix[0].lower()] == board.surface
            if named and parse_bounds(suffix, board.cells) == board:
                return suffix
    return None


def first_cell(bounds: Bounds) -> tuple[int, int]:
    """The row and column that Golly gives to a board's top-left cell."""
    return (-(bounds.rows // 2), -(bounds.cols // 2)) if bounds is not None else (0, 0)


def across_tube(box: Box, bounds: Bounds) -> Box:
    """The box, made exactly as wide as the tube if there is one."""
    top, left, rows, cols = box
    if isinstance(bounds, Tube):
        top, rows = (first_cell(bounds)[0], bounds.rows) if bounds.rows else (top, rows)
        left, cols = (first_cell(bounds)[1], bounds.cols) if bounds.cols else (left, cols)
    return top, left, rows, cols
