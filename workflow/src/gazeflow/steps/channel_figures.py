"""The figures of the channels stage."""

from collections.abc import Iterator

import pandas as pd

from gazeflow.aois.layout import AoiLayout
from gazeflow.images.picture import Pictures
from gazeflow.plots.channel_overview import aoi_plot, information_plot, matrix_plot
from gazeflow.plots.figure_set import FigureSet, Plot


def channel_figures(
    measures: pd.DataFrame,
    matrices: pd.DataFrame,
    dwell: pd.DataFrame,
    layout: AoiLayout,
    pictures: Pictures,
    participants: pd.DataFrame,
    max_stimuli: int,
) -> FigureSet:
    def plots() -> Iterator[Plot]:
        if layout.by_stimulus:
            yield aoi_plot(dwell, layout, pictures, max_stimuli)
        yield matrix_plot(matrices[matrices["level"] == "all"])
        yield information_plot(measures[measures["level"] == "participant"], participants)

    return FigureSet(plots())
