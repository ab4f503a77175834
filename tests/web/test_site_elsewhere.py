"""The site in Firefox, and with TESELA_SITE_TESTS=all in WebKit."""

import base64
import os
import shutil
import zlib
from pathlib import Path

import pytest

from tests.web.firefox import running_firefox
from tests.web.pages import EMPTY_LIFE
from tests.web.programs import STUBBORN_LOOP
from tests.web.sites import serving_files
from tests.web.test_workbench import PRYING
from tests.web.webkit import running_webkit


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request, tmp_path_factory):
    if request.param == "firefox":
        program = running_firefox(tmp_path_factory.mktemp("firefox"))
    elif os.environ.get("TESELA_SITE_TESTS") == "all" and shutil.which("WebKitWebDriver"):
        program = running_webkit()
    else:
        pytest.skip("needs TESELA_SITE_TESTS=all, and Debian's webkit2gtk-driver, xvfb and xauth")
    with program as running:
        yield running


def link_with(code):
    packed = base64.urlsafe_b64encode(zlib.compress(code.encode())).decode().rstrip("=")
    return f"game=workbench&task=solver&code={packed}"


def test_a_drawing_is_kept_over_a_reload_with_the_server_gone(other, site):
    other.open(f"{site.url}#{EMPTY_LIFE}")
    other.expect("output", "0")
    other.click("canvas")
    other.expect("output", "1")
    other.click("[aria-label=Step]")
    other.expect(".title", "Generation 1")
    other.evaluate("navigator.serviceWorker.ready.then(() => true)")
    site.cut_off = [""]
    other.reload()
    other.expect(".title", "Generation 1")


def test_code_is_shut_in_and_a_loop_is_stopped_from_inside(other, site):
    with serving_files(Path()) as outside:
        loop = STUBBORN_LOOP.partition("\n")[2]
        other.open(f"{site.url}#{link_with(PRYING.format(url=outside.url) + loop)}")
        other.expect(".showing:not(.waiting) .wrap", "3D")
        other.evaluate("navigator.serviceWorker.ready.then(() => true)")  # so there is a cache
        for _run in range(2):
            other.click(".run")
            other.expect(".finding.plain", "Running your code")
            other.expect(".findings", "(?s).*ran for too long.*")
        other.expect(".printed", r"(\w+ refused\n){3}<b>origin</b> null \[\]\n")
        assert outside.asked == []
        other.click(".run")
        other.expect(".finding.plain", "Running your code")
        other.evaluate("document.querySelector('.run + button').click()")
        other.expect(".findings", "(?s).*You stopped the code here.*")
