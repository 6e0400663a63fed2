"""Chooses the adaptive detector's criteria, once per study, from the noise in its recordings."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, tee

import numpy as np
import pandas as pd

from gazeflow.fixations.adaptive import ANCHOR_MS, Criteria, speeds, window_samples
from gazeflow.fixations.recording import Recording, recordings
from gazeflow.fixations.samples import Samples
from gazeflow.fixations.trace import fill_gaps
from gazeflow.fixations.tracking import noise_rms
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen

NARROW_MS, WIDE_MS = 10.0, 20.0
"""The narrow window still resolves the wobble after a saccade; the wide one is as long as a small saccade."""
SMALL_SACCADE_DEG_S = 60.0
"""About the peak speed of a saccade of 1°. A lower threshold has no need of the wide window."""
EXCESS_SHARE = 0.5
"""A threshold above that speed rises by this share of the excess. The shift then finds the same saccades, and
two chances to pass would give noisy recordings more of them."""
LOWEST_THRESHOLD_DEG_S = 30.0
"""The customary threshold. Below it lie the eye's own unrest and microsaccades, however good the tracker."""
LOWEST_SHIFT_DEG = 0.5
"""Drift and a slowly opening lid can move gaze this far between two anchors."""
EDGE_SHARE = 0.5
"""A saccade starts and ends where speed crosses this share of the threshold, before that rise."""
NOISIEST_MEDIANS = 2.0
"""Criteria suit the noisiest participant, up to this many times the noise of the median one."""
QUIET_SDS = 4.0
"""Drift is measured where speed stays under this many standard deviations of its noise."""
RAYLEIGH_QUARTILE = np.sqrt(-2 * np.log(0.75))
"""A quarter of the points of a round normal distribution lie within so many standard deviations."""


def choose_criteria(trials: Iterable[tuple[str, Samples]], settings: Detection, screen: Screen) -> Criteria:
    """`trials` pairs each trial's samples with its participant. Groups play no part."""
    named, ahead = tee(trials)
    joined = recordings(samples for _, samples in ahead)
    sds = (trial for recording in joined for trial in _noise_sds(recording, settings.max_gap_ms))
    rows = [(participant, *own) for (participant, _), own in zip(named, sds, strict=True)]
    people = pd.DataFrame(rows, columns=["who", "narrow", "wide", "shift"]).groupby("who").median()
    sds_px = np.fmin(people.max(), NOISIEST_MEDIANS * people.median()).fillna(0)
    narrow, wide, shift = settings.noise_factor * sds_px / screen.to_px(1)
    # The wide window blurs the ends of saccades. It pays against white noise, which it more than halves.
    window_ms, velocity = (
        (WIDE_MS, wide) if narrow > max(SMALL_SACCADE_DEG_S, 2 * wide) else (NARROW_MS, narrow)
    )
    velocity = max(velocity, LOWEST_THRESHOLD_DEG_S)
    shift = max(shift, LOWEST_SHIFT_DEG, settings.min_saccade_deg)
    peak = velocity + EXCESS_SHARE * max(0, velocity - SMALL_SACCADE_DEG_S)
    return Criteria(window_ms, settings.min_saccade_deg, peak, shift, EDGE_SHARE * velocity)


def _noise_sds(recording: Recording, max_gap_ms: float) -> Iterator[tuple[float, float, float]]:
    """Per trial and axis, the noise of speed in both windows (px/s) and of a shift between anchors (px)."""
    trace = fill_gaps(recording, max_gap_ms)
    widths = [window_samples(recording, ms) for ms in (NARROW_MS, WIDE_MS, ANCHOR_MS)]
    all_speeds = [speeds(trace, width) for width in widths]
    for trial, (start, stop) in enumerate(pairwise(trace.trial_bounds)):
        narrow_speed, wide_speed, anchor_speed = (speed[start:stop] for speed in all_speeds)
        _, wide, anchor = (int(width[trial]) for width in widths)
        narrow_sd, wide_sd = (noise_rms(speed) / np.sqrt(2) for speed in (narrow_speed, wide_speed))
        anchor_sd = _quiet_sd(anchor_speed, wide_speed <= QUIET_SDS * wide_sd, anchor)
        if np.isnan(anchor_sd):  # too short or too restless to tell, so take the noise for white
            anchor_sd = wide_sd * (wide / anchor) ** 1.5
        yield 1000 * narrow_sd, 1000 * wide_sd, anchor_sd * anchor * recording.step_ms[trial]


def _quiet_sd(speed: np.ndarray, quiet: np.ndarray, width: int) -> float:
    """The noise of speed in a window so wide that it mostly holds a saccade, taken where it holds none."""
    disturbances = np.cumsum(~quiet)
    calm = width + np.flatnonzero(disturbances[2 * width :] == disturbances[: -2 * width])
    if not len(calm):
        return np.nan
    # The lower quartile is safe from the small saccades that pass for quiet.
    return np.sort(speed[calm])[len(calm) // 4] / RAYLEIGH_QUARTILE
