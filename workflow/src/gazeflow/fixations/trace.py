"""Gaze as the detectors see it: unbroken stretches of positions, with short gaps filled."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numba import njit

from gazeflow.fixations.samples import SKIP_STEPS, TIME_TOLERANCE_MS, Samples

FINEST_FILL_MS = 0.1


@dataclass(frozen=True)
class Trace:
    """Stretch i holds the samples from bounds[i] up to bounds[i + 1]. No fixation crosses a bound."""

    points: np.ndarray
    """Time, x and y, a column each: a short trial is read fastest as one stream."""
    bounds: np.ndarray
    interpolated: int = 0

    @property
    def time_ms(self) -> np.ndarray:
        return self.points[:, 0]

    @property
    def x_px(self) -> np.ndarray:
        return self.points[:, 1]

    @property
    def y_px(self) -> np.ndarray:
        return self.points[:, 2]

    def median_filtered(self, reach: int) -> Self:
        """Each position becomes the median of those up to `reach` samples away in its stretch."""
        if reach == 0:
            return self
        medians = (_running_median(values, self.bounds, reach) for values in (self.x_px, self.y_px))
        return replace(self, points=np.column_stack([self.time_ms, *medians]))

    def centres(self, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """The mean x and the mean y, as two rows, of the samples from each `first` to its `last`."""
        return np.array([range_means(values, first, last + 1) for values in (self.x_px, self.y_px)])

    def only(self, kept: np.ndarray) -> Self:
        """The samples at the rising indices `kept`."""
        bounds = np.unique(np.searchsorted(kept, self.bounds))
        return replace(self, points=self.points.take(kept, axis=0), bounds=bounds)


@njit(cache=True, error_model="numpy")
def range_means(values: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """The mean of each values[start:stop]; NaN where that is empty."""
    means = np.empty(len(starts))
    for k in range(len(starts)):
        part = values[starts[k] : stops[k]]
        means[k] = part.sum() / len(part)
    return means


def as_recorded(samples: Samples) -> Trace:
    """All samples in one stretch, lost ones as NaN."""
    x_px, y_px = (np.where(samples.valid, values, np.nan) for values in (samples.x_px, samples.y_px))
    return Trace(np.column_stack([samples.time_ms, x_px, y_px]), np.array([0, len(x_px)]))


def fill_gaps(samples: Samples, max_gap_ms: float) -> Trace:
    """Interpolates losses of up to `max_gap_ms` and splits at longer ones, whether or not they have rows."""
    known = _one_per_timestamp(samples.time_ms, samples.x_px, samples.y_px, samples.valid)
    missing, bounds = _gaps(known[:, 0], samples.step_ms, max_gap_ms + TIME_TOLERANCE_MS)
    added = int(bounds[-1]) - len(known)
    return Trace(_filled(known, missing, added) if added else known, bounds, added)


@njit(cache=True)
def _one_per_timestamp(t: np.ndarray, x: np.ndarray, y: np.ndarray, valid: np.ndarray) -> np.ndarray:
    """The points of the valid samples; those that share a timestamp are averaged."""
    points, row, count, x_sum, y_sum = np.empty((len(t), 3)), -1, 0, 0.0, 0.0
    for i in range(len(t)):
        if not valid[i]:
            continue
        if count and t[i] == points[row, 0]:
            count, x_sum, y_sum = count + 1, x_sum + x[i], y_sum + y[i]
            points[row, 1], points[row, 2] = x_sum / count, y_sum / count
        else:
            row, count, x_sum, y_sum = row + 1, 1, x[i], y[i]
            points[row, 0], points[row, 1], points[row, 2] = t[i], x[i], y[i]
    return points[: row + 1]


@njit(cache=True)
def _gaps(time_ms: np.ndarray, step_ms: float, longest_ms: float) -> tuple[np.ndarray, np.ndarray]:
    """How many samples to put before each one, and the bounds of the stretches once they are there."""
    missing, bounds = np.zeros(len(time_ms), np.int64), np.zeros(len(time_ms) + 1, np.int64)
    added, stretches = 0, min(len(time_ms), 1)
    for i in range(1, len(time_ms)):
        tick = time_ms[i] - time_ms[i - 1]
        if tick <= SKIP_STEPS * step_ms:
            continue
        if tick - step_ms > longest_ms:
            bounds[stretches] = i + added
            stretches += 1
        else:
            missing[i] = max(round(tick / max(step_ms, FINEST_FILL_MS)) - 1, 0)
            added += missing[i]
    bounds[stretches] = len(time_ms) + added
    return missing, bounds[: stretches + 1].copy()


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
def _running_median(values: np.ndarray, bounds: np.ndarray, reach: int) -> np.ndarray:
    """The median of the values that exist within `reach`; NaN stays NaN."""
    width = 2 * reach + 1
    medians = values.copy()
    # The window stays sorted, with infinity for each absent value, and is updated without branching.
    window, rest = np.empty(width), np.empty(width + 1)
    rest[0], rest[width] = -np.inf, np.inf
    for stretch in range(len(bounds) - 1):
        start, stop = bounds[stretch], bounds[stretch + 1]
        window[:] = np.inf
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
