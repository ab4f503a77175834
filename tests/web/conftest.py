"""A server of our own on loopback, and the two ways to talk to it: a socket, and Chromium."""

from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tesela import i18n
from tests.support import debian
from tests.web.clients import QUIET, Client, serving
from tests.web.pages import go


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server) as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    path = debian("chromium", "chromium")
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
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.new_page()
    assert not errors


@pytest.fixture
def visit(page, server):
    return partial(go, page, server)


@pytest.fixture(params=i18n.LANGUAGES)
def language(request, page):
    """The page and the test both speak it, so controls are found by their translated names."""
    page.add_init_script(f"localStorage.language = '{request.param}'")
    with i18n.speaking(request.param):
        yield request.param
