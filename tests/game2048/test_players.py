"""The players."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from tesela import Board, TeselaError, progress
from tesela.game2048 import (
    PLAYERS,
    Game,
    Network,
    Position,
    hint,
    network,
    play_games,
    play_on,
    player,
    review,
)
from tesela.game2048.evaluation import new_workspace
from tesela.game2048.players import heuristic
from tesela.game2048.players.compiled import games
from tesela.game2048.players.matches import play_game
from tesela.game2048.players.player import SHIPPED_WEIGHTS
from tesela.game2048.rules import usual_board
from tesela.kernels.choice import forcing

MIDGAME = Position([[512, 128, 16, 2], [8, 32, 4, 0], [2, 4, 0, 0], [2, 0, 0, 4]])


def plain_expectimax(position, leaf, depth):
    """Each legal move's worth, in the fewest words."""

    @cache
    def worths(position, depth):
        moves = {name: position.move(name) for name in position.legal_moves}
        return {name: move.gained + mean(move.position, depth) for name, move in moves.items()}

    def mean(after, depth):
        if depth == 1:
            return leaf(after)
        empty, total = np.flatnonzero(after.cell_ranks == 0), 0
        for cell in empty:
            for rank, chance, fewer in ((1, 0.9, 1), (2, 0.1, 2)):
                ranks = np.where(np.arange(len(after.cell_ranks)) == cell, rank, after.cell_ranks)
                following = worths(Position.of_ranks(ranks, after.rules), max(depth - fewer, 1))
                total += chance * max([0, *following.values()])
        return total / len(empty)

    return worths(position, depth)


def known(values):
    return {name: value for name, value in values.items() if value is not None}


@pytest.mark.parametrize("compiled", [False, True])
def test_the_search_equals_a_reference_that_follows_a_4_less_far(compiled):
    readings = heuristic.heuristic_readings(MIDGAME.rules)
    expected = plain_expectimax(MIDGAME, lambda after: network.value(readings, after.cell_ranks), 3)
    with forcing(compiled=compiled):
        values = player("expectimax", depth=3).hint(MIDGAME).values
    assert known(values) == pytest.approx(expected, rel=1e-5)


def test_the_bitboard_search_plays_the_same_game_as_the_search_by_lanes():
    learnt = Network(shapes="small")
    learnt.weights[:] = np.random.default_rng(1).random(len(learnt.weights)) * 9
    by_lanes, on_bitboard = player(weights=learnt, depth=3), player(weights=learnt, depth=3)
    by_lanes.runs = None
    with forcing(compiled=True):
        assert play_game(by_lanes, seed=1, steps=40) == play_game(on_bitboard, seed=1, steps=40)
        assert by_lanes.hint(MIDGAME) == on_bitboard.hint(MIDGAME)


@pytest.mark.parametrize("name", [name for name in PLAYERS if name != "tables"])
def test_a_player_plays_the_same_game_move_by_move_as_all_at_once(name):
    game = Game(Board(2, 3) if name == "exact" else None, seed=5)
    moves = len(list(play_on(game, name, 25)))
    assert play_game(name, game.rules, seed=5, steps=25) == (
        game.score,
        moves,
        game.position.largest,
    )


def test_results_do_not_depend_on_the_number_of_jobs():
    one, three = (play_games("greedy", 1200, seed=3, jobs=jobs) for jobs in (1, 3))
    assert one.scores.tolist() == three.scores.tolist()
    assert one.reached[128] == (one.largest >= 128).mean()


def test_players_that_think_more_score_more():
    ladder = ["random", "greedy", player("montecarlo", playouts=4), player("ntuple", depth=1)]
    means = [play_games(one, 12, seed=1).mean_score for one in ladder]
    assert all(weaker < stronger for weaker, stronger in pairwise(means))
    assert means[-1] > 70_000 and SHIPPED_WEIGHTS.stat().st_size < 5_000_000


