"""The experiments behind the report."""

from dataclasses import replace

import numpy as np
import pytest

from headpose_lib import datasets, models
from headpose_lib.experiments import Study, paper_a, paper_b, predict_unseen, published, tables
from headpose_lib.experiments.evaluation import MOST_FOLDS
from headpose_lib.experiments.material import Material, StandIn
from headpose_lib.experiments.paper_a import PaperA, Trial, hits
from headpose_lib.experiments.paper_b import PaperB
from headpose_lib.experiments.scores import Scores
from headpose_lib.pictures import resize
from headpose_lib.shipped import DATA


@pytest.fixture(scope="module")
def example():
    return datasets.load_folder(DATA / "example")


@pytest.fixture(scope="module")
def held_out():
    return PaperB(n_jobs=1).unseen_people(datasets.studio_grid(people=2))


def test_the_published_rows_average_as_the_paper_suggests():
    rows = published.thirteen_rows().to_numpy().reshape(13, 3, 2)
    errors = np.abs(rows[:, 1:] - rows[:, :1]).mean(axis=0)
    assert errors.round(1).tolist() == [[15.0, 13.8], [5.4, 3.0]]


def test_shared_features_give_the_pipelines_own_hits(example):
    yaws = example.yaw_classes
    expected = predict_unseen(models.hog_svm(), example.images, yaws, example.people) == yaws
    assert np.array_equal(hits(Trial(models.hog_svm(), example)), expected)


def test_changed_pictures_are_tested_and_never_trained_on(example):
    mirrored = hits(Trial(models.hog_svm(), example, changed=example.images[:, :, ::-1]))
    assert mirrored[example.yaw_classes != 0].mean() < 0.2


def test_only_the_chosen_rows_are_scored(example):
    scores = hits(Trial(models.hog_svm(), example, rows=np.arange(100, 200)))
    assert np.flatnonzero(~np.isnan(scores)).tolist() == list(range(100, 200))


@pytest.mark.parametrize("degrade", [paper_a.shrink, paper_a.compress])
def test_a_higher_ratio_loses_more(degrade):
    faces = np.random.default_rng(0).random((2, 240, 240), dtype=np.float32)
    losses = [np.abs(resize(degrade(faces, r), 240) - faces).mean() for r in (1, 5, 20)]
    assert 0 == losses[0] < losses[1] < losses[2]


@pytest.mark.parametrize(
    ("method", "model"),
    [
        (paper_b.DISCRETE, models.discrete_mld()),
        (paper_b.PAPER, models.continuous_mld("paper")),
        (paper_b.DEFAULT, models.continuous_mld()),
    ],
)
def test_one_shared_fit_gives_each_models_own_estimates(held_out, method, model):
    faces, tested = datasets.studio_grid(people=2), held_out.faces[:182]
    others = faces[faces.people != tested.people[0]]
    expected = model.fit(others.images, others.poses).predict(tested.images)
    assert np.abs(held_out.estimates[method][:182] - expected).mean() < 0.2


def test_unseen_yaws_are_not_on_the_grid_trained_on():
    between = PaperB(n_jobs=1).unseen_yaws(datasets.studio_grid(people=2))
    assert set(between.faces.yaw) == {-75, -45, -15, 15, 45, 75}
    assert between.errors[paper_b.DISCRETE, "yaw"].min() == 15


def test_table_1_has_the_papers_poses_and_choosing_rows_flatters(held_out):
    true = ["true yaw", "true pitch"]
    assert np.array_equal(tables.thirteen_poses(held_out)[true], published.thirteen_rows()[true])
    means = tables.cherry_picking(held_out).pivot(index="method", columns="setting", values="value")
    gain = means.filter(like="discrete").sum(axis=1) - means.filter(like="contin").sum(axis=1)
    order = ["13 that favour discrete", "all pictures", "13 that favour continuous"]
    assert (np.diff([gain[f"one person: {rows}"] for rows in order]) > 0).all()


def test_error_sizes_by_hand(example):
    errors = Scores(example[:10], {("m", "yaw"): np.r_[np.zeros(8), 10, 30]})
    assert tables.error_sizes(errors).value.tolist() == pytest.approx([4, 10, 30])


def test_results_do_not_depend_on_the_cores_but_do_on_the_seed(example):
    def run(seed, n_jobs):
        estimates = PaperB(seed, n_jobs).unseen_people(example[:80]).estimates[paper_b.DEFAULT]
        return estimates.tolist(), PaperA(seed, n_jobs).methods(example).table().to_csv()

    assert run(0, 1) == run(0, 2) != run(1, 1)


def material_of(faces):
    material = Material("a folder", people=2)
    material.own = faces
    return material


@pytest.mark.parametrize(
    ("keep", "stand_ins"),
    [
        (lambda f: f, {"paper_grid"}),
        (lambda f: f[f.yaw > -20], {"paper_grid"}),
        (lambda f: f[np.abs(f.yaw) < 10], {"paper_grid", "five_yaws", "between"}),
        (lambda f: f[:20], {"paper_grid", "five_yaws", "between", "any_grid"}),
    ],
    ids=["no grid", "three yaws", "one yaw", "one person"],
)
def test_the_studio_stands_in_only_where_it_must(example, keep, stand_ins):
    material = material_of(keep(example))
    names = "five_yaws", "harsh_light", "any_grid", "between", "paper_grid"
    found = {name for name in names if isinstance(getattr(material, name), StandIn)}
    assert found == stand_ins | {"harsh_light"}
    assert material.harsh_light.name.startswith("Stand-in")


def test_folds_are_capped_without_people_and_orders_are_cut_without_pitches(example):
    faces = replace(example, people=np.arange(240), poses=example.poses * [1, 0])[::4]
    fits = PaperB(n_jobs=1).unseen_people(faces).fits
    assert len(fits) == MOST_FOLDS
    assert fits[0].orders[paper_b.PAPER] == (1, 8)


@pytest.mark.slow
@pytest.mark.usefixtures("pointing04")
def test_on_pointing04_continuous_loses_on_the_grid_and_wins_between():
    study = Study("pointing04")
    on, off = study.unseen_people.errors, study.unseen_yaws.errors
    assert len(on.faces) == 15 * 182
    assert on[paper_b.DISCRETE, "yaw"].mean() < min(7, on[paper_b.PAPER, "yaw"].mean())
    assert off[paper_b.DEFAULT, "yaw"].mean() <= 10 < 15 <= off[paper_b.DISCRETE, "yaw"].mean()
    assert study.five_yaws[paper_a.DEFAULT, "accuracy"].mean() >= 0.93
