"""Make docs/pictures/workbench.gif: `make site`, then python -m tools.workbench_picture site"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.web.clients import QUIET
from tests.web.sites import serving_files
from tests.web.test_workbench import write

LINK = "game=workbench&task=solver&surface=klein&rows=36&cols=20&seed=5&view=3d"
FRAMES = 48
SOLVER = '''\
def solve(maze):
    """Go on while there is a way, and else turn back."""
    path = [maze.start]
    seen = {maze.start}
    while not maze.is_exit(path[-1]):
        cell = path[-1]
        ways = set(maze.neighbours(cell)) - seen
        if ways:
            way = min(ways)
            seen.add(way)
            path.append(way)
            maze.mark(way)
        else:
            maze.unmark(path.pop())
    return path
'''


def screenshots(page):
    write(page, SOLVER)
    page.get_by_role("button", name="Run").click()
    page.locator(".finding.good").wait_for()
    page.evaluate("document.activeElement.blur()")
    slider = page.get_by_label("Timeline")
    last = int(slider.get_attribute("max"))
    seek = "(slider, at) => { slider.value = at; slider.dispatchEvent(new Event('input')); }"
    for frame in range(1, FRAMES + 1):
        slider.evaluate(seek, last * frame // FRAMES)
        page.wait_for_timeout(150)
        yield Image.open(io.BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    with serving_files(Path(sys.argv[1]).resolve()) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1140, "height": 800}, locale="en")
        page.set_default_timeout(120_000)
        page.goto(f"{site.url}#{LINK}")
        frames = list(screenshots(page))
    palette = frames[FRAMES // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=50)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [140] * (FRAMES - 1) + [1500]
    target = Path(__file__).parents[1] / "docs" / "pictures" / "workbench.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)
