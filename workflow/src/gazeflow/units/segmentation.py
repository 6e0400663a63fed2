"""Lays a grid on each picture, and puts each fixation in its cell."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from gazeflow.geometry import to_deg
from gazeflow.images.picture import Picture, Pictures
from gazeflow.study.settings.screen import Screen
from gazeflow.study.settings.units import Cells
from gazeflow.trials import TRIAL
from gazeflow.units.eps import fixation_sets, mean_group_size, mean_knee
from gazeflow.units.grid import OUTSIDE, SIZES, Grid


def size_grids(
    fixations: pd.DataFrame,
    participants: pd.DataFrame,
    pictures: Pictures,
    screen: Screen,
    cells: Cells,
    seed: int,
) -> pd.DataFrame:
    """One row per picture: Eps, where it comes from, and the grid."""
    rows_of = fixations.groupby("stimulus").indices
    grids = []
    for picture in pictures.all:
        seen = fixations.iloc[rows_of.get(picture.stimulus, [])]
        knee_px = mean_knee(fixation_sets(seen, participants, cells, seed), cells.min_points)
        grids.append(_sized_grid(picture, knee_px, screen, cells.min_cell_deg))
    return pd.DataFrame(grids).assign(set_size=mean_group_size(participants))


def _sized_grid(picture: Picture, knee_px: float, screen: Screen, min_cell_deg: float) -> dict[str, Any]:
    eps_px = picture.eps_px or knee_px
    cell_px = float(np.fmax(2 * eps_px, screen.to_px(min_cell_deg)))
    remarks = {
        "Eps from the stimuli sheet": picture.eps_px is not None,
        "too few fixations for Eps": np.isnan(eps_px),
        f"cell set to the minimum of {min_cell_deg:g}°": cell_px != 2 * eps_px,
        "picture smaller than a cell": cell_px > min(picture.width_px, picture.height_px),
    }
    return {
        "stimulus": picture.stimulus,
        "eps_px": eps_px,
        "cell_px": cell_px,
        "cell_deg": float(to_deg(cell_px, screen)),
        **asdict(Grid.centred_on(picture, cell_px)),
        "knee_px": knee_px,
        "note": "; ".join(remark for remark, applies in remarks.items() if applies),
    }


def assign_cells(
    fixations: pd.DataFrame, grids: pd.DataFrame, pictures: Pictures, cells: Cells
) -> pd.DataFrame:
    """Each fixation's cell at the three sizes. A fixation off the picture is in none."""
    scales = {"cell": 1, "cell_small": cells.small_scale, "cell_large": cells.large_scale}
    cell_px = dict(zip(grids["stimulus"], grids["cell_px"], strict=True))
    x_px, y_px = fixations["x_px"].to_numpy(float), fixations["y_px"].to_numpy(float)
    found = {name: np.full(len(fixations), OUTSIDE) for name in scales}
    for stimulus, rows in fixations.groupby("stimulus").indices.items():
        rows = rows[pictures[stimulus].contains(x_px[rows], y_px[rows])]
        for name, scale in scales.items():
            grid = Grid.centred_on(pictures[stimulus], scale * cell_px[stimulus])
            found[name][rows] = grid.cells(x_px[rows], y_px[rows])
    return fixations[TRIAL].assign(**found)


def with_counts(grids: pd.DataFrame, assigned: pd.DataFrame) -> pd.DataFrame:
    """Adds how many fixations each picture has, and how many of them lie outside its grids."""
    outside = {f"outside{size}": assigned[f"cell{size}"] == OUTSIDE for size in SIZES}
    counts = pd.DataFrame({"fixations": 1, **outside}).groupby(assigned["stimulus"]).sum()
    return grids.join(counts.reindex(grids["stimulus"], fill_value=0), on="stimulus")
