"""The channel from each state to the next."""

import numpy as np
import pandas as pd

from gazeflow import seeds
from gazeflow.channels.chains import WITHIN_STIMULUS, Chain
from gazeflow.channels.exact_tests import independence_test
from gazeflow.channels.information import channel_measures
from gazeflow.ratios import ratio
from gazeflow.study.settings.channels import Weighting


def measures(chain: Chain, weighting: Weighting, shuffles: int, seed: int) -> pd.DataFrame:
    """One row per unit. The test compares the observed counts' I(X;Y), whatever the weighting."""
    values = channel_measures(_counts(chain), weighting)
    rng = seeds.generator(seed, "independence", chain.channel, chain.stimulus)
    excess, p = independence_test(chain.states, chain.pools, shuffles, rng)
    return values.assign(mi_excess=excess, p=p, reason=values.pop("reason"))


def matrices(chain: Chain) -> pd.DataFrame:
    """One row per cell; for trials, whose matrices are mostly empty, only the cells that occur."""
    counts, units = _counts(chain), chain.pools.units
    listed = (counts > 0) | (units["level"] != "trial").to_numpy()[:, None, None]
    if chain.stimulus:
        listed &= units["level"].isin(WITHIN_STIMULUS).to_numpy()[:, None, None] & counts.any()
    unit, before, after = np.nonzero(listed)
    names = pd.Index(chain.states.names)
    leaving = counts.sum(axis=2)[unit, before]
    cells = units.iloc[unit].reset_index(drop=True)
    cells.insert(0, "channel", chain.channel)
    return cells.assign(
        from_state=names[before],
        to_state=names[after],
        count=counts[listed],
        probability=ratio(counts[listed], leaving),
    )


def _counts(chain: Chain) -> np.ndarray:
    return chain.pools.transition_counts(chain.states.codes, len(chain.states.names))
