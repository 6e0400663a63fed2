"""The screen as a grid of cells, and fixations as maps on it. A map is a flat array, row by row."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csc_array, csr_array

from gazeflow.geometry import on_screen
from gazeflow.ratios import normalised
from gazeflow.spatial.blur import blur_rows
from gazeflow.study.settings.maps import Maps
from gazeflow.study.settings.screen import Screen
from gazeflow.trials import viewing_weights

SparseParts = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Rows of counts as the kernels take them: where each row starts, its cells in order, and their counts."""


@dataclass(frozen=True)
class MapGrid:
    screen: Screen
    cell_px: int
    sigma_px: float
    binary: bool = False

    @classmethod
    def of(cls, screen: Screen, maps: Maps) -> Self:
        return cls(screen, maps.cell_px, maps.sigma_px or screen.to_px(maps.sigma_deg), maps.binary)

    def coarser(self, cells_per_sigma: float) -> Self:
        """A grid of plain counts that still resolves the blur, for work that is repeated in every draw."""
        return replace(self, cell_px=max(self.cell_px, int(self.sigma_px / cells_per_sigma)), binary=False)

    @cached_property
    def shape(self) -> tuple[int, int]:
        return math.ceil(self.screen.height_px / self.cell_px), math.ceil(self.screen.width_px / self.cell_px)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def centres_px(self) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's x and y on the screen."""
        row, column = np.divmod(np.arange(self.size), self.shape[1])
        return (column + 0.5) * self.cell_px, (row + 0.5) * self.cell_px

    def counts(self, fixations: pd.DataFrame) -> np.ndarray:
        """The fixations in each cell, without those off the screen. A person counts once per stimulus."""
        return self.counts_by(fixations, np.zeros(len(fixations), int), 1).toarray()[0]

    def counts_by(self, fixations: pd.DataFrame, owner: ArrayLike, owners: int) -> csr_array:
        """A sparse row of `counts` for each owner, such as a person. Those of owner -1 are passed over."""
        x, y, owner = fixations["x_px"].to_numpy(), fixations["y_px"].to_numpy(), np.asarray(owner, np.int32)
        kept = on_screen(x, y, self.screen) & (owner >= 0)
        row, column = (axis[kept].astype(np.int32) // self.cell_px for axis in (y, x))
        cell = row * self.shape[1] + column
        by_cell = csc_array((viewing_weights(fixations)[kept], (owner[kept], cell)), (owners, self.size))
        return by_cell.tocsr()  # puts each row's cells in order, without a sort

    def blur(self, counts: SparseParts) -> np.ndarray:
        """For each row, a Gaussian on every fixated cell, cut at 4σ and reflected at the edges."""
        starts, cells, weights = counts
        return blur_rows(starts, cells, np.sign(weights) if self.binary else weights, *self._gaussians)

    def density(self, counts: np.ndarray | csr_array) -> np.ndarray:
        """The blurred counts, of one map or of several, scaled to sum 1; all zero without fixations."""
        rows = csr_array(counts.reshape(-1, self.size))
        return normalised(self.blur(sparse_parts(rows))).reshape(counts.shape)

    @cached_property
    def centre_prior(self) -> np.ndarray:
        """The density of a centred Gaussian whose σ is a quarter of each side."""
        down, across = (np.exp(-0.5 * ((np.arange(n) - (n - 1) / 2) / (n / 4)) ** 2) for n in self.shape)
        return normalised(np.outer(down, across).ravel())

    @cached_property
    def _gaussians(self) -> list[np.ndarray]:
        """Per axis, row i is the blur of a fixation in cell i."""
        return [gaussian_filter1d(np.eye(n), self.sigma_px / self.cell_px, truncate=4) for n in self.shape]


def sparse_parts(counts: csr_array) -> SparseParts:
    counts.sort_indices()
    return counts.indptr.astype(np.int64), counts.indices.astype(np.int32), counts.data


def pooled(counts: SparseParts) -> SparseParts:
    """The sum of all rows, as one row."""
    sums = np.bincount(*counts[1:])
    cells = np.flatnonzero(sums > 0)
    return np.array([0, len(cells)]), cells.astype(np.int32), sums[cells]
