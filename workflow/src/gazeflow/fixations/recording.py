"""Several trials end to end. Short trials cost far less in one call of a kernel than in a call each."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gazeflow.fixations.samples import Samples, has_position

ENOUGH_SAMPLES = 10_000
"""So many make up for a call's cost, and still fit the processor's cache."""
SLOW_CLOCK = 1.01
"""A clock that runs this much too slow still gets its nominal number of samples in a window."""


class Recording:
    """Trial i holds the rows from bounds[i] up to bounds[i + 1], and has a clock of its own."""

    def __init__(self, trials: Sequence[Samples]) -> None:
        columns = zip(*((one.time_ms, one.x_px, one.y_px, one.pupil) for one in trials), strict=True)
        self.time_ms, self.x_px, self.y_px, self.pupil = map(_joined, columns)
        self.valid = has_position(self.x_px, self.y_px)
        self.bounds = np.cumsum([0, *(len(one.time_ms) for one in trials)])
        self.step_ms = np.array([one.step_ms for one in trials])

    def samples_in(self, duration_ms: float) -> np.ndarray:
        """For each trial, how many whole steps fit in a duration; none where it has no step."""
        steps = np.fmax(duration_ms / self.step_ms * SLOW_CLOCK, 0)
        return np.minimum(steps, self.bounds[1:] - self.bounds[:-1]).astype(np.int64)


def _joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    """Always the same kind of array, so that each kernel is compiled once."""
    return np.require(np.concatenate(parts) if len(parts) > 1 else parts[0], float, ["C", "W"])


def recordings(trials: Iterable[Samples]) -> Iterator[Recording]:
    """The trials in their order, a few at a time."""
    waiting, count = [], 0
    for samples in trials:
        waiting.append(samples)
        count += len(samples.time_ms)
        if count >= ENOUGH_SAMPLES:
            yield Recording(waiting)
            waiting, count = [], 0
    if waiting:
        yield Recording(waiting)
