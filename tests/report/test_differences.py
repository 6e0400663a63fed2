import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeflow.report.differences import answer_questions
from gazeflow.steps.person_tests import trial_values
from gazeflow.wording import number

USUAL = {
    "family": "features",
    "measure": "mean_duration_ms",
    "kind": "pair",
    "anchor": None,
    "stimulus": None,
}
USUAL |= {"group_a": "A", "group_b": "B", "estimate": -42.0, "ci_low": -64.0, "ci_high": -20.0}
USUAL |= {"effect_size": -1.2, "effect_name": "g", "p": 0.001, "p_adjusted": 0.003, "note": None}


def claims(*changes):
    (question,) = answer_questions(
        pd.DataFrame([USUAL | change for change in changes]), {"s": "Sun", "m": "Moon"}
    )
    return [(claim.sentence, *claim.evidence) for claim in question.claims]


def test_the_higher_group_is_named_first_and_the_signs_follow():
    assert claims({}) == [
        (
            "Fixations lasted longer in B than in A.",
            "Mean fixation duration: 42.0 ms higher (95% CI 20.0 to 64.0); Hedges' g = 1.20; adjusted p = "
            "0.003",
        )
    ]


def test_only_the_adjusted_p_counts():
    assert claims({"p": 1e-5, "p_adjusted": 0.05}, {"p_adjusted": np.nan}) == []


def test_a_lower_distance_means_more_alike():
    similarity = {"measure": "fdiss", "estimate": 0.1, "ci_low": 0.05, "ci_high": 0.15, "effect_size": 1.0}
    assert claims({"family": "scanpaths", "measure": "dtw"}, {"family": "scanpaths", **similarity}) == [
        (
            "Scanpaths were more alike within A than within B.",
            "DTW: 42.0 px lower (95% CI 20.0 to 64.0); Hedges' g = −1.20; adjusted p = 0.003",
            "FDISS: 0.100 higher (95% CI 0.050 to 0.150); Hedges' g = 1.00; adjusted p = 0.003",
        )
    ]


@pytest.mark.parametrize(("measure", "order"), [("kl", "A than those of B"), ("cc", "B than those of A")])
def test_a_focal_contrast_names_the_closer_group(measure, order):
    [(sentence, _)] = claims({"family": "maps", "kind": "focal", "anchor": "F", "measure": measure})
    assert sentence == f"The F group looked at places more like those of {order}."


def test_an_omnibus_test_speaks_only_where_no_pair_does():
    omnibus = {
        "kind": "omnibus",
        "estimate": 42.0,
        "ci_low": np.nan,
        "effect_size": 0.3,
        "effect_name": "eta2",
    }
    assert claims(omnibus, {}) == claims({})
    assert (
        claims(omnibus)[0][1]
        == "Mean fixation duration: group means span 42.0 ms; η² = 0.30; adjusted p = 0.003"
    )


def test_tests_per_picture_are_counted_and_named():
    test = {
        "family": "transitions_by_stimulus",
        "kind": "difference",
        "measure": "hellinger",
        "ci_low": np.nan,
    }
    [(sentence, evidence)] = claims(test | {"stimulus": "m"}, test | {"stimulus": "s", "p_adjusted": 0.5})
    assert sentence == "The A and B groups moved between regions in different ways on 1 of 2 pictures."
    assert evidence.startswith("Moon: ")


def test_groups_too_small_for_significance_are_said_to_be():
    people = pd.DataFrame({"participant": list("pqrs"), "group": list("AABB")})
    trials = people[["participant"]].assign(stimulus="s", trial=1, length_px=[1, 2, 100, 103])
    (question,) = answer_questions(trial_values(trials, people, "features", 999, 1), {})
    assert question.claims == [] and "out of reach" in question.limits[0]


@given(st.floats(1e-6, 1e7), st.sampled_from([1, -1]))
def test_numbers_keep_three_digits(size, sign):
    assert float(number(sign * size).replace(",", "").replace("−", "-")) == pytest.approx(
        sign * size, rel=0.0051
    )
