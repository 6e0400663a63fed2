"""Map metrics and congruency for a whole study. `fixations` needs a `group` column."""

from collections.abc import Iterator
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from gazeflow.ratios import ratio
from gazeflow.seeds import generator
from gazeflow.spatial.comparison import congruency_scores, directed_scores, equal_subgroups
from gazeflow.spatial.grid import MapGrid
from gazeflow.spatial.names import CONGRUENCY_METRICS, METRICS
from gazeflow.spatial.viewers import IDS, viewers_of
from gazeflow.trials import run_starts


def directed_table(
    fixations: pd.DataFrame, grid: MapGrid, matched_draws: int = 0, seed: int = 1
) -> pd.DataFrame:
    """Each group's map predicts each other group. With `matched_draws`, from equally many people each."""
    rows = []
    for stimulus, _, counts, members in _by_stimulus(fixations, grid):
        if len(members) < 2:
            continue
        draws = [list(members.values())]
        if matched_draws:
            draws = equal_subgroups(draws[0], matched_draws, generator(seed, "matched maps", stimulus))
        scores = [directed_scores(grid, counts, draw) for draw in draws]
        for groups, mean in zip(permutations(members, 2), np.mean(scores, axis=0), strict=True):
            rows.append((stimulus, *groups, *mean))
    return pd.DataFrame(rows, columns=["stimulus", "source", "target", *METRICS])


def congruency_table(
    fixations: pd.DataFrame, grid: MapGrid, matched_draws: int, seed: int = 1
) -> pd.DataFrame:
    """Each person predicted by the rest of their group, and by equally many others in every group."""
    columns = [*CONGRUENCY_METRICS, *(f"{metric}_matched" for metric in CONGRUENCY_METRICS)]
    viewers, scores = [], []
    for stimulus, people, counts, members in _by_stimulus(fixations, grid):
        groups = [group for group in members.values() if len(group) > 1]
        whole = matched = _mean_congruency(grid, counts, [groups])
        if len(set(map(len, groups))) > 1:
            draws = equal_subgroups(groups, matched_draws, generator(seed, "matched congruency", stimulus))
            matched = _mean_congruency(grid, counts, draws)
        viewers.append(people)
        scores.append(np.hstack([whole, matched]))
    values = [*np.vstack(viewers).T, *np.vstack(scores).T]
    return pd.DataFrame(dict(zip([*IDS, *columns], values, strict=True)), copy=False)


def _mean_congruency(grid: MapGrid, counts: csr_array, draws: list[list[np.ndarray]]) -> np.ndarray:
    sums, times_drawn = np.zeros((counts.shape[0], len(CONGRUENCY_METRICS))), np.zeros((counts.shape[0], 1))
    for draw in draws:
        for some in draw:
            sums[some] += congruency_scores(grid, counts if len(some) == len(sums) else counts[some])
            times_drawn[some] += 1
    return ratio(sums, times_drawn)


def _by_stimulus(
    fixations: pd.DataFrame, grid: MapGrid
) -> Iterator[tuple[str, np.ndarray, csr_array, dict[str, np.ndarray]]]:
    """The stimulus, each viewer's IDS and counts, and each group's viewers who fixated the screen."""
    ids, viewer = viewers_of(fixations)
    all_counts = grid.counts_by(fixations, viewer, len(ids))
    _, all_groups, stimuli = ids.T
    for start, stop in pairwise([*run_starts(stimuli), len(ids)]):
        counts, groups = all_counts[start:stop], all_groups[start:stop]
        looked = np.diff(counts.indptr) > 0
        members = {group: np.flatnonzero(looked & (groups == group)) for group in sorted(set(groups[looked]))}
        yield stimuli[start], ids[start:stop], counts, members