@pytest.mark.parametrize(
    "board", [Board(3), usual_board(cells="triangle"), Board(4, surface="klein")]
)
def test_search_beats_greed_on_other_boards(board):
    searching = play_games(player("expectimax", board, depth=2), 20, seed=1)
    assert searching.mean_score > 1.5 * play_games("greedy", 200, board, seed=1).mean_score


@pytest.mark.parametrize("name", ["default", "expectimax", "greedy", "montecarlo"])
@pytest.mark.parametrize("tile", [32768, 2**20])
def test_players_tell_large_tiles_apart_and_merge_them(name, tile):
    rest = [[2, 4, 8, 16], [32, 64, 128, 256], [2, 4, 8, 16]]
    assert hint(Position([[tile, 2 * tile, 4 * tile, 4], *rest]), name).best is None
    best, values = hint(Position([[tile, tile, 2, 4], *rest]), name)
    assert best in ("left", "right") and values[best] >= 2 * tile


def test_a_late_game_is_valued_as_the_earlier_one_that_the_network_knows():
    rest = [[8, 32, 4, 0], [2, 4, 0, 0], [2, 0, 0, 4]]
    early, late = (hint([[*tiles, 16, 2], *rest]) for tiles in ([4096, 128], [16384, 128]))
    assert early == late != hint([[2048, 128, 16, 2], *rest])


class Impatient(progress.Listener):
    def report(self, task, done, total):
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    "endless",
    [
        lambda: play_games("greedy", 2, Board(20), seed=1),
        lambda: play_games(player("expectimax", Board(9), depth=8), 1, seed=1),
        lambda: player("expectimax", Board(9), depth=8)(Game(Board(9)).position),
        lambda: player("montecarlo", Board(30), playouts=10**5)(Game(Board(30)).position),
    ],
)
@pytest.mark.parametrize("compiled", [False, True])
def test_an_endless_game_or_search_can_be_stopped(endless, compiled):
    with (
        forcing(compiled=compiled),
        progress.listening(Impatient()),
        pytest.raises(KeyboardInterrupt),
    ):
        endless()


def test_a_halted_search_leaves_nothing_wrong_in_its_transposition_table():
    halted, fresh = player(depth=3), player(depth=3)
    layout = MIDGAME.rules.layout
    work = new_workspace(layout, halt=np.ones(1, np.uint8))
    games.best_move(
        halted.strategy.evaluator, layout, MIDGAME.cell_ranks.copy(), np.uint64(0), work
    )
    assert not halted.strategy.evaluator.seen.any()
    with forcing(compiled=True):
        assert halted.hint(MIDGAME) == fresh.hint(MIDGAME)


@pytest.mark.parametrize("tiles", [[[8, 2], [0, 2]], [[1024, 1024], [2, 0]]])
def test_hints_on_the_smallest_boards_are_exact_even_where_no_game_leads(tiles):
    expected = plain_expectimax(Position(tiles), None, depth=200)
    assert known(hint(Position(tiles)).values) == pytest.approx(expected)


def test_a_review_finds_no_fault_with_perfect_play_and_puts_the_worst_move_first():
    perfect, careless = Game(Board(2, 3), seed=1), Game(Board(2, 3), seed=1)
    list(play_on(perfect, "exact")), list(play_on(careless, "random"))
    assert {move.loss for move in review(perfect)} == {0}
    worst, *others = review(careless)
    assert worst.best != worst.played and worst.loss >= max(other.loss for other in others)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: hint([[2, 2]], 7), "a player's name"),
        (lambda: player("ntuple", Board(3)), "train some"),
        (lambda: player("ntuple", Board(3), weights=Network(shapes="small")), "another board"),
        (lambda: player("random", depth=2), "take a depth"),
        (lambda: player(depth=99), "too many moves"),
        (lambda: play_games("random", 0), "from 1"),
        (lambda: play_game(lambda position: "up", seed=1), "changes nothing"),
        (lambda: player("greedy", Board(3)).hint(MIDGAME), "other rules"),
    ],
)
def test_what_cannot_be_done_is_refused_up_front(attempt, reason):
    with pytest.raises(TeselaError, match=reason):
        attempt()
