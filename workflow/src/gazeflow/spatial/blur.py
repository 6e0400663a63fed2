"""The Gaussian blur of sparse counts."""

import math

import numpy as np
from numba import njit

LINES = 4
VECTOR = 16
Four = tuple[float, float, float, float]


@njit(cache=True, fastmath={"contract"})
def blur_rows(
    starts: np.ndarray, cells: np.ndarray, counts: np.ndarray, down: np.ndarray, across: np.ndarray
) -> np.ndarray:
    """A map for each row of a CSR matrix of counts, with sorted cells.

    Row i of `down` and `across` is the blur of cell i along that axis. The fixations of one row of the grid
    are blurred across into a line. Lines that lie close are spread down together, as far as they reach.
    """
    rows, columns = len(down), len(across)
    reach = max(np.count_nonzero(down[0]), np.count_nonzero(across[0]))
    padded_width = VECTOR * math.ceil(2 * reach / VECTOR)  # a few zeros cost less than a ragged end
    maps = np.zeros((len(starts) - 1, rows, columns))
    lines, at = np.zeros((LINES, columns)), np.zeros(LINES, np.int64)
    for owner in range(len(maps)):
        left, right, filled = columns, 0, 0
        for k in range(starts[owner], starts[owner + 1]):
            row, column = divmod(cells[k], columns)
            first, stop = max(column - reach + 1, 0), min(column + reach, columns)
            count = counts[k]
            for near in _span(first, min(first + padded_width, columns)):
                lines[filled, near] += count * across[column, near]
            left, right, at[filled] = min(left, first), max(right, stop), row
            ahead = cells[k + 1] - row * columns if k + 1 < starts[owner + 1] else LINES * columns
            filled += ahead >= columns
            if filled == LINES or ahead >= LINES * columns:
                box = max(at[0] - reach + 1, 0), min(row + reach, rows), left, right
                _spread(lines, at, down, box, maps[owner])
                lines[:filled, left:right] = 0
                left, right, filled = columns, 0, 0
    return maps.reshape(len(maps), rows * columns)


@njit(cache=True, inline="always")
def _spread(
    lines: np.ndarray, at: np.ndarray, down: np.ndarray, box: tuple[int, int, int, int], total: np.ndarray
) -> None:
    """Adds the four lines, which lie `at` those rows, to a box of the map. Two rows share each load."""
    top, bottom, left, right = box
    for upper in range(top, bottom, 2):
        lower = min(upper + 1, len(total) - 1)  # the map's last row may be its own partner, with no weight
        to_upper, to_lower = _four(down[:, upper], at, 1), _four(down[:, lower], at, lower - upper)
        for column in _span(left, right):
            values = lines[0, column], lines[1, column], lines[2, column], lines[3, column]
            total[upper, column] = _plus_products(total[upper, column], to_upper, values)
            total[lower, column] = _plus_products(total[lower, column], to_lower, values)


@njit(cache=True, inline="always")
def _four(values: np.ndarray, at: np.ndarray, factor: int) -> Four:
    return factor * values[at[0]], factor * values[at[1]], factor * values[at[2]], factor * values[at[3]]


@njit(cache=True, inline="always")
def _plus_products(total: float, a: Four, b: Four) -> float:
    return total + a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


@njit(cache=True, inline="always")
def _span(first: int, stop: int) -> range:
    """Unsigned indices need no test for counting from the end, so the loop runs as vectors."""
    return range(np.uint64(first), np.uint64(stop))
