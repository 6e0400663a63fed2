"""The tables about the grids, and about the sequences of their cells."""

import numpy as np
import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.papers.units.labels import MAX_LISTED, pair_names, with_titles
from gazeflow.tables.table import Column, Table, p_value
from gazeflow.units.grid import SIZES
from gazeflow.wording import listing

STIMULUS = Column("title", "Stimulus")
PAIR = ["group_a", "group_b"]


def grid_table(grids: pd.DataFrame, pictures: Pictures, advised_cell_deg: float) -> Table:
    frame = with_titles(grids, pictures)
    frame["outside_share"] = frame["outside"] / frame["fixations"].replace(0, np.nan)
    frame["small"] = frame["cell_deg"] < advised_cell_deg - 1e-9
    marks = np.where(frame["small"], f"under {advised_cell_deg:g}°", "")
    frame["note"] = ["; ".join(filter(None, parts)) for parts in zip(marks, frame["note"], strict=True)]
    columns = [
        STIMULUS,
        Column("eps_px", "Eps (px)", ".1f"),
        Column("cell_px", "px", ".1f", span="Cell"),
        Column("cell_deg", "°", ".2f", span="Cell"),
        Column("rows", "Rows", "d"),
        Column("columns", "Columns", "d"),
        Column("fixations", "All", ",d", span="Fixations"),
        Column("outside", "Outside", ",d", span="Fixations"),
        Column("outside_share", "Share", ".1%", span="Fixations"),
        *([Column("note", "Note")] if any(frame["note"]) else []),
    ]
    notes = [
        "Unless the stimuli sheet gives it, Eps is the knee of the nearest-neighbour distances, averaged "
        f"over sets of {frame['set_size'].iloc[0]} participants that ignore their groups.",
        "Fixations outside the grid are left out of the sequences.",
    ]
    return Table("", "The grid of units of interest on each picture.", frame, columns, notes)


def levenshtein_table(levenshtein: pd.DataFrame, outliers: pd.DataFrame, pictures: Pictures) -> Table:
    frame = with_titles(levenshtein, pictures)
    frame["comparison"] = pair_names(frame)
    columns = [
        STIMULUS,
        *([Column("comparison", "Groups")] if frame["comparison"].nunique() > 1 else []),
        Column("pairs", "Pairs", ",d"),
        Column("mean", "Mean", ".1f", span="Edits"),
        Column("sd", "SD", ".1f", span="Edits"),
        Column("min", "Min", ".0f", span="Edits"),
        Column("max", "Max", ".0f", span="Edits"),
        Column("normalised_mean", "Mean", ".3f", span="Per longer length"),
        Column("normalised_sd", "SD", ".3f", span="Per longer length"),
    ]
    notes = [
        "Pairs share people, so they are not independent and are not tested. A trial without a fixation "
        "in the grid has no sequence.",
        _outlier_note(outliers),
    ]
    return Table("", "Levenshtein distances between two people's cell sequences.", frame, columns, notes)


def _outlier_note(outliers: pd.DataFrame) -> str:
    if outliers["z"].isna().all():
        return "Too few people, or too little spread, to tell whether anyone is far from the others."
    far = outliers[outliers["outlier"]]
    if far.empty:
        return "No participant's sequences are far from everyone else's."
    names = [f"{person} (z = {z:.1f})" for person, z in zip(far["participant"], far["z"], strict=True)]
    who = listing(names, MAX_LISTED)
    return f"Far from everyone else, and kept in every analysis: {who}. See units/outliers.csv."


def hellinger_table(
    hellinger: pd.DataFrame,
    transitions: pd.DataFrame,
    pictures: Pictures,
    self_transitions: bool,
    small_scale: float,
    large_scale: float,
) -> Table:
    columns = [STIMULUS, Column("hellinger", "Hd", ".3f")]
    for size, scale in zip(SIZES, (1, small_scale, large_scale), strict=True):
        span, adjusted = f"Cells × {scale:g}", f"p_adjusted{size}"
        columns += [
            Column(f"excess{size}", "Excess", ".3f", span=span),
            *([] if size else [Column("p", "p", p_value, span=span)]),
            Column(adjusted, "Adjusted p", p_value, starred_by=adjusted, span=span),
        ]
    notes = [
        "Sparse matrices are far apart even by chance: the excess is Hd minus its mean between randomly "
        f"relabelled groups. Steps within a cell {'count' if self_transitions else 'do not count'}.",
        "The test is about the steps from cells that both groups visit. It can miss groups that look at "
        "different places, which the tests of density maps find.",
        "Each p comes from permuting participants; the paper reports it unadjusted. The adjusted p allows "
        "for all stimuli and pairs of groups at that cell size. The tests across all stimuli are on the "
        "mean distance, and are adjusted among themselves. * <.05, ** <.01, *** <.001.",
        *sorted(set(transitions["note"].dropna())),
    ]
    caption = "Hellinger distances (Hd) between two groups' transition matrices."
    frame = hellinger_tests(hellinger, transitions, pictures)
    return Table("", caption, frame, columns, notes, panels="comparison")


def hellinger_tests(hellinger: pd.DataFrame, transitions: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """For each pair of groups, a row per stimulus and one across all, with the cell sizes side by side."""
    keys = ["stimulus", *PAIR]
    means = hellinger.groupby(PAIR, as_index=False)["hellinger"].mean()
    frame = pd.concat([hellinger[[*keys, "hellinger"]], means])
    for size in SIZES:
        tests = transitions[transitions["measure"] == f"hellinger{size}"].set_index(keys)
        tests = tests[["estimate", "p", "p_adjusted"]].rename(columns={"estimate": "excess"})
        frame = frame.merge(tests.add_suffix(size).reset_index(), on=keys, how="left")
    frame = with_titles(frame, pictures).sort_values(PAIR, kind="stable", ignore_index=True)
    return frame.assign(comparison=pair_names(frame))
