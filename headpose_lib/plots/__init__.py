"""Figures. A function makes a panel, its methods add marks, and ``show`` lays panels out::

plots.show(plots.picture(face, "A face"), plots.signed(dx, "dx"), alt="A face and its dx")
"""

from . import style
from .canvas import Canvas, show
from .charts import axes, bars, cloud, curves, heatmap, scatter, span, table
from .faces import (
    blocks,
    confusion,
    directions,
    distribution,
    draw_pose,
    gallery,
    glyphs,
    matrix,
    picture,
    pose_map,
    signed,
)
from .panel import Frame, Panel

__all__ = [
    "Canvas",
    "Frame",
    "Panel",
    "axes",
    "bars",
    "blocks",
    "cloud",
    "confusion",
    "curves",
    "directions",
    "distribution",
    "draw_pose",
    "gallery",
    "glyphs",
    "heatmap",
    "matrix",
    "picture",
    "pose_map",
    "scatter",
    "show",
    "signed",
    "span",
    "style",
    "table",
]
