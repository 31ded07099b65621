"""Train data/face_finder.npz, in about half an hour on two cores and 10 GB. From the top folder:

    python -m scripts.finder.train gcompris-qt_3.1.orig.tar.xz

data/README.md says where that archive of photographs comes from. Each stage learns from the places
that the stages before it give, and so from their mistakes. A *truth* is a face's place, and then
its yaw and pitch; that of a faceless picture lies far outside it.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.svm import LinearSVC

from headpose_lib.detection.finder import MODEL
from headpose_lib.detection.regressors import Regressor, describe
from headpose_lib.detection.windows import CELL, CELLS, FACE, moved, pyramid, scan
from headpose_lib.progress import progress

from . import ridge, scenes
from .heads import POSES_EACH, heads

PEOPLE, WITH_HEAD, FACELESS, ROUND = 3000, 36_000, 7000, 6000
NOWHERE = np.array([-1e4, -1e4, 1, 0, 0, 0])
YAW_EDGES = [-55, -18, 18, 55]
_WINDOW = CELL * (CELLS + 2)  # HOG drops the outer cells
FRAMINGS = {
    "window": np.array([(_WINDOW, CELL, _WINDOW / FACE)]),
    "rough": np.array([(50, 5, 1.875)]),
    "fine": np.array([(50, 5, 1.35)]),
    "judge": np.array([(60, 6, 1.2)]),
    "pose": np.array([(72, 9, 1.87), (80, 8, 1.125)]),
}
MOVERS: dict[str, dict[str, Any]] = {
    "rough": {"axes": 160, "examples": 2000},
    "fine": {"axes": 160, "examples": 2500, "stretch": True},
}


def each(function: Callable, *columns: Sequence, **fixed: Any) -> list:
    """``function`` on each row of the columns, on all cores."""
    rows = list(zip(*columns, strict=True))
    batches = [rows[start : start + 1000] for start in range(0, len(rows), 1000)]
    work = delayed(lambda batch, fixed: [function(*row, **fixed) for row in batch])
    done = Parallel(-1, return_as="generator")(work(batch, fixed) for batch in batches)
    return [one for batch in progress(done, function.__name__, len(batches)) for one in batch]


def overlaps(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Intersection over union of the upright squares; the arrays' rows are broadcast."""
    centre, side, other_side = places[..., :2], places[..., 2:3], others[..., 2:3]
    high = np.minimum(centre + side / 2, others[..., :2] + other_side / 2)
    low = np.maximum(centre - side / 2, others[..., :2] - other_side / 2)
    shared = (high - low).clip(0).prod(axis=-1)
    return shared / (places[..., 2] ** 2 + others[..., 2] ** 2 - shared)


