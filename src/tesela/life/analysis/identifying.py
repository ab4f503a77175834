"""What a pattern is, or what becomes of it."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from tesela import progress
from tesela.geometry import Board
from tesela.i18n import _
from tesela.life import limits
from tesela.life.analysis import endings, measures, spreading
from tesela.life.analysis.codes import canonical_code
from tesela.life.analysis.common_names import common_name
from tesela.life.analysis.endings import MOST_CELLS, Settled
from tesela.life.analysis.identity import Identity
from tesela.life.analysis.lattice import is_by_scores, resting_background, speed
from tesela.life.analysis.machines import Machine, find_machines
from tesela.life.analysis.timeline import Repeat, Timeline
from tesela.life.formats import PatternLike, as_pattern
from tesela.life.pattern import Pattern
from tesela.life.rules import Rule
from tesela.life.running import Simulation, count_samples, samples
from tesela.life.storage import regions
from tesela.life.storage.regions import Points
from tesela.numbers import checked_count

_USUAL_STEPS, _USUAL_SECONDS, _USUAL_POPULATION = 100_000, 8.0, 500_000
_LOOK_AHEAD = 64  # generations past the last, to notice what began to repeat just before it
_LARGEST_CODE = 10**8  # cells in the boxes of all the phases


Ending = Repeat | Settled | list[Machine] | None


def identify(pattern: PatternLike, steps: int | None = None) -> Identity:
    """Run the pattern until it repeats, leaves only ash, or is seen to be an engine that recurs.

    Without `steps`, it gives up after 100,000 generations, or sooner if the pattern is large.

    >>> identify("glider")[:4]
    ('spaceship', 4, (1, -1), 'xq4_153')
    >>> gun = identify("gosper-gun")
    >>> gun.kind, gun.period, gun.emits
    ('gun', 30, {'xq4_153': 1})
    """
    pattern, steps = as_pattern(pattern), _checked(steps)
    if pattern.board is not None:
        found = _on_board(pattern, pattern.board, steps)
    else:
        found = _on_plane(Timeline(pattern), steps)
    if found.settles_at is None:
        return found
    return found.having(settles_at=pattern.generation + found.settles_at)


def ash_of(pattern: Pattern, steps: int | None) -> list[str] | None:
    """The apgcode of each object that a pattern leaves on the plane, if it settles."""
    timeline = Timeline(pattern)
    ending = _follow(timeline, _checked(steps))
    if isinstance(ending, Repeat):
        ending = endings.find_ash(timeline, ending.period, ending.first + ending.period)
    return list(endings.objects_in(timeline, ending)) if isinstance(ending, Settled) else None


def _checked(steps: int | None) -> int | None:
    if steps is not None:
        steps = checked_count(steps, "steps", 0)
        limits.CURVE_POINTS.check(count_samples(steps, 1))
    return steps


def _on_board(pattern: Pattern, board: Board, steps: int | None) -> Identity:
    most = min(_USUAL_STEPS, 10**10 // len(board)) if steps is None else steps
    seen: dict[bytes, int] = {}
    for now, moment in enumerate(samples(Simulation(pattern), most, 1)):
        grid = regions.as_grid(moment.pattern().region, (0, 0, board.rows, board.cols))
        depth = regions.highest_state(grid).bit_length()
        first = seen.setdefault(hashlib.sha256(grid.planes[:depth].tobytes()).digest(), now)
        if first < now:
            found = _repeating(first, now - first, None, not grid.population)
            if found.kind != "oscillator" or now * len(board) > MOST_CELLS:
                return found
            moments = samples(Simulation(pattern), now, 1)
            return _with_activity(found, [_board_cells(each.pattern()) for each in moments])
    return Identity("unknown", steps=most)


def _board_cells(pattern: Pattern) -> Points:
    array = pattern.array()
    rows, cols = np.array(array.nonzero(), np.int64)  # in a browser, indices have only 32 bits
    return Points(rows, cols, array[rows, cols])


def _repeating(first: int, period: int, shift: tuple[int, int] | None, empty: bool) -> Identity:
    if empty and period == 1:
        return Identity("dies", settles_at=first, steps=first + 1)
    moves = shift is not None and any(shift)
    kind = "spaceship" if moves else "still" if period == 1 else "oscillator"
    return Identity("settles" if first else kind, period, shift, None, first, first + period)


def _looks(steps: int) -> Iterator[int]:
    """The generations at which to look for an ending."""
    now = 64
    while now < steps:
        yield now
        now += 32 + now // 64 * 8
    yield steps


def _follow(timeline: Timeline, steps: int | None) -> Ending:
    """Run a pattern until its ending is proved, or for as long as is allowed."""
    most, seconds = (_USUAL_STEPS, _USUAL_SECONDS) if steps is None else (steps, math.inf)
    crowd = _USUAL_POPULATION + 2 * timeline.populations[0] if steps is None else math.inf
    next_machines = 0
    for goal in _looks(most):
        with progress.stage(_("generations"), timeline.now, most):
            timeline.extend(goal, seconds)
            if ending := _ending(timeline):
                return ending
            is_last = (
                goal == most or timeline.seconds >= seconds or timeline.populations[-1] > crowd
            )
            if (goal >= next_machines or is_last) and (lag := _steady_gain(timeline)):
                if machines := find_machines(timeline, lag):
                    return machines
                next_machines = goal * 3 // 2  # a failure is costly
        if is_last:
            break
    return None


def _ending(timeline: Timeline) -> Repeat | Settled | None:
    if timeline.repeat or timeline.pattern.bounds is not None:
        return timeline.repeat
    lag = endings.beat(timeline.populations)
    if not lag:
        return None
    return endings.find_repeat(timeline, lag) or endings.find_ash(timeline, lag, timeline.now)


def _steady_gain(timeline: Timeline) -> int:
    """A lag over which the population always gains, or 0."""
    if timeline.pattern.bounds is not None or not is_by_scores(timeline.rule):
        return 0
    lag = endings.beat(timeline.populations, 2)
    return lag if timeline.populations[-1] > timeline.populations[-1 - lag] else 0


def _on_plane(timeline: Timeline, steps: int | None) -> Identity:
    ending = _follow(timeline, steps)
    now = timeline.now
    if isinstance(ending, list):
        return _made_by([_engine(machine, timeline.rule, now) for machine in ending])
    unknown = Identity("unknown", steps=now).having(
        order=spreading.measured_order(timeline.populations)
    )
    if ending is None and timeline.pattern.bounds is None:
        if order := spreading.growth_order(timeline):
            return Identity("grows", steps=now).having(order=order)
        if now == steps:
            timeline.extend(now + _LOOK_AHEAD)
            ending = _ending(timeline)
    allowed = math.inf if steps is None else steps  # a proof runs ahead, and that does not count
    if isinstance(ending, Repeat) and ending.first + ending.period <= allowed:
        return _described(_repeating(*ending, empty=not timeline.populations[-1]), timeline)
    if isinstance(ending, Settled):
        since, period = endings.settled_since(timeline, ending), endings.resting_period(ending)
        if since + period <= allowed:
            return Identity("settles", period, settles_at=since, steps=now)
    return unknown


def _engine(machine: Machine, rule: Rule, steps: int) -> Identity:
    kind, period, shift, emits, leaves = machine
    found = Identity(kind, period, shift, steps=steps).having(emits=emits, leaves=leaves, order=1.0)
    return _with_speed(found, rule)


def _made_by(engines: list[Identity]) -> Identity:
    if len(engines) == 1:
        return engines[0]
    return Identity("grows", steps=engines[0].steps).having(order=1.0, engines=tuple(engines))


def _with_speed(found: Identity, rule: Rule) -> Identity:
    if not (found.period and found.shift and any(found.shift)):
        return found
    how_fast, direction = speed(rule.cells, found.shift, found.period)
    return found.having(speed=how_fast, direction=direction)


def _with_activity(found: Identity, phases: Sequence[Points]) -> Identity:
    found = found.having(heat=measures.heat(phases))
    if found.kind == "spaceship":
        return found
    volatility, strict = measures.volatilities(phases)
    return found.having(volatility=volatility, strict_volatility=strict)


def _described(found: Identity, timeline: Timeline) -> Identity:
    """A still life, an oscillator or a ship, with its code and its measures."""
    pattern, rule, period = timeline.pattern, timeline.rule, found.period or 0
    if pattern.bounds is None:  # round a tube, the shift is only part of the motion
        found = _with_speed(found, rule)
    if found.kind not in ("still", "oscillator", "spaceship") or not all(timeline.populations):
        return found
    if not is_by_scores(rule) or period * max(timeline.populations) > MOST_CELLS:
        return found
    phases = list(islice(timeline.every(0, 1), period + 1))
    if timeline.background(0) == timeline.background(1):
        found = _with_activity(found, phases)
    if pattern.bounds is not None:
        return found
    least, most = (None, None) if pattern.background else measures.rule_range(phases, rule)
    found = found.having(mod=measures.mod(phases, rule), min_rule=least, max_rule=most)
    background = resting_background(rule)
    resting = [phases[now] for now in range(period) if timeline.background(now) == background]
    rows, cols = regions.enclosing(pattern.box)[2:]
    if not resting or rows * cols * period > _LARGEST_CODE:
        return found
    code = canonical_code(resting, period, found.kind == "spaceship", rule)
    return found.having(apgcode=code, name=common_name(code, rule))
