"""The statistics that the paper's sections 3 to 5 quote outside its tables."""

from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from gazeflow.inference import lookup
from gazeflow.papers.groups.layout import EXACT_DTW, FEATURE_ROWS, SCORE_ROWS, participant_p, star_notes
from gazeflow.papers.groups.samples import (
    VIEWER,
    focal_triples,
    group_pairs,
    on_shared_stimuli,
    paired_by_stimulus,
    scanpaths,
)
from gazeflow.papers.groups.statements import EVERYONE, Statement, rank_tests, statement, statement_table
from gazeflow.scanpaths.scores import MAIN_SCORES
from gazeflow.significance import ALPHA
from gazeflow.spatial.names import METRICS
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Table


def text(
    trials: pd.DataFrame,
    features: pd.DataFrame,
    directed: pd.DataFrame,
    means: pd.DataFrame,
    participants: pd.DataFrame,
    feature_tests: pd.DataFrame,
    scanpath_tests: pd.DataFrame,
    facts: Facts,
) -> Table:
    one_way = directed.rename(columns={"source": "group_a", "target": "group_b"})  # CC is symmetric
    sections = {
        "Data (sections 3 and 4)": [*_counts(features.merge(participants), means), *_vendor_labels(trials)],
        "Density maps (section 5.1)": [
            *_predictability(directed),
            *_closest_pair(one_way, "cc", "CC", facts),
        ],
        "Features (section 5.2)": _features(scanpaths(features, participants), feature_tests, facts),
        "Scanpaths (section 5.3)": [
            *_cohesion(means, scanpath_tests, facts),
            *_closest_pair(means, "fdiss", "FDISS", facts),
            *_focal_counts(means, scanpath_tests, facts),
        ],
    }
    notes = ["A count of pictures is out of n. Everyone includes people without a group.", EXACT_DTW]
    if not facts.has("focal"):
        notes.append(f"No counts for a focal group. {facts.unmet['focal']}")
    return statement_table(
        "Text, sections 3 to 5",
        "The size of the data, and the orderings and effect sizes behind the comparison of groups.",
        sections,
        [*notes, *star_notes(feature_tests, scanpath_tests)],
    )


def _counts(features: pd.DataFrame, means: pd.DataFrame) -> Iterator[Statement]:
    for group, trials in [(EVERYONE, features), *features.groupby("group")]:
        yield statement("Participants", group, trials["participant"].nunique())
        yield statement("Scanpaths", group, len(trials))
        yield statement("Fixations", group, trials["fixations"].sum())
    seen = features.groupby(VIEWER)[["fixations", "total_dwell_ms"]].mean()
    yield statement("Pictures", EVERYONE, features["stimulus"].nunique())
    yield statement("Fixations per scanpath", EVERYONE, seen["fixations"].mean())
    yield statement(
        "Mean fixation duration (ms)", EVERYONE, seen["total_dwell_ms"].sum() / seen["fixations"].sum()
    )
    yield statement("Pairs of scanpaths compared", "all groups", means["pairs"].sum())


def _vendor_labels(trials: pd.DataFrame) -> Iterator[Statement]:
    labelled = trials.dropna(subset="vendor_fixation_samples")
    if valid := labelled["valid_samples"].sum():
        outside = 1 - labelled["vendor_fixation_samples"].sum() / valid
        yield statement(
            "Valid samples outside the tracker's own fixations (%)", EVERYONE, 100 * outside, valid
        )


def _predictability(directed: pd.DataFrame) -> Iterator[Statement]:
    for role, wording in (("target", "predicted by"), ("source", "predicting")):
        for group, auc in directed.groupby(role)["auc"].mean().items():
            yield statement(f"{METRICS['auc']}, {wording} the other groups", group, auc)


def _closest_pair(scores: pd.DataFrame, measure: str, label: str, facts: Facts) -> Iterator[Statement]:
    """On how many pictures each pair of groups scores above all other pairs."""
    if len(facts.groups) < 3:
        return
    pairs = group_pairs(facts)
    by_pair = pd.concat([paired_by_stimulus(scores, *pair)[measure] for pair in pairs], axis=1).dropna()
    wins = (by_pair.rank(axis=1, ascending=False, method="max") == 1).sum()
    for (a, b), count in zip(pairs, wins, strict=True):
        yield statement(
            f"Pictures where this pair has the highest {label}", f"{a} with {b}", count, len(by_pair)
        )


def _features(paths: pd.DataFrame, tests: pd.DataFrame, facts: Facts) -> Iterator[Statement]:
    rows = [
        row
        for feature, label in FEATURE_ROWS.items()
        for row in rank_tests(label, paths, feature, tests, facts.groups, pairs=False)
    ]
    yield from rows
    for key, name, level in (
        ("p", "the paper's", ALPHA),
        ("p", "the paper's", 0.001),
        ("p_adjusted", "an adjusted", ALPHA),
    ):
        count = sum(row[key] < level for row in rows)
        yield statement(f"Features that differ at {name} p < {level}", "all groups", count, len(rows))


def _cohesion(means: pd.DataFrame, tests: pd.DataFrame, facts: Facts) -> Iterator[Statement]:
    for score in MAIN_SCORES:
        within = {group: paired_by_stimulus(means, group, group)[score] for group in facts.groups}
        for a, b in combinations(facts.groups, 2):
            gaps, ours = (within[a] - within[b]).dropna(), participant_p(lookup.pair(tests, score, a, b))
            yield statement(
                f"Difference in cohesion, {SCORE_ROWS[score]}", f"{a} − {b}", gaps.mean(), len(gaps), **ours
            )


def _focal_counts(means: pd.DataFrame, tests: pd.DataFrame, facts: Facts) -> Iterator[Statement]:
    for focal, *others in focal_triples(facts):
        for a, b in (others, others[::-1]):
            with_a, with_b = on_shared_stimuli(
                *(paired_by_stimulus(means, focal, group)["fdiss"] for group in (a, b))
            )
            ours = participant_p(lookup.closer(tests, "fdiss", focal, a, b))
            quantity = f"Pictures where FDISS with {focal} is ordered so"
            yield statement(quantity, f"{a} > {b}", (with_a > with_b).sum(), len(with_a), **ours)
