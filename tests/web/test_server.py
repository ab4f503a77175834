"""Whom the server answers, and what it does when a tab asks too much."""

import signal
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tesela.web import limits
from tests.support import eventually
from tests.web.clients import Client

ENDLESS = {"game": "life", "action": "step", "power": 60}


def get(server, path="/", token=True, **headers):
    cookies = {f"tesela-{server.port}": server.token} if token else {}
    url = f"http://127.0.0.1:{server.port}{path}"
    return httpx.get(url, headers=headers, cookies=cookies, trust_env=False)


def test_the_printed_address_gives_the_page_and_a_cookie_that_scripts_cannot_read(server):
    response = httpx.get(server.url, trust_env=False)
    assert "<title>Tesela</title>" in response.text
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/", "/main.js", "/settings.json", "/?token=", "/?token=ñ"])
def test_nothing_is_served_without_the_token(server, path):
    response = get(server, path, token=False)
    assert response.status_code == 403
    assert "set-cookie" not in response.headers


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, header):
    assert get(server).status_code == 200
    assert get(server, **header).status_code == 403


@pytest.mark.parametrize(
    "wrong", [{"origin": "http://example.test"}, {"origin": None}, {"token": "wrong"}]
)
def test_a_socket_needs_both_the_origin_and_the_token(server, wrong):
    with pytest.raises(InvalidStatus, match="403"), Client(server, **wrong):
        pass


@pytest.mark.parametrize("path", ["/server.py", "/..%2Fserver.py", "/static/main.js"])
def test_only_the_pages_own_files_are_served(server, path):
    assert get(server, path).status_code == 404


@pytest.mark.parametrize(
    ("game", "field"), [("life", "pattern"), ("life", "rule"), ("maze", "generator")]
)
def test_a_name_in_a_request_is_never_taken_for_a_file(client, tmp_path, game, field):
    (tmp_path / "mine.rle").write_text("x = 3, y = 1\n3o!")
    assert "mine.rle" in client.refusal(game, "start", **{field: "mine.rle"})


def test_a_request_that_is_too_large_ends_only_its_own_tab(server, client):
    with Client(server) as greedy, pytest.raises(ConnectionClosed):
        greedy.ask("life", "load", bytes(limits.REQUEST_BYTES.most + 2**17))
    assert client.ask("life", "show")["generation"] == "0"


def test_a_request_that_is_not_json_gets_a_farewell(client):
    client.socket.send(b"hello")
    assert "reload" in client.receive()["farewell"]


@pytest.mark.parametrize("game", ["life", "maze", "2048"])
def test_a_huge_board_is_refused_with_the_limit(client, game):
    assert "the limit is" in client.refusal(game, "start", rows=10**6, cols=10**6, surface="plane")


def test_only_listed_actions_can_be_asked_for(client):
    assert "choose from" in client.refusal("life", "__init__")


def test_tabs_are_capped_and_a_closed_one_frees_its_place(server):
    assert eventually(lambda: len(server.tabs) == 0)
    with ExitStack() as tabs:
        for _ in range(limits.TABS.most):
            tabs.enter_context(Client(server)).refusal("chess", "show")
        with Client(server) as extra:
            assert "too many open tabs" in extra.receive()["farewell"]
    assert eventually(lambda: len(server.tabs) == 0)


def begin_endless_job(client):
    client.ask("life", "start", pattern="soup", rule="B2/S", surface="torus", rows=64, cols=64)
    client.send(**ENDLESS)
    assert "progress" in client.receive()


def test_a_long_job_holds_up_no_other_tab_and_stops_when_its_own_closes(server, client):
    with Client(server) as busy:
        begin_endless_job(busy)
        assert client.ask("2048", "show")["score"] == 0
    assert eventually(lambda: len(server.tabs) == 1)


def test_a_cancelled_job_leaves_the_board_as_it_was(client):
    begin_endless_job(client)
    client.send("life", "cancel")
    assert client.reply()["cancelled"]
    assert client.ask("life", "show")["generation"] == "0"


def test_each_request_is_answered_in_its_own_language(client):
    assert "límite" in client.refusal("maze", "start", rows=10**6, cols=10**6, lang="es")
    assert "limit is" in client.refusal("maze", "start", rows=10**6, cols=10**6, lang="en")


def test_a_port_that_is_taken_is_an_error_with_a_remedy(server, tesela):
    outcome = tesela("serve", "--port", server.port, "--no-browser")
    assert outcome.status == 2
    assert "0 picks a free one" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_serve_prints_a_loopback_address_at_once_and_ends_quietly_on_ctrl_c():
    command = [sys.executable, "-m", "tesela", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            assert httpx.get(url, trust_env=False, timeout=60).status_code == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0
