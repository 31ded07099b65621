"""headpose export --teacher: solved lessons and their slides, and what students must not get."""

import re

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from headpose_lib.cli import copy, export, main, pages
from headpose_lib.exercises.checking import exercise_in
from headpose_lib.shipped import NOTEBOOKS
from scripts.execute_notebooks import COURSE, LESSONS
from tests import exercise_list
from tests.test_export import EXPLORER, contents, write

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def tagged(kind, cell):
    cell.metadata.slideshow = {"slide_type": kind}
    return cell


def soup(page):
    return BeautifulSoup(page, "html.parser")


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


@pytest.fixture
def out(tmp_path, monkeypatch):
    """A place to export to, with a small lesson and an untagged build in place of the course."""
    write(
        tmp_path / "a.ipynb",
        tagged("slide", new_markdown_cell("# First")),
        new_markdown_cell("## A part\n\nOnly for readers."),
        new_code_cell('DATA = "studio"'),
        tagged("slide", new_code_cell(EXPLORER)),
        tagged("-", new_markdown_cell("<details><summary>Answer</summary>\n\nLeft.\n\n</details>")),
        tagged("subslide", new_markdown_cell("Which pose?")),
        tagged("notes", new_code_cell("pose = ...\nlesson00.read_pose.check(pose)")),
        tagged("skip", new_markdown_cell("Skipped.")),
    )
    write(tmp_path / "b.ipynb", new_markdown_cell("# Second"))
    monkeypatch.setattr(copy, "NOTEBOOKS", tmp_path)
    return tmp_path / "out"


def test_the_pack_has_solved_notebooks_and_a_deck_of_the_tagged_cells(out):
    assert main(["export", "--teacher", str(out)]) == 0
    links = [link["href"] for link in soup((out / "index.html").read_bytes()).select("li a")]
    assert links == ["a.html", "a.ipynb", "a.slides.html", "b.html", "b.ipynb"]
    assert {file.name for file in out.glob("[!.]*.*")} == {"index.html", *links}

    solved = nbformat.read(out / "a.ipynb", 4)
    nbformat.validate(solved)
    explorer, exercise = solved.cells[3], solved.cells[6]
    assert set(explorer.outputs[-1].data) == {"image/png", "text/plain"}
    assert "..." not in exercise.source
    assert "✓ Right" in exercise.outputs[-1].data["text/markdown"]
    assert slide_type(solved.cells[1]) == "skip"  # or nbconvert would show it

    first, second, third = soup((out / "a.slides.html").read_bytes()).select(".slide")
    assert first.h1.text.startswith("First")
    assert second.header.h2.text.startswith("A part")
    assert second.select_one(".question").text == "Which way?"
    assert [fold.summary.text for fold in second("details")] == ["Answer"]
    assert [fold.summary.text for fold in third("details")] == ["Solution"]
    assert not re.search("Only for readers|Skipped|import", first.parent.text)


def test_a_students_export_over_a_teachers_leaves_no_solved_file(out):
    assert main(["export", "--teacher", str(out)]) == 0
    assert main(["export", str(out)]) == 0
    assert {file.name for file in out.glob("[!.]*.*")} == {"index.html", "a.html", "b.html"}
    assert "pose = ..." in soup((out / "a.html").read_bytes()).text


@pytest.mark.parametrize("lesson", COURSE, ids=lambda path: path.stem)
def test_every_exercise_cell_is_solved_rightly(lesson):
    cells = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    cells = [cell for cell in cells if ".check(" in cell]
    assert cells
    for cell in cells:
        exercise = exercise_in(cell)
        work, _, check = exercise.solve(cell).rpartition("\n")
        names = {"np": np, **exercise_list.LESSONS}
        exec(work, names)
        try:
            assert eval(check, names).status == "right", cell
        finally:
            exercise.check(...)  # a task keeps the function that passed


