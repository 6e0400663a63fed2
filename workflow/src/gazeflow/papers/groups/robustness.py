"""Table S6: the main results again, from fixations detected at a stricter and a looser threshold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gazeflow.inference import lookup
from gazeflow.papers.groups.contrasts import paired_contrast
from gazeflow.papers.groups.layout import amount
from gazeflow.papers.groups.samples import focal_triples, group_pairs, paired_by_stimulus, scanpaths
from gazeflow.significance import ALPHA
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Column, Table

VARIANTS = ("strict", "main", "loose")
MEASURED, CONCLUDED = "Results", "Conclusions"

Row = tuple[str, str, Any]
"""The panel, the quantity and its value."""


@dataclass(frozen=True)
class AtThreshold:
    """What one threshold gave."""

    paths: pd.DataFrame
    means: pd.DataFrame
    feature_tests: pd.DataFrame
    scanpath_tests: pd.DataFrame

    def rows(self, facts: Facts) -> Iterator[Row]:
        yield MEASURED, "Fixations / scanpath", self.paths["fixations"].mean()
        durations = self.paths.groupby("group")["mean_duration_ms"].mean().reindex(facts.groups)
        yield from ((MEASURED, f"Duration, {group} (ms)", value) for group, value in durations.items())
        yield CONCLUDED, "Shortest fixations", durations.sort_values(kind="stable").index[0]
        yield from _tested(
            "Groups differ in duration", lookup.overall(self.feature_tests, "mean_duration_ms")
        )
        cohesion = pd.Series({group: self._fdiss(group, group).mean() for group in facts.groups})
        yield from ((MEASURED, f"Cohesion, {group}", value) for group, value in cohesion.items())
        yield (
            CONCLUDED,
            "Order of cohesion",
            " > ".join((-cohesion.dropna()).sort_values(kind="stable").index),
        )
        yield from _tested("Groups differ in cohesion", lookup.overall(self.scanpath_tests, "fdiss"))
        for a, b in group_pairs(facts):
            if not facts.has("focal") or facts.focal in (a, b):
                yield MEASURED, f"FDISS, {a} with {b}", self._fdiss(a, b).mean()
            if not facts.has("focal"):
                yield from _tested(
                    f"{a} and {b} differ", lookup.difference(self.scanpath_tests, "fdiss", a, b)
                )
        for triple in focal_triples(facts):
            yield from self._contrast(*triple)

    def _contrast(self, focal: str, a: str, b: str) -> Iterator[Row]:
        test = lookup.closer(self.scanpath_tests, "fdiss", focal, a, b)
        paper = paired_contrast(self._fdiss(focal, a), self._fdiss(focal, b), test)
        name = f"Contrast ({focal} with {a}) − ({focal} with {b})"
        yield MEASURED, f"{name}: d", paper["cohens_d"]
        yield MEASURED, f"{name}: paper's p", paper["p"]
        yield (
            CONCLUDED,
            f"Of {a} and {b}, {focal} is closer to",
            a if paper["diff"] > 0 else b if paper["diff"] < 0 else None,
        )
        yield from _tested(name, test)

    def _fdiss(self, first: str, second: str) -> pd.Series:
        return paired_by_stimulus(self.means, first, second)["fdiss"]


def tableS6(
    detectors: list[dict[str, Any]],
    features: list[pd.DataFrame],
    means: list[pd.DataFrame],
    feature_tests: list[pd.DataFrame],
    scanpath_tests: list[pd.DataFrame],
    participants: pd.DataFrame,
    facts: Facts,
) -> Table:
    """Each list has an entry for each of `VARIANTS`."""
    labels = [detector["threshold_label"] for detector in detectors]
    keys = list(map(_column_key, labels))
    paths = [scanpaths(frame, participants) for frame in features]
    detections = map(AtThreshold, paths, means, feature_tests, scanpath_tests)
    rows = []
    for found in zip(*(detection.rows(facts) for detection in detections), strict=True):
        (panel, quantity, _), values = found[0], [value for *_, value in found]
        survives = _yes_or_no(len(set(values)) == 1) if panel == CONCLUDED and all(values) else None
        rows.append([quantity, *values, survives, panel])
    rows.sort(key=lambda row: row[-1] == CONCLUDED)
    return Table(
        "Table S6",
        "The main results at 2/3 and 4/3 of the detector's threshold, and whether each conclusion survives.",
        pd.DataFrame(rows, columns=["quantity", *keys, "survives", "panel"]),
        [
            Column("quantity", "Quantity"),
            *(
                Column(key, f"{label} ({variant})", amount)
                for key, label, variant in zip(keys, labels, VARIANTS, strict=True)
            ),
            Column("survives", "Survives"),
        ],
        [
            "Fixations are detected again at each threshold. Cohesion is the mean FDISS within a group. d "
            "and the paper's p come from a paired t-test over pictures; the other p-values are "
            "participant-level.",
            "A conclusion survives if it is the same at all three thresholds. An order says nothing about "
            "people in general unless the test below it holds too.",
        ],
        panels="panel",
    )


def _tested(claim: str, test: pd.Series) -> Iterator[Row]:
    yield MEASURED, f"{claim}: p", test["p"]
    yield MEASURED, f"{claim}: adjusted p", test["p_adjusted"]
    verdict = None if pd.isna(test["p_adjusted"]) else _yes_or_no(test["p_adjusted"] < ALPHA)
    yield CONCLUDED, f"{claim}: adjusted p < .05", verdict


def _yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


def _column_key(threshold_label: str) -> str:
    """As in the paper, "90 px" heads the column px90. Of several thresholds, the first names it."""
    first = threshold_label.split(" or ")[0]
    return re.sub(r"([\d.]+) ?(.*)", r"\2\1", first).replace("°", "deg").replace("/", "_")
