"""A server of our own on loopback, and the two ways to talk to it: a socket, and Chromium."""

import threading

import pytest
from playwright.sync_api import sync_playwright

from tesela.web.server import Server
from tests.support import debian
from tests.web.clients import QUIET, Client


@pytest.fixture(scope="module")
def server():
    running = Server(0)
    thread = threading.Thread(target=running.run, daemon=True)
    thread.start()
    yield running
    running.stop()
    thread.join()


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
def page(browser):
    """A new browser tab. Any error on its console fails the test."""
    with browser.new_context(viewport={"width": 1100, "height": 760}) as context:
        errors = []
        context.set_default_timeout(8_000)  # a cold machine compiles kernels first
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.new_page()
    assert not errors
