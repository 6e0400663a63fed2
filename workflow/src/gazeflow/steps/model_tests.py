"""Tests whose gaze each saliency model predicts best."""

import pandas as pd

from gazeflow.papers.groups.models import column_per_measure, whose_gaze
from gazeflow.steps.person_tests import trial_values
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Table


def compare_groups(
    people: pd.DataFrame, participants: pd.DataFrame, facts: Facts, permutations: int, seed: int
) -> dict[str, pd.DataFrame | Table]:
    tests = trial_values(column_per_measure(people), participants, "models", permutations, seed)
    return {"tests": tests, "table": whose_gaze(people, tests, facts)}