@pytest.mark.parametrize("options", [[], ["--teacher"]], ids=["students", "teacher"])
def test_no_export_holds_a_line_of_an_assignments_solution(options, tmp_path, monkeypatch):
    def lines(step):
        files = NOTEBOOKS.glob(f"assignments/{step}/*/*.ipynb")
        cells = [cell for file in files for cell in nbformat.read(file, 4).cells]
        return {line.strip() for cell in cells for line in cell.source.splitlines()}

    # Any code may share a short line.
    secrets = {line for line in lines("source") - lines("release") if len(line) > 30}
    assert len(secrets) > 50
    monkeypatch.setattr(export, "_run_all", lambda lessons: None)
    assert main(["export", *options, str(tmp_path)]) == 0
    for file, content in contents(tmp_path).items():
        if file.suffix == ".ipynb":
            text = "\n".join(cell.source for cell in nbformat.read(file, 4).cells)
        else:
            text = soup(content).text
        assert not [line for line in secrets if line in text], file.name


@each_lesson
def test_a_deck_has_its_goals_pipeline_figures_questions_and_quiz(lesson):
    notebook = nbformat.read(lesson, 4)
    assert any(slide_type(cell) for cell in notebook.cells if "plots.pipeline(" in cell.source)
    slides = soup(pages.deck(notebook)).select(".slide")
    assert 12 <= len(slides) <= 24
    assert "You will be able to" in slides[0].text
    assert sum(bool(slide.img) for slide in slides) >= 6
    folds = [[fold.summary.text for fold in slide("details")] for slide in slides]
    assert all(fold in ([], ["Answer"]) for fold in folds)
    assert folds.count(["Answer"]) >= 3
    assert any("Predict" in slide.text for slide in slides)
    assert slides[-4].select("h2")[-1].text.startswith("Take-aways")
    quiz = [cell for cell in notebook.cells if re.search(r"quiz\d\.check", cell.source)]
    assert list(map(slide_type, quiz)) == ["-"] * 3
    assert "Before you run" not in slides[0].parent.text


@pytest.fixture
def pack(out):
    """Ask for this before ``page``, whose event loop would be in the export's way."""
    assert main(["export", "--teacher", str(out)]) == 0
    return out


@pytest.fixture
def page():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
    from scripts import browser

    if not browser.CHROMIUM:
        pytest.skip("needs chromium on PATH, or CHROMIUM")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=browser.CHROMIUM, args=browser._FLAGS)
        yield chromium.new_page(offline=True)


OVERFLOWING = """slides => slides.filter(slide =>
    slide.scrollHeight > slide.clientHeight + 1 ||
    [slide, ...slide.querySelectorAll("table, .formula")]
        .some(part => part.scrollWidth > part.clientWidth + 1)
).map(slide => slide.querySelector("footer").textContent)"""


@pytest.mark.slow
def test_no_slide_overflows_and_the_keys_and_a_slider_work(pack, page, tmp_path):
    for lesson in LESSONS:  # as saved, so a still and its caption stand in for each explorer
        notebook = nbformat.read(lesson, 4)
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            export._fold_help(cell, solved=True)
        (tmp_path / f"{lesson.stem}.html").write_bytes(pages.deck(notebook))
        page.goto((tmp_path / f"{lesson.stem}.html").as_uri())
        page.wait_for_function("[...document.images].every(image => image.style.length)")
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        for width, height in [(1280, 720), (1920, 1080), (1024, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            assert page.locator(".slide").evaluate_all(OVERFLOWING) == [], width

    def press(key, then):
        page.keyboard.press(key)
        page.wait_for_function("slide => scrollY === (slide - 1) * innerHeight", arg=then)

    page.goto((pack / "a.slides.html").as_uri())
    press("Space", then=2)
    page.get_by_role("slider").focus()
    press("ArrowRight", then=2)
    assert page.locator("output").text_content() == "2"
    page.wait_for_function("document.querySelector('.frame').naturalWidth")
    press("PageUp", then=1)
    press("ArrowRight", then=2)
    page.get_by_text("Answer", exact=True).click()
    assert page.get_by_text("Left.").is_visible()
    press("ArrowRight", then=3)
    press("ArrowLeft", then=2)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 3
