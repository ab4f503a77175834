"""Life's editor. static/life.js is the other half."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tesela import files, life
from tesela.documents.life import OWN, PatternRecipe, PatternState
from tesela.documents.positions import Spot, spot_of
from tesela.documents.running import LifeRunner
from tesela.documents.selection import Selection
from tesela.documents.states import Fields
from tesela.documents.stores import Store
from tesela.errors import InputError, LimitError, one_of
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import Pattern
from tesela.life.named import NAMED_PATTERNS
from tesela.life.placing import Place
from tesela.life.rules import NAMED_RULES
from tesela.life.scenes import grouped
from tesela.numbers import parse_count
from tesela.render import layout, wire
from tesela.web import limits, patterns, plane, replies, selecting, settings
from tesela.web.editor import Editor
from tesela.web.request import Request
from tesela.web.wrapping import wrapping

_FILMED = 100  # generations in a saved animation
_TURNS = {"square": 4, "hex": 6, "triangle": 2}
_ABOUT_LETTERS = 2000

_THOUSANDS = re.compile(r"(?<=\d)[,\s](?=\d{3}\b)")  # as the page itself writes them


class LifeEditor(Editor[PatternState]):
    KIND = PatternState
    ACTIONS = (
        *Editor.ACTIONS,
        *("look", "change", "step", "step_back", "goto", "rewind", "draw", "stamp", "explain"),
        *("select", "select_all", "deselect", "alter", "copy", "paste"),
    )

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._runner = LifeRunner()
        self._follower = plane.Follower()
        self._runs = 0  # each has its own curve of the population
        self._selection: tuple[Pattern, Selection] | None = None  # it lapses with that pattern
        self._drag: selecting.Drag | None = None

    @property
    def pattern(self) -> Pattern:
        return self.state.pattern

    def show(self, request: Request) -> wire.Data:
        turns = _TURNS[self.pattern.rule.cells]
        choices = {
            "patterns": _titles(),
            "rules": NAMED_RULES,
            "turns": [f"{turn * 360 // turns}°" for turn in range(turns)],
        }
        self._runs += 1
        self._follower.forget()
        return {**self.look(request), "choices": choices}

    def look(self, request: Request) -> wire.Data:
        pattern, board, selection = self.pattern, self.pattern.board, self.selection
        about = "\n".join([pattern.name, *pattern.comments]).strip()[:_ABOUT_LETTERS]
        return {
            "scene": wire.scene_data(pattern.scene())
            if board is not None
            else self._follower.scene_data(pattern, request),
            "chart": None if board is None else wrapping(board),
            "setup": self._setup(),
            "formats": _formats(),
            "generation": str(pattern.generation),
            "population": None if pattern.population is None else str(pattern.population),
            "about": about if self.state.recipe.pattern == OWN else "",
            "run": self._runs,
            "hasRun": self.state.has_run,
            "selection": selection and [str(edge) for edge in selection.frame],
        }

    def _setup(self) -> wire.Data:
        name, seed, density = PatternRecipe() if self.state.is_work else self.state.recipe
        soup = {"seed": str(seed), "density": f"{density:g}"} if name == "soup" else {}
        return {"pattern": name, **soup, **settings.fields_of(self.pattern)}

    def title(self, summary: Fields) -> str:
        titles = {**_titles(), "soup": _("Random soup"), "empty": _("Empty board")}
        name = titles.get(summary["pattern"]) or summary["name"] or _("Your pattern")
        where = replies.board_words(summary["board"]) if summary["board"] else _("Unbounded plane")
        counts = _("generation {generation}, population {population}").format(
            generation=grouped(int(summary["generation"])),
            population=grouped(int(summary["population"])),
        )
        return " · ".join([name, counts, summary["rule"], where])

    # Making and keeping.

    def made(self, request: Request) -> PatternState:
        if request.has("text"):
            return PatternState.of(patterns.parsed(request.text("text"), _("the link")))
        name = request.choice("pattern", ("soup", "empty", OWN, *NAMED_PATTERNS))
        density = request.number("density", 35, 0, 100)
        recipe = PatternRecipe("empty" if name == OWN else name, request.seed(), density)
        cells = request.text("cells") or None
        if name in NAMED_PATTERNS and not request.text("rule").partition(":")[0]:
            rule = patterns.named(name, cells=cells).rule
        else:
            rule = patterns.rule_in(request, cells)
        pattern = patterns.made(recipe, rule, patterns.bounds_in(request, rule))
        return PatternState.of(pattern, recipe)

    def parsed(self, contents: bytes, name: str) -> PatternState:
        return PatternState.of(patterns.parsed(files.decode(contents), name))

    def change(self, request: Request) -> wire.Data:
        self.add(settings.changed(self.state, request), request)
        return self.show(request)

    def save(self, request: Request) -> wire.Data:
        format = request.choice("format", _formats())
        if format in ("gif", "html"):
            return replies.picture_file("life", format, life.animate(self.pattern, _FILMED))
        if format in replies.PICTURES:
            return replies.picture_file("life", format, self.frame(request) or self.pattern)
        return replies.file("life", format, life.to_text(self.pattern, format))

    def link(self, request: Request) -> wire.Data:
        """It leads to the pattern as it was last changed, before it ran on."""
        if not self.state.is_work:
            return replies.link(self._setup())
        changed = self.state.edits[-1]
        with suppress(LimitError):
            limits.LINK_LETTERS.check(changed.region.population)  # before spelling them all out
            return replies.link(self._setup(), life.to_text(changed))
        return replies.partial_link(self._setup())

    # Running.

    def step(self, request: Request) -> wire.Data:
        steps = request.whole("steps", 1, 1, 10**6) << request.whole("power", 0, 0, 512)
        return self._go_to(self.pattern.generation + steps, request)

    def step_back(self, request: Request) -> wire.Data:
        earlier = max(self.pattern.generation - 1, self.state.start.generation)
        return self._go_to(earlier, request)

    def goto(self, request: Request) -> wire.Data:
        generation = parse_count(_THOUSANDS.sub("", request.text("generation")))
        limits.JUMP.check(generation - self.pattern.generation)
        return self._go_to(generation, request)

    def _go_to(self, generation: int, request: Request) -> wire.Data:
        if generation != self.pattern.generation:
            self.add(self._runner.at(self.state, generation), request)
        return self.look(request)

    def rewind(self, request: Request) -> wire.Data:
        if self.state.has_run:
            self.add(self.state.begun(self.state.start, self.state.recipe), request)
        return self.show(request)

    # Drawing.

    def draw(self, request: Request) -> wire.Data:
        places = self._places(request)
        self._edit(patterns.drawn(self.pattern, places, request.flag("alive")), request)
        return self.look(request)

    def stamp(self, request: Request) -> wire.Data:
        stamp = patterns.named(request.text("stamp"), self.pattern.rule)
        turned = stamp.turned(request.whole("turns", 0, 0, 5))
        self._edit(patterns.stamped(self.pattern, turned, self._places(request)[0]), request)
        return self.look(request)

    def _edit(self, pattern: Pattern, request: Request) -> None:
        own = self.state.recipe.pattern == OWN
        self.add(self.state.edited(pattern if own else replace(pattern, name="")), request)

    # The selection.

    @property
    def selection(self) -> Selection | None:
        pattern, selection = self._selection or (None, None)
        return selection if pattern is self.pattern else None

    def select(self, request: Request) -> wire.Data:
        """A drag from inside the selection moves it, and any other makes a new one."""
        spots = self._spots(request)
        if self._drag is None or not self._drag.goes_on(request):
            self._drag = selecting.Drag.begun(request, spots[0], self.selection)
        with suppress(InputError):  # cells that would fall off wait for the pointer to come back
            selection = self._drag.reaching(spots[-1], self.pattern)
            if self.selection is None or selection.frame != self.selection.frame:
                return self._hold(selection, request)
        return self.look(request)

    def select_all(self, request: Request) -> wire.Data:
        return self._hold(Selection.of_all(self.pattern), request)

    def deselect(self, request: Request) -> wire.Data:
        self._selection = None
        return self.look(request)

    def alter(self, request: Request) -> wire.Data:
        if self.selection is None:
            raise InputError(_("nothing is selected; drag over some cells first."))
        how = one_of(request.text("how"), selecting.ALTERATIONS, "how")
        return self._hold(selecting.ALTERATIONS[how](self.selection), request)

    def copy(self, request: Request) -> wire.Data:
        """The selection as RLE, or else the whole pattern."""
        return {"text": life.to_text(self.selection.piece if self.selection else self.pattern)}

    def paste(self, request: Request) -> wire.Data:
        """The cells of the upload, under this rule, floating round the place given."""
        piece = life.parse(files.decode(request.upload), _("pasted text"), rule=self.pattern.rule)
        return self._hold(Selection.pasted(self.pattern, piece, self._spots(request)[0]), request)

    def _hold(self, selection: Selection, request: Request) -> wire.Data:
        if selection.lifted is not None:
            self._edit(patterns.joined(selection.rest, selection.laid), request)
        self._selection = self.pattern, selection
        return self.look(request)

    # Explaining.

    def explain(self, request: Request) -> wire.Data:
        place, board = self._places(request)[0], self.pattern.board
        reply = self.reels(replies.shortened(life.explain(self.pattern, place)))
        return reply if board is None else {**reply, "focus": self._around(board, place)}

    def _around(self, board: Board, place: Place) -> list[float]:
        """The part of the board with a cell and its neighbours in it, even those across a seam."""
        cell = board.cell(*place)
        cells = np.append(board.around(cell, self.pattern.rule.offsets), cell)
        centres, (least, most) = layout.centres(board, cells[cells >= 0]), layout.extent(board)
        corners = centres.min(axis=0) - 5, centres.max(axis=0) + 5
        return np.clip(corners, least, most).ravel().tolist()

    def _places(self, request: Request) -> list[Place]:
        parts, board = request.parts("places"), self.pattern.board
        if board is None:
            cells = [part.whole("cell", 0, 0, 2 * limits.LIFE_CELLS.most) for part in parts]
            return plane.places_in(request.part("window"), cells)
        rows, cols = board.row_col([part.whole("cell", 0, 0, len(board) - 1) for part in parts])
        return list(zip(rows.tolist(), cols.tolist(), strict=True))

    def _spots(self, request: Request) -> list[Spot]:
        return [spot_of(self.pattern, place) for place in self._places(request)]


def _titles() -> dict[str, str]:
    return {name: _(title) for name, (title, *_rest) in NAMED_PATTERNS.items()}


def _formats() -> dict[str, str]:
    data = {"rle": "RLE", "mc": "Macrocell", "cells": _("Plain text"), "lif": "Life 1.06"}
    films = {
        format: _("{count} generations, as {format}").format(count=_FILMED, format=format.upper())
        for format in ("gif", "html")
    }
    return {**data, "txt": _("Table of 0 and 1"), **replies.PICTURES, **films}
