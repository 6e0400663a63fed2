"""The Hellinger test: do two groups move between a picture's units of interest in different ways?"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from gazeflow.inference.findings import Finding
from gazeflow.inference.moments import mean_where_defined
from gazeflow.inference.tester import Tester
from gazeflow.trials import TRIAL, viewing_weights
from gazeflow.units.hellinger import CellTransitions

NULL_BINS = 40


@dataclass(frozen=True)
class GridTransitions:
    measure: str
    by_stimulus: dict[str, CellTransitions]

    @classmethod
    def of(cls, cells: pd.DataFrame, column: str, people: pd.Index, self_transitions: bool) -> Self:
        """`cells` has each fixation's cell in `column`: cell, or cell_small and the like."""
        cells = cells[cells["participant"].isin(people)]
        trial = cells.groupby(TRIAL, sort=False).ngroup().to_numpy()
        person, weight = people.get_indexer(cells["participant"]), viewing_weights(cells)
        cell = cells[column].to_numpy()
        by_stimulus = {
            stimulus: CellTransitions.of(
                cell[rows], trial[rows], person[rows], weight[rows], self_transitions
            )
            for stimulus, rows in sorted(cells.groupby("stimulus").indices.items())
        }
        return cls(column.replace("cell", "hellinger"), by_stimulus)

    def findings(self, tester: Tester) -> list[Finding]:
        """A finding per pair of groups, with a test for each stimulus."""
        columns = {"measure": self.measure, "stimulus": list(self.by_stimulus)}
        people = len(tester.design.people)
        viewers = np.array(
            [np.bincount(each.person, minlength=people) > 0 for each in self.by_stimulus.values()]
        )
        return [
            tester.test_difference(self.distances, a, b, 1, viewers, **columns)
            for a, b in tester.design.pairs
        ]

    def across_stimuli(self, tester: Tester, by_stimulus: list[Finding]) -> list[Finding]:
        """One test per pair on the mean distance, from the draws that `by_stimulus` already holds."""
        findings = []
        for (a, b), finding in zip(tester.design.pairs, by_stimulus, strict=True):
            assert finding.null
            mean = mean_where_defined(finding.null.statistics.T - finding.null.mean[:, None])
            findings.append(tester.difference_from(mean[:, None], a, b, 1, measure=self.measure))
        return findings

    def distances(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        return np.column_stack([stimulus.hellinger(labels, a, b) for stimulus in self.by_stimulus.values()])


def null_histograms(findings: list[Finding]) -> pd.DataFrame:
    """The distances between random groups, for each stimulus and pair."""
    rows = []
    for finding in findings:
        assert finding.null
        pair = finding.columns["group_a"], finding.columns["group_b"]
        for stimulus, distances in zip(finding.columns["stimulus"], finding.null.statistics.T, strict=True):
            if not np.isnan(distances[0]):
                draws, edges = np.histogram(distances[~np.isnan(distances)].round(12), NULL_BINS)
                rows += [
                    (stimulus, *pair, *one_bin) for one_bin in zip(edges, edges[1:], draws, strict=False)
                ]
    return pd.DataFrame(rows, columns=["stimulus", "group_a", "group_b", "bin_left", "bin_right", "draws"])
