"""Mean pair scores: over the people of two groups, and over the stimuli of two people."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from gazeflow.ratios import ratio
from gazeflow.scanpaths.scores import SCORES
from gazeflow.trials import group_by_person, group_names

SIDES = ("participant_a", "participant_b")
COLUMN_TYPES = {"stimulus": str, "group_a": str, "group_b": str, "pairs": int, **dict.fromkeys(SCORES, float)}


def pair_means(pairs_by_stimulus: Iterable[pd.DataFrame], participants: pd.DataFrame) -> pd.DataFrame:
    """A row per stimulus and pair of groups (group_a ≤ group_b) that has a pair of people."""
    names = group_names(participants)
    group_of = group_by_person(participants)
    # The last code is for people without a group, whom `get_indexer` gives the index -1.
    codes = np.append(pd.Index(names).get_indexer(group_of), -1)
    rows = []
    for pairs in pairs_by_stimulus:
        a, b = (codes[group_of.index.get_indexer(pairs[side])] for side in SIDES)
        by_groups = pairs[list(SCORES)].groupby([np.minimum(a, b), np.maximum(a, b)])
        stimulus, means = pairs["stimulus"].iloc[0], by_groups.mean().to_numpy()
        for ((first, second), count), scores in zip(by_groups.size().items(), means, strict=True):
            if first >= 0:
                rows.append([stimulus, names[first], names[second], count, *scores])
    return pd.DataFrame(rows, columns=list(COLUMN_TYPES)).astype(COLUMN_TYPES)


def person_means(
    pairs_by_stimulus: Iterable[pd.DataFrame], participants: pd.DataFrame
) -> dict[str, np.ndarray]:
    """For each score, its mean over stimuli as a symmetric matrix in the order of `participants`."""
    people = pd.Index(participants["participant"])
    total, count = np.zeros((2, len(people), len(people), len(SCORES)))
    for pairs in pairs_by_stimulus:
        a, b = (people.get_indexer(pairs[side]) for side in SIDES)
        scores = pairs[list(SCORES)].to_numpy()
        total[a, b] += np.nan_to_num(scores)
        count[a, b] += ~np.isnan(scores)
    means = ratio(total, count)
    return {name: np.fmax(matrix, matrix.T) for name, matrix in zip(SCORES, means.T, strict=True)}
