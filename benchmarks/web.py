"""The web page in headless Chromium: frames painted per second, and memory over a long run.

python benchmarks/web.py            frames, a minute of memory, and a large maze
python benchmarks/web.py memory     with MINUTES=10 in the environment, the full run
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager

import psutil
from playwright.sync_api import sync_playwright
from timing import SEED, TESELA, main, report

from tesela import Board, maze
from tesela.maze.formats import to_bytes

SCREEN = {"width": 1280, "height": 800}
SOUP = f"game=life&pattern=soup&seed={SEED}&surface=torus&"
BOARDS = [
    ("512x512 soup", "rows=512&cols=512"),
    ("10,000 hexagons", "rows=100&cols=100&cells=hex&rule=B2/S34H"),
    ("64x64 soup on a torus in 3-D", "rows=64&cols=64&view=3d"),
]

# A frame counts when the board's canvas is painted with a generation that it has not shown yet.
COUNT_FRAMES = """async () => {
  const module = new URL("boardview.js", document.querySelector("script").src);
  const { prototype } = (await import(module)).BoardView;
  const paint = prototype.paint;
  let shown;
  window.painted = 0;
  prototype.paint = function () {
    paint.call(this);
    if (shown !== this.scene.title) window.painted++;
    shown = this.scene.title;
  };
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@contextmanager
def opened(link):
    """A page, and its server's process. Their documents are kept apart from the user's."""
    command = [TESELA, "serve", "--port", "0", "--no-browser", "--lang", "en"]
    scratch = tempfile.TemporaryDirectory()
    environment = {**os.environ, "TESELA_DATA": scratch.name}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(command, **pipes, text=True, env=environment)
    try:
        with chromium() as browser:
            page = browser.new_page(viewport=SCREEN)
            page.goto(f"{server.stdout.readline().strip()}#{link}")
            yield page, psutil.Process(server.pid)
    finally:
        server.terminate()
        server.wait()
        scratch.cleanup()


@contextmanager
def running(setup, speed):
    """The same, with Life running."""
    with opened(SOUP + setup) as (page, server):
        start_running(page, speed)
        yield page, server


def start_running(page, speed):
    page.get_by_text("Generation 0").wait_for()
    page.evaluate(COUNT_FRAMES)
    page.get_by_label("Speed").select_option(str(speed))
    page.get_by_label("Run", exact=True).click()
    while page.evaluate("window.painted") < 100:  # kernels are loaded by then
        page.wait_for_timeout(200)


def frame_rate(page):
    count = "[window.painted, performance.now() / 1000]"
    first, began = page.evaluate(count)
    page.wait_for_timeout(6000)
    last, ended = page.evaluate(count)
    return f"{(last - first) / (ended - began):.0f} frames/s"


def frames():
    for name, setup in BOARDS:
        with running(setup, 60) as (page, _server):
            report(f"web page, {name}", frame_rate(page))


def memory():
    minutes = float(os.environ.get("MINUTES", 1))
    with running("rows=256&cols=256", 10) as (page, server):
        tools = page.context.new_cdp_session(page)

        def megabytes():
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")
            held = heap["usedSize"] + heap["backingStorageSize"] + heap["embedderHeapUsedSize"]
            return server.memory_info().rss / 2**20, held / 2**20

        before = megabytes()
        page.wait_for_timeout(minutes * 60_000)
        after, painted = megabytes(), page.evaluate("window.painted")
    for part, first, last in zip(("server", "page"), before, after, strict=True):
        work = f"memory of the {part} over {minutes:g} min ({painted:,} frames)"
        report(work, f"{first:.1f} MB, then {last:.1f} MB")


def large_maze():
    picture = to_bytes(maze.generate(Board(1000), seed=SEED), "bitmap")
    file = {"name": "maze.png", "mimeType": "image/png", "buffer": picture}
    with opened("game=maze") as (page, _server):

        def seconds(act, caption):
            began = time.perf_counter()
            act()
            page.get_by_text(caption).wait_for()
            page.evaluate("new Promise(requestAnimationFrame)")
            return time.perf_counter() - began

        for _round in range(2):  # the first loads the kernels
            opening = seconds(lambda: page.set_input_files("[type=file]", file), "Cells: 1,999,")
            solving = seconds(page.get_by_role("button", name="Solve").click, "Cells visited")
    measured = f"opens in {opening:.1f} s, and is solved in {solving:.1f} s"
    report("web page, a 2001x2001 picture of a maze", measured)


if __name__ == "__main__":
    main(frames, memory, large_maze)
