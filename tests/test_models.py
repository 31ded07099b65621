import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from headpose_lib import (
    datasets,
    experiments,
    features,
    labels,
    models,
    pictures,
    polynomials,
    studio,
)

MLDS = [models.discrete_mld, models.continuous_mld, models.kernel_mld]


@pytest.fixture(scope="module")
def split():
    faces = datasets.studio_grid(people=3).without_poles()
    unseen = faces.people == faces.people[-1]
    return faces[~unseen], faces[unseen][::3]


@pytest.fixture(scope="module")
def fitted(split):
    return {make: make().fit(split[0].images, split[0].poses) for make in MLDS}


@pytest.mark.parametrize("make", MLDS)
def test_an_unseen_person_is_read_and_a_mirror_negates_yaw(make, split, fitted):
    model, test = fitted[make], split[1]
    assert -model.score(test.images, test.poses) < 12
    assert -model.score(test.images[:, :, ::-1], test.poses * [-1, 1]) < 12
    np.testing.assert_allclose(model.predict_distribution(test.images).sum(axis=1), 1, rtol=1e-5)


@pytest.mark.parametrize("make", MLDS)
def test_one_picture_of_any_size_or_type_gives_one_pose(make, fitted):
    face = studio.face(1, yaw=-45, pitch=15, size=100)
    for picture in face, (255 * face).round().astype(np.uint8):
        np.testing.assert_allclose(fitted[make].predict(picture), [[-45, 15]], atol=16)


@pytest.mark.parametrize("make", MLDS)
def test_one_angle_and_three_on_no_grid(make):
    rng = np.random.default_rng(0)
    poses = rng.uniform([-60, -30, -20], [60, 30, 20], (240, 3))
    images = np.array([studio.face(0, y, p, roll=r) for y, p, r in poses])
    for truth in poses, poses[:, 0]:
        estimates = make().fit(images[:200], truth[:200]).predict(images[200:])
        assert estimates.shape == truth[200:].shape
        assert (np.abs(estimates - truth[200:]).mean(axis=0) < 7).all()


def test_fitting_each_sheet_of_theta_equals_fitting_the_logits(split, fitted):
    model, images = fitted[models.continuous_mld], split[1].images[:5]
    axes = model.grid_.sheet_axes
    theta = polynomials.fit_surface(model.theta_sheets(), axes, model.orders_)(*axes)
    bias = polynomials.fit_surface(
        model.grid_.sheets(model.learner_.intercept_), axes, model.orders_
    )
    by_sheets = np.tensordot(model.features.transform(images), theta, 1) + bias(*axes)
    np.testing.assert_allclose(model.surface(images)(*axes), by_sheets, atol=1e-4)


def test_the_kernel_model_is_scikit_learns_kernel_ridge(split):
    train, test = split
    model = models.kernel_mld(mirror=False).fit(train.images, train.poses)
    targets = labels.gaussian_mld(train.poses, model.grid_, 30)
    ridge = KernelRidge(alpha=model.alpha, kernel="rbf", gamma=model.gamma)
    ridge.fit(model.features.transform(train.images).astype(float), targets)
    expected = ridge.predict(model.features.transform(test.images))
    np.testing.assert_allclose(model.decision_function(test.images), expected, atol=1e-4)


@pytest.mark.parametrize("mirror", [False, True])
def test_the_shortcut_across_folds_equals_refitting(split, mirror):
    faces, model = split[0], models.kernel_mld(mirror=mirror, snap=False)
    train, test = experiments.person_folds(faces.people)[0]
    ((poses, std),) = model.held_out(faces.images, faces.poses, [test])
    refitted = clone(model).fit(faces.images[train], faces.poses[train])
    expected = refitted.predict(faces.images[test], return_std=True)
    np.testing.assert_allclose([poses, std], expected, atol=0.05)
    assert not hasattr(model, "grid_")


def test_beyond_max_rows_the_examples_are_bounded_and_fitted_as_by_scikit_learn(split):
    train, test = split
    model = models.kernel_mld(max_rows=300, mirror=False).fit(train.images, train.poses)
    assert len(model.examples_) == 150 < len(train) / 2
    nystroem = Nystroem(gamma=model.gamma_, n_components=150).fit(model.examples_.astype(float))
    rows = [nystroem.transform(model.features_.transform(f.images)) for f in split]
    targets = labels.gaussian_mld(train.poses, model.grid_, model.tau_)
    expected = Ridge(model.alpha, fit_intercept=False).fit(rows[0], targets).predict(rows[1])
    np.testing.assert_allclose(model.decision_function(test.images), expected, atol=1e-3)


def test_beyond_max_rows_repeated_pictures_do_no_harm(split):
    few = split[0][np.arange(400) % 10 * 9]  # each of the ten is among the examples many times
    model = models.kernel_mld(max_rows=300).fit(few.images, few.poses)
    np.testing.assert_array_equal(model.predict(few.images), few.poses)


