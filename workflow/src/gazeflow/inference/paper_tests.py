"""The `groups` paper's tests under many labellings at once. Each gives p as (draws, measures)."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.special import chdtrc, stdtr

from gazeflow.inference.moments import Moments, membership
from gazeflow.ratios import ratio


def paired_t_p(differences: Iterable[np.ndarray]) -> np.ndarray:
    """Paired t over stimuli, from each one's (draws, measures) differences."""
    values = np.stack(list(differences), axis=1).astype(float)
    over_stimuli = Moments.of(values, np.ones((1, 1, values.shape[1])))
    t = ratio(over_stimuli.mean, np.sqrt(ratio(over_stimuli.variance, over_stimuli.n)))
    return 2 * stdtr(over_stimuli.n - 1, -np.abs(t))[:, 0]


def kruskal_wallis_p(values: pd.DataFrame, person: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Kruskal–Wallis over the rows of `values`, each of which takes the label of its `person`.

    The same people have a label in every draw, so the ranks are taken once.
    """
    tested = (person >= 0) & (labels[0, person] >= 0)
    ranks = values[tested].rank()
    by_person = (ranks - ranks.mean()).groupby(person[tested])
    members = membership(labels[:, by_person.size().index], tuple(range(labels.max() + 1)))
    between = ratio((members @ by_person.sum().to_numpy()) ** 2, members @ by_person.count().to_numpy())
    return chdtrc(members.shape[1] - 1, ratio(between.sum(axis=1), ranks.var().to_numpy()))
