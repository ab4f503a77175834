"""A scene's tree as characters, with the root on the left.

A first child goes on in its parent's row, and the others drop below. Each branch bears its name.
Where there is room, a node bears its label, and its empty children hang under it:

    *2,2-E-*2,3-S-X3,3
    |N/    |N/    |N/
    |W/    |E/    |E/
    |      `W/    |S/
    |             `W/
    `----S-o3,2
"""

from typing import NamedTuple

import numpy as np

from tesela.cleaning import printable
from tesela.geometry.maps import Ints
from tesela.i18n import _
from tesela.render import layout
from tesela.render.canvas import Canvas, Window, current_place
from tesela.render.palette import Pen
from tesela.scene import Ink, TreeDiagram

_FAINT = (Ink.EMPTY, Ink.VISITED, Ink.DISCARDED)
# Without colour. The board's letters for the ends would be taken for the branches S and E.
_GLYPHS = np.full(256, "o")
_GLYPHS[[Ink.ENTRANCE, Ink.PATH, Ink.CURRENT, Ink.EXIT]] = list("**@X")


class Form(NamedTuple):
    """How much of a tree is drawn."""

    empties: bool  # the empty children
    labels: bool
    dashes: int  # which lengthen each branch


_FORMS = (  # from the fullest
    Form(empties=True, labels=True, dashes=2),
    Form(empties=True, labels=False, dashes=2),
    Form(empties=True, labels=False, dashes=1),
    Form(empties=True, labels=False, dashes=0),
    Form(empties=False, labels=True, dashes=2),
    Form(empties=False, labels=False, dashes=1),
    Form(empties=False, labels=False, dashes=0),
)


class TreeCharacters:
    def __init__(self, tree: TreeDiagram, theme: str | None, form: Form) -> None:
        self.tree, self.theme, self.form = tree, theme, form
        names = [name for names in set(tree.branches) for name in names]
        name_width = max(map(len, names), default=0)
        label_width = max(map(len, tree.labels), default=0) if form.labels else 0
        self._branch_width = label_width + form.dashes + name_width
        self._slash = "/" if form.dashes else ""  # after the name of an empty child
        rows_per_leaf = 1 + len(tree.branches[0]) if form.empties else 1
        depth, first_leaf, last_leaf = layout.tree_layout(tree.parents)
        self._rows = first_leaf * rows_per_leaf
        self._cols = depth * (self._branch_width + 1)
        overhang = max(label_width, name_width + len(self._slash) if form.empties else 0)
        self.size = (int(last_leaf[0]) + 1) * rows_per_leaf, int(self._cols.max()) + 1 + overhang

    @staticmethod
    def fitting(tree: TreeDiagram, theme: str | None, rows: int, cols: int) -> "TreeCharacters":
        """The fullest form that fits. Failing that, one that is narrow enough, or the narrowest."""
        for form in _FORMS:
            if form.empties and not tree.branches:
                continue
            picture = TreeCharacters(tree, theme, form)
            is_short_enough = picture.size[0] <= rows or not form.empties
            if is_short_enough and picture.size[1] <= cols:
                break
        return picture

    def focus(self) -> tuple[int, int] | None:
        return current_place(self.tree.inks, lambda nodes: (self._rows[nodes], self._cols[nodes]))

    def footnote(self) -> str:
        """How to read the empty children. If they are left out, those of the current node."""
        if not self.tree.branches:
            return ""
        if self.form.empties:
            exits = "" if self.theme else " " + _("X is an exit.")
            return _("A branch that leads to no node is an empty child.") + exits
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
        glyphs = np.where(faint, "○", "●") if self.theme else _GLYPHS[inks]
        canvas.put(rows[shown], cols[shown], glyphs, np.where(faint, Pen.EDGE, inks))
        if self.form.labels and self.tree.labels:
            for node in shown:
                canvas.write(
                    rows[node], cols[node] + 1, printable(self.tree.labels[node]), Pen.TEXT
                )
        return canvas

    def _twigs(self, shown: Ints, dash: str) -> dict[int, list[tuple[int, str, Pen]]]:
        """For each node, its branches: how many rows each drops, its text and its pen."""
        tree = self.tree
        twigs: dict[int, list[tuple[int, str, Pen]]] = {}
        for child in shown[shown > 0].tolist():
            parent = int(tree.parents[child])
            drop = int(self._rows[child] - self._rows[parent])
            name = layout.branch_name(tree, child) + dash * (self.form.dashes > 1)
            text = name.rjust(self._branch_width, dash)
            twigs.setdefault(parent, []).append((drop, text, Pen.TEXT))
        if self.form.empties:
            for node, empty in enumerate(layout.empty_children(tree)):
                for drop, rank in enumerate(np.flatnonzero(empty), 1):
                    text = tree.branches[node][rank] + self._slash
                    twigs.setdefault(node, []).append((drop, text, Pen.FAINT_TEXT))
        return twigs
