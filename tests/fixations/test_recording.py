"""Trials that are detected together give what each gives alone."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeflow.fixations import recording
from gazeflow.fixations.detectors import choose_detector
from gazeflow.fixations.samples import Samples
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen

SCREEN = Screen(width_px=1280, height_px=1024, px_per_deg=40)
SETTINGS = [
    {},
    {"method": "ivt"},
    {"method": "idt"},
    {"method": "idt", "keep_every": 3, "median_samples": 5, "max_duration_ms": 300},
    {"method": "idt", "keep_every": 3, "convention": "eyefeatures"},
]


def random_trial(random):
    """Any rate and length, with repeated timestamps, skips and losses."""
    count, step_ms = random.choice([0, 1, 2, 41, 400]), random.choice([1, 4, 1000 / 60, 33])
    time_ms = (step_ms * random.choice([0, 1, 2, 60], count, p=[0.05, 0.9, 0.045, 0.005])).cumsum()
    jumps = random.normal(0, 50, (2, count)) * (random.random(count) < 0.03)
    x_px, y_px = jumps.cumsum(axis=1) + random.normal(0, 1, (2, count))
    x_px[random.random(count) < random.choice([0, 0.1, 1], p=[0.3, 0.6, 0.1])] = np.nan
    return Samples(time_ms, x_px, y_px, random.choice([2, 3, 5, np.nan], count))


def detected(trials, settings, enough):
    with patch.object(recording, "ENOUGH_SAMPLES", enough):
        named = [(str(i % 3), samples) for i, samples in enumerate(trials)]
        detector = choose_detector(Detection(**settings), SCREEN, named)
        return detector.record(), [found._asdict() for found in detector.find(trials)]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@given(st.integers(0, 9999), st.sampled_from([450, 10_000]))
def test_a_trial_does_not_depend_on_its_neighbours(settings, seed, enough):
    random = np.random.default_rng(seed)
    trials = [random_trial(random) for _ in range(12)]
    together, alone = detected(trials, settings, enough), detected(trials, settings, 0)
    assert len(together[1]) == 12
    np.testing.assert_equal(together, alone)


def test_only_a_few_trials_are_held_at_a_time():
    size = recording.ENOUGH_SAMPLES // 2
    trials = iter([Samples(np.arange(size), *np.ones((3, size)))] * 5)
    first = next(choose_detector(Detection(method="idt"), SCREEN, []).find(trials))
    assert first.fixations["duration_ms"].tolist() == [size - 1]
    assert len(list(trials)) == 3
