"""Measures the fixation detectors against simulated truth, people's labels and a vendor's fixations.

Prints the tables of docs/methods/fixations.md. Run it with `scripts/run python`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from gazeflow.fixations import adaptive, noise
from gazeflow.fixations.agreement import kappa, matched_events, within
from gazeflow.fixations.detectors import choose_detector
from gazeflow.fixations.ivt import runs_of
from gazeflow.fixations.samples import Samples
from gazeflow.seeds import generator
from gazeflow.simulate.design import DESIGNS
from gazeflow.simulate.samples import Tracker, record_samples
from gazeflow.simulate.true_fixations import true_fixations
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.study_file import read_settings

SNAKEFILE = Path(__file__).parents[1] / "Snakefile"
VIEWING = ["participant", "stimulus"]
RATES_HZ = (30, 60, 120, 250, 500, 1000, 2000)
NOISES = {"white, 0.05°": (0.05, 0), "white, 0.1°": (0.1, 0), "white, 0.2°": (0.2, 0)}
NOISES |= {"correlated, 0.05°": (0.05, 20), "correlated, 0.1°": (0.1, 20), "correlated, 0.2°": (0.2, 20)}
SETTINGS = ("noise_factor", "min_saccade_deg", "min_duration_ms", "max_gap_ms")
CONSTANTS = ("DRIFT_DEG_S", "SETTLE_MS", "ANCHOR_MS", "GLITCH_MS", "BLUR_SHARE", "NARROW_MS", "EDGE_SHARE")


def intervals(fixations: Any) -> np.ndarray:
    return np.column_stack([fixations["onset_ms"], fixations["onset_ms"] + fixations["duration_ms"]])


def event_f1(found: list[np.ndarray], true: list[np.ndarray]) -> float:
    return 2 * sum(map(matched_events, found, true)) / sum(map(len, found + true))


def mean_duration_ms(trials: list[np.ndarray]) -> float:
    return float(np.diff(np.concatenate(trials)).mean())


class Simulation:
    """Ten people's true fixations, recorded without noise so that any kind can be added."""

    def __init__(self, rate_hz: float, stimuli: int = 24) -> None:
        design = replace(DESIGNS["demo"], stimuli=stimuli, effect=0).with_participants(10)
        self.screen, self.rate_hz, self.random = design.screen, rate_hz, generator(1, "validation")
        tracker = Tracker(self.screen, rate_hz, noise_deg=0, vergence_deg=0)
        trials = [trial for _, trial in true_fixations(design).groupby(VIEWING)]
        self.people = [trial["participant"].iloc[0] for trial in trials]
        self.true = list(map(intervals, trials))
        recorded = (record_samples(trial, tracker, self.random) for trial in trials)
        self.gaze = [samples[["time_ms", "x_px", "y_px", "pupil_mm"]].to_numpy().T for samples in recorded]

    def with_noise(self, sd_deg: float, memory_ms: float) -> list[Samples]:
        """First-order autoregressive noise; without a memory it is white."""
        carry = np.exp(-1000 / self.rate_hz / memory_ms) if memory_ms else 0
        gain = self.screen.to_px(sd_deg) * np.sqrt(1 - carry**2)
        trials = []
        for time_ms, x_px, y_px, pupil in self.gaze:
            dx, dy = lfilter([gain], [1, -carry], self.random.standard_normal((2, len(time_ms))))
            trials.append(Samples(time_ms, x_px + dx, y_px + dy, pupil))
        return trials

    def detect(self, study: list[tuple[str, Samples]], *groups: list[Samples]) -> list[list[np.ndarray]]:
        """The fixations of each group's trials, by the default detector as it is chosen for `study`."""
        detector = choose_detector(Detection(), self.screen, study)
        return [[intervals(found.fixations) for found in detector.find(group)] for group in groups]

    def accuracy(self, sd_deg: float, memory_ms: float) -> tuple[float, float]:
        """Event F1, and the relative error of the mean duration."""
        trials = self.with_noise(sd_deg, memory_ms)
        (found,) = self.detect(list(zip(self.people, trials, strict=True)), trials)
        return event_f1(found, self.true), mean_duration_ms(found) / mean_duration_ms(self.true) - 1

    def shift(self, sd_deg: float, memory_ms: float, noisy_people: int) -> float:
        """The relative change in mean duration at twice the noise, where so many of the ten have that."""
        clean, noisy = self.with_noise(sd_deg, memory_ms), self.with_noise(2 * sd_deg, memory_ms)
        chosen = sorted(set(self.people))[:noisy_people]
        study = [(who, (noisy if who in chosen else clean)[i]) for i, who in enumerate(self.people)]
        before, after = map(mean_duration_ms, self.detect(study, clean, noisy))
        return after / before - 1


