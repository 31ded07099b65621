"""From photographs to poses, through the library and the command."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import cycle

import numpy as np
import skimage
from PIL import Image, ImageOps

from headpose_lib import detection, pictures, studio

from .timing import duration, side_by_side
from .waiting import python

DLIB = """
import sys, av, dlib, numpy, PIL.Image

detector = dlib.get_frontal_face_detector()
for name in sys.argv[2:]:
    if name.endswith("mp4"):
        frames = (frame.to_ndarray(format="gray") for frame in av.open(name).decode(video=0))
    else:
        frames = [numpy.array(PIL.Image.open(name).convert("L"))]
    for frame in frames:
        print(name, detector(frame, int(sys.argv[1])))
"""
"""What a user of dlib would write. Its first argument is how often a picture is doubled."""


def scene(faces: int, size: tuple[int, int] = (640, 480), first: int = 300) -> Image.Image:
    """Up to twelve rendered heads on scikit-image's photograph of a cup."""
    picture = ImageOps.fit(Image.fromarray(skimage.data.coffee()).convert("L"), (640, 480))
    for k in range(faces):
        head = studio.render(first + k, yaw=(37 * k + 20) % 120 - 60, size=160, clutter=0.5)
        picture.paste(Image.fromarray(255 * head).convert("L"), (160 * (k % 4), 160 * (k // 4)))
    return picture.resize(size)


def finder_beside_cascade() -> Iterator[dict[str, str]]:
    """The peer searches the same sizes in the same steps, for frontal faces alone."""
    cascade = skimage.feature.Cascade(skimage.data.lbp_frontal_face_cascade_filename())
    for faces, size in (1, (640, 480)), (12, (640, 480)), (1, (4000, 3000)):
        grey = pictures.as_pictures(scene(faces, size))

        def peer(grey: np.ndarray = grey) -> list:
            small = pictures.thumbnail(grey, 1280)
            return cascade.detect_multi_scale(small, 1.2, 1, (32, 32), (len(small),) * 2)

        for function in detection.find_faces, detection.estimate:
            work = f"`{function.__name__}`, {faces} in {size[0]} x {size[1]}"
            yield side_by_side(work, 1, partial(function, grey), "scikit-image's cascade", peer)


def _write_inputs(folder: str) -> dict[str, list[str]]:
    """Write photos and a video of 640 x 480. Return their names, by what to call each job."""
    import av

    scenes = [scene(1, first=300 + k) for k in range(50)]
    photos = [f"{k}.jpg" for k in range(500)]
    for name, picture in zip(photos, cycle(scenes)):
        picture.save(f"{folder}/{name}")
    with av.open(f"{folder}/video.mp4", "w") as video:
        stream = video.add_stream("h264", rate=25, width=640, height=480)
        for picture in 2 * scenes:
            video.mux(stream.encode(av.VideoFrame.from_image(picture.convert("RGB"))))
        video.mux(stream.encode())
    return {"1 photo": photos[:1], "500 photos": photos, "100 frames of video": ["video.mp4"]}


def command_beside_dlib() -> Iterator[dict[str, str]]:
    """dlib finds faces from 80 pixels, or from 40 once the picture is doubled."""
    with tempfile.TemporaryDirectory() as folder:
        for work, names in _write_inputs(folder).items():
            for smallest, doublings in ("80", "0"), ("40", "1"):
                options = "--smallest", smallest, "--out", f"{work} {smallest}.csv"
                ours = python("-m", "headpose_lib.cli", "estimate", *names, *options, cwd=folder)
                theirs = python("-c", DLIB, doublings, *names, cwd=folder)
                yield {
                    "Work": work,
                    "Smallest face": smallest,
                    "`headpose estimate`": duration(ours),
                    "dlib's detector": duration(theirs),
                    "Speed-up": f"{theirs / ours:.2f}x",
                }
