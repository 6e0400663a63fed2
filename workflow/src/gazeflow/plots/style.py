"""The house style: sizes, type and colours."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

PAGE_WIDTH_IN = 7.2
# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000")
NEUTRAL = "#595959"
SEQUENTIAL = "viridis"

mpl.rcdefaults()  # a user's matplotlibrc must not change the results
mpl.rcParams.update(
    {
        "font.size": 8,
        "axes.titlesize": 8.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "axes.prop_cycle": cycler(color=PALETTE),
        "xtick.labelsize": 7,
        "ytick.labelsize": 7,
        "xtick.major.width": 0.6,
        "ytick.major.width": 0.6,
        "legend.fontsize": 7.5,
        "legend.frameon": False,
        "lines.linewidth": 1.2,
        "image.cmap": SEQUENTIAL,
        "image.composite_image": False,  # in a PDF, a picture and its overlay each keep their own pixels
        "figure.dpi": 200,
        "pdf.fonttype": 42,
        "text.parse_math": False,  # a $ in a title stays a $; log axes need a plain tick formatter
    }
)


def group_colours(groups: Sequence[str]) -> dict[str, str]:
    """Pass all of the study's groups in their order, so that each keeps its colour throughout."""
    return dict(zip(groups, PALETTE, strict=False))


def panels(
    count: int, columns: int = 3, height_in: float = 2.0, width_in: float = PAGE_WIDTH_IN, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure with `count` panels in rows of `height_in`. `options` go to `Figure.subplots`."""
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(width_in, rows * height_in), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def wrap(text: str, width: int = 28, lines: int = 2) -> str:
    """A user's text, broken and cut to fit as a label."""
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")


def colour_legend(figure: Figure, colours: dict[str, str]) -> None:
    """One legend above all panels."""
    handles = [Patch(color=colour) for colour in colours.values()]
    labels = [wrap(name, 22) for name in colours]
    figure.legend(handles, labels, loc="outside upper center", ncols=min(len(handles), 4))


def group_legend(figure: Figure, colours: dict[str, str]) -> None:
    """A lone group needs none."""
    if len(colours) > 1:
        colour_legend(figure, colours)
