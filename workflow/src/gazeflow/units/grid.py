"""A grid of square cells, centred on a picture."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gazeflow.images.picture import Picture

OUTSIDE = -1
SIZES = ("", "_small", "_large")
"""What ends the name of a result at each size of cell."""
ROUNDING = 1e-9


@dataclass(frozen=True)
class Grid:
    """Cells are numbered row by row from the top left. Each includes its left and top edges."""

    cell_px: float
    left_px: float
    top_px: float
    rows: int
    columns: int

    @classmethod
    def centred_on(cls, picture: Picture, cell_px: float) -> Self:
        """As many whole cells as fit; along a side that is shorter than a cell, one that overhangs."""
        rows = max(1, math.floor(picture.height_px / cell_px + ROUNDING))
        columns = max(1, math.floor(picture.width_px / cell_px + ROUNDING))
        left_px = picture.left_px + (picture.width_px - columns * cell_px) / 2
        top_px = picture.top_px + (picture.height_px - rows * cell_px) / 2
        return cls(cell_px, left_px, top_px, rows, columns)

    @classmethod
    def from_row(cls, row: Any) -> Self:
        """From a row of the grids table."""
        return cls(row["cell_px"], row["left_px"], row["top_px"], int(row["rows"]), int(row["columns"]))

    @property
    def x_edges_px(self) -> np.ndarray:
        return self.left_px + self.cell_px * np.arange(self.columns + 1)

    @property
    def y_edges_px(self) -> np.ndarray:
        return self.top_px + self.cell_px * np.arange(self.rows + 1)

    def cells(self, x_px: np.ndarray, y_px: np.ndarray) -> np.ndarray:
        """The cell of each screen point, or OUTSIDE."""
        column = np.searchsorted(self.x_edges_px, x_px, side="right") - 1
        row = np.searchsorted(self.y_edges_px, y_px, side="right") - 1
        inside = (column >= 0) & (column < self.columns) & (row >= 0) & (row < self.rows)
        return np.where(inside, row * self.columns + column, OUTSIDE)

    def centres_px(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        row, column = np.divmod(cells, self.columns)
        return self.left_px + (column + 0.5) * self.cell_px, self.top_px + (row + 0.5) * self.cell_px
