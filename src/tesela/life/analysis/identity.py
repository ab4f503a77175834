"""What `identify` finds."""

from typing import Any, NamedTuple, Self


class Basics(NamedTuple):
    kind: str  # dies, still, oscillator, spaceship, settles, gun, puffer, rake, grows or unknown
    period: int | None = None
    shift: tuple[int, int] | None = None  # rows and columns in one period
    apgcode: str | None = None
    settles_at: int | None = None  # the generation from which it repeats
    steps: int = 0  # how many generations were looked at


class Identity(Basics):
    """What does not apply, or would take too long to measure, is None.

    Programs unpack it as a tuple of six, so what follows those is reached only by name.
    """

    name: str | None = None  # in the language in use
    speed: str | None = None  # such as c/4
    direction: str | None = None  # orthogonal, diagonal or oblique
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    mod: int | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    emits: dict[str, int] | None = None  # spaceships in each period, by apgcode
    leaves: dict[str, int] | None = None  # and what stays behind
    order: float | None = None  # the population grows as this power of time
    engines: "tuple[Identity, ...] | None" = None  # of a pattern that grows by several

    def having(self, **facts: Any) -> Self:
        """A copy with these facts, whether they are of the six or not."""
        basics = {name: facts.pop(name) for name in self._fields if name in facts}
        copy = self._replace(**basics)
        vars(copy).update(vars(self), **facts)
        return copy

    def facts(self) -> dict[str, Any]:
        return self._asdict() | {name: getattr(self, name) for name in Identity.__annotations__}
