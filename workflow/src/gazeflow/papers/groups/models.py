"""The audit of saliency models, which the paper names as its next step: whose gaze does a model predict?"""

import pandas as pd

from gazeflow.inference import lookup
from gazeflow.inference.labels import LOWER_IS_CLOSER
from gazeflow.papers.groups.layout import PARTICIPANT_COLUMNS, amount, participant_p, star_notes, with_arrow
from gazeflow.papers.groups.samples import VIEWER, group_pairs, person_means
from gazeflow.significance import ALPHA
from gazeflow.spatial.names import METRICS
from gazeflow.study.facts import Facts
from gazeflow.study.model_maps import BASELINE
from gazeflow.tables.table import Column, Table
from gazeflow.trials import in_groups


def measure_name(model: str, metric: str) -> str:
    return f"{model}: {metric}"


def column_per_measure(people: pd.DataFrame) -> pd.DataFrame:
    """A column for each model and metric, but for the baseline's IG, which is zero by definition."""
    wide = people.pivot(index=VIEWER, columns="model", values=list(METRICS))
    wide.columns = [measure_name(model, metric) for metric, model in wide.columns]
    return wide.drop(columns=measure_name(BASELINE, "ig")).reset_index()


def score_table(
    people: pd.DataFrame, groups: pd.DataFrame, participants: pd.DataFrame, tests: pd.DataFrame | None = None
) -> Table:
    rows = []
    for model, scores in in_groups(people, participants).groupby("model", sort=False):
        pooled = groups[groups["model"] == model].groupby("group")[list(METRICS)].mean().add_suffix("_pooled")
        members = person_means(scores, list(METRICS)).groupby("group")
        means = (
            members[list(METRICS)]
            .mean()
            .join(pooled)
            .assign(model=model, participants=members["nss"].count())
        )
        if tests is not None:
            for metric in METRICS:
                means = means.assign(
                    **participant_p(lookup.overall(tests, measure_name(model, metric)), f"{metric}_")
                )
        rows.append(means.reset_index())
    frame, keys = pd.concat(rows, ignore_index=True), ["model", "group", "participants"]
    starred = {} if tests is None else {metric: f"{metric}_p_adjusted" for metric in METRICS}
    return Table(
        "Model audit",
        "How well each saliency model predicts each group's fixations: means over the pictures.",
        frame[[*keys, *frame.columns.drop(keys)]],
        [
            Column("group", "Group"),
            Column("participants", "n", "d"),
            *(Column(name, with_arrow(name), ".3f", starred.get(name), "Mean of people") for name in METRICS),
            *(Column(f"{name}_pooled", with_arrow(name), ".3f", span="Pooled fixations") for name in METRICS),
        ],
        [
            "Arrows point to better predictions. Maps are scored on the whole screen, and IG is in bits "
            "above the centre prior. Compare groups by the mean of people: pooled CC, SIM and KL improve "
            "with a group's size.",
            *(
                []
                if tests is None
                else ["A star says that the score differs between groups.", *star_notes(tests)]
            ),
        ],
        panels="model",
    )


def whose_gaze(people: pd.DataFrame, tests: pd.DataFrame, facts: Facts) -> Table:
    rows = []
    for model in people["model"].unique():
        for metric in [metric for metric in METRICS if (model, metric) != (BASELINE, "ig")]:
            for a, b in group_pairs(facts):
                test = lookup.pair(tests, measure_name(model, metric), a, b)
                better = a if (test["estimate"] < 0) == (metric in LOWER_IS_CLOSER) else b
                rows.append(
                    {
                        "model": model,
                        "metric": METRICS[metric],
                        "group_a": a,
                        "group_b": b,
                        **test[["estimate", "ci_low", "ci_high", "effect_size"]],
                        **participant_p(test),
                        "predicted_better": better if test["p_adjusted"] < ALPHA else None,
                    }
                )
    return Table(
        "Model tests",
        "Whose gaze each saliency model predicts better: differences between the groups' per-person scores.",
        pd.DataFrame(rows),
        [
            Column("metric", "Metric"),
            Column("group_a", "Group a"),
            Column("group_b", "Group b"),
            Column("estimate", "a − b", amount),
            Column("ci_low", "from", amount, span="95% interval"),
            Column("ci_high", "to", amount, span="95% interval"),
            Column("effect_size", "Hedges' g", "+.2f"),
            *PARTICIPANT_COLUMNS,
            Column("predicted_better", "Predicted better"),
        ],
        [
            "Each person is scored alone, so a group's size does not bias the test. All models and metrics "
            "are one family, and a group is named only at an adjusted p < .05. Lower is better for KL.",
            *star_notes(tests),
        ],
        panels="model",
    )
