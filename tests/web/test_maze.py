"""The maze's actions, through a socket."""

import json
import zlib

import numpy as np
import pytest

from tesela import maze as mazes
from tesela.geometry import SURFACES
from tesela.maze.formats import parse
from tests.support import PAIRS
from tests.web.clients import unpack


def saved(client):
    return parse(client.ask("maze", "save", format="json")["bytes"].tobytes())


def frames(reel):
    return [one for chunk in reel["chunks"] for one in unpack(zlib.decompress(chunk["bytes"]))]


def test_a_wall_is_drawn_and_rubbed_out_from_both_sides_even_across_a_seam(client):
    for cells, surface in PAIRS:
        client.ask("maze", "start", cells=cells, surface=surface, rows=4, cols=4, blank=True)
        blank = saved(client)
        sides = [{"cell": 0, "side": side} for side in range(blank.board.tiling.side_count)]
        client.ask("maze", "draw", places=sides, wall=True)
        walled = saved(client)
        assert not any(0 in walled.beyond(cell) for cell in range(len(blank.board)))
        client.ask("maze", "draw", places=sides, wall=False)
        assert saved(client).openings.tolist() == blank.openings.tolist()


@pytest.mark.parametrize("surface", SURFACES)
def test_every_free_block_of_a_generated_maze_can_be_reached(client, surface):
    client.ask("maze", "start", walls="block", surface=surface, rows=11, cols=11, seed=1)
    maze = saved(client)
    assert maze.board.size == (11, 11) and maze.board.surface == surface
    assert np.isfinite(mazes.distances(maze)).ravel().tolist() == (~maze.blocked).tolist()


def test_the_ends_move_and_a_stroke_passes_over_them(client):
    client.ask("maze", "load", b"1 5  2 0 0 0 3", name="labe.dat")
    for action, cell in [("entrance", 1), ("exit", 3), ("exit", 4)]:
        client.ask("maze", action, cell=cell)
    client.ask("maze", "draw", places=[{"cell": cell} for cell in range(5)], wall=True)
    assert mazes.to_array(saved(client)).tolist() == [[1, 2, 1, 3, 1]]
    assert "in a wall" in client.refusal("maze", "entrance", cell=0)


def test_an_opened_maze_keeps_its_walls_on_another_surface(client):
    client.ask("maze", "load", b"1 5  2 0 1 0 3", name="labe.dat")
    assert "No path" in client.ask("maze", "solve", method="bfs")["scene"]["caption"]
    client.ask("maze", "glue", surface="cylinder")
    assert "Steps: 1." in client.ask("maze", "solve", method="bfs")["scene"]["caption"]


def test_a_bad_file_leaves_the_maze_as_it_was(client):
    before = saved(client)
    assert "labe.dat" in client.refusal("maze", "load", b"2 2  0 7 2 3", name="labe.dat")
    assert saved(client).openings.tolist() == before.openings.tolist()


@pytest.mark.parametrize("edited", [False, True])
def test_a_link_gives_the_same_maze(client, edited):
    client.ask("maze", "start", cells="hex", surface="klein", generator="prim", loops=40)
    if edited:
        client.ask("maze", "exit", cell=9)
    before, link = client.ask("maze", "save"), client.ask("maze", "link")
    client.ask("maze", "start")
    client.ask("maze", "start", **link["setup"])
    after = client.ask("maze", "save")
    assert json.loads(after["bytes"].tobytes()) == json.loads(before["bytes"].tobytes())


def test_in_a_race_the_method_that_visits_fewer_cells_ends_first(client):
    client.ask("maze", "start", rows=24, cols=24, blank=True)
    slow, quick = map(frames, client.ask("maze", "race", method="bfs", rival="astar")["reels"])
    assert len(slow) > 3 * len(quick)
    assert all("Steps: 46." in reel[-1]["caption"] for reel in (slow, quick))


def test_every_method_is_explained_with_a_marked_line(client):
    for method in client.ask("maze", "start", rows=3, cols=3, seed=1)["methods"]:
        (reel,) = client.ask("maze", "search", method=method, explain=True)["reels"]
        assert 0 <= frames(reel)[0]["codeLine"] < len(reel["code"])


def test_a_walk_is_undone_and_begun_again(client):
    client.ask("maze", "start", rows=1, cols=5, blank=True)
    steps = [("walk", 1), ("walk", 2), ("back", 1), ("hint", 1), ("rewind", 0)]
    for action, cell in steps:
        assert client.ask("maze", action, dx=1)["walker"] == cell


def test_a_picture_has_the_solution_only_once_it_is_shown(client):
    client.ask("maze", "start", rows=4, cols=4)
    bare = client.ask("maze", "save", format="svg")["bytes"]
    client.ask("maze", "solve")
    assert client.ask("maze", "save", format="svg")["bytes"].size > bare.size
