"""What the page needs to draw each picture with its gaze, as compactly as is practical."""

from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from PIL import Image

from gazeflow.images.picture import Picture, Pictures
from gazeflow.plots.style import SEQUENTIAL
from gazeflow.report.embedding import Embedded, as_base64, embed
from gazeflow.significance import ALPHA
from gazeflow.spatial.grid import MapGrid
from gazeflow.tables.table import p_value

PIXELS_FOR_ALL_PICTURES = 60e6  # the page stays light however many pictures share them
PICTURE_SIDE_PX = (240, 1000)
MAP_SIDE_PX = 160


@dataclass(frozen=True)
class Picker:
    images: list[tuple[str, Embedded | None]]
    """Each picture's title and pixels."""
    data: dict[str, Any]
    """For picker.js. Ids are never keys: it refers to groups and people by position."""


def build_picker(
    pictures: Pictures,
    fixations: pd.DataFrame,
    people: pd.DataFrame,
    colours: dict[str, str],
    clusters: pd.DataFrame | None,
    grid: MapGrid,
) -> Picker:
    """Every one of `people` has one of the groups in `colours`."""
    groups = list(colours)
    person = pd.Index(people["participant"]).get_indexer(fixations["participant"])
    group_of = pd.Index(groups).get_indexer(people["group"])
    by_stimulus = fixations.assign(person=person, group=group_of[person]).groupby("stimulus")
    shown = [picture for picture in pictures.all if picture.stimulus in by_stimulus.groups]
    side_px = int(np.clip(np.sqrt(PIXELS_FOR_ALL_PICTURES / len(shown)), *PICTURE_SIDE_PX))
    palette = mpl.colormaps[SEQUENTIAL](np.linspace(0, 1, 9))
    compared = sorted(set(group_of[people["compared"]].tolist()))
    data = {
        "groups": [{"name": name, "colour": colour} for name, colour in colours.items()],
        "people": [
            {"name": name, "group": int(g)} for name, g in zip(people["participant"], group_of, strict=True)
        ],
        "compared": compared,
        "mapSize": [cells * grid.cell_px for cells in grid.shape[::-1]],
        "palette": list(map(mpl.colors.to_hex, palette)),
        "pictures": [
            _gaze(picture, by_stimulus.get_group(picture.stimulus), len(groups), compared or [0], grid)
            | {"clusters": _clusters(clusters, picture.stimulus, groups)}
            for picture in shown
        ],
    }
    images = [
        (p.title, embed(Image.fromarray(p.load(side_px)), quality=65) if p.image else None) for p in shown
    ]
    return Picker(images, data)


def _gaze(
    picture: Picture, fixations: pd.DataFrame, group_count: int, scaled_to: list[int], grid: MapGrid
) -> dict[str, Any]:
    """The maps share one scale, which the groups in `scaled_to` set: a few other people peak far higher."""
    trials = fixations.groupby(["person", "trial"], sort=False).size().reset_index()
    values = fixations[["x_px", "y_px", "duration_ms"]].to_numpy().round().clip(-32768, 32767)
    densities = grid.density(grid.counts_by(fixations, fixations["group"], group_count))
    peak = densities[scaled_to].max() or densities.max() or 1
    levels = np.round(255 * np.minimum(densities / peak, 1)).astype(np.uint8)
    return {
        "title": picture.title,
        "place": [round(side, 1) for side in picture.place],
        "assumed": picture.is_guessed,
        "onPicture": round(100 * float(fixations["on_picture"].mean())),
        "trials": trials.to_numpy().tolist(),  # person, trial, fixations
        "fixations": as_base64(values.astype("<i2").tobytes()),
        "maps": [_map(level.reshape(grid.shape)) for level in levels],
    }


def _map(levels: np.ndarray) -> str:
    """Grey levels, which the page colours."""
    image = Image.fromarray(levels)
    image.thumbnail((MAP_SIDE_PX, MAP_SIDE_PX))
    return embed(image, quality=95).uri


def _clusters(clusters: pd.DataFrame | None, stimulus: str, groups: list[str]) -> list[dict[str, Any]]:
    if clusters is None:
        return []
    return [
        {
            "pair": [groups.index(cluster.group_a), groups.index(cluster.group_b)],
            "higher": groups.index(cluster.higher),
            "p": p_value(cluster.p_adjusted),
            "cell": float(cluster.cell_px),
            "x": cluster.cells_x_px.tolist(),
            "y": cluster.cells_y_px.tolist(),
        }
        for cluster in clusters[
            (clusters["stimulus"] == stimulus) & (clusters["p_adjusted"] < ALPHA)
        ].itertuples()
    ]
