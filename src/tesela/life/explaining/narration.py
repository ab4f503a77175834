"""Why one cell lives or dies, narrated from the steps of `plain.cell_steps`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tesela import limits
from tesela.geometry import Board
from tesela.i18n import N_, _, ngettext
from tesela.life.bounds import Tube, across_tube
from tesela.life.engines import plain
from tesela.life.formats import PatternLike, as_pattern
from tesela.life.pattern import Pattern
from tesela.life.placing import Place, checked_place, plane_layout
from tesela.life.rules import Rule
from tesela.life.rules.tables.table_rule import TableRule
from tesela.life.running import run
from tesela.life.scenes import scene_of
from tesela.life.storage import regions
from tesela.scene import Animation, Ink, Scene
from tesela.trace import Step

_CODE = {
    "begin": N_("count = 0"),
    "outside": N_("for each neighbour, across the seams too:"),
    "count": N_("  if it is live: count = count + 1"),
    "survival": N_("a live cell stays live if S allows the count"),
    "birth": N_("a dead cell is born if B allows the count"),
    "fade": N_("a fading cell goes to its next state"),
}
_TABLE_CODE = {
    "begin": N_("note the cell's state"),
    "outside": _CODE["outside"],
    "count": N_("  note its state"),
    "table": N_("look up the next state in the rule's table"),
}
_VERDICTS = {
    ("survival", True): N_("{rule} lets a live cell survive with {what}: it stays live."),
    ("survival", False): N_("{rule} does not let a live cell survive with {what}: it dies."),
    ("birth", True): N_("{rule} gives birth with {what}: the cell is born."),
    ("birth", False): N_("{rule} gives no birth with {what}: the cell stays dead."),
    ("fade", False): N_("The cell is fading, so its neighbours do not matter: it fades further."),
}


def explain(pattern: PatternLike, cell: Place | None = None) -> Animation:
    """One cell's next state, neighbour by neighbour. By default, of one about to change."""
    pattern = as_pattern(pattern)
    row, col = checked_place(cell, "cell") or _telling_cell(pattern)
    local, (top, left) = _surroundings(pattern, row, col)
    board, rule = local.board, local.rule
    assert board is not None
    limits.LISTED_CELLS.check(len(board))
    centre, states = board.cell(row - top, col - left), board.flatten(local.array())
    is_table = isinstance(rule, TableRule)
    words = _TABLE_CODE if is_table else _CODE
    before, code = scene_of(local), [key for key in words if key != "fade" or rule.states > 2]
    weights = np.ones_like(rule.weights) if not rule.totalistic else rule.weights

    def name(other: int) -> str:
        its_row, its_col = board.row_col(max(other, 0))
        return _("row {0}, column {1}").format(int(its_row) + top + 1, int(its_col) + left + 1)

    def frames() -> Iterator[Scene]:
        inks, labels, count = before.inks.copy(), {centre: "?"}, 0
        inks[centre] = Ink.CURRENT
        for number, step in enumerate(plain.cell_steps(board, rule, states, centre)):
            shown, line = inks.copy(), "count" if step.other >= 0 else step.action
            if step.other >= 0:
                count += int(step.value * weights[number - 1])
                label = str(int(step.value) if is_table else count)
                labels = {**labels, step.other: label} if step.value else labels
                shown[step.other] = Ink.PATH if step.value else Ink.MARK
                if inks[step.other] == Ink.EMPTY:
                    inks[step.other] = Ink.VISITED
            place = name(centre if line == "begin" else step.other)
            caption = (
                _of_table(step, rule, place) if is_table else _caption(step, rule, place, count)
            )
            yield replace(
                before, inks=shown, labels=labels, caption=caption, code_line=code.index(line)
            )
        caption = _("Every cell does the same at once, from the old board: this is the result.")
        yield replace(scene_of(run(local)), caption=caption)

    lines = tuple(_(words[key]) for key in code)
    return Animation(frames, rule.neighbourhood.size + 3, 1.2, lines)


def _caption(step: Step, rule: Rule, place: str, count: int) -> str:
    if step.action == "begin":
        state = _("The cell at {0} is live.") if step.value == 1 else _("The cell at {0} is dead.")
        return (_("The cell at {0} is fading.") if step.value > 1 else state).format(place)
    if step.action == "outside":
        return _("This neighbour would be beyond the edge, so it counts as dead.")
    if step.other >= 0:
        seen = _("The neighbour at {0} is live: {1} so far.")
        seen = seen if step.value else _("The neighbour at {0} is not live: still {1}.")
        seam = _("It lies across a seam.") if step.action == "across" else ""
        return f"{seen.format(place, count)} {seam}".strip()
    what = ngettext("{0} live neighbour", "{0} live neighbours", count).format(count)
    if rule.is_weighted and (rule.state_weights or (rule.weights != 1).any()):
        what = _("neighbours that weigh {0}").format(count)
    elif not rule.totalistic:
        what = _("{0} in this arrangement").format(what)
    return _(_VERDICTS[step.action, step.value == 1]).format(rule=rule.name[:40], what=what)


def _of_table(step: Step, rule: Rule, place: str) -> str:
    if step.action == "outside":
        return _("This neighbour would be beyond the edge, so it counts as state 0.")
    state = int(step.value)
    name = rule.state_names[state] if rule.state_names else ""
    told = f"{state} ({name})" if name else str(state)
    if step.action == "begin":
        return _("The cell at {0} is in state {1}.").format(place, told)
    if step.action == "table":
        return _("For these states, {rule} gives state {0}.").format(told, rule=rule.name[:40])
    seam = _("It lies across a seam.") if step.action == "across" else ""
    seen = _("The neighbour at {0} is in state {1}.").format(place, told)
    return f"{seen} {seam}".strip()


def _telling_cell(pattern: Pattern) -> Place:
    """A cell that is about to change; on a glued board, the nearest to an edge."""
    board = pattern.board
    box = regions.enclosing(pattern.box) if board is None else (0, 0, board.rows, board.cols)
    box = *box[:2], min(box[2], 1000), min(box[3], 1000)
    now = pattern.array(box)
    rows, cols = np.nonzero(now != run(pattern).array(box))
    if not rows.size:
        rows, cols = np.nonzero(now) if now.any() else np.zeros((2, 1), int)
    edge = np.minimum(np.minimum(rows, box[2] - 1 - rows), np.minimum(cols, box[3] - 1 - cols))
    best = int(edge.argmin() if board is not None and board.maps else edge.argmax())
    return box[0] + int(rows[best]), box[1] + int(cols[best])


def _surroundings(pattern: Pattern, row: int, col: int) -> tuple[Pattern, Place]:
    """The pattern on its board, or the part of the plane round the cell; and where that starts."""
    if pattern.board is not None:
        return pattern, (0, 0)
    reach = 2 * (pattern.rule.radius + 2)
    near = row - row % 2 - reach, col - col % 2 - reach, 2 * reach + 2, 2 * reach + 2
    top, left, rows, cols = across_tube(near, pattern.bounds)
    surface = "torus" if isinstance(pattern.bounds, Tube) and pattern.bounds.glued else "plane"
    cells, shape = plane_layout(pattern.rule.cells)
    board = Board(rows, cols, cells=cells, shape=shape, surface=surface)
    local = Pattern.of(pattern.array((top, left, rows, cols)), pattern.rule, board)
    return replace(local, generation=pattern.generation), (top, left)
