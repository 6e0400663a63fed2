"""The figures that compare the groups."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.special import stdtrit

from gazeflow.images.picture import Picture
from gazeflow.papers.units.viewings import MEASURES
from gazeflow.plots import units as draw
from gazeflow.plots.style import group_legend, panels, wrap
from gazeflow.tables.table import p_value, stars

BIN_MS = 100  # a whole number of samples at the usual rates
LONGEST_MS = 1000


def durations(fixations: pd.DataFrame, colours: dict[str, str]) -> Figure:
    """`fixations` has a `group` column."""
    columns = 2 if len(colours) == 4 else 3
    figure, axes = panels(len(colours), columns, height_in=2.2, sharey=True)
    edges = np.arange(0, LONGEST_MS + 2 * BIN_MS, BIN_MS)
    for ax, (group, colour) in zip(axes, colours.items(), strict=True):
        values = fixations.loc[fixations["group"] == group, "duration_ms"]
        counts, _ = np.histogram(values.clip(upper=LONGEST_MS), edges)
        ax.stairs(100 * counts / len(values), edges, fill=True, color=colour)
        summary = f"{len(values):,} fixations\nmean {values.mean():.0f} ms"
        ax.text(0.98, 0.96, summary, transform=ax.transAxes, ha="right", va="top", size=7)
        ax.set_title(wrap(group) if len(colours) > 1 else "")
    figure.supxlabel("Fixation duration (ms)", size=8)
    figure.supylabel("Share of fixations (%)", size=8)
    return figure


def means_by_stimulus(shown: list[Picture], people: pd.DataFrame, colours: dict[str, str]) -> Figure:
    """`people` has a `group` column, and MEASURES for each participant and stimulus."""
    row_in = 0.22 + 0.04 * len(colours)
    figure, axes = panels(2, height_in=1.2 + row_in * len(shown), sharey=True)
    stimuli = [picture.stimulus for picture in shown]
    for ax, (measure, label) in zip(axes, MEASURES.items(), strict=True):
        for index, (group, colour) in enumerate(colours.items()):
            values = people[people["group"] == group].groupby("stimulus")[measure]
            summary = values.agg(["mean", "sem", "count"]).reindex(stimuli)
            margin = summary["sem"] * stdtrit(summary["count"] - 1, 0.975)
            y = np.arange(len(shown)) + 0.7 * ((index + 0.5) / len(colours) - 0.5)
            ax.hlines(y, summary["mean"] - margin, summary["mean"] + margin, color=colour, linewidth=0.9)
            ax.plot(summary["mean"], y, "o", color=colour, markersize=3)
        ax.set_xlabel(label)
        ax.xaxis.set_major_locator(MaxNLocator(5))
    axes[0].set_yticks(range(len(shown)), [wrap(picture.title, 26) for picture in shown])
    axes[0].set_ylim(len(shown) - 0.5, -0.5)
    group_legend(figure, colours)
    return figure


def null_distributions(shown: list[Picture], hellinger: pd.DataFrame, null: pd.DataFrame) -> Figure:
    """For each picture, the pair of groups with the smallest p."""
    figure, axes = draw.picture_panels(shown, 1.75)
    strongest = hellinger.dropna(subset="p").sort_values("p", kind="stable").drop_duplicates("stimulus")
    keys = ["stimulus", "group_a", "group_b"]
    bins = null.merge(strongest[[*keys, "hellinger", "p", "p_adjusted"]], on=keys)
    for ax, picture in zip(axes, shown, strict=True):
        own = bins[bins["stimulus"] == picture.stimulus]
        if own.empty:
            draw.leave_empty(ax, "not tested")
            continue
        test = own.iloc[0]
        text = (
            f"{wrap(test['group_a'], 11, 1)} vs {wrap(test['group_b'], 11, 1)}\n"
            f"p {p_value(test['p'])}, adj. {p_value(test['p_adjusted'])}{stars(test['p_adjusted'])}"
        )
        draw.draw_null(ax, own, test["hellinger"], text)
    figure.supxlabel("Hellinger distance", size=8)
    figure.supylabel("Share of relabellings (%)", size=8)
    return figure
