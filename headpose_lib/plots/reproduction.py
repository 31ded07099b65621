"""Panels of estimates with their intervals, and of verdicts (lesson 08)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..experiments import Estimate, paper_a
from ..experiments.verdicts import FAILS, HOLDS
from .charts import span
from .panel import Frame, Panel
from .style import BLUE, COLOURS, GREY, MARKERS, RED

_LOOKS = {paper_a.GRAY: 0, "HOG+PCA": 1, paper_a.PAPER: 1, paper_a.DEFAULT: 2, paper_a.EQUALISED: 3}
"""Paper A's methods keep their colours and markers from one figure to the next."""


def intervals(
    table: pd.DataFrame, title: str | None = None, *, lines: bool = False, **frame: Any
) -> Panel:
    """A table of scores: settings along the bottom, methods in colours, intervals as bars.

    The title is by default the data's name. ``lines`` joins each method's means.
    """
    settings, methods = list(table.setting.unique()), list(table.method.unique())
    defaults: dict[str, Any] = {
        "xlim": (-0.5, len(settings) - 0.5),
        "ylim": span(table[["value", "low", "high"]]),
        "xticks": dict(enumerate(settings)),
    }
    panel = Panel(table.data.iloc[0] if title is None else title, Frame(**defaults | frame))
    for k, method in enumerate(methods):
        look = _LOOKS.get(method, k) % len(COLOURS)
        colour, marker = COLOURS[look], MARKERS[look]
        rows = table[table.method == method]
        x = rows.setting.map(settings.index).to_numpy() + 0.12 * (k - (len(methods) - 1) / 2)
        ends = np.c_[rows.low, rows.high, np.full(len(x), np.nan)]  # one line, broken by NaN
        panel.line(x.repeat(3), ends, colour=colour, linewidth=1.2)
        panel.line(x, rows.value, method, colour, marker=marker, linestyle="-" if lines else "")
    return panel


def forest(
    estimates: Mapping[str, Estimate], title: str = "", *, bar: float | None = None, **frame: Any
) -> Panel:
    """Named intervals, one under the other, and a dashed line at the ``bar`` they must clear."""
    ends = [*np.ravel(list(estimates.values())), np.nan if bar is None else bar]
    rows: dict[str, Any] = {
        "xlim": span(ends, 0.1),
        "ylim": (len(estimates) - 0.4, -0.6),
        "yticks": dict(enumerate(estimates)),
        "width": 2,
    }
    panel = Panel(title, Frame(**rows | frame))
    for y, (value, low, high) in enumerate(estimates.values()):
        panel.line([low, high], [y, y], colour=BLUE).points(value, y, colour=BLUE, markersize=7)
    if bar is not None:
        panel.line([bar, bar], [-1, len(estimates)], "the bar", GREY, linestyle="--")
    return panel


def verdicts(summary: pd.DataFrame, title: str = "") -> Panel:
    """The table that ``claims.summary`` makes, with failures in red."""
    recipes = summary.columns[2:]
    panel = Panel(title, Frame((0, 1), (len(summary) - 0.5, -1.5), bare=True, width=3))
    for x, recipe in zip((0.6, 0.87), recipes, strict=True):
        panel.text(x, -1, recipe, weight="bold")
        for y, words in enumerate(summary[recipe]):
            colour = {HOLDS: BLUE, FAILS: RED}.get(words.split(": ")[-1], "dimgrey")
            panel.text(x, y, words.replace("; ", ";\n"), colour, fontsize=8 if ";" in words else 10)
    for y, (paper, claim) in enumerate(zip(summary.paper, summary.claim, strict=True)):
        panel.text(0, y, f"{paper}: {claim}", ha="left")
        panel.line([0, 1], [y - 0.5] * 2, colour="lightgrey", linewidth=0.6)
    return panel
