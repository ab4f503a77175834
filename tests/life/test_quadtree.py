"""Quadtrees against Python's sets, and macrocell nodes against bgolly."""

import gzip
import operator
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela.errors import FileError, LimitError
from tesela.life.formats.macrocell_nodes import read_nodes, write_nodes
from tesela.life.storage.quadtree import Quadtree
from tests.support import debian

PATTERNS = Path("/usr/share/golly/Patterns")

near = st.integers(-20, 20)
anywhere = near | st.integers(-3000, 3000)
cell_sets = st.sets(st.tuples(near, near), max_size=80) | st.sets(st.tuples(anywhere, anywhere))


def tree_of(cells):
    return Quadtree.from_points([row for row, _ in cells], [col for _, col in cells])


def cells_of(tree):
    top, left, *_ = tree.box or (0, 0)
    return [(top + int(row), left + int(col)) for row, col in zip(*tree.points(), strict=True)]


def full_square(level):
    lines = ["********$" * 8, *(f"{k}" + f" {k - 3}" * 4 for k in range(4, level + 1))]
    return read_nodes("\n".join(lines))


@given(cell_sets, st.sampled_from([0, -5, 10**30]))
def test_a_tree_lists_counts_and_boxes_its_cells(cells, far):
    tree = tree_of(cells).shifted(far, -far)
    cells = sorted((row + far, col - far) for row, col in cells)
    assert cells_of(tree) == cells
    assert tree.population == len(cells)
    if cells:
        rows, cols = zip(*cells, strict=True)
        size = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        assert tree.box == (min(rows), min(cols), *size)
    else:
        assert tree.box is None


@given(st.integers(0, 70), st.integers(0, 3), near, near)
def test_arrays_and_words_give_the_same_cells(rows, words, top, left):
    array = np.random.default_rng(rows).random((rows, 64 * words)) < 0.3
    expected = [(top + row, left + col) for row, col in np.argwhere(array).tolist()]
    packed = np.packbits(array, axis=1, bitorder="little").view(np.uint64)
    assert cells_of(Quadtree.from_array(array, top, left)) == expected
    assert cells_of(Quadtree.from_bits(packed, top, left)) == expected


@given(cell_sets, near, near, st.integers(0, 40), st.integers(0, 40))
def test_a_window_shows_the_cells_under_it(cells, top, left, rows, cols):
    expected = [[(top + r, left + c) in cells for c in range(cols)] for r in range(rows)]
    assert tree_of(cells).window(top, left, rows, cols).tolist() == expected


@pytest.mark.parametrize("zoom", [0, 1, 2, 3, 4, 6, 9, 15])
@given(cells=cell_sets)
def test_density_is_the_live_share_of_each_square(cells, zoom):
    counts = Counter((row >> zoom, col >> zoom) for row, col in cells)
    expected = [[counts[row, col] / 4**zoom for col in range(-3, 6)] for row in range(-4, 3)]
    assert tree_of(cells).density(-4 << zoom, -3 << zoom, 7, 9, zoom).tolist() == expected


def test_one_cell_still_shows_from_very_far_away():
    shares = tree_of({(5, -5)}).density(-(2**900), -(2**900), 2, 2, 900)
    assert (shares > 0).tolist() == [[False, False], [True, False]]


@given(cell_sets)
def test_transposing_and_mirroring_move_each_cell(cells):
    assert cells_of(tree_of(cells).transposed()) == sorted((col, row) for row, col in cells)
    assert cells_of(tree_of(cells).mirrored()) == sorted((row, -col) for row, col in cells)


@given(cell_sets, cell_sets)
def test_trees_combine_and_compare_as_sets_do(first, second):
    for operation in operator.or_, operator.and_, operator.xor:
        tree = operation(tree_of(first), tree_of(second))
        assert cells_of(tree) == sorted(operation(first, second))
        assert len({tree, tree_of(operation(first, second))}) == 1
    assert (tree_of(first) == tree_of(second)) == (first == second)


def test_trees_with_one_box_and_population_may_differ():
    assert tree_of({(0, 0), (9, 9)}) != tree_of({(0, 9), (9, 0)})


