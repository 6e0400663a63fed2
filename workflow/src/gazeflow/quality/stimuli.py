"""Which stimuli are analysed."""

from dataclasses import replace

import pandas as pd

from gazeflow.errors import InputError
from gazeflow.quality.ids import CAUSES, lookalikes, match_ids
from gazeflow.study.recording_files import natural_order
from gazeflow.study.stimuli import Stimulus
from gazeflow.wording import quoted

SHEET = "The stimuli sheet"


def analysed_stimuli(sheet: list[Stimulus] | None, viewings: pd.DataFrame) -> list[Stimulus]:
    """The sheet's rows that somebody saw, under the exports' ids; without a sheet, all that was seen."""
    recorded = sorted(viewings["stimulus"].unique(), key=natural_order)
    if sheet is None:
        return [Stimulus(name) for name in recorded]
    matches = match_ids((row.stimulus for row in sheet), recorded, SHEET)
    if not matches:
        raise InputError(
            f"{SHEET} lists {quoted(row.stimulus for row in sheet)}, but the exports hold none of them. "
            f"They hold {quoted(recorded)}. Use these names in the column `stimulus`."
        )
    _refuse_other_spellings(matches, viewings)
    return [replace(row, stimulus=matches[row.stimulus]) for row in sheet if row.stimulus in matches]


def _refuse_other_spellings(matches: dict[str, str], viewings: pd.DataFrame) -> None:
    """Two alike names that one person saw are two stimuli; otherwise they are probably one."""
    viewers = viewings.groupby("stimulus")["participant"].agg(set)
    for name, twin in lookalikes(matches.values(), viewers.index):
        if not viewers[name] & viewers[twin]:
            raise InputError(
                f"{SHEET} has a row for {twin!r}, but the exports of {quoted(sorted(viewers[name]))} say "
                f"{name!r}, which differs only in {CAUSES}. Spell it one way in all exports, or give "
                "it a row of its own if it is another picture."
            )
