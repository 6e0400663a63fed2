"""Figures of completeness and tracking quality."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gazeflow.images.picture import Picture
from gazeflow.plots.charts import box_by_group
from gazeflow.plots.on_picture import draw_picture, picture_pixels
from gazeflow.plots.style import NEUTRAL, colour_legend, group_colours, panels, wrap
from gazeflow.quality.exclusions import CAUSES
from gazeflow.quality.summaries import STATES, cause_key, group_labels
from gazeflow.trials import EVERYONE

STATE_COLOURS = dict(zip(STATES, ("#C9D3DC", "#B2182B", "#1A1A1A"), strict=True))
CAUSE_COLOURS = dict(zip(CAUSES, ("#BBBBBB", "#B2182B", "#1A1A1A", "#EF9A7E"), strict=True))
MAX_NAMED_PEOPLE = 75
MAX_NAMED_STIMULI = 40
MAX_OVERLAID_FIXATIONS = 4000
TRACKING_AXES = {
    "lost_percent": "Time lost (%)",
    "precision_deg": "Noise (°)",
    "rate_hz": "Sampling rate (Hz)",
}


def in_coloured_groups(people: pd.DataFrame, compared: list[str]) -> tuple[pd.DataFrame, dict[str, str]]:
    """The people sorted by group, and each group's colour: grey where it is not compared."""
    labelled = (
        people.assign(group=group_labels(people)).sort_values("group", kind="stable").astype({"group": str})
    )
    colours = group_colours(compared or [EVERYONE])
    return labelled, {group: colours.get(group, NEUTRAL) for group in labelled["group"].unique()}


