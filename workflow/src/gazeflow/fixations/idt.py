"""Fixations by dispersion (Salvucci & Goldberg, 2000)."""

import numpy as np
from numba import njit

from gazeflow.fixations.samples import TIME_TOLERANCE_MS
from gazeflow.fixations.trace import Trace

ONE = np.uint64(1)  # unsigned indices need no test for counting from the end
Box = tuple[float, float, float, float]


def idt(trace: Trace, dispersion_px: float, min_ms: float, max_ms: float = np.inf) -> np.ndarray:
    """The first and last sample of each run whose bounding box has a diagonal of at most `dispersion_px`."""
    return _compact_runs(trace.points, trace.bounds, dispersion_px, min_ms, max_ms)


def idt_like_eyefeatures(trace: Trace, dispersion_px: float, min_ms: float, max_ms: float) -> np.ndarray:
    """That library never looks at a trial's last sample, and leaves out the last sample of each fixation."""
    return idt(trace.only(np.arange(len(trace.time_ms) - 1)), dispersion_px, min_ms, max_ms) - [0, 1]


@njit(cache=True)
def _compact_runs(
    points: np.ndarray, bounds: np.ndarray, dispersion_px: float, min_ms: float, max_ms: float
) -> np.ndarray:
    t, x, y = points[0], points[1], points[2]
    spans = np.empty((len(t), 2), np.int64)
    limit, min_ms = dispersion_px**2, min_ms - TIME_TOLERANCE_MS
    found, width = 0, np.uint64(0)
    for stretch in range(len(bounds) - 1):
        first, stop = np.uint64(bounds[stretch]), np.uint64(bounds[stretch + 1])
        while first < stop:
            last = _window_end(t, first, min(first + width, stop), stop, min_ms)
            if last == stop:
                break
            # Checking the shortest window from its end rules out all starts up to the misfit at once.
            box, start, width = (x[last], x[last], y[last], y[last]), last, last - first
            while start > first:
                box = _around(box, x[start - ONE], y[start - ONE])
                if _diagonal_squared(box) > limit:
                    break
                start -= ONE
            too_late_ms = t[first] + max_ms
            if start > first or t[last] >= too_late_ms:
                first = max(start, first + ONE)
                continue
            for following in range(last + ONE, stop):
                box = _around(box, x[following], y[following])
                if _diagonal_squared(box) > limit or t[following] >= too_late_ms:
                    break
                last = np.uint64(following)
            spans[found, 0], spans[found, 1] = first, last
            found += 1
            first = last + ONE
    return spans[:found].copy()


@njit(cache=True)
def _window_end(
    t: np.ndarray, first: np.uint64, guess: np.uint64, stop: np.uint64, min_ms: float
) -> np.uint64:
    """The first sample at least `min_ms` after `first`, or `stop`. On an even clock, the guess is right."""
    last = guess
    while last > first and t[last - ONE] - t[first] >= min_ms:
        last -= ONE
    while last < stop and t[last] - t[first] < min_ms:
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
