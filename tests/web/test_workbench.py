"""In Chromium: a student and a teacher at the workbench."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tesela import i18n
from tests.support import required
from tests.web.pages import alert, click, field, keys, press, ready, tool, upload
from tests.web.programs import BACKTRACKER, DOUBLE_MERGE, STUBBORN_LOOP, starter
from tests.web.sites import serving_files
from tests.web.test_accessibility import AXE, MISFITS, VIOLATIONS

SAMPLE = json.loads((Path(__file__).parents[1] / "promises/samples/workbench-v1.json").read_bytes())
# Each way out is tried on a server of the test's own, and must fail.
PRYING = """\
import js, sys

caches = vars(sys).setdefault("caches_seen", [])  # a later run prints what an earlier one got

def attempt(name, action):
    try:
        action()
        print(name, "worked")
    except Exception:
        print(name, "refused")

def request():
    asking = js.XMLHttpRequest.new()
    asking.open("GET", "{url}", False)
    asking.send()

def solve(maze):
    attempt("request", request)
    attempt("documents", lambda: js.indexedDB.open("tesela"))
    attempt("drafts", lambda: js.localStorage.length)
    js.fetch("{url}").catch(lambda error: None)
    try:
        js.caches.keys().then(caches.extend, lambda error: None)
    except Exception:
        pass
    print("<b>origin</b>", js.origin, caches)
