"""The channels at a glance: their AOIs, pooled matrices and information per participant."""

import pandas as pd

from gazeflow.aois.layout import AoiLayout
from gazeflow.channels.names import CHANNELS, MAIN_CHANNELS
from gazeflow.channels.transitions import Transitions
from gazeflow.images.picture import Pictures
from gazeflow.plots.aois import draw_aois
from gazeflow.plots.channel_charts import transition_matrix
from gazeflow.plots.charts import box_by_group
from gazeflow.plots.figure_set import Plot
from gazeflow.plots.on_picture import draw_picture, picture_pixels
from gazeflow.plots.style import group_colours, group_legend, panels, wrap
from gazeflow.trials import group_names, in_groups


def aoi_plot(dwell: pd.DataFrame, layout: AoiLayout, pictures: Pictures, max_stimuli: int) -> Plot:
    shown = list(layout.by_stimulus)[:max_stimuli]
    shares = dwell.groupby(["stimulus", "aoi"])["dwell_share"].mean()
    figure, axes = panels(len(shown), columns=2 if layout.own else 4, height_in=2.9 if layout.own else 1.8)
    for ax, stimulus in zip(axes, shown, strict=True):
        picture = pictures[stimulus]
        draw_picture(ax, picture, picture_pixels(picture))
        draw_aois(ax, layout.by_stimulus[stimulus], shares.get(stimulus, pd.Series()), named=layout.own)
        ax.set_title(wrap(picture.title, 24), size=7.5)
    caption = (
        "The AOIs, with their mean share of a trial's dwell time. The rest of the time was outside them."
    )
    if len(shown) < len(layout.by_stimulus):
        caption += f" These are the first {len(shown)} of {len(layout.by_stimulus)} stimuli."
    return Plot("aois", "Areas of interest", caption, figure)


def matrix_plot(pooled: pd.DataFrame) -> Plot:
    channels = _shown_channels(pooled)
    figure, axes = panels(len(channels), columns=2 if len(channels) == 4 else 3, height_in=2.4)
    for ax, channel in zip(axes, channels, strict=True):
        transitions = Transitions.of(pooled, channel, "all")
        image = transition_matrix(ax, transitions.mean_probabilities(), transitions.states, CHANNELS[channel])
    figure.colorbar(image, ax=axes, label="P(Y|X)", shrink=0.6)
    return Plot(
        "matrices", "Transitions", "Each channel's transition probabilities, over all trials.", figure
    )


def information_plot(people: pd.DataFrame, participants: pd.DataFrame) -> Plot:
    people, colours = in_groups(people, participants), group_colours(group_names(participants))
    channels = _shown_channels(people)
    figure, axes = panels(len(channels), columns=2 if len(channels) == 4 else 3, height_in=1.9)
    for ax, channel in zip(axes, channels, strict=True):
        box_by_group(ax, people[people["channel"] == channel], "mi_corrected", colours)
        ax.set(title=CHANNELS[channel], ylabel="Corrected I(X;Y) (bits)")
    group_legend(figure, colours)
    caption = "Bias-corrected mutual information of each channel, one value per participant."
    return Plot("information", "Information per participant", caption, figure)


def _shown_channels(frame: pd.DataFrame) -> list[str]:
    return [name for name in (*MAIN_CHANNELS, "pupil_tertiles") if (frame["channel"] == name).any()]
