"""Figures 1 to 13."""

from collections.abc import Callable, Iterator

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.papers.channels import overview_figures as overview
from gazeflow.papers.channels import state_figures as states
from gazeflow.papers.channels.derived import PANELS, by_channel
from gazeflow.papers.channels.layout import channel_notes
from gazeflow.plots.figure_set import FigureSet, Plot, Skipped
from gazeflow.study.facts import Facts, Need

NEEDS: dict[int, Need] = {1: "images", 5: "periods", 10: "pupil_mm", 11: "pupil_mm"}
OVER_CHANNELS = (2, 5, 6, 12, 13)


def figures(
    measures: pd.DataFrame, matrices: pd.DataFrame, pictures: Pictures, facts: Facts, max_stimuli: int
) -> FigureSet:
    notes, mi_by_id = channel_notes(measures, facts), by_channel(measures)
    measures, matrices = (
        _titled(frame[frame["level"].isin(PANELS)], pictures) for frame in (measures, matrices)
    )
    mi = by_channel(measures)
    drawings: dict[int, Callable[[], overview.Drawing]] = {
        1: lambda: overview.stimuli(pictures, max_stimuli),
        2: lambda: states.stationary_distributions(matrices),
        3: lambda: states.amplitude_measures(measures, "participant"),
        4: lambda: states.amplitude_measures(measures, "stimulus"),
        5: lambda: overview.information_by_period(mi_by_id, pictures),
        6: lambda: overview.information_by_unit(mi),
        7: lambda: states.normalised_amplitude(measures),
        8: lambda: states.mean_matrices(matrices, "amplitude", "saccade amplitude in three states"),
        9: lambda: states.mean_matrices(matrices, "amplitude4", "saccade amplitude in four states"),
        10: lambda: states.pupil_information(measures),
        11: lambda: states.mean_matrices(matrices, "pupil", "pupil diameter"),
        12: lambda: overview.channel_pairs(mi),
        13: lambda: overview.information_against_persistence(mi, by_channel(measures, "alpha")),
    }
    return FigureSet(_plots(drawings, facts, notes))


def _titled(frame: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """Stimuli go by their titles, if these tell them apart."""
    titles = pictures.titles
    if len(set(titles.values())) < len(titles):
        return frame
    return frame.assign(unit=frame["unit"].mask(frame["level"] == "stimulus", frame["unit"].map(titles)))


def _plots(
    drawings: dict[int, Callable[[], overview.Drawing]], facts: Facts, notes: list[str]
) -> Iterator[Plot | Skipped]:
    for number, draw in drawings.items():
        label = f"Figure {number}"
        if number in NEEDS and not facts.has(NEEDS[number]):
            yield Skipped(label, facts.unmet[NEEDS[number]])
        else:
            caption, figure = draw()
            yield Plot(
                f"figure{number}", label, " ".join([caption, *notes * (number in OVER_CHANNELS)]), figure
            )
