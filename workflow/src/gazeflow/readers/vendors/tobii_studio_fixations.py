"""Tobii Studio 3, cut down to its fixation columns, as the `units` paper's data were released.

A fixation is repeated over the rows of its samples. Positions count from the media's top left corner, and
the media's place is not given, so that corner serves as the screen's.
"""

from collections import Counter
from dataclasses import replace

import polars as pl

from gazeflow.readers.assembly import from_fixations, keep, number_runs, refuse_empty
from gazeflow.readers.cells import is_one_of, without
from gazeflow.readers.export import Export
from gazeflow.readers.eyes import eye, off_origin
from gazeflow.readers.header import find_header
from gazeflow.readers.runs import changes
from gazeflow.readers.source import Source
from gazeflow.readers.table import open_table
from gazeflow.study.settings.recordings import Reading
from gazeflow.study.sheet import MISSING

NAME = "tobii_studio_fixations"
SIGNATURE = ("GazeEventType", "FixationIndex", "GazeEventDuration", "FixationPointX", "FixationPointY")
TEXTS = {"participant": "ParticipantName", "stimulus": "MediaName", "event": "GazeEventType"}
NUMBERS = {
    "onset_ms": "RecordingTimestamp",
    "width_px": "MediaWidth",
    "height_px": "MediaHeight",
    "fixation": "FixationIndex",
    "duration_ms": "GazeEventDuration",
    "mapped_x": "FixationPointX",
    "mapped_y": "FixationPointY",
}


def recognises(source: Source) -> bool:
    return find_header(source, *SIGNATURE) is not None


def read(source: Source, reading: Reading) -> Export:
    table = open_table(source, reading, *SIGNATURE)
    rows = table.read(TEXTS, NUMBERS)
    rows = rows.with_columns(
        without(rows["participant"], *MISSING),
        without(rows["stimulus"], "no media", *MISSING),
        fixating=is_one_of(rows["event"], "fixation") & rows["fixation"].is_not_null(),
    )
    placed = _fixation_rows(rows, table.dropped)
    refuse_empty(source, placed, duration_ms="duration")
    rows = number_runs(
        rows.filter(pl.col("fixating") | pl.col("stimulus").is_not_null()), "participant", "stimulus"
    )
    # All rows form the viewings, so that a trial without a fixation is still counted.
    export = from_fixations(source, _in_our_names(rows), dropped=table.dropped)
    assert export.fixations is not None
    return replace(export, fixations=export.fixations.filter(rows["line"].is_in(placed["line"].implode())))


def _fixation_rows(rows: pl.DataFrame, dropped: Counter[str]) -> pl.DataFrame:
    """Each fixation's first row, so one that outlasts a change of media belongs to that on which it began."""
    rows = keep(rows, rows["fixating"], dropped, "rows that are no fixations")
    first = rows.select(changes("participant", "fixation", "duration_ms")).to_series()
    rows = keep(rows, first, dropped, "rows that repeat a fixation")
    placed = rows.select(eye("mapped", off_origin("mapped")).valid).to_series()
    return keep(rows, placed, dropped, "vendor's fixations without a position")


def _in_our_names(rows: pl.DataFrame) -> pl.DataFrame:
    size = pl.col("width_px", "height_px").drop_nulls().first().over("viewing")
    corner = pl.when(pl.col("width_px").is_not_null()).then(0.0)
    return rows.with_columns(size).with_columns(
        pl.col("duration_ms").fill_null(0),
        x_px="mapped_x",
        y_px="mapped_y",
        start_ms="onset_ms",
        pupil=pl.lit(None, pl.Float64),
        left_px=corner,
        top_px=corner,
    )
