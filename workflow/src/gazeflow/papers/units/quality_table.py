"""Whether the groups were recorded equally well."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from gazeflow.inference.findings import holm
from gazeflow.papers.units.labels import pair_names
from gazeflow.tables.table import Column, Table, p_value
from gazeflow.trials import group_names, in_groups


def quality_table(trials: pd.DataFrame, participants: pd.DataFrame) -> Table:
    percent = 100 * trials["valid_share"].astype(float).groupby(trials["participant"]).mean()
    people = in_groups(percent.dropna().reset_index(), participants)
    of_group = {
        name: people.loc[people["group"] == name, "valid_share"] for name in group_names(participants)
    }
    frame = pd.DataFrame(
        {"group_a": first, "group_b": second} | _welch(of_group[first], of_group[second])
        for first, second in combinations(of_group, 2)
    )
    frame = frame.assign(p_adjusted=holm(frame["p"]), comparison=pair_names(frame))
    columns = [
        Column("comparison", "Groups"),
        *_group_columns("a", "First group"),
        *_group_columns("b", "Second group"),
        Column("t", "t", ".2f"),
        Column("df", "df", ".1f"),
        Column("p", "p", p_value),
        Column("p_adjusted", "Holm p", p_value, starred_by="p_adjusted"),
    ]
    notes = [
        "A participant's quality is the mean share of valid time over all their trials, kept or not. People "
        "without any kept trial are in no group. Welch's t-test has one value per participant."
    ]
    if frame["t"].isna().any():
        notes.append("No test where a group has under two people with raw samples, or all are alike.")
    return Table("", "Recording quality by group, in percent.", frame, columns, notes)


def _group_columns(side: str, span: str) -> list[Column]:
    formats = {"n": ("n", "d"), "mean": ("Mean", ".1f"), "sd": ("SD", ".1f")}
    return [Column(f"{key}_{side}", header, spec, span=span) for key, (header, spec) in formats.items()]


def _welch(first: pd.Series, second: pd.Series) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for side, values in (("a", first), ("b", second)):
        row |= {f"n_{side}": len(values), f"mean_{side}": values.mean(), f"sd_{side}": values.std()}
    if not row["sd_a"] + row["sd_b"] > 1e-9:
        return row | dict.fromkeys(["t", "df", "p"], np.nan)
    test = stats.ttest_ind(first, second, equal_var=False)
    return row | {"t": test.statistic, "df": test.df, "p": test.pvalue}
