"""Time and memory of each reader and engine, at a usual size and at ten times the work."""

import tempfile
import time
import tracemalloc
import warnings
import zipfile
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path

from timing import SEED, best_times, main, report

from tesela import Board, game2048, lab, life, maze
from tesela.documents.stores import MemoryStore
from tesela.errors import TeselaWarning
from tesela.game2048.formats.boards import parse_positions
from tesela.lab.classroom.moodle import read_worksheet
from tesela.lab.classroom.roster import roster
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request

SIDES = 300, 949  # ten times the cells
SMALL_SIDES = 50, 158


def measured(job):
    """Seconds, and megabytes at the peak. Arrays count; Numba's own small allocations do not."""
    job()
    (seconds,) = best_times(job, repeats=2, clock=time.process_time)
    tracemalloc.start()
    job()
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return seconds, megabytes


def compare(work, job_of, sizes=SIDES):
    (seconds, held), (longer, more) = (measured(job_of(size)) for size in sizes)
    time_taken = f"{seconds * 1000:,.0f} ms", f"{longer / seconds:.1f}x"
    report(work, *time_taken, f"{held:.1f}", f"{more / held:.1f}x")


def soup(side, **options):
    return life.soup(Board(side, surface="torus"), seed=SEED, **options)


def labyrinth(side):
    return maze.generate(Board(side), "kruskal", seed=SEED, braid=0.1)


def readers():
    for format in ("rle", "cells", "lif", "mc", "txt"):
        compare(
            f"read Life, `{format}`",
            lambda side, format=format: partial(life.parse, life.to_text(soup(side), format)),
        )
    for format in ("dat", "block", "thin", "map", "bitmap", "json"):
        compare(
            f"read a maze, `{format}`",
            lambda side, format=format: partial(maze.parse, maze.to_bytes(labyrinth(side), format)),
        )

    def saved(moves):
        game = game2048.Game(Board(6), seed=SEED)
        list(game2048.play_on(game, "greedy", moves))
        return partial(game2048.parse, game2048.to_text(game))

    compare("read a 2048 game", saved, (200, 2000))

    def stored(shapes):
        network = game2048.Network(shapes=[range(5)] * shapes)
        network.weights[::3] = 1
        game2048.save(network, path := f"{shapes}.weights")
        return partial(game2048.load_network, path)

    compare("read weights", stored, (2, 20))


def zipped(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    return name


def notations():
    def table(lines):
        digits = (f"{line:04d}" for line in range(lines))
        transitions = "".join(f"1,{','.join(sides)},2\n" for sides in digits)
        heading = "@RULE T\n@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none\n"
        edits = count()

        def read():  # a rule is remembered by its text, so each reading has a new comment
            Path("T.rule").write_text(f"{heading}{transitions}# {next(edits)}\n")
            return life.load_rule("T.rule")

        return read

    def collection(files):
        path = zipped(f"{files}.zip", {f"{number}.rle": "3o!" for number in range(files)})
        return partial(life.load, path, entry=1)

    def apgcode(blocks):
        return partial(life.parse, f"xs{4 * blocks}_" + "0".join(["33"] * blocks))

    def listed(side):
        return partial(maze.parse, str(maze.to_array(labyrinth(side // 2)).tolist()))

    def boxed(side):
        thin = maze.to_bytes(labyrinth(side), "thin").decode()
        return partial(maze.parse, thin.translate(str.maketrans("+-|", "┼─│")))

    def boards(lines):
        return lambda: list(parse_positions("2 0 8 2/0 4 0 2/4 0 2 2/0 8 2 2\n" * lines, None))

    compare("read a rule table", table, (500, 5000))
    compare("open one pattern of a zip", collection, (500, 5000))
    compare("read an apgcode", apgcode, (1000, 10_000))
    compare("read a maze as nested lists", listed)
    compare("read a maze drawn with box characters", boxed)
    compare("read a file of 2048 boards", boards, (200, 2000))


def classes():
    def moodles_zip(students):
        code = "def slide(board):\n    return board\n"
        folders = (f"Student_{number}_assignsubmission_file" for number in range(students))
        return zipped(f"class-{students}.zip", {f"{one}/slide.py": code for one in folders})

    def listed(students):
        path = Path(moodles_zip(students))

        def read():
            with roster(path) as submissions:
                return len(submissions)

        return read

    def grading(students):
        rows = "".join(f"Participant {number},,10.00\n" for number in range(students))
        path = Path(f"{students}.csv")
        path.write_text("Identifier,Grade,Maximum Grade\n" + rows)
        return partial(read_worksheet, path)

    def printed(versions):
        return partial(lab.worksheet, "life", versions=versions, seed=SEED)

    compare("list the students in Moodle's zip", listed, (400, 4000))
    compare("read Moodle's grading worksheet", grading, (400, 4000))
    compare("make versions of a worksheet", printed, (3, 30))


def engines():
    for engine, steps in ("plain", 5), ("packed", 5000):
        compare(
            f"Life, `{engine}`",
            lambda side, e=engine, n=steps: partial(life.run, soup(side), n, engine=e, jobs=1),
        )
    hashed = partial(life.run, steps=200, engine="hashlife")
    compare("Life, `hashlife`", lambda side: partial(hashed, soup(side).placed(None)))
    compare("generate a maze", lambda side: partial(labyrinth, side))
    for method in ("bfs", "dijkstra", "tree"):
        compare(
            f"solve a maze, `{method}`",
            lambda side, method=method: partial(maze.solve, labyrinth(side), method=method),
        )
    compare(
        "count the paths of an open 6xN",
        lambda cols: partial(maze.count_paths, maze.Maze(Board(6, cols), exits=(6 * cols - 1,))),
        (100, 1000),
    )
    compare(
        "play 2048",
        lambda games: partial(game2048.play_games, "random", games, seed=SEED, jobs=1),
        (2000, 20_000),
    )


def discovering():
    def searched(soups):
        return partial(life.census, soups=soups, prefix=f"{SEED}_")

    def blinkers(count):
        return partial(life.identify, life.parse("3o3b" * count + "!"))

    def wires(side):
        return partial(life.run, soup(side, rule="WireWorld"), 20)

    compare("a census of soups", searched, (300, 3000))
    compare("identify a row of blinkers", blinkers, (100, 1000))
    compare("Life under a rule table", wires)


def flood(view):
    came_from, queue = {view.start: None}, [view.start]
    for cell in queue:
        for neighbour in view.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    path = [view.exits[0]]
    while came_from[path[-1]]:
        path.append(came_from[path[-1]])
    return path[::-1]


def first_move(position):
    return position.legal_moves[0]


def own_code():
    def solved(side):
        return partial(maze.solve, labyrinth(side), method=flood)

    def played(games):
        return partial(game2048.play_games, first_move, games, seed=SEED, jobs=1)

    compare("a solver of your own", solved, SMALL_SIDES)
    compare("a 2048 player of your own", played, (3, 30))


def documents():
    def reopened(side):
        store = MemoryStore()
        start = {"action": "start", "pattern": "soup", "rows": side, "cols": side, "seed": SEED}
        for fields in (start, {"action": "open"}):  # the second is another tab
            Dispatcher(store, lambda reply: None).answer(Request({"game": "life", **fields}))

    compare("store a soup on the page, and open it again", lambda side: partial(reopened, side))


if __name__ == "__main__":
    warnings.simplefilter("ignore", TeselaWarning)  # notes on what a format cannot hold
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main(readers, notations, classes, engines, discovering, own_code, documents)
