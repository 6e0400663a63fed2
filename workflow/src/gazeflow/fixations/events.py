"""Fixations as columns of equal length, whether they were detected or came with the export."""

import numpy as np
from numba import njit

from gazeflow.fixations.recording import Recording
from gazeflow.fixations.samples import with_tolerance
from gazeflow.fixations.trace import Trace
from gazeflow.pupil import lost_up_to

Fixations = dict[str, np.ndarray]
COLUMNS = ("onset_ms", "duration_ms", "x_px", "y_px", "pupil")


def measurable_pupil(pupil: np.ndarray, in_mm: bool) -> np.ndarray:
    """NaN in place of the values that trackers write for a pupil they did not see."""
    return np.where((pupil > lost_up_to(in_mm)) & (pupil < np.inf), pupil, np.nan)


def fixations_at(spans: np.ndarray, trace: Trace, recording: Recording) -> Fixations:
    """The fixations whose first and last sample in the trace are the rows of `spans`."""
    onset_ms, end_ms = trace.time_ms[spans.T]
    x_px, y_px = _centres(trace.points, spans)
    return {
        "onset_ms": onset_ms,
        "duration_ms": end_ms - onset_ms,
        "x_px": x_px,
        "y_px": y_px,
        "pupil": mean_pupil(recording, trace.trial_at(spans[:, 0]), onset_ms, end_ms),
    }


@njit(cache=True)
def _centres(points: np.ndarray, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    x_px, y_px = np.empty(len(spans)), np.empty(len(spans))
    for k in range(len(spans)):
        inside, x_sum, y_sum = points[spans[k, 0] : spans[k, 1] + 1], 0.0, 0.0
        for i in range(len(inside)):
            x_sum, y_sum = x_sum + inside[i, 1], y_sum + inside[i, 2]
        x_px[k], y_px[k] = x_sum / len(inside), y_sum / len(inside)
    return x_px, y_px


def mean_pupil(
    recording: Recording, trial: np.ndarray, onset_ms: np.ndarray, end_ms: np.ndarray
) -> np.ndarray:
    """The mean over each interval's samples that have both gaze and pupil; NaN without any."""
    columns = recording.time_ms, recording.pupil, recording.valid
    return _interval_means(*columns, recording.bounds, trial, *with_tolerance(onset_ms, end_ms))


@njit(cache=True, error_model="numpy")
def _interval_means(
    time_ms: np.ndarray,
    values: np.ndarray,
    valid: np.ndarray,
    bounds: np.ndarray,
    trial: np.ndarray,
    from_ms: np.ndarray,
    to_ms: np.ndarray,
) -> np.ndarray:
    means = np.empty(len(trial))
    for k in range(len(trial)):
        start, stop, total, count = bounds[trial[k]], bounds[trial[k] + 1], 0.0, 0
        for i in range(start + np.searchsorted(time_ms[start:stop], from_ms[k]), stop):
            if time_ms[i] >= to_ms[k]:
                break
            if valid[i] and not np.isnan(values[i]):
                total, count = total + values[i], count + 1
        means[k] = total / count
    return means


def select(fixations: Fixations, rows: np.ndarray | slice) -> Fixations:
    return {name: values[rows] for name, values in fixations.items()}
