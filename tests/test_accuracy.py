"""What the models must reach on real faces, with default settings."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from headpose_lib import datasets, experiments, models, pictures
from headpose_lib.experiments import person_folds, predict_unseen


def test_hog_svm_tells_five_yaws_apart(pointing04):
    faces = pointing04.five_yaws()
    predicted = predict_unseen(models.hog_svm(), faces.images, faces.yaw, faces.people)
    assert (len(faces), np.mean(predicted == faces.yaw) >= 0.93) == (450, True)


def test_faces_saved_as_bare_boxes_score_as_they_do_with_boxes(pointing04, tmp_path):
    faces, rows = pointing04.five_yaws(), ["file,yaw,pitch,person"]
    for k, face in enumerate(pictures.resize(faces.images, 50, zoom=pictures.CONTEXT)):
        Image.fromarray(np.rint(255 * face).astype(np.uint8)).save(tmp_path / f"{k}.png")
        rows.append(f"{k}.png,{faces.yaw[k]},{faces.pitch[k]},{faces.people[k]:02}")
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    bare = datasets.load_folder(tmp_path)
    predicted = predict_unseen(models.hog_svm(), bare.images, bare.yaw, faces.people)
    assert np.mean(predicted == bare.yaw) >= 0.92


def test_discrete_mld_on_unseen_people(pointing04):
    table = experiments.compare({"discrete": models.discrete_mld()}, pointing04)
    assert list(table.value[:2]) == pytest.approx([6.5, 6.3], abs=0.15)  # as the README says


def test_continuous_mld_between_the_training_yaws(pointing04):
    errors = []
    for rows, unseen in person_folds(pointing04.people):
        train, test = pointing04[rows], pointing04[unseen]
        train, test = train[train.yaw % 30 == 0], test[test.yaw % 30 != 0]
        model = models.continuous_mld().fit(train.images, train.poses)
        errors.extend(np.abs(model.predict(test.images)[:, 0] - test.yaw))
    assert np.mean(errors) <= 10


def test_kernel_mld_beats_the_published_network_and_paper_b(pointing04):
    scores = experiments.both_protocols(pointing04, models.kernel_mld())
    errors = scores[scores.method == "kernel_mld"].groupby("setting").score.mean()
    dldl = experiments.stored("published/dldl").set_index("setting").value
    assert (errors[dldl.index] < dldl).all()
    assert (errors[["unseen people, yaw", "unseen people, pitch"]] < [6.2, 6.5]).all()


@pytest.mark.slow
def test_rendered_heads_teach_real_faces(pointing04):
    rendered, real = datasets.studio_continuous(), pointing04.without_poles()
    predicted = models.kernel_mld().fit(rendered.images, rendered.poses).predict(real.images)
    assert (np.abs(predicted - real.poses).mean(axis=0) <= 15).all()


@pytest.mark.slow
def test_the_table_of_steps_in_lesson_09_is_current(pointing04):
    stored = experiments.stored("measured/kernel_mld_steps")
    pd.testing.assert_frame_equal(experiments.ablation(pointing04), stored, atol=0.05)
