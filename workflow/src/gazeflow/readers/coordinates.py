"""Brings gaze into screen pixels."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from gazeflow.errors import InputError
from gazeflow.readers.batches import SheetRow
from gazeflow.readers.export import Export
from gazeflow.study.stimuli import PLACE_COLUMNS

ScreenSize = tuple[int, int]


class Move(NamedTuple):
    left_px: float
    top_px: float
    x_scale: float
    y_scale: float


def on_screen(trials: Export, screen: ScreenSize, sheet: Sequence[SheetRow]) -> Export:
    told = trials.screen_px
    if told and max(abs(told[0] - screen[0]), abs(told[1] - screen[1])) > 2:
        raise InputError(
            f"it was recorded at a resolution of {told[0]} × {told[1]} px, but the study's screen is "
            f"{screen[0]} × {screen[1]} px. Correct screen.width_px and screen.height_px."
        )
    if trials.coordinates == "screen_px":
        return replace(trials, viewings=_around_centres(trials.viewings, sheet))
    viewings = trials.viewings
    if trials.coordinates == "screen_share":
        moves = [Move(0, 0, *screen)] * len(viewings)
    else:
        rows, names = {row.stimulus: row for row in sheet}, viewings["stimulus"].to_list()
        layouts = {
            name: _layout(rows.get(name, SheetRow(name)), screen, trials.coordinates)
            for name in dict.fromkeys(names)
        }
        places, moves = [layouts[name][0] for name in names], [layouts[name][1] for name in names]
        viewings = viewings.with_columns(
            pl.DataFrame(places, dict.fromkeys(PLACE_COLUMNS, pl.Float64), orient="row")
        )
    steps = pl.DataFrame(list(map(tuple, moves)), dict.fromkeys(Move._fields, pl.Float64), orient="row")
    return replace(
        trials,
        viewings=viewings,
        samples=_moved(trials.samples, steps),
        fixations=_moved(trials.fixations, steps),
        coordinates="screen_px",
    )


def _around_centres(viewings: pl.DataFrame, sheet: Sequence[SheetRow]) -> pl.DataFrame:
    """A place of no size is the centre of the image, whose file tells the rest."""
    if not (centred := viewings["width_px"].eq_missing(0)).any():
        return viewings
    names = set(viewings["stimulus"].filter(centred))
    sizes = {row.stimulus: _file_size(row.image) for row in sheet if row.image and row.stimulus in names}
    width, height = (
        pl.Series(
            [sizes[name][axis] if name in sizes else None for name in viewings["stimulus"]], dtype=pl.Float64
        )
        for axis in (0, 1)
    )
    place = viewings["left_px"] - width / 2, viewings["top_px"] - height / 2, width, height
    return viewings.with_columns(
        value.zip_with(centred, viewings[name]).alias(name)
        for name, value in zip(PLACE_COLUMNS, place, strict=True)
    )


def _file_size(image: Path) -> tuple[int, int]:
    from gazeflow.images.picture import open_rgb  # most formats never open an image

    return open_rgb(image).size


def _layout(row: SheetRow, screen: ScreenSize, coordinates: str) -> tuple[tuple[float, ...], Move]:
    """Where a picture that gaze was mapped to is laid on the screen, and the move that takes gaze there."""
    own = _file_size(row.image) if row.image else row.size or screen
    shrink = min(1, screen[0] / own[0], screen[1] / own[1])
    width, height = row.size or (own[0] * shrink, own[1] * shrink)
    left, top = row.corner or ((screen[0] - width) / 2, (screen[1] - height) / 2)
    units = {"image_px": own, "image_share": (1, 1), "shown_px": (width, height)}[coordinates]
    return (left, top, width, height), Move(left, top, width / units[0], height / units[1])


def _moved(rows: pl.DataFrame | None, steps: pl.DataFrame) -> pl.DataFrame | None:
    if rows is None:
        return None
    step = steps[rows["viewing"]]
    return rows.with_columns(
        pl.col("x_px") * step["x_scale"] + step["left_px"], pl.col("y_px") * step["y_scale"] + step["top_px"]
    )
