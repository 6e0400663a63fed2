"""Panels that several of the figures have."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gazeflow.inference import lookup
from gazeflow.papers.groups.figures.material import Material
from gazeflow.plots.charts import box_by_group
from gazeflow.plots.style import NEUTRAL, PAGE_WIDTH_IN, panels, wrap
from gazeflow.tables.table import p_equals, stars

BOXES = "Boxes span the middle half and whiskers at most 1.5 times as much again."
REFERENCE_LINE: dict[str, Any] = {"color": NEUTRAL, "linewidth": 0.7, "linestyle": ":"}
MAX_DOTS_PER_PANEL = 200


def group_panels(
    count: int, aspect: float, text_in: float = 0.5, **options: Any
) -> tuple[Figure, list[Axes]]:
    """Panels in even rows of at most four. Each is `aspect` times as high as wide, plus room for text."""
    columns = math.ceil(count / math.ceil(count / 4))
    width_in = min(PAGE_WIDTH_IN, 2.2 * columns + 1.4)
    return panels(count, columns, aspect * (width_in - 1) / columns + text_in, width_in, **options)


def compare_groups(
    ax: Axes, material: Material, frame: pd.DataFrame, column: str, label: str, family: str = ""
) -> None:
    """A box per group, under the verdict of a `family` of tests."""
    box_by_group(ax, frame, column, material.colours)
    if len(frame) > MAX_DOTS_PER_PANEL:  # they would hide the boxes
        for dots in list(ax.collections):
            dots.remove()
        ax.relim()
    ax.set_ylabel(wrap(label, 30 if ax.get_position().height > 0.5 else 22))
    ax.locator_params(axis="y", nbins=5)
    if family in material.tests:
        ax.set_title(verdict(lookup.overall(material.tests[family], column)["p_adjusted"]), size=7.5)


def boxes_caption(material: Material) -> str:
    tested = (
        " Adjusted p-values are those of the participant-level test of any difference between the groups."
    )
    return BOXES + (tested if material.facts.groups else "")


def verdict(p_adjusted: float) -> str:
    if pd.isna(p_adjusted):
        return "not tested"
    return f"adj. {p_equals(p_adjusted)}{stars(p_adjusted)}"


def histogram_lines(ax: Axes, material: Material, column: str, edges: np.ndarray) -> None:
    """For each group, the share of its values in each bin."""
    for group, rows in material.by_group().items():
        values = rows[column].dropna()
        shares = percent(np.histogram(values, edges)[0], len(values))
        ax.plot((edges[:-1] + edges[1:]) / 2, shares, color=material.colours[group])
    ax.set_ylim(bottom=0)


def percent(counts: np.ndarray, total: float) -> np.ndarray:
    return 100 * counts / (total or 1)


def bins_from_zero(values: pd.Series, count: int, shown_share: float, step: float = 0) -> np.ndarray:
    """Edges that leave out the far tail. Values that come in `step`s get the same number of steps per bin."""
    top = float(values.quantile(shown_share))
    width = top / count if top > 0 else 1
    if step:
        width = step * math.ceil(width / step)
    return np.arange(0, (top if top > 0 else 1) + 1.001 * width, width) - step / 2


def colour_bar(figure: Figure, axes: list[Axes], image: ScalarMappable, label: str) -> None:
    figure.colorbar(image, ax=axes, label=label, shrink=0.8, aspect=22, pad=0.02, ticks=MaxNLocator(5))


def trend_line(ax: Axes, x: pd.Series, y: pd.Series, colour: str = "black") -> None:
    """The least-squares line, where there is one."""
    known = x.notna() & y.notna()
    if known.sum() > 2 and x[known].nunique() > 1:
        ends = np.array([x[known].min(), x[known].max()])
        ax.plot(ends, np.polynomial.Polynomial.fit(x[known], y[known], 1)(ends), color=colour, linewidth=1)


def r_text(r: float) -> str:
    return "r undefined" if pd.isna(r) else f"r = {round(r, 2) + 0:.2f}".replace("-", "−")
