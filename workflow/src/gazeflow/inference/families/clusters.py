"""Where on each picture two groups' densities differ, with cluster-mass control (Maris & Oostenveld 2007)."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from gazeflow.inference.cluster_mass import largest_masses, neighbours_of, number_clusters
from gazeflow.inference.design import Design
from gazeflow.inference.families.maps import PersonMaps
from gazeflow.inference.findings import Finding
from gazeflow.inference.tester import Tester
from gazeflow.ratios import normalised, ratio
from gazeflow.spatial.grid import MapGrid

CELLS_PER_SIGMA = 2
MIN_DENSITY = 0.25
"""As a share of an even spread. Below it, a difference is only one between the tails of the blur."""
COLUMNS = ["stimulus", "group_a", "group_b", "higher", "mass", "p_adjusted", "x_px", "y_px", "cell_px"]
COLUMNS += ["cells_x_px", "cells_y_px"]


@dataclass(frozen=True)
class LookedAt:
    """One stimulus's cells that people looked at, and each person's density there."""

    cells: np.ndarray
    neighbours: np.ndarray
    densities: np.ndarray
    viewers: np.ndarray

    def z_maps(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        """A's mean density minus B's, in standard errors of the difference between random groups."""
        both = self.viewers & ((labels[0] == a) | (labels[0] == b))
        in_a, pooled = (labels[:, both] == a).astype(np.float32), self.densities[both]
        n, n_a = len(pooled), in_a.sum(axis=1, keepdims=True)
        centred = pooled - pooled.sum(axis=0) / max(n, 1)
        spread = np.sqrt((centred**2).sum(axis=0) / max(n - 1, 1))
        standardised = centred / np.where(spread > 0, spread, np.float32(1))
        return (in_a * np.sqrt(ratio(n, n_a * (n - n_a)))) @ standardised


@dataclass(frozen=True)
class DensityClusters:
    grid: MapGrid
    threshold_z: float
    by_stimulus: dict[str, LookedAt]

    @classmethod
    def of(cls, fixations: pd.DataFrame, people: pd.Index, grid: MapGrid, threshold_z: float) -> Self:
        grid, by_stimulus = grid.coarser(CELLS_PER_SIGMA), {}
        for stimulus, seen in fixations.groupby("stimulus"):
            densities = normalised(PersonMaps.of(seen, people, grid, CELLS_PER_SIGMA).blurred[0])
            (cells,) = (normalised(densities.sum(axis=0)) > MIN_DENSITY / grid.size).nonzero()
            by_stimulus[stimulus] = LookedAt(
                cells, neighbours_of(cells, grid.shape), densities[:, cells], densities.sum(axis=1) > 0
            )
        return cls(grid, threshold_z, by_stimulus)

    def findings(self, tester: Tester) -> list[Finding]:
        """A finding per pair of groups, with a test of each stimulus's heaviest cluster."""
        columns = {"measure": "cluster_mass", "stimulus": list(self.by_stimulus)}
        return [
            tester.test_difference(self.largest_masses, a, b, 1, None, **columns)
            for a, b in tester.design.pairs
        ]

    def largest_masses(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        maps = ((looked.z_maps(labels, a, b), looked.neighbours) for looked in self.by_stimulus.values())
        return np.column_stack([largest_masses(z, neighbours, self.threshold_z) for z, neighbours in maps])

    def table(self, design: Design, findings: list[Finding], tests: pd.DataFrame) -> pd.DataFrame:
        """Every cluster under the true labels. A picture's heaviest has the adjusted p that `tests` gives."""
        rows = []
        heaviest_p = tests["p_adjusted"].to_numpy().reshape(len(findings), -1)
        for (a, b), finding, p_by_stimulus in zip(design.pairs, findings, heaviest_p, strict=True):
            assert finding.null
            for index, stimulus in enumerate(self.by_stimulus):
                clusters = self._observed(design, stimulus, a, b)
                masses = np.array([cluster["mass"] for cluster in clusters])
                p = np.minimum(finding.null.p_against_largest(masses, index) * len(findings), 1)
                p[:1] = p_by_stimulus[index]
                for cluster, p_adjusted in zip(clusters, np.maximum.accumulate(p), strict=True):
                    rows.append(cluster | {"p_adjusted": p_adjusted})
        return pd.DataFrame(rows, columns=COLUMNS)

    def _observed(self, design: Design, stimulus: str, a: int, b: int) -> list[dict[str, Any]]:
        """The clusters under the true labels, heaviest first."""
        looked = self.by_stimulus[stimulus]
        z = looked.z_maps(design.labels[None], a, b)[0]
        numbers = number_clusters(z, looked.neighbours, self.threshold_z)[0]
        x, y = (axis[looked.cells] for axis in self.grid.centres_px())
        clusters = [
            {
                "stimulus": stimulus,
                "group_a": design.groups[a],
                "group_b": design.groups[b],
                "higher": design.groups[a if z[inside][0] > 0 else b],
                "mass": abs(z[inside].sum(dtype=float)),
                "x_px": np.average(x[inside], weights=z[inside]),
                "y_px": np.average(y[inside], weights=z[inside]),
                "cell_px": self.grid.cell_px,
                "cells_x_px": x[inside],
                "cells_y_px": y[inside],
            }
            for inside in (numbers == number for number in range(1, numbers.max(initial=0) + 1))
        ]
        return sorted(clusters, key=lambda cluster: -cluster["mass"])