def test_huge_trees_are_counted_and_combined_exactly():
    square, side = full_square(100), 2**100
    assert square.population == side**2
    assert (square & square.shifted(3, -1001)).population == (side - 3) * (side - 1001)


def test_points_may_span_all_64_bits():
    tree = Quadtree.from_points([-(2**63), 2**63 - 1], [0, 1])
    assert tree.box == (-(2**63), 0, 2**64, 2)


def test_quadtrees_and_macrocell_files_do_without_numba():
    code = "import sys, tesela.life.formats.macrocell_nodes; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@given(cell_sets, st.sampled_from([0, 7, -(10**30)]))
def test_nodes_survive_a_round_trip(cells, far):
    tree = tree_of(cells).shifted(far, far)
    assert cells_of(read_nodes(write_nodes(tree))) == cells_of(tree)


def golly_nodes(name, text, algorithm="HashLife"):
    Path(name).write_text(text)
    command = [debian("bgolly", "golly"), "-a", algorithm, "-m", "0", "-o", "out.mc", name]
    subprocess.run(command, check=True, capture_output=True)
    return Path("out.mc").read_text()


def test_positions_are_gollys_both_ways():
    glider = [(-70, 34), (-69, 35), (-68, 33), (-68, 34), (-68, 35)]
    text = golly_nodes("in.rle", "#CXRLE Pos=33,-70\nx = 3, y = 3\nbo$2bo$3o!\n")
    assert cells_of(read_nodes(text)) == glider
    assert golly_nodes("in.mc", "[M2]\n" + write_nodes(tree_of(glider))) == text


@pytest.mark.parametrize("gap", [0, 3, 40])
def test_a_file_with_many_states_keeps_them(gap):
    rle = f"#CXRLE Pos={gap},0\nx = 2, y = 2, rule = 23/3/4\nAB$CA!\n"
    text = golly_nodes("in.rle", rle, "Generations")
    tree = read_nodes(text)
    assert tree.box == (0, gap, 2, 2)
    assert tree.window(*tree.box).tolist() == [[1, 2], [3, 1]]


def test_a_real_file_is_written_as_golly_wrote_it_and_refused_when_cut():
    debian("bgolly", "golly")
    text = gzip.decompress((PATTERNS / "HashLife/metapixel-galaxy.mc.gz").read_bytes()).decode()
    ours = "[M2]\n" + write_nodes(read_nodes(text))
    assert read_nodes(golly_nodes("in.mc", ours)) == read_nodes(text)
    for length in len(text) // 3, len(text) // 2, len(text) - 3:
        with pytest.raises(FileError):
            read_nodes(text[:length])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n  "])
def test_line_ends_and_spaces_do_not_matter(end):
    text = end.join(["[M2] (golly)", "#R B3/S23", ".*$*", "4  0\t0 0 1", ""])
    assert cells_of(read_nodes(text)) == [(1, 1), (2, 0)]


@pytest.mark.parametrize(
    ("nodes", "line", "words"),
    [
        ("*$\n4 0 0 1 2", 3, "node 2 names node 2"),
        ("4 0 0 0 2\n*$", 2, "earlier nodes"),
        ("*$\n5 0 0 0 1", 3, "needs level 4"),
        ("*$\n0 0 0 0 1", 3, "level 0"),
        ("*$\n4 0 0", 3, "five numbers"),
        ("*$\n4 0 0 0 -1", 3, "five numbers"),
        ("*********$\n4 0 0 0 1", 2, "up to 8"),
        ("$$$$$$$$*$\n4 0 0 0 1", 2, "up to 8"),
        ("*$", 2, "cut short"),
        ("*$\n4 1 0 0 0\n4 0 1 0 0", 4, "cut short.*line 3"),
    ],
)
def test_a_bad_node_is_refused_with_its_line(nodes, line, words):
    with pytest.raises(FileError, match=f"bad.mc, line {line}: .*{words}"):
        read_nodes("[M2]\n" + nodes, "bad.mc")


def test_an_absurd_level_is_refused():
    with pytest.raises(LimitError, match="line 1"):
        read_nodes("999999999 0 0 0 0")
