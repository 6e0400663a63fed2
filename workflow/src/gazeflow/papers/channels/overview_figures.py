"""The figures of the stimuli and of all channels together."""

from itertools import combinations
from math import inf

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gazeflow.channels.names import LEVELS, MAIN_CHANNELS
from gazeflow.images.picture import Pictures
from gazeflow.papers.channels.associations import spearman
from gazeflow.papers.channels.derived import PANELS, at_level, z_scores
from gazeflow.plots.channel_charts import CHANNEL_STYLES, INFORMATION, channel_legend, unit_profile
from gazeflow.plots.on_picture import draw_picture, picture_pixels
from gazeflow.plots.style import NEUTRAL, panels, wrap

Drawing = tuple[str, Figure]
"""A caption and its figure."""


def stimuli(pictures: Pictures, max_stimuli: int) -> Drawing:
    with_image = pictures.with_image
    shown = sorted(with_image[:max_stimuli], key=lambda each: inf if each.period is None else each.period)
    figure, axes = panels(len(shown), columns=4, height_in=1.9)
    for ax, picture in zip(axes, shown, strict=True):
        draw_picture(ax, picture, picture_pixels(picture, muted=False))
        ax.set_title(wrap(picture.title, 24), size=7.5)
        if picture.period is not None:
            ax.set_xlabel(f"Period {picture.period:g}", size=7, color=NEUTRAL)
    which = "The" if len(shown) == len(with_image) else f"The first {len(shown)} of the {len(with_image)}"
    return f"{which} pictures that were viewed.", figure


def information_by_period(mi: pd.DataFrame, pictures: Pictures) -> Drawing:
    values = at_level(mi, "stimulus")
    period = pd.Series(pictures.periods, dtype=float)[values.index]
    figure, axes = panels(values.shape[1], columns=3 if values.shape[1] > 4 else 2)
    for ax, channel in zip(axes, values, strict=True):
        ax.scatter(period, values[channel], s=8, color="#BBBBBB", linewidths=0)
        ax.plot(values[channel].groupby(period).mean(), markersize=3, **CHANNEL_STYLES[channel])
        ax.set(xlabel="Period", ylabel=INFORMATION)
        ax.set_title(f"{MAIN_CHANNELS[channel]}: {_rho(period, values[channel])}")
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return "Mean I(X;Y) of the stimuli in each period, with single stimuli in grey and Spearman's ρ.", figure


def information_by_unit(mi: pd.DataFrame) -> Drawing:
    channels = list(at_level(mi, "participant"))
    figure, axes = panels(2 * len(channels), columns=2, height_in=1.6, sharey="row")
    for side, level in enumerate(PANELS):
        values, column = at_level(mi, level), axes[side::2]
        for ax, channel in zip(column, channels, strict=True):
            unit_profile(ax, values[[channel]], level, [CHANNEL_STYLES[channel]["color"]])
            ax.label_outer()
        column[0].set_title(LEVELS[level])
    for ax, channel in zip(axes[::2], channels, strict=True):
        ax.set_ylabel(f"{MAIN_CHANNELS[channel]}\n{INFORMATION}")
    return "I(X;Y) of every channel per participant and per stimulus. Each channel has its own scale.", figure


def channel_pairs(mi: pd.DataFrame) -> Drawing:
    values = at_level(mi, "participant")
    pairs = list(combinations(values, 2))
    figure, axes = panels(len(pairs), columns=4 if len(pairs) > 6 else 3, height_in=1.85)
    unusual = z_scores(mi, "participant").pow(2).sum(axis=1).idxmax()
    for ax, (a, b) in zip(axes, pairs, strict=True):
        ax.scatter(values[a], values[b], s=_dot_size(len(values)), color=NEUTRAL, linewidths=0)
        ax.plot(values.loc[unusual, a], values.loc[unusual, b], "ko", markerfacecolor="none", markersize=7)
        ax.set(xlabel=f"{MAIN_CHANNELS[a]} (bits)", ylabel=f"{MAIN_CHANNELS[b]} (bits)")
        ax.set_title(_rho(values[a], values[b]))
        ax.locator_params(nbins=3)
        ax.margins(0.08)
    caption = (
        "Participants' I(X;Y) for every pair of channels, with Spearman's ρ. The ring marks participant "
        f"{unusual}, who has the largest sum of squared z-scores."
    )
    return caption, figure


def information_against_persistence(mi: pd.DataFrame, alpha: pd.DataFrame) -> Drawing:
    figure, axes = panels(2, height_in=3.2, sharex=True, sharey=True)
    for ax, level in zip(axes, PANELS, strict=True):
        information, persistence = at_level(mi, level), at_level(alpha, level)
        size = _dot_size(len(information))
        for name in information:
            ax.scatter(persistence[name], information[name], s=size, alpha=0.7, lw=0, **CHANNEL_STYLES[name])
        ax.set(title=LEVELS[level], xlabel="Persistence α", xlim=(-0.02, 1.02))
    axes[0].set_ylabel(INFORMATION)
    channel_legend(figure, list(information))
    return "I(X;Y) against the probability α that a state is followed by itself.", figure


def _rho(first: pd.Series, second: pd.Series) -> str:
    rho, _, _ = spearman(first, second)
    return "ρ undefined" if pd.isna(rho) else f"ρ = {rho:+z.2f}".replace("-", "−")


def _dot_size(dots: int) -> float:
    return 14 if dots <= 100 else 4
