"""For each parser: some good inputs, and what a user would do with one. See fuzz.py."""

import io
import json
import logging
import tempfile
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from tesela import Board, game2048, life, maze
from tesela.documents.stores import MemoryStore
from tesela.files import read_text
from tesela.game2048.formats.boards import parse_positions
from tesela.geometry import SURFACES
from tesela.lab.classroom import moodle
from tesela.lab.classroom.roster import roster
from tesela.lab.classroom.unpacking import Unpacker
from tesela.lab.exercises.rubrics import Rubric
from tesela.lab.running import sources
from tesela.life.rules import NAMED_RULES
from tesela.maze.formats import FORMATS
from tesela.maze.scenarios import run_scenarios
from tesela.render import picture, wire
from tesela.render.text import as_text, fits_text
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request

CASES = Path(__file__).resolve().parents[1] / "tests" / "cases"
NAMES_IN_A_CLASS = ("a.csv", "a.m", "a.py", "a.ipynb", "a.pas")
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
        "x = 5, y = 3, rule = B36/S23Super\n2.F$.3A$BC.EF!",
        "> [code]#N One x = 3, y = 3, rule = B3/S23 bo$2bo$3o![/code]",
        "array([[0, 1, 0],\n [1, 0, 0],\n [1, 1, 1]], dtype=uint8)",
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


def mazes():
    small, large = (maze.generate(Board(side), seed=1, braid=0.3) for side in (3, 90))
    files = [maze.to_bytes(one, format) for one in (small, large) for format in FORMATS[:-3]]
    files += [maze.to_bytes(small, format) for format in FORMATS[-3:]] * 2
    for cells, surface in ("hex", "klein"), ("triangle", "sphere"), ("square", "projective"):
        made = maze.generate(Board.near(4, 4, cells=cells, surface=surface), seed=1)
        files.append(maze.to_bytes(made))
    files.append(maze.to_bytes(maze.from_array([[2, 0], [1, 3]], costs=[[1, 2], [3, 4]])))
    files.append(b"version 1\n0\tsmall.map\t7\t7\t1\t1\t5\t5\t8.0\n")
    files += [(CASES / name).read_bytes() for name in ("maze-box.txt", "grey-wall.png")] * 2
    files += [b"m = [[1, 2, 1],\n [1, 0, 3]]", b"['#S#', '# E']", b"255 0 255\n255 255 255"]
    maze.save(small, "small.map")
    drawn = Image.fromarray(np.kron(maze.to_array(small) != 1, np.ones((4, 4), bool)))
    drawn.paste(1, (4, 0, 8, 4))
    drawn.paste(1, (20, 24, 24, 28))
    for format in ("BMP", "GIF", "JPEG"):  # damage to a PNG seldom gets past its checksums
        drawn.convert("L").save(out := io.BytesIO(), format)
        files.append(out.getvalue())

    def exercise(data, chance):
        Path("maze").write_bytes(data)
        if data.startswith(b"version"):
            run_scenarios("maze")
        board = chance.choice([{}, {}, {"surface": chance.choice([*SURFACES])}, {"cells": "hex"}])
        read = maze.load("maze", **board)
        solution = maze.solve(read, method=chance.choice(maze.SOLVERS))
        if len(read.board) < 1000:
            draw(chance.choice([solution, maze.build_tree(read)]), chance)
            assert bool(maze.count_paths(read)) == bool([*maze.paths(read, 1)])
        if chance.random() < 0.2:
            ends = read.places([read.entrance, (*read.exits, read.entrance)[0]])
            maze.Router(read, diagonal=read.board.cells == "square").solve(*ends)
        if not board and data.startswith((b"BM", b"GIF", b"\xff\xd8", b"\x89PNG")):
            maze.draw_on_picture(data, solution)
        assert np.array_equal(maze.parse(maze.to_bytes(read)).openings, read.openings)
        maze.to_bytes(read, chance.choice(FORMATS))

    return files, exercise


BOARDS_2048 = [
    Board(4),
    Board(2, 3),
    Board(2, cells="hex", shape="hexagon"),
    Board(4, surface="klein"),
]


def use_game(game, player, chance):
    for _game in game2048.play_on(game, player, 3):
        pass
    draw(game, chance)
    assert game2048.parse(game2048.to_text(game)).position == game.position


def saves():
    texts = ["2 0 8 2/0 4 0 2/4 0 2 2/0 8 2 2", "[[2, 65536], [0, 4]]", "Board\n2;4;.\n0;2;2\n"]
    texts += [path.read_text("utf-8") for path in sorted(CASES.glob("tiles-*"))]
    texts += ["0x01b0110210201301", "2 # 0\n# 4 4", "2 0/0 4\n4 0/0 2", "[[[2, 0]], [[0, 4]]]"]
    texts.append('{"grid": {"cells": [[{"value": 2}, null], [null, {"value": 4}]]}}')
    for board in BOARDS_2048:
        for moves in (0, 4):
            game = game2048.Game(board, seed=1)
            list(game2048.play_on(game, "greedy", moves))
            game.undo()
            texts.append(game2048.to_text(game))

    def exercise(data, chance):
        Path("save").write_bytes(data)
        if data.startswith(b"{") and b"version" in data and chance.random() < 0.8:
            game = game2048.load("save")
        elif chance.random() < 0.3:
            game = game2048.Game(start=[*parse_positions(read_text("save"), "save")][-1])
        else:
            game = game2048.Game(start=game2048.load_position("save"))
        name = chance.choice(["greedy", "expectimax", "default"])
        use_game(game, game2048.player(name, game.rules), chance)
        game2048.review(game, "greedy")

    return [text.encode() for text in texts], exercise


