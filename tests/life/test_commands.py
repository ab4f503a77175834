import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tesela import life


def test_a_random_board_is_the_class_programs_and_its_seed_repeats_it(tesela):
    first = tesela("life", "run", "--steps", 3, "--json", "--out", "a.txt")
    assert f"--seed {first.json['seed']}" in first.err
    tesela("life", "run", "--steps", 3, "--seed", first.json["seed"], "--out", "b.txt")
    assert np.loadtxt("a.txt").shape == (50, 50)
    assert Path("a.txt").read_text() == Path("b.txt").read_text()
    assert first.json["population"] == np.loadtxt("a.txt").sum()


def test_the_generation_is_the_files_plus_the_steps(tesela):
    result = tesela("life", "run", "-", "--steps", "2^40", "--json", stdin="#CXRLE Gen=5\n3o!").json
    assert (result["generation"], result["population"], result["rule"]) == (2**40 + 5, 3, "B3/S23")


@pytest.mark.parametrize(
    ("options", "full_rule"),
    [
        ([], "B36/S23:T8,6"),
        (["--rule", "S23B3"], "B3/S23:T8,6"),
        (["--rule", "B3/S23:P9,9"], "B3/S23:P9,9"),
        (["--surface", "klein"], "B36/S23:K8*,6"),
        (["--size", "10x12"], "B36/S23:T12,10"),
        (["--size", "7", "--surface", "sphere"], "B36/S23:S7"),
        (["--cells", "hex"], "B36/S23H:T8,6"),
    ],
)
def test_options_replace_only_what_they_name(tesela, options, full_rule):
    Path("own.rle").write_text("x = 3, y = 1, rule = B36/S23:T8,6\n3o!")
    assert tesela("life", "run", "own.rle", *options, "--json").json["full_rule"] == full_rule


def test_a_single_cell_goes_in_the_centre(tesela):
    out = tesela("life", "run", "cell", "--size", "3x5", "--steps", 0, "--format", "txt").out
    assert out == "0 0 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n"


def test_the_population_against_time(tesela):
    tesela(
        "life",
        "run",
        "gosper-gun",
        "--steps",
        100,
        "--every",
        30,
        "--out",
        "gun.csv",
        "--plot",
        "gun.png",
    )
    assert (
        Path("gun.csv").read_text() == "generation,population\n0,36\n30,41\n60,46\n90,51\n100,63\n"
    )
    assert Image.open("gun.png").width > 500


def test_watching_into_a_pipe_prints_each_generation(tesela):
    out = tesela("life", "run", "blinker", "--size", 3, "--steps", 1, "--watch").out
    assert "Generation 0\n. . .\nO O O\n. . .\n\nGeneration 1\n. O .\n. O .\n. O .\n" in out


def test_an_animation_of_the_plane_has_a_frame_for_each_sample(tesela):
    assert (
        tesela("life", "run", "glider", "--steps", 40, "--every", 4, "--out", "a.gif").status == 0
    )
    assert Image.open("a.gif").n_frames == 11


def test_a_huge_pattern_is_drawn_zoomed_out():
    scene = life.run(life.load("gosper-gun"), 2**40).scene()
    assert len(scene.board) < 1100**2
    assert 500 < np.count_nonzero(scene.inks) < 3000  # a diagonal line of gliders


@pytest.mark.parametrize(
    ("lang", "seam", "verdict"),
    [("en", "across a seam", "the cell is born"), ("es", "de una costura", "la celda nace")],
)
def test_explaining_a_cell_across_the_seams(tesela, lang, seam, verdict):
    options = ["--size", 5, "--surface", "torus", "--at", "1,1", "--cell", "5,2", "--lang", lang]
    told = tesela("life", "run", "blinker", *options, "--json").json["explanation"]
    assert sum(seam in caption for caption in told) == 3
    assert verdict in told[-2]


def test_identify_and_convert(tesela):
    assert tesela("life", "convert", "xq4_153", "glider.lif").status == 0
    assert Path("glider.lif").read_text().startswith("#Life 1.06\n")
    found = tesela("life", "identify", "glider.lif", "--json").json
    assert (found["kind"], found["period"], found["apgcode"]) == ("spaceship", 4, "xq4_153")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gosper-gun", "--size", 20], "does not fit"),
        (["glider", "--size", 9, "--at", "10,1"], "off the board"),
        (["glidder"], "built-in pattern"),
        (["glider", "--random", 0.5], "one of them"),
        (["--random", 50], "0 to 1"),
        (["--rule", "B9"], "8 neighbours"),
        (["--cells", "hex", "--surface", "torus", "--size", 5], "nearest sizes"),
        (["glider", "--steps", "1e6", "--out", "a.gif"], "--every"),
        (["glider", "--rule", "/2/3", "--out", "a.cells"], "use .rle"),
        (["glider", "--every", 0], "from 1"),
    ],
)
def test_bad_input_gets_one_message(tesela, arguments, message):
    outcome = tesela("life", "run", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_handout_sized_jobs_never_import_numba():
    jobs = [["--seed", "1"], ["handout-row"], ["cell", "--rule", "S12B1", "--steps", "16"]]
    code = f"""if True:
        import sys, tesela.cli
        assert not any(tesela.cli.main(["life", "run", *job]) for job in {jobs})
        assert "numba" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
