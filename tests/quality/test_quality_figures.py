import numpy as np
import pandas as pd
import pytest

from figure_checks import label_faults
from gazeflow.images.picture import Picture, Pictures
from gazeflow.plots.figure_set import Plot
from gazeflow.quality.summaries import completeness, per_participant
from gazeflow.steps.cohort import form_cohort
from gazeflow.steps.fixation_figures import fixation_figures
from gazeflow.steps.quality_figures import quality_figures
from gazeflow.steps.trials import select_trials
from gazeflow.study.settings.groups import Groups
from gazeflow.study.settings.quality import Quality
from plain_study import SCREEN, as_detected, gaze


def draw(people_count, stimuli_count, group_count):
    people = [f"participant_{number:03}" for number in range(people_count)]
    title = "A very long title of a painting, with $1 and $2, number {}"
    by_stimulus = {
        str(n): Picture(str(n), title.format(n), 140, 112, 1000, 800) for n in range(stimuli_count)
    }
    pictures, rng = Pictures(by_stimulus=by_stimulus), np.random.default_rng(0)
    measured = {
        column: rng.uniform(*bounds, people_count * stimuli_count)
        for column, bounds in {
            "valid_share": (0.55, 1),
            "precision_deg": (0.1, 0.5),
            "rate_hz": (59, 61),
            "vendor_kappa": (0.2, 1),
            "vendor_fixations": (2, 9),
        }.items()
    }
    detected, tracking = as_detected(gaze(people, list(by_stimulus), count=4), **measured)
    kept = select_trials("main", detected, tracking, pictures, Quality(), SCREEN)
    listed = {person: f"A group with a long name {n % group_count}" for n, person in enumerate(people[1:])}
    cohort = form_cohort(tracking, **kept, pictures=pictures, listed=listed, groups=Groups())
    summary = per_participant(cohort["roster"], **kept)
    grid, facts = completeness(summary, kept["trials"], list(by_stimulus)), cohort["facts"]
    return [
        *quality_figures(summary, grid, *kept.values(), pictures, facts, 0.6, 12).plots,
        *fixation_figures(cohort["roster"], **kept, facts=facts).plots,
    ]


@pytest.mark.parametrize("sizes", [(710, 1, 6), (5, 300, 2)])
def test_labels_stay_legible_in_large_studies(sizes):
    plots = draw(*sizes)
    assert len(plots) == 8 and all(isinstance(plot, Plot) for plot in plots)
    assert {plot.name: faults for plot in plots if (faults := label_faults(plot.figure))} == {}


def test_completeness_tells_kept_from_left_out_and_unseen():
    people = pd.DataFrame({"participant": ["p", "q"], "group": None, "recorded": True})
    trials = pd.DataFrame({"participant": list("pppq"), "stimulus": list("aaba"), "included": [0, 1, 0, 1]})
    assert completeness(people, trials, ["a", "b"])["state"].tolist() == [
        "kept",
        "left out",
        "kept",
        "not recorded",
    ]
