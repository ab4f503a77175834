"""The static site in headless Chromium: what a first visit takes, frames per second, and hints.

python benchmarks/static_site.py             all of it, in about two minutes
python benchmarks/static_site.py download    or `start`, `frames` or `hints`
"""

import gzip
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from timing import main, report
from web import SCREEN, SOUP, chromium, frame_rate, start_running

from tesela.site.building import archives, downloads, writing

FIRST_ANSWERS = {  # a link, and what the page holds once Python has answered it
    "Life": ("game=life", ".title:has-text('Generation 0')"),
    "the workbench": ("game=workbench", ".showing:not(.waiting)"),
}
BARE_PAGE = """<body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => document.body.className = "imported";
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("WHEEL", location).href);
pyodide.runPython("import numpy");
postMessage("imported");"""

scratch = tempfile.TemporaryDirectory()
ROOT = Path(scratch.name)
asked = []


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *message):
        asked.append(self.path)


def bare_pyodide():
    """Pyodide and NumPy as their registries have them."""
    pins = {pin.name: pin for pin in downloads.pins()}
    pyodide, numpy = downloads.fetched([pins["pyodide"], pins["numpy"]]).values()
    wheel = f"numpy-{pins['numpy'].version}-cp314-cp314-{downloads.WHEEL_TARGET[1]}.whl"
    ours = {"index.html": BARE_PAGE, "worker.js": BARE_WORKER.replace("WHEEL", wheel)}
    return archives.from_npm(pyodide) | {wheel: numpy} | {k: v.encode() for k, v in ours.items()}


@cache
def address():
    """Of a plain file server, which has the site in site/ and bare Pyodide in bare/."""
    writing.write_site(ROOT / "site")
    writing.put(bare_pyodide(), ROOT / "bare")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=ROOT))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


@contextmanager
def first_visit(browser, path, awaited):
    """The page, and the seconds until it held what is awaited. Nothing is cached beforehand."""
    url = address() + path
    with browser.new_context(viewport=SCREEN, service_workers="block", locale="en") as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        asked.clear()
        page.goto(url)
        page.locator(awaited).first.wait_for(state="attached")
        yield page, page.evaluate("performance.now()") / 1000


def download():
    with chromium() as browser:
        for name, (link, awaited) in FIRST_ANSWERS.items():
            with first_visit(browser, f"site/#{link}", awaited):
                paths = [ROOT / path.lstrip("/") for path in asked]
            files = [
                (path / "index.html" if path.is_dir() else path).read_bytes() for path in paths
            ]
            plain = sum(map(len, files)) / 1e6
            compressed = sum(min(len(one), len(gzip.compress(one, 6))) for one in files) / 1e6
            measured = f"{compressed:.1f} MB; {plain:.1f} MB if the server compresses nothing"
            report(f"site, download before the first answer of {name}", measured)


def start():
    visits = {"bare": ("bare/", ".imported")}
    visits |= {name: (f"site/#{link}", shown) for name, (link, shown) in FIRST_ANSWERS.items()}
    best = dict.fromkeys(visits, float("inf"))
    with chromium() as browser:
        for _round in range(3):
            for name, visit in visits.items():
                with first_visit(browser, *visit) as (_page, seconds):
                    best[name] = min(best[name], seconds)
    bare = best.pop("bare")
    for name, seconds in best.items():
        measured = f"{seconds:.1f} s, {seconds / bare:.2f}x bare Pyodide's {bare:.1f} s"
        report(f"site, first answer of {name}", measured)


def frames():
    boards = {
        "the handout's 50x50 board": "game=life&seed=1&density=50&surface=plane&rows=50&cols=50",
        "256x256 soup": f"{SOUP}rows=256&cols=256",
    }
    with chromium() as browser:
        for name, link in boards.items():
            with first_visit(browser, f"site/#{link}", "header") as (page, _seconds):
                start_running(page, 60)
                report(f"site, {name}", frame_rate(page))


def hints():
    """From the key to the hint on the page, along a game that follows the hints."""
    press = """(key) => new Promise((resolve) => {
      const began = performance.now();
      const isHint = () => document.querySelector(".pad .best");
      const observer = new MutationObserver(() => isHint() && resolve(performance.now() - began));
      observer.observe(document.querySelector(".pad"), { attributes: true, subtree: true });
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    })"""
    seconds = []
    with chromium() as browser, first_visit(browser, "site/#game=2048&seed=1", ".pad kbd") as visit:
        page, deadline = visit[0], time.monotonic() + 20
        while len(seconds) < 200 and (len(seconds) < 10 or time.monotonic() < deadline):
            seconds.append(page.evaluate(press, "?") / 1000)
            page.locator(".pad .best").dispatch_event("click")
            page.locator(".pad .best").wait_for(state="detached")
    first, *later = seconds
    measured = f"median {statistics.median(later):.2f} s, slowest {max(later):.2f} s"
    report(f"site, a 2048 hint, over {len(later)} moves", measured)
    report("site, the first hint, which fetches the network", f"{first:.2f} s")


if __name__ == "__main__":
    main(download, start, frames, hints)
