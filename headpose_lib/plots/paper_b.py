"""Panels of paper B's surfaces, orders and estimates (lessons 05 to 07)."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import rankdata

from ..polynomials import Surface
from .charts import axes, bars, curves, heatmap, span
from .faces import pose_map
from .panel import Panel
from .style import BLACK, BLUE, DIVERGING, GREY, ORANGE, SKY

_SPOTS = [("o", "white", 11), ("s", SKY, 8), ("^", ORANGE, 8)]


def mark(panel: Panel, spots: Mapping[str, ArrayLike]) -> Panel:
    """Mark named ``(x, y)`` places on a map, outlined so that they show on any colour."""
    for (name, spot), (marker, colour, size) in zip(spots.items(), cycle(_SPOTS)):
        x, y = np.ravel(spot)
        look = {"marker": marker, "markersize": size, "markeredgecolor": BLACK, "clip_on": False}
        panel.points(x, y, name, colour, **look)
    return panel


def surface(fitted: Surface, title: str = "", **options: Any) -> Panel:
    """One surface over ``(pitch, yaw)``, within its grid's range; ``options`` as in ``heatmap``."""
    pitches, yaws = (np.unique(np.linspace(b.nodes[0], b.nodes[-1], 41)) for b in fitted.bases)
    return pose_map(fitted(pitches, yaws), yaws, pitches, title, **options)


def criterion(scores: np.ndarray, title: str = "", **options: Any) -> Panel:
    """A ``criterion_map``, coloured by rank, since its scores span a vast range. Bright is good."""
    p, q = (np.arange(1, count + 1) for count in scores.shape)
    defaults: dict[str, Any] = {
        "label": "rank (1 is best)",
        "limits": (0, scores.size),
        "colours": "viridis_r",
        "xlabel": "q (functions of yaw)",
        "ylabel": "p (functions of pitch)",
        "xticks": q[::2],
        "yticks": p,
        "width": 1.4,
    }
    ranks = np.where(np.isfinite(scores), rankdata(scores).reshape(scores.shape), np.nan)
    return heatmap(ranks, q, p, title, **defaults | options)


def samples(x: ArrayLike, y: ArrayLike, title: str = "", **frame: Any) -> Panel:
    """Values at the grid's yaws as open circles, ready for a curve to be drawn through them."""
    panel = axes(x, y, title, **{"xlabel": "yaw (°)", "ylabel": "score", "width": 1.4} | frame)
    return panel.points(x, y, "samples", fillstyle="none", markersize=7, zorder=3)


def before_and_after(sheet: np.ndarray, fitted: np.ndarray, title: str = "", **frame: Any) -> Panel:
    """A sheet and its fit, laid out row after row: paper B's figure 3."""
    places = np.arange(1, sheet.size + 1)
    words = {"xlabel": "label (each stretch is one pitch, with yaw rising)", "width": 3}
    panel = axes(places, [sheet, fitted], title, **words | frame)
    for end in places[sheet.shape[1] - 1 : -1 : sheet.shape[1]]:
        panel.line([end + 0.5] * 2, panel.frame.ylim, colour=GREY, linewidth=0.5)
    panel.line(places, sheet, "before the fit", BLUE, marker="o", fillstyle="none", linewidth=0.8)
    return panel.line(places, fitted, "after the fit", ORANGE, marker=".", linewidth=1.2)


def staircase(
    truth: np.ndarray, discrete: np.ndarray, continuous: np.ndarray, title: str = ""
) -> Panel:
    """Both estimates of a turning head's yaw, against the truth."""
    words = {"xlabel": "true yaw (°)", "ylabel": "estimated yaw (°)", "width": 1.4}
    ticks = range(-90, 91, 15)
    panel = axes(truth, 1.3 * truth, title, xticks=ticks, yticks=ticks, **words)
    panel.line(truth, truth, "truth", GREY, linestyle="--", linewidth=1)
    panel.line(truth, discrete, "discrete", BLUE, drawstyle="steps-mid")
    return panel.line(truth, continuous, "continuous", ORANGE)


def against_truth(truth: ArrayLike, yaws: ArrayLike, title: str, name: str) -> Panel:
    """Labels or estimates, called ``name``, against the true yaw. A dot's area is its count."""
    pairs, counts = np.unique(np.column_stack([truth, yaws]), axis=0, return_counts=True)
    words = {"xlabel": "true yaw (°)", "ylabel": f"{name} (°)"}
    ticks = range(-90, 91, 30)
    limits = span(truth, 0.1)
    panel = axes(truth, yaws, title, xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, **words)
    panel.line(limits, limits, colour=GREY, linewidth=0.8)
    areas = 130 * counts / max(counts.max(), 10)
    return panel.add(lambda ax: ax.scatter(pairs[:, 0], pairs[:, 1], areas, BLUE, linewidths=0))


def cosines(columns: np.ndarray, title: str = "") -> Panel:
    """The cosine of the angle between every two columns of a basis."""
    unit, degrees = columns / np.linalg.norm(columns, axis=0), np.arange(columns.shape[1])
    words: dict[str, Any] = {
        "xlabel": "degree",
        "ylabel": "degree",
        "xticks": degrees[::2],
        "yticks": degrees[::2],
    }
    look: dict[str, Any] = {"label": "cosine", "limits": (-1, 1), "colours": DIVERGING}
    return heatmap(unit.T @ unit, degrees, degrees, title, **words | look)


def error_shares(errors: pd.DataFrame, title: str = "") -> Panel:
    """The share of estimates within each error, for each column of errors in degrees."""
    limits = np.linspace(0, 20, 201)
    shares = {
        name: (column.to_numpy() <= limits[:, None]).mean(1) for name, column in errors.items()
    }
    words: dict[str, Any] = {"xlabel": "error (°)", "ylabel": "share with this error or less"}
    return curves(limits, shares, title, ylim=(0, 1.02), **words)


def mean_errors(groups: Mapping[str, pd.DataFrame], title: str = "") -> Panel:
    """For each named group, a bar for the mean of each column of errors in degrees."""
    means = pd.DataFrame({name: errors.mean() for name, errors in groups.items()}).T
    return bars(list(groups), means, title, ylabel="mean error (°)")
