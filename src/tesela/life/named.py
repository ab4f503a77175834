"""Patterns that need no file. One without a rule takes the usual rule of its cells."""

from tesela.i18n import N_, _

_HEX, _HIGHLIFE = "B2/S34H", "B36/S23"
# For each name: a title, the runs, and the rule if it is not Conway's.
NAMED_PATTERNS: dict[str, tuple[str, ...]] = {
    "cell": (N_("Single cell"), "o"),
    "glider": (N_("Glider"), "bo$o$3o"),
    "handout-row": (N_("The handout's row"), "8ob5o3b3o6b7ob5o"),
    "handout-matrix": (N_("The handout's matrix"), "6bo$4bob2o$4bobo$4bo$2bo$obo"),
    "block": (N_("Block"), "2o$2o"),
    "beehive": (N_("Beehive"), "b2o$o2bo$b2o"),
    "blinker": (N_("Blinker"), "3o"),
    "toad": (N_("Toad"), "b3o$3o"),
    "beacon": (N_("Beacon"), "2o$2o$2b2o$2b2o"),
    "pulsar": (
        N_("Pulsar"),
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
    ),
    "pentadecathlon": (N_("Pentadecathlon"), "2bo4bo$2ob4ob2o$2bo4bo"),
    "lwss": (N_("Lightweight spaceship"), "bo2bo$o$o3bo$4o"),
    "r-pentomino": (N_("R-pentomino"), "b2o$2o$bo"),
    "acorn": (N_("Acorn"), "bo$3bo$2o2b3o"),
    "diehard": (N_("Diehard"), "6bo$2o$bo3b3o"),
    "gosper-gun": (
        N_("Gosper's glider gun"),
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
        "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
    ),
    "replicator": (N_("HighLife's replicator"), "2b3o$bo2bo$o3bo$o2bo$3o", _HIGHLIFE),
    "hex-p12": (N_("Hexagonal oscillator of period 12"), "b2o$o2$bo$3bo", _HEX),
    "hex-p48": (N_("Hexagonal oscillator of period 48"), "o$obo$2b2o$5bo", _HEX),
    "langtons-ant": (N_("Langton's ant"), "B$", "Langtons-Ant"),
    "wire-clock": (N_("A clock in WireWorld"), ".BA2C$C4.12C$.4C", "WireWorld"),
    "hex-ship": (N_("Hexagonal spaceship"), "bobo$o$3bo$obo2bo$4bo$3bo", "B245/S3H"),
    "hex-b0-ship": (N_("Hexagonal spaceship on a blinking background"), "o$3o$b2o$b2o", "B013/S1H"),
    "triangle-ship": (N_("Triangular spaceship"), "2bo$4o$b3o", "B46/S456L"),
    "triangle-small-ship": (N_("Small triangular spaceship"), "bo$3o$b2o", "B46/S24L"),
    "triangle-slow-ship": (N_("Slow triangular spaceship"), "4o$2bo$obo$bo", "B45/S134L"),
}


def named_text(name: str) -> str | None:
    """The RLE of a built-in pattern, however its name is cased or hyphenated."""
    if not (entry := NAMED_PATTERNS.get(name.lower().replace("_", "-").replace(" ", "-"))):
        return None
    title, runs, *rule = entry
    return "\n".join([f"#N {_(title)}", *(f"#r {text}" for text in rule), runs + "!"])
