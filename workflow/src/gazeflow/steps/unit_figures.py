"""The figures of the `units` stage."""

from collections.abc import Iterator

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.plots.figure_set import FigureSet, Plot, Skipped
from gazeflow.plots.unit_overview import outlier_figure, share_figure
from gazeflow.plots.units import first_of


def figures(
    grids: pd.DataFrame,
    cells: pd.DataFrame,
    outliers: pd.DataFrame,
    pictures: Pictures,
    outlier_z: float,
    max_stimuli: int,
) -> FigureSet:
    def plots() -> Iterator[Plot | Skipped]:
        shown = pictures.all[:max_stimuli]
        caption = f"Each unit of interest's share of the fixations in the grid.{first_of(shown, pictures)}"
        yield Plot("shares", "Units of interest", caption, share_figure(shown, grids, cells))
        if outliers["z"].isna().all():
            yield Skipped("Unusual sequences", "too few people share a stimulus, or all are alike")
        else:
            caption = "How far each participant's cell sequences are from everyone else's. Above the line, "
            yield Plot(
                "outliers",
                "Unusual sequences",
                caption + "they are flagged.",
                outlier_figure(outliers, outlier_z),
            )

    return FigureSet(plots())
