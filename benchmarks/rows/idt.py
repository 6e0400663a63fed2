"""I-DT. pymovements measures dispersion as width plus height, so the fixations are alike but not the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap

import numpy as np
import pymovements

from benchmarks.data import GROUPS, Data, simulated_samples
from benchmarks.timing import Result, race, require_same, timed
from gazeflow.fixations.detectors import choose_detector
from gazeflow.fixations.idt import idt
from gazeflow.fixations.recording import recordings
from gazeflow.fixations.samples import Samples
from gazeflow.fixations.trace import fill_gaps
from gazeflow.readers.formats import read_export
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen

WORK, PEER, GOAL = "I-DT", "pymovements", 2000
SETTINGS = Detection(method="idt", median_ms=0)
PEER_SAMPLES = 30_000
GALLERY_STEP_MS = 20


def results(data: Data) -> Iterator[Result]:
    for count, seconds in ((40, 15), (10, 60)):
        columns = ["time_ms", "x_px", "y_px", "pupil_mm"]
        trials = [trial[columns].to_numpy().T.copy() for trial in simulated_samples(count, seconds, 500)]
        yield from _races(f"simulated, {seconds} s at 500 Hz", trials, GROUPS.screen)
    if data.real:
        yield from _races("gallery, 10 s at 50 Hz", list(_gallery_trials(data)), data.gallery.settings.screen)


def _races(label: str, trials: list[np.ndarray], screen: Screen) -> Iterator[Result]:
    """`trials` have a row each for time, x, y and pupil."""
    dispersion_px, shortest_ms = screen.to_px(SETTINGS.dispersion_deg), int(SETTINGS.shortest_ms)
    traces = [fill_gaps(some, SETTINGS.max_gap_ms) for some in recordings(starmap(Samples, trials))]
    count = min(len(trials), max(1, PEER_SAMPLES // trials[0].shape[1]))
    given = [(trial[1:3].T.copy(), trial[0].astype(int)) for trial in trials[:count]]

    def check(spans: list[np.ndarray], events: list[pymovements.Events]) -> None:
        each = [
            np.diff(found[:, 0].searchsorted(t.trial_bounds)) for t, found in zip(traces, spans, strict=True)
        ]
        require_same(np.concatenate(each)[:count].sum() / sum(map(len, events)), 1, tolerance=0.25)

    label = f"{label}; peer on {count} of {len(trials)} trials"
    result = race(
        label,
        lambda: [idt(trace, dispersion_px, shortest_ms) for trace in traces],
        lambda: [pymovements.events.idt(*trial, shortest_ms, dispersion_px) for trial in given],
        check,
        peer_share=count / len(trials),
    )
    yield result
    detector = choose_detector(SETTINGS, screen, [])
    whole_s = min(timed(lambda: list(detector.find(starmap(Samples, trials))))[1] for _ in range(5))
    more = "the same, while gazeflow also fills gaps and averages position and pupil"
    yield replace(result, data=more, ours_s=whole_s, has_goal=False)


def _gallery_trials(data: Data) -> Iterator[np.ndarray]:
    """On an even clock, as pymovements takes no other."""
    for file in data.gallery.recordings:
        for samples in read_export(file.path).samples.partition_by("viewing"):
            if len(samples) * GALLERY_STEP_MS > 9000:
                gaze = samples.select("x_px", "y_px", "pupil").to_numpy().T
                yield np.ascontiguousarray([np.arange(len(samples)) * GALLERY_STEP_MS, *gaze])
