"""One stimulus's groups compared by their maps: with each other, and each person with their own group."""

from itertools import permutations

import numpy as np
from scipy.sparse import csr_array

from gazeflow.spatial.grid import MapGrid, pooled, sparse_parts
from gazeflow.spatial.metrics import leave_one_out_scores, map_scores

PEOPLE_AT_ONCE = 4  # their maps stay in the processor's cache


def directed_scores(grid: MapGrid, counts: csr_array, groups: list[np.ndarray]) -> np.ndarray:
    """The six metrics for each (source, target) of `groups` of rows, in the order of `permutations`."""
    source, target = np.array(list(permutations(range(len(groups)), 2))).T
    group_counts = np.array([counts[members].sum(axis=0) for members in groups])
    densities = grid.density(group_counts)
    return map_scores(densities[source], densities[target], group_counts[target], grid.centre_prior)


def congruency_scores(grid: MapGrid, counts: csr_array) -> np.ndarray:
    """AUC, NSS and CC for each row of `counts`, a person, as predicted by all the other rows."""
    starts, cells, weights = everyone = sparse_parts(counts)
    total = grid.blur(pooled(everyone))[None]
    # In a binary map, a cell stays when one of several people who fixated it leaves.
    alone = weights * (np.bincount(cells)[cells] == 1) if grid.binary else weights

    def scores_from(first: int) -> np.ndarray:
        """Frees its maps, so that the next people's take the same memory."""
        some = starts[first : first + PEOPLE_AT_ONCE + 1]
        own = grid.blur((some, cells, weights))
        shares = grid.blur((some, cells, alone)) if grid.binary else own
        labels = np.zeros((1, len(own)), np.int8)
        return leave_one_out_scores(total, labels, shares, own, (some, cells, weights))[0]

    return np.concatenate([scores_from(first) for first in range(0, len(starts) - 1, PEOPLE_AT_ONCE)])


def equal_subgroups(
    members: list[np.ndarray], draws: int, rng: np.random.Generator
) -> list[list[np.ndarray]]:
    """Draws of as many people from each group as the smallest has. Everyone is drawn."""
    size = min(map(len, members))
    if size == max(map(len, members)):
        return [members]
    per_group = []
    for group in members:
        per_round = -(-len(group) // size)  # a round deals everyone out; its last hand wraps around
        rounds = [np.resize(rng.permutation(group), (per_round, size)) for _ in range(-(-draws // per_round))]
        per_group.append(np.concatenate(rounds))
    hands = max(map(len, per_group))
    return [[dealt[hand % len(dealt)] for dealt in per_group] for hand in range(hands)]
