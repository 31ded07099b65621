"""The studio's data sets: their layout, their labels, and what each option leaves alone."""

import joblib
import numpy as np
import psutil
import pytest

from headpose_lib import datasets, models, studio
from headpose_lib.datasets import rendered

SETS = [
    datasets.studio_lighting,
    datasets.studio_even,
    datasets.studio_grid,
    datasets.studio_continuous,
]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HEADPOSE_CACHE", str(tmp_path))
    return tmp_path


def differences(a, b):
    """The names of the labels in which two sets differ."""
    first, second = ({"poses": f.poses, "people": f.people, **f.details} for f in (a, b))
    return {key for key in first if not np.array_equal(first[key], second[key])}


@pytest.mark.parametrize(
    ("make", "each", "first"), [*zip(SETS, [30, 5, 186, 20], [0, 0, 0, 1000], strict=True)]
)
def test_layout(make, each, first):
    faces = make(people=2, size=24)
    assert (faces.images.shape, faces.images.dtype) == ((2 * each, 24, 24), np.float32)
    assert 0 <= faces.images.min() < 0.2 < 0.7 < faces.images.max() <= 1
    np.testing.assert_array_equal(faces.people, np.repeat([first, first + 1], each))
    assert {"roll", "light_azimuth", "light_elevation", "expression"} <= set(faces.details)
    assert {values.shape for values in faces.details.values()} == {(2 * each,)}
    assert "rendered" in faces.name


def test_each_series_of_the_grid_has_the_93_poses():
    faces = datasets.studio_grid(people=2, size=24)
    series = faces[(faces.people == 1) & (faces.details["series"] == 2)]
    assert len(series) == len(np.unique(series.poses, axis=0)) == 93
    assert set(series.pitch) == {-90, -60, -30, -15, 0, 15, 30, 60, 90}
    assert set(series.yaw) == set(range(-90, 91, 15))
    assert list(series.yaw[np.abs(series.pitch) == 90]) == [0, 0]
    assert len(set(series.details["light_azimuth"])) == 1


def test_pictures_show_the_person_and_yaw_of_their_labels():
    faces = datasets.studio_even(people=3, size=16)
    again = np.array(
        [
            studio.face(person, *pose, size=16, light=rendered.EVEN_LIGHT, shoulders=1)
            for person, pose in zip(faces.people, faces.poses, strict=True)
        ]
    )
    nearest = np.abs(faces.images[:, None] - again).mean(axis=(2, 3)).argmin(axis=1)
    np.testing.assert_array_equal(nearest, np.arange(15))


@pytest.mark.parametrize(
    ("make", "option", "changed"),
    [
        (datasets.studio_lighting, {"harshness": 0}, {"light_azimuth", "light_elevation"}),
        (datasets.studio_lighting, {"roll": 20}, {"roll"}),
        (datasets.studio_even, {"roll": 20}, {"roll"}),
        (datasets.studio_even, {"expressions": True}, {"expression"}),
    ],
)
def test_an_option_changes_one_thing(make, option, changed):
    plain, other = make(people=2, size=24), make(people=2, size=24, **option)
    assert differences(plain, other) == changed
    assert np.abs(other.details["roll"]).max() <= option.get("roll", 0)
    assert not np.array_equal(plain.images, other.images)


def test_boxes_and_noise_stay_when_expressions_are_switched_on():
    plain, pulled = (
        datasets.studio_lighting(people=2, size=24, expressions=e) for e in (False, True)
    )
    same = (plain.images == pulled.images).all(axis=(1, 2))
    np.testing.assert_array_equal(same, pulled.details["expression"] == "neutral")
    assert same.any()


def test_harshness_spreads_the_brightness_of_one_view():
    def spread(harshness):
        faces = datasets.studio_lighting(people=1, size=24, harshness=harshness)
        return faces.images.mean(axis=(1, 2)).reshape(5, 6).std(axis=1).mean()

    assert 4 * spread(0) < 2 * spread(0.5) < spread(1)


def test_a_larger_size_holds_more_detail():
    def sharpest_edge(size):
        return np.abs(np.diff(datasets.studio_even(people=1, size=size).images)).max()

    # Enlarging a 60-pixel picture would spread every edge over four pixels.
    assert sharpest_edge(240) > 0.7 * sharpest_edge(60)


def test_cores_and_head_count_do_not_change_pictures(tmp_path, monkeypatch):
    parallel = datasets.studio_lighting(people=14, size=32)
    monkeypatch.setenv("HEADPOSE_CACHE", str(tmp_path / "another"))
    alone = datasets.studio_lighting(people=2, size=32)
    np.testing.assert_array_equal(parallel.images[:60], alone.images)
    assert not np.array_equal(
        datasets.studio_lighting(people=1, size=32, seed=1).images, alone.images[:30]
    )


def test_no_worker_outlives_a_set():
    def workers():
        return {p.pid for p in psutil.Process().children() if "LokyProcess" in str(p.cmdline())}

    before = workers()
    datasets.studio_lighting(people=14, size=8)
    assert workers() <= before


def test_a_set_can_be_rendered_while_a_users_own_workers_run():
    sets = (datasets.studio_lighting(people=14, size=8, seed=seed) for seed in range(2))
    assert joblib.Parallel(2)(map(joblib.delayed(len), sets)) == [420, 420]


def test_only_the_people_whom_the_cache_lacks_are_rendered(empty_cache, monkeypatch):
    two = datasets.studio_even(people=2)
    next(empty_cache.glob("*-0.npz")).write_bytes(b"damaged")
    monkeypatch.setattr(studio.camera, "cropped", lambda scene, size, slip: np.zeros((size, size)))
    three = datasets.studio_even(people=3)
    assert three.images.reshape(3, -1).any(axis=1).tolist() == [False, True, False]
    np.testing.assert_array_equal(three.images[5:10], two.images[5:])


def test_the_cache_serves_until_the_renderer_changes(empty_cache, monkeypatch):
    first = datasets.studio_even(people=1)
    monkeypatch.setattr(studio.camera, "cropped", lambda scene, size, slip: np.zeros((size, size)))
    second = datasets.studio_even(people=np.int64(1), roll=0.0)
    np.testing.assert_array_equal(first.images, second.images)
    assert not differences(first, second)

    other_model = empty_cache / "model"
    other_model.write_bytes(b"another head")
    monkeypatch.setattr(rendered, "MODEL", other_model)
    assert datasets.studio_even(people=1).images.max() == 0


@pytest.mark.parametrize(
    "bad", [{"people": 0}, {"size": 0}, {"seed": -1}, {"harshness": 2}, {"roll": -5}], ids=str
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        datasets.studio_lighting(**bad)


def test_rendered_heads_teach_a_model_to_read_real_ones(pointing04):
    """Always answering (0, 0) would be off by 48° in yaw and 30° in pitch."""
    taught, real = datasets.studio_continuous(people=60), pointing04.without_poles()
    real = real[real.people <= 7]
    estimates = models.kernel_mld().fit(taught.images, taught.poses).predict(real.images)
    yaw_error, pitch_error = np.abs(estimates - real.poses).mean(axis=0)
    assert yaw_error < 15
    assert pitch_error < 18
