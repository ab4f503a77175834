"""A rule in any notation is two sets of scores: one for birth and one for survival.

A rule that tells more than live from dead is a `TableRule` instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tesela.life.rules.neighbourhoods import Neighbourhood, WeightedNeighbourhood

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Rule:
    """A dead cell is born, and a live one survives, when its score is in the matching set.

    In a totalistic rule the score is the number of live neighbours, or the sum of their weights.
    In any other, bit i of the score says whether neighbour i is live. With more than two states,
    a cell that does not survive fades through the others; only state 1 is live.
    """

    name: str = field(compare=False)
    neighbourhood: Neighbourhood
    birth: frozenset[int]
    survival: frozenset[int]
    states: int = 2
    totalistic: bool = True
    state_weights: tuple[int, ...] = ()  # what each state adds to a score, if not only 1 counts
    # For each state, if the rule gives them. An empty name is none.
    colours: tuple[Colour, ...] = field(default=(), compare=False)
    state_names: tuple[str, ...] = field(default=(), compare=False)
    is_from_table: bool = field(default=False, compare=False)
    # The .rule text to save with a pattern, if the name alone might not find the rule again.
    source: str = field(default="", compare=False)
    # For each state, 1 if it is part of the population. Without this, all are but state 0.
    liveness: tuple[int, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"parse_rule({self.name!r})"

    @property
    def cells(self) -> str:
        return self.neighbourhood.cells

    @property
    def offsets(self) -> NDArray[np.int64]:
        return self.neighbourhood.offsets

    @property
    def radius(self) -> int:
        return self.neighbourhood.radius

    @property
    def spans(self) -> tuple[int, ...]:
        return self.neighbourhood.spans

    @property
    def is_weighted(self) -> bool:
        """Whether it has a shape or weights that the engines which work on bits do not know."""
        return isinstance(self.neighbourhood, WeightedNeighbourhood) or bool(self.state_weights)

    @cached_property
    def weights(self) -> NDArray[np.int32]:
        """What each live neighbour adds to the score."""
        if self.totalistic:
            return self.neighbourhood.weights
        return 1 << np.arange(self.neighbourhood.size, dtype=np.int32)

    @cached_property
    def top_score(self) -> int:
        """The score of a cell whose neighbours are all live."""
        return int(self.weights.sum())

    @cached_property
    def lives(self) -> NDArray[np.bool_]:
        """Whether a cell is live next, by whether it is live now and by its score.

        A score below 0, which negative weights can make, counts from the end.
        """
        heaviest = np.ptp([0, *(self.state_weights or [1])])
        reach = int(heaviest) * int(np.abs(self.weights).sum())
        has_negatives = self.weights.min(initial=0) < 0 or bool(self.state_weights)
        table = np.zeros((2, reach * (1 + has_negatives) + 1), bool)
        table[0, list(self.birth)] = table[1, list(self.survival)] = True
        return table

    def next_states(
        self, states: NDArray[np.uint8], neighbours: Sequence[NDArray[np.uint8]]
    ) -> NDArray[np.uint8]:
        """What cells become, given an array of states for each neighbour."""
        scores = np.zeros(states.shape, np.int32)
        for theirs, weight in zip(neighbours, self.weights, strict=True):
            scores += self.counted(theirs) * weight
        return self.apply(states, scores)

    def counted(self, states: NDArray[np.uint8]) -> NDArray[np.integer]:
        """What each cell is worth to a neighbour's score, before the weights: 1 if it is live."""
        if self.state_weights:
            return np.array(self.state_weights, np.int32)[states]
        return (states == 1).view(np.uint8)

    def apply(self, states: NDArray[np.uint8], scores: NDArray[np.integer]) -> NDArray[np.uint8]:
        """The next states of cells that have these states and scores."""
        if self.states == 2:
            return self.lives[states, scores].view(np.uint8)
        lives = self.lives[np.minimum(states, 1), scores] & (states <= 1)
        fades = (states > 0) & (states < self.states - 1)
        faded = fades * (states + np.uint8(1))  # the last state gives way to 0
        return np.where(lives, np.uint8(1), faded)

    def deciding(self, state: int) -> str:
        """Which part of the rule decides what becomes of a cell in this state."""
        return {0: "birth", 1: "survival"}.get(state, "fade")

    def next_background(self, background: int) -> int:
        """What a plane becomes when all its cells are dead (0), or all are live (1)."""
        return int(self.top_score in self.survival if background else 0 in self.birth)

    def background_after(self, background: int, steps: int) -> int:
        for _step in range(min(steps, 2 + steps % 2)):  # by then it is steady, or it blinks
            background = self.next_background(background)
        return background
