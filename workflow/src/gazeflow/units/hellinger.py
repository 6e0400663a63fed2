"""The Hellinger distance between two groups' transition matrices, for many splits of the people at once."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit


@dataclass(frozen=True)
class CellTransitions:
    """One stimulus's transitions, sorted by the cell they leave and then the cell they reach."""

    source: np.ndarray
    target: np.ndarray
    person: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(
        cls,
        cell: np.ndarray,
        trial: np.ndarray,
        person: np.ndarray,
        weight: np.ndarray,
        self_transitions: bool,
    ) -> Self:
        """From one entry per fixation, in order. Those of cell -1 are dropped from their sequence."""
        cell, trial, person, weight = (values[cell >= 0] for values in (cell, trial, person, weight))
        (start,) = ((trial[:-1] == trial[1:]) & (self_transitions | (cell[:-1] != cell[1:]))).nonzero()
        start = start[np.lexsort((cell[start + 1], cell[start]))]
        return cls(cell[start].astype(int), cell[start + 1].astype(int), person[start], weight[start])

    def hellinger(self, labels: np.ndarray, a: int, b: int) -> np.ndarray:
        """The distance under each row of `labels`, in all of which the same people make up a and b together.

        It is the mean over the cells that occur in a transition, and NaN if a group has no transition.
        """
        kept = ((labels[0] == a) | (labels[0] == b))[self.person]
        in_a = np.ascontiguousarray((labels == a).T, float)
        return _hellinger(self.source[kept], self.target[kept], self.person[kept], self.weight[kept], in_a)


@njit(cache=True, error_model="numpy")
def _hellinger(
    source: np.ndarray, target: np.ndarray, person: np.ndarray, weight: np.ndarray, in_a: np.ndarray
) -> np.ndarray:
    """Loops run over the draws, as vectors. A row's squared distance is 1 − Σ√(pq); B is all less A."""
    draws = in_a.shape[1]
    # Unpacking one array's rows would hide from numba that they are contiguous.
    distance, all_a, row_a = np.zeros(draws), np.zeros(draws), np.zeros(draws)
    entry_a, overlap = np.zeros(draws), np.zeros(draws)
    all_total = row_total = entry_total = 0.0
    for k in range(len(source)):
        row_ends = k + 1 == len(source) or source[k + 1] != source[k]
        entry_ends = row_ends or target[k + 1] != target[k]
        row_total += weight[k]
        if entry_ends and not entry_total:  # a transition that was made once cannot be in both groups
            _add(row_a, in_a[person[k]], weight[k])
        else:
            _add(entry_a, in_a[person[k]], weight[k])
            entry_total += weight[k]
        if entry_ends and entry_total:
            _close_entry(entry_a, entry_total, row_a, overlap)
            entry_total = 0.0
        if row_ends:
            _close_row(row_a, row_total, overlap, all_a, distance)
            all_total, row_total = all_total + row_total, 0.0
    cells = _count_cells(source, target)
    for draw in range(draws):
        distance[draw] = distance[draw] / cells if 0 < all_a[draw] < all_total else np.nan
    return distance


@njit(cache=True)
def _add(sums: np.ndarray, in_a: np.ndarray, weight: float) -> None:
    for draw in range(len(sums)):
        sums[draw] += weight * in_a[draw]


@njit(cache=True)
def _close_entry(entry_a: np.ndarray, total: float, row_a: np.ndarray, overlap: np.ndarray) -> None:
    for draw in range(len(entry_a)):
        count, entry_a[draw] = entry_a[draw], 0
        overlap[draw] += np.sqrt(count * (total - count))
        row_a[draw] += count


@njit(cache=True, error_model="numpy")
def _close_row(
    row_a: np.ndarray, total: float, overlap: np.ndarray, all_a: np.ndarray, distance: np.ndarray
) -> None:
    for draw in range(len(row_a)):
        count, shared = row_a[draw], overlap[draw]
        product = count * (total - count)
        square = 1 - shared / np.sqrt(product) if product > 0 else 0.5  # one row is all zeros
        distance[draw] += np.sqrt(square) if square > 1e-14 else 0.0
        all_a[draw] += count
        row_a[draw] = overlap[draw] = 0


@njit(cache=True)
def _count_cells(source: np.ndarray, target: np.ndarray) -> int:
    occurs = np.zeros(max(source[-1], target.max()) + 1 if len(source) else 0, np.int64)
    for k in range(len(source)):
        occurs[source[k]] = occurs[target[k]] = 1
    return occurs.sum()
