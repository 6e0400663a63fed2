"""How alike the scanpaths of every two people are."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gazeflow.plots.figure_set import Plot, Skipped
from gazeflow.plots.style import SEQUENTIAL, colour_legend, group_colours, panels
from gazeflow.scanpaths.scores import DISTANCES, MAIN_SCORES, SCORES
from gazeflow.trials import group_names

LABEL = "Scanpath similarity of every two people"
CAPTION = (
    "Each cell is the mean score of two people over the pictures that both saw; white where there is none. "
    "Brighter is more alike in every panel. People are ordered by group, with those without one last."
)


def pair_matrices(means: dict[str, np.ndarray], participants: pd.DataFrame) -> Plot | Skipped:
    """`means` has a matrix per score, in the order of `participants`."""
    if np.isnan(means["dtw"]).all():
        return Skipped(LABEL, "no two people saw the same stimulus")
    groups = participants["group"].reset_index(drop=True).sort_values(kind="stable")
    colours = group_colours(group_names(participants))
    figure, axes = panels(len(MAIN_SCORES), columns=2, height_in=3.0)
    for ax, score in zip(axes, MAIN_SCORES, strict=True):
        matrix = means[score][np.ix_(groups.index, groups.index)]
        colour_map = f"{SEQUENTIAL}_r" if score in DISTANCES else SEQUENTIAL
        image = ax.imshow(
            matrix, cmap=colour_map, extent=(0, len(groups), len(groups), 0), interpolation="none"
        )
        figure.colorbar(image, ax=ax, label=SCORES[score], shrink=0.85)
        ax.set(xticks=[], yticks=[], frame_on=False, xlabel=f"{len(groups)} participants")
        _mark_groups(ax, groups, colours)
    if len(colours) > 1:
        colour_legend(figure, colours)
    return Plot("pair_matrix", LABEL, CAPTION, figure)


def _mark_groups(ax: Axes, groups: pd.Series, colours: dict[str, str]) -> None:
    """A bar along the top and the left side for each group, and a white line after it."""
    people, start = len(groups), 0
    bar = 0.03 * people
    for group, size in groups.value_counts().sort_index().items():
        ax.bar(start, bar, size, -1.3 * bar, align="edge", color=colours[group])
        ax.barh(start, bar, size, -1.3 * bar, align="edge", color=colours[group])
        start += size
        ax.plot([0, people, np.nan, start, start], [start, start, np.nan, 0, people], c="white", lw=0.8)
    ax.set(xlim=(-1.3 * bar, people), ylim=(people, -1.3 * bar))
