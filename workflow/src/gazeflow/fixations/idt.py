"""Fixations by dispersion (Salvucci & Goldberg, 2000)."""

import numpy as np
from numba import njit

from gazeflow.fixations.samples import TIME_TOLERANCE_MS
from gazeflow.fixations.trace import Trace

T, X, Y = range(3)  # the columns of a trace's points
ONE = np.uint64(1)  # unsigned indices need no test for counting from the end
Box = tuple[float, float, float, float]


def idt(trace: Trace, dispersion_px: float, min_ms: float, max_ms: float = np.inf) -> np.ndarray:
    """The first and last sample of each run whose bounding box has a diagonal of at most `dispersion_px`."""
    return _compact_runs(trace.points, trace.bounds, dispersion_px, min_ms, max_ms)


def idt_like_eyefeatures(trace: Trace, dispersion_px: float, min_ms: float, max_ms: float) -> np.ndarray:
    """That library never looks at a trial's last sample, and leaves out the last sample of each fixation."""
    seen = np.flatnonzero(np.isin(np.arange(1, len(trace.points) + 1), trace.trial_bounds, invert=True))
    return seen[idt(trace.only(seen), dispersion_px, min_ms, max_ms)] - [0, 1]


@njit(cache=True, error_model="numpy")
def _compact_runs(
    points: np.ndarray, bounds: np.ndarray, dispersion_px: float, min_ms: float, max_ms: float
) -> np.ndarray:
    points = points.reshape(len(points), 3)  # tells the compiler how far apart the samples lie
    limit, min_ms = dispersion_px**2, min_ms - TIME_TOLERANCE_MS
    spans = np.empty((len(points), 2), np.int64)
    found, width = 0, np.uint64(0)
    for stretch in range(len(bounds) - 1):
        first, stop = np.uint64(bounds[stretch]), np.uint64(bounds[stretch + 1])
        while first < stop:
            last = _window_end(points, first, min(first + width, stop), stop, min_ms)
            if last == stop:
                break
            # Checking the shortest window from its end rules out all starts up to the misfit at once.
            x, y = points[last, X], points[last, Y]
            box, start, width = (x, x, y, y), last, last - first
            while start > first:
                box = _around(box, points[start - ONE, X], points[start - ONE, Y])
                if _diagonal_squared(box) > limit:
                    break
                start -= ONE
            too_late_ms = points[first, T] + max_ms
            if start > first or points[last, T] >= too_late_ms:
                first = max(start, first + ONE)
                continue
            for following in range(last + ONE, stop):
                box = _around(box, points[following, X], points[following, Y])
                if _diagonal_squared(box) > limit or points[following, T] >= too_late_ms:
                    break
                last = np.uint64(following)
            spans[found, 0], spans[found, 1] = first, last
            found += 1
            first = last + ONE
    return spans[:found].copy()


@njit(cache=True)
def _window_end(
    points: np.ndarray, first: np.uint64, guess: np.uint64, stop: np.uint64, min_ms: float
) -> np.uint64:
    """The first sample at least `min_ms` after `first`, or `stop`. On an even clock, the guess is right."""
    last, onset_ms = guess, points[first, T]
    while last > first and points[last - ONE, T] - onset_ms >= min_ms:
        last -= ONE
    while last < stop and points[last, T] - onset_ms < min_ms:
        last += ONE
    return last


@njit(cache=True, inline="always")
def _around(box: Box, x: float, y: float) -> Box:
    left, right, top, bottom = box
    return (
        x if x < left else left,
        x if x > right else right,
        y if y < top else top,
        y if y > bottom else bottom,
    )


@njit(cache=True, inline="always")
def _diagonal_squared(box: Box) -> float:
    left, right, top, bottom = box
    return (right - left) ** 2 + (bottom - top) ** 2
