"""A picture and its place on the screen."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps
from pydantic import BaseModel

from gazeflow.errors import InputError

PlacedBy = Literal["sheet", "export", "assumed", "screen"]
GUESSED: tuple[PlacedBy, ...] = ("assumed", "screen")


class Place(NamedTuple):
    left_px: float
    top_px: float
    width_px: float
    height_px: float


@dataclass(frozen=True)
class Picture:
    """The place is in screen pixels, and leaves out a uniform border inside the image file."""

    stimulus: str
    title: str
    """The sheet's title, or else the id."""
    left_px: float
    top_px: float
    width_px: float
    height_px: float
    placed_by: PlacedBy = "sheet"
    image: Path | None = None
    crop: tuple[int, int, int, int] | None = None
    """The picture within the image file: left, top, right, bottom. None where there is no border."""
    period: float | None = None
    eps_px: float | None = None

    @property
    def place(self) -> Place:
        return Place(self.left_px, self.top_px, self.width_px, self.height_px)

    @property
    def is_guessed(self) -> bool:
        """Whether neither the sheet nor the exports give the whole place."""
        return self.placed_by in GUESSED

    def with_border(self) -> Place:
        """The place of the whole image file."""
        if not (self.image and self.crop):
            return self.place
        size_px = open_rgb(self.image).size
        (left, top), (right, bottom) = (self.from_file(corner, size_px) for corner in ((0, 0), size_px))
        return Place(left, top, right - left, bottom - top)

    def from_file(self, point_px: tuple[float, float], file_size_px: tuple[int, int]) -> tuple[float, float]:
        """Where a point of the image file, border included, lay on the screen."""
        (x, y), (left, top, right, bottom) = point_px, self.crop or (0, 0, *file_size_px)
        return (
            self.left_px + (x - left) * self.width_px / (right - left),
            self.top_px + (y - top) * self.height_px / (bottom - top),
        )

    def contains(self, x_px: ArrayLike, y_px: ArrayLike) -> np.ndarray:
        """Whether each screen point lies on the picture, which includes its left and top edges."""
        x, y = np.asarray(x_px) - self.left_px, np.asarray(y_px) - self.top_px
        return (x >= 0) & (x < self.width_px) & (y >= 0) & (y < self.height_px)

    def load(self, max_side_px: int | None = None) -> np.ndarray:
        """The picture's RGB pixels as (rows, columns, 3), scaled down to `max_side_px` for drawing."""
        assert self.image is not None
        image = open_rgb(self.image)
        if self.crop:
            image = image.crop(self.crop)
        if max_side_px:
            image.thumbnail((max_side_px, max_side_px))
        return np.asarray(image)

    def sample(self, pixels: np.ndarray, x_px: ArrayLike, y_px: ArrayLike) -> np.ndarray:
        """The values of `pixels`, laid out like `load()`, under screen points; NaN off the picture."""
        inside = self.contains(x_px, y_px)
        rows, columns = pixels.shape[:2]
        row = ((np.asarray(y_px)[inside] - self.top_px) * rows / self.height_px).astype(int)
        column = ((np.asarray(x_px)[inside] - self.left_px) * columns / self.width_px).astype(int)
        values = np.full((len(inside), *pixels.shape[2:]), np.nan)
        values[inside] = pixels[np.minimum(row, rows - 1), np.minimum(column, columns - 1)]
        return values


class Pictures(BaseModel):
    """The analysed stimuli, in the order of the sheet, or else of their ids."""

    by_stimulus: dict[str, Picture]

    def __getitem__(self, stimulus: str) -> Picture:
        return self.by_stimulus[stimulus]

    @property
    def all(self) -> list[Picture]:
        return list(self.by_stimulus.values())

    @property
    def with_image(self) -> list[Picture]:
        return [picture for picture in self.all if picture.image]

    @property
    def titles(self) -> dict[str, str]:
        return {picture.stimulus: picture.title for picture in self.all}

    @property
    def periods(self) -> dict[str, float | None]:
        return {picture.stimulus: picture.period for picture in self.all}


def open_rgb(path: Path) -> Image.Image:
    """An image file as a viewer shows it: upright, in 8 bits, and on white where it is transparent."""
    try:
        with Image.open(path) as file:
            image = ImageOps.exif_transpose(file)
    except (OSError, SyntaxError) as error:
        raise InputError(f"{path}: cannot read this image ({error}). Save it again as PNG or JPEG.") from None
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
