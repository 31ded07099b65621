"""Panels of pictures, and of what the methods make of them. Coordinates are pixels, y downwards."""

from typing import Any

import numpy as np
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix

from ..features import bin_centres
from ..labels import PAPER_GRID, Grid
from ..studio import rotation
from .charts import heatmap, span
from .panel import Frame, Limits, Panel, Scale
from .style import CYCLIC, DIVERGING, GREEN, ORANGE, SEQUENTIAL, SKY, YELLOW


def _image(
    rgba: np.ndarray, title: str, scale: Scale, stretch: bool = False, **frame: Any
) -> Panel:
    height, width = (1, 1) if stretch else rgba.shape[:2]
    defaults: dict[str, Any] = {
        "xlim": (0, width),
        "ylim": (height, 0),
        "square": True,
        "bare": True,
    }
    panel = Panel(title, Frame(scale=scale, **defaults | frame))
    look: dict[str, Any] = {
        "extent": (0, width, height, 0),
        "interpolation": "nearest" if max(height, width) <= 64 else "bilinear",
    }
    return panel.add(lambda ax: ax.add_image(AxesImage(ax, data=rgba, **look)))


def picture(
    values: ArrayLike,
    title: str = "",
    *,
    limits: Limits | None = (0, 1),
    colours: str = "gray",
    label: str = "",
    **frame: Any,
) -> Panel:
    """A grey picture or any other 2-D array; ``limits=None`` stretches it. ``label`` adds a bar."""
    array = np.asarray(values)
    if array.ndim != 2:
        raise ValueError(f"A picture has shape (height, width), got {array.shape}.")
    scale = Scale(colours, limits or span(array, 0), label)
    return _image(scale.mappable().to_rgba(array, bytes=True), title, scale, **frame)


def matrix(values: ArrayLike, title: str = "", **options: Any) -> Panel:
    """A 2-D array of any shape, stretched to fill its panel; ``options`` as in ``picture``."""
    defaults: dict[str, Any] = {
        "colours": SEQUENTIAL,
        "stretch": True,
        "square": False,
        "width": 1.8,
    }
    return picture(values, title, **defaults | options)


def signed(
    values: ArrayLike, title: str = "", *, limit: float | None = None, **options: Any
) -> Panel:
    """A map with a sign, such as ``dx``: blue below zero, red above, fully so at ±``limit``."""
    limit = limit or float(np.abs(values).max()) or 1
    return picture(values, title, limits=(-limit, limit), colours=DIVERGING, **options)


def directions(
    magnitude: np.ndarray, direction: np.ndarray, title: str = "", **frame: Any
) -> Panel:
    """Gradient directions in cyclic colour, fading to white where the gradient is weak."""
    scale = Scale(CYCLIC, (-90, 90), "direction (°)")
    rgba = scale.mappable().to_rgba(direction)
    rgba[..., 3] = (magnitude / (np.percentile(magnitude, 80) or 1)).clip(0, 1)
    return _image((255 * rgba).astype(np.uint8), title, scale, **frame)


def gallery(images: ArrayLike, title: str = "", *, columns: int = 10, **options: Any) -> Panel:
    """``(n, h, w)`` pictures as one contact sheet, row by row; ``options`` as in ``picture``."""
    array = np.asarray(images, dtype=float)
    columns = min(columns, len(array))
    padded = np.pad(array, [(0, -len(array) % columns), (1, 1), (1, 1)], constant_values=np.nan)
    sheet = np.vstack(
        [np.hstack(list(row)) for row in padded.reshape(-1, columns, *padded.shape[1:])]
    )
    options.setdefault("width", 3)
    return picture(sheet, title, **options)