def weights():
    """A sample is a whole archive, or else a header, which is zipped again with its weights."""
    samples, members = [], []
    for board in BOARDS_2048:
        network = game2048.Network(board, [(1, 2), (2, 3, 4)])
        game2048.train(games=3, network=network, seed=1, jobs=1).save_checkpoint("good")
        with zipfile.ZipFile("good") as archive:
            members.append({name: archive.read(name) for name in archive.namelist()})
        samples += [Path("good").read_bytes(), *[members[-1]["header.json"]] * 3]

    def exercise(data, chance):
        Path("weights").write_bytes(data)
        if not data.startswith(b"PK"):
            like = max(members, key=lambda one: one["header.json"][-90:] == data[-90:])
            with zipfile.ZipFile("weights", "w") as archive:
                for name, contents in (like | {"header.json": data}).items():
                    archive.writestr(name, contents)
        network = game2048.load_network("weights")
        player = game2048.player("ntuple", network.rules, weights=network, depth=2)
        use_game(game2048.Game(network.rules, seed=1), player, chance)
        game2048.train(games=5, network=network, jobs=1, checkpoint="weights").save("again")

    return samples, exercise


def requests():
    """A sample is some requests from one tab, a line each."""

    def line(game, action, **fields):
        return json.dumps({"game": game, "action": action, **fields}).encode()

    size, places = {"rows": 8, "cols": 10, "seed": 1}, [{"cell": 12, "side": 1}, {"cell": 13}]
    window = {"top": "0", "left": "-4", "cols": 9, "zoom": 0}
    boards = [{"cells": "hex", "surface": "klein"}, {"cells": "triangle"}, {"surface": "torus"}]
    starts = {
        "life": [*boards, {"pattern": "acorn", "surface": "unbounded"}, {"text": "3o$bo!"}],
        "maze": [*boards, {"walls": "block", "loops": 50}, {"text": "1 3 2 0 3"}],
        "2048": [boards[1], {"rows": 3, "cols": 3, "surface": "torus"}, {"text": "2 2/0 4"}],
    }
    actions = {
        "life": {
            "step": {"steps": 3, "power": 2},
            "draw": {"places": places, "alive": True, "window": window},
            "stamp": {"places": places, "stamp": "glider", "turns": 1, "window": window},
            "explain": {"places": places, "window": window},
            "change": {"rule": "345/2/4:T12,12"},
            "look": {"x": "3", "y": "-9", "scale": 0.5, "width": 300, "height": 200},
            "save": {"format": "mc"},
            "goto": {"generation": "2^4"},
            "select": {"places": places, "window": window},
            "open": {"link": {"pattern": "glider"}},
            "undo": {},
            "link": {},
        },
        "maze": {
            "draw": {"places": places, "wall": True},
            "exit": {"cell": 7},
            "entrance": {"cell": 1},
            "walk": {"dx": 1, "dy": 0},
            "glue": {"surface": "moebius"},
            "race": {"method": "astar", "rival": "tremaux"},
            "tree": {"explain": False},
            "save": {"format": "dat"},
            "building": {},
            "paths": {"path": 0},
            "hint": {},
        },
        "2048": {
            "move": {"direction": "left"},
            "auto": {"player": "greedy"},
            "hint": {"player": "expectimax"},
            "explain": {"direction": "left", "topic": "slide"},
            "put": {"cell": 3, "tile": 8},
            "board": {"cells": "hex"},
            "save": {"format": "svg"},
            "link": {},
        },
    }
    samples = [
        line(game, "start", **size | start) + b"\n" + line(game, action, **fields)
        for game in starts
        for start in starts[game]
        for action, fields in actions[game].items()
    ]

    class Raising(logging.Handler):
        """A dispatcher logs a fault of ours and goes on; here it is a finding."""

        def emit(self, record):
            raise record.exc_info[1]

    logging.getLogger("tesela").addHandler(Raising())

    def exercise(data, _chance):
        dispatcher = Dispatcher(MemoryStore(), wire.pack)
        for packet in data.split(b"\n"):
            dispatcher.answer(Request.unpack(packet))

    return samples, exercise


def classes():
    """Moodle's zip and worksheet, and the reading of students' code. None of that code is run."""
    zips = sorted((CASES.parent / "lab" / "classes").glob("*.zip"))
    archives = [zipfile.ZipFile(path) for path in zips]
    samples = [b"Identifier,Grade,Maximum Grade,Feedback comments\nParticipant 1,,10.00,\n"]
    for archive in archives:
        for name in archive.namelist()[::3]:
            file = io.BytesIO()
            with zipfile.ZipFile(file, "w") as one:
                one.writestr(name, archive.read(name))
            samples += [file.getvalue(), archive.read(name)]

    def exercise(data, chance):
        path = Path("class.zip" if data.startswith(b"PK") else chance.choice(NAMES_IN_A_CLASS))
        path.write_bytes(data)
        if path.suffix == ".csv":
            moodle.filled(moodle.read_worksheet(path), [], Rubric())
        elif path.suffix != ".zip":
            sources.outline(path)
        else:
            with roster(path) as submissions, tempfile.TemporaryDirectory() as folder:
                Unpacker().copy(submissions[0].members(), Path(folder))

    return samples, exercise


_TARGETS = patterns, rules, mazes, saves, weights, requests, classes
TARGETS = {one.__name__: one for one in _TARGETS}
