"""Draw the README's animation: a slider turns a rendered stranger, and `kernel_mld` follows."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from headpose_lib import datasets, models, plots, studio

OUT = Path(__file__).parents[1] / "docs" / "demo.gif"
PERSON = 120  # in none of the studio's data sets


def view(model: models.KernelMLD, yaw: float) -> list[plots.Panel]:
    head, box = studio.photograph(PERSON, yaw, size=256)
    output = model.decision_function(studio.face(PERSON, yaw))
    (pose,), _ = model.decode(output)
    centre = box.left + box.width / 2, box.top + box.height / 2
    title = f"Estimate: yaw {pose[0]:+z.0f}°, pitch {pose[1]:+z.0f}°"
    scale: dict[str, Any] = {"limits": (0, 1), "label": "share of the peak"}
    distribution = plots.distribution(output[0] / output.max(), model.grid_, title, **scale)
    distribution.points(yaw, 0, "truth", fillstyle="none", markersize=12)
    return [
        plots.draw_pose(plots.picture(head, f"Rendered head: yaw {yaw:+z.0f}°"), pose, centre, 70),
        distribution.points(pose[0], pose[1], "estimate", marker="x"),
    ]


def with_slider(figure: Image.Image, share: float) -> Image.Image:
    frame = Image.new("RGB", (figure.width, figure.height + 36), "white")
    frame.paste(figure, (0, 36))
    pen, x = ImageDraw.Draw(frame), 90 + 300 * share
    pen.text((20, 18), "Yaw (°)", "black", anchor="lm", font_size=15)
    pen.line([90, 18, 390, 18], "#cccccc", 4)
    pen.ellipse([x - 8, 10, x + 8, 26], plots.style.BLUE)
    return frame


def main() -> None:
    faces = datasets.studio_continuous()
    model = models.kernel_mld().fit(faces.images, faces.poses)
    canvas, frames = plots.show(*view(model, 0), alt=""), []
    for yaw in 75 * np.sin(np.linspace(0, 2 * np.pi, 48, endpoint=False)):
        canvas.update(view(model, yaw))
        frames.append(with_slider(canvas.image(), (90 - yaw) / 180))
    palette = frames[6].quantize(191)  # and 64 greys, or the skin would be blotchy
    palette.putpalette([*(palette.getpalette() or []), *np.repeat(range(0, 256, 4), 3).tolist()])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(OUT, save_all=True, append_images=rest, duration=100, loop=0)


if __name__ == "__main__":
    main()
