"""The paper's seven kinds of figure, with their captions."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from gazeflow.images.picture import Pictures
from gazeflow.papers.units import group_figures, unit_figures
from gazeflow.papers.units.viewings import per_person
from gazeflow.plots.figure_set import FigureSet, Plot, Skipped
from gazeflow.plots.style import group_colours
from gazeflow.plots.units import first_of
from gazeflow.study.settings.units import Cells
from gazeflow.trials import group_by_person, group_names, in_groups
from gazeflow.units.eps import fixation_sets
from gazeflow.units.levenshtein import distances

CAPTIONS = {
    "knee": "Sorted nearest-neighbour distances, one curve per random set of participants. The solid line "
    "is their mean knee, and a dashed one the stimuli sheet's Eps. The curves' ends may be cut off.",
    "levenshtein": "Levenshtein distances between every two participants' cell sequences. Dark cells are "
    "similar pairs; a bright row and column is a person unlike the others.",
    "grid": "The units of interest on each picture, with the side of a cell.",
    "clusters": "DBSCAN's clusters at each picture's Eps, for one of the sets of participants from which the "
    "knee was found. Crosses are noise. Colours only tell clusters apart.",
    "durations": f"Fixation durations on all pictures, in bins of {group_figures.BIN_MS} ms. The last bin "
    f"holds all from {group_figures.LONGEST_MS} ms.",
    "counts": "Fixations per viewing and their mean duration, with 95% intervals over participants.",
    "null": "Hellinger distances between randomly relabelled groups (grey) and between the real ones (line). "
    "With several pairs of groups, each panel shows the pair with the smallest p.",
}


def figures(
    fixations: pd.DataFrame,
    participants: pd.DataFrame,
    pictures: Pictures,
    grids: pd.DataFrame,
    cells: pd.DataFrame,
    sizing: Cells,
    seed: int,
    max_stimuli: int,
    hellinger: pd.DataFrame | None = None,
    null: pd.DataFrame | None = None,
) -> FigureSet:
    shown = pictures.all[:max_stimuli]
    stimuli = [picture.stimulus for picture in shown]
    grids = grids.set_index("stimulus").loc[stimuli]
    colours = group_colours(group_names(participants))

    def plot(kind: str, figure: Figure) -> Plot:
        number = list(CAPTIONS).index(kind) + 1
        caption = CAPTIONS[kind] + ("" if kind == "durations" else first_of(shown, pictures))
        return Plot(f"figure{number}_{kind}", f"Figure {number}", caption, figure)

    def plots() -> Iterator[Plot | Skipped]:
        seen = (fixations[fixations["stimulus"] == stimulus] for stimulus in stimuli)
        sets = [fixation_sets(own, participants, sizing, seed) for own in seen]
        yield plot("knee", unit_figures.knees(shown, sets, grids, sizing.min_points))
        found = [distances(stimulus, cells[cells["stimulus"] == stimulus]) for stimulus in stimuli]
        group_of = group_by_person(participants)
        yield plot("levenshtein", unit_figures.distance_matrices(shown, found, group_of, colours))
        yield plot("grid", unit_figures.grids_on_pictures(shown, grids))
        yield plot("clusters", unit_figures.clusters(shown, sets, grids, sizing.min_points))
        grouped = in_groups(fixations[["participant", "duration_ms"]], participants)
        yield plot("durations", group_figures.durations(grouped, colours))
        people = in_groups(per_person(fixations), participants)
        yield plot("counts", group_figures.means_by_stimulus(shown, people, colours))
        if hellinger is None or null is None:
            yield Skipped("Figure 7", "the permutation test needs two groups")
        else:
            yield plot("null", group_figures.null_distributions(shown, hellinger, null))

    return FigureSet(plots())
