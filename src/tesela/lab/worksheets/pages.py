"""Worksheets as one page of HTML that prints on A4 or Letter, or as plain text."""

import textwrap
from dataclasses import replace
from html import escape
from itertools import zip_longest

from tesela import files
from tesela.errors import one_of
from tesela.i18n import _, language
from tesela.lab.worksheets.questions import Question, Sheet
from tesela.render.svg import as_svg
from tesela.render.text import as_text
from tesela.scene import Scene

FORMATS = ("html", "txt")

_STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.45 system-ui, sans-serif; color: #232a36; max-width: 186mm; margin: auto }
section + section { break-before: page }
@media screen { section { margin: 14mm 4mm } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm;
  border-bottom: 2px solid #1f4e79; padding-bottom: 2mm }
h1 { font-size: 19pt; color: #1f4e79; margin: 0 }
header span { color: #626c7c; font-size: 9pt; white-space: nowrap }
.name { display: flex; gap: 3mm; margin-top: 7mm }
.name i { flex: 1; border-bottom: 1px solid #98a1b0 }
.name i:first-of-type { flex: 3 }
ol { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 5mm;
  padding: 0; list-style: none }
li { border: 1px solid #dfe2e7; border-radius: 3mm; padding: 3mm; break-inside: avoid }
li b { color: #1f4e79; margin-right: 1.5mm }
figure { display: flex; align-items: center; justify-content: center; margin: 0; color: #626c7c }
svg { flex: 1; min-width: 0; height: auto; max-height: 52mm }
svg > rect:first-child { fill: none }
"""


def save_worksheet(
    sheets: list[Sheet],
    path: files.PathLike,
    format: str | None = None,
    *,
    questions: bool = True,
    key: bool = True,
) -> None:
    """Write the questions, the key or both, as HTML or text."""
    chosen = format or files.extension(path)
    files.write(path, as_document(sheets, chosen, questions=questions, key=key))


def as_document(
    sheets: list[Sheet], format: str = "html", *, questions: bool = True, key: bool = True
) -> str:
    """Every sheet's questions, then every sheet's key, each starting a new page."""
    wanted = [False] * questions + [True] * key
    pages = [(sheet, solved) for solved in wanted for sheet in sheets]
    if one_of(format, FORMATS, "format") == "txt":
        return "\n\f\n".join(_text_page(*page) for page in pages)
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(sheets[0].title)}</title>\n<style>{_STYLE}</style>\n"
        f"{''.join(_html_page(*page) for page in pages)}</html>\n"
    )


def _heading(sheet: Sheet, solved: bool) -> tuple[str, str]:
    title = _("{0}: answer key").format(sheet.title) if solved else sheet.title
    # Whoever has the seed can make the key, so only the key shows it.
    edition = _("Version {0}, seed {1}") if solved else _("Version {0}")
    return title, edition.format(sheet.version, sheet.seed)


def _parts(question: Question, solved: bool) -> tuple[str, list[Scene]]:
    scenes = [question.solved if solved else question.blank or question.given]
    scenes = [question.given, *scenes] if question.blank else scenes
    untitled = [replace(scene, title="", caption="") for scene in scenes]
    return question.answer if solved else question.prompt, untitled


def _html_page(sheet: Sheet, solved: bool) -> str:
    title, edition = map(escape, _heading(sheet, solved))
    page = [f"<section>\n<header><h1>{title}</h1><span>{edition}</span></header>"]
    if not solved:
        page.append('<p class="name">{} <i></i> {} <i></i></p>'.format(_("Name"), _("Date")))
        page.append(f"<p>{escape(sheet.instructions)}</p>")
    page.append("<ol>")
    for number, question in enumerate(sheet.questions, 1):
        words, scenes = _parts(question, solved)
        pictures = "→".join(as_svg(scene, "light") for scene in scenes)
        page.append(f"<li><b>{number}.</b> {escape(words)}<figure>{pictures}</figure></li>")
    return "\n".join([*page, "</ol>\n</section>\n"])


def _text_page(sheet: Sheet, solved: bool) -> str:
    page = ["{} ({})".format(*_heading(sheet, solved))]
    if not solved:
        page += [" ".join([_("Name"), "_" * 40, "", _("Date"), "_" * 14])]
        page += [textwrap.fill(sheet.instructions, 78)]
    for number, question in enumerate(sheet.questions, 1):
        words, scenes = _parts(question, solved)
        drawings = [as_text(scene).splitlines() for scene in scenes]
        width = max(map(len, drawings[0])) + 8
        rows = zip_longest(*drawings, fillvalue="")
        lines = ("".join(part.ljust(width) for part in row).rstrip() for row in rows)
        page += [f"{number}. {words}", "\n".join(lines)]
    return "\n\n".join(page) + "\n"
