"""The nine scanpath features, by group."""

import pandas as pd

from gazeflow.plots.charts import box_by_group
from gazeflow.plots.figure_set import Plot
from gazeflow.plots.style import group_colours, group_legend, panels, wrap
from gazeflow.scanpaths.scores import FEATURES
from gazeflow.trials import group_names, in_groups

CAPTION = (
    "Each person's mean over pictures, for the nine features of a scanpath. "
    "A box spans the middle half of the people, with a line at the median."
)


def features_by_group(features: pd.DataFrame, participants: pd.DataFrame) -> Plot:
    per_picture = features.groupby(["participant", "stimulus"])[list(FEATURES)].mean()
    people = in_groups(per_picture.groupby("participant").mean().reset_index(), participants)
    colours = group_colours(group_names(participants))
    figure, axes = panels(len(FEATURES), height_in=1.8)
    for ax, (feature, label) in zip(axes, FEATURES.items(), strict=True):
        box_by_group(ax, people, feature, colours)
        ax.set_ylabel(wrap(label, 22))
    group_legend(figure, colours)
    return Plot("features", "Scanpath features", CAPTION, figure)
