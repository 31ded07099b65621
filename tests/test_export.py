"""headpose export: the course as static pages. tests/test_browser_export.py plays them."""

import base64
import io
import json

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from headpose_lib.cli import copy, frames, kernel, main, pages
from headpose_lib.exercises import lesson00
from headpose_lib.explorers import Explorer, Points, choice, slider, steps, text, toggle

ALT = 'A "face" at <45°> & more'
EXPLORER = f"""
import matplotlib.pyplot as plt
from headpose_lib.exercises import lesson00
from headpose_lib.explorers import Explorer, slider

figure, ax = plt.subplots(figsize=(2, 2))
view = lambda x: ax.set_title(f"{{DATA}} {{x}}")
Explorer(view, figure, question="Which way?", alt={ALT!r}, x=slider("Across", 0, 2, 1))"""


def export(out):
    assert main(["export", str(out)]) == 0
    return {
        page.name: BeautifulSoup(page.read_bytes(), "html.parser") for page in out.glob("*.html")
    }


def contents(out):
    return {file: file.read_bytes() for file in out.rglob("*") if file.is_file()}


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


@pytest.fixture
def out(tmp_path, monkeypatch):
    """An empty folder, with two small lessons in place of the course."""
    text = "# First\n\n[on](b.ipynb#A-part), [away](https://example.org/c.ipynb), `b.ipynb`"
    write(tmp_path / "a.ipynb", new_markdown_cell(text))
    write(tmp_path / "b.ipynb", new_markdown_cell("# Second\n\n## A part"))
    monkeypatch.setattr(copy, "NOTEBOOKS", tmp_path)
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_lesson_is_run_on_rendered_heads_and_its_stale_frames_go(out):
    write(out.parent / "assignments/release/c/c.ipynb", new_markdown_cell("# Graded"))
    write(
        out.parent / "a.ipynb",
        new_markdown_cell("# First"),
        new_code_cell('DATA = "my photos"\nprint("Data:", DATA)'),
        new_code_cell(EXPLORER),
        new_code_cell("1 / 0", metadata={"tags": [copy.PROSE_CHECK]}),
        new_code_cell("pose = ...\nlesson00.read_pose.check(pose)"),
    )
    course = export(out)
    page = course["a.html"]
    assert set(course) == {"index.html", "a.html", "b.html"}
    assert "Data: studio" in page.main.text
    assert page.img["alt"] == ALT
    assert page.select_one(".question").text == "Which way?"
    assert page.select_one("label:has(input[type=range])").text.split() == ["Across", "1"]
    files = json.loads(page.select_one(".explorer script").text)["frames"]
    assert len(set(files)) == 3
    assert {out / file for file in files} == set(out.glob("frames/*"))
    assert [fold.summary.text for fold in page("details")] == ["Hint 1", "Hint 2", "Solution"]
    assert lesson00.read_pose.hints[0] in page.details.text
    assert "Not tried" not in page.main.text

    write(out.parent / "a.ipynb", new_markdown_cell("# First"))
    export(out)
    assert not list(out.glob("frames/*"))


def test_a_lesson_that_fails_leaves_the_earlier_export(out, capsys):
    export(out)
    before = contents(out)
    failing = EXPLORER.replace("{DATA} {x}", "{1 / x}")
    write(out.parent / "a.ipynb", new_markdown_cell("# Renewed"), new_code_cell(failing))
    assert main(["export", str(out)]) == 1
    assert capsys.readouterr().err == "headpose: error: a.ipynb failed: division by zero\n"
    assert contents(out) == before


def test_an_interruption_stops_the_kernel_and_leaves_the_earlier_export(out, monkeypatch):
    def interrupted(steps, _description):
        yield from steps[:1]
        raise KeyboardInterrupt

    export(out)
    before = contents(out)
    late = f"open({str(out / 'late')!r}, 'w').close()"
    cells = map(new_code_cell, ["import time; time.sleep(1)", late])
    write(out.parent / "a.ipynb", new_markdown_cell("# Renewed"), *cells)
    monkeypatch.setattr(kernel, "progress", interrupted)
    assert main(["export", str(out)]) == 130
    assert contents(out) == before


def film(gestures=lambda ax: {}, slow=False, **controls):
    """An explorer's player, its still, and the values that were drawn for it."""
    figure, ax = plt.subplots(figsize=(1, 1), dpi=64)
    ax.set(xlim=(-90, 90), ylim=(-90, 90), xticks=[], yticks=[])
    drawn = []

    def view(**values):
        drawn.append(values)
        ax.plot(values["x"], 0, "ko")

    explorer = Explorer(view, figure, question="?", alt="!", slow=slow, **gestures(ax), **controls)
    player = frames._film(explorer)
    assert explorer.values == explorer.start
    return player, base64.b64encode(explorer._still), drawn[1:-1]


def test_few_steps_are_all_drawn():
    x, menu = steps("X", [-50, 0.5, 50], 0.5), choice("Menu", [("one", (1, 2)), ("two", (3, 4))])
    player, _, drawn = film(x=x, menu=menu, tick=toggle("Tick"))
    assert len(drawn) == len(player["frames"]) == 12
    assert [one["readouts"] for one in player["controls"]] == [
        ["-50", "0.5", "50"],
        ["one", "two"],
        ["no", "yes"],
    ]
    assert drawn[player["points"].index((2, 1, 0))] == {"x": 50, "menu": (3, 4), "tick": False}


