"""config/papers/units.yaml through the real workflow, on made-up files in the layout of the released ones."""

import shutil

import numpy as np
import pandas as pd
import pytest

from gazeflow.readers.formats import read_export
from workspace import REPOSITORY, Workspace

HEADER = (
    "ParticipantName,MediaName,MediaWidth,MediaHeight,GazeEventType,FixationIndex,GazeEventDuration,"
    "FixationPointX,FixationPointY,[Question]Value\n"
)
SHEET = pd.read_csv(REPOSITORY / "config/papers/units_stimuli.tsv", sep="\t")
GAZE = ["participant", "stimulus", "duration_ms", "x_px", "y_px"]


def made_up_fixations(condition):
    """Only on the last painting do the conditions differ: one scans to the right, the other to the left."""
    generator, rows = np.random.default_rng(condition), []
    for person in (f"P{number}F" for number in range(condition, 45, 2)):
        for stimulus in SHEET["stimulus"]:
            points = (
                generator.normal([512, 384], [90, 30], (generator.integers(12, 20), 2)).astype(int).tolist()
            )
            if stimulus == SHEET["stimulus"].iloc[-1]:
                points.sort(reverse=condition == 2)
            rows += [(person, stimulus, generator.integers(100, 400), x, y) for x, y in points]
    return pd.DataFrame(rows, columns=GAZE)


def as_released(fixations):
    lines = [HEADER]
    for index, (person, stimulus, duration, x, y) in enumerate(fixations.to_numpy(), 1):
        missing = ("-", "NA", " ")[index % 3]
        lines += [f"{person},{stimulus},1024,768,Fixation,{index},{duration},{x},{y},Yes\n"] * 3
        lines.append(f"{person},{stimulus},1024,768,Saccade,{missing},17,{missing},{missing},Yes\n")
    return "".join(lines)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("units")
    shutil.copytree(REPOSITORY / "config/papers", folder / "config/papers")
    (folder / "data/units").mkdir(parents=True)
    for condition in (1, 2):
        (folder / f"data/units/condition{condition}.csv").write_text(
            as_released(made_up_fixations(condition))
        )
    workspace = Workspace(folder, "units", folder / "config/papers/units.yaml")
    workspace.build("paper_units", "fixations")
    return workspace


def test_each_fixation_is_read_once_with_its_files_group(run):
    found = run.csv("fixations/fixations.csv")
    for condition in (1, 2):
        expected = made_up_fixations(condition).sort_values(GAZE[:2], kind="stable")
        own = found[found["group"] == f"condition{condition}"].sort_values(GAZE[:2], kind="stable")
        assert own[GAZE].to_numpy().tolist() == expected.to_numpy().tolist()


def test_the_grids_have_the_papers_cells_on_the_media(run):
    grid = run.csv("papers/units/grid.csv")
    assert grid["cell_px"].tolist() == [100, 100, 90, 98, 96, 88, 80, 86]
    assert grid.loc[0, ["rows", "columns", "left_px", "top_px"]].tolist() == [7, 10, 12, 34]
    assert grid["cell_deg"].min() == pytest.approx(1.55, abs=0.005)


def test_the_planted_difference_is_found_at_every_cell_size(run):
    tests = run.csv("papers/units/hellinger.csv").set_index("title")
    per_stimulus = tests.drop("All stimuli")
    for column in ("p_adjusted", "p_adjusted_small", "p_adjusted_large"):
        assert list(per_stimulus.index[per_stimulus[column] < 0.001]) == ["Release"]
    assert per_stimulus["hellinger"].tolist() == run.csv("units/hellinger.csv")["hellinger"].tolist()
    assert tests.loc["All stimuli", "hellinger"] == pytest.approx(per_stimulus["hellinger"].mean())


def test_the_texts_numbers_stand_beside_the_printed_ones(run):
    beside = run.csv("papers/units/text_vs_printed.csv").set_index("row")
    row = beside.loc["Fixations per stimulus: mean, description"]
    assert (row["printed"], row["ours"]) == ("815", len(made_up_fixations(2)) / 8)
    assert row["difference"] == row["ours"] - 815
    assert beside.loc["Smallest cell (°)", "agrees"]
    assert all(name.startswith("Recording quality") for name in beside.index[beside["ours"].isna()])


def test_all_seven_figures_are_drawn(run):
    assert len(list((run.results / "papers/units/figures").glob("figure*.png"))) == 7


def test_simulated_data_are_never_compared(run):
    plan = run.attempt("paper_units", "--dry-run", "--config", "simulated=true", "name=other")
    assert plan.returncode == 0
    assert "set_beside_printed" not in plan.stdout


def test_the_reader_counts_what_it_cannot_place_and_keeps_viewings_apart(tmp_path):
    rows = [
        "P1,a.png,800,600,Fixation,1,200,10,20",
        "P1,-,NA,NA,Saccade, ,17,-,-",
        "P1,a.png,800,600,Fixation,2,100,NA,NA",
        "P1,a.png,800,600,Fixation,3,300,30,40",
        "P1,b.png,640,480,Fixation,3,300,30,40",
        "P1,b.png,640,480,Unclassified,-,900,-,-",
        "P1,a.png,800,600,Fixation,4,150,50,60",
    ]
    (tmp_path / "gaze.csv").write_text(HEADER + "".join(f"{row},No\n" for row in rows))
    export = read_export(tmp_path / "gaze.csv")
    assert export.viewings.select("stimulus", "width_px").rows() == [
        ("a.png", 800),
        ("b.png", 640),
        ("a.png", 800),
    ]
    assert export.fixations.select("viewing", "duration_ms").rows() == [(0, 200), (0, 300), (2, 150)]
    assert export.dropped == {
        "rows that are no fixations": 2,
        "rows that repeat a fixation": 1,
        "vendor's fixations without a position": 1,
    }
