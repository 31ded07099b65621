"""The routes, the project briefs and the photographing protocol agree with the kit."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import ExifTags, Image

from headpose_lib import cli, datasets, plots, studio

ROOT = Path(__file__).parents[1]
TEACHING = (ROOT / "docs" / "teaching.md").read_text("utf-8")
PROJECTS = (ROOT / "docs" / "projects.md").read_text("utf-8")


def stated_minutes(notebook):
    words = re.search(r"\*\*It takes\*\* (?:about )?([^.]+)", notebook.read_text("utf-8"))[1]
    hours = {"an hour": 60, "two to three hours": 180, "three hours": 180}
    return hours.get(words) or int(words.removesuffix(" minutes"))


def numbers_in_row(heading):
    row = re.search(rf"^\| {re.escape(heading)}[^|]*(.*)", PROJECTS, re.MULTILINE)[1]
    return [int(number) for number in re.findall(r"-?\d+", row.replace("−", "-"))]


@pytest.mark.parametrize(("route", "classes"), [("Four weeks", 2), ("A term", 1)])
def test_a_route_gives_each_notebook_its_stated_time_and_fits_its_weeks(route, classes):
    section = TEACHING.split(f"## {route}\n")[1].split("\n## ")[0]
    given = {}
    for week in re.findall(r"^\| \d+ \|(.*)", section, re.MULTILINE):
        for cell, limit in zip(week.split("|"), [90] * classes + [180], strict=False):
            items = re.findall(r"(\w[\w ]*) \((\d+)\)", cell)
            assert sum(int(minutes) for _, minutes in items) <= limit, week
            for name, minutes in items:
                given[name] = given.get(name, 0) + int(minutes)
    notebooks = {file.name[:2]: file for file in ROOT.glob("notebooks/[0-9]*.ipynb")}
    assert f"; {sum(map(stated_minutes, notebooks.values()))} in all" in TEACHING
    for paper in "ab":
        notebooks[f"Build {paper.upper()}"] = ROOT / f"notebooks/build_paper_{paper}.ipynb"
        if route == "A term":
            release = ROOT / f"notebooks/assignments/release/paper_{paper}"
            notebooks[f"Assignment {paper.upper()}"] = release / f"paper_{paper}.ipynb"
    for name, notebook in notebooks.items():
        assert given[name] == stated_minutes(notebook), name


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_first_step_of_each_brief_runs():
    steps = re.findall(r"```python\n(.*?)```", PROJECTS, re.DOTALL)
    assert len(steps) == 7
    for step in steps[1:]:
        exec(steps[0] + step, {})


def test_a_nose_in_each_pose_points_at_its_mark():
    marks = zip(*map(numbers_in_row, ["Yaw", "Right of the lens", "Above the lens"]), strict=True)
    for yaw, right, above in marks:
        for sign in (-1, 0, 1):
            x, y, z = studio.rotation(yaw, 20 * sign) @ [0, 0, 1]
            # The seated person's right is the picture's left.
            assert [right, sign * above] == pytest.approx([-150 * x / z, 150 * y / z], abs=0.5)


@pytest.mark.filterwarnings("error")
def test_photos_that_follow_the_protocol_load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # stored on its side, as by a phone
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    clean_up = re.search(r"`(plt\.imsave.*)`", PROJECTS)[1]
    poses = {"01.jpg": [-45, 20], "11.jpg": [0, 0], "21.jpg": [45, -20]}
    for person in (1, 2):
        for name, pose in poses.items():
            photo = np.uint8(255 * studio.render(person, *pose, size=128))
            Image.fromarray(np.rot90(photo)).save("original.jpg", exif=exif)
            clean = Path("faces", f"p{person:02}", name)
            clean.parent.mkdir(parents=True, exist_ok=True)
            names = {"plt": plt, "datasets": datasets, "clean": clean, "original": "original.jpg"}
            exec(clean_up, names)
            with Image.open(clean) as saved:
                assert not saved.getexif()
            assert np.abs(255 * datasets.read_picture(clean) - photo).mean() < 3

    assert cli.main(re.search(r"headpose (estimate faces .*)", PROJECTS)[1].split()) == 0
    table = pd.read_csv("faces/labels.csv")
    table[["yaw", "pitch"]] = [poses[Path(file).name] for file in table.file]
    table["person"] = [Path(file).parent.name for file in table.file]
    columns = re.search(r"```csv\s+(.*)", PROJECTS)[1].split(",")
    table[columns].to_csv("faces/labels.csv", index=False)

    faces = datasets.load("faces")
    assert faces.poses.tolist() == 2 * list(poses.values())
    assert faces.people.tolist() == 3 * ["p01"] + 3 * ["p02"]
    plt.close(plots.extreme_poses(faces).figure)
