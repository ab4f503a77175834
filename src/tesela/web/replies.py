"""The parts of a reply that every game gives alike: files, links and reels."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from tesela import progress
from tesela.i18n import _
from tesela.render import picture, wire
from tesela.scene import Animation, Scene
from tesela.web import limits

PICTURES = {"png": "PNG", "svg": "SVG"}

_EXPLAINED_STEPS = 3000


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
    whole = text is None or len(text) <= limits.LINK_LETTERS.most
    return {"setup": {**setup, **({"text": text} if text and whole else {})}, "whole": whole}


def explained(explanation: Animation) -> wire.Data:
    """An explanation cannot skip steps, so a long one is cut short."""

    def frames() -> Iterator[Scene]:
        scenes = iter(explanation)
        yield from islice(scenes, _EXPLAINED_STEPS)
        if next(scenes, None):
            message = _("These are the first {0:,} steps; a smaller board shows them all.")
            progress.note(message.format(_EXPLAINED_STEPS))

    count = explanation.count and min(explanation.count, _EXPLAINED_STEPS)
    return {"reels": [wire.reel(replace(explanation, frames=frames, count=count))]}
