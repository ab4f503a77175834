"""A scene's tree as characters, with the root on the left.

A first child goes on in its parent's row, and the others drop below. Each branch bears its name.
Where there is room, a node's empty children hang under it:

    S--E*--SE
    |N/ |N/ |N/
    |W/ |E/ |E/
    |   `W/ |S/
    |       `W/
    `--So
"""

import numpy as np

from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.render import layout
from tesela.render.canvas import Canvas, Window, current_place, ink_glyphs
from tesela.render.palette import Pen
from tesela.scene import Ink, TreeDiagram

_FAINT = (Ink.EMPTY, Ink.VISITED, Ink.DISCARDED)


class TreeCharacters:
    """`dashes` lengthen each branch, and `empties` draws the empty children."""

    def __init__(self, tree: TreeDiagram, theme: str | None, dashes: int, empties: bool) -> None:
        self.tree, self.theme, self.dashes, self.empties = tree, theme, dashes, empties
        names = [name for names in set(tree.branches) for name in names]
        self._branch_width = dashes + max(map(len, names), default=0)
        rows_per_leaf = 1 + len(tree.branches[0]) if empties else 1
        depth, first_leaf, last_leaf = layout.tree_layout(tree.parents)
        self._rows = first_leaf * rows_per_leaf
        self._cols = depth * (self._branch_width + 1)
        overhang = self._branch_width if empties else 0
        self.size = (int(last_leaf[0]) + 1) * rows_per_leaf, int(self._cols.max()) + 1 + overhang

    @staticmethod
    def fitting(tree: TreeDiagram, theme: str | None, rows: int, cols: int) -> "TreeCharacters":
        """The fullest form that fits. Failing that, one that is narrow enough, or the narrowest."""
        for dashes in (2, 1, 0) if tree.branches else ():
            full = TreeCharacters(tree, theme, dashes, empties=True)
            if full.size[0] <= rows and full.size[1] <= cols:
                return full
        dashed = TreeCharacters(tree, theme, 1, empties=False)
        return dashed if dashed.size[1] <= cols else TreeCharacters(tree, theme, 0, empties=False)

    def focus(self) -> tuple[int, int] | None:
        return current_place(self.tree.inks, lambda nodes: (self._rows[nodes], self._cols[nodes]))

    def footnote(self) -> str:
        """How to read the empty children. If they are left out, those of the current node."""
        if not self.tree.branches:
            return ""
        if self.empties:
            return _("A branch that leads to no node is an empty child.")
        current = np.flatnonzero(self.tree.inks == Ink.CURRENT)
        if not current.size:
            return _("The empty children are left out, for lack of room.")
        node = int(current[0])
        children = "; ".join(self._children_in_words(node))
        return _("Children of {0}. {1}").format(self.tree.labels[node], children)

    def _children_in_words(self, node: int) -> list[str]:
        tree, names = self.tree, self.tree.branches[node]
        words = [f"{name}: ?" for name in names]
        for rank in np.flatnonzero(layout.empty_children(tree)[node]):
            words[rank] = _("{0}: empty").format(names[rank])
        for child in np.flatnonzero((tree.parents == node) & (tree.inks != Ink.ABSENT)):
            words[tree.ranks[child]] = f"{names[tree.ranks[child]]}: {tree.labels[child]}"
        return words

    def draw(self, window: Window) -> Canvas:
        canvas = Canvas.blank(window.rows, window.cols)
        rows, cols = self._rows - window.top, self._cols - window.left
        upright, fork, elbow, dash = "│├└─" if self.theme else "||`-"
        shown = np.flatnonzero(self.tree.inks != Ink.ABSENT)
        for parent, twigs in self._twigs(shown, dash).items():
            row, col = rows[parent], cols[parent]
            last_drop = max(drop for drop, _text, _pen in twigs)
            trunk = np.arange(max(row + 1, 0), min(row + last_drop, window.rows))
            canvas.put(trunk, col, upright, Pen.EDGE)
            for drop, text, pen in twigs:
                joint = elbow if drop == last_drop else fork
                canvas.write(row + drop, col, joint + text, pen)
                canvas.put(row + drop, col, fore=Pen.EDGE)
        inks = self.tree.inks[shown]
        faint = np.isin(inks, _FAINT)
        if self.theme:
            glyphs = np.where(faint, "○", "●")
        else:
            glyphs = np.where(inks == Ink.EMPTY, "o", ink_glyphs()[inks])
        canvas.put(rows[shown], cols[shown], glyphs, np.where(faint, Pen.EDGE, inks))
        return canvas

    def _twigs(self, shown: Ints, dash: str) -> dict[int, list[tuple[int, str, Pen]]]:
        """For each node, its branches: how many rows each drops, its text and its pen."""
        tree = self.tree
        twigs: dict[int, list[tuple[int, str, Pen]]] = {}
        for child in shown[shown > 0].tolist():
            parent = int(tree.parents[child])
            drop = int(self._rows[child] - self._rows[parent])
            text = layout.branch_name(tree, child).rjust(self._branch_width, dash)
            twigs.setdefault(parent, []).append((drop, text, Pen.TEXT))
        if self.empties:
            slash = "/" if self.dashes else ""
            for node, empty in enumerate(layout.empty_children(tree)):
                for drop, rank in enumerate(np.flatnonzero(empty), 1):
                    text = tree.branches[node][rank] + slash
                    twigs.setdefault(node, []).append((drop, text, Pen.FAINT_TEXT))
        return twigs
