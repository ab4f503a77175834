"""A census as one HTML file with no script, in which each object runs through its phases.

The frames of an object lie side by side in an SVG, and a CSS animation slides them past a window.
"""

from collections.abc import Iterator
from html import escape
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tesela import i18n, life
from tesela.cleaning import printable
from tesela.geometry import TILINGS
from tesela.i18n import N_, _, figure
from tesela.life.analysis.codes import kind_and_period
from tesela.life.analysis.common_names import common_name
from tesela.life.analysis.lattice import rules_in_turn
from tesela.life.analysis.tally import AshCensus
from tesela.life.analysis.wording import census_sentences, measure_sentences
from tesela.life.pattern import Pattern
from tesela.life.placing import plane_layout, x_of
from tesela.life.running import samples
from tesela.render.html import palette_css

Polygons = NDArray[np.float64]

_SECTIONS = {
    "spaceship": N_("Spaceships"),
    "oscillator": N_("Oscillators"),
    "still": N_("Still lifes"),
}
_MOST_CARDS = 120  # in a section: the commonest and the rarest
_MOST_DRAWN = 20_000  # cells in all the frames of one object
_FLIGHT, _SECONDS = 16, 0.25  # generations for which a ship is followed; for each frame
_SMALLEST_VIEW, _LARGEST_GRID = 7, 40  # cells across

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
{summary}
<input type="checkbox" id="pause"> <label for="pause">{pause}</label>
{sections}
</html>
"""
_STYLE = """
body{font:15px/1.4 system-ui,sans-serif;margin:24px;background:var(--paper);color:var(--text)}
section{display:grid;grid-template-columns:repeat(auto-fill,minmax(180px,1fr));gap:20px}
figure{margin:0;overflow-wrap:anywhere}
figcaption>*{display:block}
small,summary{color:var(--faint-text);font-size:13px}
pre{white-space:pre-wrap;font-size:11px;user-select:all}
svg{width:100%;aspect-ratio:1;background:var(--empty);border-radius:6px}
.grid{fill:none;stroke:var(--faint-text);stroke-opacity:.25;stroke-width:.03}
.film{fill:var(--live);stroke:var(--empty);stroke-width:.06}
@keyframes film{to{transform:translateX(var(--length))}}
#pause:checked~section .film{animation-play-state:paused!important}
@media (prefers-reduced-motion){figure:not(:hover) .film{animation-play-state:paused!important}}
"""


def gallery(census: AshCensus) -> str:
    return _PAGE.format(
        language=i18n.language(),
        title=_text(_("Census of {rule}").format(rule=census.rule)),
        style=palette_css() + _STYLE,
        summary="".join(f"<p>{_text(line)}</p>" for line in census_sentences(census)),
        pause=_text(_("Pause")),
        sections="\n".join(_sections(census)),
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _sections(census: AshCensus) -> Iterator[str]:
    rare = set(census.rare)
    for kind, heading in _SECTIONS.items():
        codes = [code for code in census.objects if kind_and_period(code)[0] == kind]
        if not codes:
            continue
        yield f"<h2>{_text(_(heading))} ({figure(len(codes))})</h2>"
        if len(codes) > _MOST_CARDS:
            codes = codes[: _MOST_CARDS // 2] + codes[-_MOST_CARDS // 2 :]
            yield f"<p>{_text(_('These are the commonest and the rarest; the CSV has all.'))}</p>"
        yield f"<section>{''.join(_card(census, code, code in rare) for code in codes)}</section>"


def _card(census: AshCensus, code: str, is_rare: bool) -> str:
    pattern, (kind, period) = census.pattern(code), kind_and_period(code)
    name = common_name(code, census.rule)
    lines = [f"<b>{_text(name)}</b>" if name else "", f"<code>{_text(code)}</code>"]
    lines.append(f"<span>× {figure(census.objects[code])}</span>")
    if kind != "still":
        facts = _("Period {0:,}.").format(period), *measure_sentences(life.identify(pattern))
        lines.append(f"<small>{_text(' '.join(facts))}</small>")
    if is_rare:
        number = census.samples[code]
        soup = "\n".join(map(_text, life.to_text(census.soup(number)).splitlines()))
        label = _text(_("Soup {0}").format(number))
        lines.append(f"<details><summary>{label}</summary><pre>{soup}</pre></details>")
    generations = period * ceil(_FLIGHT / period) if kind == "spaceship" else period
    film = _film(pattern, generations, name or code)
    return f"<figure>{film}<figcaption>{''.join(lines)}</figcaption></figure>\n"


def _film(pattern: Pattern, generations: int, label: str) -> str:
    every = len(rules_in_turn(pattern.rule))  # a background that blinks is not shown
    steps = min(generations - every, _MOST_DRAWN // pattern.region.population * every)
    moments = samples(life.Simulation(pattern, steps), steps, every)
    frames = [moment.pattern().live_cells() for moment in moments]
    cells = pattern.rule.cells
    shapes = [_polygons(cells, *frame.T) for frame in frames]
    corners = np.concatenate(shapes).reshape(-1, 2)
    low, high = corners.min(axis=0), corners.max(axis=0)
    side = max(_SMALLEST_VIEW, ceil((high - low).max()) + 2)
    left, top = (low + high - side) / 2
    strip = np.concatenate([np.add(shape, (side * index, 0)) for index, shape in enumerate(shapes)])
    count = len(frames)
    motion = (
        f"--length:{-side * count}px;animation:film {count * _SECONDS}s steps({count}) infinite"
    )
    grid = _path(_grid(cells, np.concatenate(frames), side)) if side <= _LARGEST_GRID else ""
    return (
        f'<svg viewBox="{left:.2f} {top:.2f} {side} {side}" role="img" aria-label="{_text(label)}">'
        f'<path class="grid" d="{grid}"/>'
        f'<path class="film" style="{motion}" d="{_path(strip)}"/></svg>'
    )


def _polygons(cells: str, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> Polygons:
    return TILINGS[cells].polygons(x_of(rows, cols, plane_layout(cells)), rows)


def _grid(cells: str, places: NDArray[np.int64], side: int) -> Polygons:
    """The cells in a view of this side around some places."""
    middle = (places.min(axis=0) + places.max(axis=0)) // 2
    around = np.mgrid[-side : side + 1, -2 * side : 2 * side + 1].reshape(2, -1)
    polygons = _polygons(cells, *(middle[:, None] + around))
    corners = _polygons(cells, *places.T).reshape(-1, 2)
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
    return polygons[(abs(polygons.mean(axis=1) - centre) < side / 2 + 0.6).all(axis=1)]


def _path(polygons: Polygons) -> str:
    count, corners, _xy = polygons.shape
    outline = "M" + " ".join(["%g,%g"] * corners) + "z"
    return outline * count % tuple(polygons.round(2).ravel().tolist())
