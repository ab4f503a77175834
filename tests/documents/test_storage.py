"""Storage that is shared, full, read-only or damaged gives a message, and loses nothing."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tesela import game2048
from tesela.documents.folder import FolderStore
from tesela.game2048.playing.autosave import Autosave
from tests.documents.tabs import DirectTab, at


def drawing(*cells, store=None):
    """A tab with a state for each of these cells."""
    tab = DirectTab("life", store)
    tab.ask("start", pattern="empty", rows=6, cols=6)
    for cell in cells:
        tab.ask("draw", places=at(cell), alive=True)
    return tab


def play(tab, moves):
    for _move in range(moves):
        shown = tab.ask("auto", player="greedy")
    return shown


def index_of(tab):
    return f"documents/{tab.game}/{tab.name}/index.json"


def on_disk(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in paths}


def test_looking_at_a_link_stores_nothing():
    tab = DirectTab("life").another(link={"text": "3o!"})
    assert tab.shown["population"] == "3" and not tab.store.entries


def test_two_tabs_that_play_one_game_each_keep_theirs_and_the_higher_best():
    first = DirectTab("2048")
    play(first, 2)
    second = first.another()
    ahead = play(second, 30)
    behind = play(first, 1)
    assert "Both are kept" in first.notes and behind["best"] == ahead["score"]
    assert first.another(document=first.name).shown["moves"] == 3
    assert first.another(document=second.name).shown["moves"] == 32


def test_the_page_and_the_terminal_share_their_best_score():
    shown = play(DirectTab("2048", FolderStore()), 10)
    assert Autosave(game2048.Rules()).best == shown["score"] > 0


def test_work_that_is_replaced_is_listed_once_and_is_not_overwritten_once_worked_on():
    tab = drawing(1, 2)
    for action in ["start", "undo", "start", "undo"]:
        tab.ask(action, pattern="glider")
    _own, aside = tab.ask("recent")["recent"]
    other = tab.another(document=aside["name"])
    other.ask("draw", places=at(3), alive=True)
    tab.ask("start", pattern="glider")
    assert tab.another(document=aside["name"]).shown["population"] == "3"
    assert sum("population 2" in title for title in tab.titles()) == 1


def test_a_deleted_document_leaves_nothing_and_the_open_one_cannot_be_deleted(tmp_path):
    old = drawing(1, store=FolderStore(tmp_path))
    tab = drawing(2, store=old.store)
    assert len(tab.ask("delete", name=old.name)["recent"]) == 1
    assert [path.name for path in (tmp_path / "documents/life").iterdir()] == [tab.name]
    assert "on the board" in tab.refusal("delete", name=tab.name)
    old.ask("draw", places=at(3), alive=True)  # a tab that still had it stores it again
    assert old.another(document=old.name).ask("undo")["population"] == "1"


@pytest.mark.parametrize("action", ["reopen", "delete"])
@pytest.mark.parametrize("name", ["", "..", "../maze", "A" * 12])
def test_a_documents_name_is_never_taken_for_a_path(action, name):
    assert "no stored document" in drawing(1).refusal(action, name=name)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_keeps_what_it_had_and_catches_up_later(tmp_path, monkeypatch, code):
    tab = drawing(1, store=FolderStore(tmp_path))
    before = on_disk(tmp_path)

    def refuse(_descriptor):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", refuse)
        assert tab.ask("draw", places=at(2), alive=True)["population"] == "2"
        assert "not being stored" in tab.unsaved and os.strerror(code) in tab.unsaved
        assert on_disk(tmp_path) == before
    tab.ask("link")
    assert tab.unsaved is None and tab.another().shown["population"] == "2"


def test_a_data_folder_that_is_a_file_still_leaves_undo_and_each_boards_game():
    Path("data").write_text("mine")
    tab = DirectTab("2048", FolderStore(Path("data"))).another()
    played = play(tab, 8)
    tab.ask("board", cells="hex")
    back = tab.ask("board", cells="square")
    assert (back["moves"], back["best"]) == (8, played["score"])
    assert "not being stored" in tab.unsaved and Path("data").read_text() == "mine"


def test_work_that_could_not_be_stored_is_one_undo_from_a_reopened_document():
    old = drawing(1)
    tab = drawing(store=old.store)
    tab.store.room = 0
    tab.ask("draw", places=at(1, 2, 3), alive=True)
    assert tab.ask("reopen", name=old.name)["population"] == "1"
    assert tab.ask("undo")["population"] == "3"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda index: index[:50], "is damaged"),
        (lambda index: b"", "is damaged"),
        (lambda index: b"[" * 10**5, "is damaged"),
        (lambda index: index.replace(b'"version": 1', b'"version": 2'), "newer Tesela"),
        (lambda index: index.replace(b'"recipe"', b'"?"'), "is damaged"),
    ],
)
def test_a_damaged_index_is_reported_and_never_written_over(damage, message):
    old = drawing(1, 2)
    old.store.entries[index_of(old)] = damage(old.store.entries[index_of(old)])
    before = dict(old.store.entries)
    for fields in ({}, {"document": old.name}):
        tab = old.another(**fields)
        assert message in tab.notes and old.name in tab.notes
        tab.ask("step")
    assert before.items() <= old.store.entries.items()


def test_a_damaged_part_costs_only_the_states_that_use_it():
    old = drawing(1, 2, 3)
    (part,) = json.loads(old.store.entries[index_of(old)])["states"][-1]["parts"]
    old.store.entries[index_of(old).replace("index.json", part)] += b"?"
    before = dict(old.store.entries)
    tab = old.another()
    assert "opens as a copy" in tab.notes and tab.shown["population"] == "2"
    assert tab.ask("undo")["population"] == "1"
    assert before.items() <= old.store.entries.items()


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize(
    ("game", "action"), [("life", "step"), ("maze", "exit"), ("2048", "clear")]
)
def test_no_wrong_value_in_an_index_is_more_than_a_message(game, action):
    old = DirectTab(game)
    old.ask("start", rows=3, cols=3)
    old.ask(action)
    sound = dict(old.store.entries)
    for *parents, last in paths_in(json.loads(sound[index_of(old)])):
        for wrong in (None, -(10**30), "x", {}):
            index = holder = json.loads(sound[index_of(old)])
            for key in parents:
                holder = holder[key]
            holder[last] = wrong
            old.store.entries = {**sound, index_of(old): json.dumps(index).encode()}
            tab = old.another(document=old.name)
            assert tab.titles()
            assert tab.reply("undo").keys() & {"result", "error"}
            assert tab.unsaved is None


def test_a_long_game_opens_without_being_played_again_and_a_move_rewrites_only_its_end():
    tab = DirectTab("2048")
    tab.ask("start", rows=8, cols=8, seed=1)
    for move in range(600):
        tab.ask("move", direction=["left", "down", "right", "up"][move % 4], gesture="quick")
    tab.dispatcher.save()
    reloaded = DirectTab("2048", tab.store)
    reloaded.stopping = True  # as if Escape were held down
    assert reloaded.ask("open")["moves"] == tab.state.made > 512
    tab.store.room = 3  # the best score, the last part and the index
    reloaded.ask("move", direction="left")
    assert reloaded.unsaved is None


WITH_NOTHING_ELSE = """
import sys, threading
for name in "starlette uvicorn websockets filelock platformdirs numba PIL asyncio".split():
    sys.modules[name] = None
