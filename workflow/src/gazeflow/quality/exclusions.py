"""Numbers the trials, and decides which are kept."""

import numpy as np
import pandas as pd

from gazeflow.errors import InputError
from gazeflow.quality.ids import match_ids
from gazeflow.study.recording_files import natural_order
from gazeflow.study.settings.quality import Quality
from gazeflow.trials import TRIAL
from gazeflow.wording import quoted

BY_NAME = "excluded in the study file"
LOW_VALIDITY = "too little valid gaze"
FEW_FIXATIONS = "too few fixations"
NO_FIXATIONS = "no fixations"
CAUSES = (BY_NAME, LOW_VALIDITY, NO_FIXATIONS, FEW_FIXATIONS)
"""A trial's `reason` is one of these, then a colon and the details."""


def judge_trials(tracking: pd.DataFrame, stimuli: list[str], quality: Quality) -> pd.DataFrame:
    """The viewings of `stimuli` as numbered trials, with `included` and the `reason` against."""
    named = _named_participants(tracking, quality)
    trials = _numbered(tracking[tracking["stimulus"].isin(stimuli)]).drop(columns="group")
    reasons = [_reason(trial, quality, named) for trial in trials.to_dict("records")]
    trials = trials.assign(
        included=[reason is None for reason in reasons], reason=pd.array(reasons, dtype="string")
    )
    trials = trials[[*TRIAL, *trials.columns.drop(TRIAL)]]
    return trials.sort_values(["stimulus", "participant", "trial"], ignore_index=True)


def causes(trials: pd.DataFrame) -> pd.Series:
    """Each trial's reason without its details."""
    return trials["reason"].str.replace(r":.*", "", regex=True)


def check_some_kept(trials: pd.DataFrame) -> None:
    if trials["included"].any():
        return
    examples = trials.groupby(causes(trials))["reason"].agg(["size", "first"])
    lines = "".join(f"\n  {size} × like this: {first}" for size, first in examples.itertuples(index=False))
    raise InputError(
        f"No trial is left to analyse; quality/trials.csv lists all {len(trials)}.{lines}\n"
        "Check the exports with `gazeflow inspect`, then `screen` and `fixations` in the study file. "
        "If the data are as expected, lower quality.min_valid_share or quality.min_fixations."
    )


def _named_participants(tracking: pd.DataFrame, quality: Quality) -> set[str]:
    recorded = sorted(tracking["participant"].unique())
    matches = match_ids(quality.exclude_participants, recorded, "quality.exclude_participants")
    if unknown := [name for name in quality.exclude_participants if name not in matches]:
        raise InputError(
            f"quality.exclude_participants: there is no recording of {quoted(unknown)}. "
            f"Correct or remove the id. The exports hold {quoted(recorded)}."
        )
    return set(matches.values())


def _numbered(viewings: pd.DataFrame) -> pd.DataFrame:
    """A table's own numbers stand where they tell a person's viewings of a stimulus apart."""
    file_order = {
        name: rank for rank, name in enumerate(sorted(viewings["file"].unique(), key=natural_order))
    }
    ordered = viewings.iloc[np.lexsort((viewings["viewing"], viewings["file"].map(file_order)))]
    own = ordered.astype({"trial": float}).groupby(["participant", "stimulus"])["trial"]
    distinct = own.transform("nunique") == own.transform("size")
    return ordered.assign(
        trial=ordered["trial"].astype(float).where(distinct, own.cumcount() + 1).astype(int)
    )


def _reason(trial: dict, quality: Quality, named: set[str]) -> str | None:
    if trial["participant"] in named:
        return f"{BY_NAME}: quality.exclude_participants"
    share = trial["valid_share"]
    if pd.notna(share) and share < quality.min_valid_share - 1e-12:
        percent = int(share * 1000) / 10  # rounded down, so that it never reads as the limit itself
        return f"{LOW_VALIDITY}: {percent:g}% of the time, under min_valid_share of {quality.min_valid_share}"
    if trial["fixations"] == 0:
        return f"{NO_FIXATIONS}: {_why_none(trial)}"
    if trial["fixations"] < quality.min_fixations:
        return f"{FEW_FIXATIONS}: {trial['fixations']:g}, under min_fixations of {quality.min_fixations}"
    return None


def _why_none(trial: dict) -> str:
    if pd.notna(dropped := trial["fixations_dropped"]) and dropped > 0:
        return f"all {dropped:g} were too short, too long or without a position (are times in ms?)"
    if trial["method"] == "vendor":
        return "the export lists none for this trial"
    if not trial["valid_samples"] > 0:
        return "no sample has valid gaze"
    return (
        f"gaze never stayed within the {trial['method']} detector's threshold for long enough "
        f"(noise {trial['precision_deg']:.2g}° at {trial['rate_hz']:.4g} Hz; is the threshold too low, "
        "or the screen's size or the unit of time wrong?)"
    )
