"""Mazes as other programs print them, and the promise that saving loses nothing unsaid."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, TeselaError, limits
from tesela.errors import LimitError, TeselaWarning
from tesela.maze import formats, from_array, generate, parse, save, solve, to_array
from tesela.maze.scenarios import run_scenarios
from tests.maze.samples import ROOM, mazes

JUNCTIONS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"  # by arms: 1 up, 2 down, 4 left, 8 right
ROW_MAP = "type octile\nheight 1\nwidth 3\nmap\n...\n"


def in_box_characters(walls, wide, compact):
    """Draw an array of blocks whose even rows and columns are the thin walls."""
    padded = np.pad(walls, 1)
    arms = padded[:-2, 1:-1] + 2 * padded[2:, 1:-1] + 4 * padded[1:-1, :-2] + 8 * padded[1:-1, 2:]
    lines = []
    for row in range(0, len(walls), 2 if compact else 1):
        line = ""
        for col, is_wall in enumerate(walls[row]):
            character = JUNCTIONS[arms[row, col]] if is_wall else " "
            line += character * (wide if col % 2 else 1)
        lines.append(line.rstrip())
    return "\n".join(lines)


@given(st.integers(2, 6), st.integers(2, 6), st.integers(0, 999), st.integers(1, 3), st.booleans())
def test_box_characters_give_the_same_walls(rows, cols, seed, wide, compact):
    made = generate(Board(rows, cols), seed=seed)
    walls = (to_array(made) == 1).astype(int)
    read = parse(in_box_characters(walls, wide, compact), (0, 0), (rows - 1, cols - 1))
    assert np.array_equal(read.openings, made.openings)


@pytest.mark.parametrize(
    "text",
    [
        f"maze = {ROOM}",
        json.dumps(ROOM, indent=2),
        repr(np.array(ROOM, np.uint8)),
        str(np.array(ROOM)),
        repr(tuple(map(tuple, ROOM))),
        "int maze[5][5] = " + repr(ROOM).replace("[", "{").replace("]", "}") + ";",
        "M = [1 1 1 1 1; 1 2 0 0 1; 1 0 0 0 1; 1 3 0 0 1; 1 1 1 1 1];",
        repr(["#####", "#S  #", "#   #", "#E  #", "#####"]),
        repr([list(row) for row in ("#####", "#S  #", "#   #", "#E  #", "#####")]),
    ],
)
def test_a_list_in_any_brackets_is_its_rows(text):
    assert to_array(parse(text)).tolist() == ROOM


def test_0_and_255_are_black_walls_and_white_floor():
    with warnings.catch_warnings(action="ignore"):
        read = parse("255 0 255\n255 0 255\n255 255 255\n", (0, 0), (0, 2))
    assert solve(read).steps == 6


def test_blocks_that_lost_their_sides_do_not_get_an_exit_for_each_corridor():
    walls = to_array(generate(Board(9), seed=1)) == 1
    walls[0, 3] = walls[-1, -4] = False
    cropped = "\n".join("".join(".#"[int(wall)] for wall in row[1:-1]) for row in walls)
    read = parse(cropped)
    assert read.places([read.entrance, *read.exits]).tolist() == [[0, 2], [18, 14]]


def test_weighted_terrain_is_ground_with_a_note():
    with pytest.warns(TeselaWarning, match="read as ground"):
        read = parse("type octile\nheight 1\nwidth 3\nmap\nABC\n", (0, 0), (0, 2))
    assert solve(read).steps == 2


def test_costs_in_a_file_may_be_free_or_infinite(tesela):
    Path("m.txt").write_text("S..\n...\n..E\n")
    Path("costs.csv").write_text("1;inf;9\n0;0,5;9\n9;0;2\n")
    assert tesela("maze", "solve", "m.txt", "--costs", "costs.csv", "--json").json["cost"] == 2.5


@pytest.mark.parametrize("folder", ["scen/maps", "scen", "maps"])
def test_a_scenario_finds_its_map_by_its_path(folder):
    for made in ("scen", folder):
        Path(made).mkdir(exist_ok=True)
    Path(folder, "a.map").write_text(ROW_MAP)
    Path("scen/a.scen").write_text("version 1\n0\tmaps/a.map\t3\t1\t0\t0\t2\t0\t2\n0\tnonsense\n")
    with pytest.warns(TeselaWarning, match="skipped .*line 3"):
        assert [outcome.length for outcome in run_scenarios("scen/a.scen")] == [2]


def test_a_file_too_large_to_read_again_is_not_written(monkeypatch):
    monkeypatch.setattr(formats, "FILE_BYTES", limits.Limit(20, "bytes"))
    with pytest.raises(LimitError, match="can be read again"):
        save(from_array(ROOM), "room.dat")
    assert not Path("room.dat").exists()


@given(mazes(), st.sampled_from(formats.FORMATS))
def test_what_is_written_reads_back_the_same_or_is_refused_or_noted(maze, format):
    with warnings.catch_warnings(record=True, action="always") as notes:
        try:
            data = formats.to_bytes(maze, format)
        except TeselaError:
            return
    if notes:
        return
    with warnings.catch_warnings(action="ignore"):
        again = parse(data)
    assert solve(again).found == solve(maze).found
    if format != "json":
        assert np.array_equal(to_array(again), to_array(maze))


@pytest.mark.parametrize("wall", ["X", "*", "@", "W", "⬛"])
@pytest.mark.parametrize("spacing", ["", " "])
def test_other_walls_and_spacing_give_the_same_blocks(wall, spacing):
    rows = ["#####", "#S..#", "#...#", "#E..#", "#####"]
    text = "\n".join(spacing.join(row) for row in rows).replace("#", wall)
    with warnings.catch_warnings(action="ignore"):
        assert to_array(parse(text)).tolist() == ROOM


def test_an_unmarked_list_goes_from_gap_to_gap():
    assert solve(parse("[[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]]")).steps == 3


def test_a_very_wide_drawing_in_box_characters_is_read_as_its_plain_twin():
    thin = formats.to_bytes(generate(Board(2, 1200), seed=1), "thin").decode()
    boxed = parse(thin.translate(str.maketrans("+-|", "┼─│")))
    assert formats.to_bytes(boxed, "thin").decode() == thin
