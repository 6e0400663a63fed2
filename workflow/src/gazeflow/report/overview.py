"""Who and what was analysed or left out, and what a reader should know before trusting the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.quality.coordinates import PERCENTILES
from gazeflow.quality.exclusions import CAUSES
from gazeflow.wording import counted, joined, number

NOUNS = {"participants": "participant", "groups": "group", "stimuli": "stimulus", "trials": "trial"}
LOW_ON_PICTURE_SHARE = 0.5


@dataclass(frozen=True)
class Count:
    label: str
    analysed: int
    of: int | None = None


def counts(people: pd.DataFrame, trials: pd.DataFrame, fixations: pd.DataFrame) -> dict[str, Count]:
    tallies = [
        Count("participants", int((people["kept_trials"] > 0).sum()), int(people["recorded"].sum())),
        Count("pictures", fixations["stimulus"].nunique(), trials["stimulus"].nunique()),
        Count("trials", int(trials["included"].sum()), len(trials)),
        Count("fixations", len(fixations)),
    ]
    return {count.label: count for count in tallies}


def omissions(left_out: pd.DataFrame) -> Iterator[str]:
    """The people, groups, stimuli and trials that were left out; lost samples have a table."""
    for (what, reason), rows in left_out[left_out["what"].isin(list(NOUNS))].groupby(
        ["what", "reason"], sort=False
    ):
        which = joined(rows["which"], 8)
        if reason in CAUSES:
            which = f"{'participant' if len(rows) == 1 else 'participants'} {which}"
        yield f"{counted(rows['count'].sum(), NOUNS[what], what)}: {reason} ({which})."


def tracking_caution(tracking: pd.DataFrame, groups: list[str]) -> str | None:
    """What to say beside a difference in durations, where the groups were not tracked equally well."""
    forms = {
        "precision_deg": ("noise", 1, "°"),
        "lost_share": ("data loss", 100, "%"),
        "rate_hz": ("sampling rate", 1, " Hz"),
    }
    differences = []
    for measure, (name, factor, unit) in forms.items():
        rows = tracking[
            (tracking["measure"] == measure) & tracking["groups_differ"] & tracking["group"].isin(groups)
        ]
        if len(rows):
            ends = rows.sort_values("median").iloc[[0, -1]].itertuples()
            low, high = (f"{number(factor * row.median)}{unit} in {row.group}" for row in ends)
            differences.append(f"{name} (medians from {low} to {high})")
    if not differences:
        return None
    return (
        f"The groups differ in {joined(differences)}. Poor tracking splits and shortens fixations, so a "
        "difference in their number or duration may come from the recording rather than the eyes."
    )


def doubts(pictures: Pictures, trials: pd.DataFrame, fixations: pd.DataFrame) -> Iterator[str]:
    guesses = {
        "assumed": "centred on the screen, or at the image file's size",
        "screen": "the whole screen",
    }
    for placed_by, guess in guesses.items():
        if titles := [picture.title for picture in pictures.all if picture.placed_by == placed_by]:
            yield (
                f"The place of {counted(len(titles), 'picture')} was assumed to be {guess} "
                f"({joined(titles, 5)}). If that is wrong, give the place in the stimuli sheet."
            )
    share = fixations.groupby("stimulus")["on_picture"].mean()
    if missed := [pictures[stimulus].title for stimulus in share.index[share < LOW_ON_PICTURE_SHARE]]:
        yield f"Most fixations miss the picture in {joined(missed, 5)}. Check its place in the stimuli sheet."
    kept = trials[trials["included"]]
    copies = kept[kept.duplicated(["stimulus", "fixations", *PERCENTILES], keep=False)]
    if len(copies):
        yield (
            f"{counted(len(copies), 'trial')} (of {joined(copies['participant'].unique(), 5)}) have exactly "
            "the same gaze as another, and all were analysed. If an export was copied, remove the copy."
        )
