"""The renderer against brute force, hand geometry and the kit's sign conventions."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from skimage.transform import rotate

from headpose_lib import pictures, studio
from headpose_lib.studio import Light, Scene
from headpose_lib.studio.geometry import TILE, Mesh, sheet, vertex_normals
from headpose_lib.studio.head import MODEL, model
from headpose_lib.studio.people import posed
from headpose_lib.studio.raster import fragments, rasterise
from headpose_lib.studio.shading import shade

FRONT_LIGHT = Light(azimuth=0, elevation=0)


def distance(a, b):
    return np.abs(a - b).mean()


def test_z_buffer_matches_brute_force():
    size, random = 24, np.random.default_rng(0)
    points = random.uniform(-6, size + 6, (3, 60))
    triangles = np.arange(60).reshape(3, 20)
    values = random.normal(size=60)
    expected, nearest = np.full((size, size), np.nan), np.full((size, size), -np.inf)
    for corners in triangles.T:
        matrix = np.vstack([points[:2, corners], np.ones(3)])
        if np.linalg.det(matrix) > 0:  # clockwise, since rows run downwards
            continue
        for row, column in np.ndindex(size, size):
            weights = np.linalg.solve(matrix, [column + 0.5, row + 0.5, 1])
            if weights.min() >= 0 and weights @ points[2, corners] > nearest[row, column]:
                nearest[row, column] = weights @ points[2, corners]
                expected[row, column] = weights @ values[corners]

    pixels, spread = rasterise(points, triangles, size)
    picture = np.full((size, size), np.nan)
    picture.put(pixels, spread(values))
    assert 0.3 < np.isfinite(expected).mean() < 1
    np.testing.assert_allclose(picture, expected, atol=1e-8)


@pytest.mark.parametrize("jitter", [0, 0.9])
def test_neighbouring_triangles_cover_each_pixel_once(jitter):
    rows, columns = np.mgrid[-3.5:40:4, -3.5:40:4]
    points = np.array([columns, rows, 0 * rows]).reshape(3, -1)
    points += np.random.default_rng(1).uniform(-jitter, jitter, points.shape)
    pixels, _, _ = fragments(points.astype(np.float32), sheet(*rows.shape), 32)
    np.testing.assert_array_equal(np.sort(pixels), np.arange(32 * 32))


def test_rotation_signs_and_order():
    np.testing.assert_allclose(studio.rotation(yaw=-90)[:, 2], [1, 0, 0], atol=1e-12)
    np.testing.assert_allclose(studio.rotation(pitch=90)[:, 2], [0, 1, 0], atol=1e-12)
    np.testing.assert_allclose(studio.rotation(roll=90)[:, 1], [-1, 0, 0], atol=1e-12)
    expected = Rotation.from_euler("xyz", [-20, -50, 10], degrees=True).as_matrix()
    np.testing.assert_allclose(studio.rotation(50, 20, 10), expected, atol=1e-12)


@pytest.mark.parametrize("pose", [(70, 0, 0), (-35, 50, 12), (90, -60, -20)])
def test_the_face_turns_by_exactly_its_label(pose):
    def eyes_and_lips(*angles):
        chosen = np.r_[model()["eyes"], np.flatnonzero(model()["lips"] > 0.5)]
        points = posed(Scene(3, *angles))[0].vertices[:, chosen].T
        return points - points.mean(axis=0)

    measured, _ = Rotation.align_vectors(eyes_and_lips(*pose), eyes_and_lips(0, 0, 0))
    error = measured.inv() * Rotation.from_matrix(studio.rotation(*pose))
    assert np.degrees(error.magnitude()) < 0.01


def test_the_face_moves_the_way_the_signs_say():
    def centre(**pose):
        box = studio.photograph(size=100, **pose)[1]
        return box.left + box.width / 2, box.top + box.height / 2

    x, y = centre()
    assert x == pytest.approx(50, abs=1.5)
    assert centre(yaw=-60)[0] > x + 10
    assert centre(pitch=40)[1] < y - 10


def test_mirroring_negates_yaw():
    yaws = np.arange(-90, 91, 10)
    faces = np.array([studio.face(4, yaw, 10, light=FRONT_LIGHT) for yaw in yaws])
    nearest = [np.argmin([distance(face[:, ::-1], other) for other in faces]) for face in faces]
    np.testing.assert_array_equal(yaws[nearest], -yaws)


def test_positive_roll_turns_the_picture_anticlockwise():
    upright, rolled = (studio.render(yaw=30, roll=roll, light=FRONT_LIGHT) for roll in (0, 25))
    angles = np.arange(-40, 41, 5)
    errors = [distance(rotate(upright, a)[28:68, 28:68], rolled[28:68, 28:68]) for a in angles]
    assert angles[np.argmin(errors)] == 25


def test_a_lamp_at_negative_azimuth_lights_the_right_of_the_picture():
    face = studio.face(light=Light(-70, 0, 1, 0), background=0)
    assert face[:, 32:].mean() > 3 * face[:, :32].mean()


def test_a_shadow_falls_where_geometry_puts_it():
    """A 4 cm square, 6 cm before a wall and lit from 45° to the right, shades 6 cm to the left."""
    square = np.array([[-1, 1, -1, 1], [1, 1, -1, -1], [0, 0, 0, 0.0]])
    vertices = np.hstack([16 * square, 2 * square + [[0], [0], [6]]])
    triangles = np.array([[0, 2, 3], [0, 3, 1], [4, 6, 7], [4, 7, 5]]).T
    ones = np.ones(8)
    mesh = Mesh(vertices, triangles, np.ones((1, TILE)), np.zeros((2, 8)), ones, 0 * ones, ones)
    pixels, spread = rasterise(vertices * [[1], [-1], [1]] + 16, triangles, 32)
    picture = np.zeros((32, 32))
    normals = vertex_normals(vertices, triangles)
    picture.put(pixels, shade(mesh, normals, Light(-45, 0, 1, 0), spread, shadow_size=400))
    expected = np.zeros((32, 32), bool)
    expected[14:18, 8:12] = True
    np.testing.assert_array_equal(picture < 0.4, expected)


def test_without_light_only_the_background_shows():
    picture = studio.render(light=Light(strength=0, ambient=0), background=0.5)
    assert picture[48, 48] == 0
    assert picture[0, 0] == pytest.approx(0.5)
    assert ((picture > 0.1) & (picture < 0.4)).sum() > 50, "edges should be anti-aliased"


@pytest.mark.parametrize("pose", [(0, 0), (-80, 0), (45, 40)])
def test_face_is_the_crop_of_the_photograph(pose):
    crop = pictures.crop(*studio.photograph(5, *pose, size=400), size=65)
    assert distance(studio.face(5, *pose, size=65), crop) < 0.01


@pytest.mark.parametrize("expression", studio.EXPRESSIONS)
def test_the_coarse_head_of_small_pictures_differs_less_than_a_shift_by_half_a_pixel(expression):
    large = studio.face(5, 30, 15, size=256, expression=expression)
    exact, shifted = (pictures.resize(large, 64, shift=(s, s)) for s in (0, 0.5 / 64))
    small = studio.face(5, 30, 15, expression=expression)
    assert distance(small, exact) < min(0.015, distance(shifted, exact))


def test_pictures_repeat_whatever_was_rendered_or_changed_in_between():
    settings = {"clutter": 1, "noise": 0.05, "blur": 1, "seed": 3, "gaze": (10, -10)}
    first = studio.render(2, 20, **settings)
    kept = first.copy()
    first[:] = 0
    studio.render(2, -50, expression="laugh", gaze=(-30, 30))
    np.testing.assert_array_equal(studio.render(2, 20, **settings), kept)


@pytest.mark.parametrize(
    "change",
    [
        *({"expression": name} for name in studio.EXPRESSIONS[1:]),
        {"person": 1},
        {"gaze": (25, 0)},
        {"shoulders": 1},
        {"distance": 40},
        {"clutter": 1},
        {"contrast": 2},
        {"blur": 2},
        {"noise": 0.1},
    ],
    ids=str,
)
def test_every_setting_shows(change):
    assert np.abs(studio.render(yaw=20, **change) - studio.render(yaw=20)).max() > 0.08


def test_every_person_fits_the_picture_at_any_pose():
    random = np.random.default_rng(0)
    for person in range(30):
        assert np.ptp(studio.render(person, size=48)[0]) < 1e-5, "the top row is all background"
        size = int(random.choice([1, 7, 64]))
        for draw in (studio.render, studio.face):
            picture = draw(person, *random.uniform(-180, 180, 2), size, distance=40)
            assert (picture.shape, picture.dtype) == ((size, size), np.float32)
            assert 0 <= picture.min() <= picture.max() <= 1


@pytest.mark.parametrize(
    "bad",
    [
        {"person": -1},
        {"person": 1.5},
        {"yaw": np.nan},
        {"yaw": [0, 10]},
        {"pitch": "up"},
        {"roll": 400},
        {"size": 0},
        {"size": 9.5},
        {"light": 45},
        {"expression": "smug"},
        {"gaze": 10},
        {"noise": -1},
        {"background": 255},
    ],
    ids=str,
)
@pytest.mark.parametrize("draw", [studio.render, studio.face, studio.photograph])
def test_bad_arguments_are_named(draw, bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        draw(**bad)


def test_a_lamp_cannot_be_darker_than_off():
    with pytest.raises(ValueError, match="strength"):
        Light(strength=-1)


def test_the_head_model_is_small():
    assert MODEL.stat().st_size < 2_000_000
