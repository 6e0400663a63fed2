"""Each viewing's fixations, detected or as exported, and its row of the table of tracking."""

from collections.abc import Iterable, Iterator
from itertools import repeat, tee
from typing import Any

import numpy as np
import pandas as pd

from gazeflow.fixations.detectors import Detector, Found
from gazeflow.fixations.events import Fixations
from gazeflow.fixations.tracking import describe_positions, describe_tracking
from gazeflow.fixations.vendor import adopt, vendor_agreement
from gazeflow.fixations.viewings import Viewing
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen

TRACKING_TYPES = {
    "samples": "Int64",
    "valid_samples": "Int64",
    "valid_share": "float64",
    "interpolated_samples": "Int64",
    "rate_hz": "float64",
    "precision_deg": "float64",
    "method": "str",
    "fixations": "int64",
    "fixations_dropped": "int64",
    "vendor_fixations": "Int64",
    "vendor_fixation_samples": "Int64",
    "vendor_kappa": "float64",
    **dict.fromkeys(["x_p05", "x_p50", "x_p95", "y_p05", "y_p50", "y_p95", "share_at_origin"], "float64"),
}


def analyse(
    viewings: Iterable[Viewing], detector: Detector | None, settings: Detection, screen: Screen
) -> Iterator[tuple[Any, Fixations, dict[str, Any]]]:
    """Each viewing's trial, fixations and row."""
    detected: Iterator[Found | None] = repeat(None)
    if detector:
        viewings, ahead = tee(viewings)
        detected = detector.find(viewing.samples for viewing in ahead)
    for viewing, found in zip(viewings, detected, strict=False):
        yield viewing.trial, *_analyse_one(viewing, found, settings, screen)


def _analyse_one(
    viewing: Viewing, found: Found | None, settings: Detection, screen: Screen
) -> tuple[Fixations, dict[str, Any]]:
    trial, samples, exported = viewing
    row: dict[str, Any] = {}
    if found and trial.has_samples:
        row["method"] = settings.method
        if trial.has_vendor_fixations:
            row |= vendor_agreement(found.fixations, exported, samples)
    else:
        found, row["method"] = adopt(exported, samples, settings.min_duration_ms or 0), "vendor"
    if trial.has_samples:
        row |= describe_tracking(samples, np.nan if pd.isna(trial.elapsed_ms) else trial.elapsed_ms, screen)
    else:
        row |= describe_positions(found.fixations["x_px"], found.fixations["y_px"])
    return found.fixations, row | {
        "interpolated_samples": found.interpolated,
        "fixations": len(found.fixations["x_px"]),
        "fixations_dropped": found.dropped,
        "vendor_fixations": len(exported["x_px"]) if trial.has_vendor_fixations else None,
    }
