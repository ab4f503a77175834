"""Draw the still pictures of the readers' pages, from the examples on those pages.

make site && python -m tools.manual_pictures site     needs Debian's chromium and golly
"""

import contextlib
import io
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tesela import cli
from tests.test_docs import PRACTICE_CLASS, ROOT, blocks, run_session, save_file
from tests.web.clients import QUIET
from tests.web.sites import serving_files
from tests.web.test_workbench import write

DOCS = ROOT / "docs"
BREEDER = "/usr/share/golly/Patterns/Life/Breeders/breeder.lif"
MAZECTRIC = "--rule B3/S1234 --size 48x96 --surface torus --random 0.05 --seed 1 --steps 200"
# For each language: its folder of the manual, the end of its pictures' names, and Check's label.
LANGUAGES = {"en": (DOCS, "", "Check"), "es": (DOCS / "es", "-es", "Comprobar")}


def tesela(command):
    cli.main(shlex.split(command))


def keep(picture, name):
    """With a palette, the file is much smaller."""
    small = Image.open(picture).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3)
    small.save(DOCS / "pictures" / name, optimize=True)


def draw(command, name):
    tesela(f"{command} --out {name}")
    keep(name, name)


def draw_race():
    for language, block in blocks(DOCS / "researcher/index.md"):
        if language == "python":
            save_file(block)
        elif language == "pycon":
            run_session(block, {})
    keep("race.png", "race.png")


def verdict(page, site, student_page, label):
    """What the workbench says of the first try on the student's page."""
    _, first_try = blocks(student_page)[0]
    page.goto(f"{site.url}#game=workbench&task=slide")
    write(page, first_try)
    page.get_by_role("button", name=label, exact=True).click()
    page.locator(".findings").get_by_text("2 2 4 4").wait_for()
    return io.BytesIO(page.screenshot())


def class_page(page, language):
    options = f"--points 10 --seed 1 --lang {language} --out class.html"
    tesela(f"check slide --each {shlex.quote(str(PRACTICE_CLASS))} {options}")
    page.set_viewport_size({"width": 720, "height": 560})
    page.goto(Path("class.html").resolve().as_uri())
    return io.BytesIO(page.screenshot())


def draw_all(browser, site):
    tesela("examples .")
    draw(f"life run {BREEDER} --steps 2000 --lang en", "breeder.png")
    draw(f"life run {MAZECTRIC} --lang en", "mazectric.png")
    draw_race()
    for language, (folder, ending, label) in LANGUAGES.items():
        draw(f"maze tree labe.dat --lang {language}", f"tree{ending}.png")
        page = browser.new_page(viewport={"width": 960, "height": 720}, locale=language)
        page.set_default_timeout(120_000)
        keep(verdict(page, site, folder / "student/index.md", label), f"verdict{ending}.png")
        keep(class_page(page, language), f"class{ending}.png")


if __name__ == "__main__":
    with (
        serving_files(Path(sys.argv[1]).resolve()) as site,
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        sync_playwright() as playwright,
    ):
        sys.path.insert(0, scratch)  # the researcher's example imports a file from there
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        draw_all(browser, site)
