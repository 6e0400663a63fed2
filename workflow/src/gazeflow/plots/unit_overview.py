"""The units at a glance: each cell's share of the fixations, and who is far from the others."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gazeflow.images.picture import Picture
from gazeflow.plots import units as draw
from gazeflow.plots.style import NEUTRAL, colour_legend, group_colours, panels, wrap
from gazeflow.trials import group_names
from gazeflow.units.grid import Grid
from gazeflow.wording import listing

MAX_NAMED = 4


def share_figure(shown: list[Picture], grids: pd.DataFrame, cells: pd.DataFrame) -> Figure:
    figure, axes = draw.panels_with_pictures(shown)
    rows = grids.set_index("stimulus")
    laid = [Grid.from_row(rows.loc[picture.stimulus]) for picture in shown]
    shares = [
        draw.cell_shares(grid, cells.loc[cells["stimulus"] == picture.stimulus, "cell"])
        for picture, grid in zip(shown, laid, strict=True)
    ]
    peak = max(1, *(own.max() for own in shares))
    for ax, grid, own in zip(axes, laid, shares, strict=True):
        mesh = draw.draw_shares(ax, grid, own, peak)
    figure.colorbar(mesh, ax=axes, label="Share of fixations (%)", shrink=0.7, aspect=30)
    return figure


def outlier_figure(outliers: pd.DataFrame, outlier_z: float) -> Figure:
    figure, (ax,) = panels(1, height_in=2.6)
    ranked = outliers.dropna(subset="z").sort_values("z", kind="stable")
    colours = group_colours(group_names(outliers))
    dots = [colours.get(group, NEUTRAL) for group in ranked["group"]]
    ax.scatter(np.arange(len(ranked)) + 1, ranked["z"], s=12, c=dots, linewidths=0)
    ax.axhline(outlier_z, color="black", linewidth=0.6, linestyle="--")
    if far := [wrap(person, 20, 1) for person in ranked.loc[ranked["outlier"], "participant"][::-1]]:
        ax.set_title(f"Flagged: {listing(far, MAX_NAMED)}", loc="right")
    ax.set(xlabel="Participants, in order of distance", ylabel="Distance from the others\n(robust z)")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if len(colours) > 1:
        colour_legend(figure, colours | ({"no group": NEUTRAL} if NEUTRAL in dots else {}))
    return figure
