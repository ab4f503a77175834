"""One page for the class, which groups the students by what went wrong."""

from html import escape

from tesela import i18n
from tesela.cleaning import printable
from tesela.i18n import _
from tesela.lab.classroom.marks import STATUS_WORDS, Marked
from tesela.lab.exercises.exercise import Exercise
from tesela.lab.exercises.rubrics import UNGRADED

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem }}
h2 {{ margin: 2rem 0 .25rem; font-size: 1.2rem }}
h2::first-letter, th::first-letter, h2 + p::first-letter {{ text-transform: uppercase }}
th {{ text-align: left; font-weight: normal; padding-right: 1rem }}
td {{ padding-right: .5rem }}
meter {{ width: min(14rem, 25vw) }}
details {{ border-top: 1px solid #8885; padding: .4rem 0 }}
summary {{ cursor: pointer; overflow-wrap: anywhere }}
summary span {{ float: right; font-variant-numeric: tabular-nums }}
pre {{ white-space: pre-wrap; background: #8882; padding: .75rem; font-size: .85rem }}
</style>
<main>
<h1>{title}</h1>
<p>{summary}</p>
<table>{overview}</table>
{groups}
</main>
</html>
"""


def as_page(exercise: Exercise, marks: list[Marked]) -> str:
    groups = _grouped(marks)
    passed = sum(one.facts["passed"] for one in marks)
    summary = _("{0} of {1} submissions passed.").format(passed, len(marks))
    seed = _("Seed: {0}.").format(marks[0].facts["seed"])
    overview = (
        f'<tr><th><a href="#group{number}">{_text(title)}</a><td>{len(group)}'
        f'<td><meter aria-hidden="true" max="{len(marks)}" value="{len(group)}"></meter>'
        for number, (title, group) in enumerate(groups)
    )
    sections = (_section(number, *group, exercise) for number, group in enumerate(groups))
    return _PAGE.format(
        language=i18n.language(),
        title=_text(_("Marks for {0}").format(exercise.name)),
        summary=_text(f"{summary} {seed}"),
        overview="\n".join(overview),
        groups="\n".join(sections),
    )


def _grouped(marks: list[Marked]) -> list[tuple[str, list[Marked]]]:
    """What needs the teacher comes first, then the commonest mistakes, and the passes last."""
    groups: dict[str, list[Marked]] = {}
    for one in marks:
        groups.setdefault(one.mistake_in_words or _(STATUS_WORDS[one.status]), []).append(one)

    def rank(group: list[Marked]) -> tuple[object, ...]:
        first = group[0]
        return first.status not in UNGRADED, first.facts["passed"], not first.advice, -len(group)

    return sorted(groups.items(), key=lambda titled: rank(titled[1]))


def _section(number: int, title: str, group: list[Marked], exercise: Exercise) -> str:
    lines = [f'<h2 id="group{number}">{_text(title)} ({len(group)})</h2>']
    if group[0].advice:
        lines.append(f"<p>{_text(group[0].advice)}</p>")
    for one in group:
        grade = exercise.rubric.grade(one.facts, exercise.rubric.out_of)
        score = "" if grade is None else _("{0:g} of {1:g}").format(grade, exercise.rubric.out_of)
        summary = f"<summary>{_text(one.student)}<span>{score}</span></summary>"
        state = " open" if grade is None else ""
        lines.append(f"<details{state}>{summary}<pre>{_text(one.feedback)}</pre></details>")
    return "\n".join(lines)


def _text(text: str) -> str:
    return escape(printable(text))
