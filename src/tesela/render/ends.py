"""A maze's entrance and exits: their letters, and on paper the openings that lead to them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tesela.geometry import Board
from tesela.i18n import _, language
from tesela.render import layout
from tesela.render.layout import Points
from tesela.scene import Ink, Scene

_LETTERS = {"en": ("S", "E"), "es": ("E", "S")}  # start and end; entrada and salida
_MOST_LETTERED, _MOST_OPENED = 2000, 12


def end_letters() -> dict[int, str]:
    entrance, exit = _LETTERS[language()]
    return {Ink.ENTRANCE: entrance, Ink.EXIT: exit}


def end_words() -> dict[int, str]:
    return {Ink.ENTRANCE: _("entrance"), Ink.EXIT: _("exit")}


def end_cells(scene: Scene) -> list[int]:
    """The entrance, then the exits."""
    if scene.inks.max() < Ink.ENTRANCE:  # spares a large Life board two more passes
        return []
    entrances = np.flatnonzero(scene.inks == Ink.ENTRANCE)
    exits = np.flatnonzero(scene.inks == Ink.EXIT)
    return np.concatenate([entrances, exits])[:_MOST_LETTERED].tolist()


def end_labels(scene: Scene) -> dict[int, str]:
    """What is written on each end: the scene's own label, or else its letter."""
    letters = end_letters()
    return {cell: scene.labels.get(cell, letters[scene.inks[cell]]) for cell in end_cells(scene)}


def end_legend(scene: Scene) -> str:
    """What those labels mean, as in "S: entrance; E: exit"."""
    words = end_words()
    entries = [f"{label}: {words[scene.inks[cell]]}" for cell, label in end_labels(scene).items()]
    return "; ".join(dict.fromkeys(entries))


def swap_legend(scene: Scene) -> str:
    """The legend, if the letters are not those of maze files. It lets the text be read back."""
    return "" if _LETTERS[language()] == _LETTERS["en"] else end_legend(scene)


class Opening(NamedTuple):
    """A gap in the outer wall."""

    ink: int  # ENTRANCE or EXIT
    end: int
    cell: int  # the end itself, or the block of wall between it and the outside
    side: int
    corners: Points  # the two ends of that side, in cell widths
    outward: Points


def openings(scene: Scene) -> list[Opening]:
    """One for each end that lies by the outer wall.

    A tree, or labels beyond the ends, mean that the cells themselves are being studied. An
    opening would add one, so the wall stays whole.
    """
    ends = end_cells(scene)
    is_studied = scene.tree is not None or len(scene.labels) > len(ends)
    if is_studied or len(ends) > _MOST_OPENED:
        return []
    gaps = []
    for end in ends:
        choices = list(_ways_out(scene, end, end))
        if not choices and scene.walls is None:
            blocks = [cell for cell in _beside(scene.board, end) if _has(scene, cell, Ink.WALL)]
            choices = [way for block in blocks for way in _ways_out(scene, end, block)]
        if choices:
            gaps.append(max(choices, key=_steepness))
    return gaps


def for_printing(scene: Scene, gaps: list[Opening]) -> Scene:
    """The scene with these gaps in its wall. An end that has none gets a letter and a legend."""
    inks = scene.inks.copy()
    walls = None if scene.walls is None else scene.walls.copy()
    for gap in gaps:
        inks[[gap.end, gap.cell]] = Ink.EMPTY
        if walls is not None:
            walls[gap.cell] &= 0xFF ^ (1 << gap.side)
    opened = replace(scene, inks=inks, walls=walls)
    labels = {**scene.labels, **end_labels(opened)}
    caption = "\n".join(filter(None, (end_legend(opened), scene.caption)))
    labelled = [gap.end for gap in gaps if gap.end in scene.labels]
    inks[labelled] = scene.inks[labelled]  # a question may name these ends by their labels
    return replace(opened, labels=labels, caption=caption)


def _steepness(gap: Opening) -> float:
    """Above or below the maze, a word has most room."""
    return round(abs(gap.outward[1]), 3)


def _ways_out(scene: Scene, end: int, cell: int) -> Iterator[Opening]:
    board, cells = scene.board, np.array([cell])
    for side, beyond in enumerate(_beside(board, cell)):
        if beyond < 0 or _has(scene, beyond, Ink.ABSENT):
            corners = layout.side_ends(board, cells, np.array([side]))[0]
            outward = corners.mean(axis=0) - layout.centres(board, cells)[0]
            outward /= np.hypot(*outward)
            yield Opening(int(scene.inks[end]), end, cell, side, corners, outward)


def _beside(board: Board, cell: int) -> list[int]:
    """The cell across each side, or -1 for the outside."""
    return board.around(np.array([cell]), board.tiling.sides)[0].tolist()


def _has(scene: Scene, cell: int, ink: Ink) -> bool:
    return cell >= 0 and scene.inks[cell] == ink
