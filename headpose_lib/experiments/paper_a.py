"""Paper A's experiments. A picture scores 1 if a model that never saw its person names its yaw."""

import io
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from .. import models
from ..datasets import Faces
from ..pictures import CONTEXT, as_pictures, resize
from .evaluation import person_folds
from .jobs import run_jobs
from .scores import Key, Scores

GRAY, EQUALISED = "GRAY+PCA", "GRAY+PCA, equalised"
PAPER, DEFAULT = "HOG+PCA, paper", "HOG+PCA, default"
METHODS: dict[str, Callable[..., Pipeline]] = {
    GRAY: models.gray_svm,
    EQUALISED: partial(models.gray_svm, features__equalise=True),
    PAPER: partial(models.hog_svm, "paper"),
    DEFAULT: models.hog_svm,
}
HOGS = PAPER, DEFAULT

FOLDS = 5
FACE = 240
RATIOS = 1, 5, 10, 15, 20
SIZES = 500, 600, 700, 800, 900, 1000
COMPONENTS = 1, 2, 3, 5, 10, 30
ROLL = 20
ZOOMS = 0.85, 1.15


class Trial(NamedTuple):
    """A model to test on ``faces``: on these ``rows`` only, or on ``changed`` copies of them."""

    model: Pipeline
    faces: Faces
    changed: np.ndarray | None = None
    rows: np.ndarray | None = None


def hits(trial: Trial, seed: int = 0) -> np.ndarray:
    """For each picture, 1 if its yaw is named rightly, else 0. Training sees no changed picture."""
    model, faces, changed, rows = trial
    rows = np.arange(len(faces)) if rows is None else rows
    describe, learner, yaws = model[0].transform, model[1:], faces.yaw_classes
    plain = describe(faces.images)  # features learn nothing, so they serve every fold
    tested = plain if changed is None else describe(changed)
    right = np.full(len(faces), np.nan)
    for fold in person_folds(faces.people[rows], FOLDS, seed):
        train, test = rows[fold[0]], rows[fold[1]]
        fitted = clone(learner).fit(plain[train], yaws[train])
        right[test] = fitted.predict(tested[test]) == yaws[test]
    return right


@dataclass(frozen=True)
class PaperA:
    """The experiments, all with the folds of one ``seed``, so that their scores pair up."""

    seed: int = 0
    n_jobs: int = -1

    def _run(self, title: str, faces: Faces, trials: Mapping[Key, Trial]) -> Scores:
        jobs = [partial(hits, trial, self.seed) for trial in trials.values()]
        scores = run_jobs(jobs, f"Paper A: {title}", self.n_jobs)
        return Scores(faces, dict(zip(trials, scores, strict=True)), self.seed)

    def methods(self, faces: Faces) -> Scores:
        """Pixels against HOG."""
        trials = {(name, "accuracy"): Trial(make(), faces) for name, make in METHODS.items()}
        return self._run("pixels and HOG", faces, trials)

    def vary(
        self, faces: Faces, setting: str, values: Collection[object], methods: Iterable[str] = HOGS
    ) -> Scores:
        """Change one setting of the models, such as ``"features__norm"``, and nothing else."""
        trials = {
            (name, str(value)): Trial(METHODS[name](**{setting: value}), faces)
            for name in methods
            for value in values
        }
        return self._run(setting.split("__")[-1], faces, trials)

    def compression(self, faces: Faces, jpeg: bool = False) -> Scores:
        """Table 1: train and test on faces that were shrunk, or else saved as JPEG."""
        large = resize(faces.images, FACE, zoom=CONTEXT)
        degrade = compress if jpeg else shrink
        sets = {r: replace(faces, images=resize(degrade(large, r), 48)) for r in RATIOS}
        trials = {
            (name, str(ratio)): Trial(make(features__zoom=1), sets[ratio])  # the margin has gone
            for name, make in METHODS.items()
            for ratio in RATIOS
        }
        return self._run("table 1", faces, trials)

    def sample_sizes(self, faces: Faces) -> Scores:
        """Table 2: train and test on ever more pictures, drawn at random."""
        order = np.random.default_rng(self.seed).permutation(len(faces))
        trials = {
            (name, str(size)): Trial(make(), faces, rows=order[:size])
            for name, make in METHODS.items()
            for size in [size for size in SIZES if size <= len(faces)] or [len(faces)]
        }
        return self._run("table 2", faces, trials)

    def light(self, even: Faces, harsh: Faces) -> Scores:
        """The same heads in two lights, with and without normalising."""
        trials = {
            (name, f"{norm}, {light}"): Trial(METHODS[name](features__norm=norm), faces)
            for name in HOGS
            for norm in ("l2", "none")
            for light, faces in (("even", even), ("harsh", harsh))
        }
        return self._run("light", harsh, trials)

    def roll(self, faces: Faces) -> Scores:
        """Test on pictures turned by 20° either way, with and without the dominant direction."""
        angles = np.random.default_rng(self.seed).choice([-ROLL, ROLL], len(faces))
        turn = partial(ndimage.rotate, reshape=False, mode="nearest")
        rolled = np.array(list(map(turn, faces.images, angles)))
        trials = {
            (name, f"{kind}, {lean}"): Trial(METHODS[name](features__dominant=on), faces, images)
            for name in HOGS
            for kind, on in (("dominant", True), ("plain", False))
            for lean, images in (("upright", None), ("rolled", rolled))
        }
        return self._run("roll", faces, trials)

    def scale(self, faces: Faces) -> Scores:
        """Test on faces that are smaller or larger in their boxes than those trained on."""
        size = faces.images.shape[-1]
        zoomed = {f"{zoom:g}": resize(faces.images, size, zoom) for zoom in sorted([1, *ZOOMS])}
        return self._changes("scale", faces, zoomed)

    def expression(self, neutral: Faces, expressive: Faces) -> Scores:
        """Train on neutral faces, and test on the same heads with random expressions."""
        changes = {"neutral": neutral.images, "expressive": expressive.images}
        return self._changes("expression", neutral, changes)

    def _changes(self, title: str, faces: Faces, changes: Mapping[str, np.ndarray]) -> Scores:
        trials = {
            (name, change): Trial(make(), faces, images)
            for name, make in METHODS.items()
            for change, images in changes.items()
        }
        return self._run(title, faces, trials)


def shrink(pictures: np.ndarray, ratio: int) -> np.ndarray:
    """One reading of "compression ratio": each side gets that many times shorter."""
    return resize(pictures, pictures.shape[-1] // ratio)


def compress(pictures: np.ndarray, ratio: int) -> np.ndarray:
    """The other reading: the best JPEG quality at which files are that many times smaller."""
    if ratio == 1:
        return pictures
    grey = [Image.fromarray(np.rint(255 * picture).astype(np.uint8)) for picture in pictures]
    sample = grey[:: -(-len(grey) // 20)]

    def mean_bytes(quality: int) -> float:
        return float(np.mean([_jpeg(image, quality).getbuffer().nbytes for image in sample]))

    quality = max(1, bisect_right(range(1, 101), pictures[0].size / ratio, key=mean_bytes))
    return as_pictures([np.asarray(Image.open(_jpeg(image, quality))) for image in grey])


def _jpeg(image: Image.Image, quality: int) -> io.BytesIO:
    file = io.BytesIO()
    image.save(file, "jpeg", quality=quality)
    return file


def components(faces: Faces, method: str) -> np.ndarray:
    """Figure 6: the faces in the space of a method's three principal components."""
    return METHODS[method]()[:2].fit_transform(faces.images)