def test_what_is_no_face_gets_a_wider_uncertainty(split, fitted):
    model, static = fitted[models.kernel_mld], np.random.default_rng(0).random((9, 64, 64))
    on_faces = model.predict(split[1].images, return_std=True)[1].mean()
    assert model.predict(static, return_std=True)[1].mean() > 1.3 * on_faces


@pytest.mark.parametrize("make", MLDS)
def test_grid_search_in_a_pipeline_on_two_jobs(make, split):
    faces, pipeline = split[0][::3], make_pipeline(FunctionTransformer(), make())
    step = pipeline.steps[-1][0]
    search = GridSearchCV(
        pipeline, {f"{step}__features__size": [24, 32]}, n_jobs=2, error_score="raise"
    )
    search.set_params(cv=experiments.person_folds(faces.people)).fit(faces.images, faces.poses)
    assert len(set(search.cv_results_["mean_test_score"])) == 2
    assert search.predict(faces.images[:3]).shape == (3, 2)


@pytest.mark.parametrize("make", MLDS)
def test_misuse_names_its_cause(make, split):
    faces = split[1]
    with pytest.raises(NotFittedError):
        make().predict(faces.images)
    with pytest.raises(ValueError, match="pictures but 3 poses"):
        make().fit(faces.images, faces.poses[:3])
    with pytest.raises(ValueError, match="empty"):
        make().fit(faces.images[:0], faces.poses[:0])
    with pytest.raises(ValueError, match="order yaw, pitch"):
        make().fit(faces.images, pd.DataFrame(faces.poses, columns=["Pitch", "Yaw"]))
    with pytest.raises(ValueError, match="flattened"):
        make().fit(faces.images, faces.poses).predict(faces.images.reshape(len(faces), -1))
    with pytest.raises(ValueError, match="output"):
        make().fit(faces.images, faces.poses).score(faces.images, faces.yaw)
    with pytest.raises(ValueError, match="radians"):
        make().fit(faces.images, np.radians(faces.poses))
    with pytest.raises(ValueError, match="NaN"):
        make().fit(faces.images, faces.poses * np.nan)


@pytest.fixture(scope="module")
def everyday():
    faces = datasets.studio_continuous(people=30)
    return faces[:500], faces[500:]


@pytest.mark.parametrize("make", MLDS)
def test_labels_rounded_to_five_degrees_cost_little(make, everyday):
    train, test = everyday
    exact = make().fit(train.images, train.poses).score(test.images, test.poses)
    rounded = make().fit(train.images, 5 * np.round(train.poses / 5))
    assert rounded.score(test.images, test.poses) > exact - 1


def test_a_lone_pitch_is_not_mirrored_as_if_it_were_a_yaw(everyday):
    train, test = everyday
    default, unmirrored = (
        models.kernel_mld(**options).fit(train.images, train.pitch).predict(test.images)
        for options in ({}, {"mirror": False})
    )
    np.testing.assert_array_equal(default, unmirrored)


