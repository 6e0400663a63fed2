"""The measures of an information channel, in bits, for a stack of count matrices (matrix, from, to)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gazeflow.entropy import entropy
from gazeflow.ratios import normalised
from gazeflow.study.settings.channels import Weighting

SQUARINGS = 40  # 10¹² steps of the chain
ROUNDING_BITS = 1e-13
NO_TRANSITIONS = "no two states in a row"
NO_CYCLE = "no state recurs, so there is no stationary distribution"
ONE_STATE = "H(X) is zero, so I / H(X) is undefined"


def persistence_bound(alpha: ArrayLike, states: ArrayLike) -> np.ndarray:
    """Proposition 1: the largest H(Y|X) of a chain that stays in its state with probability `alpha`."""
    stay = np.clip(alpha, 0, 1)
    others = np.maximum(np.subtract(states, 1), 1)
    return entropy(np.stack([stay, 1 - stay], axis=-1)) + (1 - stay) * np.log2(others)


def stationary_joint(counts: np.ndarray) -> np.ndarray:
    """The rows' probabilities weighted by the stationary distribution; zeros where no state recurs.

    Of several stationary distributions, this takes the long-run average from the observed shares.
    """
    kept = _without_dead_ends(counts)
    transitions = normalised(kept)
    # A chain that rests half of the time has the same long-run average, and converges to it.
    long_run = (transitions + np.eye(counts.shape[-1])) / 2
    for _ in range(SQUARINGS):
        long_run = normalised(long_run @ long_run)
    shares = np.einsum("ui,uij->uj", normalised(kept.sum(axis=2)), long_run)
    return normalised(shares)[:, :, None] * transitions


def _without_dead_ends(counts: np.ndarray) -> np.ndarray:
    """Drops the states that nothing follows. That can strand the states before them, so it repeats."""
    for _ in range(counts.shape[-1]):
        counts = counts * (counts.sum(axis=2) > 0)[:, None, :]
    return counts


def channel_measures(counts: np.ndarray, weighting: Weighting = "counts") -> pd.DataFrame:
    """One row per matrix, with a `reason` where a value is missing."""
    matrices, states, _ = counts.shape
    n = counts.sum(axis=(1, 2))
    joint = counts / np.maximum(n, 1)[:, None, None] if weighting == "counts" else stationary_joint(counts)
    cells, before, after = joint.reshape(matrices, -1), joint.sum(axis=2), joint.sum(axis=1)
    h_xy, h_x, h_y = (entropy(normalised(shares)) for shares in (cells, before, after))
    k_xy, k_x, k_y = (np.count_nonzero(shares, axis=1) for shares in (cells, before, after))
    # Zero must be exact, or rounding would make it negative, and decide ranks among ties.
    mi, h_y_given_x = (np.where(bits > ROUNDING_BITS, bits, 0) for bits in (h_x + h_y - h_xy, h_xy - h_x))
    alpha = np.minimum(np.trace(joint, axis1=1, axis2=2), 1)
    bound = persistence_bound(alpha, states)
    measures = pd.DataFrame(
        {
            "h_x": h_x,
            "h_y": h_y,
            "h_y_given_x": h_y_given_x,
            "h_xy": h_xy,
            "mi": mi,
            "mi_corrected": mi - (k_xy - k_x - k_y + 1) / (2 * np.maximum(n, 1) * np.log(2)),  # Miller–Madow
            "mi_normalised": mi / np.where(k_x > 1, h_x, np.nan),
            "alpha": alpha,
            "bound": bound,
            "slack": bound - h_y_given_x,
        }
    )
    measures.loc[k_xy == 0] = np.nan
    measures.insert(0, "n", n)
    measures.insert(1, "m", float(states))
    reason = np.select([n == 0, k_xy == 0, k_x == 1], [NO_TRANSITIONS, NO_CYCLE, ONE_STATE], "")
    return measures.assign(reason=pd.Series(reason).mask(reason == ""))
