"""Loads the read exports viewing by viewing, with one part in memory at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gazeflow.fixations.events import COLUMNS, Fixations, measurable_pupil
from gazeflow.fixations.samples import Samples

SAMPLE_COLUMNS = ("time_ms", "x_px", "y_px", "pupil")


class Viewing(NamedTuple):
    trial: Any
    """Its row of the trials."""
    samples: Samples
    exported: Fixations


def load_viewings(trials: pd.DataFrame) -> Iterator[Viewing]:
    """`trials` name the `batch` folder and the `part` that hold each."""
    for (batch, part), rows in trials.groupby(["batch", "part"], sort=False, dropna=False):
        samples = _Part(batch / f"{part}.samples.parquet", SAMPLE_COLUMNS)
        exported = _Part(batch / f"{part}.fixations.parquet", COLUMNS)
        for trial in rows.itertuples():
            viewing = Viewing(trial, Samples(**samples.of(trial)), exported.of(trial))
            viewing.samples.check_rate(f"{trial.file}, participant {trial.participant}, {trial.stimulus}")
            yield viewing


class _Part:
    """One file of samples or fixations; a file that does not exist has no rows."""

    def __init__(self, path: Path, columns: tuple[str, ...]) -> None:
        frame = pd.read_parquet(path) if path.exists() else pd.DataFrame(columns=["viewing", *columns])
        if not frame["viewing"].is_monotonic_increasing:
            frame = frame.sort_values("viewing", kind="stable")
        self._viewing = frame["viewing"].to_numpy()
        self._columns = {name: frame[name].to_numpy(float, na_value=np.nan) for name in columns}

    def of(self, trial: Any) -> dict[str, np.ndarray]:
        viewing = self._viewing.dtype.type(trial.viewing)  # another type would convert the whole column
        rows = slice(self._viewing.searchsorted(viewing), self._viewing.searchsorted(viewing, "right"))
        columns = {name: values[rows] for name, values in self._columns.items()}
        in_mm = not pd.isna(trial.pupil_unit) and trial.pupil_unit == "mm"
        return columns | {"pupil": measurable_pupil(columns["pupil"], in_mm)}
