"""For each parser: some good inputs, and what a user would do with one. See fuzz.py."""

from pathlib import Path

from tesela import Board, life
from tesela.geometry import SURFACES
from tesela.life.rules import NAMED_RULES
from tesela.render import picture
from tesela.render.text import as_text, fits_text

RULES = [
    *NAMED_RULES.values(),
    *["B013/S012V", "B4/SX3L", "2-a/3ik/4", "R2,C3,S2-5,7,B4,NC", "2,3,4,5,6", "MAPARYXfg"],
    *["B3/S23:T9+2,8", "B3/S23:K8*+1,7", "B3/S23:S7", "B2/S34H:T0,8", "B3/S23:P8,0", "B3/S2:C7,8"],
    *["B2/S3H:board1,klein,rectangle,8x8", "B3/S23:board1,torus,rectangle,8x8;8,0,1,0,0,1"],
]


def draw(thing, chance):
    scene = thing.scene()
    if fits_text(scene):
        as_text(scene)
    if chance.random() < 0.1:
        picture(scene, chance.choice(["png", "svg", "html"]))


def use_pattern(pattern, chance):
    small = max((pattern.box or [0])[2:], default=0) < 3000
    engine = chance.choice([None, None, "packed" if small else None, "hashlife"])
    later = life.run(pattern, chance.choice([0, 1, 2, 5]), engine=engine)
    draw(later, chance)
    format = chance.choice(["rle", "mc", "lif", "cells" if small else "rle"])
    assert life.parse(life.to_text(later, format)) == later
    if small and chance.random() < 0.2:
        life.identify(pattern, 6)
        next(iter(life.explain(pattern)))
        pattern.turned().mirrored()


def patterns():
    glider = life.load("glider")
    texts = [life.to_text(glider.with_rule("highlife"), f) for f in ("mc", "lif", "cells", "txt")]
    texts += [life.to_text(life.run(life.load("acorn", rule=rule), 3)) for rule in RULES[10:]]
    texts += [
        life.to_text(life.run(life.load("gosper-gun"), 200), "mc"),
        "#Life 1.05\n#D Two\n#R 23/3\n#P -1 -1\n.*\n*\n#P 4 5\n***\n",
        "#MCell 4.20\n#GAME Generations\n#RULE 2/2/30\n#BOARD 9x9\n#WRAP 1\n#L .A2B$aA3C\n",
        "[M2]\n#R 345/2/4\n#G 7\n1 1 2 0 3\n2 0 1 0 1\n",
        "x = 3, y = 2, rule = LifeHistory\nABC$2.E!",
        "xp15_4r4z4r4",
        "xq4_153y3153",
    ]

    def exercise(data, chance):
        Path("pattern").write_bytes(data)
        cells, surface = chance.choice(["square", "hex", "triangle"]), chance.choice([*SURFACES])
        board = Board.near(12, 12, cells=cells, surface=surface)
        options = chance.choice([{}, {}, {}, {"board": board}, {"board": board, "at": (9, 9)}])
        use_pattern(life.load("pattern", **options), chance)

    return [text.encode() for text in texts], exercise


def rules():
    def exercise(data, chance):
        cells = chance.choice([None, None, "square", "hex", "triangle"])
        use_pattern(life.load("r-pentomino", rule=data.decode("latin-1"), cells=cells), chance)

    return [rule.encode() for rule in RULES], exercise


TARGETS = {target.__name__: target for target in (patterns, rules)}
