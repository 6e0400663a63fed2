"""The keys that the analyses' frames share, and how people join groups."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

TRIAL = ["participant", "stimulus", "trial"]
EVERYONE = "all"
"""Stands in for the group's name in a study without groups."""


def trial_bounds(fixations: pd.DataFrame) -> np.ndarray:
    """Trial i holds the rows from bounds[i] up to bounds[i + 1]; a trial's rows are adjacent."""
    trial = fixations.groupby(TRIAL, sort=False).ngroup().to_numpy()
    return np.append(np.flatnonzero(np.diff(trial, prepend=-1)), len(trial))


def sorted_codes(ids: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each row's place among the sorted ids, and those. Ids come in runs, and each run is looked up once."""
    runs = pc.run_end_encode(pa.table([ids], ["id"])["id"].combine_chunks())
    names, codes = np.unique(runs.values.to_numpy(zero_copy_only=False), return_inverse=True)
    return codes.repeat(np.diff(runs.run_ends, prepend=0)), names


def viewing_weights(frame: pd.DataFrame) -> np.ndarray:
    """Each row's weight such that a person counts once per stimulus, however often they saw it."""
    trials = frame["trial"].to_numpy()
    if (trials == trials[:1]).all():  # the usual case, without the cost of grouping
        return np.ones(len(frame))
    return 1 / frame.groupby(["participant", "stimulus"])["trial"].transform("nunique").to_numpy()


def group_names(participants: pd.DataFrame) -> list[str]:
    """The groups in the order of every table and figure."""
    return sorted(participants["group"].dropna().unique()) or [EVERYONE]


def in_groups(frame: pd.DataFrame, participants: pd.DataFrame) -> pd.DataFrame:
    """The rows of people who have a group, with a `group` column. Without groups, everyone forms one."""
    grouped = participants[["participant", "group"]].dropna()
    if grouped.empty:
        return frame.assign(group=EVERYONE)
    return frame.merge(grouped, on="participant")
