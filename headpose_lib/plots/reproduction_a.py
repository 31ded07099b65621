"""Paper A's figures, drawn from our own data and results."""

from typing import Any

import numpy as np

from .. import features
from ..datasets import Faces
from ..experiments import paper_a, tables
from ..experiments.scores import Scores
from ..pictures import CONTEXT, resize
from .canvas import Canvas, show
from .charts import cloud
from .faces import blocks, directions, gallery, picture
from .reproduction import intervals


def _one_face(faces: Faces, size: int) -> np.ndarray:
    """The bare face box of the picture that is nearest to a level turn of 45°."""
    return resize(faces.images[np.abs(faces.poses - [45, 0]).sum(axis=1).argmin()], size, CONTEXT)


def cells_and_blocks(faces: Faces) -> Canvas:
    """Figure 1."""
    face = features.equalise(_one_face(faces, 48))
    return show(blocks(face, faces.name), alt="A face under 6 by 6 cells, in 3 by 3 blocks")


def gradient_maps(faces: Faces) -> Canvas:
    """Figure 2, for the paper's kernel and for the kit's default."""
    face, panels = features.equalise(_one_face(faces, 48)), []
    for kernel in "second", "central":
        magnitude, direction = features.polar(*features.gradients(face, kernel))
        panels += [
            picture(face, faces.name),
            picture(magnitude, f"Magnitude, {features.KERNELS[kernel]}", limits=None),
            directions(magnitude, direction, f"Direction, {features.KERNELS[kernel]}"),
        ]
    alt = "A face with its gradients' magnitudes and directions, for two kernels"
    return show(*panels, alt=alt, columns=3, height=3)


def samples(harsh: Faces, sharp: Faces) -> Canvas:
    """Figure 5."""
    varied, even = (
        resize(faces.images[np.random.default_rng(0).permutation(len(faces))[:10]], 64, CONTEXT)
        for faces in (harsh, sharp)
    )
    large = _one_face(sharp, paper_a.FACE)
    shrunk = [resize(paper_a.shrink(large, ratio), 64) for ratio in paper_a.RATIOS]
    saved = [resize(paper_a.compress(large[None], ratio)[0], 64) for ratio in paper_a.RATIOS]
    return show(
        gallery(varied, f"(a) {harsh.name}"),
        gallery(even, f"(b) {sharp.name}"),
        gallery(shrunk + saved, f"(c) One of (b) at ratios {paper_a.RATIOS}: shrunk, then as JPEG"),
        alt="Rows of faces under varied light, under steady light, and at falling resolution",
        columns=1,
        height=1.4,
    )


def two_classes(harsh: Faces) -> Canvas:
    """Figure 6."""
    faces = harsh[harsh.yaw_classes >= 45]
    panels = [
        cloud(
            paper_a.components(faces, name), faces.yaw_classes, f"{name}\n{faces.name}", label="yaw"
        )
        for name in (paper_a.GRAY, *paper_a.HOGS)
    ]
    alt = "Faces at yaws 45° and 90° in three principal components, of pixels and of HOG"
    return show(*panels, alt=alt, height=4)


def beside_published(scores: Scores, number: int) -> Canvas:
    """Figure 7 for table 1, and figure 8 for table 2."""
    table = tables.beside_published(scores, number)
    xlabel = {1: "compression ratio", 2: "number of pictures"}[number]
    frame: dict[str, Any] = {"xlabel": xlabel, "ylabel": "accuracy", "ylim": (0, 1.03)}
    theirs, ours = table[table.low.isna()], table.dropna()
    return show(
        *(intervals(part, lines=True, **frame) for part in (theirs, ours)),
        alt=f"Accuracy against {xlabel}: the published curves beside the measured ones",
        height=4,
    )


def comparison(scores: Scores, xlabel: str) -> Canvas:
    """Accuracy at each value of one setting."""
    panel = intervals(scores.table(), xlabel=xlabel, ylabel="accuracy", width=2)
    return show(panel, alt=f"Accuracy with 95% intervals, by {xlabel}", height=3.8)
