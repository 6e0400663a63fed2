"""Runs of equal rows. An export's labels seldom change, so work per run is far less than work per row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl


@dataclass(frozen=True)
class Runs:
    bounds: np.ndarray
    """Each run's first row, and then the number of rows."""

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.bounds)

    @cached_property
    def firsts(self) -> pl.Series:
        return pl.Series(self.bounds[:-1])

    @cached_property
    def middles(self) -> pl.Series:
        return pl.Series(self.bounds[:-1] + self.lengths // 2)

    @cached_property
    def lasts(self) -> pl.Series:
        return pl.Series(self.bounds[1:] - 1)

    def numbers(self) -> pl.Series:
        """Each row's run, counted from zero."""
        return pl.Series(np.arange(len(self.lengths), dtype=np.uint32).repeat(self.lengths))


def changes(*columns: str) -> pl.Expr:
    """Whether a row differs from the one before."""
    cells = pl.col(*columns)
    return pl.any_horizontal(cells.ne_missing(cells.shift()))


def runs_in(rows: pl.DataFrame, *keys: str) -> Runs:
    """The stretches of rows within which none of `keys` changes."""
    return _starting_at(rows.select(changes(*keys)).to_series().to_numpy(writable=True))


def runs_among(*numbers: np.ndarray) -> Runs:
    """The same for numbers of which none is missing, without the fixed cost of a query."""
    return _starting_at(np.logical_or.reduce([values != np.roll(values, 1) for values in numbers]))


def _starting_at(starts: np.ndarray) -> Runs:
    starts[:1] = True
    return Runs(np.append(np.flatnonzero(starts), len(starts)).astype(np.uint32))
