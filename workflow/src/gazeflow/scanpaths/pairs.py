"""All eight scores for every pair of people who saw the same stimulus."""

import numpy as np
import pandas as pd

from gazeflow.scanpaths.dtw import dtw
from gazeflow.scanpaths.fdiss import fdiss
from gazeflow.scanpaths.multimatch import DIMENSIONS, multimatch
from gazeflow.scanpaths.pair_files import SCHEMA
from gazeflow.scanpaths.paths import Paths, by_stimulus
from gazeflow.scanpaths.scanmatch import scanmatch
from gazeflow.study.settings.scanpaths import Scanpaths
from gazeflow.study.settings.screen import Screen
from gazeflow.trials import mean_over_viewings, run_starts


def compare_scanpaths(
    fixations: pd.DataFrame, screen: Screen, settings: Scanpaths | None = None
) -> pd.DataFrame:
    """A row per stimulus and pair of people, with the columns of `scanpaths/pairs.parquet`.

    `fixations` has participant, stimulus, trial, x_px, y_px and duration_ms, each trial in the order of time.
    """
    frames = [score_pairs(paths, screen, settings or Scanpaths()) for paths in by_stimulus(fixations)]
    return pd.concat(frames, ignore_index=True) if frames else SCHEMA.empty_table().to_pandas()


def score_pairs(paths: Paths, screen: Screen, settings: Scanpaths) -> pd.DataFrame:
    """The rows of one stimulus, with participant_a < participant_b."""
    matrices = {
        "fdiss": fdiss(paths, settings.radius_px(screen)),
        "scanmatch": scanmatch(paths, screen, settings),
        "dtw": dtw(paths),
        **{f"mm_{name}": matrix for name, matrix in zip(DIMENSIONS, multimatch(paths, screen), strict=True)},
    }
    first_trials = run_starts(paths.participants)
    people = pd.Index(paths.participants[first_trials])
    a, b = np.triu_indices(len(people), 1)
    scores = {name: mean_over_viewings(matrix, first_trials)[a, b] for name, matrix in matrices.items()}
    return pd.DataFrame(
        {"stimulus": paths.stimulus, "participant_a": people[a], "participant_b": people[b], **scores}
    )
