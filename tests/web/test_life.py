"""Life's actions, through a socket."""

import numpy as np
import pytest

from tesela import life
from tesela.geometry import TILINGS
from tesela.scene import Ink
from tests.support import PAIRS


def saved(client):
    return life.parse(client.ask("life", "save", format="rle")["bytes"].tobytes().decode())


def start(client, pattern, surface="unbounded", **fields):
    return client.ask("life", "start", pattern=pattern, surface=surface, **fields)


def test_every_board_runs_as_the_library_does(client):
    for cells, surface in PAIRS:
        start(client, "soup", surface, cells=cells, rows=8, cols=8, seed=1)
        first = saved(client)
        assert (first.board.cells, first.board.surface) == (cells, surface)
        inks = client.ask("life", "step", steps=3)["scene"]["inks"]
        assert inks.tolist() == life.run(first, 3).array().ravel().tolist()


@pytest.mark.parametrize("cells", TILINGS)
def test_a_cell_drawn_far_out_on_the_plane_appears_where_it_was_drawn(client, cells):
    start(client, "empty", cells=cells)
    camera = {"x": str(10**30), "y": str(-(10**30)), "scale": 20, "width": 100, "height": 100}
    window = client.ask("life", "look", **camera)["scene"]["window"]["name"]
    state = client.ask("life", "draw", places=[{"cell": 77}], window=window, alive=True, **camera)
    assert np.flatnonzero(state["scene"]["inks"]).tolist() == [77]


@pytest.mark.parametrize("cells", TILINGS)
@pytest.mark.parametrize("scale", [30, 1, 0.9, 1e-40])
def test_a_window_covers_the_screen_with_dots_of_at_least_a_pixel(client, cells, scale):
    start(client, "cell", cells=cells)
    scene = client.ask("life", "look", x=0, y=0, scale=scale, width=300, height=200)["scene"]
    (left, top, right, bottom), window = scene["board"]["extent"], scene["window"]
    dot, corner = window["size"] * scale, np.array(list(map(float, window["corner"])))
    x, y = corner * TILINGS[cells].unit * scale
    lean = 0 if cells != "hex" else -left  # only the part that every row has
    assert x + (left + lean) * dot < -150 and x + (right - lean) * dot > 150
    assert y + top * dot < -100 and y + bottom * dot > 100
    assert dot >= 1 and np.count_nonzero(scene["inks"]) == 1


def test_the_view_holds_still_until_the_glider_leaves_it(client):
    home = start(client, "glider")["scene"]["window"]
    assert client.ask("life", "step", steps=8)["scene"]["window"] == home
    far = client.ask("life", "step", steps=400)["scene"]
    assert far["window"] != home and np.count_nonzero(far["inks"]) == 5


def test_dots_that_stand_for_many_cells_cannot_be_drawn_on(client):
    window = start(client, "glider", x=0, y=0, scale=0.1)["scene"]["window"]["name"]
    assert "zoom in" in client.refusal("life", "draw", places=[{"cell": 0}], window=window)


def test_a_run_keeps_its_cells_through_other_boards_and_rules(client):
    start(client, "r-pentomino")
    client.ask("life", "step", steps=20)
    for change in ({"surface": "klein"}, {"rule": "highlife"}, {"surface": "unbounded"}):
        assert client.ask("life", "change", **change)["generation"] == "20"
        assert saved(client).same_shape(life.run(life.load("r-pentomino"), 20))
    assert saved(client).rule.name == "B36/S23"


def test_a_drawing_that_does_not_fit_is_kept_and_a_soup_is_made_again(client):
    smaller = {"surface": "torus", "rows": 4, "cols": 4}
    start(client, "soup", "torus")
    client.ask("life", "step")
    assert len(client.ask("life", "change", **smaller)["scene"]["inks"]) == 16
    client.ask("life", "load", b"9o!", name="row.rle")
    assert "does not fit" in client.refusal("life", "change", rule="B3/S23:T4,4")
    assert saved(client).population == 9


def test_a_rule_or_a_named_pattern_brings_its_own_cells(client):
    assert start(client, "hex-p12", "torus")["setup"]["cells"] == "hex"
    for rule, cells in [("life", "square"), ("B4/S345L", "triangle"), ("B3/S23", "triangle")]:
        assert client.ask("life", "change", rule=rule)["setup"]["cells"] == cells


def test_fewer_states_keep_only_the_live_cells(client):
    start(client, "soup", "torus", rule="brians-brain", seed=1)
    live = client.ask("life", "step")["scene"]["inks"] == Ink.LIVE
    assert client.ask("life", "change", rule="life")["scene"]["inks"].tolist() == live.tolist()


def test_a_live_background_has_no_population_and_can_be_rubbed_out(client):
    start(client, "empty", rule="B0/S8")
    state = client.ask("life", "step")
    assert state["population"] is None
    window = state["scene"]["window"]["name"]
    state = client.ask("life", "draw", places=[{"cell": 3000}], window=window, alive=False)
    assert np.count_nonzero(state["scene"]["inks"] == Ink.EMPTY) == 1


def test_a_stamp_is_turned_and_kept_whole_by_the_edge(client):
    start(client, "empty", "plane", rows=9, cols=9)
    client.ask("life", "stamp", stamp="blinker", turns=1, places=[{"cell": 80}])
    assert saved(client).live_cells().tolist() == [[6, 8], [7, 8], [8, 8]]


@pytest.mark.parametrize("surface", ["unbounded", "moebius"])
@pytest.mark.parametrize("drawn", [False, True])
def test_a_link_and_a_rewind_lead_to_the_same_start(client, surface, drawn):
    window = start(client, "soup", surface, cells="hex", density=20)["scene"].get("window", {})
    if drawn:
        client.ask("life", "draw", places=[{"cell": 5}], window=window.get("name"), alive=True)
    first = saved(client)
    client.ask("life", "step", steps=5)
    link = client.ask("life", "link")
    client.ask("life", "rewind")
    assert saved(client) == first
    start(client, "empty")
    client.ask("life", "start", **link["setup"])
    assert saved(client).same_shape(first) and saved(client).bounds == first.bounds


def test_a_pattern_too_large_for_a_link_says_so(client):
    start(client, "soup", "torus", rows=800, cols=800)
    client.ask("life", "draw", places=[{"cell": 0}], alive=True)
    link = client.ask("life", "link")
    assert not link["whole"] and "text" not in link["setup"]


def test_every_format_offered_is_saved(client):
    for format in start(client, "glider", "torus", rows=6, cols=6)["formats"]:
        file = client.ask("life", "save", format=format)
        assert file["name"] == f"life.{format}" and file["bytes"].size
