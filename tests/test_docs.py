"""The manual's examples print what it says they do, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support import debian

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
PRACTICE_CLASS = ROOT / "tests/lab/classes/slide.zip"  # the teacher's first page marks it
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    fenced = r"^```(console|pycon|python)\n(.*?)^```"
    return re.findall(fenced, page.read_text("utf-8"), re.M | re.S)


def save_file(block):
    """A block of Python that opens with `# name.py` is that file, for the examples after it."""
    if named := re.match(r"# (\w+\.py)\n", block):
        Path(named[1]).write_text(block, "utf-8")


def run_commands(tesela, block):
    """Each `$ tesela` line must succeed, and its output must hold the lines shown below it."""
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", ""), re.M
    ):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "tesela", f"only tesela's commands can be run: {command}"
        if command.endswith(".pas"):
            debian("fpc", "fp-compiler")
        outcome = tesela(*arguments, stdin="")
        assert outcome.status == 0 or shown.strip(), f"{command}\n{outcome.err}"
        printed = f"< {outcome.err} {outcome.out} >"
        matches = doctest.OutputChecker().check_output(f"<... {shown} ...>", printed, LENIENT)
        assert matches or not shown.strip(), f"{command}\n{outcome.err}{outcome.out}"


def run_session(block, names):
    """Run a block as a doctest. The names that it defines are returned, for the next block."""
    examples = doctest.DocTestParser().get_doctest(block, names, "the manual", None, 0)
    runner = doctest.DocTestRunner(optionflags=LENIENT, verbose=False)
    assert not runner.run(examples, clear_globs=False).failed
    return examples.globs


@each_page
def test_the_examples_run(page, tesela, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    assert tesela("examples", ".").status == 0
    for name in ("submissions.zip", "entregas.zip"):
        shutil.copy(PRACTICE_CLASS, name)
    names = {}
    for language, block in blocks(page):
        if language == "console":
            run_commands(tesela, block)
        elif language == "python":
            save_file(block)
        else:
            names = run_session(block, names)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """The headings, as GitHub spells them in an address."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_pages_that_the_source_names_exist():
    sources = [*ROOT.glob("src/**/*.py"), *ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
    text = "".join(source.read_text("utf-8") for source in sources)
    named = set(re.findall(r"\bdocs/[\w/-]+\.\w+", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("reader", ["student", "teacher"])
def test_each_page_for_a_class_has_its_spanish_twin(reader):
    def outline(folder):
        return {page.name: (len(anchors(page)), len(blocks(page))) for page in folder.glob("*.md")}

    assert outline(ROOT / "docs/es" / reader) == outline(ROOT / "docs" / reader) != {}
