"""Seeded soups and rules, on each surface that Golly has, cell for cell against bgolly."""

import base64
import random
from pathlib import Path

import numpy as np
import pytest

from tesela import Board, life
from tesela.errors import TeselaWarning
from tests.life.golly import algorithm_for, bgolly, cropped, read_rle, write_rle

FLAT = ["", ":P22,17", ":T22,17", ":T0,17", ":T22,0", ":P0,17", ":T22+5,17", ":T22,17-3"]
TWISTED = [":K22*,17", ":K22,17*", ":K22*+1,17", ":K22,18*+1", ":C22,17", ":S22"]
LETTERS = {1: "ce", 2: "cekain", 3: "cekainyqjr", 4: "cekainyqjrtwz"}


def counts(chance, low, high):
    return "".join(str(count) for count in range(low, high + 1) if chance.random() < 0.4)


def lettered(chance, low):
    text = ""
    for count in range(low, 7):
        letters = chance.sample(LETTERS[min(count, 8 - count)], 2)
        text += f"{count}{chance.choice(['', '-'])}{''.join(letters)}"
    return text


def table(chance, size):
    bits = [0] + [int(chance.random() < 0.35) for _ in range(size - 1)]
    return "MAP" + base64.b64encode(np.packbits(bits).tobytes()).decode().rstrip("=")


FAMILIES = {
    "moore": lambda chance: f"B3{counts(chance, 4, 8)}/S{counts(chance, 0, 8)}",
    "neumann": lambda chance: f"B2{counts(chance, 3, 4)}/S{counts(chance, 0, 4)}V",
    "hex": lambda chance: f"B2{counts(chance, 3, 6)}/S{counts(chance, 0, 6)}H",
    "hensel": lambda chance: f"B{lettered(chance, 2)}/S{lettered(chance, 2)}",
    "map": lambda chance: table(chance, 512),
    "map-neumann": lambda chance: table(chance, 32),
    "map-hex": lambda chance: table(chance, 128),
    "generations": lambda chance: f"{counts(chance, 0, 8)}/2{counts(chance, 3, 8)}/5",
    "generations-hensel": lambda chance: f"{lettered(chance, 2)}/{lettered(chance, 2)}/3",
}
CASES = [
    (family, suffix)
    for family in FAMILIES
    for suffix in FLAT + TWISTED * (not family.endswith("hex"))
]


def compare(rule, suffix, seed, steps=9):
    soup = np.random.default_rng(seed).integers(0, 2, (17, 22))
    Path("soup.rle").write_text(write_rle(soup, rule + suffix))
    end = life.run(life.load("soup.rle"), steps)
    assert bgolly("soup.rle", steps, "out.rle", algorithm_for(end.rule)) == end.population
    assert np.array_equal(cropped(end.array()), read_rle(Path("out.rle").read_text()))


@pytest.mark.parametrize(("family", "suffix"), CASES)
def test_a_random_rule_gives_gollys_cells(family, suffix):
    chance = random.Random(family + suffix)
    compare(FAMILIES[family](chance), suffix, chance.getrandbits(32))


@pytest.mark.parametrize("suffix", ["", ":P40,30", ":T40,30"])
@pytest.mark.parametrize(
    "rule",
    ["R5,C0,M1,S34..58,B34..45,NM", "R3,C4,M0,S7..14,B8..12,NN", "R4,C0,M1,S20..40,B22..35,NC"],
)
def test_larger_than_life_gives_gollys_cells(rule, suffix):
    compare(rule, suffix, seed=5, steps=5)


@pytest.mark.parametrize("engine", ["plain", "packed", "hashlife"])
@pytest.mark.parametrize("steps", [6, 7])
def test_a_blinking_background_is_true_where_golly_inverts_it(engine, steps):
    soup = np.random.default_rng(2).integers(0, 2, (9, 9))
    Path("soup.rle").write_text(write_rle(soup, "B0135/S0124"))
    end = life.run(life.load("soup.rle"), steps, engine=engine)
    bgolly("soup.rle", steps, "out.rle", "QuickLife")
    assert end.background == steps % 2
    assert np.array_equal(end.array() ^ steps % 2, read_rle(Path("out.rle").read_text()))


def test_a_file_whose_background_stays_live_is_read_as_golly_means_it():
    soup = np.random.default_rng(2).integers(0, 2, (9, 9))
    Path("soup.rle").write_text(write_rle(soup, "B0123478/S01234678"))
    with pytest.warns(TeselaWarning, match="live background"):
        end = life.run(life.load("soup.rle"), 5)
    bgolly("soup.rle", 5, "out.rle", "QuickLife")
    assert end.population is None
    assert np.array_equal(1 - end.array(), read_rle(Path("out.rle").read_text()))


@pytest.mark.parametrize("format", ["rle", "mc", "lif", "cells"])
@pytest.mark.parametrize("suffix", ["", ":T22,17", ":K22*+1,17", ":S22", ":T0,17"])
def test_bgolly_reads_what_we_write(format, suffix):
    if format == "cells" and suffix:
        suffix = ""  # the format has no place for a rule
    rule = ("B3/S23" if format == "cells" else "B36/S23") + suffix
    soup = np.random.default_rng(3).integers(0, 2, (12, 15))
    start = life.parse("#N Soup\n#C A comment\n" + write_rle(soup, rule, (-7, -9)))
    life.save(start, f"ours.{format}")
    bgolly(f"ours.{format}", 20, "out.mc")
    theirs, ours = life.load("out.mc"), life.run(start, 20)
    assert theirs.same_shape(ours) if format == "cells" else theirs == ours


@pytest.mark.parametrize("cells", ["square", "hex", "triangle"])
def test_golly_refuses_a_board_that_it_cannot_express(cells):
    life.save(life.soup(Board.near(8, 8, cells=cells, surface="moebius"), seed=1), "strip.rle")
    with pytest.raises(Exception, match="exit status 10"):
        bgolly("strip.rle", 1, "out.rle", "QuickLife")
