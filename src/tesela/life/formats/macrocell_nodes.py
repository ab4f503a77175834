"""The nodes of a macrocell file: a quadtree written out, quarters first.

Nodes are numbered from 1, and 0 is empty space. A line is either a tile, such as `.*$..*$***$`,
or `LEVEL NW NE SW SE`. Files with more than two states have no tiles: there the four numbers of
a level 1 node are states. The last node is the root, and its corner is at (1 - half, -half).
"""

import re
from typing import NamedTuple

import numpy as np

from tesela.errors import FileError, quoted
from tesela.i18n import _
from tesela.life.limits import LEVELS, STATES
from tesela.life.storage import layers, tiles
from tesela.life.storage.quadtree import Quadtree
from tesela.life.storage.state_tree import StateTree, Tree, tree_of
from tesela.life.storage.tiles import TILE_LEVEL, Array

_TILE = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[0-9]{1,9}(?:[ \t]+[0-9]{1,9}){4}")
_ROWS = [f"{byte:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for byte in range(256)]


class _Nodes(NamedTuple):
    """Arrays with an entry for each node, and one for node 0."""

    lines: Array
    levels: Array
    quarters: Array
    words: Array  # the cells of a tile


def read_nodes(text: str, file: str | None = None) -> Tree:
    """The cells of a macrocell file.

    >>> read_nodes("[M2]\\n**$**$\\n4 0 0 0 1\\n").box
    (1, 0, 2, 2)
    """
    nodes = _parse(text, file)
    if len(nodes.lines) == 1:
        return Quadtree()
    _check_links(nodes, file)
    _check_ending(nodes, file)
    half = 1 << int(nodes.levels[-1]) - 1
    return tree_of(_layers(nodes, _tile_words(nodes, file)), 1 - half, -half)


def write_nodes(tree: Tree) -> str:
    """The node lines, each with its line end. Only a `Quadtree` is written with tiles.

    >>> write_nodes(Quadtree.from_array([[1, 1], [1, 1]], top=1))
    '**$**$\\n4 0 0 0 1\\n'
    """
    if tree.box is None:
        return ""
    top, left, rows, cols = tree.box
    reach = max(8, 1 - top, -left, top + rows - 1, left + cols)
    half = 1 << (reach - 1).bit_length()
    words, *branches = tree.framed(1 - half, -half, half.bit_length())
    lines: list[str] = []
    if isinstance(tree, StateTree):
        branches = [*_tile_branches(tiles.to_states(words)), *branches]
    else:
        patterns = tiles.to_bytes(words[1:, None, None])[..., 0].tolist()
        lines = ["$".join([_ROWS[row] for row in rows]).rstrip("$") + "$" for rows in patterns]
    before = 0  # how many nodes come before those of the level below
    for level, layer in enumerate(branches, half.bit_length() + 1 - len(branches)):
        numbers = np.where(layer[1:], layer[1:] + before, 0).tolist()
        before = len(lines)
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbers]
    return "\n".join(lines) + "\n"


def _tile_branches(states: Array) -> list[Array]:
    """The layers of levels 1 to 3, the last of which lists the tiles in their own order."""
    grids, branches = states.astype(np.int32), []
    for _level in range(1, TILE_LEVEL):
        quarters = layers.gathered(grids)
        layer, places = layers.distinct(quarters.reshape(-1, 4))
        branches.append(layer)
        grids = places.reshape(quarters.shape[:-1])
    return [*branches, grids.reshape(-1, 4)]


def _parse(text: str, file: str | None) -> _Nodes:
    lines, branches, patterns, is_tile = [0], ["0 0 0 0 0"], [], [False]
    unified = text.replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(map(str.strip, unified.split("\n")), 1):
        if _BRANCH.fullmatch(line):
            branches.append(line)
        elif not line or line.startswith(("#", "[M2]", "[m2]")):
            continue
        elif _TILE.fullmatch(line):
            patterns.append(line)
        else:
            message = _(
                "found {found}; a macrocell node is five numbers, or up to 8 rows of up to 8 "
                "cells (. or *), each ending in $. Is the file cut short?"
            )
            raise FileError(message.format(found=quoted(line)), file, number)
        lines.append(number)
        is_tile.append(line[0] in ".*$")
    table, words = np.zeros((len(lines), 5), np.int32), np.zeros(len(lines), np.uint64)
    tiled = np.array(is_tile)
    table[~tiled] = np.loadtxt(branches, np.int32, ndmin=2)
    table[tiled, 0], words[tiled] = TILE_LEVEL, _words(patterns)
    return _Nodes(np.array(lines), table[:, 0], table[:, 1:], words)