def simulated_tables() -> Iterator[pd.DataFrame]:
    accuracy: dict[str, list[str]] = {}
    shifts: dict[str, list[str]] = {}
    for rate_hz in RATES_HZ:
        simulation, column = Simulation(rate_hz), f"{rate_hz} Hz"
        accuracy[column] = ["{:.2f}, {:+.0%}".format(*simulation.accuracy(*kind)) for kind in NOISES.values()]
        shifts[column] = [
            f"{max((simulation.shift(*kind, noisy) for noisy in (1, 5, 9)), key=abs):+.1%}"
            for kind in NOISES.values()
        ]
    yield pd.DataFrame(accuracy, pd.Index(list(NOISES), name="F1, error of mean duration"))
    yield pd.DataFrame(shifts, pd.Index(list(NOISES), name="Shift at twice this noise"))


def run_workflow(study_file: Path, folder: Path, **fixations: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The workflow's fixations and tracking table, with these settings in place of the study's own."""
    settings = read_settings([study_file])
    changes = folder / "changes.yaml"
    unset = dict.fromkeys(settings.fixations.model_fields_set)
    changes.write_text(json.dumps({"fixations": unset | fixations}), encoding="utf-8")
    work = f"results/{settings.name}/work/main"
    command = [sys.executable, "-m", "snakemake", f"{work}/detected.parquet", "-c1", "-s", str(SNAKEFILE)]
    command += ["-d", str(folder), "--quiet", "all", "--configfile", str(study_file.resolve()), str(changes)]
    subprocess.run(command, check=True)
    detected, tracking = (pd.read_parquet(folder / work / f"{n}.parquet") for n in ("detected", "tracking"))
    return detected.merge(tracking[["file", "viewing", *VIEWING]]), tracking


def per_viewing(detected: pd.DataFrame, keys: list[Any]) -> list[np.ndarray]:
    groups = {key: intervals(rows) for key, rows in detected.groupby(VIEWING)}
    return [groups.get(key, np.empty((0, 2))) for key in keys]


class Labelled:
    """Recordings in a plain table whose columns label_mn and label_ra mark fixation samples with 1."""

    def __init__(self, study_file: Path) -> None:
        self.screen = read_settings([study_file]).screen
        table = pd.read_csv(study_file.parent / "samples.csv").assign(pupil=np.nan)
        table["time_ms"] -= table.groupby(VIEWING)["time_ms"].transform("first")
        self.trials = dict(iter(table.groupby(VIEWING)))

    def labels(self, column: str) -> list[np.ndarray]:
        return [t["time_ms"].to_numpy()[runs_of(t[column].to_numpy() == 1)] for t in self.trials.values()]

    def agreement(self, found: list[np.ndarray], column: str = "label_mn") -> tuple[float, float]:
        """κ on samples and F1 on events, over all recordings together."""
        trials = self.trials.values()
        inside = [within(t["time_ms"].to_numpy(), *spans.T) for t, spans in zip(trials, found, strict=True)]
        labelled = pd.concat(trials)[column].to_numpy() == 1
        return kappa(np.concatenate(inside), labelled), event_f1(found, self.labels(column))

    def detect(self, **settings: float) -> list[np.ndarray]:
        study = [
            (who, Samples(*trial[["time_ms", "x_px", "y_px", "pupil"]].to_numpy().T))
            for (who, _), trial in self.trials.items()
        ]
        detector = choose_detector(Detection.model_validate(settings), self.screen, study)
        return [intervals(found.fixations) for found in detector.find(samples for _, samples in study)]

    def detect_with(self, name: str, factor: float) -> list[np.ndarray]:
        """With one setting or constant of the adaptive detector times `factor`."""
        if name in SETTINGS:
            return self.detect(**{name: factor * (getattr(Detection(), name) or Detection().shortest_ms)})
        value = factor * getattr(adaptive if hasattr(adaptive, name) else noise, name)
        with patch.object(adaptive, name, value, create=True), patch.object(noise, name, value, create=True):
            return self.detect()


def labelled_tables(study_file: Path, folder: Path) -> Iterator[pd.DataFrame]:
    labelled = Labelled(study_file)
    found = {"Labeller RA": labelled.labels("label_ra")}
    for name, method in {"`adaptive`": None, "`ivt`": "ivt", "`idt`": "idt"}.items():
        found[name] = per_viewing(run_workflow(study_file, folder, method=method)[0], list(labelled.trials))
    rows = {
        name: [*labelled.agreement(spans), *labelled.agreement(spans, "label_ra")]
        for name, spans in found.items()
    }
    columns = ["κ with MN", "F1 with MN", "κ with RA", "F1 with RA"]
    yield pd.DataFrame(rows, columns).T.map("{:.3f}".format).rename_axis("Default settings")

    names = [*SETTINGS, *CONSTANTS]
    varied = {
        label: ["{:.2f}, {:.2f}".format(*labelled.agreement(labelled.detect_with(n, factor))) for n in names]
        for label, factor in {"× ⅔": 2 / 3, "× 1.5": 1.5}.items()
    }
    yield pd.DataFrame(varied, pd.Index([f"`{name}`" for name in names], name="κ, F1 with MN"))


def vendor_table(study_file: Path, folder: Path) -> pd.DataFrame:
    methods = ("vendor", "adaptive", "ivt", "idt")
    runs = {method: run_workflow(study_file, folder, method=method) for method in methods}
    keys = list(runs["vendor"][0].groupby(VIEWING).groups)
    vendor_onsets = [spans[1:, 0] for spans in per_viewing(runs["vendor"][0], keys)]
    rows = {}
    for method, (detected, tracking) in runs.items():
        onsets = (spans[:, :1] for spans in per_viewing(detected, keys))
        near = [(abs(ours - theirs) <= 60).any(0) for ours, theirs in zip(onsets, vendor_onsets, strict=True)]
        rows[f"`{method}`"] = {
            "Fixations per trial": f"{tracking['fixations'].mean():.0f}",
            "Duration quartiles (ms)": ", ".join(
                map("{:.0f}".format, detected["duration_ms"].quantile([0.25, 0.5, 0.75]))
            ),
            "Vendor's onsets found within 60 ms": f"{np.concatenate(near).mean():.0%}",
            "Median κ with vendor": "" if method == "vendor" else f"{tracking['vendor_kappa'].median():.2f}",
        }
    return pd.DataFrame(rows).T.rename_axis("Method")


def show(*tables: pd.DataFrame) -> None:
    for table in tables:
        rows = [[table.index.name, *table.columns], ["---"] * (table.shape[1] + 1), *table.itertuples()]
        print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n", end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labelled", type=Path, help="a study file beside a samples.csv with labels")
    parser.add_argument("--vendor", type=Path, help="a study whose exports hold samples and fixations")
    arguments = parser.parse_args()
    show(*simulated_tables())
    with tempfile.TemporaryDirectory() as folder:
        if arguments.labelled:
            show(*labelled_tables(arguments.labelled, Path(folder)))
        if arguments.vendor:
            show(vendor_table(arguments.vendor, Path(folder)))


if __name__ == "__main__":
    main()
