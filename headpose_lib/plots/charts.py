"""Panels of numbers: curves, bars, point clouds and maps.

Further keywords describe the ``Frame``: ``xlabel``, ``ylabel``, ``xlim``, ``ylim``, ``xticks``,
``ylog``, ``width`` and so on. In an explorer, give limits that hold for every setting.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle, product
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from .panel import Frame, Limits, Panel, Scale
from .style import BLACK, COLOURS, GREY, MARKERS, SEQUENTIAL


def span(values: ArrayLike, margin: float = 0.05, log: bool = False) -> Limits:
    """Limits that hold all the finite values, with a margin."""
    array = np.ravel(values).astype(float)
    if log:
        low, high = span(np.log10(array[array > 0]), margin)
        return 10**low, 10**high
    array = array[np.isfinite(array)]
    low, high = (array.min(), array.max()) if array.size else (0, 1)
    room = margin * (high - low) if high > low else 0.5
    return float(low - room), float(high + room)


def axes(x: ArrayLike, y: ArrayLike, title: str = "", **frame: Any) -> Panel:
    """An empty panel that is large enough for ``x`` and ``y``."""
    limits: dict[str, Any] = {
        "xlim": span(x, log=frame.get("xlog", False)),
        "ylim": span(y, log=frame.get("ylog", False)),
    }
    return Panel(title, Frame(**limits | frame))


def _named(series: Any) -> dict[str, np.ndarray]:
    named = series if hasattr(series, "items") and np.ndim(series) != 1 else {"": series}
    return {str(name): np.asarray(values, dtype=float) for name, values in named.items()}


def curves(
    x: ArrayLike,
    y: ArrayLike | Mapping[str, ArrayLike],
    title: str = "",
    *,
    markers: bool = False,
    **frame: Any,
) -> Panel:
    """One curve, or several by name: a dict, or the columns of a DataFrame."""
    series = _named(y)
    panel = axes(x, list(series.values()), title, **frame)
    for (name, values), colour, marker in zip(series.items(), cycle(COLOURS), cycle(MARKERS)):
        panel.line(x, values, name, colour, marker=marker if markers else "")
    return panel


def bars(
    names: Sequence[Any],
    heights: ArrayLike | Mapping[str, ArrayLike],
    title: str = "",
    **frame: Any,
) -> Panel:
    """A bar for each name; several named series stand side by side. Bar ``i`` is at ``x = i``."""
    series, x = _named(heights), np.arange(len(names))
    ticks = {
        i: f"{name:g}" if isinstance(name, float) else str(name) for i, name in enumerate(names)
    }
    low, high = span([0, *np.ravel(list(series.values()))])
    low = low if any((values < 0).any() for values in series.values()) else 0
    defaults: dict[str, Any] = {"xlim": (-0.6, len(x) - 0.4), "ylim": (low, high), "xticks": ticks}
    panel, width = Panel(title, Frame(**defaults | frame)), 0.8 / len(series)
    corners, colours = [], []
    for k, ((name, values), colour) in enumerate(zip(series.items(), cycle(COLOURS))):
        left = x[:, None] - 0.4 + k * width
        corners += list(
            np.dstack([left + width * np.array([0, 0, 1, 1]), np.outer(values, [0, 1, 1, 0])])
        )
        colours += [colour] * len(x)
        panel.points([], [], name, colour, marker="s", markersize=8)
    return panel.add(
        lambda ax: ax.add_collection(PolyCollection(corners, facecolors=colours), autolim=False)
    )


def scatter(
    xy: ArrayLike,
    by: ArrayLike | None = None,
    title: str = "",
    *,
    label: str = "",
    colours: str | None = None,
    size: float = 4,
    **frame: Any,
) -> Panel:
    """``(n, 2)`` points, coloured ``by`` a value that ``label`` names.

    Up to seven distinct values get a colour and marker each. More, or a colour map named in
    ``colours``, get a colour bar.
    """
    x, y = np.asarray(xy).T
    panel = axes(x, y, title, **frame)
    values = np.zeros(len(x)) if by is None else np.asarray(by)
    kinds, index = np.unique(values, return_inverse=True)
    look: dict[str, Any] = {"markersize": size, "markeredgewidth": 0, "alpha": 0.85}
    if len(kinds) <= len(COLOURS) and colours is None:
        for k, kind in enumerate(kinds):
            name = f"{kind:g}" if values.dtype.kind == "f" else str(kind)
            name = "" if by is None else f"{label} {name}".strip()
            panel.points(x[index == k], y[index == k], name, COLOURS[k], marker=MARKERS[k], **look)
        return panel
    numbers = values if values.dtype.kind in "uif" else index
    panel.frame.scale = scale = Scale(colours or SEQUENTIAL, span(numbers, 0), label)
    tints = scale.mappable().to_rgba(numbers)
    return panel.add(lambda ax: ax.scatter(x, y, size**2, tints, linewidths=0))


def cloud(
    xyz: ArrayLike,
    by: ArrayLike | None = None,
    title: str = "",
    *,
    azimuth: float = 30,
    elevation: float = 20,
    names: Sequence[str] = ("PC 1", "PC 2", "PC 3"),
    **options: Any,
) -> Panel:
    """``(n, 3)`` points in a box, seen from a direction in degrees; ``options`` as in ``scatter``.

    All three axes have one scale, so the cloud keeps its shape.
    """
    points = np.asarray(xyz, dtype=float)[:, :3]
    points = points - (points.max(axis=0) + points.min(axis=0)) / 2
    points /= np.abs(points).max() or 1
    a, e = np.radians([azimuth, elevation])
    view = np.array(
        [[np.cos(a), np.sin(a), 0], [-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)]]
    ).T
    frame: dict[str, Any] = {"xlim": (-1.8, 1.8), "ylim": (-1.8, 1.8), "square": True, "bare": True}
    panel = scatter(points @ view, by, title, **frame | options)
    edges = []  # the box's twelve edges as one line, broken by NaN
    for axis, name in enumerate(names):
        for corner in product([-1, 1], repeat=2):
            edges += [np.insert(corner, axis, end) for end in (-1, 1)] + [np.full(3, np.nan)]
        # Name the axis beside its outermost edge: the lower or left one of the two.
        middles = np.insert([(-1, -1), (-1, 1), (1, -1), (1, 1)], axis, 0, axis=1) @ view
        outwards = np.array([-view[axis, 1], view[axis, 0]])
        outwards *= -np.sign(outwards.sum()) / (np.linalg.norm(outwards) or 1)
        x, y = middles[np.argmax(middles @ outwards)] + 0.22 * outwards
        panel.text(x, y, name, fontsize=9)
    x, y = (np.array(edges) @ view).T
    return panel.line(x, y, colour=GREY, linewidth=0.6, zorder=0)


def heatmap(
    values: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    title: str = "",
    *,
    label: str = "",
    limits: Limits | None = None,
    colours: str = SEQUENTIAL,
    numbers: str = "",
    **frame: Any,
) -> Panel:
    """A map of ``values[i, j]`` at ``(x[j], y[i])``, which rise but may be unevenly spaced.

    ``label`` names the colour bar, and ``limits`` fix its range. ``numbers`` is a format such as
    ``".1f"``, to write each value in its place. NaN and infinity stay blank.
    """
    cells, xs, ys = np.ma.masked_invalid(values), np.ravel(x), np.ravel(y)
    scale = Scale(colours, limits or span(cells.compressed(), 0), label)
    tints = scale.mappable().to_rgba(cells)
    across, up = _edges(xs), _edges(ys)
    defaults: dict[str, Any] = {"xlim": across[[0, -1]], "ylim": up[[0, -1]], "scale": scale}
    panel = Panel(title, Frame(**defaults | frame))
    panel.add(lambda ax: ax.pcolormesh(across, up, tints, rasterized=True, zorder=0))
    for i, j in np.argwhere(~np.ma.getmaskarray(cells)) if numbers else []:
        ink = BLACK if tints[i, j, :3] @ [0.3, 0.6, 0.1] > 0.5 else "white"
        panel.text(
            xs[j], ys[i], format(cells[i, j], numbers), ink, fontsize=8 if cells.size > 30 else 10
        )
    return panel


def table(numbers: Any, title: str = "", digits: int = 1, **frame: Any) -> Panel:
    """A DataFrame of numbers, shaded from small (white) to large (blue)."""
    rows, columns = numbers.shape
    heads = ["\n".join(np.atleast_1d(name)) for name in numbers.columns]
    layout: dict[str, Any] = {
        "xticks": dict(enumerate(heads)),
        "yticks": dict(enumerate(numbers.index)),
        "ylim": (rows - 0.5, -0.5),
        "limits": (0, 2 * np.nanmax(numbers)),
        "colours": "Blues",
        "width": 1.8,
    }
    return heatmap(
        numbers, range(columns), range(rows), title, numbers=f".{digits}f", **layout | frame
    )


def _edges(centres: np.ndarray) -> np.ndarray:
    if len(centres) == 1:
        return centres + np.array([-0.5, 0.5])
    padded = np.pad(centres.astype(float), 1, mode="reflect", reflect_type="odd")
    return (padded[1:] + padded[:-1]) / 2
