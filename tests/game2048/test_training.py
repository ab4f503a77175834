"""Learning, checkpoints and files of weights."""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from tesela import Board, game2048
from tesela.errors import FileError, TeselaWarning
from tesela.game2048 import Rules, Training, play_games, player, train
from tesela.game2048.learning import learning
from tesela.game2048.rules import usual_board


@pytest.mark.parametrize("method", ["td", "tc"])
@pytest.mark.parametrize("longest", [50, learning.LONGEST_GAME])
def test_the_bitboard_learner_equals_the_one_for_any_board(method, longest, monkeypatch):
    monkeypatch.setattr(learning, "LONGEST_GAME", longest)
    fast = train(games=30, network="small", method=method, seed=1, jobs=1)
    monkeypatch.setattr("tesela.game2048.learning.training._suits_bitboard", lambda network: False)
    plain = train(games=30, network="small", method=method, seed=1, jobs=1)
    assert fast.moves == plain.moves
    assert np.array_equal(fast.network.weights, plain.network.weights)


def test_shapes_of_any_length_and_order_are_learnt_alike_on_a_bitboard(monkeypatch):
    network = game2048.Network(shapes=[(5,), (9, 0, 15), (3, 2, 1, 0, 7), (0, 1, 2, 5, 9, 10)])
    fast = train(games=20, network=network, seed=1, jobs=1)
    monkeypatch.setattr("tesela.game2048.learning.training._suits_bitboard", lambda network: False)
    plain = train(games=20, network=network, seed=1, jobs=1)
    assert np.array_equal(fast.network.weights, plain.network.weights)


def test_an_interrupted_training_keeps_what_it_has_learnt(monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    stopped = Training(network="small", seed=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("tesela.progress.report", interrupt)
        stopped.run(30, jobs=1)
    stopped.run(30, jobs=1)
    whole = train(games=30, network="small", seed=1, jobs=1)
    assert np.array_equal(stopped.network.weights, whole.network.weights)


@pytest.mark.parametrize("method", ["td", "tc"])
def test_a_thousand_games_teach_as_much_as_they_teach_tdl2048(method):
    assert train(games=1000, network="small", method=method, seed=1, jobs=2).mean_score > 9000


@pytest.mark.parametrize(
    "board", [Board(3), usual_board(cells="triangle"), Board(4, surface="torus"), Board(2)]
)
def test_a_network_learns_any_board(board):
    network = train(board, 400, network="small", seed=1, jobs=1).network
    learnt = play_games(player("ntuple", board, weights=network, depth=1), 60, seed=1)
    assert learnt.mean_score > 1.5 * play_games("greedy", 200, board, seed=1).mean_score


@pytest.mark.parametrize("method", ["td", "tc"])
def test_a_checkpoint_goes_on_as_if_nothing_had_happened(method):
    settings = {"network": "small", "method": method, "jobs": 1}
    whole = train(games=60, seed=4, **settings)
    train(games=25, seed=4, **settings).save_checkpoint("half")
    with pytest.warns(match="after 25 games"):
        resumed = train(games=60, checkpoint="half", **settings)
    assert (resumed.moves, resumed.curve()) == (whole.moves, whole.curve())
    assert np.array_equal(resumed.network.weights, whole.network.weights)


def test_training_keeps_its_checkpoint_fresh(monkeypatch):
    monkeypatch.setattr("tesela.game2048.learning.training.CHECKPOINT_SECONDS", 0)
    train(games=20, network="small", seed=1, checkpoint="kept")
    again = Training(network="small")
    again.resume("kept")
    assert again.games > 0


def test_a_checkpoint_saved_on_the_way_leads_to_the_same_weights(monkeypatch):
    monkeypatch.setattr("tesela.game2048.learning.training.CHECKPOINT_SECONDS", 0)
    settings = {"network": "small", "seed": 1, "jobs": 1}
    train(games=10, checkpoint="kept", **settings)
    with pytest.warns(TeselaWarning, match="going on from kept"):
        resumed = train(games=20, checkpoint="kept", **settings)
    whole = train(games=20, **settings)
    assert np.array_equal(resumed.network.weights, whole.network.weights)


def test_a_checkpoint_of_other_settings_is_refused_and_left():
    train(games=5, network="small", seed=1).save_checkpoint("half")
    before = Path("half").read_bytes()
    with pytest.raises(FileError, match="other settings"):
        train(games=9, network="small", method="td", checkpoint="half")
    assert Path("half").read_bytes() == before


def test_weights_come_back_exactly_with_their_rules():
    network = train(Rules(usual_board(cells="hex"), stones=[(2, 2)]), 3, network="small").network
    game2048.save(network, "hex.weights")
    loaded = game2048.load_network("hex.weights")
    assert (loaded.rules, loaded.shapes) == (network.rules, network.shapes)
    assert np.array_equal(loaded.weights, network.weights)


def test_damaged_weights_are_refused():
    train(games=5, network="small", seed=1).save("good")
    good = Path("good").read_bytes()
    with zipfile.ZipFile("good") as source, zipfile.ZipFile("future", "w") as future:
        future.writestr("header.json", source.read("header.json").replace(b'n": 1', b'n": 9'))
    middle = len(good) // 2
    flipped = good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :]
    for data in (b"", b"2 0\n", good[:-30], flipped, Path("future").read_bytes()):
        Path("bad").write_bytes(data)
        with pytest.raises(FileError, match=r"^bad: .*(damaged|version)"):
            game2048.load_network("bad")
