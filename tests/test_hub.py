"""The recipe of docs/hub.md, on a real hub. benchmarks/hub.py measures on the same one."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import nbformat
import numpy as np
import pytest
from PIL import Image
from traitlets.config import PyFileConfigLoader

from headpose_lib import studio

with suppress(ImportError):  # the test of the config file needs none of these
    import psutil
    from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

    from scripts import browser

ROOT = Path(__file__).parents[1]
CONFIG = ROOT / "hub" / "jupyterhub_config.py"
NEEDS = {
    "Linux": sys.platform == "linux",
    "the hub extra": find_spec("jupyterhub") and find_spec("psutil"),
    "configurable-http-proxy, from npm, on PATH": shutil.which("configurable-http-proxy"),
    "openssl": shutil.which("openssl"),
    "the dev extra, and chromium on PATH or CHROMIUM": find_spec("playwright") and browser.CHROMIUM,
}
MISSING = "; ".join(name for name, found in NEEDS.items() if not found)

# The real file, with other logins, homes and ports. Every student is the account that runs pytest.
OVERRIDES = """
from jupyterhub.spawner import SimpleLocalProcessSpawner

load_subconfig({config!r})

class Spawner(SimpleLocalProcessSpawner):
    home_dir_template = {homes!r}

    def get_args(self):
        return [*super().get_args(), "--allow-root", "--LabApp.expose_app_in_browser=True"]

c.JupyterHub.spawner_class = Spawner
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.SharedPasswordAuthenticator.allow_all = True
c.JupyterHub.bind_url = "https://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
"""
LAB_SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # keeps every cell in the page
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}


@dataclass
class Hub:
    """``folder`` holds the hub's own ``kit``, its ``cache``, each ``home`` and ``hub.log``."""

    folder: Path
    url: str
    password: str
    process: psutil.Process
    chromium: Browser

    def course(self, name: str) -> Path:
        return self.folder / "home" / name / "headpose-course"

    def cached(self) -> dict[Path, int]:
        return {file: file.stat().st_mtime_ns for file in (self.folder / "cache").iterdir()}

    def servers(self, name: str) -> list[psutil.Process]:
        """The student's server, if it runs."""
        found = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if child.environ().get("JUPYTERHUB_USER") == name:
                    found.append(child)
        return found

    def log_in(self, *names: str) -> list[Page]:
        """Each student's JupyterLab, in a browser session of their own. They start together."""
        pages = []
        for name in names:
            for plugin, values in LAB_SETTINGS.items():
                settings = self.course(name).parent / ".jupyter/lab/user-settings/@jupyterlab"
                file = settings / f"{plugin}.jupyterlab-settings"
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(values, "utf-8")
            page = self.chromium.new_page(ignore_https_errors=True)
            page.set_default_timeout(120_000)
            page.goto(self.url)
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(self.password)
            page.get_by_role("button", name="Sign in").click(no_wait_after=True)
            pages.append(page)
        for page in pages:
            page.wait_for_function("window.jupyterapp", polling=200)
            page.evaluate("async () => { await jupyterapp.restored }")
            # Lesson 00 opens after the last visit's tabs, and would take the focus from another.
            page.wait_for_function("jupyterapp.shell.currentWidget?.context?.path.startsWith('00')")
        return pages

    def log_out(self, page: Page) -> None:
        page.goto(f"{self.url}/hub/logout")
        page.close()


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in sockets]


def wait_until(condition: Callable[[], object], claim: str) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, claim
        time.sleep(0.2)


@contextmanager
def running_hub(folder: Path) -> Iterator[Hub]:
    """Follow the recipe in ``folder``, with a copy of the kit and a newly filled cache."""
    leave_out = shutil.ignore_patterns("source", "__pycache__")
    for part in "headpose_lib", "data", "notebooks":
        shutil.copytree(ROOT / part, folder / "kit" / part, ignore=leave_out)
    env = os.environ | {"PYTHONPATH": str(folder / "kit"), "HEADPOSE_CACHE": str(folder / "cache")}
    certificate = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=hub -keyout tls.key"
    for command in (
        [*certificate.split(), "-out", "tls.crt"],
        [sys.executable, "-m", "headpose_lib.cli", "cache"],
    ):
        subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)

    ports, password, log = _free_ports(3), secrets.token_hex(), folder / "hub.log"
    homes = str(folder / "home" / "{username}")
    overrides = OVERRIDES.format(config=str(CONFIG), homes=homes, password=password, ports=ports)
    (folder / "trial.py").write_text(overrides, "utf-8")
    command = [sys.executable, "-m", "jupyterhub", "-f", "trial.py"]
    with (
        log.open("ab") as output,
        subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output) as process,
    ):
        try:
            wait_until(lambda: process.poll() or b"now running" in log.read_bytes(), "it starts")
            assert process.poll() is None, log.read_text("utf-8")
            with sync_playwright() as playwright:
                flags = browser._FLAGS
                chromium = playwright.chromium.launch(executable_path=browser.CHROMIUM, args=flags)
                url = f"https://127.0.0.1:{ports[0]}"
                yield Hub(folder, url, password, psutil.Process(process.pid), chromium)
        finally:
            process.terminate()  # the hub then stops its proxy and the students' servers


