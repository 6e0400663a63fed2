"""The row labels, columns and notes that the paper's tables share."""

from collections.abc import Sequence

import pandas as pd

from gazeflow.inference.labels import LOWER_IS_CLOSER
from gazeflow.scanpaths.scores import FEATURES, SCORES
from gazeflow.spatial.names import METRICS
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Column, p_value

# As printed, so that a row can be found in the paper.
METRIC_ROWS = METRICS | {"ig": "InfoGain"}
SCORE_ROWS = {score: label.replace("MultiMatch ", "MM-").split(" (")[0] for score, label in SCORES.items()}
FEATURE_ROWS = FEATURES | {
    "mean_duration_ms": "Dur. mean (ms)",
    "total_dwell_ms": "Total dwell (ms)",
    "mean_amplitude_px": "Saccade amp. (px)",
    "hull_share": "Explored area (hull)",
}

PAPERS_TEST = "Paper's test"
PARTICIPANT_COLUMNS = [
    Column("p_participant", "p", p_value, span="Participant level"),
    Column("p_adjusted", "adjusted p", p_value, starred_by="p_adjusted", span="Participant level"),
]
STARS = "Stars follow the adjusted participant-level p: * < .05, ** < .01, *** < .001."
EXACT_DTW = "DTW is exact, in px; the paper's FastDTW is an approximation that runs 4–5% higher."
OWN_COLUMNS = {
    "feature",
    "measure",
    "p",
    "p_participant",
    "p_adjusted",
    "n",
    "h",
    "epsilon_squared",
    "note",
    "data",
}


def amount(value: float) -> str:
    """For a column that mixes scales, such as pixels and shares."""
    size = abs(value)
    if 0 < size < 0.0005:
        return f"{value:.0e}".replace("e-0", "e-")
    return f"{value:.0f}" if size >= 1000 else f"{value:.1f}" if size >= 10 else f"{value:.3f}"


def with_arrow(measure: str) -> str:
    """A metric's or score's label, with the direction in which it means more alike."""
    return f"{(METRICS | SCORE_ROWS)[measure]} {'↓' if measure in LOWER_IS_CLOSER else '↑'}"


def pupil_label(facts: Facts) -> str:
    return "Pupil diameter (mm)" if facts.pupil_unit == "mm" else "Pupil size (arbitrary units)"


def group_column(group: str) -> str:
    """A group's column is its name, unless the table has a column of that name already."""
    return f"group {group}" if group in OWN_COLUMNS else group


def kruskal_wallis_columns(groups: Sequence[str]) -> list[Column]:
    """A value per group, the paper's test of them, and ours."""
    return [
        *(Column(group_column(group), group, amount) for group in groups),
        Column("h", "H", ".1f", span=PAPERS_TEST),
        Column("p", "p", p_value, span=PAPERS_TEST),
        *PARTICIPANT_COLUMNS,
    ]


def participant_p(test: pd.Series, prefix: str = "") -> dict[str, float]:
    """The cells that a participant-level test adds to a row."""
    return {f"{prefix}p_participant": test["p"], f"{prefix}p_adjusted": test["p_adjusted"]}


def star_notes(*tests: pd.DataFrame | None) -> list[str]:
    """What the stars mean, and why any of these participant-level tests cannot earn one."""
    remarks = [note for table in tests if table is not None for note in table["note"].dropna()]
    return [STARS, *(f"Of some participant-level tests: {note}" for note in dict.fromkeys(remarks))]
