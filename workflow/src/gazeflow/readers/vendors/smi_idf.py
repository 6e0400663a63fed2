"""SMI: an IDF file converted to text, by the IDF Converter or by older versions of BeGaze."""

import re

import polars as pl

from gazeflow.pupil import LOST_PUPIL_MM
from gazeflow.readers import smi
from gazeflow.readers.assembly import from_samples, keep, messages_in, number_runs
from gazeflow.readers.cells import is_one_of, without
from gazeflow.readers.export import Export
from gazeflow.readers.eyes import eye, gaze, off_origin, pupil
from gazeflow.readers.header import find_header, resolution
from gazeflow.readers.source import Source
from gazeflow.readers.table import open_table
from gazeflow.study.settings.recordings import Reading

NAME = "smi_idf"
SIGNATURE = ("Time", "Type", [f"{side} {title} X [px]" for title in ("POR", "Raw") for side in "LRB"])
POINT = "{side} POR {axis} [px]"
PUPIL_MM = ("{side} Mapped Diameter [mm]", "{side} Pupil Diameter [mm]")
PUPIL_PX = ("{side} Dia X [px]", "{side} Dia [px]")


def recognises(source: Source) -> bool:
    return find_header(source, *SIGNATURE) is not None


def read(source: Source, reading: Reading) -> Export:
    table = open_table(source, reading, *SIGNATURE)
    table.other_lines = re.compile(rb'MSG"?' + re.escape(table.header.separator.encode()))
    sides = smi.gaze_sides(table, POINT, ["L", "R"], "B")
    in_mm = table.has([title.format(side=side) for title in PUPIL_MM for side in "LR"])
    pupil_titles = PUPIL_MM if in_mm else PUPIL_PX
    rows = table.read(
        {
            "type": "Type",
            "trial_key": "Trial",
            "stimulus": "Stimulus",
            **{f"{side}_event": f"{side} Event Info" for side in "LRB"},
        },
        {
            "time_ms": "Time",
            **{f"{side}_{axis}": POINT.format(side=side, axis=axis) for side in sides for axis in "xy"},
            **{f"{side}_pupil": [title.format(side=side) for title in pupil_titles] for side in "LRB"},
            **{f"{side}_validity": f"{side} Validity" for side in "LRB"},
        },
    )
    table.dropped["message rows"] += len(table.aside)
    rows = keep(rows, is_one_of(rows["type"], "smp"), table.dropped, "rows that are no samples")

    def tracked(side: str) -> pl.Expr:
        return pl.col(f"{side}_validity").ne_missing(0) & ~pl.lit(is_one_of(rows[f"{side}_event"], "blink"))

    fixating = max((is_one_of(rows[f"{side}_event"], *smi.FIXATION) for side in sides), key=pl.Series.any)
    rows = rows.with_columns(
        *gaze([eye(side, tracked(side) & off_origin(side)) for side in sides]),
        pupil([eye(side, tracked(side)) for side in "LR"], LOST_PUPIL_MM),
        without(rows["stimulus"], "-"),
        pl.col("time_ms") / 1000,
        participant=pl.lit(table.noted("Subject"), pl.Categorical),
        fixation=pl.when(fixating).then(fixating.rle_id()),
    )
    rows = number_runs(rows, "trial_key", "stimulus")
    messages = messages_in(rows, smi.messages_aside(table, time_cell=0))
    return from_samples(
        source,
        rows,
        pupil_unit="mm" if in_mm else "au",
        screen_px=resolution(table.noted("Calibration Area")),
        messages=messages,
        showings=[] if rows["stimulus"].count() else smi.showings_in(messages),
        dropped=table.dropped,
        unusable=smi.head_worn(rows["stimulus"]),
        stimulus_hint=smi.NO_IMAGE_MESSAGE,
    )
