"""A plain table of samples or fixations, with our column names or those of `recordings.columns`."""

import polars as pl

from gazeflow.pupil import lost_up_to
from gazeflow.readers.assembly import from_fixations, from_samples, refuse, refuse_empty
from gazeflow.readers.cells import distinct, renamed, without
from gazeflow.readers.export import Export
from gazeflow.readers.header import find_header
from gazeflow.readers.repeats import number_viewings
from gazeflow.readers.source import Source
from gazeflow.readers.table import Table, open_table
from gazeflow.study.settings.recordings import Reading
from gazeflow.study.sheet import MISSING

NAME = "plain"
IDS = ("participant", "stimulus", "trial", "group")


def recognises(source: Source) -> bool:
    return find_header(source, ["x_px", "y_px"]) is not None


def read(source: Source, reading: Reading) -> Export:
    def title(name: str) -> str:
        return reading.columns.get(name, name)

    table = open_table(source, reading, [title("x_px"), title("y_px")])
    remedy = "Rename the columns, or give their names in recordings.columns."
    table.require(title("x_px"), title("y_px"), remedy=remedy)
    has_fixations = table.has(title("duration_ms"))
    if not has_fixations:
        table.require(title("time_ms"), remedy=f"Fixations need duration_ms instead. {remedy}")
    elif table.has(title("time_ms")) and "duration_ms" not in reading.columns:
        if "time_ms" not in reading.columns:
            raise source.error("time_ms marks samples, and duration_ms fixations. Rename or remove one.")
        has_fixations = False
    in_mm = table.has(title("pupil_mm")) or "pupil_mm" in reading.columns
    times = ["onset_ms", "duration_ms"] if has_fixations else ["time_ms"]
    pupil = "pupil_mm" if in_mm else "pupil_au"
    numbers = {name: [name] for name in [*times, "x_px", "y_px"]} | {pupil: [pupil, "pupil"]}
    rows = table.read({name: name for name in IDS}, numbers)
    if reading.decimal_mark == "auto":
        _refuse_thousands(source, rows, [*times, "x_px", "y_px"])
    rows = _with_ids(table, rows, [name for name in IDS[:3] if table.has(title(name))])
    rows = number_viewings(source, rows, times[0], ["trial_key"] if rows["trial_key"].count() else [])
    rows = rows.with_columns(
        pl.when(pl.col("x_px").is_not_null() & pl.col("y_px").is_not_null()).then(pl.col("x_px", "y_px")),
        pupil=pl.when(pl.col(pupil) > lost_up_to(in_mm)).then(pupil),
    )
    return (from_fixations if has_fixations else from_samples)(
        source,
        rows,
        pupil_unit="mm" if in_mm else "au",
        dropped=table.dropped,
        stimulus_hint="Add a column `stimulus`, or put {stimulus} in the pattern of recordings.files.",
    )


def _refuse_thousands(source: Source, rows: pl.DataFrame, names: list[str]) -> None:
    """Among whole numbers such as 246 and 980, a 1.468 is more likely 1468 than a decimal."""
    for name in names:
        values = rows[name].head(20_000).drop_nulls().to_numpy()
        broken = values[values != values.round()]
        small = len(broken) and broken.min() >= 1 and broken.max() < 100 <= values.max() < 1000
        if small and (broken != broken.round(2)).any():
            problem = (
                f"{name} may have a point as thousands separator. Save the file without, "
                "or set recordings.decimal_mark to point."
            )
            refuse(source, rows, pl.col(name) != pl.col(name).round(), problem)


def _with_ids(table: Table, rows: pl.DataFrame, present: list[str]) -> pl.DataFrame:
    refuse_empty(table.source, rows, **{name: name for name in present if rows[name].count()})
    rows = rows.with_columns(without(rows["group"], *MISSING))
    if rows["group"].count():
        moved = pl.col("group") != pl.col("group").drop_nulls().first().over("participant")
        problem = "this participant is in a second group. Give each person one group, or rename the column."
        refuse(table.source, rows, moved, problem)
        rows = rows.with_columns(pl.col("group").drop_nulls().first().over("participant"))
    # Spreadsheets and data frames write trial 1 as 1.0.
    trial = renamed(rows["trial"], lambda name: name.removesuffix(".0").removesuffix(",0"))
    whole = all(name.isascii() and name.isdigit() and len(name) < 10 for name in distinct(trial))
    return rows.with_columns(trial_key=trial, trial=trial if whole else None)
