"""The stimuli sheet."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from gazeflow.errors import InputError
from gazeflow.study.sheet import Row, read_sheet, rows_by_id

PLACE_COLUMNS = ("left_px", "top_px", "width_px", "height_px")
COLUMNS = ("stimulus", "image", "title", *PLACE_COLUMNS, "period", "eps_px")
MAX_IMAGE_MEGAPIXELS = 80
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".gif")


@dataclass(frozen=True)
class Stimulus:
    """One row of the sheet. The place is that of the whole image file on the screen."""

    stimulus: str
    image: Path | None = None
    title: str | None = None
    left_px: float | None = None
    top_px: float | None = None
    width_px: float | None = None
    height_px: float | None = None
    period: float | None = None
    eps_px: float | None = None


def read_stimuli(path: Path) -> list[Stimulus]:
    sheet = read_sheet(path, "stimulus")
    absent = set(COLUMNS) - set(sheet.columns)
    for column in sorted(set(sheet.columns) - set(COLUMNS)):
        if meant := difflib.get_close_matches(column, absent, n=1, cutoff=0.7):
            raise InputError(f"{path}: unknown column {column}. Name it {meant[0]}, or less like that.")
    return [_stimulus(name, row, path.parent) for name, row in rows_by_id(sheet, "stimulus").items()]


def _stimulus(name: str, row: Row, folder: Path) -> Stimulus:
    numbers = {column: row.number(column) for column in (*PLACE_COLUMNS, "period", "eps_px")}
    for column in ("width_px", "height_px", "eps_px"):
        if (value := numbers[column]) is not None and value <= 0:
            raise InputError(f"{row.place}: {column} must be above 0, or empty.")
    for first, second in (("left_px", "top_px"), ("width_px", "height_px")):
        if (numbers[first] is None) != (numbers[second] is None):
            raise InputError(f"{row.place}: give both {first} and {second}, or neither.")
    image_name = row.text("image")
    image = folder / image_name.replace("\\", "/") if image_name else None
    if image:
        _check_image(image, row)
    return Stimulus(name, image, row.text("title"), **numbers)


def _check_image(path: Path, row: Row) -> None:
    from PIL import Image  # the readers import this module, and most never open an image

    too_large = InputError(f"{row.place}: {path} has over {MAX_IMAGE_MEGAPIXELS} megapixels. Scale it down.")
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_IMAGE_MEGAPIXELS * 1e6:
                raise too_large
    except FileNotFoundError:
        raise InputError(f"{row.place}: no image at {path}. Paths count from the sheet's folder.") from None
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError:
        raise InputError(f"{row.place}: cannot read {path} as an image. Save it as PNG or JPEG.") from None
