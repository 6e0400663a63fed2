"""One trial's samples as they were recorded."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gazeflow.errors import InputError

TIME_TOLERANCE_MS = 1e-6
"""Absorbs the rounding error in a difference of timestamps."""
SKIP_STEPS = 1.5
"""A clock that advances by more steps than this has skipped a sample."""
NO_POSITION_PX = 1e7
"""Larger coordinates are a tracker's code for a lost sample."""
PLAUSIBLE_RATES_HZ = (3, 10_000)
SAMPLES_TO_JUDGE_RATE = 50


@dataclass(frozen=True)
class Samples:
    """Time counts from the trial's start and never decreases. Gaze and pupil are NaN where they were lost."""

    time_ms: np.ndarray
    x_px: np.ndarray
    y_px: np.ndarray
    pupil: np.ndarray

    @cached_property
    def valid(self) -> np.ndarray:
        return has_position(self.x_px, self.y_px)

    @cached_property
    def _ticks_ms(self) -> np.ndarray:
        """The advances of the clock from sample to sample, without those where it skipped."""
        ticks = self.time_ms[1:] - self.time_ms[:-1]
        forward = ticks[ticks > 0]
        return ticks[ticks <= SKIP_STEPS * middle_value(forward)] if len(forward) else forward

    @cached_property
    def step_ms(self) -> float:
        """The usual time between distinct timestamps; NaN with fewer than two of them."""
        ticks = self._ticks_ms
        return float(ticks.sum() / np.count_nonzero(ticks)) if len(ticks) else np.nan

    @property
    def rate_hz(self) -> float:
        """Exceeds 1 / step where samples share timestamps, as at 2000 Hz on a clock of whole milliseconds."""
        return float(1000 / self._ticks_ms.mean()) if len(self._ticks_ms) else np.nan

    def check_rate(self, place: str) -> None:
        """Refuses a clock that cannot be counting milliseconds."""
        slowest, fastest = PLAUSIBLE_RATES_HZ
        if len(self.time_ms) >= SAMPLES_TO_JUDGE_RATE and (self.rate_hz < slowest or self.rate_hz > fastest):
            unit = "microseconds" if self.rate_hz < slowest else "seconds"
            raise InputError(
                f"{place}: samples are {1000 / self.rate_hz:.6g} ms apart, which is outside {slowest} to "
                f"{fastest:,} Hz. If time is in {unit}, convert it to milliseconds."
            )


def has_position(x_px: np.ndarray, y_px: np.ndarray) -> np.ndarray:
    return (np.abs(x_px) < NO_POSITION_PX) & (np.abs(y_px) < NO_POSITION_PX)


def with_tolerance(onset_ms: np.ndarray, end_ms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Intervals that hold the samples at both their ends. One without an end is a moment."""
    return onset_ms - TIME_TOLERANCE_MS, np.fmax(onset_ms, end_ms) + TIME_TOLERANCE_MS


def middle_value(values: np.ndarray) -> float:
    """The lower median, which is one of the values."""
    return float(np.sort(values)[(len(values) - 1) // 2])