def test_the_shipped_config_asks_for_real_passwords_over_tls() -> None:
    config = PyFileConfigLoader(str(CONFIG)).load_config()
    assert config.JupyterHub.authenticator_class == "pam"
    assert config.JupyterHub.spawner_class == "localprocess"
    assert {name: dict(config[name]) for name in config if "Authenticator" in name} == {
        "PAMAuthenticator": {"allowed_groups": {"headpose"}},
        "Authenticator": {"blocked_users": {"root"}},
    }
    assert config.JupyterHub.bind_url.startswith("https://")
    assert {"ssl_cert", "ssl_key"} <= config.JupyterHub.keys()
    assert not any("allow-root" in word for word in config.Spawner.cmd + config.Spawner.args)


LESSON = "03_pca_in_3d.ipynb"  # all its heads are in the shared cache
ANSWERS = {"ada": "choice1 = 'ada'", "ben": "choice1 = 'ben'", "cho": "choice1 = 'cho'"}
NEWS = "This paragraph came with the update."


def work_at_once(pages: list[Page]) -> list[Locator]:
    """Each student answers the quiz, and all choose Run All together."""
    notebooks = [browser.open_lesson(page, LESSON) for page in pages]
    for page, answer in zip(pages, ANSWERS.values(), strict=True):
        page.evaluate(
            """answer => {
                const {cells} = jupyterapp.shell.currentWidget.model.sharedModel;
                const cell = cells.find(cell => cell.source.startsWith("choice1 = ..."));
                cell.source = cell.source.replace("choice1 = ...", answer);
                window.running = jupyterapp.commands.execute("notebook:run-all-cells");
            }""",
            answer,
        )
    for notebook in notebooks:
        notebook.page.evaluate("async () => { await running }")
        notebook.locator(".headpose-screen img").first.wait_for()
        assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    return notebooks


def check_kernel(hub: Hub, page: Page, name: str) -> None:
    assert browser.ask(page, "choice1") == name
    assert browser.ask(page, "str(datasets.cache.folder())") == str(hub.folder / "cache")
    assert browser.ask(page, "__import__('joblib').cpu_count()") == 1
    pools = browser.ask(page, "__import__('threadpoolctl').threadpool_info()")
    assert {pool["num_threads"] for pool in pools} == {1}
    connection = "__import__('ipykernel').get_connection_info(unpack=True)"
    assert browser.ask(page, f"'curve_publickey' in {connection}")
    assert hub.course(name).parent.stat().st_mode & 0o777 == 0o700


def check_slider(notebook: Locator) -> None:
    explorer = browser.explorers(notebook)[0]
    picture = explorer.locator(".headpose-screen img")
    before = picture.screenshot()
    address = picture.get_attribute("src")
    assert address
    left, right, y = browser.grab(notebook.page, explorer)
    notebook.page.mouse.move((left + right) / 2, y)
    expect(picture).not_to_have_attribute("src", address, timeout=30_000)
    notebook.page.mouse.up()
    assert picture.screenshot() != before


