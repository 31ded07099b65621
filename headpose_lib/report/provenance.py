"""What a report was made from: its data, settings and versions."""

import platform
from importlib.metadata import version

import numpy as np
import pandas as pd

from .. import models
from ..datasets import Faces
from ..experiments import Study, claims, material, paper_a, paper_b
from ..experiments.evaluation import MOST_FOLDS
from ..models.mld import PAPER_ORDERS

_PACKAGES = "headpose-lib", "numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "pillow"


def data_sets(study: Study) -> pd.DataFrame:
    """The faces behind each experiment, and the reason for each stand-in."""
    m = study.material
    uses = {
        "A: five yaws": m.five_yaws,
        "A: harsh light, table 2, figure 6": m.harsh_light,
        "A: kernels, overlaps, norms, components, roll, scale": m.for_variants,
        "A: table 1": m.sharp,
        "A: normalising against light": m.light_pair[1],
        "A: expression": m.expression_pair[0],
        "B: unseen people, label noise": m.any_grid,
        "B: unseen yaws": m.between,
        "B: table 1, figures 2 and 3, orders": m.paper_grid,
    }
    return pd.DataFrame(
        {
            "experiment": use,
            "data": faces.name,
            "pictures": len(faces),
            "people": len(np.unique(faces.people)),
            "crop (pixels)": faces.images.shape[-1],
            "note": _note(faces, classifies=use.startswith("A")),
        }
        for use, faces in uses.items()
    )


def _note(faces: Faces, classifies: bool) -> str:
    if isinstance(faces, material.StandIn):
        return faces.reason
    yaws = np.unique(faces.yaw_classes)
    fewer = classifies and len(yaws) < 5
    return f"Only the yaws {yaws.tolist()} occur, which makes the task easier." if fewer else ""


def settings(study: Study) -> pd.DataFrame:
    """The seed, every model's parameters, and the versions of the software."""
    rows: dict[str, object] = {
        "seed": study.seed,
        "paper A: folds, by person": paper_a.FOLDS,
        "paper A: most pictures drawn": material.MOST_PICTURES,
        "paper A: a small loss (points)": claims.MARGIN,
        "paper B: most folds, by person": MOST_FOLDS,
        "paper B: folds for label noise": paper_b.NOISE_FOLDS,
        "paper B: label noise (°)": paper_b.NOISE,
        "paper B: τ": "each angle's finest step on the grid",
        "paper B: orders": f"{PAPER_ORDERS} as published, cut to fit the grid; by default AICc",
    }
    pca, svm = models.hog_svm()[1:]
    parts = {name: make()[0] for name, make in paper_a.METHODS.items()} | {
        "paper A: PCA": pca,
        "paper A: SVM": svm,
        "paper B: features": models.discrete_mld().features,
        "paper B: learner": models.MaxEnt(),
    }
    for name, part in parts.items():
        rows[name] = ", ".join(f"{key}={value}" for key, value in part.get_params().items())
    rows |= {"Python": platform.python_version(), **{name: version(name) for name in _PACKAGES}}
    return pd.DataFrame({"name": list(rows), "value": list(map(str, rows.values()))})
