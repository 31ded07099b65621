"""One panel of a figure: a frame that seldom changes, and marks that are cheap to draw again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullLocator
from numpy.typing import ArrayLike

from .style import BLACK, ORANGE

Limits = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """What a panel's colours mean. With a label it is drawn as a colour bar."""

    colours: str
    limits: Limits
    label: str = ""

    def mappable(self) -> ScalarMappable:
        return ScalarMappable(Normalize(*self.limits), self.colours)


@dataclass
class Frame:
    """Everything around a panel's data. An explorer is fast for as long as its frames stay equal.

    Attributes
    ----------
    xticks, yticks : positions, or a dict from position to text
    square : one unit is as long across as up
    bare : no axes at all, as around a photograph
    width : this panel's share of its row
    """

    xlim: Limits
    ylim: Limits
    xlabel: str = ""
    ylabel: str = ""
    xticks: Any = None
    yticks: Any = None
    xlog: bool = False
    ylog: bool = False
    square: bool = False
    bare: bool = False
    width: float = 1.0
    scale: Scale | None = None
    legend: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.xlim = float(self.xlim[0]), float(self.xlim[1])
        self.ylim = float(self.ylim[0]), float(self.ylim[1])
        self.xticks, self.yticks = _ticks(self.xticks), _ticks(self.yticks)

    def draw(self, ax: Axes) -> None:
        ax.set(xscale="log" if self.xlog else "linear", yscale="log" if self.ylog else "linear")
        for axis, ticks, log in (
            (ax.xaxis, self.xticks, self.xlog),
            (ax.yaxis, self.yticks, self.ylog),
        ):
            if log:
                axis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))
                axis.set_minor_locator(NullLocator())
            if ticks is not None:
                axis.set_ticks(list(ticks), list(ticks.values()))
        ax.set(xlim=self.xlim, ylim=self.ylim, xlabel=self.xlabel, ylabel=self.ylabel)
        ax.set_autoscale_on(False)
        if self.bare:
            ax.set(xticks=[], yticks=[], frame_on=False)
        if self.scale and self.scale.label:
            bar = ax.inset_axes((1.03, 0, 0.04, 1))
            ax.figure.colorbar(self.scale.mappable(), cax=bar, label=self.scale.label)

    def draw_legend(self, ax: Axes, inches: float) -> None:
        """Put the legend under the panel, where it covers no data, in as many columns as fit."""
        columns = max(1, int(inches / (0.45 + 0.075 * max(map(len, self.legend)))))
        names = list(self.legend)
        rows = -(-len(names) // columns)
        columns = -(-len(names) // rows)
        names = [name for k in range(columns) for name in names[k::columns]]  # to read in rows
        ax.legend(
            [Line2D([], [], **self.legend[name]) for name in names],
            names,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=0.3 if self.bare else 4.0 if self.xlabel else 2.5,
            ncols=columns,
            columnspacing=1,
            handletextpad=0.4,
        )


def _number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _ticks(ticks: Any) -> dict[float, str] | None:
    if ticks is None or isinstance(ticks, dict):
        return ticks
    return {float(position): _number(position) for position in ticks}


@dataclass
class Panel:
    """A titled frame with marks in it. Each method adds marks and returns the panel.

    ``label`` enters a mark in the legend. Put numbers that change in the title, not in a label.
    """

    title: str
    frame: Frame
    marks: list[Callable[[Axes], object]] = field(default_factory=list)

    def add(self, draw: Callable[[Axes], object]) -> Self:
        """Draw anything with matplotlib: ``panel.add(lambda ax: ax.axhline(0))``."""
        self.marks.append(draw)
        return self

    def line(
        self, x: ArrayLike, y: ArrayLike, label: str = "", colour: str = BLACK, **look: Any
    ) -> Self:
        """A line; ``look`` takes matplotlib's line properties, such as ``linestyle="--"``."""
        look = {"color": colour, **look}
        if label:
            self.frame.legend[label] = look
        return self.add(lambda ax: ax.add_artist(Line2D(np.ravel(x), np.ravel(y), **look)))

    def points(
        self, x: ArrayLike, y: ArrayLike, label: str = "", colour: str = BLACK, **look: Any
    ) -> Self:
        """Markers without a line; ``fillstyle="none"`` makes them open."""
        return self.line(x, y, label, colour, **{"marker": "o", "linestyle": "", **look})

    def box(
        self, box: tuple[float, float, float, float], label: str = "", colour: str = ORANGE
    ) -> Self:
        """The outline of ``(left, top, width, height)``."""
        left, top, width, height = box
        x, y = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])
        return self.line(left + width * x, top + height * y, label, colour)

    def text(self, x: float, y: float, text: str, colour: str = BLACK, **look: Any) -> Self:
        """Text centred on a point."""
        look = {"ha": "center", "va": "center", "color": colour, **look}
        return self.add(lambda ax: ax.text(x, y, text, **look))
