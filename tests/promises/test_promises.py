"""What a release promises: its names, its command line and its stored formats.

A later release may add lines to the pinned files, and samples beside these. It changes none.
tests/game2048/test_formats.py opens 2048's samples.
"""

import inspect
import re
import shlex
import shutil
from operator import attrgetter
from pathlib import Path

import click
import pytest

import tesela as package
from tesela import Board, game2048, life, maze
from tesela.cli.commands import root
from tesela.game2048.keeper import Keeper

HERE = Path(__file__).parent
MANUAL = (HERE.parents[1] / "docs" / "api.md").read_text("utf-8")
PACKAGES = ("life", "maze", "game2048", "lab")
NOT_CALLED = {"TeselaError", "Pattern", "Rule", "Solution", "Tree", "Player"}


def pinned(name):
    return (HERE / name).read_text("utf-8").splitlines()


def spelled(name, thing):
    """A name with its arguments and their defaults, or with its fields."""
    if not callable(thing) or name.rpartition(".")[2] in NOT_CALLED:
        return name
    bare = [
        one.replace(annotation=one.empty) for one in inspect.signature(thing).parameters.values()
    ]
    return f"{name}{inspect.Signature(bare)}"


def examples():
    blinker, corridor = life.load("blinker"), maze.from_array([[2, 0, 3]])
    game = game2048.Game(seed=1)
    things = [Board(2), blinker, blinker.rule, life.Simulation(blinker), corridor]
    things += [maze.solve(corridor), maze.build_tree(corridor), maze.Router(corridor)]
    things += [
        life.AshCensus(blinker.rule, 0, {}, {}),
        game,
        game.rules,
        game.position,
        game2048.player("greedy"),
    ]
    training = game2048.Training(network="small")
    return {type(thing).__name__: thing for thing in [*things, training, training.network]}


def api():
    for name in package.__all__:
        yield spelled(name, getattr(package, name))
    for home in PACKAGES:
        for name in getattr(package, home).__all__:
            yield spelled(f"{home}.{name}", attrgetter(f"{home}.{name}")(package))
    instances = examples()
    for owner, members in re.findall(r"^\| `\w+\.(\w+)` \| (.*)", MANUAL, re.M):
        for member in re.findall(r"`(\w+)`", members):
            yield spelled(f"{owner}.{member}", getattr(instances[owner], member))


def command_line(command=root, path="tesela"):
    for one in command.params:
        choices = "|".join(getattr(one.type, "choices", ()))
        flag = one.opts[0] if isinstance(one, click.Option) else "<argument>"
        yield f"{path} {flag} {choices}".strip()
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from command_line(command.get_command(None, name), f"{path} {name}")


def test_the_python_api_is_as_pinned():
    assert list(api()) == pinned("api.txt")


@pytest.mark.parametrize("home", PACKAGES)
def test_the_manual_lists_exactly_the_public_names(home):
    table = MANUAL.partition(f"| Names in `tesela.{home}`")[2].partition("\n\n")[0]
    first_column = "".join(re.findall(r"^\| (`[^|]*)", table, re.M))
    assert sorted(re.findall(r"`(\w+)`", first_column)) == getattr(package, home).__all__


def test_the_command_line_is_as_pinned():
    assert list(command_line()) == pinned("commands.txt")


def test_every_help_ends_with_an_example(tesela):
    for path in {line.partition(" --lang")[0] for line in command_line() if " --lang" in line}:
        shown = tesela(*path.split()[1:], "--help").out
        assert f"  {path} " in shown.partition("Examples:")[2].replace("\n", " \n"), path


@pytest.mark.parametrize("line", pinned("json.txt"))
def test_the_json_keys_are_as_pinned(tesela, line):
    tesela("examples", ".")
    shutil.copytree(HERE / "samples", ".", dirs_exist_ok=True)
    command, _arrow, keys = line.partition(" -> ")
    name, *rest = shlex.split(command)
    words = [name, "--json", *rest] if name == "check" else [name, *rest, "--json"]
    assert list(tesela(*words, stdin="").json) == keys.split()


def test_a_life_file_with_our_board_and_our_remark_opens():
    pattern = life.load(HERE / "samples" / "hexes-v1.cells")
    assert pattern.board == Board(6, 8, cells="hex", surface="klein")
    assert (pattern.rule.name, pattern.generation, pattern.name) == ("B2/S34H", 7, "Three hexes")
    assert pattern.live_cells().tolist() == [[1, 2], [1, 3], [2, 2]]


def test_a_maze_opens():
    opened = maze.load(HERE / "samples" / "maze-v1.json")
    assert opened.board == Board(2, 3, surface="cylinder")
    solution = maze.solve(opened)
    assert (solution.path.tolist(), solution.cost) == ([[0, 0], [0, 2], [1, 2]], 9)


def test_a_game_in_progress_is_looked_for_where_it_was_kept():
    assert Keeper(game2048.Rules()).path.name == "square-4x4-plane-ac05cd0b.json"


@pytest.mark.parametrize(
    "command",
    [
        "rules --size 8 --steps 20 --limit 6",
        "mazes --size 4 --generator wilson,prim --solver bfs,tremaux --trials 1",
        "2048 --size 2 --player random,greedy --games 2",
        "ships --min-rule B3/S2 --max-rule B36/S23 --soups 2 --steps 400",
    ],
)
def test_a_stored_sweep_goes_on_to_the_same_rows(tesela, command):
    whole = (HERE / "samples" / f"sweep-{command.split()[0]}-v1.csv").read_text()
    Path("half.csv").write_text("".join(whole.splitlines(keepends=True)[:-2]))
    assert tesela("sweep", *command.split(), "--out", "half.csv", "--json").json["added"] == 2
    assert Path("half.csv").read_text() == whole


def test_a_stored_census_goes_on_to_the_same_rows(tesela):
    whole = (HERE / "samples" / "census-v1.csv").read_text()
    Path("half.csv").write_text("".join(whole.splitlines(keepends=True)[:-1]))
    command = "life census --rule B245/S3H --soups 1010 --jobs 1 --resume half.csv --json"
    assert tesela(*command.split()).json["soups"] == 1010
    assert Path("half.csv").read_text() == whole
