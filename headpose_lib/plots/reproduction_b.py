"""Paper B's figures and those it leaves out, drawn from our own data and results."""

from typing import Any

import numpy as np

from ..datasets import Faces
from ..experiments import tables
from ..experiments.paper_b import HeldOut
from ..labels import PAPER_GRID
from ..models.mld import PAPER_ORDERS
from ..pictures import CONTEXT, resize
from ..polynomials import fit_surface
from .canvas import Canvas, show
from .charts import axes, heatmap
from .faces import gallery, pose_map
from .panel import Frame, Panel
from .reproduction import intervals
from .style import BLUE, GREY, ORANGE, RED

_TRAINING = (
    "Pictures\nand poses",
    "HOG features,\nlabel distributions",
    "Fit the maximum-\nentropy model: θ",
)
_TESTING = (
    "A new\npicture",
    "HOG\nfeatures",
    "Polynomial surface\nthrough θ",
    "Pose at the\nmaximum",
)


def flow_chart() -> Canvas:
    """Figure 1."""
    panel = Panel("", Frame((-0.9, 3.4), (1.4, -0.4), bare=True, width=3))
    arrows: list[tuple] = [((2, 0.25), (2, 0.72), "v")]
    for y, (phase, steps) in enumerate({"Training": _TRAINING, "Testing": _TESTING}.items()):
        panel.text(-0.65, y, phase, weight="bold")
        arrows += [((x + 0.38, y), (x + 0.58, y), ">") for x in range(len(steps) - 1)]
        for x, step in enumerate(steps):
            panel.text(x, y, step).box((x - 0.38, y - 0.25, 0.76, 0.5), colour=BLUE)
    for start, end, head in arrows:
        xs, ys = np.transpose([start, end])
        panel.line(xs, ys, colour=GREY, marker=head, markevery=[1], ms=8)
    alt = "Training fits θ to label distributions; testing finds the top of a surface through θ"
    return show(panel, alt=alt, height=2.2)


def one_person(faces: Faces) -> Canvas:
    """Figure 2: the 91 poses, looking up at the top and turning as the nose does."""
    own = faces[faces.people == faces.people[0]]
    rows = (own.poses == PAPER_GRID.points[:91, None]).all(axis=2).argmax(axis=1)[::-1]
    panel = gallery(resize(own.images[rows], 32, CONTEXT), faces.name, columns=13)
    return show(panel, alt="One person at 13 yaws and 7 pitches, 32 pixels a side", height=5.6)


def theta_fit(held_out: HeldOut) -> Canvas:
    """Figure 3, for the feature with the strongest weights and for the first test picture."""
    fit, grid, faces = held_out.fits[0], held_out.grid, held_out.faces
    sheets = {
        "θ of the strongest feature": fit.theta[fit.theta.var(axis=(1, 2)).argmax()],
        "θ · x + b of the first test picture": grid.sheets(fit.logits[0]),
    }
    panels = []
    for name, sheet in sheets.items():
        after = fit_surface(sheet, grid.sheet_axes, PAPER_ORDERS)(*grid.sheet_axes)
        labels = np.arange(sheet.size) + 1
        frame: dict[str, Any] = {
            "xlabel": "pose label: 13 yaws at each of 7 pitches",
            "ylabel": "value",
            "width": 3,
        }
        panel = axes(labels, [sheet, after], f"{name}. {faces.name}", **frame)
        panel.line(labels, sheet, "before", BLUE, marker="o", fillstyle="none", linewidth=0.7)
        panels.append(panel.line(labels, after, "after the (4, 8) fit", ORANGE, marker=".", lw=0.7))
    alt = "Weights over the 91 labels, before and after the polynomial fit"
    return show(*panels, alt=alt, columns=1, height=3)


def criterion_maps(held_out: HeldOut) -> Canvas:
    """AIC and AICc over all orders, in the first fold."""
    table, panels = tables.criterion_table(held_out), []
    for name in "AIC", "AICc":
        sheet = table.pivot(index="p", columns="q", values=name) - table[name].min()
        frame: dict[str, Any] = {
            "xlabel": "q (yaw)",
            "ylabel": "p (pitch)",
            "label": "above the least",
            "width": 1.4,
        }
        title = f"{name}. {held_out.faces.name}"
        panel = heatmap(
            sheet, sheet.columns, sheet.index, title, limits=(0, sheet.loc[1, 1]), **frame
        )
        best = table.loc[table[name].idxmin()]
        look: dict[str, Any] = {"markeredgecolor": "white", "markersize": 11}
        panel.points(*PAPER_ORDERS[::-1], "published (4, 8)", ORANGE, marker="s", **look)
        panels.append(panel.points(best.q, best.p, "least", RED, **look))
    return show(*panels, alt="Maps of AIC and AICc over the orders, with their minima", height=3.8)


def error_sizes(unseen_people: HeldOut, unseen_yaws: HeldOut) -> Canvas:
    """Mean, root mean square and worst tenth of each method's errors, in both experiments."""
    sizes = {
        "Trained on all yaws": tables.error_sizes(unseen_people.errors),
        "Tested between the yaws trained on": tables.error_sizes(unseen_yaws.errors),
    }
    frame: dict[str, Any] = {
        "ylabel": "error (°)",
        "ylim": (0, 1 + max(t.high.max() for t in sizes.values())),
    }
    panels = [intervals(t, f"{name}. {t.data[0]}", width=3, **frame) for name, t in sizes.items()]
    return show(*panels, alt="Each method's errors in yaw and pitch, with 95% intervals", columns=1)


def errors_by_pose(held_out: HeldOut) -> Canvas:
    """Where on the grid each method goes wrong."""
    table, panels = tables.errors_by_pose(held_out), []
    limits = 0, table[list(held_out.estimates)].max(axis=None)
    for name in held_out.estimates:
        sheet = table.pivot(index="pitch", columns="yaw", values=name)
        title = f"{name}\n{held_out.faces.name}"
        look: dict[str, Any] = {"limits": limits, "label": "mean error (°)", "xticks": [-60, 0, 60]}
        panels.append(pose_map(sheet, sheet.columns, sheet.index, title, **look))
    return show(*panels, alt="Maps of each method's mean error over yaw and pitch", height=3.2)