def with_group(frame: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """The rows of the `people` from `in_coloured_groups`, with their group."""
    return frame.merge(people[["participant", "group"]], on="participant")


def completeness_grid(grid: pd.DataFrame, people: pd.DataFrame, titles: dict[str, str]) -> Figure:
    """`people` are in the order of the columns, with each group's members adjacent."""
    states = grid.assign(code=grid["state"].map(STATES.index))
    codes = states.pivot(index="stimulus", columns="participant", values="code")
    codes = codes.loc[list(titles), people["participant"]]
    rows, columns = codes.shape
    figure, (ax,) = panels(1, height_in=1.5 + 0.125 * min(rows, MAX_NAMED_STIMULI))
    colours = ListedColormap(list(STATE_COLOURS.values()))
    ax.imshow(codes, cmap=colours, vmin=0, vmax=len(STATES) - 1, aspect="auto", interpolation="none")
    step = math.ceil(rows / MAX_NAMED_STIMULI)
    ax.set_yticks(range(0, rows, step), [wrap(title, 24, 1) for title in titles.values()][::step], size=6)
    _name_people(ax, people)
    if columns <= 2 * MAX_NAMED_PEOPLE:
        ax.vlines(np.arange(1, columns) - 0.5, -0.5, rows - 0.5, color="white", linewidth=0.5)
    if rows <= 2 * MAX_NAMED_STIMULI:
        ax.hlines(np.arange(1, rows) - 0.5, -0.5, columns - 0.5, color="white", linewidth=0.5)
    _name_groups(ax, people)
    ax.tick_params(length=0)
    ax.set_frame_on(False)
    colour_legend(figure, STATE_COLOURS)
    return figure


def tracking_by_person(people: pd.DataFrame, colours: dict[str, str], max_lost_share: float) -> Figure:
    """A dot for each person, beside a box for each group."""
    people = people.assign(lost_percent=100 * people["lost_share"])
    figure, axes = panels(6, 2, height_in=1.45, sharey="row", width_ratios=[6, 1])
    for (column, label), dots, boxes in zip(TRACKING_AXES.items(), axes[::2], axes[1::2], strict=True):
        size = 10 if len(people) <= 2 * MAX_NAMED_PEOPLE else 3
        dots.scatter(
            range(len(people)), people[column], s=size, c=people["group"].map(colours), clip_on=False
        )
        box_by_group(boxes, people, column, colours)
        top = 1.1 * people[column].max()
        dots.set(ylabel=label, xlim=(-1, len(people)), xticks=[], ylim=(0, top if top > 0 else 1))
    axes[0].axhline(100 * max_lost_share, color=NEUTRAL, linewidth=0.6, linestyle="--")
    axes[0].set_ylim(top=max(axes[0].get_ylim()[1], 110 * max_lost_share))
    _name_people(axes[-2], people)
    axes[-1].set_xlabel("By group")
    colour_legend(figure, colours)
    return figure


def exclusion_bars(counts: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, height_in=0.9 + 0.34 * len(counts))
    start = np.zeros(len(counts))
    shown = {cause: colour for cause, colour in CAUSE_COLOURS.items() if counts[cause_key(cause)].any()}
    for cause, colour in shown.items():
        percent = 100 * counts[cause_key(cause)] / counts["trials"].clip(lower=1)
        bars = ax.barh(range(len(counts)), percent, left=start, color=colour, height=0.6)
        start = start + percent.to_numpy()
    labels = [f"{row.trials - row.kept_trials} of {row.trials}" for row in counts.itertuples()]
    ax.bar_label(bars, labels, padding=3, size=7)
    ax.set_yticks(range(len(counts)), [wrap(group, 22) for group in counts["group"]])
    ax.set(xlabel="Trials left out (%)", xlim=(0, 1.2 * start.max()))
    ax.invert_yaxis()
    colour_legend(figure, shown)
    return figure


def overlay(pictures: list[Picture], fixations: pd.DataFrame, colours: dict[str, str]) -> Figure:
    """A margin around each picture shows the gaze that just misses it."""
    figure, axes = panels(
        len(pictures), 4 if len(pictures) > 6 else 3, height_in=1.8 if len(pictures) > 2 else 3
    )
    by_stimulus = fixations.groupby("stimulus")
    for ax, picture in zip(axes, pictures, strict=True):
        own = by_stimulus.get_group(picture.stimulus)
        drawn = own.iloc[:: math.ceil(len(own) / MAX_OVERLAID_FIXATIONS)]
        drawn = drawn.iloc[np.argsort(np.arange(len(drawn)) * 0.618 % 1)]  # so that no group lies on top
        draw_picture(ax, picture, picture_pixels(picture, 360))
        size = np.clip(1500 / len(drawn), 0.8, 8)
        ax.scatter(drawn["x_px"], drawn["y_px"], s=size, c=drawn["group"].map(colours), lw=0, rasterized=True)
        margin = 0.1 * max(picture.width_px, picture.height_px)
        ax.set_xlim(picture.left_px - margin, picture.left_px + picture.width_px + margin)
        ax.set_ylim(picture.top_px + picture.height_px + margin, picture.top_px - margin)
        ax.set_title(wrap(picture.title, 22), size=7.5)
        assumed = ", place assumed" if picture.is_guessed else ""
        ax.set_xlabel(f"{own['on_picture'].mean():.0%} on it{assumed}", size=7, labelpad=1)
    colour_legend(figure, colours)
    return figure


def vendor_agreement(trials: pd.DataFrame, people: pd.DataFrame, colours: dict[str, str]) -> Figure:
    figure, (counts, kappa) = panels(2, height_in=2.8)
    theirs, ours = trials["vendor_fixations"].astype(float), trials["fixations"].astype(float)
    counts.scatter(theirs, ours, s=7, c=trials["group"].map(colours), alpha=0.5, lw=0, rasterized=True)
    counts.axline((0, 0), slope=1, color=NEUTRAL, linewidth=0.6, linestyle="--")
    limit = (0, 1.05 * max(theirs.max(), ours.max(), 1))
    counts.set(
        xlabel="The vendor's fixations in a trial", ylabel="Fixations detected here", xlim=limit, ylim=limit
    )
    counts.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    counts.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    box_by_group(kappa, people, "vendor_kappa", colours)
    kappa.set(
        ylabel="Agreement per person (Cohen's κ)", ylim=(min(0, people["vendor_kappa"].min() - 0.05), 1)
    )
    colour_legend(figure, colours)
    return figure


def _name_people(ax: Axes, people: pd.DataFrame) -> None:
    step = math.ceil(len(people) / MAX_NAMED_PEOPLE)
    step = 1 if step == 1 else 2 * step
    names = [wrap(name, 14, 1) for name in people["participant"].iloc[::step]]
    ax.set_xticks(range(0, len(people), step), names, rotation=90, size=5 if len(names) > 45 else 6.5)
    ax.set_xlabel("Participant" if step == 1 else f"Participant (one in {step} is named)")


def _name_groups(ax: Axes, people: pd.DataFrame) -> None:
    sizes = people.groupby("group", sort=False).size()
    if len(sizes) < 2:
        return
    ends = sizes.cumsum().to_numpy() - 0.5
    for end in ends[:-1]:
        ax.axvline(end, color="white", linewidth=2.5)
    room = (85 * sizes / len(people)).astype(int)  # in characters
    names = [wrap(group, max(room[group], 6), 2) if room[group] > 2 else "" for group in sizes.index]
    above = ax.secondary_xaxis("top")
    above.set_xticks(ends - sizes.to_numpy() / 2, names, size=7)
    above.tick_params(length=0)
    above.spines["top"].set_visible(False)
