"""The detectors on traces whose fixations are known."""

import doctest
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeflow.errors import InputError
from gazeflow.fixations import notebook
from gazeflow.fixations.idt import idt
from gazeflow.fixations.notebook import detect_fixations
from gazeflow.fixations.trace import Trace
from gazeflow.study.settings.screen import Screen

SCREEN = Screen(width_px=1280, height_px=1024, px_per_deg=40)
every_method = pytest.mark.parametrize("method", ["adaptive", "idt", "ivt"])
NO_EDGE_LOSS = {"adaptive": {}, "idt": {}, "ivt": {"velocity_window_ms": 1}}


def detect(time_ms, x_px, method="adaptive", **settings):
    settings = NO_EDGE_LOSS[method] | settings
    return detect_fixations(time_ms, x_px, np.full(len(x_px), 500), SCREEN, method=method, **settings)


def spans(fixations):
    return list(zip(fixations.onset_ms, fixations.onset_ms + fixations.duration_ms, strict=True))


def one_trial(points, bounds):
    return Trace(points.astype(float), np.array(bounds), np.array([0, len(points)]), np.zeros(1, int))


def naive_idt(t, x, y, limit, min_ms, max_ms):
    found, first = [], 0
    while first < len(t):
        fits = [
            last
            for last in range(first, len(t))
            if math.hypot(np.ptp(x[first : last + 1]), np.ptp(y[first : last + 1])) <= limit
            and t[last] - t[first] < max_ms
        ]
        if t[fits[-1]] - t[first] >= min_ms:
            found.append([first, fits[-1]])
            first = fits[-1]
        first += 1
    return found


@given(st.integers(0, 999), st.sampled_from([0, 20, 60]), st.sampled_from([70, np.inf]))
def test_idt_equals_its_definition(seed, min_ms, max_ms):
    random = np.random.default_rng(seed)
    t, (x, y) = random.integers(1, 15, 40).cumsum(), random.integers(-3, 4, (2, 40)).cumsum(axis=1)
    trace = one_trial(np.column_stack([t, x, y]), [0, 40])
    assert idt(trace, 10, min_ms, max_ms).tolist() == naive_idt(t, x, y, 10, min_ms, max_ms)


@pytest.mark.parametrize(("min_ms", "count"), [(0, 60), (10, 30), (50, 10)])
def test_idt_has_room_for_a_stare_cut_into_the_shortest_pieces(min_ms, count):
    points = np.column_stack([10.0 * np.arange(60), np.zeros((60, 2))])
    found = idt(one_trial(points, [0, 30, 60]), 10, min_ms, min_ms + 1)
    assert found.tolist() == np.arange(60).reshape(count, -1)[:, [0, -1]].tolist()


@given(st.lists(st.sampled_from([np.nan, -2.5, 0, 1, 7]) | st.floats(-9, 9), max_size=30), st.integers(1, 8))
def test_the_median_filter_uses_what_exists_within_the_stretch(values, reach):
    values, cut = np.array(values, float), len(values) // 3
    expected = [
        np.nan if np.isnan(part[i]) else np.nanmedian(part[max(0, i - reach) : i + reach + 1])
        for part in (values[:cut], values[cut:])
        for i in range(len(part))
    ]
    trace = one_trial(np.column_stack([np.arange(len(values)), values, values]), [0, cut, len(values)])
    np.testing.assert_array_equal(trace.median_filtered(np.array([reach])).x_px, expected)


@every_method
def test_a_fixation_holds_exactly_its_plateau(method):
    found = detect(np.arange(60) * 10, np.repeat([100, 500, 900], 20), method)
    assert spans(found) == [(0, 190), (200, 390), (400, 590)]
    assert found.x_px.tolist() == [100, 500, 900]


@every_method
@pytest.mark.parametrize("has_rows", [True, False])
@pytest.mark.parametrize(("lost", "expected"), [(15, [(0, 995)]), (16, [(0, 395), (480, 995)])])
def test_gaps_of_up_to_75_ms_are_bridged(method, has_rows, lost, expected):
    time_ms, x_px = np.arange(200) * 5, np.full(200, 300.0)
    x_px[80 : 80 + lost] = np.nan
    rows = has_rows | ~np.isnan(x_px)
    assert spans(detect(time_ms[rows], x_px[rows], method)) == expected


