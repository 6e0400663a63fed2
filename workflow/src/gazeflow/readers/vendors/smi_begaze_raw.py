"""SMI BeGaze 3.6 and later: the raw data export."""

import polars as pl

from gazeflow.pupil import LOST_PUPIL_MM
from gazeflow.readers import smi
from gazeflow.readers.assembly import from_samples, keep, messages_in, number_runs
from gazeflow.readers.cells import is_one_of, without
from gazeflow.readers.export import Export
from gazeflow.readers.eyes import eye, gaze, off_origin, pupil
from gazeflow.readers.header import find_header
from gazeflow.readers.runs import runs_in
from gazeflow.readers.source import Source
from gazeflow.readers.table import open_table
from gazeflow.study.settings.recordings import Reading

NAME = "smi_begaze_raw"
TIME = "RecordingTime [ms]"
EYES = ["Right", "Left"]
SIDES = [*EYES, "Binocular"]
POINT = "Point of Regard {side} {axis} [px]"


def recognises(source: Source) -> bool:
    return find_header(source, TIME) is not None


def read(source: Source, reading: Reading) -> Export:
    table = open_table(source, reading, TIME, missing="-")
    sides = smi.gaze_sides(table, POINT, EYES, "Binocular")
    rows = table.read(
        {
            **smi.BEGAZE_IDS,
            "row_kind": "Category Group",
            "annotation": "Annotation Name",
            "content": "Content",
            **{f"{side}_category": f"Category {side}" for side in SIDES},
        },
        {
            "time_ms": TIME,
            **{f"{side}_index": f"Index {side}" for side in sides},
            **{f"{side}_{axis}": POINT.format(side=side, axis=axis) for side in sides for axis in "xy"},
            **{f"{side}_pupil": f"Pupil Diameter {side} [mm]" for side in SIDES},
        },
    )
    is_sample = _is_sample(rows)
    text = pl.coalesce(pl.col(name).cast(pl.String).replace("-", None) for name in ("content", "annotation"))
    events = rows.filter(~is_sample).select("line", "time_ms", text=text)
    rows = _condensed(rows, sides)
    rows = keep(rows, is_sample, table.dropped, "separator and event rows")
    fixation = pl.when("fixating").then(runs_in(rows, "fixating", "index").numbers())
    rows = number_runs(rows, *smi.BEGAZE_IDS).with_columns(fixation=fixation)
    return from_samples(
        source,
        rows,
        pupil_unit="mm",
        messages=messages_in(rows, events),
        dropped=table.dropped,
        unusable=smi.head_worn(rows["stimulus"]),
    )


def _condensed(rows: pl.DataFrame, sides: list[str]) -> pl.DataFrame:
    """Each row's ids, one point of gaze, and whether it is `fixating`, with that fixation's `index`."""
    exported = [side for side in SIDES if side in sides or rows[f"{side}_pupil"].count()]
    tracked = {side: _tracked(rows, side, has_gaze=side in sides) for side in exported}
    fixating = {side: _in_category(rows, side, *smi.FIXATION) for side in sides}
    labelled = max(sides, key=lambda side: fixating[side].any())
    return rows.select(
        *("line", "time_ms", "participant", "trial_key"),
        without(rows["stimulus"], "-"),
        *gaze([eye(side, tracked[side]) for side in sides]),
        pupil([eye(side, tracked[side]) for side in exported], LOST_PUPIL_MM),
        fixating=fixating[labelled],
        index=f"{labelled}_index",
    )


def _tracked(rows: pl.DataFrame, side: str, has_gaze: bool) -> pl.Expr:
    """Worked out here, and not again for each column that it masks."""
    is_open = ~_in_category(rows, side, "blink")
    return pl.lit(is_open & rows.select(off_origin(side)).to_series() if has_gaze else is_open)


def _is_sample(rows: pl.DataFrame) -> pl.Series:
    if rows["row_kind"].count():
        return is_one_of(rows["row_kind"], "eye")
    others = ("separator", "user event", "annotation", "keyboard", "left click", "right click", "scroll")
    return ~rows.select(pl.any_horizontal(_in_category(rows, side, *others) for side in SIDES)).to_series()


def _in_category(rows: pl.DataFrame, side: str, *categories: str) -> pl.Series:
    """An eye without a category of its own goes by the one that was exported."""
    columns = (rows[f"{name}_category"] for name in (side, *SIDES))
    column = next((column for column in columns if column.count()), rows[f"{side}_category"])
    return is_one_of(column, *categories)
