"""The rule tables that need no file. Their states are numbered as in Golly, so its patterns run."""

from collections.abc import Iterator

from tesela.i18n import _

_WHITE, _BLACK = 0, 1
_HEADINGS = range(4)  # north, east, south, west


def _wireworld() -> Iterator[str]:
    """Brian Silverman's circuits."""
    yield from ("@TABLE", "n_states:4", "neighborhood:Moore", "symmetries:permute")
    anything = [f"any{place}" for place in range(8)]
    quiet = [f"quiet{place}" for place in range(7)]
    yield from (f"var {name}={{0,1,2,3}}" for name in anything)
    yield from (f"var {name}={{0,2,3}}" for name in quiet)
    yield ",".join(["1", *anything, "2"])  # a head becomes a tail
    yield ",".join(["2", *anything, "3"])  # a tail becomes wire
    yield ",".join(["3", "1", *quiet, "1"])  # wire takes the signal from one head
    yield ",".join(["3", "1", "1", *quiet[1:], "1"])  # or from two
    yield from ("@COLORS", "0 48 48 48", "1 0 128 255", "2 255 255 255", "3 255 128 0")
    yield from _named([_("empty"), _("electron head"), _("electron tail"), _("wire")])


def _ant(colour: int, heading: int) -> int:
    return 2 + 4 * colour + heading % 4


def _langtons_ant() -> Iterator[str]:
    """An ant turns right on white and left on black, flips its cell, and steps forward.

    Ants that step onto the same cell destroy each other.
    """
    yield from ("@TABLE", "n_states:10", "neighborhood:vonNeumann", "symmetries:none")
    # The ants that leave the neighbour on each side for this cell: they head the opposite way.
    coming = [{_ant(_WHITE, side + 1), _ant(_BLACK, side + 3)} for side in _HEADINGS]
    for side in _HEADINGS:
        yield _variable(f"coming{side}", coming[side])
        yield _variable(f"other{side}", set(range(10)) - coming[side])
        yield _variable(f"any{side}", set(range(10)))
    for colour in _WHITE, _BLACK:
        flipped = {_ant(1 - colour, heading) for heading in _HEADINGS}
        yield _variable("cell", {colour} | flipped)  # those about to have this colour
        for side in _HEADINGS:
            around = [f"{'coming' if one == side else 'other'}{one}" for one in _HEADINGS]
            yield ",".join(["cell", *around, str(_ant(colour, side + 2))])
        yield f"cell,any0,any1,any2,any3,{colour}"
    yield from ("@COLORS", "230 60 30 230 60 30", "0 255 255 255", "1 30 30 30")
    colours, ways = [_("white"), _("black")], [_("north"), _("east"), _("south"), _("west")]
    ant = _("ant on {colour}, heading {way}")
    yield from _named(colours + [ant.format(colour=c, way=way) for c in colours for way in ways])


def _variable(name: str, states: set[int]) -> str:
    return f"var {name}={{{','.join(map(str, sorted(states)))}}}"


def _named(names: list[str]) -> list[str]:
    return ["@NAMES", *(f"{state} {name}" for state, name in enumerate(names))]


_TABLES = {"WireWorld": _wireworld, "Langtons-Ant": _langtons_ant}
BUILT_IN_TABLES = {name.lower(): name for name in _TABLES}


def text_of(name: str) -> str:
    return "\n".join(_TABLES[name]())
