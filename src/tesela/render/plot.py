"""Curves, such as a population or a player's learning, drawn by Matplotlib (the `plot` extra)."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tesela import files
from tesela.errors import import_extra, one_of
from tesela.render.palette import Pen, css_colours


def check_plot(path: files.PathLike) -> str:
    """The format of a plot. Call it before a long job, to fail early if it cannot be drawn."""
    import_extra("matplotlib", "plot")
    return one_of(files.extension(path), ("png", "svg", "pdf"), files.name_of(path))


def save_curves(
    path: files.PathLike,
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    *,
    x_label: str = "",
    y_label: str = "",
    theme: str | None = None,
) -> None:
    format, colour = check_plot(path), css_colours(theme or "light")
    figure: Any = import_extra("matplotlib.figure", "plot").Figure((7.2, 4), layout="constrained")
    axes = figure.add_subplot()
    for number, (label, y) in enumerate(curves.items()):
        style = {"color": colour[Pen.SEAM + number % 3], "linestyle": ("-", "--", ":")[number % 3]}
        axes.plot(np.asarray(x, float), np.asarray(y, float), label=label, **style)
    axes.set_xlabel(x_label, color=colour[Pen.TEXT], parse_math=False)
    axes.set_ylabel(y_label, color=colour[Pen.TEXT], parse_math=False)
    axes.set_ylim(bottom=0)
    axes.set_facecolor(colour[Pen.PAPER])
    axes.grid(axis="y", color=colour[Pen.GRID])
    axes.tick_params(colors=colour[Pen.FAINT_TEXT])
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(colour[Pen.EDGE])
    if len(curves) > 1:
        axes.legend(frameon=False, labelcolor=colour[Pen.TEXT])
    out = io.BytesIO()
    figure.savefig(out, format=format, dpi=130, facecolor=colour[Pen.PAPER])
    files.write(path, out.getvalue())