threading.Thread.start = None
from tesela.documents.stores import MemoryStore
from tesela.web import assets
from tesela.web.dispatcher import Dispatcher
from tesela.web.request import Request

store, replies = MemoryStore(), []
for game, action in [("life", "step"), ("maze", "exit"), ("2048", "auto")]:
    for action in (action, "open"):
        request = Request({"game": game, "action": action, "player": "greedy"})
        Dispatcher(store, replies.append).answer(request)
    print(replies[-1]["result"]["canUndo"])
"""


def test_the_dispatcher_needs_no_server_no_thread_and_no_disk():
    run = subprocess.run([sys.executable, "-c", WITH_NOTHING_ELSE], capture_output=True, text=True)
    assert run.stdout.split() == ["True"] * 3, run.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize(("undone", "kept"), [(1, False), (4, True)])
def test_much_undone_work_is_listed_when_a_change_ends_its_redo(undone, kept):
    tab = drawing(0, 1, 2, 3, 4)
    for _change in range(undone):
        tab.ask("undo")
    tab.ask("step")
    assert any("generation 0, population 5" in title for title in tab.titles()) == kept


def test_a_link_to_the_start_of_the_latest_work_points_to_it():
    tab = drawing(7, 8, 9)
    tab.ask("step")
    later = tab.another(link=tab.ask("link")["setup"])
    assert later.state.pattern.generation == 0 and "under Recent" in later.notes


def test_a_setting_that_replaces_a_drawn_maze_says_how_to_get_it_back():
    tab = DirectTab("maze")
    tab.ask("start", rows=4, cols=4, blank=1)
    assert not tab.notes
    tab.ask("draw", places=at(0), wall=True)
    tab.ask("start", rows=5, cols=4, blank=1)
    assert "Undo brings yours back" in tab.notes


def test_a_generation_may_be_typed_as_the_page_writes_it():
    assert drawing(7, 8, 9).ask("goto", generation="1,000")["generation"] == "1000"


def test_documents_that_look_alike_are_numbered():
    tab = drawing(1, 2)
    tab.ask("start", pattern="glider")
    tab.ask("undo")
    newer, older = tab.titles()
    assert newer == f"{older} (2)"
