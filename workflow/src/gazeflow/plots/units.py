"""Panels about units of interest."""

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from gazeflow.images.picture import Picture, Pictures
from gazeflow.plots.charts import mark_groups
from gazeflow.plots.on_picture import draw_picture, picture_pixels
from gazeflow.plots.style import NEUTRAL, PALETTE, panels, wrap
from gazeflow.units.grid import OUTSIDE, Grid
from gazeflow.units.levenshtein import Distances

PANEL_SIDE_PX = 320
CURVE_POINTS = 200
THIN_HALO = [withStroke(linewidth=1, foreground="white")]
# Not the groups' colours: these only tell neighbouring clusters apart.
CLUSTER_COLOURS = np.array(["#332288", "#CC6677", "#117733", "#AA4499", "#999933", "#882255", "#44AA99"])


def draw_grid(ax: Axes, grid: Grid) -> None:
    x, y = grid.x_edges_px, grid.y_edges_px
    lines = [[(edge, y[0]), (edge, y[-1])] for edge in x] + [[(x[0], edge), (x[-1], edge)] for edge in y]
    ax.add_collection(LineCollection(lines, colors="black", linewidths=0.35, path_effects=THIN_HALO))


def cell_shares(grid: Grid, cells: pd.Series) -> np.ndarray:
    """Each cell's percentage of the fixations in the grid, as (rows, columns)."""
    counts = np.bincount(cells[cells != OUTSIDE], minlength=grid.rows * grid.columns)
    return 100 * counts.reshape(grid.rows, grid.columns) / max(counts.sum(), 1)


def draw_shares(ax: Axes, grid: Grid, shares: np.ndarray, peak: float) -> QuadMesh:
    return ax.pcolormesh(
        grid.x_edges_px,
        grid.y_edges_px,
        np.ma.masked_equal(shares, 0),
        norm=mpl.colors.PowerNorm(0.5, 0, peak),
        alpha=0.65,
        edgecolors="white",
        linewidth=0.3,
    )


def draw_knee(ax: Axes, curves: list[np.ndarray], knee_px: float, eps_px: float) -> None:
    """The sets' sorted neighbour distances, their mean knee, and an Eps from the sheet if there is one."""
    lines = []
    for curve in curves:
        # The curves bend near their end, so more of the drawn points lie there.
        ranks = np.unique(np.round((1 - np.linspace(1, 0, CURVE_POINTS) ** 2) * (len(curve) - 1))).astype(int)
        lines.append(np.column_stack([100 * ranks / (len(curve) - 1), curve[ranks]]))
    ax.add_collection(LineCollection(lines, colors=NEUTRAL, linewidths=0.5, alpha=max(0.3, 1 / len(lines))))
    ax.axhline(knee_px, color=PALETTE[5], linewidth=0.9)
    text = f"knee {knee_px:.0f} px"
    if eps_px != knee_px:
        ax.axhline(eps_px, color="black", linewidth=0.9, linestyle="--")
        text += f"\nsheet {eps_px:.0f} px"
    ax.text(0.04, 0.96, text, transform=ax.transAxes, va="top", size=7)
    ax.set(xlim=(0, 102), ylim=(0, 3 * max(knee_px, eps_px, 1)), xticks=[0, 50, 100])
    ax.yaxis.set_major_locator(MaxNLocator(3))


def draw_clusters(ax: Axes, points_px: np.ndarray, cluster: np.ndarray) -> None:
    """`cluster` is -1 for noise, which is drawn as crosses."""
    size = 2.2 if len(points_px) < 2000 else 1.2
    colour_index = np.where(cluster < 0, -1, cluster % len(CLUSTER_COLOURS))
    for index in np.unique(colour_index[cluster >= 0]):
        ax.plot(*points_px[colour_index == index].T, "o", color=CLUSTER_COLOURS[index], ms=size, mew=0)
    ax.plot(*points_px[cluster < 0].T, "x", color="black", ms=size + 0.5, mew=0.5)


def draw_distance_matrix(
    ax: Axes, found: Distances, group_of: pd.Series, colours: dict[str, str], least: float
) -> AxesImage:
    """People in the order of their groups, which coloured bars mark; those without one come last."""
    groups = group_of.reindex(found.people).reset_index(drop=True).sort_values(kind="stable")
    matrix, size = found.normalised[np.ix_(groups.index, groups.index)], len(groups)
    image = ax.imshow(matrix, vmin=least, vmax=1, extent=(0, size, size, 0), interpolation="none")
    ax.set(xticks=[], yticks=[], frame_on=False)
    if len(colours) > 1:
        mark_groups(ax, groups, colours)
    return image


def draw_null(ax: Axes, bins: pd.DataFrame, observed: float, text: str) -> None:
    edges = np.append(bins["bin_left"], bins["bin_right"].iloc[-1])
    shares = 100 * bins["draws"] / bins["draws"].sum()
    ax.stairs(shares, edges, fill=True, color="#B8B8B8")
    ax.vlines(observed, 0, 1.05 * shares.max(), color=PALETTE[5])
    ax.text(0.03, 0.98, text, transform=ax.transAxes, va="top", size=6.5)
    ax.set_ylim(0, 1.45 * shares.max())
    ax.xaxis.set_major_locator(MaxNLocator(3))
    ax.yaxis.set_major_locator(MaxNLocator(3))


def picture_panels(pictures: list[Picture], height_in: float = 1.6) -> tuple[Figure, list[Axes]]:
    """A titled panel per picture, larger where there are few."""
    figure, axes = panels(len(pictures), columns=4, height_in=height_in * (1 if len(pictures) > 3 else 1.6))
    for ax, picture in zip(axes, pictures, strict=True):
        ax.set_title(wrap(picture.title, 19), size=7.5, y=1)  # a fixed height saves measuring the panel
    return figure, axes


def panels_with_pictures(pictures: list[Picture], muted: bool = True) -> tuple[Figure, list[Axes]]:
    figure, axes = picture_panels(pictures, 1.9)
    for ax, picture in zip(axes, pictures, strict=True):
        draw_picture(ax, picture, picture_pixels(picture, PANEL_SIDE_PX, muted))
    return figure, axes


def first_of(shown: list[Picture], pictures: Pictures) -> str:
    """The end of a caption, where not every picture is shown."""
    return f" The first {len(shown)} of {len(pictures.all)} pictures." if shown != pictures.all else ""


def leave_empty(ax: Axes, reason: str) -> None:
    ax.text(0.5, 0.5, reason, transform=ax.transAxes, ha="center", color=NEUTRAL)
    ax.set_axis_off()