def check_uploads(hub: Hub, page: Page, name: str) -> None:
    """A PNG, which the browser shrinks, and a TIFF, which travels whole, near the limit of 8 MB."""
    code = "from headpose_lib import explorers\nreader = explorers.PhotoExplorer()\nreader"
    trial = browser.write_notebook(hub.folder, code)
    shutil.move(hub.folder / "course" / trial, hub.course(name))
    (explorer,) = browser.explorers(browser.run_lesson(page, trial))

    def reads_about(yaw: float) -> bool:
        title = browser.ask(page, "reader._axes[1].get_title()")  # "yaw +40° ± 5°", and so on
        return abs(float(title.split()[1].rstrip("°")) - yaw) < 20

    for file, yaw in (hub.folder / "head.png", 40), (hub.folder / "head.tif", -40):
        head = np.rint(255 * studio.render(200, yaw)).astype(np.uint8)
        Image.fromarray(head).resize((2820, 2820)).save(file)
        with page.expect_file_chooser() as chooser:
            explorer.get_by_text("Choose a photo").click()
        chooser.value.set_files(file)
        wait_until(partial(reads_about, yaw), f"{file.name} is read")
    assert 7.9e6 < file.stat().st_size < 8e6


def check_tokens(hub: Hub, pages: list[Page]) -> None:
    visitor = hub.chromium.new_page(ignore_https_errors=True)  # has nobody's cookies
    for name, page in zip(ANSWERS, pages, strict=True):
        token = page.evaluate("jupyterapp.serviceManager.serverSettings.token")
        for owner in ANSWERS:
            address = f"{hub.url}/user/{owner}/api/contents/{LESSON}"
            reply = visitor.request.get(address, headers={"Authorization": f"token {token}"})
            assert reply.status == (200 if owner == name else 403), (name, owner)


def update_kit(hub: Hub) -> None:
    path = hub.folder / "kit" / "notebooks" / LESSON
    lesson = nbformat.read(path, 4)
    lesson.cells[0].source += f"\n\n{NEWS}"
    nbformat.write(lesson, path)


def reopen(page: Page, name: str) -> Locator:
    """Open the lesson, which must hold this student's answer and nobody else's."""
    notebook = browser.open_lesson(page, LESSON)
    text = notebook.text_content() or ""
    assert [who for who, answer in ANSWERS.items() if answer in text] == [name]
    return notebook


@pytest.mark.slow
@pytest.mark.skipif(bool(MISSING), reason=f"needs {MISSING}")
def test_a_class_works_at_once_and_each_keeps_their_own_answers(tmp_path: Path) -> None:
    with running_hub(tmp_path) as hub:
        filled = hub.cached()
        pages = hub.log_in(*ANSWERS)
        notebooks = work_at_once(pages)
        question = browser.explorers(notebooks[0])[0].locator("b").first.inner_text()
        check_slider(notebooks[0])
        for name, page in zip(ANSWERS, pages, strict=True):
            check_kernel(hub, page, name)
            browser.save(page)
        check_tokens(hub, pages)
        check_uploads(hub, pages[1], "ben")
        for name, page in zip(ANSWERS, pages, strict=True):
            assert hub.servers(name)
            hub.log_out(page)
        wait_until(lambda: not any(map(hub.servers, ANSWERS)), "logging out stops a server")
        assert "widget-view" not in (hub.course("ada") / LESSON).read_text("utf-8")

        # The kit changes, but Ada's copy fails: she still gets her work, with its stills.
        update_kit(hub)
        (hub.course("ada") / "earlier").touch()  # a file, where the update needs a folder
        pages = hub.log_in(*ANSWERS)
        notebook = reopen(pages[0], "ada")
        expect(notebook).not_to_contain_text(NEWS)
        still = notebook.locator(".jp-OutputArea", has_text=question)
        expect(still).to_contain_text("Run All Cells")
        expect(still.locator("img")).to_be_visible()
        expect(notebook).not_to_contain_text("displaying widget")
        hub.log_out(pages[0])
        wait_until(lambda: not hub.servers("ada"), "logging out stops a server")
        (hub.course("ada") / "earlier").unlink()
        pages[:1] = hub.log_in("ada")

        for name, page in zip(ANSWERS, pages, strict=True):
            expect(reopen(page, name)).to_contain_text(NEWS)
            assert ANSWERS[name] in (hub.course(name) / "earlier/1" / LESSON).read_text("utf-8")
        # The folder is writable here, so a lesson that missed the cache would have added to it.
        assert filled and hub.cached() == filled

    log = (tmp_path / "hub.log").read_text("utf-8")
    assert re.findall(r"The course was not updated for (\w+)", log) == ["ada"]
    assert "Culling kernels with idle durations > 3600 seconds" in log
    assert "Culling kernels even with connected clients" in log
    assert "Will shut down after 3600 seconds with no kernels" in log
