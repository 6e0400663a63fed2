"""What Tobii's three generations of exports share."""

import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import polars as pl

from gazeflow.pupil import LOST_PUPIL_MM
from gazeflow.readers.assembly import keep, messages_in, number_runs
from gazeflow.readers.export import Message
from gazeflow.readers.eyes import eye, gaze, off_origin, pupil, sides_with_gaze
from gazeflow.readers.table import Table

EYES = ("left", "right")
IMAGE_START = re.compile("Image(Stimulus)?Start", re.IGNORECASE)
VALIDITY = {"left_validity": "ValidityLeft", "right_validity": "ValidityRight"}


def sides_in(table: Table, gaze_title: str) -> list[str]:
    """Both eyes if the table has them, else Tobii's own average (the side ""), else the one eye."""
    present = sides_with_gaze(table, gaze_title, (*EYES, ""), expected="")
    return list(EYES) if set(EYES) <= set(present) else present[-1:]


def eye_columns(sides: list[str], gaze_title: str, pupil_title: str) -> dict[str, str]:
    """The titles by our names, such as `left_x`."""
    points = {f"{side}_{axis}": gaze_title.format(side=side, axis=axis) for side in sides for axis in "xy"}
    return points | {f"{side}_pupil": pupil_title.format(side=side) for side in EYES}


def tracked_by_code(side: str) -> pl.Expr:
    """Studio's validity runs from 0, which is best, to 4. Tobii advises against 2 and above."""
    return pl.col(f"{side}_validity") < 2


def gaze_and_pupil(rows: pl.DataFrame, sides: list[str], tracked: Callable[[str], pl.Expr]) -> list[pl.Expr]:
    """`tracked` is null where validity was not exported. A lost eye then shows in its coordinates."""
    told = rows.select(**{side: tracked(side) for side in EYES})

    def is_tracked(side: str) -> pl.Expr:
        if not side:
            return pl.max_horizontal(*told).fill_null(True) & off_origin(side)
        if not told[side].has_nulls():
            return pl.lit(told[side])
        far_off = (pl.col(f"{side}_x") <= -640) & (pl.col(f"{side}_y") <= -480)  # minus the screen's size
        return pl.lit(told[side]).fill_null(off_origin(side) & ~far_off)

    return [
        *gaze([eye(side, is_tracked(side)) for side in sides]),
        pupil([eye(side, pl.lit(told[side]).fill_null(True)) for side in EYES], LOST_PUPIL_MM),
    ]


def samples_and_messages(
    table: Table, rows: pl.DataFrame, is_sample: pl.Series
) -> tuple[pl.DataFrame, list[Message]]:
    """The rows of gaze with their `viewing`, and the rows with an `event` and its `data` as messages."""
    text = pl.concat_str(pl.col("event", "data").cast(pl.String), separator=" ", ignore_nulls=True)
    events = rows[["line", "time_ms", "event", "data"]].filter(pl.col("event").is_not_null())
    events = events.with_columns(text=text)
    rows = keep(rows, is_sample, table.dropped, "event and mouse rows")
    again = _starts_again(events)
    keys: list[str] = [name for name in ("participant", "recording", "stimulus") if name in rows.columns]
    if again:
        rows, keys = rows.with_columns(again=np.searchsorted(again, rows["line"])), [*keys, "again"]
    rows = number_runs(rows, *keys)
    return rows, messages_in(rows, events)


def _starts_again(events: pl.DataFrame) -> list[int]:
    """The lines at which a stimulus is shown twice running, which only its start event tells."""
    starts = [(line, text) for line, text in events[["line", "text"]].iter_rows() if IMAGE_START.match(text)]
    return [line for (_, before), (line, text) in pairwise(starts) if text == before]


def media_fixation() -> list[pl.Expr]:
    """The vendor's fixation on the screen, from `mapped_x` and `mapped_y` on the media.

    One off the media is empty or 0,0, and then its samples give its position.
    """
    on_media = pl.when(off_origin("mapped"))
    return [
        on_media.then(pl.col(f"mapped_{axis}") + pl.col(edge)).alias(f"fixation_{axis}_px")
        for axis, edge in (("x", "left_px"), ("y", "top_px"))
    ]
