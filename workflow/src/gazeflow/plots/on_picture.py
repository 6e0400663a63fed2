"""Draws a picture in screen coordinates, and gaze on top of it."""

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from gazeflow.images.picture import Picture
from gazeflow.plots.style import SEQUENTIAL

MARGIN = 0.03
HALO = [withStroke(linewidth=1.8, foreground="white")]


def picture_pixels(picture: Picture, max_side_px: int = 480, muted: bool = True) -> np.ndarray | None:
    """The pixels for `draw_picture`: load them once per picture. Muted, they leave colour to the data."""
    if picture.image is None:
        return None
    pixels = picture.load(max_side_px)
    if muted:
        grey = pixels.mean(axis=2, keepdims=True)
        return (0.25 * pixels + 0.45 * grey + 0.3 * 255).astype(np.uint8)
    return pixels


def draw_picture(ax: Axes, picture: Picture, pixels: np.ndarray | None) -> None:
    """Shows the picture, or its outline without an image, and fixes the axes around it with y down."""
    left, top, width, height = picture.place
    if pixels is None:
        ax.add_patch(
            Rectangle((left, top), width, height, facecolor="#EEEEEE", edgecolor="#999999", zorder=0)
        )
    else:
        ax.imshow(pixels, extent=(left, left + width, top + height, top), interpolation="none", zorder=0)
    ax.set(xlim=(left - MARGIN * width, left + (1 + MARGIN) * width), aspect="equal", xticks=[], yticks=[])
    ax.set(ylim=(top + (1 + MARGIN) * height, top - MARGIN * height), frame_on=False, autoscale_on=False)


def draw_density(ax: Axes, density: np.ndarray, cell_px: float, peak: float | None = None) -> AxesImage:
    """Lays a map of the whole screen over the picture, transparent where nobody looked."""
    colours = mpl.colormaps[SEQUENTIAL](np.linspace(0, 1, 256))
    colours[:, 3] = 0.8 * np.minimum(1, np.linspace(0, 4, 256))
    rows, columns = density.shape
    return ax.imshow(
        density,
        cmap=mpl.colors.ListedColormap(colours),
        vmin=0,
        vmax=peak or density.max(),
        extent=(0, columns * cell_px, rows * cell_px, 0),
        interpolation="bilinear",
    )


def draw_scanpath(ax: Axes, fixations: pd.DataFrame, colour: str) -> None:
    """One trial: a star at the first fixation, and discs whose areas follow the durations."""
    x, y = fixations["x_px"].to_numpy(), fixations["y_px"].to_numpy()
    ax.plot(x, y, color=colour, linewidth=0.7, path_effects=HALO)
    ax.scatter(
        x, y, s=fixations["duration_ms"] / 14, color=colour, edgecolors="white", linewidths=0.4, zorder=3
    )
    ax.scatter(x[:1], y[:1], s=70, marker="*", color="black", edgecolors="white", linewidths=0.5, zorder=4)
