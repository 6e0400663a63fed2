"""Stops a run whose gaze is plainly not in the screen's pixels.

People look where they like, so each sign asks for far more than a picture's content or a poor calibration
can explain.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from gazeflow.errors import InputError
from gazeflow.images.picture import Pictures, Place
from gazeflow.images.placement import GIVE_PLACE
from gazeflow.quality.exclusions import BY_NAME, LOW_VALIDITY, causes
from gazeflow.study.settings.screen import Screen
from gazeflow.wording import quoted

PERCENTILES = ["x_p05", "y_p05", "x_p50", "y_p50", "x_p95", "y_p95"]
MIN_POINTS = 50
MIN_FIXATIONS_FOR_SCALE = 150
MIN_FIXATIONS_PER_PICTURE = 20
CALIBRATION_ERROR_DEG = 1.0
OVERRIDE = "If the data are right as they are, set quality.check_coordinates to false."
CHECK_SCREEN = "Set screen.width_px and screen.height_px to the resolution during the recording."


def check_coordinates(
    trials: pd.DataFrame, fixations: pd.DataFrame, pictures: Pictures, screen: Screen
) -> None:
    """Looks at the whole study, then at each person, then at each picture whose place was assumed."""
    usable = trials[~causes(trials).isin([BY_NAME, LOW_VALIDITY])].dropna(subset=PERCENTILES)
    positions = _relative_positions(fixations, pictures)
    for fault in _faults(usable, positions, screen, alone=False):
        raise InputError(f"Gaze {fault} {OVERRIDE}")
    rows_of = positions.groupby("participant").indices
    for person, own in usable.groupby("participant"):
        for fault in _faults(own, positions.iloc[rows_of.get(person, [])], screen, alone=True):
            raise InputError(
                f"{own['file'].iloc[0]}: the gaze of participant {person!r} {fault} "
                f"Or add this person to quality.exclude_participants. {OVERRIDE}"
            )
    _check_assumed_places(fixations, pictures, screen)


def _faults(trials: pd.DataFrame, positions: pd.DataFrame, screen: Screen, alone: bool) -> Iterator[str]:
    """The likeliest cause first. One person `alone` needs stronger signs than a whole study."""
    if trials.empty:
        return
    size = np.array([screen.width_px, screen.height_px])
    low, middle, high = trials[PERCENTILES].astype(float).median().to_numpy().reshape(3, 2)
    points = trials["valid_samples"].astype(float).fillna(trials["fixations"].astype(float))
    at_origin = (trials["share_at_origin"].astype(float) * points).sum()
    spans = (
        f"spans x {low[0]:.4g} to {high[0]:.4g} and y {low[1]:.4g} to {high[1]:.4g} in a typical trial, "
        f"on a screen of {size[0]} × {size[1]} px."
    )
    if at_origin >= max(5, (0.1 if alone else 0.02) * points.sum()):
        yield (
            f"lies at exactly 0,0 for {at_origin / points.sum():.0%} of the data. Trackers write 0,0 "
            "where they lost the eyes. Leave those cells empty, or use the tracker's own export."
        )
    if np.abs([low, high]).max() <= 2:
        yield (
            f"{spans} These are probably normalised coordinates (0–1), not pixels. "
            "Multiply them by the screen's width and height, or export pixels."
        )
    if (np.abs(middle) < 0.2 * size).all() and (low < 0).all() and points.sum() >= MIN_POINTS / 5:
        yield (
            f"{spans} The origin is probably at the centre of the screen. Add half the screen's width and "
            "height, so that 0,0 is the top left corner, and make y grow downwards."
        )
    beyond = (middle > 0.65 * size) & (high > 1.05 * size)
    if (beyond.all() if alone else beyond[0] or middle[1] > size[1]) and points.sum() >= MIN_POINTS:
        yield f"{spans} It was probably recorded at another, larger resolution. {CHECK_SCREEN}"
    if not alone and (middle < 0).any() and points.sum() >= MIN_POINTS:
        yield f"{spans} Its origin is probably elsewhere. Make 0,0 the top left corner, and y grow downwards."
    if scale := _other_scale(positions, alone):
        yield (
            f"{spans} It is far from centred on the pictures, as if recorded at another resolution, near "
            f"{size[0] * scale[0]:.0f} × {size[1] * scale[1]:.0f} px. {CHECK_SCREEN} Otherwise gaze counts "
            "from the picture's corner or is not in pixels, or the pictures lay elsewhere on the screen: "
            "give their places in the stimuli sheet."
        )


def _relative_positions(fixations: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """Fixations as multiples of their picture's centre, which a change of resolution scales."""
    stimulus = fixations["stimulus"]
    centre_x = stimulus.map({p.stimulus: p.left_px + p.width_px / 2 for p in pictures.all}).astype(float)
    centre_y = stimulus.map({p.stimulus: p.top_px + p.height_px / 2 for p in pictures.all}).astype(float)
    return fixations[["participant", "stimulus"]].assign(
        x=fixations["x_px"] / centre_x.clip(lower=1), y=fixations["y_px"] / centre_y.clip(lower=1)
    )