@pytest.mark.parametrize("slow", [False, True])
def test_many_steps_are_thinned_around_the_start(slow):
    start = {"x": -32, "y": 0.07, "menu": "a"}
    x, y = slider("X", -90, 90, -32), slider("Y", 0, 1, 0.07, step=0.01)
    _, _, drawn = film(slow=slow, x=x, y=y, menu=choice("Menu", "abc"))
    alone, together = frames._BUDGET[slow]
    assert together / 2 < len(drawn) <= together + 2 * alone
    assert start in drawn
    assert {"x": 90, "y": 1, "menu": "c"} in drawn
    assert all(start | {"x": x} in drawn for x in range(-90, 91, 30 if slow else 5))


def test_a_frame_over_the_still_is_the_picture_of_its_point():
    def picture(encoded):
        return Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA")

    player, still, _ = film(x=steps("X", [-60, 60], -60))
    _, expected, _ = film(x=steps("X", [-60, 60], 60))
    laid = Image.alpha_composite(picture(still), picture(player["frames"][1]))
    assert np.abs(np.int16(picture(still)) - picture(expected)).max() == 255
    assert np.abs(np.int16(laid) - picture(expected)).max() < 60


def test_a_gesture_becomes_a_table_unless_it_needs_the_notebook():
    points = Points("Point", [(0, 0)], x=slider("x", -90, 90, 0))

    def gestures(ax):
        return {"hover": {ax: lambda at: {"x": at.x}}, "drag": {ax: points.follow("points")}}

    player, _, _ = film(gestures, x=slider("X", -90, 90, 0, 30), points=points, word=text("Word"))
    [pad] = player["pads"]
    assert (pad["gesture"], pad["relative"]) == ("hover", False)
    assert [round(pad["table"][k]["x"]) for k in (0, -1)] == [0, 6]
    assert player["missing"] == ["dragging", "“Word”"]


def test_a_drag_by_distance_is_told_from_a_drag_to_a_place():
    def gestures(ax):
        return {"drag": {ax: lambda at: {"x": at.before["x"] - at.dx}}}

    [pad] = film(gestures, x=slider("X", -90, 90, 30, 30))[0]["pads"]
    assert pad["relative"]
    assert [round(pad["table"][k]["x"]) for k in (0, -1)] == [7, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", copy.course_files(), ids=str)
def test_every_formula_becomes_mathml(name):
    notebook = nbformat.read(copy.course_files()[name], 4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    page = BeautifulSoup(pages.page(notebook), "html.parser")
    assert bool(page.math) == any("$" in cell.source for cell in notebook.cells)
    for code in page("code"):
        code.decompose()
    assert "$" not in page.main.text
    assert not page.select("script[src], link")


def test_a_formula_that_cannot_be_converted_stays_readable():
    with pytest.warns(UserWarning, match="stays TeX"):
        page = pages.page(new_notebook(cells=[new_markdown_cell(r"# A $\unheard < 1$")]))
    assert BeautifulSoup(page, "html.parser").code.text == r"\unheard < 1"


def test_a_page_keeps_its_title_and_links(out):
    course = export(out)
    first = course["a.html"]
    assert first.title.text == "First"
    links = [link["href"] for link in first.select("p a")]
    assert links == ["b.html#A-part", "https://example.org/c.ipynb"]
    assert first.main.code.text == "b.ipynb"
    assert [link.text for link in first.nav("a")] == ["Contents", "Next: Second"]
    assert [link.text for link in course["b.html"].nav("a")] == ["Contents", "Previous: First"]


def test_a_second_export_renews_its_own_pages_only(out):
    (out / "mine.html").write_bytes(b"mine")
    export(out)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Renewed")]), out.parent / "b.ipynb")
    assert export(out)["b.html"].title.text == "Renewed"
    assert (out / "mine.html").read_bytes() == b"mine"


@pytest.mark.parametrize(("name", "target"), [("index.html", ""), ("b.html", ""), ("x", "x")])
def test_a_file_in_the_way_stops_the_export_before_it_writes(out, capsys, name, target):
    (out / name).write_bytes(b"mine")
    assert main(["export", str(out / target)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert name in line
    assert {file.name: file.read_bytes() for file in out.iterdir()} == {name: b"mine"}


def test_an_edited_page_stops_a_second_export(out, capsys):
    export(out)
    edited = (out / "a.html").read_bytes().replace(b"First", b"Week 1")
    (out / "a.html").write_bytes(edited)
    assert main(["export", str(out)]) == 1
    assert "a.html" in capsys.readouterr().err
    assert (out / "a.html").read_bytes() == edited


def test_pages_of_version_0_1_are_kept_since_they_may_have_been_edited(out, capsys):
    old = b'<meta name="generator" content="headpose export">\n<h1>Week 1</h1>'
    (out / "a.html").write_bytes(old)
    assert main(["export", str(out)]) == 1
    assert "Move it away" in capsys.readouterr().err
    assert contents(out) == {out / "a.html": old}
