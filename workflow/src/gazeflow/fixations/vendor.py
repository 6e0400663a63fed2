"""The fixations that come with an export."""

from typing import Any

import numpy as np

from gazeflow.fixations.agreement import kappa, within
from gazeflow.fixations.detectors import Found
from gazeflow.fixations.events import Fixations, mean_pupil, select
from gazeflow.fixations.recording import Recording
from gazeflow.fixations.samples import TIME_TOLERANCE_MS, Samples


def adopt(exported: Fixations, samples: Samples, min_duration_ms: float) -> Found:
    """Those with a position and the least duration, in order. Samples supply a pupil that is missing."""
    usable = np.isfinite(exported["x_px"] + exported["y_px"]) & (exported["duration_ms"] >= min_duration_ms)
    fixations = select(exported, usable)
    if not np.isnan(fixations["onset_ms"]).any():
        fixations = select(fixations, np.argsort(fixations["onset_ms"], kind="stable"))
    sampled = mean_pupil(Recording([samples]), np.zeros(usable.sum(), np.int64), *_intervals(fixations))
    fixations["pupil"] = np.where(np.isnan(fixations["pupil"]), sampled, fixations["pupil"])
    return Found(fixations, int((~usable).sum()))


def vendor_agreement(detected: Fixations, exported: Fixations, samples: Samples) -> dict[str, float]:
    """How many valid samples the export puts in a fixation, and κ with ours. Both need its onsets."""
    if np.isnan(exported["onset_ms"]).any():
        return {}
    time_ms = samples.time_ms[samples.valid]
    ours = within(time_ms, detected["onset_ms"], detected["onset_ms"] + detected["duration_ms"])
    theirs = within(time_ms, *_intervals(exported))
    return {"vendor_fixation_samples": int(theirs.sum()), "vendor_kappa": kappa(ours, theirs)}


def vendor_record(min_duration_ms: float) -> dict[str, Any]:
    """The counterpart of `Detector.record`."""
    shortest = f", without those under {min_duration_ms:g} ms" if min_duration_ms else ""
    return {
        "method": "vendor",
        "min_duration_ms": min_duration_ms,
        "threshold_label": "as exported",
        "description": f"Fixations were taken as they were exported{shortest}.",
    }


def _intervals(exported: Fixations) -> tuple[np.ndarray, np.ndarray]:
    """Vendors count a duration up to the sample after the fixation, so its end is left out."""
    return exported["onset_ms"], exported["onset_ms"] + exported["duration_ms"] - 2 * TIME_TOLERANCE_MS
