"""The pose in a photograph of one's own, or in the camera's frames (lesson 09)."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

from .. import datasets, detection, pictures, plots, studio
from ..pictures import Box
from .controls import nearest, slider, text
from .explorer import Explorer
from .screen import Pointer

_WORKING_SIDE, _SHOWN_SIDE, _FOLLOWING_SIDE = 1600, 400, 200


class Camera(anywidget.AnyWidget):
    """Buttons that send a photo or the camera's frames, shrunk by camera.js."""

    _esm = Path(__file__).with_name("camera.js").read_text("utf-8")


class PhotoExplorer(Explorer):
    """The pose in the ``sample``, until a photo, a path or the camera is chosen.

    It is read by ``detection.estimate``, or by your own fitted ``kernel_mld``. A box is its centre
    and its side, in percent of the photo's width, height and longer side.
    """

    def __init__(self, model: Any = None, sample: np.ndarray | None = None):
        self.model, self._found = model, False
        figure, self._axes = plt.subplots(1, 3, figsize=(10, 3.6), width_ratios=[1.6, 1, 1.3])
        self._axes[2].set(xlim=(100, -100), ylim=(-75, 75), xlabel="yaw (°)", ylabel="pitch (°)")
        self._axes[2].set(title="The estimate ± σ", xticks=range(-90, 91, 45))
        self.controls = {
            "across": slider("Box, across (%)", 0, 100, 50, step=0.1),
            "down": slider("Box, down (%)", 0, 100, 50, step=0.1),
            "size": slider("Box, size (%)", 1, 100, 30, step=0.1),
        }
        self._take(studio.render(200, size=200) if sample is None else sample)
        for name, value in self.start.items():
            self.controls[name].value = value
        super().__init__(
            self._view,
            figure,
            question="Drag a box from brow to chin. How far may it slip before the pose changes?",
            alt="A photo with a face box, the face with its estimated axes, and that pose ± σ",
            drag={self._axes[0]: self._draw_box},
            **self.controls,
        )
        self.camera, self.path = Camera(), text("or a path, and Enter")
        self.path.style.description_width = "initial"
        self.camera.on_msg(self._receive)
        self.path.observe(self._open_path, "value")
        heading, *rest = self.widget.children
        sources = ipywidgets.Box([self.camera, self.path], layout={"flex_flow": "row wrap"})
        self.widget.children = heading, sources, *rest

    def _take(self, photo: np.ndarray, is_next_frame: bool = False) -> None:
        """Keep a photo, and make the finder's box the one that Reset goes back to."""
        self._photo = pictures.thumbnail(photo, _WORKING_SIDE)
        self._shown = pictures.thumbnail(self._photo, _SHOWN_SIDE)
        searched = (
            pictures.thumbnail(self._shown, _FOLLOWING_SIDE) if is_next_frame else self._photo
        )
        box = detection.find_face(searched)
        if box or not is_next_frame:  # a head that the finder loses keeps its box
            self._found, middle = bool(box), {"across": 50, "down": 50, "size": 30}
            self.start = self._in_percent(box, searched.shape) if box else middle

    def _in_percent(self, box: Box, shape: tuple[int, ...]) -> dict[str, Any]:
        shares = {
            "across": (box.left + box.width / 2) / shape[1],
            "down": (box.top + box.height / 2) / shape[0],
            "size": max(abs(box.width), abs(box.height)) / max(shape),
        }
        return {name: nearest(self.controls[name], 100 * shares[name]) for name in shares}

    def _draw_box(self, at: Pointer) -> dict[str, Any]:
        if max(abs(at.dx), abs(at.dy)) < 3:  # a click
            return {}
        return self._in_percent(Box(at.x - at.dx, at.y - at.dy, at.dx, at.dy), self._shown.shape)

    def _open(self, source: Path | bytes, is_next_frame: bool = False) -> None:
        keeps_own_box = is_next_frame and self.values != self.start
        try:
            self._take(datasets.read_picture(source), is_next_frame)
            self.set(**{} if keeps_own_box else self.start)
        except (OSError, ValueError) as error:
            self.report(error)

    def _open_path(self, _change: object) -> None:
        if path := self.path.value.strip().strip("\"'"):  # "Copy as path" in Windows adds quotes
            self._open(Path(path))

    def _receive(self, _camera: Camera, kind: str, buffers: list[memoryview]) -> None:
        self.path.value = ""
        if kind != "photo":  # asked for now, so that it travels while this one is drawn
            self.camera.send("ready for the next frame")
        self._open(bytes(buffers[0]), is_next_frame=kind == "frame")

    def _view(self, across: float, down: float, size: float) -> None:
        photo = pictures.thumbnail(
            self._photo, round(12_000 / size)
        )  # a face of 120 pixels is ample
        height, width = photo.shape
        side = max(2, size / 100 * max(height, width))
        box = Box(across / 100 * width - side / 2, down / 100 * height - side / 2, side, side)
        crop = pictures.crop(photo, box)
        if self.model:
            (pose,), (std,) = self.model.predict(crop, return_std=True)
        else:
            pose, std = detection.estimate(photo, [box]).to_numpy()[0, 4:].reshape(2, 3)

        whole, face, poses = self._axes
        title = "Box from the finder" if self._found else "No face found: drag a box"
        plots.picture(self._shown, title if self.values == self.start else "Your box", ax=whole)
        plots.box(Box(*np.array(box) * len(self._shown) / height), ax=whole)
        angles = zip(("yaw", "pitch", "roll"), pose, std, strict=False)
        lines = [f"{name} {angle:+z.0f}° ± {sigma:.0f}°" for name, angle, sigma in angles]
        plots.picture(crop, "\n".join(lines), ax=face)
        plots.draw_pose(pose, (32, 32), 26, ax=face)
        poses.errorbar(pose[0], pose[1], std[1], std[0], "o")
