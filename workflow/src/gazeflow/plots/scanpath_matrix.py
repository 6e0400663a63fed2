"""How alike the scanpaths of every two people are."""

import numpy as np
import pandas as pd

from gazeflow.plots.charts import mark_groups
from gazeflow.plots.figure_set import Plot, Skipped
from gazeflow.plots.style import SEQUENTIAL, group_colours, group_legend, panels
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
        mark_groups(ax, groups, colours)
    group_legend(figure, colours)
    return Plot("pair_matrix", LABEL, CAPTION, figure)
