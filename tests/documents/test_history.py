"""After any actions, failed ones too, undo gives each earlier state exactly, as does reopening."""

import itertools

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tesela.documents import limits
from tesela.documents.document import Document
from tesela.documents.life import PatternState
from tesela.geometry import SURFACES, TILINGS
from tesela.life import Pattern
from tesela.limits import Limit
from tests.documents.tabs import DirectTab, at


def action(name, /, **fields):
    """A list among the fields is a choice."""
    drawn = {
        key: st.sampled_from(value) if isinstance(value, list) else value
        for key, value in fields.items()
    }
    return st.tuples(st.just(name), st.fixed_dictionaries(drawn))


CELL = st.integers(0, 40)  # some are off the board
PLACES = st.lists(CELL, min_size=1, max_size=3).map(lambda cells: at(*cells))
WHERE = {"places": PLACES, "window": [{"top": "-3", "left": "-3", "cols": 6, "zoom": 0}]}
SIZE = {"rows": [4, 6, 7, 10**9], "cols": [6, 8]}
BOARD = {"cells": list(TILINGS), "surface": list(SURFACES), **SIZE}
GESTURE = [None, "one", "other"]
FILES = [
    b"x = 3, y = 3, rule = B3/S23:T8+2,6\nbo$2bo$3o!",
    b"#Life 1.06\n0 0\n1 0\n2 0\n90000 -70000",
    b"x = 3, y = 2, rule = LifeHistory\n3A$F!",
    b"#CXRLE Gen=5\nx = 3, y = 1, rule = 345/2/4:T0,8\nABC!",
    b"2 5  2 0 0 0 3  1 0 1 0 3",
    b"2 2 4\n0 # 4\n0 0 8",
    b"3o$?!?",
]
LOAD = action("load", name=["a.txt"], upload=FILES)
ACTIONS = {
    "life": [
        action("start", pattern=["soup", "glider", "empty", "nothing"], seed=[1, 2], **BOARD),
        action("change", rule=["B36/S23", "B0/S8", "brians-brain", "B3/S23:K8,6*", "B9"]),
        action("change", **{**BOARD, "surface": [*SURFACES, "unbounded"]}),
        action("step", steps=[1, 5], gesture=GESTURE),
        action("goto", generation=["0", "3", "40", "x"]),
        action("draw", alive=[True, False], gesture=GESTURE, **WHERE),
        action("stamp", stamp=["glider"], turns=[0, 1], **WHERE),
        action("select", gesture=GESTURE, **WHERE),
        action("alter", how=["turn", "mirror", "erase", "left", "down"]),
        action("paste", upload=[b"3o$o!", b"99o!", b"?"], **WHERE),
        *map(action, ["step_back", "rewind", "select_all", "copy"]),
    ],
    "maze": [
        action("start", walls=["thin", "block"], blank=[True, False], seed=[1, 2], **BOARD),
        action("draw", places=PLACES, wall=[True, False], gesture=GESTURE),
        action("entrance", cell=CELL),
        action("exit", cell=CELL),
        action("glue", surface=list(SURFACES)),
        action("walk", dx=[1, 0], dy=[1, 0]),
        action("walk", dx=[1, -1], dy=[0]),
        *map(action, ["rewind", "solve", "hint", "paths"]),
    ],
    "2048": [
        action("start", rows=[2, 3, 10**9], cols=[3], seed=[1, 2]),
        action("board", cells=list(TILINGS), surface=["plane", "torus"]),
        action("move", direction=["left", "right"]),
        action("move", direction=["up", "down", "up-left"]),
        action("auto", player=["greedy"], gesture=GESTURE),
        action("put", cell=st.integers(0, 9), tile=[0, 2, 3, 64]),
        action("place", cell=st.integers(0, 9)),
        action("placing", placing=[True, False]),
        action("clear"),
    ],
}
FIRST = {"life": {"rows": 6, "cols": 8}, "maze": {"rows": 4, "cols": 6}, "2048": {}}


