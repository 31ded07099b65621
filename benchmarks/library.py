"""The library beside the fastest other way to do each job."""

import io
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from itertools import cycle

import numpy as np
import skimage.feature
from matplotlib.figure import Figure
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_info

from headpose_lib import datasets, features, labels, models, pictures, plots, studio
from headpose_lib.explorers import Explorer, slider

from .timing import Job, side_by_side

Rows = Iterator[dict[str, str]]
SIZES = (1, 2790, 27_900)


def faces(n: int, size: int = 64) -> tuple[np.ndarray, np.ndarray]:
    """Rendered pictures and their poses. Beyond the 2,790 of the set come shifted copies."""
    grid = datasets.studio_grid()
    shifts = np.random.default_rng(0).normal(0, 0.03, (-(-n // len(grid)), 2))
    images = np.concatenate([pictures.resize(grid.images, size, 1, (x, y)) for x, y in shifts])
    return images[:n], np.tile(grid.poses, (len(shifts), 1))[:n]


def loops(describe: Callable[[np.ndarray], np.ndarray], images: np.ndarray) -> dict[str, Job]:
    """A peer's plain loop over pictures, and that loop split over the kit's threads."""
    threads = min(info["num_threads"] for info in threadpool_info())

    def plain(some: np.ndarray) -> np.ndarray:
        return np.array([describe(image) for image in some])

    def split() -> np.ndarray:
        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(plain, np.array_split(images, threads))))

    ways: dict[str, Job] = {"plain loop": partial(plain, images)}
    return ways | {f"{threads} threads": split} if len(images) >= threads > 1 else ways


def features_beside_peers() -> Rows:
    import cv2
    import pyfhog

    opencv = cv2.HOGDescriptor((48, 48), (16, 16), (16, 16), (8, 8), 9)
    scikit = partial(skimage.feature.hog, cells_per_block=(2, 2), block_norm="L2")
    peers: list[tuple[features.Descriptor, str, Callable]] = [
        (features.BlockHOG(), "scikit-image", scikit),
        (features.BlockHOG(), "OpenCV", opencv.compute),
        (features.FelzenszwalbHOG(), "dlib", partial(pyfhog.extract_fhog_features, cell_size=3)),
    ]
    for ours, name, describe in peers:
        for n in SIZES[:2] if name == "scikit-image" else SIZES:
            grey = np.rint(255 * faces(n, ours.size)[0]).astype(np.uint8)
            theirs = np.repeat(grey[..., None], 3, axis=-1) if name == "dlib" else grey
            work, transform = f"`{type(ours).__name__}`", partial(ours.transform, grey)
            for way, peer in loops(describe, theirs).items():
                yield side_by_side(work, n, transform, f"{name}, {way}", peer)


def models_beside_peers() -> Rows:
    """The kit starts from pictures. Peers are handed finished features and labels, unless said."""
    os.environ["KERAS_BACKEND"] = "jax"
    from pyldl.algorithms import SA_BFGS

    for n in (186, 2604, 26_040):
        images, poses = faces(n)
        model, targets = models.discrete_mld(), labels.gaussian_mld(poses)
        X = features.FelzenszwalbHOG(zoom=models.INNER_FACE).transform(images)
        fit = partial(model.fit, images, poses)
        hard = partial(LogisticRegression(alpha=3, max_iter=1000).fit, X, targets.argmax(axis=1))
        yield side_by_side("`discrete_mld().fit`", n, fit, "`LogisticRegression`", hard)
        if n == 2604:
            soft = partial(SA_BFGS(random_state=0).fit, X, targets)
            yield side_by_side("`discrete_mld().fit`", n, fit, "PyLDL `SA_BFGS`", soft)

    discrete, continuous, kernel = (
        make().fit(*faces(2604))
        for make in (models.discrete_mld, models.continuous_mld, models.kernel_mld)
    )
    for name, fitted in ("continuous_mld", continuous), ("kernel_mld", kernel):
        for n in SIZES[:2] if fitted is kernel else SIZES:
            images = faces(n)[0]
            ours, peer = partial(fitted.predict, images), partial(discrete.predict, images)
            yield side_by_side(f"`{name}().predict`", n, ours, "`discrete_mld().predict`", peer)

    nystroem = make_pipeline(Nystroem(gamma=kernel.gamma, n_components=3000), Ridge(kernel.alpha))
    exact = KernelRidge(alpha=kernel.alpha, kernel="rbf", gamma=kernel.gamma)
    for n, name, regression in (
        (2790, "`KernelRidge`", exact),
        (27_900, "`Nystroem`, 3,000", nystroem),
    ):
        images, poses = faces(n)
        targets = labels.gaussian_mld(np.r_[poses, poses * [-1, 1]], tau=30).astype(np.float32)
        pipeline = make_pipeline(kernel.features, regression)
        peer = partial(pipeline.fit, np.r_[images, images[:, :, ::-1]], targets)
        large = models.kernel_mld()
        ours = partial(large.fit, images, poses)
        yield side_by_side("`kernel_mld().fit`", n, ours, f"our features + {name}", peer)
    ours, peer = (partial(fitted.predict, faces(2790)[0]) for fitted in (large, kernel))
    work = f"`kernel_mld().predict`, fitted to {n:,}"
    yield side_by_side(work, 2790, ours, "itself, fitted to 2,604", peer)


def slider_beside_pyplot() -> Rows:
    """One move of a slider over three panels, up to the bytes that go to the browser."""
    import ipywidgets
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    face, noise = studio.face(), np.random.default_rng(0).normal(0, 0.01, (64, 64))

    def compute(level: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        noisy = face + level * noise
        dx, dy = features.gradients(noisy)
        return noisy, dx, features.cell_histograms(dx, dy, 64)[0, 0]

    def draw(level: int, axes: np.ndarray) -> None:
        noisy, dx, histogram = compute(level)
        plots.picture(noisy, f"noise {level}", ax=axes[0])
        plots.signed(dx, vmax=0.5, ax=axes[1])
        axes[2].plot(features.bin_centres(), histogram)

    def new_figure() -> tuple[Figure, np.ndarray]:
        figure, axes = plt.subplots(1, 3, figsize=(10, 3.4), dpi=90)
        axes[1].set(title="dx")
        axes[2].set(title="histogram", ylim=(0, 200))
        return figure, axes

    def from_scratch(level: int) -> None:
        figure, axes = new_figure()
        draw(level, axes)
        figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")  # as Jupyter shows one
        plt.close(figure)

    def mover(control: ipywidgets.ValueWidget) -> Job:
        levels = cycle(range(1, 11))
        return lambda: setattr(control, "value", next(levels))

    ours, theirs = slider("Noise", 0, 10, 0), slider("Noise", 0, 10, 0)
    figure, axes = new_figure()
    Explorer(partial(draw, axes=axes), figure, question="", alt="", level=ours)
    with redirect_stdout(io.StringIO()):  # outside Jupyter, interact clears the terminal's line
        ipywidgets.interactive(from_scratch, level=theirs)
        row = side_by_side("A slider move", 1, mover(ours), "`interact` and pyplot", mover(theirs))
    yield row
