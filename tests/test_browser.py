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


@pytest.fixture(scope="module")
def page():
    with browser.lab() as page:
        yield page


def test_the_picture_follows_a_slider_before_release_and_reset_brings_it_back(page):
    notebook = browser.run_lesson(page, "00_start_here.ipynb")
    assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    explorer = browser.explorers(notebook)[0]
    picture = explorer.locator("img.widget-image")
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
def test_an_uploaded_photo_is_read_and_a_broken_one_is_named(page):
    explorer = browser.explorers(browser.run_lesson(page, "09_beyond_the_papers.ipynb"))[-1]
    picture = explorer.locator("img.widget-image")
    address = picture.get_attribute("src")

    def upload(file):
        with page.expect_file_chooser() as chooser:
            explorer.get_by_text("Upload a photo").click()
        chooser.value.set_files(file)

    upload(min((shipped.DATA / "example").rglob("*.jpg")))
    expect(picture).not_to_have_attribute("src", address, timeout=30_000)
    upload({"name": "me.heic", "mimeType": "image/heic", "buffer": b"not a picture"})
    expect(explorer.get_by_role("alert")).to_contain_text("HEIC", timeout=30_000)
