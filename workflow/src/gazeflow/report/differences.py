"""Says in plain sentences which group differences hold. Only adjusted participant-level p-values count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gazeflow.channels.names import CHANNELS
from gazeflow.inference import lookup
from gazeflow.inference.labels import LOWER_IS_CLOSER
from gazeflow.low_level.per_trial import MEASURES
from gazeflow.report.sentences import sentence_form
from gazeflow.scanpaths.scores import FEATURES, SCORES
from gazeflow.significance import ALPHA
from gazeflow.spatial.names import METRICS
from gazeflow.tables.table import p_equals
from gazeflow.wording import counted, joined, number

QUESTIONS = {
    "features": "Fixations and saccades",
    "maps": "Where groups look",
    "clusters": "Regions of single pictures",
    "congruency": "Agreement on where to look",
    "scanpaths": "Similarity of scanpaths",
    "transitions": "Moves between regions",
    "low_level": "Centre, colour and pupil",
    "channels": "Predictability of gaze",
}
AT_OTHER_CELL_SIZES = ("hellinger_small", "hellinger_large")
ABOUT_DURATIONS = (
    "fixations",
    "mean_duration_ms",
    "total_dwell_ms",
    "interval_ms",
    "mm_duration",
    "duration",
)
EFFECTS = {"g": "Hedges' g", "eta2": "η²"}
MAX_PICTURES_NAMED = 12


@dataclass(frozen=True)
class Claim:
    sentence: str
    evidence: list[str]
    about_durations: bool


@dataclass(frozen=True)
class Question:
    title: str
    tests: int
    held: int
    claims: list[Claim]
    limits: list[str]
    """Why some of its tests could not have found a difference."""


def answer_questions(tests: pd.DataFrame, titles: dict[str, str]) -> list[Question]:
    """One for each family of `tests`. `titles` names the stimuli."""
    tests = tests[~tests["measure"].isin(AT_OTHER_CELL_SIZES)]
    tests = tests.assign(family=tests["family"].str.removesuffix("_by_stimulus"))
    by_family = {str(family): rows for family, rows in tests.groupby("family")}
    return [
        _question(family, by_family[family], titles)
        for family in {**QUESTIONS, **by_family}
        if family in by_family
    ]


def _question(family: str, tests: pd.DataFrame, titles: dict[str, str]) -> Question:
    held = tests[tests["p_adjusted"] < ALPHA]
    explained = held["measure"].isin(held.loc[held["kind"] == "pair", "measure"]) & (
        held["kind"] == "omnibus"
    )
    rows = [_oriented(row) for row in held[~explained].to_dict("records")]
    title = QUESTIONS.get(family, family.replace("_", " ").capitalize())
    notes = tests["note"].value_counts(sort=False).sort_index()
    limits = [f"{count} of {counted(len(tests), 'test')}: {note}" for note, count in notes.items()]
    return Question(title, len(tests), len(held), list(_claims(rows, titles)), limits)


def _oriented(test: dict[Any, Any]) -> dict[str, Any]:
    """The test with `first` and `second` for its groups, and its signs turned to match."""
    kind = "focal" if test["kind"] == "ordering" else test["kind"]
    turned = kind in ("pair", "focal") and (test["estimate"] < 0) != (test["measure"] in LOWER_IS_CLOSER)
    groups = [test["group_a"], test["group_b"]]
    first, second = groups[::-1] if turned else groups
    return test | (lookup.turned(test) if turned else {}) | {"kind": kind, "first": first, "second": second}


def _claims(tests: list[dict[str, Any]], titles: dict[str, str]) -> Iterator[Claim]:
    """Tests that come to the same sentence are its evidence together."""
    by_sentence: dict[tuple[str, bool], list[dict[str, Any]]] = {}
    for test in tests:
        by_sentence.setdefault((_sentence(test, ""), pd.notna(test["stimulus"])), []).append(test)
    for (sentence, per_picture), alike in by_sentence.items():
        evidence = [_evidence(test, _name_and_unit(test)[0]) for test in alike]
        if per_picture:
            alike.sort(key=lambda test: (test["p_adjusted"], -abs(test["effect_size"])))
            sentence = _sentence(alike[0], f" on {len(alike)} of {counted(len(titles), 'picture')}")
            evidence = [_evidence(test, titles[test["stimulus"]]) for test in alike[:MAX_PICTURES_NAMED]]
            if rest := [titles[test["stimulus"]] for test in alike[MAX_PICTURES_NAMED:]]:
                evidence.append(f"Also on {joined(rest)}.")
        yield Claim(sentence, evidence, any(test["measure"] in ABOUT_DURATIONS for test in alike))


def _sentence(test: dict[str, Any], where: str) -> str:
    form = sentence_form(test["family"], test["kind"], test["measure"])
    return form.format(**test | {"measure": _name_and_unit(test)[0], "where": where})


def _evidence(test: dict[str, Any], subject: str) -> str:
    estimate, unit = test["estimate"], _name_and_unit(test)[1]
    size = f"{number(abs(estimate))}{unit}"
    direction = "higher" if estimate > 0 else "lower"
    if test["kind"] == "omnibus":
        amount = f"group means span {size}"
    elif test["kind"] == "difference":
        measure = f"{_name_and_unit(test)[0]} " if pd.notna(test["stimulus"]) else ""
        amount = f"{measure}{size} {direction} than between random groups"
    else:
        amount = f"{size} {direction}"
    if pd.notna(test["ci_low"]):
        low, high = sorted(test[end] * (1 if estimate > 0 else -1) for end in ("ci_low", "ci_high"))
        amount += f" (95% CI {number(low, estimate)} to {number(high, estimate)})"
    effect = f"{EFFECTS.get(test['effect_name'], test['effect_name'])} = {test['effect_size']:.2f}"
    facts = [amount, effect.replace("-", "−"), f"adjusted {p_equals(test['p_adjusted'])}"]
    if pd.isna(test["effect_size"]):
        del facts[1]
    return f"{subject}: {'; '.join(facts)}"


def _name_and_unit(test: dict[str, Any]) -> tuple[str, str]:
    measure = test["measure"]
    if test["family"] == "channels":
        return f"Information in the channel “{CHANNELS.get(measure, measure)}”", " bits"
    labels = METRICS | SCORES | FEATURES | MEASURES
    labels |= {
        "hellinger": "Hellinger distance",
        "fixations": "Fixation count",
        "pupil": "Pupil size",
    }
    label = labels.get(measure, measure.replace("_", " ").capitalize())
    if with_unit := re.fullmatch(r"(.*) \((ms|px|°)\)", label):
        return with_unit[1], with_unit[2] if with_unit[2] == "°" else f" {with_unit[2]}"
    return label, ""
