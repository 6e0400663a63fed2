"""The tables of the `quality` stage."""

from pathlib import Path
from typing import Any

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.quality import summaries
from gazeflow.quality.imbalance import tracking_by_group
from gazeflow.quality.left_out import left_out
from gazeflow.tables.quality import exclusions_table, left_out_table, places_table, tracking_table


def quality_tables(
    batches: list[Path],
    viewings: pd.DataFrame,
    trials: pd.DataFrame,
    fixations: pd.DataFrame,
    roster: pd.DataFrame,
    pictures: Pictures,
    sheet_stimuli: list[str],
) -> dict[str, Any]:
    people = summaries.per_participant(roster, trials, fixations)
    dropped = pd.concat([pd.read_parquet(batch / "dropped.parquet") for batch in batches])
    unused = left_out(viewings, trials, people, sheet_stimuli, dropped)
    tracking = tracking_by_group(people)
    return {
        "people": people,
        "completeness": summaries.completeness(people, trials, list(pictures.by_stimulus)),
        "unused": unused,
        "unused_table": left_out_table(unused),
        "exclusions": exclusions_table(summaries.exclusions_by_group(people, trials)),
        "tracking": tracking_table(tracking),
        "tracking_frame": tracking,
        "places": places_table(summaries.per_picture(pictures, fixations)),
    }
