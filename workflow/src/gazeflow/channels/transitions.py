"""One channel's transition matrices at one level, and the summaries that the paper draws from them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from gazeflow.channels.information import stationary_joint
from gazeflow.ratios import normalised, ratio


@dataclass(frozen=True)
class Transitions:
    units: list[str]
    states: list[str]
    counts: np.ndarray
    """As (unit, from, to)."""

    @classmethod
    def of(cls, matrices: pd.DataFrame, channel: str, level: str) -> Self:
        """Above the level of trials, `matrices` lists every cell, row by row."""
        cells = matrices[(matrices["channel"] == channel) & (matrices["level"] == level)]
        units, states = list(cells["unit"].unique()), list(cells["from_state"].unique())
        return cls(units, states, cells["count"].to_numpy().reshape(len(units), len(states), len(states)))

    def stationary(self) -> pd.DataFrame:
        """Each unit's stationary distribution; missing where no state recurs."""
        shares = pd.DataFrame(stationary_joint(self.counts).sum(axis=2), self.units, self.states)
        return shares.where(shares.sum(axis=1) > 0)

    def mean_probabilities(self) -> np.ndarray:
        """P(Y|X), each row averaged over the units in which that state is ever followed by another."""
        units = (self.counts.sum(axis=2) > 0).sum(axis=0)
        return ratio(normalised(self.counts).sum(axis=0), units[:, None])
