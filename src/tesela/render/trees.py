"""A scene's tree as shapes, in pixels, with the root at the top. static/tree.js draws it alike.

A node is a record: its label, then a slot for each child. A branch leaves from the slot that
bears its name, and an empty child is a slot with a slash. A tree too large for that is only dots.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from tesela.cleaning import printable
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.render import layout
from tesela.render.layout import Points
from tesela.render.palette import Pen, label_inks
from tesela.render.shapes import Lettering, Polygons, Shape, box, discs, outlines, strokes
from tesela.scene import Ink, Inks, TreeDiagram

_RECORD_HEIGHT, _LEVEL, _GAP = 16, 28, 10
_LETTER, _PADDING = 7, 7  # the width to allow for a letter, and beside a word
_LEGEND_HEIGHT = 24
_LARGEST_RECORDS = 3200, 3600
_LARGEST_MOVING_RECORDS = 720, 800  # a GIF has hundreds of frames, and a limit on their pixels
_DOT_STEP, _LARGEST_DOTS = 44, (640, 720)
_NARROWEST = 120
_ON_PATH = (Ink.PATH, Ink.CURRENT, Ink.EXIT)


def tree_size(tree: TreeDiagram, moving: bool) -> tuple[int, int]:
    """The width and height that the tree needs."""
    if _records_fit(tree, _LARGEST_MOVING_RECORDS if moving else _LARGEST_RECORDS):
        width, height = _records_size(tree)
    else:
        width, height = np.minimum(_spans(tree) * _DOT_STEP, _LARGEST_DOTS)
    return max(int(width), _NARROWEST), int(height)


def tree_shapes(tree: TreeDiagram, corner: Points, size: Points, theme: str) -> Iterator[Shape]:
    """The tree, in the box of this size that starts at this corner."""
    as_records = _records_fit(tree, size)
    spans = _spans(tree)
    step = _record_step(tree) if as_records else np.minimum(size / spans, 56)
    depth, first, last = layout.tree_layout(tree.parents)
    centres = corner + (np.stack([(first + last) / 2, depth], axis=1) + 0.5) * step
    centres[:, 0] += (size[0] - step[0] * spans[0]) / 2
    if as_records:
        yield from _records(tree, centres, theme)
        yield from _legend(centres[:, 0].min(), centres[:, 1].max() + _LEGEND_HEIGHT + 4)
    else:
        yield from _dots(tree, centres, float(np.clip(step.min() * 0.4, 1.5, 16)), theme)


def _spans(tree: TreeDiagram) -> Points:
    """How many leaves, and how many levels."""
    depth, _first, last = layout.tree_layout(tree.parents)
    return np.array([last[0] + 1, depth.max() + 1])


def record_widths(tree: TreeDiagram) -> tuple[int, int]:
    """The width of a record's label, and of each of its slots."""
    label_letters = max(map(len, tree.labels), default=1)
    slot_letters = max(len(name) for names in set(tree.branches) for name in names)
    return _PADDING + _LETTER * label_letters, _PADDING + (_LETTER + 1) * slot_letters


def _record_step(tree: TreeDiagram) -> Points:
    label_width, slot_width = record_widths(tree)
    return np.array([label_width + slot_width * len(tree.branches[0]) + _GAP, _LEVEL])


def _records_size(tree: TreeDiagram) -> Points:
    return _spans(tree) * _record_step(tree) + (0, _LEGEND_HEIGHT)


def _records_fit(tree: TreeDiagram, room: ArrayLike) -> bool:
    return bool(tree.branches) and bool((_records_size(tree) <= np.asarray(room)).all())


def _records(tree: TreeDiagram, centres: Points, theme: str) -> Iterator[Shape]:
    label_width, slot_width = record_widths(tree)
    slot_count = len(tree.branches[0])
    labels = centres - (slot_count * slot_width / 2, 0)
    slot_offsets = label_width / 2 + (np.arange(slot_count) + 0.5) * slot_width
    slots = labels[:, None] + np.outer(slot_offsets, (1, 0))  # by node and rank
    shown, children = tree.inks != Ink.ABSENT, _shown_children(tree)
    filled = slots[tree.parents[children], np.array(tree.ranks)[children]]
    half_height = (0, _RECORD_HEIGHT / 2)
    branches = np.stack([filled + half_height, centres[children] - half_height], axis=1)

    yield from _branches(branches, tree.inks[children])
    yield from _boxes(slots[shown].reshape(-1, 2), slot_width, Ink.EMPTY)
    yield _slashes(slots[layout.empty_children(tree)], slot_width)
    for ink in np.unique(tree.inks[shown]):
        yield from _boxes(labels[tree.inks == ink], label_width, int(ink))
    for child, (x, y) in zip(children.tolist(), filled, strict=True):
        yield Lettering(layout.branch_name(tree, child), x, y, 11, Pen.TEXT, centred=True)
    yield from _labels(tree, labels, 11, theme)


def _boxes(centres: Points, width: float, ink: int) -> Iterator[Shape]:
    centred = box(-width / 2, -_RECORD_HEIGHT / 2, width, _RECORD_HEIGHT, ink)
    corners = centred.corners + centres[:, None]
    yield Polygons(corners, ink)
    yield outlines(corners, 1, Pen.EDGE)


def _slashes(centres: Points, width: float) -> Polygons:
    rising = np.array([width, -_RECORD_HEIGHT]) / 2
    return strokes(np.stack([centres - rising, centres + rising], axis=1), 1, Pen.EDGE)


def _legend(x: float, y: float) -> Iterator[Shape]:
    sample = np.array([[x - 36, y]])
    yield from _boxes(sample, _RECORD_HEIGHT, Ink.EMPTY)
    yield _slashes(sample, _RECORD_HEIGHT)
    yield Lettering(_("empty child"), x - 22, y, 12, Pen.FAINT_TEXT)


def _dots(tree: TreeDiagram, centres: Points, radius: float, theme: str) -> Iterator[Shape]:
    shown, children = tree.inks != Ink.ABSENT, _shown_children(tree)
    branches = np.stack([centres[tree.parents[children]], centres[children]], axis=1)
    yield from _branches(branches, tree.inks[children])
    yield discs(centres[shown], radius + 0.7, Pen.EDGE)
    for ink in np.unique(tree.inks[shown])[::-1]:
        yield discs(centres[tree.inks == ink], radius, int(ink))
    if radius >= 10:
        yield from _labels(tree, centres, radius * 0.7, theme)


def _shown_children(tree: TreeDiagram) -> Ints:
    return np.flatnonzero(tree.inks[1:] != Ink.ABSENT) + 1


def _branches(segments: Points, child_inks: Inks) -> Iterator[Shape]:
    yield strokes(segments, 1.5, Pen.EDGE)
    yield strokes(segments[np.isin(child_inks, _ON_PATH)], 2.5, Ink.PATH)


def _labels(tree: TreeDiagram, centres: Points, size: float, theme: str) -> Iterator[Shape]:
    for text, (x, y), ink in zip(tree.labels, centres, tree.inks, strict=False):
        if ink != Ink.ABSENT:
            yield Lettering(printable(text), x, y, size, int(label_inks(theme)[ink]), centred=True)
