"""Steps that measure the pictures' colours, and what lies under each fixation."""

import numpy as np
import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.low_level.available import describe_pictures
from gazeflow.low_level.fixated import COLOURS, central_distance, fixated_colours
from gazeflow.low_level.per_trial import trial_measures
from gazeflow.study.settings.screen import Screen


def picture_colours(pictures: Pictures) -> dict[str, pd.DataFrame]:
    return describe_pictures((picture.stimulus, picture.load()) for picture in pictures.with_image)


def fixation_values(
    fixations: pd.DataFrame, pictures: Pictures, screen: Screen, properties: pd.DataFrame | None = None
) -> dict[str, pd.DataFrame]:
    colours = np.full((len(fixations), len(COLOURS)), np.nan)
    for stimulus, rows in fixations[["stimulus", "x_px", "y_px"]].groupby("stimulus"):
        if (picture := pictures[stimulus]).image:
            colours[rows.index] = fixated_colours(rows, picture, picture.load())[COLOURS]
    fixations["central_distance"] = central_distance(fixations["x_px"], fixations["y_px"], screen)
    fixations[COLOURS] = colours
    return {"per_fixation": fixations, "per_trial": trial_measures(fixations, properties)}
