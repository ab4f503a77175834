"""Endgame tables and their player, on formations small enough to work out in plain Python."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tesela import Board, game2048, progress
from tesela.errors import FileError, InputError
from tesela.game2048 import Game, Position, Rules, build_tables, player
from tesela.game2048.endgames import formations, packing
from tesela.game2048.endgames.formations import STAND_INS, Formation, plain_chances
from tesela.game2048.endgames.lookup import code_in, risk_of
from tesela.game2048.endgames.numbering import Numbering
from tesela.game2048.endgames.storage import TableFile, table_files
from tesela.game2048.players.matches import play_game
from tesela.kernels.choice import forcing

REAL_FORMATIONS = formations.FORMATIONS
SIX = Formation("####/#@32/2222/1111", (6, 9), goal=3, slack=8)
FIVE = Formation("####/@322/2222/1111", (5,), goal=3, slack=6, sequel=SIX)

# The block of SIX, with 4 4 beside it.
FITTING = [[128, 256, 512, 1024], [64, 32, 4, 4], [2, 0, 0, 0], [0, 0, 0, 2]]
EARLY = [[2, 0, 8, 2], [0, 4, 0, 256], [4, 0, 2, 512], [0, 8, 2, 1024]]


@pytest.fixture(autouse=True)
def tiny_formations(monkeypatch):
    monkeypatch.setattr(formations, "FORMATIONS", (SIX, FIVE))


@pytest.fixture
def built():
    build_tables(jobs=1)
    return table_files()


def ranks_in(word):
    return tuple(int(word) >> 4 * cell & 15 for cell in range(16))


def word_of(ranks):
    return sum(rank << 4 * cell for cell, rank in enumerate(ranks))


def contents():
    return [table.path.read_bytes() for table in table_files()]


def test_positions_are_numbered_without_gaps_and_each_has_its_layers_sum():
    numbering = Numbering(SIX)
    caps = [len(SIX.ranks_allowed(cell)) for cell in range(SIX.block, 16)]
    every = np.indices(caps).reshape(len(caps), -1)
    sums = np.where(every > 0, 2**every, 0).sum(axis=0)
    assert numbering.sizes == np.bincount(sums // 2)[: numbering.layers].tolist()
    for layer, size in enumerate(numbering.sizes):
        words = numbering.positions(layer)
        assert len(set(words.tolist())) == size
        assert {formations.tile_sum(ranks_in(word)) for word in words} == {2 * layer}


@pytest.mark.parametrize("size", [0, 1, 31, 32, 33, 200])
def test_packed_codes_read_back(size):
    codes = np.random.default_rng(size).choice([0, 7, packing.FAILED], size).astype(np.uint16)
    groups, kept = packing.packed(codes, first=0)
    assert packing.unpacked(groups, kept, size).tolist() == codes.tolist()
    assert [packing.packed_code(groups, kept, 0, index) for index in range(size)] == codes.tolist()
    assert packing.end_of(int(groups[-1])) == len(kept)


def test_the_tables_hold_the_chances_of_the_plain_recursion(built):
    for file in built:
        table, chance_of = file.opened(), plain_chances(file.formation)
        words = np.concatenate([*map(file.numbering.positions, range(file.numbering.layers))])
        chances = []
        for word in np.random.default_rng(1).choice(words, 150):
            ranks = np.reshape(ranks_in(word), (4, 4))
            before = Position(np.where(ranks, 2**ranks, 0))
            for direction in before.legal_moves:
                after = tuple(before.move(direction).position.cell_ranks.tolist())
                code = code_in(table, word_of(after))
                assert 1 - risk_of(code) == pytest.approx(chance_of(after), abs=2e-4)
                chances.append(chance_of(after))
        assert any(0.1 < chance < 0.9 for chance in chances)


def test_following_a_table_succeeds_as_often_as_it_says(built):
    start = Position([[128, 256, 512, 1024], [64, 32, 2, 0], [2, 0, 0, 0], [0, 0, 0, 0]])
    table, chance_of = built[0].opened(), plain_chances(SIX)

    def afterstate(now, direction):
        ranks = now.move(direction).position.cell_ranks.tolist()
        kept = ranks[:6] == start.cell_ranks.tolist()[:6]
        return (*STAND_INS, *ranks[6:]) if kept else (0,) * 16

    def chance(now, direction):
        after = afterstate(now, direction)
        return 1 - risk_of(code_in(table, word_of(after)))

    def succeeds(seed):
        game = Game(seed=seed, start=start)
        while not game.over:
            best = max(game.position.legal_moves, key=lambda way: chance(game.position, way))
            after = afterstate(game.position, best)
            if not chance_of(after) or (3 in (after[6], after[9]) and after.count(0) >= 3):
                return bool(chance_of(after))
            game.move(best)
        return False

    promised = max(chance(start, direction) for direction in start.legal_moves)
    assert np.mean([succeeds(seed) for seed in range(400)]) == pytest.approx(promised, abs=0.07)


def test_any_number_of_threads_and_any_interruption_give_the_same_bytes(built, monkeypatch):
    whole = contents()
    monkeypatch.setattr("tesela.game2048.endgames.building._POSITIONS_AT_ONCE", 100)
    for table, data in zip(built, whole, strict=True):
        for size in (0, 100, 300, len(data) // 2, len(data) - 1):
            table.path.write_bytes(data[:size])
            assert build_tables(jobs=3).built == 1
            assert contents() == whole


def test_ctrl_c_keeps_the_layers_so_far(monkeypatch):
    def report(_task, done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(progress, "report", report)
        build_tables()
    with pytest.raises(FileError, match="unfinished"):
        player("tables")
    assert build_tables().built == 1


@pytest.mark.parametrize("share", [0.05, 0.5, 0.999, 1])
def test_damage_is_refused_and_mended(built, share):
    whole = contents()
    damaged = bytearray(whole[0] + b"\0" * (share == 1))
    damaged[int(len(whole[0]) * share)] ^= 1
    built[0].path.unlink()
    built[0].path.write_bytes(damaged)
    built[0].path.with_suffix(".checked").unlink()
    with pytest.raises(FileError, match=r"damaged.*tesela 2048 tables"):
        player("tables")
    assert build_tables().built == 1 and contents() == whole


def test_version_1_of_the_format_opens():
    folder = Path(shutil.copytree(Path(__file__).parents[1] / "promises/samples/tables-v1", "v1"))
    smallest = Formation("####/#@22/1111/1111", (6, 9), goal=2, slack=6)
    table, chance_of = TableFile(smallest, folder).opened(), plain_chances(smallest)
    after = (*STAND_INS, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0)
    assert 0 < chance_of(after) < 1
    assert 1 - risk_of(code_in(table, word_of(after))) == pytest.approx(chance_of(after), abs=2e-4)


def test_a_later_version_is_named(built):
    built[0].path.write_bytes(contents()[0].replace(b'"version": 1', b'"version": 2') + b"\0")
    with pytest.raises(FileError, match=r"version '?2"):
        player("tables")


def test_a_full_disk_is_told_before_anything_is_built(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: type("Usage", (), {"free": 10}))
    with pytest.raises(FileError, match="TESELA_TABLES"):
        build_tables()
    assert not any(table.size for table in table_files())


def test_the_real_tables_fit_in_three_gigabytes_and_their_sequels_come_first():
    assert sum(sum(Numbering(each).sizes) for each in REAL_FORMATIONS) * 0.8 < 3e9
    for number, formation in enumerate(REAL_FORMATIONS):
        assert formation.sequel in (None, *REAL_FORMATIONS[:number])


@pytest.mark.parametrize("rows", [FITTING, EARLY])
def test_a_hint_turns_with_the_board_and_is_the_same_plain_and_compiled(built, rows):
    adviser = player("tables", depth=2)
    with forcing(compiled=False):
        plain = adviser.hint(Position(rows)).values
    turned_names = {"up": "left", "left": "down", "down": "right", "right": "up"}
    with forcing(compiled=True):
        assert adviser.hint(Position(rows)).values == plain
        turned = adviser.hint(Position(np.rot90(rows))).values
    assert {name: turned[turned_names[name]] for name in plain} == plain
    assert adviser.chance_of(Position(rows)) == (8 if rows is FITTING else None)


def test_a_whole_game_in_a_kernel_is_the_game_that_its_hints_play(built):
    adviser, game = player("tables", depth=1), Game(seed=3)
    by_table = sum(
        adviser.chance_of(now.position) is not None for now in game2048.play_on(game, adviser, 900)
    )
    with forcing(compiled=True):
        assert play_game(adviser, seed=3, steps=900).score == game.score
    assert by_table > 0


def test_the_commands(tesela):
    typed = Position(FITTING).typed
    refused = tesela(2048, "hint", typed, "--player", "tables")
    assert refused.status == 2 and "run `tesela 2048 tables`" in refused.err
    first = tesela(2048, "tables")
    assert "GB of disk" in first.err and "ready" in first.out
    assert tesela(2048, "tables", "--check", "--json").json["built"] == 0
    hint = tesela(2048, "hint", typed, "--player", "tables", "--json").json
    assert hint["chance_of"] == 8 and hint["values"]["left"] == 1 and hint["values"]["down"] == 0
    assert "chance of making the tile 8" in tesela(2048, "hint", typed, "--player", "tables").out


def test_a_file_of_boards_says_which_rows_are_chances(built, tesela):
    Path("boards.txt").write_text("\n".join(Position(rows).typed for rows in (FITTING, EARLY)))
    tesela(2048, "hint", "boards.txt", "--player", "tables", "--depth", 1, "--out", "hints.csv")
    last_column = [line.rpartition(",")[2] for line in Path("hints.csv").read_text().splitlines()]
    assert last_column == ["chance_of", "8", ""]


@pytest.mark.parametrize("rules", [Rules(Board(3)), Rules(four_chance=0.5)])
def test_other_rules_are_refused(rules):
    with pytest.raises(InputError, match="flat 4x4"):
        player("tables", rules)
