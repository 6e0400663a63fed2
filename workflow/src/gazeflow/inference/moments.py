"""Group means and variances of people's values under many labellings, and what follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from gazeflow.ratios import ratio


def membership(labels: np.ndarray, groups: tuple[int, ...], dtype: type = float) -> np.ndarray:
    """Ones and zeros as (draws, groups, people)."""
    return (labels[:, None, :] == np.array(groups, labels.dtype)[:, None]).astype(dtype)


def mean_where_defined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    """The mean along an array's first axis, or of arrays that come one at a time. It passes over NaN."""
    total: np.ndarray | int = 0
    count: np.ndarray | int = 0
    for stack in [arrays] if isinstance(arrays, np.ndarray) else (array[None] for array in arrays):
        known = ~np.isnan(stack)
        total, count = total + np.where(known, stack, 0).sum(axis=0, dtype=float), count + known.sum(axis=0)
    return ratio(np.asarray(total), np.asarray(count)).astype(stack.dtype)


@dataclass(frozen=True)
class Moments:
    """Each is (draws, groups, measures)."""

    n: np.ndarray
    mean: np.ndarray
    variance: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, members: np.ndarray) -> Self:
        """`values` is (people, measures), or (draws, people, measures) if they depend on the labels."""
        known = ~np.isnan(values)
        filled = np.where(known, values, 0)
        n, total, squares = np.split(
            members @ np.concatenate([known, filled, filled**2], axis=-1), 3, axis=-1
        )
        mean = ratio(total, n)
        return cls(n, mean, ratio(np.maximum(squares - total * mean, 0), n - 1))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(
            *(np.concatenate([getattr(part, name) for part in parts]) for name in ("n", "mean", "variance"))
        )

    def welch(self) -> np.ndarray:
        """The root of Welch's F, which for two groups is |t|, as (draws, measures)."""
        groups = self.n.shape[1]
        # The floor keeps F finite where each group is constant; it is NaN where everybody is alike.
        weight = ratio(self.n, self.variance + 1e-12 * self.mean.var(axis=1, keepdims=True))
        share = weight / weight.sum(axis=1, keepdims=True)
        centre = (share * self.mean).sum(axis=1, keepdims=True)
        between = (weight * (self.mean - centre) ** 2).sum(axis=1) / (groups - 1)
        unevenness = ratio((1 - share) ** 2, self.n - 1).sum(axis=1)
        return np.sqrt(between / (1 + 2 * (groups - 2) / (groups**2 - 1) * unevenness))

    def hedges_g(self) -> np.ndarray:
        """The first group against the second, under the true labels."""
        freedom = self.n[0].sum(axis=0) - 2
        d = ratio(self.mean[0, 0] - self.mean[0, 1], np.sqrt(ratio(self._within(), freedom)))
        return d * (1 - 3 / (4 * freedom - 1))

    def eta_squared(self) -> np.ndarray:
        n, mean = self.n[0], self.mean[0]
        between = (n * (mean - ratio((n * mean).sum(axis=0), n.sum(axis=0))) ** 2).sum(axis=0)
        return ratio(between, between + self._within())

    def _within(self) -> np.ndarray:
        return ((self.n[0] - 1) * self.variance[0]).sum(axis=0)
