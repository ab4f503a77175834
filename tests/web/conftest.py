"""Servers of our own on loopback, and the two ways to talk to them: a socket, and Chromium.

A test that visits the page does so under `tesela serve`. If it is marked `on_site` it visits the
static site too, and with TESELA_SITE_TESTS=all so does each that is not marked `server_only`.
"""

import os
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tesela import i18n
from tests.support import debian
from tests.web.clients import QUIET, Client, serving
from tests.web.pages import go
from tests.web.sites import built_site, is_a_stop_signal, serving_files


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    all_on_site = os.environ.get("TESELA_SITE_TESTS") == "all" and "server_only" not in marks
    if "visit" in metafunc.fixturenames and (all_on_site or "on_site" in marks):
        metafunc.parametrize("server", ["tesela_serve", "site"], indirect=True)


def pytest_itemcollected(item):
    if {"browser", "firefox", "site_folder"} & set(item.fixturenames):
        item.add_marker("slow")


@pytest.fixture(scope="module")
def tesela_serve():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    return built_site(shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared)


@pytest.fixture
def site(site_folder):
    with serving_files(site_folder) as running:
        yield running


@pytest.fixture
def server(request):
    return request.getfixturevalue(getattr(request, "param", "tesela_serve"))


@pytest.fixture
def client(server):
    with Client(server) as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    path = debian("chromium-headless-shell", "chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def device():
    return {"viewport": {"width": 1100, "height": 760}}


@pytest.fixture
def page(browser, device):
    """A new browser tab. Any error on its console fails the test."""
    with browser.new_context(**device) as context:
        errors = []
        context.set_default_timeout(60_000)  # a cold machine compiles kernels first
        context.on("console", lambda line: _is_a_fault(line) and errors.append(line.text))
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.new_page()
    assert not errors


def _is_a_fault(line):
    return line.type == "error" and not is_a_stop_signal(line)


@pytest.fixture
def visit(page, server):
    return partial(go, page, server)


@pytest.fixture(params=i18n.LANGUAGES)
def language(request, page):
    """The page and the test both speak it, so controls are found by their translated names."""
    page.add_init_script(f"localStorage.language = '{request.param}'")
    with i18n.speaking(request.param):
        yield request.param
