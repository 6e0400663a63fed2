"""The detectors with all their parameters resolved. Each finds fixations, and says how."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from gazeflow.fixations.adaptive import Criteria, adaptive
from gazeflow.fixations.events import Fixations, fixations_at, select
from gazeflow.fixations.idt import idt, idt_like_eyefeatures
from gazeflow.fixations.ivt import ivt
from gazeflow.fixations.noise import choose_criteria
from gazeflow.fixations.recording import Recording, recordings
from gazeflow.fixations.samples import TIME_TOLERANCE_MS, Samples
from gazeflow.fixations.trace import Trace, as_recorded, fill_gaps
from gazeflow.geometry import to_deg
from gazeflow.study.settings.fixations import Detection
from gazeflow.study.settings.screen import Screen


class Found(NamedTuple):
    fixations: Fixations
    dropped: int
    """Fixations that were too short, or that an export gave without a position."""
    interpolated: int | None = None


@dataclass(frozen=True)
class Detector(ABC):
    settings: Detection
    screen: Screen
    scale: float
    """Multiplies the threshold, to show how far results depend on it."""

    def find(self, trials: Iterable[Samples]) -> Iterator[Found]:
        """Each trial's fixations, which do not depend on the other trials."""
        for recording in recordings(trials):
            yield from self._find_in(recording)

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """The parameters, a `threshold_label`, and a `description` for a methods section."""

    @abstractmethod
    def _spans(self, trace: Trace, recording: Recording) -> np.ndarray: ...

    def _find_in(self, recording: Recording) -> Iterator[Found]:
        trace = self._trace(recording)
        spans = self._spans(trace, recording)
        spans = spans[spans[:, 1] > spans[:, 0]]  # one sample has no duration
        kept = self._long_enough(trace.time_ms[spans[:, 1]] - trace.time_ms[spans[:, 0]])
        fixations = fixations_at(spans[kept], trace, recording)
        rows = pairwise(spans[kept, 0].searchsorted(trace.trial_bounds).tolist())
        dropped = np.bincount(trace.trial_at(spans[~kept, 0]), minlength=len(recording.step_ms))
        each = (select(fixations, slice(*own)) for own in rows)
        return map(Found, each, dropped.tolist(), trace.interpolated.tolist())

    def _trace(self, recording: Recording) -> Trace:
        return fill_gaps(recording, self.settings.max_gap_ms)

    def _long_enough(self, duration_ms: np.ndarray) -> np.ndarray:
        return duration_ms >= self.settings.shortest_ms - TIME_TOLERANCE_MS

    def _record(self, label: str, description: str, **parameters: Any) -> dict[str, Any]:
        return {
            "method": self.settings.method,
            "min_duration_ms": self.settings.shortest_ms,
            "max_gap_ms": self.settings.max_gap_ms,
            **parameters,
            "threshold_label": label,
            "description": f"{description} {self._gap_sentence()}",
        }

    def _gap_sentence(self) -> str:
        return (
            f"Gaps of up to {self.settings.max_gap_ms:g} ms were interpolated, "
            "and longer ones ended a fixation."
        )


