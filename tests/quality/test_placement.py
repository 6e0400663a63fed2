import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from gazeflow.errors import InputError
from gazeflow.images.border import picture_box
from gazeflow.images.placement import place_picture
from gazeflow.study.stimuli import PLACE_COLUMNS, Stimulus
from plain_study import SCREEN

GREY = (128, 128, 128)


def painting(width=120, height=90):
    patches = np.random.default_rng(0).integers(0, 256, (9, 12, 3), dtype=np.uint8)
    return Image.fromarray(patches).resize((width, height), Image.Resampling.NEAREST)


def framed(left, top, right, bottom, colour=GREY):
    image = Image.new("RGB", (120 + left + right, 90 + top + bottom), colour)
    image.paste(painting(), (left, top))
    return image


def exported(*places):
    return pd.DataFrame(places or [[None] * 4], columns=PLACE_COLUMNS).assign(file="export.tsv")


def place_of(picture):
    return (*(getattr(picture, column) for column in PLACE_COLUMNS), picture.placed_by)


@given(st.tuples(*[st.integers(1, 60)] * 4), st.sampled_from([GREY, (0, 0, 0), (255, 255, 255)]))
def test_a_border_on_four_sides_is_found_exactly(margins, colour):
    left, top, _, _ = margins
    assert picture_box(framed(*margins, colour)) == (left, top, left + 120, top + 90)


@pytest.mark.parametrize("margins", [(37, 0, 37, 0), (0, 21, 0, 22)])
def test_bars_on_two_sides_are_a_border(margins):
    left, top, _, _ = margins
    assert picture_box(framed(*margins)) == (left, top, left + 120, top + 90)


@pytest.mark.parametrize("quality", [60, 75, 95])
@pytest.mark.parametrize("scale", [1, 1.7])
def test_a_border_survives_jpeg_and_scaling(quality, scale):
    image, file = framed(43, 27, 43, 27), io.BytesIO()
    image.resize((round(image.width * scale), round(image.height * scale))).save(
        file, "JPEG", quality=quality
    )
    assert picture_box(Image.open(file)) == pytest.approx(np.array([43, 27, 163, 117]) * scale, abs=2.2)


def test_plain_parts_of_a_picture_are_kept():
    disc, tower = Image.new("RGB", (200, 200), GREY), Image.new("RGB", (200, 200), GREY)
    ImageDraw.Draw(disc).ellipse((40, 40, 160, 160), fill="red")
    ImageDraw.Draw(tower).rectangle((80, 60, 120, 200), fill="red")
    sky, sky_and_sea = framed(0, 70, 0, 0), framed(0, 70, 0, 25)
    for image in (Image.new("RGB", (50, 50), GREY), painting(), disc, tower, sky, sky_and_sea):
        assert picture_box(image) is None


def test_real_pictures_have_no_border(shared):
    for file in (shared / "studies/gallery/images").iterdir():
        with Image.open(file) as image:
            assert picture_box(image.convert("RGB")) is None, file.name


@pytest.fixture
def image(tmp_path):
    painting(400, 300).save(tmp_path / "a.png")
    return tmp_path / "a.png"


@pytest.mark.parametrize(
    ("sheet", "export", "expected"),
    [
        ((1, 2, 30, 40), (5, 6, 70, 80), (1, 2, 30, 40, "sheet")),
        ((None,) * 4, (5, 6, 70, 80), (5, 6, 70, 80, "export")),
        ((None,) * 4, (None, None, 80, 24), (600, 500, 80, 24, "assumed")),
        ((None, None, 80, 24), (5, 6, 70, 80), (600, 500, 80, 24, "assumed")),
        ((1, 2, None, None), (None,) * 4, (1, 2, 400, 300, "assumed")),
        ((None,) * 4, (None,) * 4, (440, 362, 400, 300, "assumed")),
    ],
)
def test_the_sheet_goes_before_the_export_and_that_before_the_file(image, sheet, export, expected):
    assert place_of(place_picture(Stimulus("a", image, None, *sheet), exported(export), SCREEN)) == expected


def test_a_picture_of_which_nothing_is_known_is_the_screen():
    assert place_of(place_picture(Stimulus("a"), exported(), SCREEN)) == (0, 0, 1280, 1024, "screen")


def test_a_border_is_scaled_with_the_file(tmp_path):
    framed(20, 10, 40, 30).save(tmp_path / "a.png")
    picture = place_picture(Stimulus("a", tmp_path / "a.png", None, 100, 50, 360, 390), exported(), SCREEN)
    assert place_of(picture) == (140, 80, 240, 270, "sheet")
    assert np.array_equal(picture.load(), painting())
    assert picture.with_border() == (100, 50, 360, 390)


def test_impossible_places_are_refused(tmp_path):
    painting(2000, 300).save(tmp_path / "wide.png")
    for stimulus, viewings, message in [
        (Stimulus("a", tmp_path / "wide.png"), exported(), "does not fit the 1280 × 1024 px screen"),
        (Stimulus("a", None, None, 1300, 0, 10, 10), exported(), "outside the 1280"),
        (Stimulus("a", None, None, 10, 10), exported(), "no size and no image"),
        (Stimulus("a"), exported((0, 0, 600, 600), (640, 0, 600, 600)), "did not lie in one place"),
    ]:
        with pytest.raises(InputError, match=message):
            place_picture(stimulus, viewings, SCREEN)