def glyphs(
    cells: np.ndarray,
    title: str = "",
    *,
    behind: np.ndarray | None = None,
    wrap: bool = True,
    top: float | None = None,
    **frame: Any,
) -> Panel:
    """``(rows, columns, bins)`` histograms as stars, over the picture that they came from.

    Each bin is a stroke along its gradient's direction, so across the edge. A value of ``top``,
    by default the largest, spans its cell.
    """
    rows, columns, bins = cells.shape
    backdrop = np.zeros((rows, columns)) if behind is None else 0.6 * behind
    side = backdrop.shape[0] / rows
    angles = np.radians(bin_centres(bins, wrap))
    reach = side / 2 * (cells / (top or cells.max() or 1)).clip(0, 1)
    arms = reach[..., None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    centres = side * (np.dstack(np.meshgrid(range(columns), range(rows))) + 0.5)[:, :, None]
    # All strokes make one line, broken by NaN: far quicker to draw than hundreds of lines.
    x, y = np.stack([centres - arms, centres + arms, np.nan * arms], axis=-2).reshape(-1, 2).T
    return picture(backdrop, title, **frame).line(x, y, colour=YELLOW, linewidth=1.1)


def draw_pose(panel: Panel, pose: ArrayLike, centre: tuple[float, float], length: float) -> Panel:
    """Draw a head's own three axes at ``centre`` of a picture panel, for a pose in degrees."""
    ear, crown, nose = length * rotation(*np.ravel(pose)).T
    x, y = centre
    for axis, name, colour in (
        (ear, "left ear", SKY),
        (crown, "crown", GREEN),
        (nose, "nose", ORANGE),
    ):
        tip = {"marker": "o", "markevery": [1], "linewidth": 2.5}
        panel.line([x, x + axis[0]], [y, y - axis[1]], name, colour, **tip)
    return panel


def blocks(face: np.ndarray, title: str = "", *, cell: int = 8, block: int = 2) -> Panel:
    """A square face under its cells and blocks: paper A's figure 1."""
    panel, size = picture(face, title), len(face)
    for side, name, colour, width in (cell, "cells", SKY, 0.7), (cell * block, "blocks", ORANGE, 2):
        at = np.repeat(np.arange(0, size + 1, side), 3)
        along = np.resize([0, size, np.nan], len(at))
        panel.line(np.r_[at, along], np.r_[along, at], name, colour, linewidth=width)
    return panel


def distribution(
    values: np.ndarray, grid: Grid = PAPER_GRID, title: str = "", **options: Any
) -> Panel:
    """A value for each pose of a 2-D grid, without the poles; ``options`` as in ``heatmap``.

    The yaw axis runs from positive to negative, so the map's right is where the nose points right.
    """
    yaws, pitches = grid.axes
    options.setdefault("label", "probability")
    return pose_map(grid.sheets(values), yaws, pitches, title, **options)


def pose_map(
    sheet: ArrayLike, yaws: ArrayLike, pitches: ArrayLike, title: str = "", **options: Any
) -> Panel:
    """A ``(pitches, yaws)`` sheet, with yaw falling to the right as the nose moves in a picture."""
    labels: dict[str, Any] = {"xlabel": "yaw (°)", "ylabel": "pitch (°)", "width": 1.4}
    labels["xticks"] = labels["yticks"] = range(-90, 91, 30)
    panel = heatmap(sheet, yaws, pitches, title, **labels | options)
    panel.frame.xlim = max(panel.frame.xlim), min(panel.frame.xlim)
    return panel


def confusion(truth: ArrayLike, predicted: ArrayLike, title: str = "", **frame: Any) -> Panel:
    """How many pictures of each true yaw went to each predicted yaw."""
    classes = np.union1d(truth, predicted)
    counts, places = confusion_matrix(truth, predicted, labels=classes), np.arange(len(classes))
    ticks = {int(i): f"{yaw:g}" for i, yaw in zip(places, classes, strict=True)}
    defaults: dict[str, Any] = {
        "xlabel": "predicted yaw (°)",
        "ylabel": "true yaw (°)",
        "xticks": ticks,
        "yticks": ticks,
        "ylim": (len(classes) - 0.5, -0.5),
        "limits": (0, counts.sum(axis=1).max()),
        "square": True,
    }
    return heatmap(counts, places, places, title, colours="Blues", numbers="d", **defaults | frame)
