import base64
import json

import nbformat
import pytest

pytest.importorskip("playwright", reason="needs the dev extra")

from playwright.sync_api import expect

from headpose_lib import shipped
from scripts import browser

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason="needs chromium on PATH, or CHROMIUM")

PIXELS = """async image => {
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const data = canvas.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data;
    return data.reduce((hash, value) => (hash * 31 + value) | 0, 0);
}"""


PHOTO = min((shipped.DATA / "example").rglob("*.jpg"))
OWN_WIDGET = "import ipywidgets\nipywidgets.IntSlider(7, description='My own')"


def upload(page, explorer, file):
    with page.expect_file_chooser() as chooser:
        explorer.get_by_text("Choose a photo").click()
    chooser.value.set_files(file)


@pytest.fixture
def page():
    with browser.lab() as page:
        yield page


def test_the_picture_follows_a_slider_before_release_and_reset_brings_it_back(page):
    notebook = browser.run_lesson(page, "00_start_here.ipynb")
    assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    explorer = browser.explorers(notebook)[0]
    picture = explorer.locator(".headpose-screen img")
    before, address = picture.evaluate(PIXELS), picture.get_attribute("src")

    left, _, y = browser.grab(page, explorer)
    page.mouse.move(left, y)
    expect(picture).not_to_have_attribute("src", address, timeout=30_000)
    assert picture.evaluate(PIXELS) != before
    page.mouse.up()

    explorer.get_by_role("button", name="Reset").click()
    page.wait_for_function(
        f"""([image, wanted]) => {{
            ({PIXELS})(image).then(hash => window.isBack = hash === wanted, () => {{}});
            return window.isBack;
        }}""",
        arg=[picture.element_handle(), before],
        polling=200,
    )


@pytest.mark.slow
@pytest.mark.parametrize("widget_state", [False, True])
def test_a_reopened_lesson_shows_each_question_and_still(tmp_path, widget_state):
    with browser.lab(home=tmp_path, widget_state=widget_state) as page:
        live = browser.explorers(browser.run_lesson(page, "00_start_here.ipynb"))
        questions = [explorer.locator("b").first.inner_text() for explorer in live]
        browser.save(page)
        expect(live[0].locator(".headpose-screen img")).to_be_visible()
    path = tmp_path / "course" / "00_start_here.ipynb"
    assert "widget-view" not in path.read_text("utf-8")

    with browser.lab(home=tmp_path, widget_state=widget_state) as page:
        notebook = browser.open_lesson(page, path.name)
        cells = "[...jupyterapp.shell.currentWidget.model.cells]"
        assert page.evaluate(f"{cells}.find(cell => cell.type === 'code').trusted")
        for question in questions:
            outputs = notebook.locator(".jp-OutputArea", has_text=question)
            expect(outputs).to_contain_text("Run All Cells")
            expect(outputs.locator("img")).to_be_visible()
        expect(notebook).not_to_contain_text("displaying widget")
        assert len(browser.explorers(browser.run_lesson(page, path.name))) == len(questions)
        expect(notebook).not_to_contain_text("A still picture.")


@pytest.mark.slow
def test_a_photo_is_not_saved_with_the_widget_state_but_a_users_own_widget_is(tmp_path):
    code = """
from headpose_lib import datasets, explorers, models, shipped, studio
faces = datasets.load_folder(shipped.DATA / "example")
model = models.kernel_mld().fit(faces.images, faces.poses)
reader = explorers.PhotoExplorer(model, studio.photograph(person=0, yaw=0)[0])
reader"""
    path = tmp_path / "course" / browser.write_notebook(tmp_path, OWN_WIDGET, code, "reader")

    def stills():
        return [cell.outputs[-1].data["image/png"] for cell in nbformat.read(path, 4).cells[1:3]]

    with browser.lab(home=tmp_path, widget_state=True) as page:
        explorer = browser.explorers(browser.run_lesson(page, path.name))[0]
        browser.save(page)
        before = stills()
        picture = explorer.locator(".headpose-screen img")
        address = picture.get_attribute("src")
        upload(page, explorer, PHOTO)
        expect(picture).not_to_have_attribute("src", address, timeout=30_000)
        page.locator(".jp-NotebookPanel:visible .jp-InputPrompt").nth(2).click()
        page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-cell') }")
        browser.save(page)
        assert stills() == before
        browser.run_lesson(page, path.name)  # the explorer with the photo is now out of sight
        browser.save(page)
    assert base64.b64encode(PHOTO.read_bytes()).decode() not in path.read_text("utf-8")
    state = json.dumps(nbformat.read(path, 4).metadata.widgets)
    assert "buffers" not in state and PHOTO.name not in state

    with browser.lab(home=tmp_path, widget_state=True) as page:
        notebook = browser.open_lesson(page, path.name)
        expect(notebook.locator(".widget-slider")).to_contain_text("My own", timeout=30_000)
        expect(notebook).not_to_contain_text("displaying widget")
