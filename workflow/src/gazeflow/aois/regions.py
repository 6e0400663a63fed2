"""The AOIs of one picture on the screen, and which of them a fixation falls in."""

from dataclasses import dataclass, replace

import numpy as np

from gazeflow.images.picture import Picture
from gazeflow.study.aois import OUTSIDE, Shape, rectangle


@dataclass(frozen=True)
class Regions:
    shapes: list[Shape]
    """In screen pixels."""

    @property
    def names(self) -> list[str]:
        """The AOIs in the order of their first shapes, then "outside"."""
        return [*dict.fromkeys(shape.aoi for shape in self.shapes), OUTSIDE]

    def locate(self, x_px: np.ndarray, y_px: np.ndarray) -> np.ndarray:
        """Each point's index in `names`. Where shapes overlap the smallest wins, then the first."""
        names = self.names
        found = np.full(len(x_px), names.index(OUTSIDE))
        for shape in sorted(self.shapes, key=lambda shape: round(shape.area_px2, 3))[::-1]:
            found[contains(shape, x_px, y_px)] = names.index(shape.aoi)
        return found


def contains(shape: Shape, x_px: np.ndarray, y_px: np.ndarray) -> np.ndarray:
    """The even-odd rule. Left and top edges are inside, so shapes that touch share no point."""
    inside = np.zeros(len(x_px), dtype=bool)
    for edge in shape.edges:
        (x0, y0), (x1, y1) = sorted(edge)  # a shared edge must round alike in both of its shapes
        if y0 != y1:
            inside ^= ((y0 > y_px) != (y1 > y_px)) & (x_px < x0 + (y_px - y0) * (x1 - x0) / (y1 - y0))
    return inside


def grid(picture: Picture, side: int) -> Regions:
    """Equal cells that cover the picture, named by row and column from r1c1 at the top left."""
    x = [picture.left_px + picture.width_px * step / side for step in range(side + 1)]
    y = [picture.top_px + picture.height_px * step / side for step in range(side + 1)]
    return Regions(
        [
            Shape(picture.stimulus, f"r{i + 1}c{j + 1}", rectangle(x[j], y[i], x[j + 1], y[i + 1]))
            for i in range(side)
            for j in range(side)
        ]
    )


def from_image_file(shape: Shape, picture: Picture, file_size_px: tuple[int, int]) -> Shape:
    """A shape that was drawn on the image file, border included, as it lay on the screen."""
    corners = tuple(picture.from_file(corner, file_size_px) for corner in shape.corners_px)
    return replace(shape, corners_px=corners)
