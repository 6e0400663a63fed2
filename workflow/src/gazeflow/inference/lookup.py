"""Finds one test in a family's table. A test that is not there comes as a row of missing values."""

from typing import Any

import pandas as pd

TURNED = {"estimate": "estimate", "effect_size": "effect_size", "ci_low": "ci_high", "ci_high": "ci_low"}


def overall(tests: pd.DataFrame, measure: str) -> pd.Series:
    """Whether any groups differ in their means: the omnibus test, or with two groups their pair."""
    has_omnibus = (tests["kind"] == "omnibus").any()
    return _find(tests, measure=measure, kind="omnibus" if has_omnibus else "pair")


def pair(tests: pd.DataFrame, measure: str, first: str, second: str) -> pd.Series:
    """The first group's mean minus the second's."""
    return _oriented(tests, first, second, measure=measure, kind="pair")


def difference(
    tests: pd.DataFrame, measure: str, first: str, second: str, stimulus: str | None = None
) -> pd.Series:
    """The direct test that two groups differ, on one stimulus or across all."""
    group_a, group_b = sorted([first, second])
    tests = tests[tests["stimulus"].isna()] if stimulus is None else tests[tests["stimulus"].isin([stimulus])]
    return _find(tests, measure=measure, kind="difference", group_a=group_a, group_b=group_b)


def closer(tests: pd.DataFrame, measure: str, anchor: str, first: str, second: str) -> pd.Series:
    """The anchor's score with the first group minus that with the second: a focal or ordering contrast."""
    return _oriented(tests, first, second, measure=measure, anchor=anchor)


def turned(test: pd.Series | dict[str, Any]) -> dict[str, float]:
    """The values that change when a contrast's two groups swap places."""
    return {name: -test[source] for name, source in TURNED.items()}


def _oriented(tests: pd.DataFrame, first: str, second: str, **keys: str) -> pd.Series:
    row = _find(tests, group_a=first, group_b=second, **keys)
    if pd.isna(row["kind"]):
        row = _find(tests, group_a=second, group_b=first, **keys).copy()
        for name, value in turned(row).items():
            row[name] = value
    return row


def _find(tests: pd.DataFrame, **keys: str) -> pd.Series:
    matches = tests[list(keys)].isin({column: [value] for column, value in keys.items()}).all(axis=1)
    return tests[matches].reset_index(drop=True).reindex([0]).iloc[0]
