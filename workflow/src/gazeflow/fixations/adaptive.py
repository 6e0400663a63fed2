"""Fixations as the pauses between saccades.

Every peak of speed cuts the trace, and the cuts that noise can explain are then undone, weakest first.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numba import njit

from gazeflow.fixations.recording import Recording
from gazeflow.fixations.trace import Trace

DRIFT_DEG_S = 10.0
"""A fixating eye moves more slowly than this."""
SETTLE_MS = 10.0
"""After a saccade the eye wobbles. It is at rest once it stays slow for longer than a swing takes to turn."""
ANCHOR_MS = 100.0
"""How much of a pause gives the position that a saccade leaves or reaches."""
GLITCH_MS = 75.0
"""A longer movement ends a fixation even if gaze comes back, as it does under a half-closed lid."""
BLUR_SHARE = 0.25
"""A window sees a movement early and late by about this share of its width."""
JOINING_ROUNDS = 10


@dataclass(frozen=True)
class Criteria:
    """What makes a saccade, in every recording of a study: the least size, and either speed or shift."""

    velocity_window_ms: float
    min_saccade_deg: float
    velocity_deg_s: float
    """A peak speed that noise does not reach."""
    shift_deg: float
    """A change of position that noise does not reach."""
    edge_deg_s: float
    """The speed at which a saccade starts and ends."""

    def scaled(self, factor: float) -> Self:
        """All thresholds times `factor`, in the same window."""
        thresholds = {name: factor * value for name, value in vars(self).items()}
        return replace(self, **thresholds | {"velocity_window_ms": self.velocity_window_ms})


def adaptive(trace: Trace, recording: Recording, criteria: Criteria, px_per_deg: float) -> np.ndarray:
    """The first and last sample of each pause between saccades."""
    width, px_ms = window_samples(recording, criteria.velocity_window_ms), px_per_deg / 1000
    drift, edge, fast = DRIFT_DEG_S * px_ms, criteria.edge_deg_s * px_ms, criteria.velocity_deg_s * px_ms
    blur, settle = map(
        trace.by_stretch, [(BLUR_SHARE * width).astype(np.int64), recording.samples_in(SETTLE_MS)]
    )
    pauses, peaks = _cut(speeds(trace, width), trace.bounds, blur, settle, drift, edge, fast)

    trial = trace.trial_at(pauses[:, 0])
    moving_ms = trace.time_ms[pauses[1:, 0]] - trace.time_ms[pauses[:-1, 1]] - recording.step_ms[trial[1:]]
    peaks[1:][moving_ms > GLITCH_MS] = np.inf
    totals = np.append(0, np.cumsum(trace.points[:, 1:].view(complex)))
    sizes_px = criteria.min_saccade_deg * px_per_deg, criteria.shift_deg * px_per_deg
    return _join(pauses, peaks / fast, window_samples(recording, ANCHOR_MS)[trial], totals, *sizes_px)


def window_samples(recording: Recording, window_ms: float) -> np.ndarray:
    return np.maximum(1, recording.samples_in(window_ms))


def speeds(trace: Trace, width: np.ndarray) -> np.ndarray:
    """Px per ms from each sample to the next, between the means of `width` samples on either side.

    `width` is per trial. NaN for the last sample of a stretch.
    """
    return _speeds(trace.points, trace.bounds, trace.by_stretch(width))


@njit(cache=True)
def _speeds(points: np.ndarray, bounds: np.ndarray, widths: np.ndarray) -> np.ndarray:
    t, x, y = points[:, 0], points[:, 1], points[:, 2]
    speed = np.empty(len(t))
    for stretch in range(len(bounds) - 1):
        start, last, width = bounds[stretch], bounds[stretch + 1] - 1, widths[stretch]
        # Running differences of the two windows' sums. Past a stretch's end, its last sample repeats.
        dt = dx = dy = 0.0
        for i in range(start - width, last):
            a, b, c = max(i - width, start), max(i, start), min(i + width, last)
            dt += t[c] - 2 * t[b] + t[a]
            dx += x[c] - 2 * x[b] + x[a]
            dy += y[c] - 2 * y[b] + y[a]
            if i >= start:
                speed[i] = np.sqrt(dx * dx + dy * dy) / dt
        speed[last] = np.nan
    return speed


@njit(cache=True)
def _cut(
    speed: np.ndarray,
    bounds: np.ndarray,
    blurs: np.ndarray,
    settles: np.ndarray,
    drift: float,
    edge: float,
    fast: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The pauses between movements, and the peak speed before each: infinite where a stretch starts."""
    pauses, peaks = np.empty((len(speed), 2), np.int64), np.empty(len(speed))
    found = 0
    for stretch in range(len(bounds) - 1):
        i, last, blur, settle = bounds[stretch], bounds[stretch + 1] - 1, blurs[stretch], settles[stretch]
        pauses[found, 0], peaks[found] = i, np.inf
        while i < last:
            onset = offset = fastest = i
            i += 1
            if speed[onset] > edge:
                while i < last and i - offset <= 1 + settle * (speed[fastest] > fast):
                    offset = i if speed[i] > edge else offset
                    fastest = i if speed[i] > speed[fastest] else fastest
                    i += 1
            elif speed[onset] <= drift or speed[i] > speed[onset] or speed[onset - 1] >= speed[onset]:
                continue  # below the edge, only a peak cuts; beyond a stretch lies NaN, which is no higher
            pauses[found, 1] = min(onset + blur, fastest)
            found += 1
            pauses[found, 0], peaks[found] = max(offset - blur, fastest) + 1, speed[fastest]
        pauses[found, 1] = last
        found += 1
    return pauses[:found], peaks[:found]


@njit(cache=True)
def _join(
    pauses: np.ndarray,
    speed_ratios: np.ndarray,
    anchors: np.ndarray,
    totals: np.ndarray,
    least: float,
    shift: float,
) -> np.ndarray:
    """Undoes the cuts that are no saccades, in place.

    A cut with an infinite speed ratio always stays. `totals` are the running sums of x + iy.
    """
    count = len(pauses)
    # The bar rises in rounds. The last one repeats, as each join moves the anchors beside it.
    for level in range(1, JOINING_ROUNDS + 2):
        kept = 0
        for i in range(1, count):
            leaves, lands, anchor = pauses[kept, 1] + 1, pauses[i, 0], anchors[i]
            before, after = min(anchor, leaves - pauses[kept, 0]), min(anchor, pauses[i, 1] + 1 - lands)
            origin = (totals[leaves] - totals[leaves - before]) * (1 / before)
            step = (totals[lands + after] - totals[lands]) * (1 / after) - origin
            size = np.sqrt(step.real**2 + step.imag**2)
            # The position of a pause that is shorter than the anchor is less certain.
            shift_ratio = size / shift * np.sqrt(2 * before * after / (anchor * (before + after)))
            evidence = min(size / least, max(speed_ratios[i], shift_ratio))
            if speed_ratios[i] == np.inf or evidence >= min(level / JOINING_ROUNDS, 1):
                kept += 1
                pauses[kept, 0], speed_ratios[kept], anchors[kept] = lands, speed_ratios[i], anchor
            pauses[kept, 1] = pauses[i, 1]
        count = min(count, kept + 1)
    return pauses[:count]
