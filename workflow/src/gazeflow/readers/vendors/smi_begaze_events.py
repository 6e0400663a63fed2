"""SMI BeGaze 3.6 and later: the Event Statistics export."""

import polars as pl

from gazeflow.pupil import LOST_PUPIL_MM
from gazeflow.readers import smi
from gazeflow.readers.assembly import from_fixations, keep
from gazeflow.readers.cells import is_one_of, without
from gazeflow.readers.export import Export
from gazeflow.readers.eyes import of_one_eye
from gazeflow.readers.header import find_header
from gazeflow.readers.repeats import number_viewings
from gazeflow.readers.source import Source
from gazeflow.readers.table import open_table
from gazeflow.study.settings.recordings import Reading

NAME = "smi_begaze_events"
KINDS = ("Fixation", "Visual Intake")
NUMBERS = {
    "onset_ms": ["Event Start Trial Time [ms]", "Event Start Raw Time [ms]"],
    "trial_start_ms": ["Trial Start Raw Time [ms]"],
    "duration_ms": ["Event Duration [ms]"],
    "x_px": [f"{kind} Position X [px]" for kind in KINDS],
    "y_px": [f"{kind} Position Y [px]" for kind in KINDS],
    "pupil_mm": [f"{kind} Average Pupil Diameter [mm]" for kind in KINDS],
    "pupil_px": [f"{kind} Average Pupil Size X [px]" for kind in KINDS],
}
SIGNATURE = [*NUMBERS["duration_ms"], *NUMBERS["x_px"]]


def recognises(source: Source) -> bool:
    return find_header(source, SIGNATURE) is not None


def read(source: Source, reading: Reading) -> Export:
    table = open_table(source, reading, SIGNATURE, missing="-")
    table.require(*(NUMBERS[name] for name in ("onset_ms", "duration_ms", "x_px", "y_px")))
    rows = table.read({**smi.BEGAZE_IDS, "category": "Category", "eye": "Eye L/R"}, NUMBERS)
    wanted = (
        is_one_of(rows["category"], *smi.FIXATION) if table.has("Category") else rows["x_px"].is_not_null()
    )
    rows = keep(rows, wanted, table.dropped, "rows that are no fixations")
    rows = of_one_eye(rows, table.dropped, "trial_key", "stimulus")
    # A fixation is listed once for each area of interest that it hits.
    first = rows.select(pl.struct(*smi.BEGAZE_IDS, *NUMBERS).is_first_distinct()).to_series()
    rows = keep(rows, first, table.dropped, "rows that repeat a fixation")
    in_mm = table.has(NUMBERS["pupil_mm"])
    size = pl.col("pupil_mm" if in_mm else "pupil_px")
    rows = rows.with_columns(without(rows["stimulus"], "-"), pupil=pl.when(size > LOST_PUPIL_MM).then(size))
    rows = number_viewings(source, rows, "onset_ms", ["trial_key"] if table.has("Trial") else [])
    if not table.has(NUMBERS["onset_ms"][0]):
        rows = rows.with_columns(start_ms=pl.coalesce("trial_start_ms", "onset_ms"))
    return from_fixations(
        source,
        rows,
        pupil_unit="mm" if in_mm else "au",
        dropped=table.dropped,
        unusable=smi.head_worn(rows["stimulus"]),
    )
