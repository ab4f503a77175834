"""What is kept for ever: a file of each stored format as it was written."""

import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tesela import Board, TeselaError, game2048
from tesela.errors import FileError, LimitError
from tesela.game2048 import Network, Training

SAMPLES = Path(__file__).parents[1] / "promises" / "samples"
GAME, WEIGHTS, CHECKPOINT = (
    SAMPLES / name for name in ("game-v1.json", "network-v1.weights", "training-v1.checkpoint")
)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(path, header=None, **contents):
    """A copy of an archive, with other entries in its header or other members."""
    parts = members(path) | contents
    parts["header.json"] = json.dumps(json.loads(parts["header.json"]) | (header or {}))
    with zipfile.ZipFile("altered", "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return "altered"


def resumed(path):
    training = Training(network=Network(Board(2), [(0, 1)]))
    training.resume(path)
    return training


def test_a_game_of_version_1_loads_and_is_written_the_same():
    game, saved = game2048.load(GAME), json.loads(GAME.read_text())
    assert (game.position.rows, game.undone) == (saved["position"], saved["undone"])
    game2048.save(game, "again.json")
    assert Path("again.json").read_text() == GAME.read_text()


def test_weights_of_version_1_are_what_the_manual_says_they_are():
    parts = members(WEIGHTS)
    used = [index for index in range(256) if parts["used"][index // 8] >> 7 - index % 8 & 1]
    stored = [struct.unpack("<f", parts["weights"][n :: len(used)])[0] for n in range(len(used))]
    network = game2048.load_network(WEIGHTS)
    assert (network.rules.board, network.shapes) == (Board(2), ((0, 1),))
    assert (np.flatnonzero(network.weights).tolist(), network.weights[used].tolist()) == (
        used,
        stored,
    )


def test_a_checkpoint_of_version_1_resumes_and_is_written_the_same():
    training = resumed(CHECKPOINT)
    assert training.games == 20
    assert np.array_equal(training.network.weights, game2048.load_network(WEIGHTS).weights)
    training.save_checkpoint("again")
    assert members("again") == members(CHECKPOINT)


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ({"version": 2}, "newer Tesela"),
        ({"format": "other"}, "not weights"),
        ({"shapes": [[0, 9]]}, "cells of the board"),
        ({"shapes": [[0, 1, 2, 3, 0, 1, 2]] * 3}, "too many weights"),
        ({"shapes": [[0, 1, 2]]}, "damaged"),
    ],
)
def test_a_header_that_does_not_fit_is_refused(header, reason):
    with pytest.raises(LimitError if "too many" in reason else FileError, match=reason):
        game2048.load_network(altered(WEIGHTS, header))


@pytest.mark.parametrize("byte", [b"\xff", b"\x7e"], ids=["nan", "huge"])
def test_weights_that_no_sum_could_hold_are_refused(byte):
    with pytest.raises(FileError, match="damaged"):
        game2048.load_network(altered(WEIGHTS, weights=byte * len(members(WEIGHTS)["weights"])))


@pytest.mark.parametrize("change", [{"games": -1}, {"moves": 0.5}, {"seconds": float("nan")}])
def test_a_checkpoint_with_impossible_counts_is_refused(change):
    state = json.loads(members(CHECKPOINT)["header.json"])["training"] | change
    with pytest.raises(FileError, match=r"^altered: "):
        resumed(altered(CHECKPOINT, {"training": state}))


def test_a_save_too_long_for_its_board_is_refused_before_it_is_replayed():
    game2048.save(game2048.Game(Board(30), seed=1), "long.json")
    saved = json.loads(Path("long.json").read_text()) | {"moves": ["up", "down"] * 10**5}
    Path("long.json").write_text(json.dumps(saved))
    with pytest.raises(LimitError, match="cells times moves"):
        game2048.load("long.json")


@pytest.mark.parametrize(
    ("data", "load"),
    [
        (b"[2, 0, 8]\n[., 4, 0]\n", game2048.load_position),
        (GAME.read_bytes(), game2048.load),
        (WEIGHTS.read_bytes(), game2048.load_network),
        (CHECKPOINT.read_bytes(), resumed),
    ],
    ids=["board", "game", "weights", "checkpoint"],
)
@given(place=st.floats(0, 1), lost=st.integers(0, 4), found=st.binary(max_size=4))
def test_any_damage_gives_an_error_that_names_the_file_or_none(data, load, place, lost, found):
    start = int(place * len(data))
    Path("damaged").write_bytes(data[:start] + found + data[start + lost :])
    try:
        load("damaged")
    except TeselaError as error:
        assert str(error).startswith("damaged")
