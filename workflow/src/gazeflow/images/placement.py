"""Where each picture lay on the screen."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from gazeflow.errors import InputError
from gazeflow.images.border import Box, picture_box
from gazeflow.images.picture import Picture, PlacedBy, open_rgb
from gazeflow.study.settings.screen import Screen
from gazeflow.study.stimuli import PLACE_COLUMNS, Stimulus

Pair = tuple[float, float]

GIVE_PLACE = "Give its left_px, top_px, width_px and height_px in the stimuli sheet."
MAX_SHIFT_SHARE = 0.02  # of the screen's width, between viewings of one stimulus


class Told(NamedTuple):
    """What one source says about the whole image file."""

    corner: Pair | None
    size: Pair | None

    @classmethod
    def of(cls, left: float | None, top: float | None, width: float | None, height: float | None) -> "Told":
        def pair(first: float | None, second: float | None) -> Pair | None:
            return None if first is None or second is None or np.isnan(first + second) else (first, second)

        size = pair(width, height)
        return cls(pair(left, top), size if size and min(size) > 0 else None)


def place_picture(stimulus: Stimulus, viewings: pd.DataFrame, screen: Screen) -> Picture:
    """The sheet's place, else that of the exports' `viewings`, else centred at file size, else the screen."""
    image = open_rgb(stimulus.image) if stimulus.image else None
    file_size = image.size if image else None
    (left, top), (width, height), placed_by = _file_place(stimulus, viewings, file_size, screen)
    _check_on_screen(stimulus.stimulus, (left, top), (width, height), placed_by, screen)
    crop: Box | None = picture_box(image) if image else None
    if image and crop:
        x_scale, y_scale = width / image.width, height / image.height
        left, top = left + crop[0] * x_scale, top + crop[1] * y_scale
        width, height = (crop[2] - crop[0]) * x_scale, (crop[3] - crop[1]) * y_scale
    return Picture(
        stimulus.stimulus,
        stimulus.title or stimulus.stimulus,
        left_px=float(left),
        top_px=float(top),
        width_px=float(width),
        height_px=float(height),
        placed_by=placed_by,
        image=stimulus.image,
        crop=crop,
        period=stimulus.period,
        eps_px=stimulus.eps_px,
    )


def _file_place(
    stimulus: Stimulus, viewings: pd.DataFrame, file_size: Pair | None, screen: Screen
) -> tuple[Pair, Pair, PlacedBy]:
    sheet = Told.of(*(getattr(stimulus, column) for column in PLACE_COLUMNS))
    if sheet.corner and sheet.size:
        return sheet.corner, sheet.size, "sheet"
    export = _exported_place(stimulus.stimulus, viewings, screen)
    corner = sheet.corner or (export.corner if sheet.size in (None, export.size) else None)
    size = sheet.size or export.size
    if corner and size:
        return corner, size, "sheet" if sheet.corner else "export"
    if size := size or file_size:
        centred = (screen.width_px - size[0]) / 2, (screen.height_px - size[1]) / 2
        return corner or centred, size, "assumed"
    if sheet.corner:
        raise InputError(f"{stimulus.stimulus!r} has a position, but no size and no image. {GIVE_PLACE}")
    return (0, 0), (screen.width_px, screen.height_px), "screen"


def _exported_place(stimulus: str, viewings: pd.DataFrame, screen: Screen) -> Told:
    places = viewings[list(PLACE_COLUMNS)].astype(float)
    if ((places.max() - places.min()) > MAX_SHIFT_SHARE * screen.width_px).any():
        column = (places.max() - places.min()).idxmax()
        low, high = (viewings.loc[row] for row in (places[column].idxmin(), places[column].idxmax()))
        raise InputError(
            f"{stimulus!r} did not lie in one place: its {column} is {low[column]:g} in {low['file']} and "
            f"{high[column]:g} in {high['file']}, so this gaze cannot be pooled. Analyse each layout as a "
            "study of its own or, if the exports are wrong, give the true place in the stimuli sheet."
        )
    return Told.of(*(places[column].dropna().median() for column in PLACE_COLUMNS))


def _check_on_screen(stimulus: str, corner: Pair, size: Pair, placed_by: PlacedBy, screen: Screen) -> None:
    start, end = np.array(corner), np.add(corner, size)
    limit = np.array([screen.width_px, screen.height_px])
    shown = f"{size[0]:g} × {size[1]:g} px at ({corner[0]:g}, {corner[1]:g})"
    on = f"the {screen.width_px} × {screen.height_px} px screen"
    if placed_by == "assumed" and ((start < -1).any() or (end > limit + 1).any()):
        raise InputError(
            f"The place of {stimulus!r} was assumed to be {shown}, which does not fit {on}. "
            f"It was probably scaled for display. {GIVE_PLACE}"
        )
    if (end <= 0).any() or (start >= limit).any():
        raise InputError(
            f"The {placed_by} puts {stimulus!r} ({shown}) outside {on}. {GIVE_PLACE} "
            "They count from the screen's top left corner."
        )
