"""Fixations by a fixed speed limit (Salvucci & Goldberg, 2000)."""

import numpy as np

from gazeflow.fixations.trace import Trace


def ivt(trace: Trace, limit_px_ms: float, reach: int) -> np.ndarray:
    """The first and last sample of each run that is slower than the limit.

    A sample's speed is taken between the samples `reach` before and after it, and is undefined where those
    lie outside its stretch. With a reach of 0, a run holds the samples at both ends of each slow step.
    """
    lag = max(2 * reach, 1)
    dt, dx, dy = (trace.points[lag:] - trace.points[:-lag]).T
    stretch = np.repeat(np.arange(len(trace.bounds) - 1), np.diff(trace.bounds))
    slow = (np.sqrt(dx**2 + dy**2) < limit_px_ms * dt) & (stretch[lag:] == stretch[:-lag])
    return runs_of(slow) + np.array([reach, lag - reach])


def runs_of(flags: np.ndarray) -> np.ndarray:
    """The first and last index of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2) - [0, 1]
