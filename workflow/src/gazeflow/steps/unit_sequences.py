"""Levenshtein distances between cell sequences, summarised by group and by participant."""

import pandas as pd

from gazeflow.trials import group_by_person, group_names
from gazeflow.units.levenshtein import distances, group_summaries
from gazeflow.units.outliers import flag_outliers, remoteness


def compare_sequences(
    cells: pd.DataFrame, participants: pd.DataFrame, outlier_z: float
) -> dict[str, pd.DataFrame]:
    group_of, groups = group_by_person(participants), group_names(participants)
    summaries, viewers = [], []
    for stimulus, seen in cells.groupby("stimulus"):
        found = distances(stimulus, seen)
        summaries += group_summaries(found, group_of, groups)
        viewers.append(remoteness(found))
    return {
        "levenshtein": pd.DataFrame(summaries),
        "outliers": flag_outliers(pd.concat(viewers), participants, outlier_z),
    }
