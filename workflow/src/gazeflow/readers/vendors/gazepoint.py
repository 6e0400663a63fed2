"""Gazepoint Analysis: the `all_gaze` and `fixations` exports, which share one header."""

from dataclasses import replace

import polars as pl

from gazeflow.pupil import LOST_PUPIL_MM
from gazeflow.readers.assembly import (
    from_fixations,
    from_samples,
    keep,
    messages_in,
    number_runs,
    refuse,
)
from gazeflow.readers.export import FIXATION_COLUMNS, Export
from gazeflow.readers.eyes import eye, gaze, pupil
from gazeflow.readers.header import find_header
from gazeflow.readers.runs import changes
from gazeflow.readers.source import Source
from gazeflow.readers.table import Table, open_table
from gazeflow.study.settings.recordings import Reading

NAME = "gazepoint"
SIGNATURE = ["BPOGX", "FPOGX"]
GAZE = {"best_x": "BPOGX", "best_y": "BPOGY", "best_valid": "BPOGV"}
FIXATION = {"fix_x": "FPOGX", "fix_y": "FPOGY", "start_s": "FPOGS", "length_s": "FPOGD", "id": "FPOGID"}
RESTART_MS = 100
RESTART_ID = 3


def recognises(source: Source) -> bool:
    return find_header(source, SIGNATURE) is not None


def read(source: Source, reading: Reading) -> Export:
    table = open_table(source, reading, SIGNATURE)
    in_mm = table.has(["LPMM", "RPMM"])
    rows = _rows(table, in_mm)
    facts = {"coordinates": "screen_share", "pupil_unit": "mm" if in_mm else "au", "dropped": table.dropped}
    one_row_each = rows["id"].count() and rows.select(changes("id").mean()).item() > 0.9
    if one_row_each or not table.has(*GAZE.values()):
        table.require(
            *FIXATION.values(), remedy=f"Export again with them, or with {', '.join(GAZE.values())}."
        )
        rows = keep(rows, _ends_fixation(rows), table.dropped, "rows that are no whole fixation")
        return from_fixations(source, number_runs(_as_fixations(rows), "viewing"), **facts)
    rows = rows.with_columns(gaze([eye("best", pl.col("best_valid") == 1)]))
    said = rows.filter(changes("text")).select("line", "time_ms", pl.col("text").cast(pl.String))
    export = from_samples(source, rows, messages=messages_in(rows, said), **facts)
    if not table.has(*FIXATION.values()):
        return export
    fixating = pl.col("pupil").filter(pl.col("fix_valid").ne_missing(0))
    fixations = rows.with_columns(fixating.mean().over("viewing", "id")).filter(_ends_fixation(rows))
    return replace(export, fixations=_as_fixations(fixations).select(*FIXATION_COLUMNS, continued=False))


def _rows(table: Table, in_mm: bool) -> pl.DataFrame:
    # The title holds the recording's date: TIME(2019/10/17 13:30:51.264).
    time = ["TIME", *(title for title in table.header.titles if title.upper().startswith("TIME("))]
    table.require(time)
    size, valid = ("{}PMM", "{}PMMV") if in_mm else ("{}PD", "{}PV")
    rows = table.read(
        {"medium": "MEDIA_ID", "stimulus": "MEDIA_NAME", "text": "USER", "participant": "participant"},
        {
            **{"time_ms": time, "fix_valid": "FPOGV"},
            **GAZE,
            **FIXATION,
            **{f"{side}_pupil": size.format(side) for side in "LR"},
            **{f"{side}_valid": valid.format(side) for side in "LR"},
        },
    ).with_columns(
        pl.col("time_ms") * 1000,
        pupil([eye(side, pl.col(f"{side}_valid").ne_missing(0)) for side in "LR"], LOST_PUPIL_MM),
    )
    # The clock and the fixations' numbers start again with each showing of a medium.
    back = (pl.col("time_ms").diff() < 0).fill_null(False) & ~changes("participant", "medium", "stimulus")
    renumbered = (pl.col("id") <= RESTART_ID) & (pl.col("id").diff() < -1)
    restart = back & ((pl.col("time_ms") < RESTART_MS) | renumbered.fill_null(False))
    refuse(table.source, rows, back & ~restart, "time goes backwards within a trial. Export it again.")
    return number_runs(
        rows.with_columns(restarts=restart.cum_sum()), "participant", "medium", "stimulus", "restarts"
    )


def _ends_fixation(rows: pl.DataFrame) -> pl.Series:
    """A fixation's position and duration grow with each row, so its last valid row has the whole of it."""
    valid = pl.col("fix_valid").ne_missing(0)
    return rows.select(valid & pl.struct("viewing", "id", valid=valid).is_last_distinct()).to_series()


def _as_fixations(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(
        onset_ms=pl.col("start_s") * 1000, duration_ms=pl.col("length_s") * 1000, x_px="fix_x", y_px="fix_y"
    )
