"""Tests on density maps. A group's map is the sum of its people's, so a relabelling is one product."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from gazeflow.inference.design import LEFT_OUT
from gazeflow.inference.findings import Finding
from gazeflow.inference.labels import LOWER_IS_CLOSER
from gazeflow.inference.moments import mean_where_defined, membership
from gazeflow.inference.tester import Tester
from gazeflow.ratios import normalised, ratio
from gazeflow.spatial.grid import MapGrid, SparseParts, sparse_parts
from gazeflow.spatial.metrics import leave_one_out_scores, map_scores
from gazeflow.spatial.names import CONGRUENCY_METRICS, METRICS

MATCHED_DRAWS = 32
TO_DISTANCE = np.array([1 if metric in LOWER_IS_CLOSER else -1 for metric in METRICS], np.float32)


@dataclass(frozen=True)
class PersonMaps:
    """Everyone's counts and blurred counts, as (stimuli, people, cells)."""

    grid: MapGrid
    sparse_counts: list[SparseParts]
    counts: np.ndarray
    blurred: np.ndarray

    @classmethod
    def of(cls, fixations: pd.DataFrame, people: pd.Index, grid: MapGrid, cells_per_sigma: int = 1) -> Self:
        grid, by_stimulus = grid.coarser(cells_per_sigma), fixations.groupby("stimulus")
        counts, blurred = np.empty((2, by_stimulus.ngroups, len(people), grid.size), np.float32)
        sparse = []
        for index, (_, seen) in enumerate(by_stimulus):
            rows = grid.counts_by(seen, people.get_indexer(seen["participant"]), len(people))
            sparse.append(sparse_parts(rows))
            counts[index], blurred[index] = rows.toarray(), grid.blur(sparse[-1])
        return cls(grid, sparse, counts, blurred)

    @cached_property
    def viewers(self) -> np.ndarray:
        """Who has a fixation on the screen, as (stimuli, people)."""
        return np.array([np.diff(starts) > 0 for starts, _, _ in self.sparse_counts])

    def scores(self, stimulus: int, labels: np.ndarray, directions: list[tuple[int, int]]) -> np.ndarray:
        """The six metrics for each (source, target), as (draws, directions, metrics)."""
        sources, targets = zip(*directions, strict=True)

        def summed(maps: np.ndarray, groups: tuple[int, ...]) -> np.ndarray:
            return membership(labels, groups, np.float32).reshape(-1, len(maps)) @ maps

        blurred = self.blurred[stimulus]
        predicted, observed = normalised(summed(blurred, sources)), normalised(summed(blurred, targets))
        prior = self.grid.centre_prior.astype(np.float32)
        scores = map_scores(predicted, observed, summed(self.counts[stimulus], targets), prior)
        return scores.reshape(len(labels), len(directions), -1)


@dataclass(frozen=True)
class MapSimilarity:
    maps: PersonMaps

    def findings(self, tester: Tester) -> list[Finding]:
        design, metrics = tester.design, list(METRICS)
        findings, viewers = [], self.maps.viewers
        for a, b in design.pairs:
            findings.append(
                tester.test_difference(self.similarity, a, b, TO_DISTANCE, viewers, measure=metrics)
            )
        for triple in design.focal_triples():
            # The jackknife removes too little of what a small group costs in SIM and AUC.
            estimate = self.matched_closeness(design.labels, *triple, tester.generator(triple))
            findings.append(tester.test_closeness(self.closeness, metrics, "focal", triple, estimate))
        return findings

    def similarity(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        both_ways = (self.maps.scores(stimulus, labels, [(a, b), (b, a)]) for stimulus in self._stimuli)
        return mean_where_defined(scores.mean(axis=1) for scores in both_ways)

    def closeness(self, labels: np.ndarray, anchor: int, a: int, b: int) -> np.ndarray:
        return mean_where_defined(self.contrasts(labels, anchor, a, b))

    def matched_closeness(
        self, labels: np.ndarray, anchor: int, a: int, b: int, rng: np.random.Generator
    ) -> np.ndarray:
        """`closeness`, averaged over draws of equally many of each stimulus's viewers from a and b."""
        contrasts = []
        for stimulus in self._stimuli:
            viewers = np.where(self.maps.viewers[stimulus], labels, LEFT_OUT)
            smaller, larger = sorted(((viewers == group).nonzero()[0] for group in (a, b)), key=len)
            rows = np.tile(viewers, (MATCHED_DRAWS, 1))
            surplus = rng.permuted(np.tile(larger, (MATCHED_DRAWS, 1)), axis=1)[:, len(smaller) :]
            np.put_along_axis(rows, surplus, LEFT_OUT, axis=1)
            contrasts.append(self._contrast(stimulus, rows, anchor, a, b).mean(axis=0))
        return mean_where_defined(contrasts)

    def contrasts(self, labels: np.ndarray, anchor: int, a: int, b: int) -> Iterable[np.ndarray]:
        return (self._contrast(stimulus, labels, anchor, a, b) for stimulus in self._stimuli)

    def _contrast(self, stimulus: int, labels: np.ndarray, anchor: int, a: int, b: int) -> np.ndarray:
        """How much better the anchor predicts a than b."""
        scores = self.maps.scores(stimulus, labels, [(anchor, a), (anchor, b)])
        return scores[:, 0] - scores[:, 1]

    @property
    def _stimuli(self) -> range:
        return range(len(self.maps.counts))


@dataclass(frozen=True)
class Congruency:
    """Depends on who else is in the group, so it is computed again under every relabelling."""

    maps: PersonMaps

    def findings(self, tester: Tester) -> list[Finding]:
        return tester.compare_values(self.values, CONGRUENCY_METRICS, self.maps.viewers)

    def values(self, labels: np.ndarray) -> np.ndarray:
        return mean_where_defined(map(_centred, self.scores(labels)))

    def scores(self, labels: np.ndarray) -> Iterable[np.ndarray]:
        """For each stimulus, (draws, people, metrics)."""
        members = membership(labels, tuple(range(labels.max() + 1)), np.float32)
        for counts, blurred in zip(self.maps.sparse_counts, self.maps.blurred, strict=True):
            totals = (members.reshape(-1, len(blurred)) @ blurred).reshape(*members.shape[:2], -1)
            yield leave_one_out_scores(totals, labels, blurred, blurred, counts)


def _centred(scores: np.ndarray) -> np.ndarray:
    known = ~np.isnan(scores)
    return scores - ratio(scores.sum(axis=1, where=known, keepdims=True), known.sum(axis=1, keepdims=True))