def described(pattern):
    cells = pattern.live_cells().tolist()
    states = pattern.rule.states > 2 and pattern.array().tolist()
    about = pattern.generation, pattern.background, pattern.name, pattern.comments
    return cells, states, type(pattern.rule), pattern.rule.name, pattern.bounds, about


def snapshot(tab):
    """All that a state holds, read with none of the code that stores it."""
    state = tab.state
    if tab.game == "life":
        patterns = [state.pattern, state.start, *state.edits]
        return [*map(described, patterns), state.recipe, state.rules, state.boards]
    if tab.game == "maze":
        maze = state.maze
        arrays = [np.asarray(one).tolist() for one in (maze.openings, maze.blocked, maze.costs)]
        about = state.recipe, state.own, state.name
        return [maze.board, arrays, maze.entrance, maze.exits, state.walk, about]
    return [state.turns, state.seed, state.placing]


def machine_for(game):
    class History(RuleBasedStateMachine):
        """The model is a plain list of snapshots, and a place in it."""

        @initialize()
        def open(self):
            self.tab = DirectTab(game)
            self.tab.ask("start", seed=1, **FIRST[game])
            self.seen, self.place = [snapshot(self.tab)], 0
            self.gesture = None  # the one that made the present state

        @rule(request=st.one_of(*ACTIONS[game], LOAD), stopped=st.sampled_from([0, 0, 0, 1]))
        def act(self, request, stopped):
            name, fields = request
            before = self.tab.state
            self.tab.stopping = stopped
            worked = "result" in self.tab.reply(name, **fields)
            self.tab.stopping = False
            if self.tab.state is before:
                return
            assert worked
            gesture = fields.get("gesture") if name != "auto" else None  # each move counts
            self.place += not (gesture and gesture == self.gesture)
            self.seen[self.place :] = [snapshot(self.tab)]
            self.gesture = gesture

        @rule()
        def undo(self):
            self.tab.ask("undo")
            if self.place:
                self.place, self.gesture = self.place - 1, None

        @rule()
        def redo(self):
            self.tab.ask("redo")
            if self.place + 1 < len(self.seen):
                self.place, self.gesture = self.place + 1, None

        @rule(room=st.integers(0, 2), request=st.one_of(*ACTIONS[game]))
        def act_as_the_store_fills_up(self, room, request):
            self.tab.ask("link")
            stored = snapshot(self.tab)
            self.tab.store.room = room
            self.act(request, stopped=False)
            self.tab.ask("link")
            expected = stored if self.tab.unsaved else snapshot(self.tab)
            assert snapshot(self.tab.another(document=self.tab.name)) == expected
            self.tab.store.room = None

        @rule()
        def reopen(self):
            self.tab.dispatcher.save()
            self.tab, self.gesture = self.tab.another(document=self.tab.name), None

        @invariant()
        def the_state_is_the_models(self):
            assert snapshot(self.tab) == self.seen[self.place]

        def teardown(self):
            """Reopened, it goes all the way back and all the way forward."""
            if not hasattr(self, "tab"):
                return
            self.reopen()
            for step in [self.undo] * len(self.seen) + [self.redo] * len(self.seen):
                step()
                self.the_state_is_the_models()

    return History


@pytest.mark.parametrize("game", ACTIONS)
def test_undo_and_reopening_give_each_earlier_state_exactly(game):
    run_state_machine_as_test(
        machine_for(game), settings=settings(max_examples=40, stateful_step_count=25)
    )


def rows_of_cells():
    return (PatternState.of(Pattern.of([[1] * length])) for length in itertools.count(1))


@pytest.mark.parametrize(("limit", "most", "kept"), [("STATES", 3, 3), ("HISTORY_BYTES", 1, 1)])
def test_only_the_oldest_states_are_dropped_at_a_limit(monkeypatch, limit, most, kept):
    monkeypatch.setattr(limits, limit, Limit(most, ""))
    states = rows_of_cells()
    document = Document(next(states))
    for state in itertools.islice(states, 9):
        document = document.added(state)
    while document.can_undo:
        document = document.undone()
    assert document.state.pattern.population == 10 - kept
