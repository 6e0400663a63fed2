"""Gaze as the detectors see it: unbroken stretches of positions, with short gaps filled."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numba import njit

from gazeflow.fixations.recording import Recording
from gazeflow.fixations.samples import SKIP_STEPS, TIME_TOLERANCE_MS

FINEST_FILL_MS = 0.1


@dataclass(frozen=True)
class Trace:
    """Stretch i holds the points from bounds[i] up to bounds[i + 1]. No fixation crosses a bound."""

    points: np.ndarray
    """Time, x and y, a column each: they are read fastest as one stream."""
    bounds: np.ndarray
    trial_bounds: np.ndarray
    """The same for the trials. Each is among the `bounds`."""
    interpolated: np.ndarray
    """How many points each trial gained."""

    @property
    def time_ms(self) -> np.ndarray:
        return self.points[:, 0]

    @property
    def x_px(self) -> np.ndarray:
        return self.points[:, 1]

    @property
    def y_px(self) -> np.ndarray:
        return self.points[:, 2]

    def trial_at(self, indices: np.ndarray) -> np.ndarray:
        """The trial that holds each of those points."""
        return self.trial_bounds[1:-1].searchsorted(indices, "right")

    def by_stretch(self, by_trial: np.ndarray) -> np.ndarray:
        """Gives each stretch its trial's value."""
        return by_trial[self.trial_at(self.bounds[:-1])]

    def median_filtered(self, reach: np.ndarray) -> Self:
        """Each position becomes the median of those in its stretch, up to its trial's `reach` away."""
        if not reach.any():
            return self
        reach = self.by_stretch(reach)
        medians = (_running_median(values, self.bounds, reach) for values in (self.x_px, self.y_px))
        return replace(self, points=np.column_stack([self.time_ms, *medians]))

    def one_in(self, every: int) -> np.ndarray:
        """The indices of each trial's first point, and of every so many after it."""
        return np.concatenate([np.arange(*trial, every) for trial in pairwise(self.trial_bounds)])

    def only(self, kept: np.ndarray) -> Self:
        """The points at the rising indices `kept`."""
        bounds, trial_bounds = kept.searchsorted(self.bounds), kept.searchsorted(self.trial_bounds)
        return replace(self, points=self.points.take(kept, axis=0), bounds=bounds, trial_bounds=trial_bounds)


def as_recorded(recording: Recording) -> Trace:
    """Each trial as one stretch, with its lost samples as NaN."""
    x_px, y_px = (np.where(recording.valid, values, np.nan) for values in (recording.x_px, recording.y_px))
    points, bounds = np.column_stack([recording.time_ms, x_px, y_px]), recording.bounds
    return Trace(points, bounds, bounds, np.zeros(len(bounds) - 1, np.int64))


def fill_gaps(recording: Recording, max_gap_ms: float) -> Trace:
    """Interpolates losses of up to `max_gap_ms` and splits at longer ones, whether or not they have rows."""
    known, known_bounds = _one_per_timestamp(
        recording.time_ms, recording.x_px, recording.y_px, recording.valid, recording.bounds
    )
    longest_ms = max_gap_ms + TIME_TOLERANCE_MS
    missing, bounds, trial_bounds = _gaps(known[:, 0], known_bounds, recording.step_ms, longest_ms)
    added = trial_bounds - known_bounds
    points = _filled(known, missing, added[-1]) if added[-1] else known
    return Trace(points, bounds, trial_bounds, added[1:] - added[:-1])


@njit(cache=True)
def _one_per_timestamp(
    t: np.ndarray, x: np.ndarray, y: np.ndarray, valid: np.ndarray, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The valid samples, averaged where they share a timestamp, and the trials' bounds among them."""
    points, new_bounds, row = np.empty((len(t), 3)), np.zeros(len(bounds), np.int64), -1
    for trial in range(len(bounds) - 1):
        count, x_sum, y_sum = 0, 0.0, 0.0
        for i in range(np.uint64(bounds[trial]), np.uint64(bounds[trial + 1])):
            if not valid[i]:
                continue
            if count and t[i] == points[row, 0]:
                count, x_sum, y_sum = count + 1, x_sum + x[i], y_sum + y[i]
                points[row, 1], points[row, 2] = x_sum / count, y_sum / count
            else:
                row, count, x_sum, y_sum = row + 1, 1, x[i], y[i]
                points[row, 0], points[row, 1], points[row, 2] = t[i], x[i], y[i]
        new_bounds[trial + 1] = row + 1
    return points[: row + 1], new_bounds


@njit(cache=True)
def _gaps(
    time_ms: np.ndarray, trial_bounds: np.ndarray, steps_ms: np.ndarray, longest_ms: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How many points to put before each one, and the bounds of stretches and trials once they are there."""
    missing, bounds = np.zeros(len(time_ms), np.int64), np.empty(len(time_ms) + 1, np.int64)
    new_trial_bounds, added, stretches = np.zeros(len(trial_bounds), np.int64), 0, 0
    for trial in range(len(steps_ms)):
        start, stop, step_ms = trial_bounds[trial], trial_bounds[trial + 1], steps_ms[trial]
        bounds[stretches] = start + added
        stretches += start < stop
        for i in range(start + 1, stop):
            tick = time_ms[i] - time_ms[i - 1]
            if tick <= SKIP_STEPS * step_ms:
                continue
            if tick - step_ms > longest_ms:
                bounds[stretches] = i + added
                stretches += 1
            else:
                missing[i] = max(round(tick / max(step_ms, FINEST_FILL_MS)) - 1, 0)
                added += missing[i]
        new_trial_bounds[trial + 1] = stop + added
    bounds[stretches] = len(time_ms) + added
    return missing, bounds[: stretches + 1].copy(), new_trial_bounds


@njit(cache=True)
def _filled(known: np.ndarray, missing: np.ndarray, added: int) -> np.ndarray:
    points, row = np.empty((len(known) + added, 3)), 0
    for i in range(len(known)):
        for k in range(missing[i]):
            for axis in range(3):
                before = known[i - 1, axis]
                points[row + k, axis] = (known[i, axis] - before) / (missing[i] + 1) * (k + 1) + before
        row += missing[i]
        for axis in range(3):
            points[row, axis] = known[i, axis]
        row += 1
    return points


@njit(cache=True)
def _running_median(values: np.ndarray, bounds: np.ndarray, reaches: np.ndarray) -> np.ndarray:
    """The median of the values that exist within their stretch's reach; NaN stays NaN."""
    medians = values.copy()
    for stretch in range(len(bounds) - 1):
        start, stop, reach = bounds[stretch], bounds[stretch + 1], reaches[stretch]
        # The window stays sorted, with infinity for each absent value, and is updated without branching.
        width = 2 * reach + 1
        window, rest = np.empty(width), np.empty(width + 1)
        window[:], rest[0], rest[width] = np.inf, -np.inf, np.inf
        count = 0
        for i in range(start - reach, stop):
            enters, leaves = i + reach, i - reach - 1
            new = values[enters] if enters < stop and not np.isnan(values[enters]) else np.inf
            old = values[leaves] if leaves >= start and not np.isnan(values[leaves]) else np.inf
            count += (new < np.inf) - (old < np.inf)
            for j in range(width - 1):
                here, above = window[j], window[j + 1]
                rest[j + 1] = here if here < old else above
            for j in range(width):
                window[j] = max(rest[j], min(rest[j + 1], new))
            if i >= start and not np.isnan(values[i]):
                medians[i] = (window[(count - 1) // 2] + window[count // 2]) / 2
    return medians
