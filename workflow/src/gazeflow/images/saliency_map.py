"""Reads a model's saliency map, and finds its place on the screen."""

from pathlib import Path

import numpy as np
from PIL import Image

from gazeflow.errors import InputError
from gazeflow.images.picture import Picture, Place, open_rgb
from gazeflow.study.settings.models import Models
from gazeflow.study.settings.screen import Screen

MAX_TINT = 8  # levels by which compression may part the channels of a grey image
MAX_STRETCH = 1.05


def covered_place(picture: Picture, screen: Screen, covers: str) -> Place:
    if covers == "screen":
        return Place(0, 0, screen.width_px, screen.height_px)
    return picture.place if covers == "picture" else picture.with_border()


def read_map(path: Path, place: Place, models: Models) -> np.ndarray:
    """The map as (rows, columns), with a peak of 1."""
    values = _read_array(path, models.log_density) if path.suffix.lower() == ".npy" else _read_image(path)
    if not np.isfinite(values).all():
        raise InputError(f"{path}: the map holds NaN or infinite values. Replace them with numbers.")
    if values.min() < 0:
        raise InputError(
            f"{path}: the map holds negative values. If they are logarithms, set models.log_density to true; "
            "otherwise subtract the map's lowest value."
        )
    if not values.any():
        raise InputError(f"{path}: the map is zero everywhere, so it predicts nothing. Export it again.")
    _check_proportions(path, values.shape, place, models)
    return values / values.max()


def _read_array(path: Path, log_density: bool) -> np.ndarray:
    try:
        with path.open("rb") as file:
            values = np.lib.format.read_array(file, allow_pickle=False).squeeze()
    except ValueError as error:
        raise InputError(f"{path}: cannot read this array ({error}). Save it with numpy.save.") from None
    if values.ndim != 2 or values.size == 0 or values.dtype.kind not in "buif":
        raise InputError(
            f"{path}: found {values.dtype} in the shape {values.shape}. Save real numbers as (rows, columns)."
        )
    values = values.astype(float)
    with np.errstate(invalid="ignore"):  # an infinite peak gives NaN, which is refused
        return np.exp(values - values.max()) if log_density else values


def _read_image(path: Path) -> np.ndarray:
    try:
        rgb = np.asarray(open_rgb(path))
    except Image.DecompressionBombError:
        raise InputError(f"{path}: this image is too large to read. Scale it down.") from None
    with Image.open(path) as image:
        if image.mode.startswith(("I", "F")):  # deeper than 8 bits
            return np.asarray(image, dtype=float)
        see_through = image.has_transparency_data and np.asarray(image.convert("RGBA"))[..., 3].min() < 255
    if see_through or np.ptp(rgb, axis=2).max() > MAX_TINT:
        raise InputError(
            f"{path}: this is a coloured or transparent image, like a heat map, so its values cannot be "
            "read. Save the map in opaque grey, where brighter is more salient, or as .npy."
        )
    return rgb.mean(axis=2)


def _check_proportions(path: Path, shape: tuple[int, ...], place: Place, models: Models) -> None:
    rows, columns = shape
    stretch = (columns / rows) / (place.width_px / place.height_px)
    if not models.stretch and max(stretch, 1 / stretch) > MAX_STRETCH:
        raise InputError(
            f"{path}: the map is {columns} × {rows}, but the {models.covers} that it covers was shown at "
            f"{place.width_px:.0f} × {place.height_px:.0f} px. Set models.covers to what the map spans "
            "(image, picture or screen), or models.stretch to true if the model resizes what it is given."
        )
