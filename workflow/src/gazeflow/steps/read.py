"""Reads a batch of exports into one folder of Parquet files."""

from pathlib import Path

import polars as pl

from gazeflow.progress import progress
from gazeflow.readers.batches import SheetRow, name_hash
from gazeflow.readers.coordinates import ScreenSize
from gazeflow.readers.export import Export
from gazeflow.readers.formats import read_export
from gazeflow.readers.trials import trials_in
from gazeflow.study.recording_files import RecordingFile
from gazeflow.study.settings.recordings import Reading
from gazeflow.study.stimuli import PLACE_COLUMNS

PART_SAMPLES = 1_000_000
"""A large export is written in parts of about this size, so that later steps need little memory."""


def read_batch(
    files: list[RecordingFile], reading: Reading, screen: ScreenSize, sheet: list[SheetRow], batch: Path
) -> None:
    batch.mkdir(parents=True)
    trials, dropped = [], []
    for file in progress(files, "Reading exports"):
        export = trials_in(read_export(file.path, reading), file, reading, screen, sheet)
        trials.append(_write_parts(export, file, batch))
        dropped += [(file.name, what, count) for what, count in sorted(export.dropped.items())]
    pl.concat(trials).write_parquet(batch / "trials.parquet")
    schema = pl.Schema({"file": pl.String, "what": pl.String, "count": pl.Int64})
    pl.DataFrame(dropped, schema, orient="row").write_parquet(batch / "dropped.parquet")


def _write_parts(export: Export, file: RecordingFile, batch: Path) -> pl.DataFrame:
    """Writes the samples and fixations, and gives the file's rows of the table of trials."""
    viewings = export.viewings.with_columns(part=pl.format("{}-{}", pl.lit(name_hash(file)), _parts(export)))
    for (part,), members in viewings.group_by("part", maintain_order=True):
        for kind, rows in (("samples", export.samples), ("fixations", export.fixations)):
            if rows is not None:
                first = rows["viewing"].search_sorted(members["viewing"][0], "left")
                end = rows["viewing"].search_sorted(members["viewing"][-1], "right")
                rows[first:end].write_parquet(batch / f"{part}.{kind}.parquet", compression="lz4")
    return viewings.select(
        pl.lit(file.name).alias("file"),
        *("viewing", "part", "participant", "group", "stimulus", "trial"),
        pl.lit(export.format).alias("format"),
        pl.lit(export.samples is not None).alias("has_samples"),
        pl.lit(export.fixations is not None).alias("has_vendor_fixations"),
        pl.lit(export.pupil_unit, pl.String).alias("pupil_unit"),
        (pl.col("end_ms") - pl.col("start_ms")).alias("elapsed_ms"),
        *PLACE_COLUMNS,
    )


def _parts(export: Export) -> pl.Expr:
    if export.samples is None:
        return pl.lit(0)
    return pl.lit(export.samples["viewing"].search_sorted(export.viewings["viewing"]) // PART_SAMPLES)
