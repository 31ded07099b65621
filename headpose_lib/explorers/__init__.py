"""Put sliders on any function that returns panels::

    def view(yaw):
        return plots.picture(studio.render(yaw=yaw), f"yaw {yaw}°")

    Explorer(view, question="Which way is plus?", alt="A head", yaw=slider("Yaw (°)", -90, 90, 0))

A redraw is quick while the panels' frames (limits, ticks, labels, legends) stay as they are.
"""

from .controls import choice, slider, steps, text, toggle, upload
from .explorer import Explorer
from .photo import photo_explorer

__all__ = ["Explorer", "choice", "photo_explorer", "slider", "steps", "text", "toggle", "upload"]