def _words(patterns: list[str]) -> Array:
    """The tile that each line of `.`, `*` and `$` draws."""
    signs = np.frombuffer("\n".join(["", *patterns]).encode(), np.uint8)
    starts = np.flatnonzero((signs == ord("$")) | (signs == ord("\n")))  # a row follows each
    opens_tile = signs[starts] == ord("\n")
    stars = np.flatnonzero(signs == ord("*"))
    rows = np.searchsorted(starts, stars) - 1
    owners = (np.cumsum(opens_tile) - 1)[rows]
    bits = 8 * (rows - np.flatnonzero(opens_tile)[owners]) + stars - starts[rows] - 1
    words = np.zeros(len(patterns), np.uint64)
    np.add.at(words, owners, 1 << bits.astype(np.uint64))
    return words


def _check_links(nodes: _Nodes, file: str | None) -> None:
    """Each quarter must be an earlier node, one level down."""
    highest = int(nodes.levels.argmax())
    LEVELS.check(int(nodes.levels[highest]), file, int(nodes.lines[highest]))
    for node in np.flatnonzero(nodes.levels == 0)[1:]:
        raise FileError(_("found level 0; levels start at 1."), file, int(nodes.lines[node]))
    links = _links(nodes)
    for node, quarter in np.argwhere((links >= np.arange(len(links))[:, None]) & (links > 0)):
        message = _("node {node} names node {found}; it can only name earlier nodes.")
        message = message.format(node=node, found=links[node, quarter])
        raise FileError(message, file, int(nodes.lines[node]))
    found = nodes.levels[links]
    for node, quarter in np.argwhere((found != nodes.levels[:, None] - 1) & (links > 0)):
        message = _("a node of level {level} names one of level {found}; it needs level {needed}.")
        level = nodes.levels[node]
        message = message.format(level=level, found=found[node, quarter], needed=level - 1)
        raise FileError(message, file, int(nodes.lines[node]))


def _check_ending(nodes: _Nodes, file: str | None) -> None:
    """A whole file ends in a root that holds every other node."""
    last_line = int(nodes.lines[-1])
    if nodes.words[-1]:
        message = _("the file looks cut short: it ends in rows of cells, not in five numbers.")
        raise FileError(message, file, last_line)
    uses = np.bincount(_links(nodes).ravel(), minlength=len(nodes.lines))
    for line in nodes.lines[1:-1][uses[1:-1] == 0]:
        message = _("the file looks cut short: its last node does not hold the one on line {line}.")
        raise FileError(message.format(line=line), file, last_line)


def _links(nodes: _Nodes) -> Array:
    return np.where(nodes.levels[:, None] == 1, 0, nodes.quarters)


def _tile_words(nodes: _Nodes, file: str | None) -> Array:
    """Each node of levels 1 to 3, in the top left corner of a word for each bit of the states."""
    highest = np.where(nodes.levels == 1, nodes.quarters.max(axis=1), 0)
    STATES.check(int(highest.max()) + 1, file, int(nodes.lines[highest.argmax()]))
    bits = np.arange(max(int(highest.max()).bit_length(), 1))
    words = np.pad(nodes.words[:, None], [(0, 0), (0, len(bits) - 1)])
    for level in range(1, TILE_LEVEL + 1):
        chosen = nodes.levels == level
        quarters = nodes.quarters[chosen]
        parts = quarters[..., None] >> bits & 1 if level == 1 else words[quarters]
        corners = np.array([[0], [1], [8], [9]], np.uint64) << level - 1
        words[chosen] |= (parts.astype(np.uint64) << corners).sum(axis=1)
    return words


def _layers(nodes: _Nodes, words: Array) -> layers.Layers:
    top = int(nodes.levels[-1])
    if top <= TILE_LEVEL:
        return layers.assemble(words[-1:], [])
    order = np.argsort(nodes.levels, kind="stable")
    starts = np.searchsorted(nodes.levels[order], range(TILE_LEVEL, top + 1))
    by_level = [np.append(0, members) for members in np.split(order, starts)[1:]]
    places = np.zeros(len(order), np.int32)
    for members in by_level:
        places[members] = np.arange(len(members))
    branches = [places[nodes.quarters[members]] for members in by_level[1:]]
    return layers.assemble(words[by_level[0]], branches)
