"""Film the README's picture on the web page: a glider going round a Klein bottle.

python tools/klein_picture.py docs/pictures/klein.gif     needs `chromium` on PATH
"""

import base64
import io
import os
import shutil
import sys
import tempfile
import threading

from PIL import Image
from playwright.sync_api import sync_playwright

from tesela.render.palette import Pen, css_colours
from tesela.web.server import Server

ROWS, COLS = 60, 20
# The glider moves a row in four generations. One lap mirrors it, so it takes two to come home.
GENERATIONS = 4 * ROWS * 2
SETUP = f"game=life&pattern=glider&surface=klein&rows={ROWS}&cols={COLS}&view=3d"

SNAPSHOT = """async () => {
  await new Promise(requestAnimationFrame);
  return document.querySelector("canvas").toDataURL().split(",")[1];
}"""


def film(url):
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 900, "height": 680})
        page.add_init_script("localStorage.language = 'en'")
        page.goto(f"{url}#{SETUP}")
        for generation in range(GENERATIONS):
            page.get_by_text(f"Generation {generation}", exact=True).wait_for()
            yield Image.open(io.BytesIO(base64.b64decode(page.evaluate(SNAPSHOT))))
            page.keyboard.press("n")


def on_paper(snapshot):
    """The bottle with a margin round it, at half the size, which smooths its lines."""
    left, top, right, bottom = snapshot.getbbox()
    bottle = snapshot.crop((left - 90, top - 50, right + 90, bottom + 50))
    paper = Image.new("RGBA", bottle.size, css_colours("light")[Pen.PAPER])
    return Image.alpha_composite(paper, bottle).convert("RGB").reduce(2)


def save(frames, path):
    """With one palette for all the frames, each holds only the pixels that changed."""
    samples = frames[::40]
    width, height = frames[0].size
    strip = Image.new("RGB", (width * len(samples), height))
    for number, frame in enumerate(samples):
        strip.paste(frame, (number * width, 0))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=50, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["TESELA_DATA"] = scratch  # or the film would join the user's documents
        server = Server(0)
        threading.Thread(target=server.run, daemon=True).start()
        save([on_paper(snapshot) for snapshot in film(server.url)], sys.argv[1])
