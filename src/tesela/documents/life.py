"""A Life pattern being worked on."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from tesela.documents import limits
from tesela.documents.states import Fields, Parts, State
from tesela.geometry import Board
from tesela.life import Pattern, Rule
from tesela.life.bounds import Bounds, Tube
from tesela.life.formats import macrocell_nodes
from tesela.life.rules import as_rule
from tesela.life.rules.walls import base_of, with_walls
from tesela.life.storage.grid import Grid
from tesela.life.storage.regions import Region

OWN = "own"  # in place of a pattern's name, once it has been drawn on or opened from a file


class PatternRecipe(NamedTuple):
    """With the rule and the board, all that it takes to make a pattern again."""

    pattern: str = OWN
    seed: int = 0
    density: float = 35.0  # per cent


@dataclass(frozen=True, eq=False)
class PatternState(State):
    GAME = "life"

    pattern: Pattern
    start: Pattern  # where "Back to the start" leads
    recipe: PatternRecipe  # of the start
    # The pattern as the run began, and after each change on the way. Life cannot run backwards,
    # but any past generation follows from the last of these before it.
    edits: tuple[Pattern, ...]
    # What was used before other cells or another surface, so that changing back restores it.
    rules: tuple[tuple[str, str], ...] = ()  # cells, and the name of their rule
    boards: tuple[Board, ...] = ()

    @classmethod
    def of(cls, pattern: Pattern, recipe: PatternRecipe | None = None) -> Self:
        return cls(pattern, pattern, recipe or PatternRecipe(), (pattern,))

    @property
    def has_run(self) -> bool:
        return self.pattern.generation != self.start.generation

    @property
    def is_work(self) -> bool:
        return self.recipe.pattern == OWN or len(self.edits) > 1

    def begun(self, pattern: Pattern, recipe: PatternRecipe) -> Self:
        return replace(self, pattern=pattern, start=pattern, recipe=recipe, edits=(pattern,))

    def edited(self, pattern: Pattern) -> Self:
        """With other cells, or another rule or board. Once it has run, the start stays."""
        if not self.has_run:
            return self.begun(pattern, PatternRecipe())
        earlier = [one for one in self.edits if one.generation < pattern.generation]
        edits = (*earlier, pattern)[-limits.RUN_EDITS.most :]
        return replace(self, pattern=pattern, edits=edits)

    def origin_of(self, generation: int) -> Pattern:
        """The pattern to run, to reach this generation, which is not before the start."""
        known = [self.start, *self.edits, self.pattern]
        return [one for one in known if one.generation <= generation][-1]

    def reached(self, pattern: Pattern) -> Self:
        """At another generation. Going back leaves behind the edits made after it."""
        edits = tuple(one for one in self.edits if one.generation <= pattern.generation)
        edits = edits or (self.start,)
        if len(edits) == 1 and edits[0].generation == self.start.generation:
            return replace(self._starting_from(edits[0]), pattern=pattern)
        return replace(self, pattern=pattern, edits=edits)

    def _starting_from(self, first: Pattern) -> Self:
        """A change of rule or board moved the start too, and it is left behind with them."""
        return self.begun(first, self.recipe if first is self.start else PatternRecipe())

    def summary(self) -> Fields:
        pattern = self.pattern
        return {
            "name": pattern.name[:80],
            "pattern": OWN if self.is_work else self.recipe.pattern,
            "rule": pattern.rule.name[:40],
            "board": None if pattern.board is None else pattern.board.to_json(),
            "generation": str(pattern.generation),
            "population": str(pattern.region.population),
        }

    def encode(self, parts: Parts) -> Fields:
        def put(pattern: Pattern) -> str:
            return parts.put(lambda: _to_bytes(pattern), pattern)

        return {
            "pattern": put(self.pattern),
            "start": put(self.start),
            "edits": [put(one) for one in self.edits],
            "recipe": {**self.recipe._asdict(), "seed": str(self.recipe.seed)},
            "rules": dict(self.rules),
            "boards": [board.to_json() for board in self.boards],
        }

    @classmethod
    def decode(cls, fields: Fields, parts: Parts) -> Self:
        recipe = fields["recipe"]
        start = parts.get(fields["start"], _from_bytes)
        return cls(
            parts.get(fields["pattern"], _from_bytes),
            start,
            PatternRecipe(str(recipe["pattern"]), int(recipe["seed"]), float(recipe["density"])),
            tuple(parts.get(name, _from_bytes) for name in fields["edits"]) or (start,),
            tuple(fields["rules"].items()),
            tuple(map(Board.from_json, fields["boards"])),
        )


def rule_named(name: str, cells: str) -> Rule:
    """The rule whose `name` this is, even if only a file with walls can bring it."""
    base = base_of(name)
    return as_rule(name, cells) if base is None else with_walls(as_rule(base, cells))


def _to_bytes(pattern: Pattern) -> bytes:
    """A line of JSON, then the cells: planes of bits if they are dense, or else a macrocell tree.

    RLE would be far slower on a large soup, and this runs after every change.
    """
    region, bounds = pattern.region, pattern.bounds
    head: Fields = {
        "rule": pattern.rule.name,
        "cells": pattern.rule.cells,
        "board": bounds.to_json() if isinstance(bounds, Board) else None,
        "tube": bounds if isinstance(bounds, Tube) else None,
        "generation": pattern.generation,
        "name": pattern.name,
        "comments": pattern.comments,
        "background": pattern.background,
    }
    if isinstance(region, Grid):
        head["grid"] = [region.planes.shape, region.cols, region.top, region.left]
        cells = region.planes.astype("<u8").tobytes()
    else:
        cells = macrocell_nodes.write_nodes(region).encode()
    return json.dumps(head, default=int).encode() + b"\n" + cells


def _from_bytes(data: bytes) -> Pattern:
    line, _newline, cells = data.partition(b"\n")
    head = json.loads(line)
    return Pattern(
        _region(head, cells),
        rule_named(head["rule"], head["cells"]),
        _bounds(head),
        head["generation"],
        head["name"],
        tuple(head["comments"]),
        head["background"],
    )


def _region(head: Fields, cells: bytes) -> Region:
    if "grid" not in head:
        return macrocell_nodes.read_nodes(cells.decode())
    shape, cols, top, left = head["grid"]
    planes = np.frombuffer(cells, "<u8").reshape(shape)
    return Grid(planes.astype(np.uint64), cols, top, left)


def _bounds(head: Fields) -> Bounds:
    if head["board"]:
        return Board.from_json(head["board"])
    return Tube(*head["tube"]) if head["tube"] else None