def steps_between(places: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """The steps with which ``moved`` takes each place to its truth."""
    x, y = ((truths[:, :2] - places[:, :2]) / places[:, 2:3]).T
    cos, sin = np.cos(np.radians(places[:, 3])), np.sin(np.radians(places[:, 3]))
    growth, turn = np.log(truths[:, 2] / places[:, 2]), np.radians(truths[:, 3] - places[:, 3])
    return np.column_stack([cos * x - sin * y, sin * x + cos * y, growth, turn])


def _scene(number: int, rendered: np.ndarray, photos: list) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(number)
    if number >= WITH_HEAD + FACELESS:
        return scenes.round_things(photos, random), NOWHERE
    if number >= WITH_HEAD and number % 7:
        return scenes.faceless(photos, random), NOWHERE
    picture, truth = scenes.with_head(rendered, number % len(rendered["poses"]), photos, random)
    # A head that is upside down is no face, lest whatever looks rendered be taken for one.
    return (picture, truth) if number < WITH_HEAD else (picture[::-1], NOWHERE)


def make_scenes(archive: Path) -> tuple[list[np.ndarray], np.ndarray]:
    """The pictures, those with a head first, and their truths."""
    numbers, photos = range(WITH_HEAD + FACELESS + ROUND), scenes.read_photos(archive)
    made = each(_scene, numbers, rendered=heads(PEOPLE), photos=photos)
    return [picture for picture, _ in made], np.array([truth for _, truth in made])


def _features(picture: np.ndarray, places: np.ndarray, stage: str) -> np.ndarray:
    levels = pyramid(picture / np.float32(255))
    random = np.random.default_rng(int(picture.sum()))
    alter: Callable = np.asarray if stage == "window" else partial(scenes.wrinkled, random=random)
    return describe(levels, places, FRAMINGS[stage], alter).astype(np.float16)


def features(pictures: list, owners: np.ndarray, places: np.ndarray, stage: str) -> np.ndarray:
    """A row for each place, in the picture that ``owners``, which rise, give the number of."""
    numbers, firsts = np.unique(owners, return_index=True)
    used = [pictures[number] for number in numbers]
    return np.vstack(each(_features, used, np.split(places, firsts[1:]), stage=stage))


def _windows(picture: np.ndarray, truth: np.ndarray, templates: tuple, faces: int) -> np.ndarray:
    """Up to ``faces`` of the best windows on the face, and the best windows that miss it."""
    places, scores = scan(pyramid(picture / np.float32(255)), templates[0], templates[1], 28)
    overlap = overlaps(places, truth)
    hits = np.random.default_rng(len(places)).permutation(places[overlap > 0.35][:3])
    misses = places[(overlap < 0.25) & (scores > -0.4)]
    return np.vstack([hits[:faces], misses[: 20 if truth[0] == NOWHERE[0] else 2]])


def windows(pictures: list, truths: np.ndarray, numbers: np.ndarray, **how: Any) -> tuple:
    """The owners and places of `_windows` in the pictures with these numbers."""
    found = each(_windows, [pictures[number] for number in numbers], truths[numbers], **how)
    return numbers.repeat([len(places) for places in found]), np.vstack(found)


def train_templates(pictures: list, truths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A linear SVM for each range of yaw: on random windows, then twice more with its mistakes."""
    random = np.random.default_rng(0)
    upright = np.flatnonzero(np.abs(truths[:20_000, 3]) < 30)
    slips = random.uniform(-1, 1, (len(upright), 4)) * [0.07, 0.07, 0.09, 0]
    places = moved(truths[upright, :4] * [1, 1, 1, 0], slips)
    faces, ranges = features(pictures, upright, places, "window"), truths[upright, 4]
    owners = np.arange(WITH_HEAD, WITH_HEAD + 800).repeat(10)
    places = random.uniform([0, 0, 28, 0], [200, 200, 120, 0], (len(owners), 4))
    others = features(pictures, owners, places, "window")

    def svm(chosen: np.ndarray) -> LinearSVC:
        model = LinearSVC(C=0.01, dual=False, tol=0.01, intercept_scaling=10, class_weight={1: 2})
        return model.fit(np.vstack([chosen, others]), np.repeat([1, 0], [len(chosen), len(others)]))

    groups = [faces[np.digitize(ranges, YAW_EDGES) == k] for k in range(len(YAW_EDGES) + 1)]
    for round_number in range(3):
        fitted = Parallel(2, prefer="threads")(map(delayed(svm), groups))
        weights = np.array([model.coef_[0] for model in fitted], np.float32)
        biases = np.array([model.intercept_[0] for model in fitted], np.float32)
        templates = weights.reshape(-1, CELLS, CELLS, 31), biases
        if round_number < 2:
            numbers = np.r_[round_number:WITH_HEAD:24, WITH_HEAD + np.r_[round_number:FACELESS:10]]
            owners, places = windows(pictures, truths, numbers, templates=templates, faces=0)
            others = np.vstack([others, features(pictures, owners, places, "window")])
    return templates


def _joined(first: Regressor, second: Regressor, stage: str) -> Regressor:
    """One model with the outputs of two that differ in their weights alone."""
    weights, intercept = np.c_[first.weights, second.weights], np.r_[first[-1], second[-1]]
    return first._replace(framings=FRAMINGS[stage], weights=weights, intercept=intercept)


def train_mover(
    rows: np.ndarray, places: np.ndarray, truths: np.ndarray, stage: str, **size: Any
) -> Regressor:
    """Its outputs are a score, 1 for a face and -1 otherwise, and the steps onto the face."""
    hit = overlaps(places, truths) > 0.35
    stepper = ridge.fit(rows[hit], steps_between(places[hit], truths[hit]), **size)
    return _joined(ridge.refit(stepper, rows, np.where(hit, 1, -1)[:, None]), stepper, stage)


def train_judge(
    pictures: list, owners: np.ndarray, places: np.ndarray, hit: np.ndarray
) -> Regressor:
    """Its one output is the final score. Faces that can hardly be made out would mislead it."""
    rows, targets = features(pictures, owners, places, "judge"), np.where(hit, 1, -1)[:, None]
    trial = ridge.predict(ridge.fit(rows, targets, 200, 1500, gamma=1.5), rows)[:, 0]
    clear = ~hit | (trial > np.quantile(trial[hit], 0.12))
    judge = ridge.fit(rows[clear], targets[clear], axes=224, examples=5000, gamma=1.5)
    return judge._replace(framings=FRAMINGS["judge"])


def train_pose(
    pictures: list, truths: np.ndarray, owners: np.ndarray, places: np.ndarray
) -> Regressor:
    """Its outputs are yaw, pitch and the roll within the view, and the deviation of each."""
    rows = features(pictures, owners, places, "pose")
    poses = np.c_[truths[owners, 4:], truths[owners, 3] - places[:, 3]]
    model = ridge.fit(rows, poses, axes=192, examples=4000, stretch=True)
    person = owners % (PEOPLE * POSES_EACH) // POSES_EACH
    errors = np.empty_like(poses)
    for fold in (person % 3 == k for k in range(3)):
        unseen = ridge.predict(ridge.refit(model, rows[~fold], poses[~fold]), rows[fold])
        errors[fold] = np.abs(unseen - poses[fold])
    # The standard deviation of a normal error is this many times its mean size.
    return _joined(model, ridge.refit(model, rows, np.sqrt(np.pi / 2) * errors, alpha=20), "pose")


def train(archive: Path) -> dict[str, Any]:
    """All the stages, by their names."""
    pictures, truths = make_scenes(archive)
    stages: dict[str, Any] = {"templates": train_templates(pictures, truths)}
    numbers = np.arange(len(pictures))
    owners, places = windows(pictures, truths, numbers, templates=stages["templates"], faces=2)
    for stage, size in MOVERS.items():
        rows = features(pictures, owners, places, stage)
        stages[stage] = train_mover(rows, places, truths[owners], stage, **size)
        outputs = ridge.predict(stages[stage], rows)
        kept = outputs[:, 0] > -0.85
        owners, places = owners[kept], moved(places, outputs[:, 1:])[kept]
    overlap = overlaps(places, truths[owners])
    hit, miss = overlap > 0.55, overlap < 0.3
    stages["judge"] = train_judge(pictures, owners[hit | miss], places[hit | miss], hit[hit | miss])
    stages["pose"] = train_pose(pictures, truths, owners[hit], places[hit])
    return stages


def save(stages: dict[str, Any], path: Path = MODEL) -> None:
    """Write plain arrays. The two large kinds were rounded to 16 bits before fitting."""
    arrays = dict(zip(("templates", "biases"), stages["templates"], strict=True))
    for stage in "rough", "fine", "judge", "pose":
        for name, array in stages[stage]._asdict().items():
            kind = np.float16 if name in ("projection", "examples") else np.float32
            arrays[f"{stage}_{name}"] = array.astype(kind)
    np.savez_compressed(path, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    save(train(parser.parse_args().archive))
