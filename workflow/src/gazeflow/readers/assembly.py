"""Builds an export from a reader's rows.

The rows have `line`, `viewing`, our names for gaze, and whichever columns of VIEWING_SCHEMA the file gives.
"""

from collections import Counter
from typing import Any

import numpy as np
import polars as pl

from gazeflow.readers.export import FIXATION_COLUMNS, SAMPLE_COLUMNS, VIEWING_SCHEMA, Export, Message
from gazeflow.readers.labels import labelled_fixations
from gazeflow.readers.runs import Runs, runs_among, runs_in
from gazeflow.readers.source import Source
from gazeflow.study.stimuli import PLACE_COLUMNS


def keep(rows: pl.DataFrame, wanted: pl.Series, dropped: Counter[str], others: str) -> pl.DataFrame:
    """The wanted rows. The rest are counted under `others`."""
    if wanted.all() and not wanted.has_nulls():
        return rows
    kept = rows.filter(wanted)
    dropped[others] += len(rows) - len(kept)
    return kept


def refuse(source: Source, rows: pl.DataFrame, faulty: pl.Expr, problem: str) -> None:
    if rows.select(faulty.any()).item():
        raise source.error(problem, rows.filter(faulty)["line"][0])


def refuse_empty(source: Source, rows: pl.DataFrame, **meanings: str) -> None:
    for name, meaning in meanings.items():
        if rows[name].has_nulls():
            problem = f"the {meaning} is empty. Correct or remove the row."
            refuse(source, rows, pl.col(name).is_null(), problem)


def number_runs(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Adds `viewing`, which goes up wherever one of `keys` changes."""
    return rows.with_columns(viewing=runs_in(rows, *keys).numbers().cast(pl.Int32))


def from_samples(source: Source, rows: pl.DataFrame, **facts: Any) -> Export:
    """A `fixation` column numbers the vendor's fixations: see `labelled_fixations`."""
    if rows.is_empty():
        raise source.error("there are no gaze samples in it. Export it again with the gaze data.")
    refuse_empty(source, rows, time_ms="time")
    runs, times_ms = runs_among(rows["viewing"].to_numpy()), rows["time_ms"]
    _refuse_steps_back(source, rows, runs)
    step_ms = sample_interval_ms(rows) or 0.0
    viewings = _viewings(rows, runs, start_ms=times_ms[runs.firsts], end_ms=times_ms[runs.lasts] + step_ms)
    _refuse_strays(source, rows, viewings, runs)
    if "fixation" in rows.columns and rows["fixation"].count():
        facts["fixations"] = labelled_fixations(rows, viewings, step_ms)
    return _export(viewings, samples=rows[SAMPLE_COLUMNS], **facts)


def from_fixations(source: Source, rows: pl.DataFrame, **facts: Any) -> Export:
    """Onsets count from `start_ms` where the rows have it, else from zero."""
    if rows.is_empty():
        raise source.error("there are no fixations in it. Export it again with the fixations.")
    refuse_empty(source, rows, duration_ms="duration")
    refuse(source, rows, pl.col("duration_ms") < 0, "the duration is negative. Correct or remove the row.")
    runs = runs_among(rows["viewing"].to_numpy())
    viewings = _viewings(rows, runs).with_columns(pl.col("start_ms").fill_null(0))
    return _export(viewings, fixations=rows.select(*FIXATION_COLUMNS, continued=False), **facts)


def sample_interval_ms(samples: pl.DataFrame) -> float | None:
    """The usual time between samples. It is measured over many, as clocks are often rounded to the ms."""
    viewing, times_ms = (samples[name].head(20_000).to_numpy() for name in ("viewing", "time_ms"))
    for steps in (30, 6, 3, 1):
        spans = (times_ms[steps:] - times_ms[:-steps])[viewing[steps:] == viewing[:-steps]]
        if isinstance(span := pl.Series(spans, nan_to_null=True).median(), float) and span:
            return span / steps
    return None


def messages_in(rows: pl.DataFrame, messages: pl.DataFrame) -> list[Message]:
    """Gives each of `messages` (line, time_ms, text) to the viewing of the sample that follows it."""
    if rows.is_empty():
        return []
    following = rows["line"].to_numpy().searchsorted(messages["line"].to_numpy()).clip(max=len(rows) - 1)
    placed = zip(rows["viewing"][following], messages["time_ms"], messages["text"], strict=True)
    return [Message(*parts) for parts in placed if None not in parts]


def _export(viewings: pl.DataFrame, **facts: Any) -> Export:
    tables = [facts.get("samples"), facts.get("fixations")]
    if not any(table is not None and table["pupil"].count() for table in tables):
        facts["pupil_unit"] = None
    return Export(viewings, **facts)


def _viewings(rows: pl.DataFrame, runs: Runs, **times: pl.Series) -> pl.DataFrame:
    names = VIEWING_SCHEMA.keys() & set(rows.columns)
    # The place can change within a viewing, so the middle row speaks for it.
    told = {
        name: rows[name][runs.middles if name in PLACE_COLUMNS else runs.firsts] for name in names
    } | times
    untold = pl.Series([None] * len(runs.lengths))
    columns = [_typed(told.get(name, untold), kind).alias(name) for name, kind in VIEWING_SCHEMA.items()]
    return pl.DataFrame(columns)


def _typed(column: pl.Series, kind: pl.DataType) -> pl.Series:
    """Categories become numbers only by way of their texts."""
    if column.dtype == pl.Categorical:
        column = column.cast(pl.String)
    return column if column.dtype == kind else column.cast(kind)


def _refuse_steps_back(source: Source, rows: pl.DataFrame, runs: Runs) -> None:
    times_ms = rows["time_ms"].to_numpy()
    back = np.append(False, times_ms[1:] < times_ms[:-1])
    back[runs.firsts.to_numpy()] = False
    if back.any():
        problem = "time goes backwards within a trial. Export it again, in order of time."
        raise source.error(problem, rows["line"][int(back.argmax())])


def _refuse_strays(source: Source, rows: pl.DataFrame, viewings: pl.DataFrame, runs: Runs) -> None:
    """One damaged row would otherwise cut a trial in two."""
    alone = runs.lengths == 1
    if not alone.any():
        return
    same = (pl.col(name).shift(1).eq_missing(pl.col(name).shift(-1)) for name in ("participant", "stimulus"))
    resumes = (pl.col("start_ms").shift(-1) - pl.col("end_ms").shift(1)).is_between(-50, 50)
    strays = viewings.filter(pl.Series(alone), resumes, *same)
    if len(strays):
        problem = "this row interrupts a trial, as its participant, trial or stimulus differs. Correct it."
        refuse(source, rows, pl.col("viewing") == strays["viewing"][0], problem)
