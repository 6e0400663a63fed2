"""BIDS eye tracking: a `_physio.tsv.gz` per eye, described by sidecars, with the stimuli in `events.tsv`."""

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path

import polars as pl

from gazeflow.pupil import lost_up_to
from gazeflow.readers.assembly import from_samples, refuse_empty, sample_interval_ms
from gazeflow.readers.bids_sidecars import Events, Physio, load_sidecars
from gazeflow.readers.cells import renamed, stimulus_in
from gazeflow.readers.companions import BIDS_PHYSIO, bids_entities, bids_eyes, bids_inherited
from gazeflow.readers.export import Export, Message, Showing
from gazeflow.readers.eyes import eye, gaze, pupil
from gazeflow.readers.header import Header
from gazeflow.readers.source import Source
from gazeflow.readers.table import Table, open_table
from gazeflow.study.settings.recordings import Reading

NAME = "bids"
MS_PER_UNIT = {"s": 1000.0, "ms": 1.0, "us": 0.001, "μs": 0.001, "ns": 1e-6}


def recognises(source: Source) -> bool:
    """These files have no header, so only the name can tell."""
    return BIDS_PHYSIO.fullmatch(source.path.name) is not None


def read(source: Source, reading: Reading) -> Export:
    physio, events = load_sidecars(source.path, Physio), load_sidecars(source.path, Events)
    tables = [_table(path) for path in bids_eyes(source.path)]
    rows = _eye_rows(tables[0], "0", events)
    for side, table in enumerate(tables[1:], start=1):
        rows = _joined(rows, _eye_rows(table, str(side), events))
    eyes = [eye(str(side)) for side in range(len(tables))]
    in_mm = physio.pupil_size.unit == "mm"
    rows = rows.with_columns(
        *gaze(eyes),
        pupil(eyes, lost_up_to(in_mm)),
        viewing=pl.lit(0, pl.Int32),
        participant=pl.lit(bids_entities(source.path).get("sub"), pl.String),
    )
    ms_per_unit, screen = _ms_per_unit(source, physio, rows), events.StimulusPresentation
    export = from_samples(
        source,
        rows.with_columns(pl.col("time_ms") * ms_per_unit),
        pupil_unit="mm" if in_mm else "au",
        screen_px=screen.ScreenResolution,
        width_mm=screen.ScreenSize[0] * 1000 if screen.ScreenSize else None,
        distance_mm=screen.ScreenDistance * 1000 if isinstance(screen.ScreenDistance, float) else None,
        dropped=sum((table.dropped for table in tables), Counter()),
        stimulus_hint="Add stim_file to events.tsv, or name its column in recordings.columns.stimulus.",
    )
    if paths := bids_inherited(source.path, "events.tsv"):
        return _with_events(export, Source(paths[-1]), reading, physio, events, ms_per_unit)
    return export


def _table(path: Path) -> Table:
    source, physio = Source(path), load_sidecars(path, Physio)
    if not any(source.head):
        raise source.error("the file is empty: it holds no samples. Convert the recording again.")
    if physio.Columns[:3] != ["timestamp", "x_coordinate", "y_coordinate"]:
        raise source.error(
            f"its sidecar lists the Columns {', '.join(physio.Columns)}, but BIDS eye tracking starts with "
            "timestamp, x_coordinate, y_coordinate. Convert it again, or correct the order in the sidecar."
        )
    if physio.SampleCoordinateSystem != "gaze-on-screen":
        raise source.error(f"its coordinates are {physio.SampleCoordinateSystem}. Convert to gaze-on-screen.")
    return Table(source, Header(0, "\t", physio.Columns), Reading(), missing="n/a")


def _eye_rows(table: Table, side: str, events: Events) -> pl.DataFrame:
    physio, screen = load_sidecars(table.source.path, Physio), events.StimulusPresentation
    titles = {"time_ms": "timestamp", "x": "x_coordinate", "y": "y_coordinate", "pupil": "pupil_size"}
    rows = table.read({}, titles)
    columns = [pl.col("pupil").alias(f"{side}_pupil")]
    for axis, column in (("x", physio.x_coordinate), ("y", physio.y_coordinate)):
        offset_px, scale = screen.axis(axis, column.unit, table.source)
        columns.append((offset_px + scale * pl.col(axis)).alias(f"{side}_{axis}"))
    return rows.select("line", "time_ms", *columns)


def _joined(rows: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    if rows["time_ms"].equals(other["time_ms"]):
        return rows.hstack(other.drop("line", "time_ms"))
    # A clock in whole ms repeats itself above 1000 Hz.
    rows, other = (eye.with_columns(nth=pl.int_range(pl.len()).over("time_ms")) for eye in (rows, other))
    joined = rows.join(other.drop("line"), ["time_ms", "nth"], "full", coalesce=True)
    return joined.sort("time_ms", "nth").drop("nth")


def _ms_per_unit(source: Source, physio: Physio, rows: pl.DataFrame) -> float:
    """The timestamps' unit, which must agree with the sampling frequency."""
    stated = MS_PER_UNIT.get(physio.timestamp.unit)
    step = sample_interval_ms(rows)
    for scale in [stated] if stated else MS_PER_UNIT.values():
        if step is None or 0.2 < step * scale * physio.SamplingFrequency / 1000 < 5:
            return scale
    raise source.error(
        f"the timestamps step by {step:g}, which does not fit the sidecar's SamplingFrequency of "
        f"{physio.SamplingFrequency:g} Hz. Correct that, or the timestamp's Units."
    )


def _with_events(
    export: Export, source: Source, reading: Reading, physio: Physio, events: Events, ms_per_unit: float
) -> Export:
    table = open_table(source, reading, "onset", missing="n/a")
    rows = table.read(
        {"stimulus": "stim_file", "text": "trial_type"}, {"onset": "onset", "length_s": "duration"}
    )
    refuse_empty(source, rows, onset="onset")
    start_ms, end_ms = export.viewings.select("start_ms", "end_ms").row(0)
    if events.OnsetSource == "timestamp":  # on the tracker's clock, in its unit or in seconds
        clocks = [rows["onset"] * ms_per_unit, rows["onset"] * 1000]
    else:
        clocks = [(rows["onset"] - physio.StartTime) * 1000 + start_ms]
    times_ms = max(clocks, key=lambda times: times.is_between(start_ms, end_ms).sum())
    rows = rows.with_columns(
        renamed(rows["stimulus"], lambda name: None if name == "n/a" else stimulus_in(name)),
        time_ms=times_ms,
        end_ms=pl.when(pl.col("length_s") > 0).then(times_ms + pl.col("length_s") * 1000).otherwise(math.inf),
    )
    shown = rows.drop_nulls("stimulus")
    if len(shown) and not ((shown["time_ms"] < end_ms) & (shown["end_ms"] > start_ms)).any():
        raise source.error("no stimulus falls within the recording. Check StartTime and OnsetSource.")
    return replace(
        export,
        dropped=export.dropped + Counter({f"{what} in events.tsv": n for what, n in table.dropped.items()}),
        showings=[Showing(0, *row) for row in shown.select("time_ms", "end_ms", "stimulus").iter_rows()],
        messages=[Message(0, *row) for row in rows.select("time_ms", "text").drop_nulls().iter_rows()],
    )
