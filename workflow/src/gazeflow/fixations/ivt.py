"""Fixations by a fixed speed limit (Salvucci & Goldberg, 2000)."""

import numpy as np
from numba import njit

from gazeflow.fixations.trace import Trace


def ivt(trace: Trace, limit_px_ms: float, reach: np.ndarray) -> np.ndarray:
    """The first and last sample of each run that is slower than the limit.

    A sample's speed is taken between the samples its trial's `reach` before and after it, and is undefined
    where those lie outside its stretch. With a reach of 0, a run holds both ends of each slow step.
    """
    lag = np.maximum(2 * reach, 1)
    runs = runs_of(_slow_until_lag(trace.points, trace.bounds, trace.by_stretch(lag), limit_px_ms))
    return runs + np.column_stack([reach, lag - reach])[trace.trial_at(runs[:, 0])]


@njit(cache=True)
def _slow_until_lag(
    points: np.ndarray, bounds: np.ndarray, lags: np.ndarray, limit_px_ms: float
) -> np.ndarray:
    t, x, y = points[:, 0], points[:, 1], points[:, 2]
    slow = np.zeros(len(t), np.bool_)
    for stretch in range(len(lags)):
        for i in range(bounds[stretch], bounds[stretch + 1] - lags[stretch]):
            j = i + lags[stretch]
            slow[i] = np.sqrt((x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2) < limit_px_ms * (t[j] - t[i])
    return slow


def runs_of(flags: np.ndarray) -> np.ndarray:
    """The first and last index of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2) - [0, 1]
