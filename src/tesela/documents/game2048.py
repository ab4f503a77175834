"""A game of 2048 being played or set up.

Its moves are turns. Besides the game's own there are two kinds that are made by hand: a slide
with no new tile yet, and a change of one cell, which has no direction.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, Self

import numpy as np

from tesela import rng
from tesela.documents.states import Fields, Parts, State
from tesela.errors import InputError
from tesela.game2048.game import Game, Turn
from tesela.game2048.position import Position
from tesela.game2048.rules import Rules
from tesela.i18n import _

_TURNS_IN_A_PART = 256  # so that a move rewrites only the end of a long game
_NO_CELL = -1


@dataclass(frozen=True, eq=False)
class GameState(State):
    GAME = "2048"

    opening: Position
    seed: int
    placing: bool = False  # whether the player places each new tile, to follow another game

    @classmethod
    def of(cls, game: Game) -> Self:
        made = len(game.turns) - 1
        while game.redo():
            pass
        opening, *moves = game.turns
        for _turn in moves[made:]:
            game.undo()
        return cls(opening.position, game.seed, moves=tuple(moves), made=made)

    @property
    def rules(self) -> Rules:
        return self.opening.rules

    @cached_property
    def turns(self) -> list[Turn]:
        return [Turn(self.opening), *self.moves[: self.made]]

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def move_count(self) -> int:
        return sum(bool(turn.direction) for turn in self.turns)

    @cached_property
    def last_by_hand(self) -> int:
        """The number of the last turn that was made by hand, or 0."""
        numbers = range(self.made, 0, -1)
        return next((number for number in numbers if not _is_played(self.turns[number])), 0)

    @property
    def is_work(self) -> bool:
        return bool(self.moves) or self.opening != Game(self.rules, seed=self.seed).position

    @property
    def tile_due(self) -> bool:
        return self.placing and bool(self.turn.direction) and self.turn.spawned is None

    @property
    def over(self) -> bool:
        """An empty board that is being filled in has no move either, but has not ended."""
        position = self.turn.position
        return not (position.legal_moves or self.tile_due) and position.largest > 0

    @property
    def just_won(self) -> bool:
        if not self.turn.direction:
            return False
        return self.turns[-2].position.largest < self.rules.goal <= self.turn.position.largest

    def game(self) -> Game:
        """The game since the board was last changed by hand, which a seed can play again."""
        first, *played = self.turns[self.last_by_hand :]
        undone = list(takewhile(_is_played, self.undone_moves))
        game = Game(seed=self.seed, start=first.position)
        game.turns += [turn._replace(score=turn.score - first.score) for turn in played + undone]
        for _turn in undone:
            game.undo()
        return game

    # Each of these gives the turn that comes next.

    def slide(self, direction: str) -> Turn | None:
        """None if nothing would move."""
        self.require_tile()
        if self.placing:
            position, gained, moved = self.turn.position.move(direction)
            name = self.rules.direction_name(direction)
            return Turn(position, self.turn.score + gained, name) if moved else None
        game = Game(seed=self.seed, start=self.turn.position)
        game.turns = self.turns[self.last_by_hand :]  # their number decides the new tile
        return game.turns[-1] if game.move(direction) else None

    def require_tile(self) -> None:
        if self.tile_due:
            raise InputError(_("first place the new tile, on an empty cell."))

    def put(self, cell: int, tile: int) -> Turn:
        """Set a cell to this tile, or empty it with 0."""
        if cell in self.rules.stone_cells:
            raise InputError(_("that cell is a stone; choose another."))
        rows = self.turn.position.rows
        row, col = self.rules.row_col(cell)
        rows[row][col] = tile
        return Turn(Position(rows, self.rules), self.turn.score)

    def place(self, cell: int, tile: int | None = None) -> Turn:
        """Put the new tile on an empty cell; or change the one just put, from 2 to 4 and back."""
        there = self.turn.position.values[cell]
        just_put = not self.turn.direction and self.turn.spawned == cell
        if not just_put and not self.tile_due:
            raise InputError(_("no new tile is due; make a move first."))
        if not just_put and there:
            raise InputError(_("that cell has a tile; choose an empty one."))
        tile = tile or (4 if there == 2 else 2)
        return self.put(cell, tile)._replace(spawned=cell)

    def cleared(self) -> Self:
        empty = Position.of_ranks([0] * len(self.rules.board), self.rules)
        return replace(self, opening=empty, moves=(), made=0, inherited=0)

    # Storing.

    def summary(self) -> Fields:
        return {
            "board": self.rules.board.to_json(),
            "score": self.turn.score,
            "moves": self.move_count,
            "played": self.is_work,
        }

    def encode(self, parts: Parts) -> Fields:
        names = []
        for first in range(0, len(self.moves), _TURNS_IN_A_PART):
            turns = self.moves[first : first + _TURNS_IN_A_PART]
            owner = turns[-1].position if len(turns) == _TURNS_IN_A_PART else None
            names.append(parts.put(partial(_to_bytes, turns, self.rules), owner))
        return {
            "rules": self.rules.to_json(),
            "seed": str(self.seed),
            "opening": self.opening.rows,
            "turns": names,
            "placing": self.placing,
        }

    @classmethod
    def decode(cls, fields: Fields, parts: Parts) -> Self:
        """Each turn is stored whole, so a long game opens without being played again."""
        rules = Rules.from_json(fields["rules"])
        runs = (parts.get(name, partial(_from_bytes, rules)) for name in fields["turns"])
        moves = tuple(turn for run in runs for turn in run)
        opening = Position(fields["opening"], rules)
        seed = rng.seed_or_new(int(fields["seed"]))
        return cls(opening, seed, bool(fields["placing"]), moves=moves)


def _is_played(turn: Turn) -> bool:
    """Whether it is the game's own: a slide, and a new tile that the seed chose."""
    return bool(turn.direction) and turn.spawned is not None


def _turn_type(rules: Rules) -> np.dtype[Any]:
    ranks = ("ranks", "u1", (len(rules.board),))
    return np.dtype([ranks, ("score", "<u8"), ("direction", "u1"), ("spawned", "<i4")])


def _to_bytes(turns: tuple[Turn, ...], rules: Rules) -> bytes:
    directions = ("", *rules.directions)
    rows = [
        (position.cell_ranks, score, directions.index(name), _NO_CELL if cell is None else cell)
        for position, score, name, cell in turns
    ]
    return np.array(rows, _turn_type(rules)).tobytes()


def _from_bytes(rules: Rules, data: bytes) -> list[Turn]:
    directions = ("", *rules.directions)
    turns = []
    for ranks, score, direction, cell in np.frombuffer(data, _turn_type(rules)).tolist():
        spawned = None if cell == _NO_CELL else cell
        turns.append(Turn(Position.of_ranks(ranks, rules), score, directions[direction], spawned))
    return turns
