"""How good ``kernel_mld`` is, what each of its steps buys, and whether its intervals hold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.model_selection import StratifiedKFold

from ..datasets import Faces
from ..labels import Grid, gaussian_mld
from ..models import KernelMLD, kernel_mld
from ..progress import progress
from ..shipped import DATA
from .evaluation import ANGLES, MOST_FOLDS, person_folds

SEEN, UNSEEN = "same people", "unseen people"

DLDL = np.array([3.16, 1.69])
"""Yaw and pitch error on Pointing'04 under the ``SEEN`` protocol, as published by Gao, Xing, Xie,
Wu and Geng, "Deep Label Distribution Learning with Label Ambiguity", IEEE TIP 2017. Not rerun."""

STORED = DATA / "measured" / "kernel_mld_steps.csv"
"""``ablation`` of Pointing'04, written by scripts/measure_beyond.py."""

STEPS: dict[str, dict] = {
    "kernel ridge on one HOG": {},
    "+ mirrored copies": {"mirror": True},
    "+ wider labels": {"tau": None},
    "+ a second, closer view": {"features__views": (0.8, 1.25)},
    "+ averaging over shifts": {"features__shift": 0.04},
}
"""From a plain kernel model to the default one: each step adds its settings to those before."""

_PLAIN = {"mirror": False, "tau": 15, "features__views": (0.8,), "features__shift": 0}


def pose_folds(faces: Faces, seed: int = 0) -> list[np.ndarray]:
    """The test rows of five folds stratified by pose, with the same people on both sides.

    Poses on no grid are stratified by their nearest grid pose, and rare ones are pooled.
    """
    cell = gaussian_mld(faces.poses, Grid.from_poses(faces.poses)).argmax(axis=1)
    cell[np.bincount(cell)[cell] < 5] = np.bincount(cell).argmax()
    return [
        test for _, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(cell, cell)
    ]


def record(faces: Faces, poses: np.ndarray, std: np.ndarray) -> pd.DataFrame:
    """One row for each picture: its person, and each angle's absolute error and uncertainty."""
    columns = {"person": faces.people}
    columns |= dict(zip(ANGLES, np.abs(poses - faces.poses).T, strict=True))
    columns |= {f"{angle} std": values for angle, values in zip(ANGLES, std.T, strict=True)}
    return pd.DataFrame(columns)


def both_protocols(model: KernelMLD, faces: Faces, shuffles: int = 3) -> pd.DataFrame:
    """A ``record`` of held-out estimates, with a column each for the protocol and the shuffle.

    ``SEEN`` is ``pose_folds``, repeated. ``UNSEEN`` leaves out each person in turn (with more than
    15, a fifteenth of them) and does not test the poles, like paper B.
    """
    runs = [(SEEN, seed, rows) for seed in range(shuffles) for rows in pose_folds(faces, seed)]
    runs += [(UNSEEN, 0, rows) for _, rows in person_folds(faces.people, MOST_FOLDS)]
    results = model.held_out(faces.images, faces.poses, [rows for *_, rows in runs])
    tables = []
    for (protocol, seed, rows), estimates in zip(runs, results, strict=True):
        table = record(faces[rows], *estimates).assign(protocol=protocol, shuffle=seed)
        tables.append(table if protocol == SEEN else table[np.abs(faces.pitch[rows]) < 90])
    return pd.concat(tables, ignore_index=True)


def score(records: pd.DataFrame) -> pd.DataFrame:
    """The mean absolute error in degrees under each protocol."""
    return records.groupby("protocol")[list(ANGLES)].mean()


def ablation(faces: Faces) -> pd.DataFrame:
    """The ``score`` after each of ``STEPS``, with a column for each protocol and angle."""
    model, rows = kernel_mld(**_PLAIN), {}
    for step in progress(STEPS, "Adding one step at a time"):
        model.set_params(**STEPS[step])
        rows[step] = score(both_protocols(model, faces, shuffles=1)).stack()
    return pd.DataFrame(rows).T.rename_axis(columns=[None, None])


def coverage(records: pd.DataFrame, levels: Sequence[float] = (0.5, 0.8, 0.95)) -> pd.DataFrame:
    """How often the truth lies in the normal interval of each level around the estimate."""
    z = norm.ppf(0.5 + np.array(levels) / 2)
    shares = {a: [(records[a] <= k * records[f"{a} std"]).mean() for k in z] for a in ANGLES}
    return pd.DataFrame(shares, index=pd.Index(levels, name="promised"))
