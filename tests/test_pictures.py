import numpy as np
import pytest
from PIL import Image

from headpose_lib import pictures
from headpose_lib.chunks import map_chunks


@pytest.mark.parametrize(("before", "after"), [(64, 48), (64, 32), (20, 48), (240, 13)])
def test_resizing_equals_pillows_bilinear_away_from_the_border(before, after):
    picture = np.random.default_rng(0).random((before, before), dtype=np.float32)
    expected = np.array(Image.fromarray(picture).resize((after, after), Image.Resampling.BILINEAR))
    inner = np.s_[2:-2, 2:-2]
    np.testing.assert_allclose(pictures.resize(picture, after)[inner], expected[inner], atol=1e-5)


def test_zoom_and_shift_pick_the_right_pixels():
    picture = np.arange(64, dtype=float).reshape(8, 8)
    np.testing.assert_allclose(pictures.resize(picture, 4, zoom=2), picture[2:6, 2:6])
    np.testing.assert_allclose(pictures.resize(picture, 4, 2, (0.25, -0.125)), picture[1:5, 4:])


def test_a_crop_is_centred_on_its_box_and_zooming_gives_the_box_back():
    picture = np.zeros((200, 300))
    picture[50:150, 120:220] = 1
    crop = pictures.crop(picture, pictures.Box(120, 50, 100, 100), size=130)
    assert crop.sum() == pytest.approx(100**2, rel=1e-4)
    np.testing.assert_allclose(pictures.resize(crop, 100, pictures.CONTEXT), 1, atol=1e-4)


def test_bytes_words_and_floats_are_the_same_picture():
    grey = np.random.default_rng(0).integers(0, 256, (9, 9), dtype=np.uint8)
    for same in grey, grey.astype(np.uint16) * 257, (grey * np.uint16(257)).astype(">u2"):
        np.testing.assert_allclose(pictures.as_pictures(same), grey / 255, atol=1e-6)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (np.empty((0, 8, 8)), "empty"),
        (np.full((8, 8), np.nan), "NaN"),
        (np.zeros((64, 64, 3)), "colour"),
        (np.zeros((64, 64, 1)), "shape"),
        ([np.zeros((8, 8)), np.zeros((9, 9))], "differ in size"),
        (np.zeros(64), "shape"),
    ],
)
def test_what_is_no_grey_picture_is_refused(bad, cause):
    with pytest.raises(ValueError, match=cause):
        pictures.as_pictures(bad)


@pytest.mark.parametrize("rows", [1, 7, 50, 99])
def test_chunks_give_the_whole_result_in_order(rows):
    array = np.arange(150.0).reshape(50, 3)
    np.testing.assert_array_equal(
        map_chunks(lambda a: a[:, :2] ** 2, array, rows), array[:, :2] ** 2
    )
