"""The mixed ANOVA of fixation counts and durations."""

from typing import Any

import pandas as pd

from gazeflow.inference import lookup
from gazeflow.inference.trimmed_anova import EFFECTS, partial_eta_squared, trimmed_mixed_anova
from gazeflow.papers.units.labels import MAX_LISTED
from gazeflow.papers.units.viewings import MEASURES, per_person
from gazeflow.tables.table import Column, Table, p_value
from gazeflow.trials import group_names
from gazeflow.wording import listing

PAPERS_TEST = "The paper's test"
PARTICIPANT_TEST = "Participant-level"


def anova_table(
    fixations: pd.DataFrame, participants: pd.DataFrame, features: pd.DataFrame, trim: float
) -> Table:
    """`features` holds the participant-level tests of the scanpaths' features."""
    wide = per_person(fixations).pivot(index="participant", columns="stimulus", values=list(MEASURES))
    group_of = participants.set_index("participant")["group"].dropna()
    wide = wide.reindex(group_of.index).dropna(axis=1, how="all")  # a stimulus that no group saw
    complete = wide.dropna()
    incomplete = list(wide.index.difference(complete.index))
    groups = {name: complete[group_of[complete.index] == name] for name in group_names(participants)}
    frame = pd.DataFrame([row for measure in MEASURES for row in _effects(groups, measure, features, trim)])
    columns = [
        Column("effect", "Effect"),
        Column("q", "Q", ".2f", span=PAPERS_TEST),
        Column("df1", "df₁", ".0f", span=PAPERS_TEST),
        Column("df2", "df₂", ".1f", span=PAPERS_TEST),
        Column("p", "p", p_value, span=PAPERS_TEST),
        Column("partial_eta_squared", "Partial η²", ".3f"),
        Column("p_participant", "p", p_value, span=PARTICIPANT_TEST),
        Column("p_adjusted", "Adjusted p", p_value, starred_by="p_adjusted", span=PARTICIPANT_TEST),
        *([Column("reason", "Why there is no test")] if any(frame["reason"]) else []),
    ]
    return Table(
        "",
        f"Mixed ANOVA on {trim:.0%} trimmed means: groups × stimuli.",
        frame.assign(people=len(complete), left_out=", ".join(incomplete)),
        columns,
        _notes(groups, incomplete, list(participants.loc[participants["group"].isna(), "participant"])),
        panels="measure",
        panel_titles=MEASURES,
    )


def _effects(
    groups: dict[str, pd.DataFrame], measure: str, features: pd.DataFrame, trim: float
) -> list[dict[str, Any]]:
    samples = [people[measure].to_numpy(float) for people in groups.values()]
    found, sizes = trimmed_mixed_anova(samples, trim), partial_eta_squared(samples)
    permuted = lookup.overall(features, measure)
    beside = {"group": {"p_participant": permuted["p"], "p_adjusted": permuted["p_adjusted"]}}
    return [
        {"measure": measure, "effect": effect}
        | found[effect]._asdict()
        | {"partial_eta_squared": sizes[effect]}
        | beside.get(effect, {})
        for effect in EFFECTS
    ]


def _notes(groups: dict[str, pd.DataFrame], incomplete: list[str], ungrouped: list[str]) -> list[str]:
    sizes = ", ".join(f"{name} {len(people)}" for name, people in groups.items())
    return [
        f"The ANOVA needs people with a kept trial of every stimulus: {sizes}."
        + (f" Left out for a missing trial: {listing(incomplete, MAX_LISTED)}." if incomplete else "")
        + (f" Left out for having no group: {listing(ungrouped, MAX_LISTED)}." if ungrouped else ""),
        "Partial η² is from the untrimmed data. Where a group has hardly more people than there are "
        "stimuli, the tests of stimulus and interaction reject too often.",
        "The participant-level test permutes the group labels, keeps people with missing trials, and is "
        "adjusted over the scanpaths' features. * <.05, ** <.01, *** <.001.",
    ]
