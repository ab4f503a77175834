"""Running a soup until it is ash. `compiled/soup_kernel.py` does the same, by the same timetable.

The population is noted every few generations. When it repeats, the next *window* of generations
is watched cell by cell, which proves that the soup is ash or shows that it is not yet.
"""

from typing import Any, NamedTuple

import numpy as np

from tesela.kernels import compilable
from tesela.life.analysis import ash
from tesela.life.engines.choice import SparseOrPacked
from tesela.life.pattern import Pattern
from tesela.life.storage.regions import Points

SAMPLE = 8  # generations between looks at the population
SETTLED, OUT_OF_TIME, EXPLODED = range(3)

_LONGEST_BEAT, _MOST_BEATS = 512, 24  # in samples; in a window
_LONGEST_WINDOW = 1024


class Patience(NamedTuple):
    """A soup is given up after this many generations, or at this population."""

    steps: int
    population: int


@compilable
def window_to_watch(populations: Any, now: int, failures: int) -> int:
    """How many samples long the next window is, or 0 if the population does not repeat.

    An oscillator's population can repeat sooner than it does, so each failure tries a longer one.
    """
    for beat in range(1, min(now // 4, _LONGEST_BEAT) + 1):
        back = 0
        while back <= 2 * beat and populations[now - back] == populations[now - back - beat]:
            back += 1
        if back > 2 * beat:
            return beat * (1 + failures % min(_MOST_BEATS, _LONGEST_WINDOW // beat))
    return 0


@compilable
def next_look(now: int) -> int:
    return now + 1 + now // 32


def settle(soup: Pattern, patience: Patience) -> tuple[int, list[ash.Cluster]]:
    """How the soup ends, and its ash if it settles."""
    engine = SparseOrPacked(soup)
    populations = np.zeros(patience.steps // SAMPLE + 1, np.int64)
    look = failures = window = 0
    watched: list[Points] = []
    for now in range(len(populations)):
        populations[now] = engine.population
        if engine.population > patience.population:
            return EXPLODED, []
        if window and len(watched) > window * SAMPLE:
            if courses := ash.courses_of(watched, soup.rule):
                return SETTLED, ash.clusters_of(courses[0])
            failures, window = failures + 1, 0
        if not window and now >= look:
            window, look = window_to_watch(populations, now, failures), next_look(now)
            watched = [engine.points]
        for _generation in range(SAMPLE):
            engine.advance(1)
            if window:
                watched.append(engine.points)
    return OUT_OF_TIME, []
