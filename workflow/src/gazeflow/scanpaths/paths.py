"""The scanpaths on one stimulus, as the flat arrays that the measures work on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from gazeflow.errors import InputError
from gazeflow.trials import run_starts

KEYS = ["stimulus", "participant", "trial"]
VALUES = ["x_px", "y_px", "duration_ms"]
MAX_FIXATIONS = 10_000
"""MultiMatch keeps 8 bytes for each pair of saccades of two scanpaths: 0.8 GB at this length."""


@dataclass(frozen=True)
class Paths:
    """Scanpath i is a trial of `participants[i]`: the fixations from `bounds[i]` up to `bounds[i + 1]`."""

    stimulus: str
    participants: np.ndarray
    """Sorted; a person appears once per viewing."""
    bounds: np.ndarray
    x_px: np.ndarray
    y_px: np.ndarray
    duration_ms: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.bounds)


def by_stimulus(fixations: pd.DataFrame) -> Iterator[Paths]:
    """The scanpaths on each stimulus, in sorted order. A trial's rows must be in the order of time."""
    trials = fixations.groupby(KEYS, dropna=False)
    order = np.argsort(trials.ngroup().to_numpy(), kind="stable")
    values = [fixations[column].to_numpy(float)[order] for column in VALUES]
    sizes = trials.size()
    _check(values, sizes)
    bounds = np.append(0, sizes.to_numpy().cumsum())
    stimuli, participants = (sizes.index.get_level_values(key).to_numpy() for key in KEYS[:2])
    for first, last in pairwise([*run_starts(stimuli), len(stimuli)]):
        rows = slice(bounds[first], bounds[last])
        own_bounds = bounds[first : last + 1] - bounds[first]
        yield Paths(stimuli[first], participants[first:last], own_bounds, *(value[rows] for value in values))


def _check(values: list[np.ndarray], sizes: pd.Series) -> None:
    if not np.isfinite(values).all():
        raise InputError(f"Some fixations lack one of {', '.join(VALUES)}. Leave them out before comparing.")
    if sizes.max() > MAX_FIXATIONS:
        stimulus, participant, _ = sizes.idxmax()
        raise InputError(
            f"Participant {participant} has {sizes.max():,} fixations in one trial of {stimulus}. "
            f"Scanpaths of up to {MAX_FIXATIONS:,} can be compared: split it into shorter trials."
        )
