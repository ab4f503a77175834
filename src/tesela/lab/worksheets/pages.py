"""Worksheets as files: one page of HTML that prints on A4 or Letter, plain text, or PDF."""

import textwrap
from html import escape
from itertools import zip_longest

from tesela import files
from tesela.errors import one_of
from tesela.i18n import _, language
from tesela.lab.worksheets.sheets import Card, Rows, Sheet, Side, sides
from tesela.render import checked_paper
from tesela.render.ends import end_legend, swap_legend
from tesela.render.palette import PRINT
from tesela.render.svg import as_svg
from tesela.render.text import as_text
from tesela.scene import Scene

FORMATS = ("html", "txt", "pdf")

_TEXT_WIDTH, _DRAWING_LINES = 78, 14
_PAGE_BREAK = "\n\f\n"

_STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.45 system-ui, sans-serif; color: #000; max-width: 186mm; margin: auto }
section + section { break-before: page }
@media screen { section { margin: 14mm 4mm } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm;
  border-bottom: 2px solid #000; padding-bottom: 2mm }
h1 { font-size: 19pt; margin: 0 }
header span { font-size: 9pt; white-space: nowrap }
.name { display: flex; gap: 3mm; margin-top: 7mm }
.name i { flex: 1; border-bottom: 1px solid #000 }
.name i:first-of-type { flex: 3 }
ol { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 5mm;
  padding: 0; list-style: none }
li { border: 1px solid #000; border-radius: 3mm; padding: 3mm; break-inside: avoid }
li b { margin-right: 1.5mm }
figure { display: flex; align-items: center; justify-content: center; margin: 0 }
svg { flex: 1; min-width: 0; height: auto; max-height: 52mm }
svg > rect:first-child { fill: none }
ol.wide { grid-template-columns: minmax(0, 1fr) }
.wide figure { height: 78mm }
.wide svg { max-height: 100% }
figure div { flex: 1.5 }
figure:has(+ table) svg { max-height: 16mm }
table { width: 100%; border-collapse: collapse; font-size: 9pt; text-align: center }
th, td { border: 1px solid #000; height: 5.5mm; padding: 0 }
th { font-size: 7.5pt; font-weight: normal }
"""


def save_worksheet(
    sheets: list[Sheet],
    path: files.PathLike,
    format: str | None = None,
    *,
    questions: bool = True,
    key: bool = True,
    paper: str | None = None,
) -> None:
    """Write the questions, the key or both, as HTML, text or PDF, for "a4" or "letter" paper."""
    chosen = one_of(format or files.extension(path), FORMATS, "format")
    wanted, title = sides(sheets, questions, key), sheets[0].title
    if chosen == "pdf":
        from tesela.lab.worksheets.paper import as_pdf

        files.write(path, as_pdf(wanted, title, paper))
    elif chosen == "html":
        files.write(path, _html_document(wanted, title, paper))
    else:
        files.write(path, _PAGE_BREAK.join(map(text_side, wanted)))


def _html_document(wanted: list[Side], title: str, paper: str | None) -> str:
    """With no paper named, the browser's own choice stands."""
    size = f"@page {{ size: {checked_paper(paper)} }}\n" if paper else ""
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{size}</style>\n"
        f"{''.join(map(_html_side, wanted))}</html>\n"
    )


def _html_side(side: Side) -> str:
    title, edition = escape(side.title), escape(side.edition)
    page = [f"<section>\n<header><h1>{title}</h1><span>{edition}</span></header>"]
    if side.instructions:
        page.append('<p class="name">{} <i></i> {} <i></i></p>'.format(_("Name"), _("Date")))
        page.append(f"<p>{escape(side.instructions)}</p>")
    page.append('<ol class="wide">' if side.wide else "<ol>")
    return "\n".join([*page, *map(_html_card, side.cards), "</ol>\n</section>\n"])


def _html_card(card: Card) -> str:
    pictures = "→".join(as_svg(scene, PRINT) for scene in card.scenes)
    room = "<div></div>" if card.leaves_room else ""
    figure = f"<figure>{pictures}{room}</figure>"
    return f"<li><b>{card.number}.</b> {escape(card.words)}{figure}{_html_table(card.table)}</li>"


def _html_table(rows: Rows) -> str:
    if not rows:
        return ""
    heading, *body = rows
    lines = [_html_row(heading, "th"), *(_html_row(row, "td") for row in body)]
    return f"<table>{''.join(lines)}</table>"


def _html_row(texts: tuple[str, ...], tag: str) -> str:
    return "<tr>{}</tr>".format("".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts))


def text_side(side: Side) -> str:
    page = [f"{side.title} ({side.edition})"]
    if side.instructions:
        page += [" ".join([_("Name"), "_" * 40, "", _("Date"), "_" * 14])]
        page += [textwrap.fill(side.instructions, _TEXT_WIDTH)]
    for card in side.cards:
        words = textwrap.fill(f"{card.number}. {card.words}", _TEXT_WIDTH + 2)
        room = "\n" * _DRAWING_LINES if card.leaves_room else ""
        page += [words, _side_by_side(card.scenes) + room]
        page += [_text_table(card.table)] if card.table else []
    return "\n\n".join(page) + "\n"


def _side_by_side(scenes: list[Scene]) -> str:
    drawings = [_text_drawing(scene) for scene in scenes]
    width = max(map(len, drawings[0])) + 8
    rows = zip_longest(*drawings, fillvalue="")
    return "\n".join("".join(part.ljust(width) for part in row).rstrip() for row in rows)


def _text_drawing(scene: Scene) -> list[str]:
    """A maze's ends get their legend in every language, since labels hide their letters."""
    legend = "" if swap_legend(scene) else end_legend(scene)
    return as_text(scene).splitlines() + legend.splitlines()


def _text_table(rows: Rows) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
