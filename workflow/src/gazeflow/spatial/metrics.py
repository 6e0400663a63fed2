"""The six saliency metrics (Bylinskii et al. 2019), for many maps at once."""

import numpy as np
from numba import njit

from gazeflow.spatial.names import METRICS

EPSILON = 2.2204e-16  # as in the MIT saliency benchmark
MOST_COMPARISONS = 60_000  # up to here, comparing every cell with every level is the faster way
HALVINGS, MOST_BITS = 15, 12  # so that a bucket's number fits in 16 bits
REORDER_SUMS = {"reassoc", "contract"}  # lets loops run as vectors, yet keeps NaN intact


def map_scores(
    predicted: np.ndarray, observed: np.ndarray, counts: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """How well each `predicted` density foretells fixations, given as `counts` and their `observed` density.

    The three are (maps, cells), and `prior` is the density that IG counts from. Returns (maps, METRICS),
    with NaN where either side is empty.
    """
    scores = np.empty((len(predicted), len(METRICS)), predicted.dtype)
    scores[:, :3] = _agreements(predicted, observed, counts)
    fixations = counts.sum(axis=1)
    log_gain = np.log2((predicted + EPSILON) / (prior + EPSILON))
    scores[:, 3] = np.minimum(predicted, observed).sum(axis=1)
    scores[:, 4] = np.vecdot(observed, np.log(EPSILON + observed / (predicted + EPSILON)))
    scores[:, 5] = np.vecdot(counts, log_gain) / np.where(fixations > 0, fixations, 1)
    scores[np.isnan(scores[:, 1])] = np.nan
    return scores


@njit(cache=True)
def _agreements(predicted: np.ndarray, observed: np.ndarray, counts: np.ndarray) -> np.ndarray:
    scores, nobody = np.empty((len(predicted), 3)), np.zeros(predicted.shape[1], predicted.dtype)
    for row in range(len(predicted)):
        cells, weights = _fixated(counts[row])
        scores[row, 0], scores[row, 1], scores[row, 2] = _agreement(
            predicted[row], nobody, observed[row], cells, weights
        )
    return scores


@njit(cache=True)
def leave_one_out_scores(
    totals: np.ndarray,
    labels: np.ndarray,
    shares: np.ndarray,
    own: np.ndarray,
    counts: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> np.ndarray:
    """AUC, NSS and CC of each person, predicted by their group's map without their share of it.

    `totals` is (draws, groups, cells) and `labels` (draws, people). `shares`, the `own` maps and the
    `sparse_parts` of the counts are (people, cells). Returns (draws, people, 3), with NaN for label -1.
    """
    starts, all_cells, all_weights = counts
    scores = np.full((len(labels), len(own), 3), np.nan)
    for person in range(len(own)):
        span = slice(starts[person], starts[person + 1])
        cells, weights, share = all_cells[span], all_weights[span], shares[person]
        for draw in range(len(labels)):
            if labels[draw, person] < 0:
                continue
            total, score = totals[draw, labels[draw, person]], scores[draw, person]
            score[0], score[1], score[2] = _agreement(total, share, own[person], cells, weights)
    return scores


@njit(cache=True)
def _fixated(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    cells, weights, found = np.empty(len(counts), np.int32), np.empty(len(counts)), 0
    for cell in range(len(counts)):
        cells[found], weights[found] = cell, counts[cell]
        found += counts[cell] > 0
    return cells[:found], weights[:found]


@njit(cache=True, fastmath=REORDER_SUMS, error_model="numpy")
def _agreement(
    total: np.ndarray, left_out: np.ndarray, observed: np.ndarray, cells: np.ndarray, weights: np.ndarray
) -> tuple[float, float, float]:
    """AUC, NSS and CC of the prediction `total` less `left_out`; none depends on a map's scale."""
    predicted, rounding = np.empty_like(total), total.dtype.type(256) * np.finfo(total.dtype).eps
    p_sum = q_sum = pp = qq = pq = total.dtype.type(0)
    # Sums around the first cell are exactly 0 for a constant map.
    p_first, q_first = _rest(total[0], left_out[0], rounding), observed[0]
    for cell in range(len(total)):
        predicted[cell] = rest = _rest(total[cell], left_out[cell], rounding)
        p, q = rest - p_first, observed[cell] - q_first
        p_sum, q_sum, pp, qq, pq = p_sum + p, q_sum + q, pp + p * p, qq + q * q, pq + p * q
    size = len(predicted)
    p_spread, q_spread = pp - p_sum * p_sum / size, qq - q_sum * q_sum / size
    if len(cells) == 0 or (pp == 0 and p_first == 0):
        return np.nan, np.nan, np.nan
    if pp == 0:
        return 0.5, 0.0, 0.0
    values, fixated, fixations = np.empty(len(cells), predicted.dtype), 0.0, 0.0
    for k in range(len(cells)):
        values[k] = predicted[cells[k]]
        fixated, fixations = fixated + weights[k] * values[k], fixations + weights[k]
    nss = (fixated / fixations - p_first - p_sum / size) / np.sqrt(p_spread / size)
    cc = (pq - p_sum * q_sum / size) / np.sqrt(p_spread * q_spread)
    return _auc_judd(predicted, values, weights), nss, cc


@njit(cache=True)
def _rest(total: float, part: float, rounding: float) -> float:
    """Zero where the part was all there is, as AUC needs true zeros to tie."""
    return total - part if total - part > rounding * total else type(total)(0)


@njit(cache=True, error_model="numpy")
def _auc_judd(predicted: np.ndarray, values: np.ndarray, weights: np.ndarray) -> float:
    """The ROC curve has a point at each fixated value, a level. Its area is the mean height over the
    unfixated cells, which needs only each cell's place among the levels and no sorted map."""
    if len(values) * len(predicted) > MOST_COMPARISONS:
        return _auc_by_buckets(predicted, values, weights)
    levels, heights, fixated = _roc_steps(values, weights, _falling_order(values))
    area, counted = 0.0, 0
    for place in range(len(values)):
        reaching = _count_at_least(predicted, levels[place])
        area, counted = area + (reaching - counted) * heights[place], reaching
    return (area + (len(predicted) - counted) - fixated) / (len(predicted) - len(values))


@njit(cache=True, error_model="numpy")
def _auc_by_buckets(predicted: np.ndarray, values: np.ndarray, weights: np.ndarray) -> float:
    """One pass: a cell's bucket says how many levels lie surely above it, and few are left to compare."""
    top, bits = values.max(), min(int(np.log2(len(predicted) + 15)) - 4, MOST_BITS)
    buckets = _buckets(values, top, bits, HALVINGS << bits)
    last = min(buckets.max() + 1, HALVINGS << bits)
    order, above = _counting_sort(buckets, last + 1)
    levels, heights, fixated = _roc_steps(values, weights, order)
    buckets = _buckets(predicted, top, bits, last)
    area = other_half = 0.0  # two sums take turns, so that no addition waits for the one before
    for cell in range(len(predicted)):
        place = above[buckets[cell]]
        while predicted[cell] < levels[place]:
            place = np.uint32(place + 1)
        area, other_half = other_half + heights[place], area
    return (area + other_half - fixated) / (len(predicted) - len(values))


@njit(cache=True, error_model="numpy")
def _roc_steps(
    values: np.ndarray, weights: np.ndarray, order: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """The falling levels and then minus infinity, the curve's height for a cell that first reaches each,
    and the sum of the fixated cells' heights."""
    count = len(values)
    levels, heights = np.full(count + 1, -np.inf, values.dtype), np.ones(count + 1)
    for end, k in enumerate(order):  # an insertion sort finishes an order that is nearly right
        place = end
        while place and levels[place - 1] < values[k]:
            levels[place], heights[place] = levels[place - 1], heights[place - 1]
            place -= 1
        levels[place], heights[place] = values[k], weights[k]
    first, before, hits, fixated, fixations = 0, 0.0, 0.0, 0.0, weights.sum()
    for place in range(count):
        hits += heights[place]
        if levels[place + 1] < levels[place]:  # the end of a run of ties, whose first place stands for it
            heights[first] = (before + hits) / (2 * fixations)
            fixated += (place + 1 - first) * heights[first]
            first, before = place + 1, hits
    return levels, heights, fixated


@njit(cache=True)
def _falling_order(values: np.ndarray) -> np.ndarray:
    """For few values, counting ranks as vectors is faster than sorting."""
    order = np.full(len(values), len(values), np.uint32)
    for k in range(len(values)):
        place = _count_at_least(values, values[k]) - 1
        while order[place] < len(values):  # taken by a tie
            place -= 1
        order[place] = k
    return order


@njit(cache=True)
def _buckets(values: np.ndarray, top: float, bits: int, last: int) -> np.ndarray:
    """Rises as a value falls from `top`, by 2^bits for each halving: a float's bits are its logarithm."""
    buckets, top_bits = np.empty(len(values), np.uint16), np.float32(abs(top)).view(np.int32)
    for index in range(len(values)):
        fall = np.int32(top_bits - np.float32(abs(values[index])).view(np.int32))
        buckets[index] = min(max(np.right_shift(fall, np.int32(23 - bits)), np.int32(0)), np.int32(last))
    return buckets


@njit(cache=True)
def _counting_sort(keys: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The order of the keys, and how many of them are below each number up to `size`."""
    order, below, total = np.empty(len(keys), np.uint32), np.zeros(size, np.uint32), 0
    for key in keys:
        below[key] += 1
    for key in range(size):
        total += below[key]
        below[key] = total
    for index, key in enumerate(keys):
        below[key] -= 1
        order[below[key]] = index
    return order, below


@njit(cache=True, inline="always")
def _count_at_least(values: np.ndarray, threshold: float) -> int:
    count = np.int32(0)
    for index in range(len(values)):
        count = np.int32(count + (values[index] >= threshold))
    return int(count)
