"""Scenes as bytes for a browser. static/wire.js reads them, on the web page and in HTML files.

A *packet* is JSON with arrays: the length of the JSON, the JSON, then each array's bytes.
A *reel* is a whole animation, in compressed chunks that a player opens one at a time.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from tesela import progress
from tesela.geometry import Board
from tesela.i18n import _
from tesela.render import layout
from tesela.render.palette import Pen, Tinted, css_colours, label_inks
from tesela.render.trees import record_widths
from tesela.scene import Animation, Ink, Scene, TreeDiagram

Data = dict[str, Any]

_CHUNK_BYTES, _CHUNK_FRAMES = 2**22, 500  # small enough to open while a slider is dragged


def pack(data: object) -> bytes:
    """A packet. Its arrays are bytes, or NumPy arrays of uint8, int32 or float32."""
    tail = bytearray()

    def set_aside(value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value
        found = {"$array": array.dtype.name, "start": len(tail), "length": array.size}
        if array.dtype == np.uint8 and array.max(initial=0) == 1:  # as a Life board's inks are
            array, found["$array"] = np.packbits(array), "bits"
        tail.extend(array.tobytes() + bytes(-array.nbytes % 4))  # typed arrays must be aligned
        return found

    head = json.dumps(data, default=set_aside, separators=(",", ":")).encode()
    head += b" " * (-len(head) % 4)
    return len(head).to_bytes(4, "little") + head + tail


@lru_cache(maxsize=16)
def board_data(board: Board) -> Data:
    """Enough to place each cell, in cell widths, without listing the cells."""
    tiling = board.tiling
    edge = np.empty(0) if board.cells == "square" else layout.edge(board)  # a box needs no list
    return {
        "key": repr(board),
        "cells": board.cells,
        "pitch": tiling.pitch,
        "unit": tiling.unit,
        "sides": tiling.sides,
        "corners": (np.array(tiling.corners) * tiling.unit / tiling.corner_scale).tolist(),
        "starts": board.outline.starts.astype(np.int32),
        "lengths": board.outline.lengths.astype(np.int32),
        "extent": layout.extent(board).ravel().tolist(),
        "edge": edge.astype(np.float32),
        "seams": [
            {name: np.asarray(value).tolist() for name, value in mark._asdict().items()}
            for mark in layout.seam_marks(board)
        ],
    }


def scene_data(scene: Scene) -> Data:
    lines = [layout.line_segments(scene.board, line) for line in scene.lines]
    return {
        "board": board_data(scene.board),
        "inks": np.asarray(scene.inks, np.uint8),
        "tint": tint_data(scene.colours),
        "style": scene.style,
        "labels": {int(cell): text for cell, text in scene.labels.items()},
        "walls": scene.walls,
        "lines": [(line.ink, len(pieces)) for line, pieces in zip(scene.lines, lines, strict=True)],
        "segments": np.concatenate([np.empty((0, 2, 2)), *lines]).astype(np.float32),
        **_tree_data(scene.tree),
        "title": scene.title,
        "caption": scene.caption,
        "codeLine": scene.code_line,
    }


@lru_cache(maxsize=4)
def tint_data(colours: bytes) -> list[tuple[int, str, int]]:
    """Each ink that a scene's own colours change: its colour, and the ink to write on it with."""
    if not colours:
        return []
    palette = Tinted("light", colours)  # these inks are the same in every theme
    inks = [Ink.EMPTY, Pen.GRID, *range(Ink.STATE, Ink.STATE + len(colours) // 3 - 1)]
    return [(int(ink), css_colours(palette)[ink], int(label_inks(palette)[ink])) for ink in inks]


def _tree_data(tree: TreeDiagram | None) -> Data:
    if tree is None:
        return {"treeNodes": None, "treeInks": None, "treeLabels": (), "treeRecords": None}
    nodes = _tree_nodes(tree.parents.astype(np.int32).tobytes())
    data = {"treeNodes": nodes, "treeInks": tree.inks, "treeLabels": tree.labels}
    if not tree.branches:
        return data | {"treeRecords": None}
    records = {"widths": record_widths(tree), "branches": tree.branches, "ranks": tree.ranks}
    empty = layout.empty_children(tree).astype(np.uint8)
    return data | {"treeRecords": records, "treeEmpty": empty}


@lru_cache(maxsize=2)  # the frames of an animation share a tree
def _tree_nodes(packed_parents: bytes) -> Any:
    """For each node: its parent, its depth, and the first and last leaves below it."""
    parents = np.frombuffer(packed_parents, np.int32)
    return np.stack([parents, *layout.tree_layout(parents)], axis=1).astype(np.int32)


def reel(animation: Animation) -> Data:
    """Every frame of an animation, which must end."""
    captioned = False  # a player keeps room for captions from the start, so that nothing jumps

    def frames() -> Iterator[Data]:
        nonlocal captioned
        for number, scene in enumerate(animation):
            progress.report(_("drawing frames"), number, animation.count)
            captioned |= bool(scene.caption)
            yield scene_data(scene)

    chunks = [{"frames": len(c), "bytes": zlib.compress(pack(c), 5)} for c in _chunks(frames())]
    pace = {"seconds": animation.seconds, "code": animation.code, "captioned": captioned}
    return {"chunks": chunks, **pace}


def _chunks(frames: Iterable[Data]) -> Iterator[list[Data]]:
    """Runs of frames. The first of each is whole, and the others hold only what changed."""
    chunk: list[Data] = []
    before: Data = {}
    size = 0
    for frame in frames:
        chunk.append(_changes(before, frame))
        size += sum(getattr(value, "nbytes", 0) for value in chunk[-1].values())
        before = frame
        if size >= _CHUNK_BYTES or len(chunk) == _CHUNK_FRAMES:
            yield chunk
            chunk, before, size = [], {}, 0
    if chunk:
        yield chunk


def _changes(before: Data, frame: Data) -> Data:
    changes = {}
    for name, value in frame.items():
        old = before.get(name)
        if name in before and _same(name, old, value):
            continue
        arrays = isinstance(old, np.ndarray) and isinstance(value, np.ndarray)
        changes[name] = _difference(old, value) if arrays else value
    return changes


def _same(name: str, old: Any, new: Any) -> bool:
    if name == "board":
        return old["key"] == new["key"]
    if isinstance(old, np.ndarray) or isinstance(new, np.ndarray):
        return np.array_equal(old, new)
    return old == new


def _difference(old: Any, new: Any) -> Any:
    """`new` XOR `old`, as far as both go: mostly zeros, which compress to almost nothing."""
    result = new.flatten()
    ours, theirs = result.view(np.uint8), old.flatten().view(np.uint8)
    shared = min(len(ours), len(theirs))
    ours[:shared] ^= theirs[:shared]
    return result
