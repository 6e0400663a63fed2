"""The Hellinger test, at the three sizes of cell."""

import pandas as pd

from gazeflow.inference.design import Design
from gazeflow.inference.families.transitions import GridTransitions, null_histograms
from gazeflow.inference.findings import family_table
from gazeflow.inference.tester import Tester
from gazeflow.units.grid import SIZES

SHOWN = ["stimulus", "group_a", "group_b", "hellinger", "p", "p_adjusted", "permutations", "note"]


def hellinger_tests(
    cells: pd.DataFrame, participants: pd.DataFrame, self_transitions: bool, permutations: int, seed: int
) -> dict[str, pd.DataFrame]:
    design = Design.of(participants)
    tester = Tester(design, permutations, seed, "transitions")
    tables, outputs = [], {}
    for size in SIZES:
        family = GridTransitions.of(cells, f"cell{size}", design.people, self_transitions)
        findings = family.findings(tester)
        by_stimulus = family_table(f"transitions{size}_by_stimulus", findings)
        tables += [family_table(f"transitions{size}", family.across_stimuli(tester, findings)), by_stimulus]
        if not size:
            distances = [
                distance for finding in findings if finding.null for distance in finding.null.statistics[0]
            ]
            outputs = {
                "hellinger": by_stimulus.assign(hellinger=distances)[SHOWN],
                "null": null_histograms(findings),
            }
    return {"tests": pd.concat(tables, ignore_index=True), **outputs}
