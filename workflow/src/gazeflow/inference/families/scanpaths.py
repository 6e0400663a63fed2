"""Tests on scanpath scores. A relabelling only picks other cells of the matrix of pairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from gazeflow.inference.findings import Finding
from gazeflow.inference.moments import membership
from gazeflow.inference.tester import Tester
from gazeflow.ratios import ratio
from gazeflow.scanpaths.scores import DISTANCES, SCORES

TO_DISTANCE = np.array([1 if score in DISTANCES else -1 for score in SCORES])


@dataclass(frozen=True)
class PairScores:
    """For each two people, as (people, people, scores): the sum of their scores, and over how many stimuli.

    Scores are centred by stimulus. The diagonal is empty, so nobody is ever paired with themselves.
    """

    sums: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, pairs_by_stimulus: Iterable[pd.DataFrame], people: pd.Index) -> Self:
        sums, counts = np.zeros((2, len(people), len(people), len(SCORES)))
        for pairs in pairs_by_stimulus:
            a, b = (people.get_indexer(pairs[column]) for column in ("participant_a", "participant_b"))
            tested = (a >= 0) & (b >= 0)
            scores = pairs.loc[tested, list(SCORES)]
            sums[a[tested], b[tested]] += (scores - scores.mean()).fillna(0).to_numpy()
            counts[a[tested], b[tested]] += scores.notna().to_numpy()
        return cls(sums + sums.swapaxes(0, 1), counts + counts.swapaxes(0, 1))

    def findings(self, tester: Tester) -> list[Finding]:
        scores = list(SCORES)
        findings = tester.compare_values(self.cohesion, scores)
        for a, b in tester.design.pairs:
            findings.append(
                tester.test_difference(self.between_less_within, a, b, TO_DISTANCE, measure=scores)
            )
        for focal, a, b in tester.design.focal_triples():
            findings.append(tester.test_closeness(self.closeness, scores, "focal", (focal, a, b)))
            findings.append(tester.test_closeness(self.closeness, scores, "ordering", (a, b, focal)))
            findings.append(tester.test_closeness(self.closeness, scores, "ordering", (b, a, focal)))
        return findings

    def cohesion(self, labels: np.ndarray) -> np.ndarray:
        """Each person's mean score with the rest of their own group, as a jackknife pseudo-value.

        A person also pulls on everyone else's mean, so their distance from the group's mean counts twice.
        """
        groups = np.unique(labels[labels >= 0])
        own_group = np.searchsorted(groups, labels)[:, None, :, None]
        members = membership(labels, tuple(groups))
        totals = self._with_groups(members)
        own = ratio(*(np.take_along_axis(total, own_group, axis=1)[:, 0] for total in totals))
        group_means = ratio(members @ np.nan_to_num(own), members @ np.isfinite(own).astype(float))
        return 2 * own - np.take_along_axis(group_means, own_group[:, 0], axis=1)

    def between_less_within(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        means = self._group_means(labels, (a, b))
        return means[:, 0, 1] - (means[:, 0, 0] + means[:, 1, 1]) / 2

    def closeness(self, labels: np.ndarray, anchor: int, a: int, b: int) -> np.ndarray:
        means = self._group_means(labels, (anchor, a, b))
        return means[:, 0, 1] - means[:, 0, 2]

    def _group_means(self, labels: np.ndarray, groups: tuple[int, ...]) -> np.ndarray:
        """As (draws, groups, groups, scores)."""
        members = membership(labels, groups)
        return ratio(*(members[:, None] @ total for total in self._with_groups(members)))

    def _with_groups(self, members: np.ndarray) -> list[np.ndarray]:
        """Each person's sums and counts with each group, as (draws, groups, people, scores)."""
        people = len(self.sums)
        flat = members.reshape(-1, people)
        return [
            (flat @ pairs.reshape(people, -1)).reshape(*members.shape, -1)
            for pairs in (self.sums, self.counts)
        ]