def _other_scale(positions: pd.DataFrame, alone: bool) -> tuple[float, float] | None:
    """The factors by which gaze seems scaled. Content moves the bulk of gaze, but hardly its outer range."""
    if len(positions) < MIN_FIXATIONS_FOR_SCALE:
        return None
    low, high = np.quantile(positions[["x", "y"]], [0.02, 0.98], axis=0)
    if (high < 0.95).all() or (low > 1.05).all():  # gaze never reaches the centre
        return tuple((low + high) / 2)
    if alone:
        return None
    scales = _middle_of_range(positions)
    return tuple(scales.median()) if _pictures_agree(scales - 1) else None


def _middle_of_range(positions: pd.DataFrame) -> pd.DataFrame:
    """Per stimulus, midway between the extremes that a quarter of its viewers reach."""
    by_viewer = positions.groupby(["stimulus", "participant"])[["x", "y"]]
    low, high = (
        by_viewer.min().groupby("stimulus").quantile(0.25),
        by_viewer.max().groupby("stimulus").quantile(0.75),
    )
    return ((low + high) / 2)[positions.groupby("stimulus").size() >= MIN_FIXATIONS_PER_PICTURE]


def _pictures_agree(shift: pd.DataFrame) -> bool:
    """Whether gaze is displaced alike on most pictures: on both axes, or far along the width."""
    if len(shift) < 3:
        return False
    limit = 0.15 if len(shift) >= 8 else 0.25
    for towards in (shift, -shift):
        clear = (towards.median() > limit) & ((towards > limit / 2).mean() >= 0.8)
        if clear["x"] and (clear["y"] or towards["x"].median() > limit + 0.1):
            return True
    return False


def _check_assumed_places(fixations: pd.DataFrame, pictures: Pictures, screen: Screen) -> None:
    margin_px = screen.to_px(CALIBRATION_ERROR_DEG)
    missed = {}
    for stimulus, own in fixations.groupby("stimulus"):
        picture = pictures[stimulus]
        if picture.placed_by != "assumed" or len(own) < MIN_FIXATIONS_PER_PICTURE:
            continue
        if (
            own["on_picture"].mean() < 0.5
            and (share := _share_near(own, picture.with_border(), margin_px)) < 0.5
        ):
            missed[stimulus] = share
    if missed:
        worst = pictures[min(missed, key=lambda stimulus: missed[stimulus])]
        raise InputError(
            f"Most gaze misses the assumed place of {quoted(missed)}. For {worst.stimulus!r}, taken to be "
            f"{worst.width_px:g} × {worst.height_px:g} px at ({worst.left_px:g}, {worst.top_px:g}), only "
            f"{missed[worst.stimulus]:.0%} of fixations are on or near it. It was probably shown larger or "
            f"elsewhere. {GIVE_PLACE}"
        )


def _share_near(fixations: pd.DataFrame, place: Place, margin_px: float) -> float:
    x, y = fixations["x_px"] - place.left_px, fixations["y_px"] - place.top_px
    across = x.between(-margin_px, place.width_px + margin_px)
    return float((across & y.between(-margin_px, place.height_px + margin_px)).mean())
