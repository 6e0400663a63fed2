"""How alike the groups are: Table 1 for their maps, and Tables 3 and S2 for their scanpaths."""

from collections.abc import Sequence

import pandas as pd

from gazeflow.inference import lookup
from gazeflow.papers.groups.layout import (
    EXACT_DTW,
    PARTICIPANT_COLUMNS,
    SCORE_ROWS,
    amount,
    participant_p,
    star_notes,
    with_arrow,
)
from gazeflow.papers.groups.samples import directed_by_stimulus, group_pairs, paired_by_stimulus
from gazeflow.scanpaths.scores import MAIN_SCORES, SCORES
from gazeflow.spatial.names import METRICS
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Column, Table

PAIR_COLUMNS = [Column("group_a", "Group"), Column("group_b", "With")]


def table1(
    directed: pd.DataFrame, size_matched: pd.DataFrame, map_tests: pd.DataFrame, facts: Facts
) -> Table:
    rows = []
    for pair in group_pairs(facts):
        tests = {metric: lookup.difference(map_tests, metric, *pair) for metric in METRICS}
        for source, target in (pair, pair[::-1]):
            whole, matched = (
                directed_by_stimulus(scores, source, target)[list(METRICS)]
                for scores in (directed, size_matched)
            )
            rows.append(
                {
                    "pair": f"{source}->{target}",
                    **whole.mean(),
                    "source": source,
                    "target": target,
                    "stimuli": len(whole),
                    **matched.mean().add_suffix("_matched"),
                    **_p_columns(tests),
                }
            )
    return Table(
        "Table 1",
        "How well one group's density map predicts another group's fixations: means over the pictures.",
        pd.DataFrame(rows),
        [
            Column("source", "Map of"),
            Column("target", "Predicts"),
            *(
                Column(name, with_arrow(name), ".3f", f"{name}_p_adjusted", "Whole groups")
                for name in METRICS
            ),
            *(Column(f"{name}_matched", with_arrow(name), ".3f", span="Size-matched") for name in METRICS),
        ],
        [
            "Arrows point to closer agreement. A small group's map is noisier, which alone lowers its "
            "agreement; the size-matched values average over draws of equally many people from each group.",
            "A star says that the two groups' maps, scored both ways, agree less than those of random "
            "groups.",
            *star_notes(map_tests[map_tests["kind"] == "difference"]),
        ],
    )


def table3(means: pd.DataFrame, scanpath_tests: pd.DataFrame, facts: Facts) -> Table:
    return _scanpath_table("Table 3", "on the four main scores", MAIN_SCORES, means, scanpath_tests, facts)


def tableS2(means: pd.DataFrame, scanpath_tests: pd.DataFrame, facts: Facts) -> Table:
    return _scanpath_table("Table S2", "on all eight scores", list(SCORES), means, scanpath_tests, facts)


def differences(map_tests: pd.DataFrame, scanpath_tests: pd.DataFrame, facts: Facts) -> Table:
    """The tests behind the stars of Tables 1, 3 and S2. They need only two groups."""
    axes = [("Density maps", map_tests, METRICS), ("Scanpaths", scanpath_tests, SCORE_ROWS)]
    rows = []
    for axis, tests, measures in axes:
        for group_a, group_b in group_pairs(facts):
            for measure in measures:
                test = lookup.difference(tests, measure, group_a, group_b)
                row = {"axis": axis, "group_a": group_a, "group_b": group_b, "metric": with_arrow(measure)}
                rows.append(
                    row | {"estimate": test["estimate"], "z": test["effect_size"]} | participant_p(test)
                )
    return Table(
        "Direct tests",
        "Whether two groups differ, in their density maps and in their scanpaths.",
        pd.DataFrame(rows),
        [
            *PAIR_COLUMNS,
            Column("metric", "Metric"),
            Column("estimate", "Against random groups", amount),
            Column("z", "z", "+.2f"),
            *PARTICIPANT_COLUMNS,
        ],
        [
            "For maps: the two groups' agreement minus that of random groups of their sizes. For scanpaths: "
            "the score between the groups minus that within them, again less that of random groups. "
            "Groups that differ fall on the side away from the arrow.",
            EXACT_DTW,
            *star_notes(*(tests[tests["kind"] == "difference"] for _, tests, _ in axes)),
        ],
        panels="axis",
    )


def _scanpath_table(
    label: str, which: str, scores: Sequence[str], means: pd.DataFrame, tests: pd.DataFrame, facts: Facts
) -> Table:
    rows = []
    for a, b in [*((group, group) for group in facts.groups), *group_pairs(facts)]:
        values = paired_by_stimulus(means, a, b)[list(scores)]
        found = {
            score: lookup.overall(tests, score) if a == b else lookup.difference(tests, score, a, b)
            for score in scores
        }
        rows.append(
            {
                "pair": f"{a}-{b}",
                **values.mean(),
                "kind": "within" if a == b else "between",
                "group_a": a,
                "group_b": b,
                "stimuli": len(values),
                **values.std().add_suffix("_sd"),
                **_p_columns(found),
            }
        )
    return Table(
        label,
        f"Similarity of two people's scanpaths {which}: means over the pictures.",
        pd.DataFrame(rows),
        [
            *PAIR_COLUMNS,
            *(Column(score, with_arrow(score), amount, f"{score}_p_adjusted") for score in scores),
        ],
        [
            f"Arrows point to more similar scanpaths. MM is MultiMatch. {EXACT_DTW}",
            "Within groups, stars say that the groups differ in cohesion. Between two groups, they say that "
            "people are less like the other group than like their own.",
            *star_notes(tests[tests["anchor"].isna()]),
        ],
        panels="kind",
        panel_titles={"within": "Within a group", "between": "Between groups"},
    )


def _p_columns(tests: dict[str, pd.Series]) -> dict[str, float]:
    return {key: p for name, test in tests.items() for key, p in participant_p(test, f"{name}_").items()}
