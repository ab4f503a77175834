"""A rule that may treat every state in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tesela.life.rules.neighbourhoods import Neighbourhood
from tesela.life.rules.rule import Rule
from tesela.life.rules.tables.diagram import Diagram


@dataclass(frozen=True, repr=False)
class TableRule(Rule):
    """It has no scores, so `birth` and `survival` are empty: its diagram decides."""

    diagram: Diagram = field(kw_only=True)

    def next_states(
        self, states: NDArray[np.uint8], neighbours: Sequence[NDArray[np.uint8]]
    ) -> NDArray[np.uint8]:
        return self.diagram.next_states(states, neighbours)

    def deciding(self, state: int) -> str:
        return "table"

    def next_background(self, background: int) -> int:
        node = 0
        for layer in self.diagram.layers:
            node = layer[node, background]
        return int(node > 0)


def rule_of(name: str, around: Neighbourhood, diagram: Diagram) -> Rule:
    """The rule that follows a diagram. With two states it gets scores, which run far faster."""
    if diagram.states > 2:
        nothing: frozenset[int] = frozenset()
        return TableRule(name, around, nothing, nothing, diagram.states, False, diagram=diagram)
    scores = np.arange(2**around.size, dtype=np.uint32)
    neighbours = [scores >> place & 1 for place in range(around.size)]
    lives = (diagram.next_states(np.full_like(scores, state), neighbours) for state in (0, 1))
    birth, survival = (frozenset(np.flatnonzero(half).tolist()) for half in lives)
    return Rule(name, around, birth, survival, totalistic=False)
