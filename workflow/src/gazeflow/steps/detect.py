"""Finds the fixations of every viewing, with one detector for the whole study."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gazeflow.errors import InputError
from gazeflow.fixations.detectors import Detector, choose_detector
from gazeflow.fixations.events import COLUMNS, Fixations
from gazeflow.fixations.per_viewing import TRACKING_TYPES, analyse
from gazeflow.fixations.vendor import vendor_record
from gazeflow.fixations.viewings import load_viewings
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen

THRESHOLD_SCALES = {"main": 1.0, "strict": 2 / 3, "loose": 4 / 3}


def detect(batches: list[Path], variant: str, settings: Detection, screen: Screen) -> dict[str, Any]:
    """The fixations, each viewing's tracking quality, and the record of the detector."""
    trials = pd.concat(pd.read_parquet(batch / "trials.parquet").assign(batch=batch) for batch in batches)
    trials = trials.sort_values(["file", "viewing"], ignore_index=True)
    _check_method_applies(trials, settings)

    detector = None
    if settings.method != "vendor" and trials["has_samples"].any():
        recorded = ((v.trial.participant, v.samples) for v in load_viewings(trials[trials["has_samples"]]))
        detector = choose_detector(settings, screen, recorded, THRESHOLD_SCALES[variant])

    fixations, rows = {}, {}
    for trial, found, row in analyse(load_viewings(trials), detector, settings, screen):
        fixations[trial.Index], rows[trial.Index] = found, row
    tracking = pd.DataFrame([rows[index] for index in trials.index], columns=list(TRACKING_TYPES))
    tracking = trials.drop(columns="batch").join(tracking.astype(TRACKING_TYPES))
    return {
        "detected": _one_frame(tracking, [fixations[index] for index in trials.index]),
        "tracking": tracking,
        "detector": _record(detector, settings, tracking),
    }


def _check_method_applies(trials: pd.DataFrame, settings: Detection) -> None:
    files = trials.groupby("file")[["has_samples", "has_vendor_fixations"]].any()
    if settings.method == "vendor" and len(lacking := files.index[~files["has_vendor_fixations"]]):
        raise InputError(
            f"{lacking[0]}: fixations.method is vendor, but this export holds no fixations. "
            "Export them too, or remove `method: vendor` to detect fixations in the samples."
        )
    if settings.demands_samples and len(lacking := files.index[~files["has_samples"]]):
        raise InputError(
            f"{lacking[0]}: the {settings.method} detector needs raw samples, but this export holds only "
            "fixations. Export the samples, or remove the `fixations` settings to use the exported fixations."
        )


def _one_frame(tracking: pd.DataFrame, fixations: list[Fixations]) -> pd.DataFrame:
    keys = tracking.loc[tracking.index.repeat(tracking["fixations"]), ["file", "viewing"]]
    columns = {name: np.concatenate([[], *(found[name] for found in fixations)]) for name in COLUMNS}
    return keys.reset_index(drop=True).assign(**columns)


def _record(detector: Detector | None, settings: Detection, tracking: pd.DataFrame) -> dict[str, Any]:
    if detector is None:
        return vendor_record(settings.min_duration_ms or 0)
    record = detector.record()
    if exported := (tracking["method"] == "vendor").sum():
        record["description"] += (
            f" In {exported} of {len(tracking)} trials there were no samples, and the exported fixations "
            "were used."
        )
    return record
