"""The statistics that the paper derives from its Table 2.

`mi` has that table's shape without its Mean and SD rows: `level` (participant or stimulus), `unit`, and a
column of I(X;Y) per channel. A statistic that too few or constant values leave undefined is missing.
The rank tests are in `associations`, since they need SciPy and Tables 2 and 3 do not.
"""

import numpy as np
import pandas as pd

from gazeflow.channels.names import MAIN_CHANNELS

PANELS = ["participant", "stimulus"]


def by_channel(measures: pd.DataFrame, column: str = "mi", levels: list[str] = PANELS) -> pd.DataFrame:
    """One column of the channels' measures in the shape of Table 2."""
    rows = measures[measures["level"].isin(levels) & measures["channel"].isin(list(MAIN_CHANNELS))]
    wide = rows.pivot(index=["level", "unit"], columns="channel", values=column)
    wide = wide.reindex(pd.MultiIndex.from_frame(rows[["level", "unit"]].drop_duplicates()))
    return wide[[name for name in MAIN_CHANNELS if name in wide]].rename_axis(columns=None).reset_index()


def at_level(mi: pd.DataFrame, level: str) -> pd.DataFrame:
    """One panel's values, indexed by unit."""
    return mi[mi["level"] == level].drop(columns="level").set_index("unit")


def means_and_sds(mi: pd.DataFrame) -> pd.DataFrame:
    """The Mean and SD rows of each panel, in the same shape. The SD is the sample's."""
    summaries = {
        level: pd.DataFrame({"Mean": at_level(mi, level).mean(), "SD": at_level(mi, level).std()}).T
        for level in mi["level"].unique()
    }
    return pd.concat(summaries, names=["level", "unit"]).reset_index()


def discrimination(mi: pd.DataFrame) -> pd.DataFrame:
    """Table 3: whether each channel varies more between stimuli or between observers."""
    observers, stimuli = (at_level(mi, level).std() for level in PANELS)
    verdict = np.select([stimuli > observers, stimuli < observers], ["stimuli", "observers"], "")
    columns = {"sd_observers": observers, "sd_stimuli": stimuli, "ratio": stimuli / observers[observers > 0]}
    table = pd.DataFrame(columns, index=observers.index).assign(discriminates=verdict)
    return table.rename_axis("channel").reset_index()


def z_scores(mi: pd.DataFrame, level: str) -> pd.DataFrame:
    """Each unit's distance from its level's mean in sample SDs, indexed by unit."""
    values = at_level(mi, level)
    return (values - values.mean()) / values.std()
