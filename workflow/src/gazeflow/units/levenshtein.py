"""Edit distances between the sequences of cells that people fixated."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from gazeflow.trials import mean_over_viewings, run_starts
from gazeflow.units.grid import OUTSIDE

SUMMARY = [
    "stimulus",
    "group_a",
    "group_b",
    "pairs",
    "mean",
    "sd",
    "min",
    "max",
    "normalised_mean",
    "normalised_sd",
]


@dataclass(frozen=True)
class Distances:
    """Between the viewers of one stimulus, with NaN on the diagonal: nobody is paired with themselves."""

    stimulus: str
    people: np.ndarray
    raw: np.ndarray
    normalised: np.ndarray
    """Divided by the length of the longer sequence."""


def distances(stimulus: str, cells: pd.DataFrame) -> Distances:
    """For one stimulus's rows of the cells table. A trial that never enters the grid has no sequence.

    Two people's distance is the mean over their pairs of trials, so each person counts once.
    """
    inside = cells[cells["cell"] != OUTSIDE]
    person, people = pd.factorize(inside["participant"])
    starts = np.flatnonzero(np.diff(person, prepend=-1) | np.diff(inside["trial"], prepend=-1))
    bounds = np.append(starts, len(inside))
    # rapidfuzz is fastest on text, so each visited cell becomes one character.
    text = "".join(map(chr, pd.factorize(inside["cell"])[0]))
    sequences = [text[start:end] for start, end in pairwise(bounds)]
    raw = cdist(sequences, sequences, scorer=Levenshtein.distance, dtype=np.float64)
    normalised = raw / np.maximum.outer(np.diff(bounds), np.diff(bounds))
    owner = person[starts]
    return Distances(stimulus, np.asarray(people), _per_person(raw, owner), _per_person(normalised, owner))


def _per_person(between_trials: np.ndarray, owner: np.ndarray) -> np.ndarray:
    means = mean_over_viewings(between_trials, run_starts(owner))
    return np.where(np.eye(len(means), dtype=bool), np.nan, means)


def group_summaries(found: Distances, group_of: pd.Series, groups: list[str]) -> list[dict[str, Any]]:
    """A row of SUMMARY for each group, and for each pair of groups."""
    group = group_of.reindex(found.people)
    members = {name: np.flatnonzero(group == name) for name in groups}
    rows = []
    for first, second in combinations_with_replacement(groups, 2):
        block = np.ix_(members[first], members[second])
        once = np.less.outer(members[first], members[second]) | (first != second)
        raw, normalised = found.raw[block][once], found.normalised[block][once]
        extremes = (raw.min(), raw.max()) if len(raw) else (np.nan, np.nan)
        values = [found.stimulus, first, second, len(raw), *_moments(raw), *extremes, *_moments(normalised)]
        rows.append(dict(zip(SUMMARY, values, strict=True)))
    return rows


def _moments(values: np.ndarray) -> tuple[float, float]:
    return values.mean() if len(values) else np.nan, values.std(ddof=1) if len(values) > 1 else np.nan
