import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array

from gazeflow.ratios import normalised
from gazeflow.spatial.comparison import congruency_scores, equal_subgroups
from gazeflow.spatial.grid import MapGrid
from gazeflow.spatial.metrics import map_scores
from gazeflow.spatial.names import METRICS
from gazeflow.spatial.tables import congruency_table, directed_table
from gazeflow.study.settings.screen import Screen
from references import reference

SCREEN = Screen(width_px=210 * 8, height_px=131 * 8, px_per_deg=40)
REFERENCE_NAMES = {"auc": "auc_judd", "kl": "kl_mit"}


def reference_fixations():
    rows = [
        (f"{group}{observer}", group, stimulus, 1, column * 8 + 3.0, row * 8 + 7.9)
        for stimulus, groups in reference("inputs_saliency")["stimuli"].items()
        for group, observers in groups.items()
        for observer, cells in enumerate(observers)
        for column, row in cells
    ]
    return pd.DataFrame(rows, columns=["participant", "group", "stimulus", "trial", "x_px", "y_px"])


def assert_matches(ours, expected, metrics):
    for metric in metrics:
        slack = 2 * expected["auc_tie_slack"] if metric == "auc" else 0
        assert ours[metric] == pytest.approx(expected[REFERENCE_NAMES.get(metric, metric)], abs=1e-9 + slack)


@pytest.mark.parametrize("run", ["counts_reflect", "binary_reflect"])
def test_maps_and_scores_match_pysaliency(run):
    values = reference("saliency")["runs"][run]["values"]
    grid, fixations = MapGrid(SCREEN, 8, 40, binary=run == "binary_reflect"), reference_fixations()
    for expected in values["maps"]:
        chosen = fixations[
            (fixations.stimulus == expected["stimulus"]) & (fixations.group == expected["group"])
        ]
        density = grid.density(grid.counts(chosen)).reshape(grid.shape)
        for column, row, value in expected["probes"]:
            assert density[row, column] == pytest.approx(value, rel=1e-9, abs=0)
    directed = directed_table(fixations, grid).set_index(["stimulus", "source", "target"])
    for expected in values["directed"]:
        assert_matches(
            directed.loc[expected["stimulus"], expected["source"], expected["target"]], expected, METRICS
        )
    congruency = congruency_table(fixations, grid, 1).set_index(["stimulus", "participant"])
    for expected in values["leave_one_out"]:
        ours = congruency.loc[expected["stimulus"], f"{expected['group']}{expected['observer']}"]
        assert_matches(ours, expected, ["auc", "nss", "cc"])


@pytest.mark.parametrize("name", list(reference("inputs_saliency")["small_maps"]))
def test_tied_and_constant_maps_match_pysaliency(name):
    given_maps = reference("inputs_saliency")["small_maps"][name]
    predicted, observed, prior = (
        normalised(np.array(given_maps[key], float).reshape(1, -1)) for key in "PQB"
    )
    counts = np.bincount([row * 12 + column for column, row in given_maps["fixations"]], minlength=108)
    scores = map_scores(predicted, observed, counts[None].astype(float), prior[0])[0]
    expected = reference("saliency")["runs"]["small_maps"]["values"][name]
    assert_matches(dict(zip(METRICS, scores, strict=True)), expected, METRICS)


@given(st.integers(0, 2**32), st.integers(1, 40), st.integers(1, 40), st.floats(0.2, 12), st.floats(0, 1))
def test_blur_equals_scipys_on_any_grid_however_crowded(seed, rows, columns, sigma_px, crowding):
    grid = MapGrid(Screen(width_px=columns, height_px=rows, px_per_deg=10), 1, sigma_px)
    counts = np.random.default_rng(seed).poisson(crowding**3, (3, rows, columns)).astype(float)
    expected = normalised(gaussian_filter(counts, sigma_px, axes=(1, 2)).reshape(3, -1))
    np.testing.assert_allclose(grid.density(counts.reshape(3, -1)), expected, rtol=1e-12, atol=0)


def naive_auc(predicted, counts):
    levels = np.unique(predicted[counts > 0])[::-1]
    hits = [counts[predicted >= level].sum() / counts.sum() for level in levels]
    alarms = [(predicted[counts == 0] >= level).mean() for level in levels]
    return np.trapezoid([0, *hits, 1], [0, *alarms, 1])