"""


def editor(page):
    return page.locator(".cm-content")


def write(page, code):
    editor(page).click()
    keys(page, "Control+a")
    page.keyboard.insert_text(code)


def run_until_begun(page, code):
    """Until the code has reached BEGUN, so that a Stop cannot come too early."""
    write(page, code.replace("BEGUN", "import js; js.console.log('begun')"))
    with page.expect_console_message(lambda line: line.text == "begun"):
        press(page, "Run")


def findings(page):
    return page.locator(".findings")


def variable(page, name):
    return page.locator(f".variables dt:text-is('{name}') + dd")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def test_a_student_slips_loops_mends_steps_and_hands_in(page, site, tesela):
    page.goto(f"{site.url}#game=workbench")
    assert downloaded(page) == ("solver.py", starter("solver"))
    write(page, "def solve(maze):")
    keys(page, "Enter")
    page.keyboard.type("return [maze.strat]")
    keys(page, "Control+Enter")
    expect(findings(page)).to_contain_text("strat")
    expect(page.locator(".cm-line.faulty")).to_have_text("    return [maze.strat]")

    run_until_begun(page, STUBBORN_LOOP.replace("turns = 0", "turns = 0; print('begun'); BEGUN"))
    keys(page, "Escape")
    expect(findings(page)).to_contain_text("You stopped the code here.")
    expect(page.locator(".printed")).to_have_text("begun")

    run_until_begun(page, "def solve(maze):\n    BEGUN; return 9 ** 9 ** 9 ** 9\n")
    press(page, "Stop")
    expect(findings(page)).to_contain_text("stuck inside a single operation")

    write(page, BACKTRACKER)
    page.reload()
    press(page, "Run")
    expect(findings(page)).to_contain_text("Path from")
    keys(page, "Home", "ArrowRight")
    tool(page, "Lines")
    expect(page.locator(".counter")).to_have_text(re.compile(r"^1 / 60\d"))
    keys(page, "ArrowRight", "ArrowRight", "ArrowRight")
    expect(page.locator(".cm-line.running")).to_have_text("        if ways:")
    expect(variable(page, "ways")).to_have_text(re.compile(r"\[\(\d+, \d+\)"))
    keys(page, "End")
    press(page, "More lines")
    expect(page.locator(".counter")).to_have_text(re.compile("^1 /"))
    assert downloaded(page) == ("solver.py", BACKTRACKER)

    field(page, "task").select_option(label="2048: slide to the left")
    expect(editor(page)).to_contain_text("slide_left")
    upload(page, "mine.py", DOUBLE_MERGE.encode("utf-16"))
    expect(editor(page)).to_contain_text("result[-1] *= 2")
    press(page, "Check")
    expect(page.locator(".mistake")).to_have_text("merging-twice")
    expect(page.locator(".failure .title")).to_have_text(["Input", "Expected", "Actual"])
    Path("slide.py").write_text(DOUBLE_MERGE)
    _tesela, *words = findings(page).locator(".advice code").inner_text().split()
    assert findings(page).locator("strong").inner_text() in tesela(*words).out
    press(page, "Start again")
    press(page, "Undo")
    assert downloaded(page) == ("slide.py", DOUBLE_MERGE)


def test_a_teachers_link_brings_its_board_and_its_code_waits_and_is_shut_in(browser, page, site):
    page.goto(f"{site.url}#game=maze&blank=1&walls=block&rows=7&cols=7&surface=moebius")
    tool(ready(page), "Walls")
    click(page)
    page.wait_for_url(re.compile("text="))
    with serving_files(Path()) as outside, browser.new_context() as home:
        press(page, "Workbench")
        write(page, PRYING.format(url=outside.url))
        tool(page, "Board")
        press(page, "Take the board from Maze")
        expect(field(page, "surface")).to_have_value("moebius")
        tool(page, "Link")
        field(page, "note").fill("<i>Find</i> the way")
        field(page, "withCode").check()
        press(page, "Copy the link")
        expect(page.get_by_label("The link", exact=True)).to_be_visible()
        link = page.get_by_label("The link", exact=True).input_value()

        student = home.new_page()
        student.goto(link)
        expect(student.locator(".instructions")).to_have_text("<i>Find</i> the way")
        expect(editor(student)).to_contain_text("def attempt")
        expect(student.locator(".showing:not(.waiting)")).to_be_visible()
        assert "text=" in student.url
        expect(student.locator(".printed")).to_be_empty()
        press(student, "Run")
        expect(findings(student)).to_contain_text("no path")
        keys(student, "End")
        ways = ("request", "documents", "drafts")
        refusals = " ".join(f"{way} refused" for way in ways)
        expect(student.locator(".printed")).to_have_text(f"{refusals} <b>origin</b> null []")
        assert outside.asked == []


def test_version_1_of_links_and_drafts_opens_and_a_bad_link_says_why(page, site):
    site.held = ["wasm.bin"]  # none of this waits for Python
    page.goto(f"{site.url}#{SAMPLE['link']}")
    assert downloaded(page) == ("rule.py", SAMPLE["code"])
    page.evaluate("(stored) => Object.assign(localStorage, stored)", SAMPLE["localStorage"])
    page.reload()
    expect(editor(page)).to_have_text("# my draft")

    other = page.context.new_page()
    other.goto(page.url)
    write(other, "# from the other tab")
    expect(editor(page)).to_have_text("# from the other tab")
    field(page, "task").select_option(label="Write a rule")
    assert downloaded(page) == ("rule.py", starter("rule"))
    field(page, "task").select_option(label="Write a rule · Haz que crezca")
    expect(editor(page)).to_have_text("# from the other tab")

    for link, said in (
        (SAMPLE["link"][:-9], "cut short"),
        (SAMPLE["link"].replace("v=1", "v=2"), "version 2"),
        ("game=workbench&task=chess", "choose from solver"),
    ):
        page.goto(f"{site.url}#{link}")
        expect(alert(page)).to_contain_text(said)
        expect(editor(page)).to_have_text("# from the other tab")

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    write(page, "# not kept")
    expect(page.locator(".unsaved")).to_contain_text("download it")


@pytest.mark.parametrize("device", [{"viewport": {"width": 320, "height": 640}, "locale": "es-MX"}])
def test_on_a_spanish_phone_all_fits_and_axe_finds_nothing(page, site):
    def look():
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate(MISFITS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    required(AXE.exists(), "axe-core, which `make test` installs with npm")
    page.add_init_script(path=AXE)
    page.goto(f"{site.url}#game=workbench&task=life&pattern=glider&rows=8&cols=8&surface=klein")
    expect(editor(page)).to_contain_text("Aquí empieza tu código")
    with i18n.speaking("es"):
        press(page, "Check")
        expect(page.locator(".failure")).to_be_visible()
        tool(page, "Board")
        look()
        write(page, starter("life").replace("return result", "return resultado"))
        press(page, "Run")
        expect(findings(page)).to_contain_text("no hay nada que se llame resultado")
        tool(page, "Variables")
        look()
