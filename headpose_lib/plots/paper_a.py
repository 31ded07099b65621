"""Panels that explain principal components and support vector machines (lessons 03 and 04)."""

import numpy as np
from matplotlib.colors import to_rgba_array
from sklearn.svm import SVC

from .charts import axes, scatter
from .panel import Panel
from .style import BLUE, COLOURS, GREY, ORANGE


def projection(points: np.ndarray, direction: np.ndarray, title: str = "") -> Panel:
    """Centred 2-D points, and their feet on the line along the unit vector ``direction``."""
    reach = 1.2 * np.linalg.norm(points, axis=1).max()
    ends, feet = np.array([-reach, reach]), np.outer(points @ direction, direction)
    drops = np.stack([points, feet, np.nan * feet], axis=1).reshape(-1, 2)
    panel = axes(ends, ends, title, xlabel="feature 1", ylabel="feature 2", square=True)
    panel.line(ends * direction[0], ends * direction[1], linewidth=1)
    panel.line(drops[:, 0], drops[:, 1], "lost", GREY, linestyle=":")
    panel.points(points[:, 0], points[:, 1], "points", BLUE, markersize=8)
    return panel.points(feet[:, 0], feet[:, 1], "kept", ORANGE, marker="s")


def street(svm: SVC, points: np.ndarray, labels: np.ndarray, title: str = "") -> Panel:
    """A linear SVM's boundary and margin between two classes of 2-D points."""
    low, high = points.min() - 1, points.max() + 1
    panel = scatter(
        points,
        labels,
        title,
        label="class",
        size=8,
        xlabel="feature 1",
        ylabel="feature 2",
        xlim=(low, high),
        ylim=(low, high),
        square=True,
    )
    w, b = svm.coef_[0], svm.intercept_[0]
    along = np.outer([-2, 2], [-w[1], w[0]]) * (high - low) / np.linalg.norm(w)
    for level, name, dashes in (0, "boundary", "-"), (-1, "kerb", "--"), (1, "kerb", "--"):
        x, y = (w * (level - b) / (w @ w) + along).T
        panel.line(x, y, name, linestyle=dashes, linewidth=1.2)
    x, y = svm.support_vectors_.T
    return panel.points(x, y, "support vector", fillstyle="none", markersize=14)


def regions(svm: SVC, points: np.ndarray, yaws: np.ndarray, title: str = "") -> Panel:
    """Whitened scores on two components, over the yaw that ``svm`` predicts at each place."""
    reach = 3.0
    panel = scatter(
        points,
        yaws,
        title,
        label="yaw",
        xlabel="PC 1 (standard deviations)",
        ylabel="PC 2 (standard deviations)",
        xlim=(-reach, reach),
        ylim=(-reach, reach),
    )
    places = np.linspace(-reach, reach, 100)
    predicted = svm.predict(np.dstack(np.meshgrid(places, places)).reshape(-1, 2))
    tints = to_rgba_array(COLOURS, 0.3)[np.searchsorted(svm.classes_, predicted)]
    sheet = tints.reshape(len(places), len(places), 4)
    return panel.add(lambda ax: ax.pcolormesh(places, places, sheet, rasterized=True, zorder=0))
