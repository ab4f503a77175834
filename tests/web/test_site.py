"""In Chromium: what the static site does otherwise than `tesela serve`."""

import base64
import io
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tesela import Board, life, maze
from tesela.maze.arrays import WALL
from tesela.maze.formats import parse, to_bytes
from tesela.render import picture
from tests.support import eventually
from tests.test_limits import png
from tests.web.pages import (
    EMPTY_LIFE,
    alert,
    click,
    expect_life,
    field,
    go,
    keys,
    press,
    ready,
    reload,
    saved,
    status,
    upload,
)
from tests.web.sites import SUB_PATH

SAMPLES = Path(__file__).parents[1] / "promises" / "samples"
KEPT_FOR_OFFLINE = """async () => {
  await navigator.serviceWorker.ready;
  while (!navigator.serviceWorker.controller) await new Promise((wake) => setTimeout(wake, 20));
}"""
FILL_VERSION_1 = """(files) => new Promise((resolve) => {
  const opening = indexedDB.open("tesela", 1);
  opening.onupgradeneeded = () => {
    const entries = opening.result.createObjectStore("entries", { keyPath: "name" });
    entries.createIndex("revision", "revision");
    for (const [name, bytes] of files) {
      entries.put({ name, data: new Uint8Array(bytes), revision: 1 });
    }
    opening.result.createObjectStore("counters").put(1, "revision");
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture
def patchy(browser, device):
    """A tab whose requests may fail, so that only uncaught errors fail the test."""
    with browser.new_context(**device) as context:
        errors = []
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.new_page()
    assert not errors


def job(page):
    return page.locator(".notice.job")


def test_a_first_visit_shows_a_board_at_once_and_then_works_offline(patchy, site):
    page, asked = patchy, []
    page.context.on("request", lambda request: asked.append(request.url))
    site.held, site.cut_off = ["wasm.bin"], ["classic.bin"]
    page.goto(f"{site.url}#game=2048&seed=1")
    expect(job(page)).to_contain_text("Fetching Python")
    expect(page.locator(".pane").first).to_have_css("background-image", re.compile("2048-light"))
    site.released.set()
    ready(page).evaluate(KEPT_FOR_OFFLINE)
    assert not [path for path in site.asked if "classic" in path or not path.startswith(SUB_PATH)]

    press(page, "Hint")
    expect(alert(page)).to_contain_text("expectimax plays for now")
    site.cut_off = []
    press(page, "Hint")
    expect(page.locator(".legend")).to_contain_text("points still to come")
    hint = status(page).inner_text()

    site.cut_off = [""]
    reload(page)
    press(page, "Hint")
    expect(status(page)).to_have_text(hint)
    press(page, "Workbench")
    press(page, "Run")
    expect(page.locator(".findings")).to_contain_text("Cells visited")
    assert not [url for url in asked if not url.startswith((site.url, "blob:"))]


def next_version(folder, copy):
    """The same site, but its page has another name and says so."""
    shutil.copytree(folder, copy)
    (old,) = copy.glob("page-*")
    new = old.rename(copy / "page-000000000000")
    for path in (copy / "index.html", copy / "offline.js"):
        text = path.read_text("utf-8").replace(old.name, new.name)
        path.write_text(re.sub(r'(?<="name": ")\w+', "next", text), "utf-8")
    return copy


def test_an_update_is_taken_whole_or_not_at_all(patchy, site, tmp_path):
    def folders_used():
        expect(page.locator("header")).to_be_visible()
        names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {found[0] for name in names if (found := re.search(r"page-\w+", name))}

    page = go(patchy, site, EMPTY_LIFE)
    page.evaluate(KEPT_FOR_OFFLINE)
    (old,) = folders_used()
    site.folder, site.cut_off = next_version(site.folder, tmp_path / "next"), ["tesela.bin"]
    page.reload()
    expect(alert(page)).to_contain_text("Python could not start")
    assert folders_used() == {"page-000000000000"}
    site.cut_off = [""]
    page.reload()
    assert folders_used() == {old}

    site.cut_off = []
    reload(page)
    is_active = """async () => (await caches.keys()).some((name) => name.endsWith("next"))
      && !(await navigator.serviceWorker.ready).installing
      && !(await navigator.serviceWorker.ready).waiting"""
    assert eventually(lambda: page.evaluate(is_active))
    site.cut_off = [""]
    page.reload()
    assert folders_used() == {"page-000000000000"}


def as_file(image, format, **options):
    out = io.BytesIO()
    image.save(out, format, **options)
    return out.getvalue()


def test_pictures_are_read_and_written_as_pillow_does(page, site):
    go(page, site, "game=maze")
    floor = maze.to_array(maze.generate(Board(6, 9), seed=2)) != WALL
    floor[0, 1] = floor[-1, -2] = True
    drawing = Image.fromarray(floor.repeat(8, 0).repeat(8, 1)).convert("L")
    ink_alone = Image.merge("LA", (Image.new("L", drawing.size), drawing.point(lambda v: 255 - v)))
    sideways = Image.Exif()
    sideways[0x0112] = 6
    for data in (as_file(drawing, "JPEG", exif=sideways), as_file(ink_alone, "PNG")):
        wanted = parse(data)
        upload(page, "picture", data)
        expect(field(page, "rows")).to_have_value(str(wanted.board.rows))
        assert saved(page, "json").read_bytes() == to_bytes(wanted)
    for bad, said in ((png(100_000), "too many pixels"), (data[:40], "damaged")):
        upload(page, "picture", bad)
        expect(alert(page)).to_contain_text(said)

    page.goto(f"{site.url}#game=life&pattern=soup&seed=1&rows=12&cols=12&cells=hex&surface=torus")
    soup = life.soup(Board(12, cells="hex", surface="torus"), 0.35, seed=1)
    expect_life(page, 0, soup.population)
    ours = np.asarray(Image.open(saved(page, "png")).convert("L"), int)
    pillows = np.asarray(Image.open(io.BytesIO(picture(soup, "png"))).convert("L"), int)
    assert np.abs(ours - pillows).mean() < 3
    assert b"<script" in saved(page, "html").read_bytes()

    page.goto(f"{site.url}#game=life&pattern=glider&rows=4&cols=4&surface=torus")
    expect_life(page, 0, 5)
    assert Image.open(saved(page, "gif")).n_frames == 101
    page.goto(f"{site.url}#game=life&pattern=blinker&rows=200&cols=200")
    expect_life(page, 0, 3)
    inside = re.search(r'base64,([^"]*)', saved(page, "svg").read_text())[1]
    colours = Image.open(io.BytesIO(base64.b64decode(inside))).getcolors()
    assert sorted(count for count, _colour in colours) == [3, 200 * 200 - 3]


def test_a_large_job_says_so_and_escape_stops_it(page, site):
    go(page, site, "game=life&pattern=soup&seed=1&rows=400&cols=400")
    field(page, "power").fill("14")
    press(page, "Jump")
    expect(job(page)).to_contain_text("large for a browser")
    address = re.search(r"pip install (\S+)", job(page).inner_text())[1]
    assert page.request.get(address).ok
    keys(page, "Escape")
    expect(job(page)).to_be_hidden()
    press(page, "Step")
    expect(page.locator(".title")).to_have_text("Generation 1")

    # A job that reports no progress: its worker is replaced, and the work comes back.
    page.workers[-1].evaluate("() => { onmessage = () => { for (;;); }; }")
    press(page, "Step")
    with page.expect_worker():
        keys(page, "Escape")
    expect(ready(page).locator(".title")).to_have_text("Generation 1")


def test_version_1_of_the_database_opens_and_a_full_one_is_told(patchy, site):
    page = patchy
    paths = SAMPLES.glob("data-v1/documents/life/*/*")
    stored = [["/".join(path.parts[-4:]), list(path.read_bytes())] for path in paths]
    page.goto(f"{site.url}licences.txt")
    page.evaluate(FILL_VERSION_1, stored)
    go(page, site, "game=life")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()

    (worker,) = page.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    press(page, "Clear")
    expect(page.locator(".unsaved")).to_contain_text("storage is full")
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    click(page)
    press(page, "Step")
    expect_life(page, 1, 0)
    expect(page.locator(".unsaved")).to_be_empty()
    reload(page)
    keys(page, "Control+z")
    expect_life(page, 0, 1)