def test_pupil_is_the_mean_of_the_samples_that_show_one():
    x_px, pupil_mm = np.repeat([100.0, 500], 20), np.repeat([3.0, 0.5], 20)
    pupil_mm[:4], x_px[3] = [4.7, -1, np.nan, 9], np.nan
    found = detect(np.arange(40) * 10, x_px, pupil_mm=pupil_mm)
    np.testing.assert_allclose(found.pupil, [3.1, np.nan])


@every_method
@pytest.mark.parametrize(
    ("time_ms", "x_px"),
    [([], []), ([0], [1]), ([5] * 80, [1] * 80), (range(80), [np.nan] * 80), (range(80), [np.inf] * 80)],
    ids=["empty", "one sample", "one timestamp", "all lost", "infinite"],
)
def test_a_trial_without_gaze_over_time_has_no_fixations(method, time_ms, x_px):
    found = detect(time_ms, x_px, method, min_duration_ms=0)
    assert found.empty
    assert list(found) == ["onset_ms", "duration_ms", "x_px", "y_px", "pupil"]


@every_method
def test_a_stare_of_ten_minutes_is_one_fixation(method):
    time_ms = np.arange(0, 600_000, 2)
    x_px = 300 + np.random.default_rng(1).normal(0, 0.5, len(time_ms))
    assert spans(detect(time_ms, x_px, method)) == [(0, 599_998)]


@every_method
def test_samples_that_share_a_timestamp_are_averaged(method):
    time_ms, x_px = np.arange(60) * 10, np.repeat([100, 500, 900], 20)
    twice = detect(time_ms.repeat(2), np.add.outer(x_px, [-8, 8]).ravel(), method)
    assert twice.equals(detect(time_ms, x_px, method))


@every_method
@given(st.integers(0, 999), st.sampled_from([0.5, 2, 1000 / 60]))
def test_fixations_are_ordered_apart_and_long_enough(method, seed, step_ms):
    random = np.random.default_rng(seed)
    time_ms = (step_ms * random.choice([0, 1, 2, 60], 900, p=[0.05, 0.9, 0.045, 0.005])).cumsum()
    x_px = (random.normal(0, 200, 900) * (random.random(900) < 0.01)).cumsum() + random.normal(0, 1, 900)
    x_px[random.random(900) < 0.1] = np.nan
    found = detect(time_ms, x_px, method, min_duration_ms=30)
    assert (np.diff(np.ravel(spans(found))) > 0).all()
    assert (found.duration_ms > 29.999).all()
    assert found.x_px.between(np.nanmin(x_px), np.nanmax(x_px)).all()


def test_the_wobble_after_a_saccade_is_no_part_of_the_fixation():
    time_ms = np.arange(0, 800, 2)
    since = np.maximum(time_ms - 330, 0)
    x_px = np.interp(time_ms, [300, 330], [200, 500]) + 40 * np.exp(-since / 15) * np.sin(since / 5)
    (_, leaves), (lands, _) = spans(detect(time_ms, x_px))
    assert 290 <= leaves <= 300
    assert 355 <= lands <= 385


def test_a_spike_does_not_end_a_fixation_but_a_small_saccade_does():
    x_px = np.repeat([300.0, 324], 150)
    x_px[60] = 500
    assert len(detect(np.arange(300) * 2, x_px)) == 2
    assert len(detect(np.arange(300) * 2, x_px, min_saccade_deg=1)) == 1


@pytest.mark.parametrize(
    ("time_ms", "message"),
    [
        (np.arange(99) / 60, "in seconds"),
        (np.arange(99) * 2000, "in microseconds"),
        (np.arange(99) % 50, "never decrease"),
        (np.arange(98), "same length"),
    ],
)
def test_a_faulty_clock_is_refused(time_ms, message):
    with pytest.raises(InputError, match=message):
        detect(time_ms, np.zeros(99))


def test_the_documented_example():
    assert doctest.testmod(notebook) == (0, 3)
