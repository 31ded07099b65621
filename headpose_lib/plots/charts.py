"""Charts of poses, principal components and scores. Call ``legend`` to name their marks."""

from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..labels import PAPER_GRID, Grid


def _map(
    values: ArrayLike, x: ArrayLike, y: ArrayLike, ax: Axes | None, label: str = "", **look: Any
) -> Axes:
    ax = ax or plt.gca()
    mesh = ax.pcolormesh(_edges(x), _edges(y), np.asarray(values), rasterized=True, **look)
    if label:
        ax.figure.colorbar(mesh, ax=ax, label=label)
    return ax


def _edges(centres: ArrayLike) -> np.ndarray:
    """Halfway between neighbours. Unlike matplotlib's own, a lone centre gets a width too."""
    row = np.asarray(centres, dtype=float)
    if len(row) == 1:
        return row + np.array([-0.5, 0.5])
    padded = np.pad(row, 1, mode="reflect", reflect_type="odd")
    return (padded[1:] + padded[:-1]) / 2


def pose_map(
    sheet: ArrayLike, yaws: ArrayLike, pitches: ArrayLike, *, ax: Axes | None = None, **look: Any
) -> Axes:
    """A ``(pitches, yaws)`` sheet. Yaw falls to the right, as the nose moves in a picture.

    A ``label`` adds a colour bar. Further keywords, such as ``vmax``, go to ``pcolormesh``.
    """
    ax = _map(sheet, yaws, pitches, ax, **look)
    ax.set_xlabel("yaw (°)")
    ax.set_ylabel("pitch (°)")
    ax.xaxis.set_inverted(True)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 1.5, 3, 6, 9, 10]))
    return ax


def distribution(
    values: np.ndarray, grid: Grid = PAPER_GRID, *, ax: Axes | None = None, **look: Any
) -> Axes:
    """The ``pose_map`` of a value for each pose of a grid, without the poles (lesson 05)."""
    yaws, pitches = grid.axes
    return pose_map(grid.sheets(values), yaws, pitches, ax=ax, **look)


def criterion(scores: np.ndarray, *, ax: Axes | None = None, **look: Any) -> Axes:
    """A ``criterion_map`` by rank, since its scores span a vast range. Bright is good."""
    p, q = (np.arange(1, count + 1) for count in scores.shape)
    ranks = np.where(
        np.isfinite(scores), scipy.stats.rankdata(scores).reshape(scores.shape), np.nan
    )
    ax = _map(ranks, q, p, ax, cmap="viridis_r", vmin=1, vmax=scores.size, **look)
    ax.set(xlabel="q (functions of yaw)", ylabel="p (functions of pitch)")
    ax.locator_params(integer=True)
    return ax


def before_and_after(sheet: np.ndarray, fitted: np.ndarray, *, ax: Axes | None = None) -> Axes:
    """A sheet and its fit, laid out row after row: paper B's figure 3 (lesson 07)."""
    ax = ax or plt.gca()
    places = np.arange(1, sheet.size + 1)
    for end in places[:: sheet.shape[1]][1:]:
        ax.axvline(end - 0.5, color="grey", linewidth=0.5)
    ax.plot(places, sheet.ravel(), "o-", fillstyle="none", linewidth=0.8, label="before the fit")
    ax.plot(places, fitted.ravel(), ".-", linewidth=1.2, label="after the fit")
    ax.set_xlabel("label (yaw rises within each pitch)")
    return ax


def into_ball(points: ArrayLike) -> np.ndarray:
    """The points about their mean, shrunk until the farthest is at a distance of 1."""
    centred = np.array(points, dtype=float)
    if centred.shape[1:] != (3,) or not np.isfinite(centred).all():
        raise ValueError(f"Expected three finite numbers a face, got the shape {centred.shape}.")
    centred -= centred.mean(axis=0)
    return centred / (np.linalg.norm(centred, axis=1).max() or 1)


def cloud(
    xyz: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    azimuth: float = 30,
    elevation: float = 20,
    ax: Axes | None = None,
    **look: Any,
) -> Axes:
    """Scores on three components, seen from a direction in degrees. Far ones are small and pale.

    Each of the ``groups`` gets a colour and a marker; further keywords, such as ``c``, go to
    ``scatter``. Unlike matplotlib's 3-D axes, this draws fast enough to follow a slider.
    """
    ax = ax or plt.gca()
    points = into_ball(np.asarray(xyz)[:, :3])
    a, e = np.radians([azimuth, elevation])
    right = np.array([np.cos(a), np.sin(a), 0])
    up = np.array([-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)])
    near = points @ np.cross(right, up)

    # A disc in the plane of the first two components, and the three axes through the mean.
    ax.add_patch(Ellipse((0, 0), 2, 2 * np.sin(e), facecolor="#f4f6f9", edgecolor="#dde2e8"))
    pad = {"color": "white", "alpha": 0.7, "pad": 1}
    for k, (x, y) in enumerate(zip(right, up, strict=True)):
        ax.plot([-x, x], [-y, y], color="#9aa3ad", linewidth=0.8, zorder=1)
        ax.text(1.08 * x, 1.08 * y, f"PC {k + 1}", ha="center", va="center", size=8, bbox=pad)

    names = np.full(len(points), "") if groups is None else np.asarray(groups)
    alpha = np.clip(0.75 + 0.25 * near, 0, 1)
    look = {"s": 2 * (2.8 + near) ** 2, "alpha": alpha, "linewidths": 0, "zorder": 2, **look}
    each = {key: np.asarray(v) for key, v in look.items() if np.shape(v)[:1] == names.shape}
    far_first = np.argsort(near)
    for name, marker in zip(np.unique(names), cycle("os^DvPX")):
        rows = far_first[names[far_first] == name]
        own = look | {key: values[rows] for key, values in each.items()}
        ax.scatter(points[rows] @ right, points[rows] @ up, marker=marker, label=str(name), **own)
    ax.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), aspect="equal")
    ax.set_axis_off()
    return ax


def intervals(table: pd.DataFrame, *, ax: Axes | None = None, **look: Any) -> Axes:
    """A table with the columns method, setting, value, low and high, as error bars (lesson 08).

    Keywords go to ``errorbar``: ``linestyle="-"`` joins each method's values.
    """
    ax = ax or plt.gca()
    settings, methods = list(table.setting.unique()), list(table.method.unique())
    for k, (method, marker) in enumerate(zip(methods, cycle("os^DvPX"))):
        rows = table[table.method == method]
        x = rows.setting.map(settings.index).to_numpy(float) + 0.12 * (k - (len(methods) - 1) / 2)
        reach = np.array([rows.value - rows.low, rows.high - rows.value], dtype=float)
        ax.errorbar(x, rows.value, reach, fmt=marker, label=method, **look)
    ax.set_xticks(range(len(settings)), map(str, settings))
    ax.set_xlim(-0.5, len(settings) - 0.5)
    return ax
