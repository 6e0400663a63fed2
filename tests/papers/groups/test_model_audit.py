from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from gazeflow.errors import InputError
from gazeflow.images.picture import Picture, Place
from gazeflow.images.saliency_map import covered_place, read_map
from gazeflow.papers.groups.models import score_table
from gazeflow.spatial.grid import MapGrid
from gazeflow.spatial.models import predicted_density
from gazeflow.steps.model_tests import compare_groups
from gazeflow.steps.models import score
from gazeflow.study.model_maps import find_maps, match_maps
from gazeflow.study.settings.models import Models
from gazeflow.study.stimuli import Stimulus
from groups_study import SCREEN, Study

GRID = MapGrid(SCREEN, 8, 20)
RAMP = np.arange(12.0).reshape(3, 4)
PLACE = Place(0, 0, 400, 300)


def save(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".npy":
        np.save(path, values)
    else:
        Image.fromarray(values).save(path)
    return path


def found_in(folder, *stimuli):
    settings = SimpleNamespace(models=Models(folder="maps"))
    return find_maps(SimpleNamespace(settings=settings, folder=folder, stimuli=list(map(Stimulus, stimuli))))


def test_a_map_lands_on_its_place_and_the_screen_around_gets_its_lowest_value():
    cells = predicted_density(np.array([[1.0, 5], [3, 1]]), Place(16, 8, 24, 16), GRID, 0).reshape(GRID.shape)
    expected = np.ones(GRID.shape)
    expected[1:3, 2:5] = [[1, 3, 5], [3, 2, 1]]  # the middle cells straddle both columns
    np.testing.assert_allclose(cells, expected / expected.sum())


def test_the_uniform_share_leaves_no_zeros():
    density = predicted_density(RAMP, PLACE, GRID, 0.01)
    assert (density.sum(), density.min()) == pytest.approx((1, 0.01 / GRID.size))


def test_what_a_map_covers_when_the_image_has_a_border(tmp_path):
    image = save(tmp_path / "a.png", np.zeros((40, 70), np.uint8))
    picture = Picture("a", "a", 120, 50, 200, 100, image=image, crop=(20, 5, 60, 25))
    places = [covered_place(picture, SCREEN, covers) for covers in ("image", "picture", "screen")]
    assert places == [(20, 25, 350, 200), (120, 50, 200, 100), (0, 0, 400, 320)]


@pytest.mark.parametrize(
    ("name", "values", "settings"),
    [
        ("a.png", RAMP.astype(np.uint8), {}),
        ("a.png", np.dstack([RAMP] * 3).astype(np.uint8), {}),
        ("a.png", RAMP.astype(np.uint16), {}),
        ("a.tif", (RAMP / 1000).astype(np.float32), {}),
        ("a.npy", RAMP[None, None], {}),
        ("a.npy", np.log(RAMP + 1e-300) - 900, {"log_density": True}),
    ],
)
def test_every_way_of_saving_a_map_gives_the_same(tmp_path, name, values, settings):
    found = read_map(save(tmp_path / name, values), PLACE, Models(**settings))
    np.testing.assert_allclose(found, RAMP / 11, atol=1e-6)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("a.npy", RAMP - 1, "log_density"),
        ("a.npy", RAMP * np.nan, "NaN"),
        ("a.npy", RAMP * 0, "zero everywhere"),
        ("a.npy", np.ones((3, 4, 2)), "rows, columns"),
        ("a.npy", np.array([{}]), "cannot read"),
        ("a.npy", RAMP.T, "3 × 4.*models.stretch"),
        ("a.png", np.full((3, 4, 3), (255, 0, 0), np.uint8), "coloured"),
    ],
)
def test_a_map_that_would_mislead_is_refused(tmp_path, name, values, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_map(save(tmp_path / name, values), PLACE, Models())


def test_maps_are_named_after_the_stimulus_or_its_image(tmp_path):
    files = [
        tmp_path / name for name in ("1917.170.png", "b.JPG.npy", "14.6.1964.png", "scan.png", "spare.png")
    ]
    images = {"1917.170.jpg": None, "b.JPG": None, "14.6.1964": None, "d": tmp_path / "images/scan.tif"}
    assert list(match_maps(images, files).values()) == files[:4]
    assert match_maps({"spare.gif": None}, files) == {"spare.gif": files[4]}
    with pytest.raises(InputError, match="could be the map of"):
        match_maps({"spare.jpg": None, "spare.bmp": None}, files)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([], "no folder"),
        (["a.npy", "deep/a.npy"], "both maps and subfolders"),
        (["deep/a.npy", "other/b.npy"], "other: no map for the stimulus 'a'"),
        (["a.npy", "a.png"], "Keep one"),
        (["deep/nested/a.npy"], "holds no map"),
        (["centre prior/a.npy"], "baseline"),
    ],
)
def test_a_faulty_folder_is_refused_before_any_job(tmp_path, files, message):
    for name in files:
        save(tmp_path / "maps" / name, RAMP.astype(np.uint8))
    with pytest.raises(InputError, match=message):
        found_in(tmp_path, "a")


def test_the_audit_finds_whose_gaze_a_model_predicts(tmp_path):
    study = Study(tmp_path, {"roaming": 7, "steady": 12}, stimuli=2)
    y, x = np.mgrid[44:280:8, 44:360:8]  # the centres of the picture's cells
    blob = np.exp(-((x - 230) ** 2 + (y - 160) ** 2) / (2 * 35**2))
    for stimulus in ("s0", "s1"):
        save(tmp_path / f"maps/{stimulus}.npy", blob)
    scores = study.call(score, files=found_in(tmp_path), models=Models())
    tested = study.call(compare_groups, people=scores["people"])
    verdicts = tested["table"].frame.query("model == 'maps'").set_index("metric")["predicted_better"]
    assert verdicts.to_dict() == dict.fromkeys(["AUC", "NSS", "CC", "SIM", "KL", "IG"], "steady")

    screen = np.pad(blob, 5, constant_values=blob.min())
    seen = study.fixations.query("participant == '10' and stimulus == 's1'")
    fixated = screen[(seen["y_px"] // 8).astype(int), (seen["x_px"] // 8).astype(int)]
    nss = scores["people"].set_index(["model", "participant", "stimulus"]).loc[("maps", "10", "s1"), "nss"]
    assert nss == pytest.approx((fixated.mean() - screen.mean()) / screen.std())
    table = score_table(**scores, participants=study.participants, tests=tested["tests"]).frame
    assert table[["model", "participants"]].to_numpy().tolist() == [
        ["centre prior", 7],
        ["centre prior", 12],
        ["maps", 7],
        ["maps", 12],
    ]
    assert (table["ig"][:2] == 0).all()
