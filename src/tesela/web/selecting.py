"""From the pointer and the keys to Life's selection."""

from collections.abc import Callable
from typing import NamedTuple

from tesela.documents.positions import CellSpan, Spot
from tesela.documents.selection import Selection
from tesela.life import Pattern
from tesela.web.request import Request


class Drag(NamedTuple):
    gesture: str
    anchor: Spot
    grabbed: Selection | None  # as it was when the drag began; None if this one draws a frame

    @staticmethod
    def begun(request: Request, spot: Spot, selection: Selection | None) -> "Drag":
        """With `extend`, a single selected cell is one corner, as the keyboard needs."""
        gesture = request.text("gesture")
        if selection is None:
            return Drag(gesture, spot, None)
        left, top, right, bottom = selection.frame
        if request.flag("extend") and (left, top) == (right, bottom):
            return Drag(gesture, (left, top), None)
        return Drag(gesture, spot, selection if selection.frame.holds(*spot) else None)

    def goes_on(self, request: Request) -> bool:
        return request.has("gesture") and request.text("gesture") == self.gesture

    def reaching(self, spot: Spot, pattern: Pattern) -> Selection:
        if self.grabbed is None:
            return Selection(CellSpan.between(self.anchor, spot), pattern)
        return self.grabbed.moved(spot[0] - self.anchor[0], spot[1] - self.anchor[1])


def _nudged(dx: int, dy: int) -> Callable[[Selection], Selection]:
    def nudge(selection: Selection) -> Selection:
        if dy and selection.ground.rule.cells != "square":  # zigzag, to stay in a column
            return selection.moved(-1 if selection.frame.top % 2 else 1, dy)
        return selection.moved(dx, dy)

    return nudge


ALTERATIONS: dict[str, Callable[[Selection], Selection]] = {
    "turn": Selection.turned,
    "mirror": Selection.mirrored,
    "erase": Selection.emptied,
    "left": _nudged(-1, 0),
    "right": _nudged(1, 0),
    "up": _nudged(0, -1),
    "down": _nudged(0, 1),
}
