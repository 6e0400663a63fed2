"""Charts that several stages and papers draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from gazeflow.plots.style import wrap

MAX_ANNOTATED_CELLS = 144
MAX_DOTS = 400


def box_by_group(ax: Axes, frame: pd.DataFrame, column: str, colours: dict[str, str]) -> None:
    """A box per `frame["group"]`, with dots where the values are few. Name the colours in a legend."""
    for position, (group, colour) in enumerate(colours.items()):
        values = frame.loc[frame["group"] == group, column].dropna().to_numpy(float)
        if len(values) == 0:
            continue
        ax.boxplot(
            values,
            positions=[position],
            widths=0.6,
            patch_artist=True,
            showfliers=False,
            showcaps=False,
            manage_ticks=False,
            boxprops={"facecolor": (colour, 0.3), "edgecolor": colour},
            whiskerprops={"color": colour},
            medianprops={"color": "black"},
        )
        if len(values) <= MAX_DOTS:
            spread = (np.arange(len(values)) * 0.618 % 1 - 0.5) * 0.4  # even, and the same every time
            ax.scatter(position + spread, values, s=5, color=colour, linewidths=0, zorder=3)
    ax.set(xticks=[], xlim=(-0.6, len(colours) - 0.4))


def heatmap(
    ax: Axes,
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    spec: str = ".2f",
    **options: Any,
) -> AxesImage:
    """A labelled matrix, with its values written in where they fit. `options` go to `imshow`."""
    image = ax.imshow(values, **{"aspect": "auto", "interpolation": "none", **options})
    upright = sum(map(len, columns)) <= 24
    slant: dict[str, Any] = {} if upright else {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(columns)), [wrap(name, 16, 1) for name in columns], **slant)
    ax.set_yticks(range(len(rows)), [wrap(name, 16, 1) for name in rows])
    ax.tick_params(length=0)
    ax.set_frame_on(False)
    if spec and values.size <= MAX_ANNOTATED_CELLS:
        dark = image.to_rgba(values)[..., :3] @ [0.299, 0.587, 0.114] < 0.5
        size = 7 if len(columns) <= 4 else 5.5
        for row, column in np.argwhere(np.isfinite(values)):
            colour = "white" if dark[row, column] else "black"
            ax.text(
                column, row, format(values[row, column], spec), ha="center", va="center", size=size, c=colour
            )
    return image


def mark_groups(ax: Axes, groups: pd.Series, colours: dict[str, str]) -> None:
    """On a matrix of people in the order of their `groups`: bars along two sides, and a line after each."""
    people, start = len(groups), 0
    bar = 0.03 * people
    for group, size in groups.value_counts().sort_index().items():
        ax.bar(start, bar, size, -1.3 * bar, align="edge", color=colours[group])
        ax.barh(start, bar, size, -1.3 * bar, align="edge", color=colours[group])
        start += size
        ax.plot([0, people, np.nan, start, start], [start, start, np.nan, 0, people], c="white", lw=0.8)
    ax.set(xlim=(-1.3 * bar, people), ylim=(people, -1.3 * bar))