@pytest.mark.parametrize("step", [30, 45])
def test_between_few_yaws_the_continuous_estimates_beat_the_discrete(step):
    yaws, between = np.tile(np.arange(-90, 91, step), 8), np.arange(-85, 86, 5)
    images = [studio.face(k * 8 // len(yaws), yaw) for k, yaw in enumerate(yaws)]
    stranger = [studio.face(9, yaw) for yaw in between]
    discrete, *continuous = (
        -model.fit(images, yaws).score(stranger, between)
        for model in (models.discrete_mld(), models.continuous_mld(), models.kernel_mld(snap=False))
    )
    assert max(continuous) < 0.8 * discrete


def test_mirroring_keeps_a_one_sided_grid(split):
    train, test = (faces[faces.yaw >= 0] for faces in split)
    model = models.kernel_mld().fit(train.images, train.poses)
    assert model.grid_.axes[0].tolist() == [0, 15, 30, 45, 60, 75, 90]
    assert -model.score(test.images, test.poses) < 12


def test_the_papers_presets():
    recipe = models.hog_svm("paper")[0]
    assert (recipe.kernel, recipe.dominant, recipe.equalise, recipe.wrap) == (
        "second",
        True,
        True,
        False,
    )
    assert models.continuous_mld("paper").orders == (4, 8)
    for make in models.discrete_mld, models.continuous_mld:
        assert make("paper").features.zoom == pictures.CONTEXT
    assert list(models.gray_svm().named_steps) == ["features", "pca", "svm"]
    assert isinstance(models.gray_svm()[0], features.Pixels)


def test_hog_beats_pixels_under_harsh_light():
    faces = datasets.studio_lighting()
    hog, gray = (
        experiments.predict_unseen(model, faces.images, faces.yaw, faces.people) == faces.yaw
        for model in (models.hog_svm(), models.gray_svm())
    )
    assert hog.mean() > max(0.9, gray.mean() + 0.15)


def test_aic_is_the_plain_criterion_and_only_the_default_is_bounded():
    """On a grid of five yaws, the default's least order leaves it no choice."""
    faces = datasets.studio_grid(people=2).five_yaws()
    default = models.continuous_mld().fit(faces.images, faces.yaw)
    assert default.orders_ == (5,)
    for preset, criterion in ("default", "aic"), ("paper", "aic"), ("paper", "aicc"):
        model = models.continuous_mld(preset, orders=criterion).fit(faces.images, faces.yaw)
        scores = polynomials.criterion_map(model.theta_sheets(), model.grid_.sheet_axes, criterion)
        assert model.orders_ == (scores.argmin() + 1,) < (5,)


@pytest.mark.parametrize("make", MLDS)
def test_a_narrow_range_of_pitch_is_read_better_than_by_a_constant(make):
    poses = np.random.default_rng(0).uniform([-30, 0], [30, 14], (160, 2))
    images = np.array([studio.face(k % 4, *pose) for k, pose in enumerate(poses)])
    pitch = make().fit(images[:120], poses[:120]).predict(images[120:])[:, 1]
    assert np.abs(pitch - poses[120:, 1]).mean() < 0.7 * np.abs(7 - poses[120:, 1]).mean()


def test_a_lone_yaw_rounded_to_five_degrees_costs_little(everyday):
    train, test = everyday
    exact, rounded = (
        models.continuous_mld().fit(train.images, yaws).score(test.images, test.yaw)
        for yaws in (train.yaw, 5 * np.round(train.yaw / 5))
    )
    assert rounded > exact - 1


def test_without_snapping_the_kernel_model_still_names_the_poles():
    faces = datasets.studio_grid(people=1)
    model = models.kernel_mld(snap=False).fit(faces.images, faces.poses)
    poles = faces[np.abs(faces.pitch) == 90]
    np.testing.assert_array_equal(model.predict(poles.images), poles.poses)


@pytest.mark.parametrize("make", MLDS)
def test_features_that_learn_are_cloned_and_fitted(make, split):
    (train, test), pipeline = split, make_pipeline(features.BlockHOG(), PCA(20, random_state=0))
    model = make(features=pipeline).fit(train.images, train.poses)
    assert model.features is pipeline and not hasattr(pipeline[-1], "components_")
    assert model.features_[-1].components_.shape == (20, 324)
    assert -model.score(test.images, test.poses) < 15


@pytest.mark.parametrize("make", MLDS)
def test_neither_the_scale_of_the_features_nor_the_type_of_the_pictures_matters(make, split):
    train, test = split[0][::2], split[1]
    as_bytes = (255 * train.images).round().astype(np.uint8)

    def output(gain, images):
        rows = FunctionTransformer(lambda X: gain * X[:, ::4, ::4].reshape(len(X), -1))
        return make(features=rows).fit(images, train.poses).predict_distribution(test.images)

    expected = output(1, as_bytes / 255)
    for gain in 1e-3, 8, 1e3:
        assert np.abs(output(gain, as_bytes) - expected).sum(axis=1).mean() < 0.02


def test_held_out_refuses_what_it_cannot_do(split):
    many = np.broadcast_to(np.float32(0), (28_000, 64, 64))
    with pytest.raises(ValueError, match="up to 10,000 pictures"):
        models.kernel_mld().held_out(many, np.zeros((28_000, 2)), [np.arange(9)])
    learning = models.kernel_mld(features=make_pipeline(features.BlockHOG(), PCA(20)))
    with pytest.raises(ValueError, match="would learn from the folds"):
        learning.held_out(split[1].images, split[1].poses, [np.arange(9)])


def test_a_pipeline_passes_tables_between_its_steps(split):
    faces = split[0].five_yaws()
    model = models.hog_svm().set_output(transform="pandas").fit(faces.images, faces.yaw)
    assert model[:-1].transform(faces.images).shape == (len(faces), 3)
    assert model["pca"].feature_names_in_[0] == "blockhog0"


DESCRIPTORS = [features.Pixels, features.BlockHOG, features.FelzenszwalbHOG, features.SteadyHOG]


@pytest.mark.parametrize("make", [*MLDS, *DESCRIPTORS, models.MaxEnt])
@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_valid_tag_types",
        "check_mixin_order",
    ],
)
def test_scikit_learns_checks_that_need_no_table_of_features(make, check):
    getattr(estimator_checks, check)(make.__name__, make())


@pytest.mark.parametrize("make", MLDS)
def test_a_fitted_model_survives_pickling(make, split, fitted):
    images = split[1].images[:5]
    restored = pickle.loads(pickle.dumps(fitted[make]))
    np.testing.assert_array_equal(restored.predict(images), fitted[make].predict(images))


def test_finished_features_give_the_same_model_as_their_pictures():
    faces, model = datasets.studio_grid(people=1), models.continuous_mld()
    rows = model.features.transform(faces.images)
    expected = model.fit(faces.images, faces.poses).predict(faces.images)
    from_rows = models.continuous_mld(features=None).fit(rows, faces.poses)
    np.testing.assert_array_equal(from_rows.predict(rows), expected)
    with pytest.raises(ValueError, match="dim 3"):
        from_rows.predict(faces.images)
    with pytest.raises(ValueError, match="features=None"):
        models.kernel_mld(features=None).fit(rows, faces.poses)
