"""Render data/example: a small folder in the format that `datasets.load_folder` reads."""

import csv

import numpy as np
from PIL import Image

from headpose_lib import studio
from headpose_lib.datasets import FIVE_YAWS
from headpose_lib.shipped import DATA

PEOPLE = range(200, 212)  # Strangers to the studio's data sets.
FOLDER = DATA / "example"


def poses(random: np.random.Generator) -> np.ndarray:
    """Two poses near each of paper A's yaws and ten anywhere, none of them on a grid."""
    near = np.column_stack([FIVE_YAWS.repeat(2).clip(-84, 84), np.zeros(10)])
    near += random.uniform([-6, -14], [6, 14], near.shape)
    return np.vstack([near, random.uniform([-90, -45], [90, 45], (10, 2))]).round(1)


def main() -> None:
    random = np.random.default_rng(0)
    rows = []
    for number, person in enumerate(PEOPLE, 1):
        name = f"p{number:02}"
        (FOLDER / name).mkdir(parents=True, exist_ok=True)
        for shot, (yaw, pitch) in enumerate(poses(random), 1):
            roll = round(random.normal(0, 3), 1)
            light = studio.Light(*random.uniform([-50, 5, 0.4, 0.4], [50, 45, 0.9, 0.7]))
            picture, box = studio.photograph(
                person, yaw, pitch, 128, roll=roll, light=light, background=random.uniform(0.5, 0.9)
            )
            file = f"{name}/{shot:02}.jpg"
            grey = Image.fromarray(np.rint(255 * picture).astype(np.uint8))
            grey.save(FOLDER / file, quality=80, optimize=True)
            rows.append([file, yaw, pitch, name, roll, *map(round, box)])

    with (FOLDER / "labels.csv").open("w", encoding="utf-8", newline="") as table:
        header = ["file", "yaw", "pitch", "person", "roll", "left", "top", "width", "height"]
        csv.writer(table, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    main()