@pytest.mark.parametrize("size", [250, 1500, 70_000])
@given(
    st.integers(0, 2**32), st.integers(1, 200), st.sampled_from([0, 3, 300]), st.floats(0, 1), st.booleans()
)
def test_auc_counts_every_cell_however_values_tie_or_spread(size, seed, fixations, decades, zeros, tied):
    rng, cells = np.random.default_rng(seed), size
    predicted = rng.random(cells) * 10.0 ** -rng.uniform(0, decades, cells)
    predicted = rng.choice(predicted[:9], cells) if tied else predicted
    predicted = np.append(1, np.where(rng.random(cells) < zeros, rng.choice([0.0, -0.0], cells), predicted))
    counts = np.bincount(rng.integers(0, cells, fixations), minlength=cells + 1).astype(float)
    auc = map_scores(predicted[None], normalised(counts)[None], counts[None], predicted)[0, 0]
    assert auc == pytest.approx(naive_auc(predicted, counts), abs=1e-12)


@given(st.integers(0, 2**32), st.integers(2, 12), st.booleans())
def test_leaving_out_equals_building_the_map_without_the_person(seed, people, binary):
    grid = MapGrid(Screen(width_px=300, height_px=200, px_per_deg=10), 10, 13, binary)
    counts = (
        np.random.default_rng(seed).multinomial(6, np.full(grid.size, 1 / grid.size), people).astype(float)
    )
    others = np.array([grid.density(counts.sum(axis=0) - own) for own in counts])
    own = np.array([grid.density(person) for person in counts])
    naive = map_scores(others, own, counts, grid.centre_prior)
    scores = congruency_scores(grid, csr_array(counts))
    np.testing.assert_allclose(scores[:, 1:], naive[:, 1:3], atol=1e-9)
    untied = [not rounding_decides_ties(*person) for person in zip(others, counts, strict=True)]
    np.testing.assert_allclose(scores[untied, 0], naive[untied, 0], atol=1e-9)


def rounding_decides_ties(predicted, counts):
    """Cells that mirror each other around a lone Gaussian are equal but for their last bits."""
    levels = predicted[(counts > 0) & (predicted > 0)]
    return np.isclose(predicted, levels[:, None], rtol=1e-7, atol=0).sum() > len(levels)


def test_a_second_viewing_does_not_count_a_person_twice():
    fixations, grid = reference_fixations(), MapGrid(SCREEN, 24, 40)
    again = pd.concat([fixations, fixations[fixations.participant == "A0"].assign(trial=2)])
    pd.testing.assert_frame_equal(directed_table(again, grid), directed_table(fixations, grid))
    pd.testing.assert_frame_equal(congruency_table(again, grid, 2), congruency_table(fixations, grid, 2))


def test_tables_do_not_depend_on_the_order_of_rows():
    fixations, grid = reference_fixations(), MapGrid(SCREEN, 24, 40)
    shuffled = fixations.sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(directed_table(shuffled, grid), directed_table(fixations, grid))
    pd.testing.assert_frame_equal(congruency_table(shuffled, grid, 2), congruency_table(fixations, grid, 2))


def test_fixations_off_the_screen_are_left_out():
    fixations = reference_fixations().head(4).assign(x_px=[-0.1, 0, 1679.9, 1680], y_px=5)
    assert MapGrid(SCREEN, 8, 40).counts(fixations).nonzero()[0].tolist() == [0, 209]


@given(st.lists(st.integers(1, 40), min_size=2, max_size=6), st.integers(1, 9))
def test_equal_subgroups_draw_everyone_and_nobody_twice(sizes, draws):
    members = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    drawn = equal_subgroups(members, draws, np.random.default_rng(0))
    assert {len(set(some)) for draw in drawn for some in draw} == {min(sizes)}
    for group, hands in zip(members, zip(*drawn, strict=True), strict=True):
        assert set(np.concatenate(hands)) == set(group)


def test_size_matching_removes_the_advantage_of_a_large_group():
    rng = np.random.default_rng(1)
    people = [(f"{group}{n}", group) for group, size in [("large", 24), ("small", 4)] for n in range(size)]
    rows = [
        (*person, f"s{n}", 1, *rng.normal(500, 150, 2))
        for person in people
        for n in range(8)
        for _ in range(20)
    ]
    fixations = pd.DataFrame(rows, columns=["participant", "group", "stimulus", "trial", "x_px", "y_px"])
    means = (
        congruency_table(fixations, MapGrid(SCREEN, 32, 40), 10).groupby("group")[["cc", "cc_matched"]].mean()
    )
    advantage = means.loc["large"] - means.loc["small"]
    assert advantage["cc"] > 0.08
    assert abs(advantage["cc_matched"]) < 0.03
