"""The parts of a reply that every game gives alike: files, links and labels."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from tesela import progress
from tesela.geometry import Board
from tesela.i18n import N_, _
from tesela.render import picture, wire
from tesela.scene import Animation, Scene
from tesela.web import limits

PICTURES = {"png": "PNG", "svg": "SVG"}

_EXPLAINED_STEPS = 3000
_CELLS = {"square": N_("Squares"), "hex": N_("Hexagons"), "triangle": N_("Triangles")}
_SURFACES = {
    "plane": N_("Plane"),
    "cylinder": N_("Cylinder"),
    "moebius": N_("Möbius strip"),
    "torus": N_("Torus"),
    "klein": N_("Klein bottle"),
    "projective": N_("Projective plane"),
    "sphere": N_("Sphere"),
}


def labelled(names: Iterable[str], labels: Mapping[str, str]) -> dict[str, str]:
    """The entries of a menu. A name with no label stands for itself."""
    return {name: _(labels.get(name, name)) for name in names}


def file(stem: str, extension: str, contents: str | bytes) -> wire.Data:
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    return {"name": f"{stem}.{extension}", "bytes": data}


def picture_file(stem: str, format: str, thing: object) -> wire.Data:
    return file(stem, format, picture(thing, format))


def link(setup: Mapping[str, object], text: str | None = None) -> wire.Data:
    """A set-up for the address. `text` is a file, for what settings alone cannot make again."""
    if text and len(text) > limits.LINK_LETTERS.most:
        return partial_link(setup)
    return {"setup": {**setup, **({"text": text} if text else {})}, "whole": True}


def partial_link(setup: Mapping[str, object]) -> wire.Data:
    """For what is too large. It opens only where the document is stored."""
    return {"setup": {**setup, "partial": 1}, "whole": False}


def board_words(stored: object) -> str:
    """A board, as `Board.to_json` gave it, in a few words."""
    board = Board.from_json(stored)
    rows, cols = board.size
    return f"{rows}×{cols} {_(_CELLS[board.cells]).lower()} · {_(_SURFACES[board.surface])}"


def shortened(explanation: Animation) -> Animation:
    """An explanation cannot skip steps, so a long one is cut short."""

    def frames() -> Iterator[Scene]:
        scenes = iter(explanation)
        yield from islice(scenes, _EXPLAINED_STEPS)
        if next(scenes, None):
            message = _("These are the first {0:,} steps; a smaller board shows them all.")
            progress.note(message.format(_EXPLAINED_STEPS))

    count = explanation.count and min(explanation.count, _EXPLAINED_STEPS)
    return replace(explanation, frames=frames, count=count)
