"""Explorers for pages without Python. This runs in a lesson's kernel, and player.js plays it."""

import base64
import io
import itertools
import math
from collections.abc import Collection
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from PIL import Image

from ..explorers import CloudExplorer, Explorer, PhotoExplorer, Pointer, Points
from ..explorers.controls import nearest
from ..explorers.screen import Gesture, to_data

PLAYER = "application/vnd.headpose.player+json"
_BUDGET = {False: (50, 170), True: (12, 40)}
"""The most frames for a slider alone and for a whole grid, by whether the view is slow."""
_STRIDES = (900, 450, 180, 90, 45, 30, 15, 10, 5, 3, 2, 1)  # these give round numbers and angles
_PLACES = 25  # on each side of a gesture's table
_SLIDERS = ipywidgets.IntSlider | ipywidgets.FloatSlider


def record(shell: Any) -> None:
    """From now on, an explorer that ends a cell also shows what its player needs."""

    def with_player(one: Explorer | CloudExplorer) -> tuple[dict, dict]:
        shown, metadata = one._repr_mimebundle_()
        player = _film(one) if isinstance(one, Explorer) else {"scene": one.cloud.scene}
        return shown | {PLAYER: player | {"question": one.question}}, metadata

    for kind in (Explorer, CloudExplorer):
        shell.display_formatter.mimebundle_formatter.for_type(kind, with_player)


class _Dial:
    """A control's values and labels. A *place* is a position in these lists."""

    def __init__(self, control: Any):
        self.control, self.kind, first = control, "range", 0
        if isinstance(control, _SLIDERS):
            count = round((control.max - control.min) / control.step) + 1
            self.values = [nearest(control, control.min + k * control.step) for k in range(count)]
            self.start, first = round(self.place(control.value)), round(control.min / control.step)
            self.values[self.start] = control.value
            self.labels = [format(value, control.readout_format) for value in self.values]
        elif isinstance(control, ipywidgets.Checkbox):
            self.values, self.labels, self.start = [False, True], ["no", "yes"], int(control.value)
            self.kind = "checkbox"
        else:
            self.values, self.labels = list(control._options_values), control._options_labels
            self.start = control.index
            if not isinstance(control, ipywidgets.SelectionSlider):
                self.kind = "select"
        every = range(len(self.values))
        ends = {0, self.start, every[-1]}
        rungs = [ends | {k for k in every if (first + k) % stride == 0} for stride in _STRIDES]
        self.ladder = [ends, *rungs]  # from few places to all

    def place(self, value: Any) -> float:
        """Where a value lies, counted in the notebook's steps."""
        if isinstance(self.control, _SLIDERS):
            return round(float(value - self.control.min) / self.control.step, 2)
        return self.values.index(nearest(self.control, value))

    def describe(self, places: set[int]) -> dict[str, Any]:
        return {
            "label": self.control.description,
            "kind": self.kind,
            "places": sorted(places),
            "readouts": [self.labels[k] for k in sorted(places)],
            "start": sorted(places).index(self.start),
            "in_notebook": len(self.values),
        }


def _grid(dials: dict[str, _Dial], moving: Collection[str], budget: int) -> set[tuple[int, ...]]:
    """At most ``budget`` points. Menus are filled first, then whichever slider has fewest steps."""
    kept = {name: {dial.start} for name, dial in dials.items()}
    ladders = {name: list(dial.ladder) for name, dial in dials.items() if name in moving}
    while growing := [name for name in ladders if ladders[name]]:
        name = min(
            growing, key=lambda n: (len(kept[n]) > 1, dials[n].kind == "range", len(kept[n]))
        )
        finer = kept | {name: ladders[name].pop(0)}
        if math.prod(map(len, finer.values())) <= budget:
            kept = finer
    return set(itertools.product(*kept.values()))


def _film(explorer: Explorer) -> dict[str, Any]:
    """Draw an explorer on grids of its controls: of all, of each gesture's, and of each alone."""
    start, missing = explorer.values, []
    dials = {}
    for name, control in explorer.controls.items():
        if isinstance(control, _SLIDERS | ipywidgets.Checkbox) or control.has_trait("index"):
            dials[name] = _Dial(control)
        else:
            missing.append(
                "dragging" if isinstance(control, Points) else f"“{control.description}”"
            )
    if isinstance(explorer, PhotoExplorer):
        missing += ["your own photo", "the camera"]
        for dial in dials.values():  # keep the box near the face
            dial.ladder = [{k for k in rung if abs(k - dial.start) <= 60} for rung in dial.ladder]
    pads = []
    for kind, ax, gesture in explorer._panels:
        if pad := _tabulate(gesture, ax, dials, start):
            pads.append(pad | {"gesture": kind})
        else:
            missing.append("dragging" if kind == "drag" else "pointing at the picture")
    alone, together = _BUDGET[explorer.slow]
    groups = [dials, *({name for row in pad["table"] for name in row} for pad in pads)]
    grids = [_grid(dials, group, together) for group in groups]
    grids += [_grid(dials, [name], alone) for name in dials if dials[name].kind == "range"]
    points = sorted(set().union(*grids))

    still, frames = _pixels(explorer), []
    for point in points:
        explorer.set(**{n: dials[n].values[k] for n, k in zip(dials, point, strict=True)})
        frames.append(_patch(_pixels(explorer), still))
    explorer.set(**start)
    player: dict[str, Any] = {"alt": explorer.alt, "pads": pads, "points": points, "frames": frames}
    player["controls"] = [
        dial.describe({point[k] for point in points}) | {"name": name}
        for k, (name, dial) in enumerate(dials.items())
    ]
    player["missing"] = list(dict.fromkeys(missing))
    return player


def _tabulate(gesture: Gesture, ax: Axes, dials: dict[str, _Dial], start: dict) -> dict | None:
    """What a gesture does at each of a grid of places, if it sets only controls of the page.

    A gesture is *relative* if a press alone changes nothing. Its table is of moves from the middle.
    """
    left, bottom, width, height = bounds = ax.get_position().bounds
    shares = list(itertools.product((np.arange(_PLACES) + 0.5) / _PLACES, repeat=2))
    places = [to_data([left + width * u, bottom + height * v], ax) for u, v in shares]
    table = [gesture(Pointer(x, y, 0, 0, start)) for x, y in places]
    if not any(table) or any(row.keys() - dials.keys() for row in table):
        return None
    if relative := all(start | row == start for row in table):
        x0, y0 = places[len(places) // 2]
        table = [gesture(Pointer(x, y, x - x0, y - y0, start)) for x, y in places]
    table = [{name: dials[name].place(value) for name, value in row.items()} for row in table]
    return {"bounds": [float(b) for b in bounds], "relative": relative, "table": table}


def _pixels(explorer: Explorer) -> np.ndarray:
    canvas: Any = explorer.figure.canvas
    return np.array(canvas.buffer_rgba())


def _patch(pixels: np.ndarray, still: np.ndarray, side: int = 16) -> str:
    """A frame to lay over the still: it is transparent in each square where the two agree."""
    if pixels.shape == still.shape:
        differs = (pixels.view(np.uint32) != still.view(np.uint32))[..., 0]
        for axis, length in enumerate(differs.shape):
            squares = np.logical_or.reduceat(differs, np.arange(0, length, side), axis)
            differs = squares.take(np.arange(length) // side, axis)
        pixels[..., 3] = 255 * differs
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "webp", quality=75, method=2)
    return base64.b64encode(file.getvalue()).decode()
