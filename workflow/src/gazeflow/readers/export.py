"""What every reader gives."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from gazeflow.study.stimuli import PLACE_COLUMNS

SAMPLE_COLUMNS = ["viewing", "time_ms", "x_px", "y_px", "pupil"]
FIXATION_COLUMNS = ["viewing", "onset_ms", "duration_ms", "x_px", "y_px", "pupil"]
VIEWING_SCHEMA = pl.Schema(
    {
        "viewing": pl.Int32,
        "participant": pl.String,
        "group": pl.String,
        "stimulus": pl.String,
        "trial": pl.Int64,
        "start_ms": pl.Float64,
        "end_ms": pl.Float64,
        **dict.fromkeys(PLACE_COLUMNS, pl.Float64),
    }
)


@dataclass(frozen=True)
class Showing:
    """A part of a viewing during which a stimulus was on the screen."""

    viewing: int
    start_ms: float
    end_ms: float = math.inf
    """It ends at the latest with the viewing, or when the next one starts."""
    stimulus: str | None = None
    """None keeps the viewing's."""
    place: tuple[float | None, ...] | None = None
    """As in PLACE_COLUMNS. A size of zero gives only the centre of an image shown at its file size."""


@dataclass(frozen=True)
class Message:
    viewing: int
    time_ms: float
    text: str


@dataclass(frozen=True)
class Export:
    """A whole file. All times within a viewing are on one clock, and rows are sorted by viewing and time."""

    viewings: pl.DataFrame
    """Unbroken stretches of recording, as in VIEWING_SCHEMA. What the file does not say is null."""
    samples: pl.DataFrame | None = None
    """SAMPLE_COLUMNS. Lost gaze is null."""
    fixations: pl.DataFrame | None = None
    """The vendor's: FIXATION_COLUMNS, and `continued` for the rest of one that an earlier viewing began."""
    pupil_unit: Literal["mm", "au"] | None = None
    coordinates: Literal["screen_px", "screen_share", "image_px", "image_share", "shown_px"] = "screen_px"
    """What `x_px` and `y_px` hold so far. `image_px` are the file's pixels, and `shown_px` the screen's,
    counted from the picture's corner. The origin is always top left."""
    screen_px: tuple[int, int] | None = None
    width_mm: float | None = None
    distance_mm: float | None = None
    """Only where they are measured values, and not a tracker's defaults."""
    showings: list[Showing] = field(default_factory=list)
    """Where messages or events tell the stimuli: the parts of the viewings that are trials."""
    messages: list[Message] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    """How many rows of each kind were left out."""
    unusable: str | None = None
    """Why the gaze can be counted but not analysed."""
    stimulus_hint: str = "Put {stimulus} in the pattern of recordings.files."
    """What to do if the file names no stimulus."""
    format: str = ""