class MedianDetector(Detector):
    """A detector that looks at gaze through a median filter."""

    def _trace(self, recording: Recording) -> Trace:
        return super()._trace(recording).median_filtered(self._median_reach(recording))

    def _median_reach(self, recording: Recording) -> np.ndarray:
        if count := self.settings.median_samples:
            return np.full(len(recording.step_ms), count // 2)
        return recording.samples_in(self.settings.median_ms / 2)

    def _record(self, label: str, description: str, **parameters: Any) -> dict[str, Any]:
        count, width_ms = self.settings.median_samples, self.settings.median_ms
        if count or width_ms:
            width = f"{count} samples" if count else f"{width_ms:g} ms"
            description = f"Gaze was smoothed with a median filter of {width}. {description}"
        median = {"median_samples": count} if count else {"median_ms": width_ms}
        return super()._record(label, description, **median, **parameters)


class Idt(MedianDetector):
    @property
    def dispersion_px(self) -> float:
        if self.settings.dispersion_px:
            return self.scale * self.settings.dispersion_px
        return self.screen.to_px(self.scale * self.settings.dispersion_deg)

    def record(self) -> dict[str, Any]:
        settings, degrees = self.settings, float(to_deg(self.dispersion_px, self.screen))
        label = f"{self.dispersion_px:.4g} px" if settings.dispersion_px else f"{degrees:.3g}°"
        longest = f" and under {settings.max_duration_ms:g} ms" if settings.max_duration_ms else ""
        thinned = f" in one of every {settings.keep_every} samples" if settings.keep_every > 1 else ""
        return self._record(
            label,
            f"Fixations were detected{thinned} by dispersion (I-DT; Salvucci & Goldberg, 2000), as runs of "
            f"at least {settings.shortest_ms:g} ms{longest} whose bounding box had a diagonal of at most "
            f"{label}.",
            dispersion_deg=round(degrees, 12),
            dispersion_px=self.dispersion_px,
            max_duration_ms=settings.max_duration_ms,
            keep_every=settings.keep_every,
            convention=settings.convention,
        )

    def _trace(self, recording: Recording) -> Trace:
        trace, every = super()._trace(recording), self.settings.keep_every
        return trace.only(trace.one_in(every)) if every > 1 else trace

    def _spans(self, trace: Trace, recording: Recording) -> np.ndarray:
        return idt(trace, *self._limits())

    def _limits(self) -> tuple[float, float, float]:
        return self.dispersion_px, self.settings.shortest_ms, self.settings.max_duration_ms or np.inf


class EyefeaturesIdt(Idt):
    def record(self) -> dict[str, Any]:
        return super().record() | {"max_gap_ms": None}

    def _trace(self, recording: Recording) -> Trace:
        smooth = as_recorded(recording).median_filtered(self._median_reach(recording))
        kept = smooth.one_in(self.settings.keep_every)
        return smooth.only(kept[recording.valid[kept]])

    def _spans(self, trace: Trace, recording: Recording) -> np.ndarray:
        return idt_like_eyefeatures(trace, *self._limits())

    def _long_enough(self, duration_ms: np.ndarray) -> np.ndarray:
        """The minimum held before each fixation lost its last sample."""
        return np.ones(len(duration_ms), bool)

    def _gap_sentence(self) -> str:
        return (
            "As in the eyefeatures library, lost samples were deleted, so that a fixation could span a gap "
            "of any length, and each fixation's last sample was left out."
        )


class Ivt(MedianDetector):
    @property
    def velocity_deg_s(self) -> float:
        return self.scale * self.settings.velocity_deg_s

    def record(self) -> dict[str, Any]:
        label, window_ms = f"{self.velocity_deg_s:.4g}°/s", self.settings.velocity_window_ms
        return self._record(
            label,
            "Fixations were detected by velocity (I-VT; Salvucci & Goldberg, 2000), as runs of at least "
            f"{self.settings.shortest_ms:g} ms in which speed, measured over {window_ms:g} ms or one "
            f"sampling interval if that was longer, stayed under {label}.",
            velocity_deg_s=self.velocity_deg_s,
            velocity_window_ms=window_ms,
        )

    def _spans(self, trace: Trace, recording: Recording) -> np.ndarray:
        reach = recording.samples_in(self.settings.velocity_window_ms / 2)
        return ivt(trace, self.velocity_deg_s * self.screen.to_px(1) / 1000, reach)


@dataclass(frozen=True)
class Adaptive(Detector):
    criteria: Criteria

    def record(self) -> dict[str, Any]:
        criteria = self.criteria.scaled(self.scale)
        velocity, shift = f"{criteria.velocity_deg_s:.3g}°/s", f"{criteria.shift_deg:.2g}°"
        return self._record(
            f"{velocity} or {shift}",
            f"Fixations were detected as pauses of at least {self.settings.shortest_ms:g} ms between "
            "saccades, by a velocity detector whose thresholds were set once for all participants, from the "
            f"noise in the recordings. A saccade had to move gaze by {criteria.min_saccade_deg:.2g}° and "
            f"reach {velocity}, or else move it by {shift}. Speed was measured over "
            f"{criteria.velocity_window_ms:g} ms, or one sampling interval if that was longer. A saccade and "
            f"its oscillations lasted while speed exceeded {criteria.edge_deg_s:.3g}°/s.",
            noise_factor=self.settings.noise_factor,
            **asdict(criteria),
        )

    def _spans(self, trace: Trace, recording: Recording) -> np.ndarray:
        return adaptive(trace, recording, self.criteria.scaled(self.scale), self.screen.to_px(1))


def choose_detector(
    settings: Detection, screen: Screen, trials: Iterable[tuple[str, Samples]], scale: float = 1.0
) -> Detector:
    """The one detector for a study. `trials`, each with its participant, are read only by `adaptive`."""
    match settings.method:
        case "adaptive":
            return Adaptive(settings, screen, scale, choose_criteria(trials, settings, screen))
        case "idt":
            return (EyefeaturesIdt if settings.convention == "eyefeatures" else Idt)(settings, screen, scale)
        case "ivt":
            return Ivt(settings, screen, scale)
    raise ValueError("`vendor` is not a detector: it takes the fixations from an export.")
