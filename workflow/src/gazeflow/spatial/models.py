"""How well a model's saliency map predicts each person and each group."""

import numpy as np
import pandas as pd

from gazeflow.images.picture import Place
from gazeflow.ratios import normalised
from gazeflow.spatial.comparison import PEOPLE_AT_ONCE
from gazeflow.spatial.grid import MapGrid
from gazeflow.spatial.metrics import map_scores
from gazeflow.spatial.names import METRICS


def predicted_density(values: np.ndarray, place: Place, grid: MapGrid, uniform_share: float) -> np.ndarray:
    """A map at its place on the grid. The screen around it gets the map's lowest value."""
    rows, columns = grid.shape
    down = _overlaps(place.top_px, place.height_px, values.shape[0], rows, grid.cell_px)
    across = _overlaps(place.left_px, place.width_px, values.shape[1], columns, grid.cell_px)
    cells = down @ (values - values.min()) @ across.T + values.min()
    rounded = cells.astype(np.float32).astype(float).ravel()  # so that a flat region's cells tie in the AUC
    return (1 - uniform_share) * normalised(rounded) + uniform_share / grid.size


def score_models(
    fixations: pd.DataFrame, by: str, predicted: dict[str, np.ndarray], grid: MapGrid
) -> pd.DataFrame:
    """The six metrics on one stimulus, for each model and each value of `by`, such as a participant."""
    owner, names = pd.factorize(fixations[by], sort=True)
    counts = grid.counts_by(fixations, owner, len(names))
    scores = np.empty((len(predicted), len(names), len(METRICS)))
    for start in range(0, len(names), PEOPLE_AT_ONCE):
        some = slice(start, start + PEOPLE_AT_ONCE)
        observed, own = grid.density(counts[some]), counts[some].toarray()
        for model, density in enumerate(predicted.values()):
            repeated = np.tile(density, (len(observed), 1))
            scores[model, some] = map_scores(repeated, observed, own, grid.centre_prior)
    index = pd.MultiIndex.from_product([list(predicted), names], names=["model", by])
    return pd.DataFrame(scores.reshape(-1, len(METRICS)), index, list(METRICS)).reset_index()


def _overlaps(start_px: float, length_px: float, pixels: int, cells: int, cell_px: int) -> np.ndarray:
    """Along one axis, the share of each cell that each of the map's pixels covers."""
    edges = (start_px + np.linspace(0, length_px, pixels + 1)) / cell_px
    return np.diff(np.clip(edges - np.arange(cells)[:, None], 0, 1), axis=1)
