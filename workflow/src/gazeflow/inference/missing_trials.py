"""Keeps a group's missing trials from passing for a difference.

Fewer viewers make a noisier map. If one group misses more trials, random groups have other numbers of
viewers than the true ones, and so other scores, even where all people look the same way.
"""

from collections.abc import Callable

import numpy as np

from gazeflow.inference.moments import mean_where_defined, membership
from gazeflow.ratios import ratio

THINNED_DRAWS = 128

OfLabels = Callable[[np.ndarray], np.ndarray]
"""Rows of labels → (draws, groups, tests). A value for a pair of groups has one entry on the middle axis."""


def scarcity(
    labels: np.ndarray, groups: tuple[int, ...], viewers: np.ndarray, per_stimulus: bool
) -> np.ndarray:
    """1 / a group's viewers, as (draws, groups, stimuli), or their mean as (draws, groups, 1).

    `viewers` is (stimuli, people), and marks who saw what.
    """
    each = ratio(1, membership(labels, groups) @ viewers.T.astype(float))
    return each if per_stimulus else mean_where_defined(np.moveaxis(each, -1, 0))[..., None]


def at_observed_scarcity(
    scores: np.ndarray, rows: np.ndarray, score: OfLabels, scarcity_of: OfLabels, rng: np.random.Generator
) -> np.ndarray:
    """Moves the `scores` under `rows` to the scarcity of the true labels. Without missing trials they stay.

    What scarcity costs is measured by thinning a random group, so a real difference cannot pass for it.
    """
    scarcities = scarcity_of(rows)
    shift = np.nan_to_num(scarcities - scarcities[0])
    if not shift.any():
        return scores
    some = slice(1, 1 + THINNED_DRAWS)
    thinned = _thinned(rows[some], rng)
    cost = np.nan_to_num(mean_where_defined(score(thinned) - scores[some]))
    step = np.nan_to_num(mean_where_defined(scarcity_of(thinned) - scarcities[some]))
    slope = np.nan_to_num(ratio((cost * step).sum(axis=0), (step**2).sum(axis=0)))
    moved = scores - slope * shift
    widening = np.nan_to_num(scarcities[0] / scarcities - 1)  # the scatter grows with scarcity, too
    return (moved + widening * np.nan_to_num(moved - mean_where_defined(moved))).astype(scores.dtype)


def _thinned(rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The rows with a third of the smallest group moved to the largest."""
    groups, sizes = np.unique(rows[0, rows[0] >= 0], return_counts=True)
    smallest, *_, largest = groups[np.argsort(sizes, kind="stable")]
    members = (rows == smallest).nonzero()[1].reshape(len(rows), -1)
    thinned = rows.copy()
    np.put_along_axis(thinned, rng.permuted(members, axis=1)[:, : sizes.min() // 3], largest, axis=1)
    return thinned
