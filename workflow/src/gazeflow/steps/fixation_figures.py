"""The figures of the `fixations` stage."""

from collections.abc import Iterator

import pandas as pd

from gazeflow.plots.figure_set import FigureSet, Plot, Skipped
from gazeflow.plots.fixations import counts, distribution
from gazeflow.plots.quality import in_coloured_groups, with_group
from gazeflow.study.facts import Facts


def fixation_figures(
    roster: pd.DataFrame, trials: pd.DataFrame, fixations: pd.DataFrame, facts: Facts
) -> FigureSet:
    labelled, colours = in_coloured_groups(roster[roster["kept_trials"] > 0], facts.groups)
    grouped = with_group(fixations, labelled)
    rate_hz = trials["rate_hz"].astype(float).dropna()
    interval_ms = 1000 / rate_hz.median() if len(rate_hz) else 4
    tail = " The highest 1% lie beyond the axis."

    def figures() -> Iterator[Plot | Skipped]:
        figure = distribution(grouped, "duration_ms", "Fixation duration (ms)", interval_ms, colours)
        yield Plot("durations", "Durations", f"How long fixations lasted.{tail}", figure)
        if grouped["amplitude_deg"].notna().any():
            figure = distribution(grouped, "amplitude_deg", "Saccade amplitude (°)", 0.05, colours)
            yield Plot("amplitudes", "Amplitudes", f"How far gaze moved between fixations.{tail}", figure)
        else:
            yield Skipped("Amplitudes", "No trial has two fixations.")
        yield Plot("counts", "Counts", f"Fixations per kept trial.{tail}", counts(grouped, colours))

    return FigureSet(figures())
