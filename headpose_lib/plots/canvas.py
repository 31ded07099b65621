"""Panels laid out as a figure, which can be redrawn fast. Nothing here touches pyplot."""

import io
import textwrap
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from .panel import Panel
from .style import DPI, RC, WIDTH


class Canvas:
    """A figure of panels, which shows itself in a notebook.

    Parameters
    ----------
    panels : left to right, then downwards
    alt : what the figure shows, for readers who cannot see it
    columns : panels in a row; by default all of them
    height : of one row, in inches
    """

    def __init__(
        self, panels: Sequence[Panel], alt: str, columns: int | None = None, height: float = 3.4
    ):
        self.alt, self._columns, self._height = alt, columns, height
        self._layout: object = None
        self._marks: list[Artist] = []
        self.update(panels)

    def update(self, panels: Sequence[Panel]) -> None:
        """Show other panels. If their frames are the same, only marks and titles are drawn."""
        if not panels or not all(isinstance(panel, Panel) for panel in panels):
            raise TypeError("Expected one or more panels, such as plots.picture(face).")
        columns = min(self._columns or len(panels), len(panels))
        shares = np.array([panel.frame.width for panel in panels[:columns]])
        inches = shares * min(WIDTH / shares.sum(), 4.6)
        titles = _wrapped_titles(panels, inches)
        layout = [panel.frame for panel in panels], [title.count("\n") for title in titles]
        with matplotlib.rc_context(RC):
            if layout != self._layout:
                self._layout = None  # so that a failure here is not taken for a finished layout
                self._lay_out(panels, titles, inches)
                self._layout = layout
            for mark in self._marks:
                mark.remove()
            self._marks = []
            self._agg.restore_region(self._background)
            for ax, panel, title in zip(self._axes, panels, titles, strict=True):
                self._draw_title(ax, title)
                for artist in self._add_marks(ax, panel):
                    ax.draw_artist(artist)

    def _lay_out(self, panels: Sequence[Panel], titles: list[str], inches: np.ndarray) -> None:
        rows = -(-len(panels) // len(inches))
        self.figure = Figure((inches.sum(), rows * self._height), DPI)
        self._agg, self._marks = FigureCanvasAgg(self.figure), []
        grid = self.figure.add_gridspec(rows, len(inches), width_ratios=inches)
        self._axes = [self.figure.add_subplot(grid[i]) for i in range(len(panels))]
        for i, (ax, panel) in enumerate(zip(self._axes, panels, strict=True)):
            panel.frame.draw(ax)
            if panel.frame.legend:
                panel.frame.draw_legend(ax, inches[i % len(inches)] - 0.5)
            ax.set_title(titles[i] or " ", y=1, alpha=0)  # takes its room, but is drawn as a mark
        # Square panels shrink only after the layout, which would otherwise cut off their titles.
        ConstrainedLayoutEngine(wspace=0.04, hspace=0.05).execute(self.figure)
        for ax, panel in zip(self._axes, panels, strict=True):
            ax.set_aspect("equal" if panel.frame.square else "auto")
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._title_pixels: dict[Axes, Any] = {}

    def _draw_title(self, ax: Axes, title: str) -> None:
        """Text is slow to draw, so a title that has not changed is copied from the last time."""
        if ax in self._title_pixels and title == ax.get_title():
            self._agg.restore_region(self._title_pixels[ax])
            return
        ax.title.set(text=title, alpha=1)
        ax.draw_artist(ax.title)
        self._title_pixels[ax] = self._agg.copy_from_bbox(ax.title.get_window_extent().padded(2))

    def _add_marks(self, ax: Axes, panel: Panel) -> list[Artist]:
        before = set(ax.get_children())
        try:
            for mark in panel.marks:
                mark(ax)
        finally:
            added = [artist for artist in ax.get_children() if artist not in before]
            self._marks += added
        return sorted(added, key=Artist.get_zorder)

    def image(self) -> Image.Image:
        """The figure's pixels."""
        size = self._agg.get_width_height()
        return Image.frombytes("RGB", size, self._agg.buffer_rgba(), "raw", "RGBX")

    def encode(self, format: str = "png", **options: Any) -> bytes:
        """The figure as the bytes of a picture file."""
        file = io.BytesIO()
        self.image().save(file, format, **options)
        return file.getvalue()

    def save(self, path: str | Path, dpi: int = 150) -> None:
        """Write a PNG, PDF or SVG, as the file's ending says."""
        with matplotlib.rc_context(RC):
            self.figure.savefig(path, dpi=dpi)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        return {"image/png": self.encode(), "text/plain": self.alt}, {
            "image/png": {"alt": self.alt}
        }


def _wrapped_titles(panels: Sequence[Panel], inches: np.ndarray) -> list[str]:
    """The titles, wrapped to the width that axis labels and colour bars leave to each column."""
    frames = [panel.frame for panel in panels[: len(inches)]]
    lost = sum(0.6 * (not f.bare) + 0.8 * bool(f.scale and f.scale.label) for f in frames)
    letters = (11.5 * inches * (1 - lost / inches.sum())).astype(int).clip(10)
    return [
        "\n".join(textwrap.fill(line, width) for line in panel.title.splitlines())
        for panel, width in zip(panels, cycle(letters))
    ]


def show(*panels: Panel, alt: str, columns: int | None = None, height: float = 3.4) -> Canvas:
    """Lay panels out as a figure. End a notebook cell with it; see ``Canvas`` for the options."""
    return Canvas(panels, alt, columns, height)
