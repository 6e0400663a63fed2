"""How far two sets of fixations agree."""

import numpy as np

from gazeflow.fixations.samples import with_tolerance


def within(time_ms: np.ndarray, onset_ms: np.ndarray, end_ms: np.ndarray) -> np.ndarray:
    """Whether each of the rising times lies in one of the intervals, which include both their ends."""
    starts, stops = np.searchsorted(time_ms, with_tolerance(onset_ms, end_ms))
    opened, closed = (np.bincount(edges, minlength=len(time_ms) + 1) for edges in (starts, stops))
    return np.cumsum(opened - closed)[:-1] > 0


def kappa(first: np.ndarray, second: np.ndarray) -> float:
    """Cohen's κ of two yes-or-no labellings; NaN where chance alone would make them agree."""
    if not len(first):
        return np.nan
    chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return float((np.mean(first == second) - chance) / (1 - chance)) if chance < 1 else np.nan


def matched_events(first: np.ndarray, second: np.ndarray) -> int:
    """How many intervals, given as rows of start and end, share over half their union with one of the others.

    Where the intervals of each set lie apart, none can match twice.
    """
    starts, ends = (first[:, None, 0], second[:, 0]), (first[:, None, 1], second[:, 1])
    overlap, union = np.minimum(*ends) - np.maximum(*starts), np.maximum(*ends) - np.minimum(*starts)
    return int((overlap > union / 2).sum())
