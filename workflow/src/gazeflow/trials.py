"""The keys that the analyses' frames share: how trials add up to people, and people to groups."""

import numpy as np
import pandas as pd

from gazeflow.ratios import ratio

TRIAL = ["participant", "stimulus", "trial"]
EVERYONE = "all"
"""Stands in for the group's name in a study without groups."""


def run_starts(labels: np.ndarray) -> np.ndarray:
    """The index of each label that differs from the one before it."""
    return np.flatnonzero(np.append(len(labels) > 0, labels[1:] != labels[:-1]))


def trial_bounds(fixations: pd.DataFrame) -> np.ndarray:
    """Trial i holds the rows from bounds[i] up to bounds[i + 1]; a trial's rows are adjacent."""
    trial = fixations.groupby(TRIAL, sort=False).ngroup().to_numpy()
    return np.append(run_starts(trial), len(trial))


def viewing_weights(frame: pd.DataFrame) -> np.ndarray:
    """Each row's weight such that a person counts once per stimulus, however often they saw it."""
    trials = frame["trial"].to_numpy()
    if (trials == trials[:1]).all():  # the usual case, without the cost of grouping
        return np.ones(len(frame))
    return 1 / frame.groupby(["participant", "stimulus"])["trial"].transform("nunique").to_numpy()


def mean_over_viewings(matrix: np.ndarray, first_trials: np.ndarray) -> np.ndarray:
    """From trials × trials to people × people, over the combinations of trials that have a value."""
    if len(first_trials) == len(matrix):
        return matrix
    both = np.stack([np.nan_to_num(matrix), ~np.isnan(matrix)])
    return ratio(*np.add.reduceat(np.add.reduceat(both, first_trials, axis=1), first_trials, axis=2))


def group_names(participants: pd.DataFrame) -> list[str]:
    """The groups in the order of every table and figure."""
    return sorted(participants["group"].dropna().unique()) or [EVERYONE]


def group_by_person(participants: pd.DataFrame) -> pd.Series:
    """Each compared person's group. Without groups, everyone forms one."""
    return in_groups(participants[["participant"]], participants).set_index("participant")["group"]


def in_groups(frame: pd.DataFrame, participants: pd.DataFrame) -> pd.DataFrame:
    """The rows of people who have a group, with a `group` column. Without groups, everyone forms one."""
    grouped = participants[["participant", "group"]].dropna()
    if grouped.empty:
        return frame.assign(group=EVERYONE)
    return frame.merge(grouped, on="participant")
