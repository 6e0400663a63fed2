"""A typical scanpath of each group, on each picture."""

from collections.abc import Iterator, Sequence

import pandas as pd
from matplotlib.figure import Figure

from gazeflow.images.picture import Picture
from gazeflow.plots.figure_set import Plot
from gazeflow.plots.on_picture import MARGIN, draw_picture, draw_scanpath, picture_pixels
from gazeflow.plots.style import PAGE_WIDTH_IN, group_colours, group_legend, panels, wrap
from gazeflow.trials import TRIAL, group_names, in_groups

ROWS_PER_PAGE = 4
MAX_DRAWN = 80
"""More fixations than this would hide the picture and each other."""
MAX_SURROUND = 0.3
"""How far a panel reaches beyond the picture to show fixations there, as a share of the picture's side."""
CAPTION = (
    "For each picture and group, the scanpath with the median number of fixations. "
    "A star marks the first fixation, and a disc's area follows the fixation's duration. "
    f"At most the first {MAX_DRAWN} fixations are drawn, and those far outside the picture are out of view."
)


def typical_scanpaths(
    fixations: pd.DataFrame, participants: pd.DataFrame, pictures: Sequence[Picture]
) -> Iterator[Plot]:
    """Pages with a row per picture and a column per group. Without groups, the pictures fill the rows."""
    colours = group_colours(group_names(participants))
    shown = fixations[fixations["stimulus"].isin([picture.stimulus for picture in pictures])]
    typical = median_length_trials(in_groups(shown, participants)).groupby(TRIAL).head(MAX_DRAWN)
    columns = len(colours) if len(colours) > 1 else 3
    per_page = ROWS_PER_PAGE * columns // len(colours)
    for page, start in enumerate(range(0, len(pictures), per_page), start=1):
        figure = _page(typical, pictures[start : start + per_page], colours, columns)
        yield Plot(f"scanpaths{page}", f"Typical scanpaths, page {page}", CAPTION, figure)


def median_length_trials(fixations: pd.DataFrame) -> pd.DataFrame:
    """The fixations of one trial per stimulus and group: that with the median count, or the one below."""
    counts = fixations.groupby(["group", *TRIAL]).size().sort_values(kind="stable").reset_index(name="count")
    alike = counts.groupby(["stimulus", "group"])["count"]
    middle = counts[alike.cumcount() == (alike.transform("size") - 1) // 2]
    return fixations.merge(middle[TRIAL])


def _page(
    typical: pd.DataFrame, pictures: Sequence[Picture], colours: dict[str, str], columns: int
) -> Figure:
    count = len(pictures) * len(colours)
    panel_in = min(PAGE_WIDTH_IN / columns, 2.4)
    figure, axes = panels(count, columns, 0.8 * panel_in + 0.4, panel_in * min(columns, count))
    remaining = iter(axes)
    for picture in pictures:
        pixels = picture_pixels(picture, max_side_px=int(140 * panel_in))
        on_stimulus = typical[typical["stimulus"] == picture.stimulus]
        for (group, colour), ax in zip(colours.items(), remaining, strict=False):
            trial = on_stimulus[on_stimulus["group"] == group]
            draw_picture(ax, picture, pixels)
            ax.set_xlim(_span(picture.left_px, picture.width_px, on_stimulus["x_px"]))
            ax.set_ylim(_span(picture.top_px, picture.height_px, on_stimulus["y_px"])[::-1])
            draw_scanpath(ax, trial, colour)
            viewer = f"id {trial['participant'].iloc[0]}" if len(trial) else "no kept trial"
            ax.set_title(
                "\n".join(wrap(line, int(12 * panel_in), 1) for line in (picture.title, viewer)), size=7
            )
    group_legend(figure, colours)
    return figure


def _span(start_px: float, side_px: float, positions_px: pd.Series) -> tuple[float, float]:
    shares = (positions_px - start_px) / side_px
    shown = [0, 1, *shares[shares.between(-MAX_SURROUND, 1 + MAX_SURROUND)]]
    return start_px + (min(shown) - MARGIN) * side_px, start_px + (max(shown) + MARGIN) * side_px
