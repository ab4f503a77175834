"""A program's own marks in the tree practical, to be watched."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tesela import maze
from tesela.i18n import _
from tesela.lab.checking.marking import Checked
from tesela.lab.exercises import tree_evidence
from tesela.lab.exercises.tree_evidence import Call
from tesela.lab.exercises.tree_readings import transposed
from tesela.scene import Animation, Ink, Scene

_MOST_CALLS = 2_000  # a program that never ends has made its point by then
_SECONDS = 0.15
_INKS = {Ink.WALL: Ink.MARK, Ink.ENTRANCE: Ink.ENTRANCE, Ink.EXIT: Ink.EXIT}


def replay(outcome: Checked) -> Animation:
    """The failure if there is one, and else the first case."""
    trial = outcome.result.failure or outcome.trials[0]
    cells = trial.case.cells
    swapped = bool(trial.case.reading and trial.case.reading.swapped)
    made = tree_evidence.calls(trial.run.errors)[:_MOST_CALLS]
    is_printed = all(call.procedure != "Marcar" for call in made)
    if is_printed:
        walks = tree_evidence.printed(
            transposed(cells) if swapped else cells, trial.run.output
        ).walks
        redraw = Call("DibujaLaberinto", (0, 0))
        made = [call for walk in walks for call in (redraw, *(Call("Marcar", one) for one in walk))]
    bare = maze.from_array(np.array(cells)).scene()

    def painted(marked: tuple[tuple[int, int], ...], caption: str) -> Scene:
        inks = bare.inks.copy()
        for age, place in enumerate(reversed(marked)):
            row, col = place[::-1] if swapped else place
            if 0 < row <= len(cells) and 0 < col <= len(cells[0]):
                cell = (row - 1) * len(cells[0]) + col - 1
                inks[cell] = _INKS.get(bare.inks[cell], Ink.PATH) if age else Ink.CURRENT
        return replace(bare, inks=inks, caption=caption)

    def frames() -> Iterator[Scene]:
        yield painted((), _("The maze that the program was given."))
        for call, marked in zip(made, tree_evidence.trails(made), strict=True):
            yield painted(marked, _caption(call, is_printed))

    return Animation(frames, len(made) + 1, _SECONDS)


def _caption(call: Call, is_printed: bool) -> str:
    if call.procedure == "DibujaLaberinto":
        return _("A path that it printed.") if is_printed else call.procedure
    return (
        "{}, {}".format(*call.place)
        if is_printed
        else "{} x={} y={}".format(call.procedure, *call.place)
    )
