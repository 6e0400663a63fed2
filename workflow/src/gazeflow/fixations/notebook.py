"""Detects the fixations of one recording outside the workflow."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gazeflow.errors import InputError
from gazeflow.fixations.detectors import choose_detector
from gazeflow.fixations.events import measurable_pupil
from gazeflow.fixations.samples import Samples
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen


def detect_fixations(
    time_ms: ArrayLike,
    x_px: ArrayLike,
    y_px: ArrayLike,
    screen: Screen,
    pupil_mm: ArrayLike | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """One row per fixation: onset_ms, duration_ms, x_px, y_px and pupil.

    Lost samples are NaN. `settings` are the keys of the study file's `fixations` section, and the frame's
    `attrs["detector"]` records what was used. The `adaptive` default fits itself to this recording alone,
    so use the workflow, which applies one rule to everyone, to compare people.

    >>> screen = Screen(width_px=1280, height_px=1024, px_per_deg=40)
    >>> x_px = np.repeat([300.0, 700.0], 15)
    >>> detect_fixations(np.arange(30) * 20, x_px, np.full(30, 500), screen)
       onset_ms  duration_ms   x_px   y_px  pupil
    0       0.0        280.0  300.0  500.0    NaN
    1     300.0        280.0  700.0  500.0    NaN
    """
    time, x, y = (np.asarray(values, float) for values in (time_ms, x_px, y_px))
    pupil = np.full_like(time, np.nan) if pupil_mm is None else np.asarray(pupil_mm, float)
    if time.ndim != 1 or not time.shape == x.shape == y.shape == pupil.shape:
        raise InputError("Time, x, y and pupil must be one-dimensional and of the same length.")
    if not np.isfinite(time).all() or (np.diff(time) < 0).any():
        raise InputError("time_ms must have no missing values and never decrease. Pass one trial at a time.")

    samples = Samples(time, x, y, measurable_pupil(pupil, in_mm=True))
    samples.check_rate("time_ms")
    detector = choose_detector(Detection(**settings), screen, [("", samples)])
    fixations = pd.DataFrame(next(detector.find([samples])).fixations)
    fixations.attrs["detector"] = detector.record()
    return fixations
