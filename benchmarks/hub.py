"""What a student costs on the hub, and so a class: the tables of docs/hub.md.

    python -m benchmarks.hub

It needs what tests/test_hub.py needs. One student runs every lesson in turn, in a real browser.
"""

import math
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page

from scripts import browser
from scripts.execute_notebooks import COURSE
from tests.test_hub import MISSING, Hub, running_hub

from .costs import Cost, usage, watch

CLASSES = 30, 80, 300
LEFT_OPEN, SPARE, SYSTEM_GB = 2, 1.25, 2
WAIT_SECONDS, DRAGGING = 60, 0.25
CLOSE_ALL = """async () => {
    await jupyterapp.serviceManager.sessions.shutdownAll();
    for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
}"""


def drag(page: Page, explorer: Locator, moves: int) -> None:
    """Move the first slider to and fro. Each move waits for its picture, so load changes little."""
    picture = explorer.locator(".headpose-screen img").element_handle()
    left, right, y = browser.grab(page, explorer)
    for move in range(moves):
        address = picture.get_attribute("src")
        page.mouse.move(left + (right - left) * abs(move % 20 - 10) / 10, y)
        page.wait_for_function("([image, old]) => image.src != old", arg=[picture, address])
    page.mouse.up()


def measure(hub: Hub) -> None:
    filled = hub.cached()
    (page,) = hub.log_in("ada")
    (server,) = hub.servers("ada")
    browser.open_lesson(page, COURSE[0].name)
    page.evaluate(CLOSE_ALL)
    login_cpu = usage([server])[1]
    with watch(server) as idle:
        page.wait_for_timeout(20_000)

    lessons, missed, moves = {}, [], 60
    for lesson in COURSE:
        name = lesson.stem[:2] if lesson.stem[0].isdigit() else lesson.stem
        with watch(server) as lessons[name]:
            notebook = browser.run_lesson(page, lesson.name)
        if lesson == COURSE[0]:
            with watch(server) as dragged:
                drag(page, browser.explorers(notebook)[0], moves)
        page.evaluate(CLOSE_ALL)
        for file in hub.cached().keys() - filled:  # a real student could not have stored it
            file.unlink()
            missed.append(name)
        print(name, lessons[name], file=sys.stderr, flush=True)
    shared = usage([hub.process, *(one for one in hub.process.children() if one != server)])[0]

    by_memory = sorted(lessons, key=lambda name: lessons[name].peak)
    notable = [
        ("the least memory", by_memory[0]),
        ("the most memory", by_memory[-1]),
        ("the most CPU", max(lessons, key=lambda name: lessons[name].cpu)),
    ]
    typical = Cost(*map(median, zip(*(vars(c).values() for c in lessons.values()), strict=True)))
    idling = f"{login_cpu:.1f} s to log in, then {60 * idle.cpu / idle.wall:.1f} s a minute"
    rows = [("Idle, with no kernel", idle, idling)]
    runs = {f"Run All with {what}: {name}": lessons[name] for what, name in notable}
    runs[f"Run All, the median of {len(lessons)} notebooks"] = typical
    rows += [(what, cost, f"{cost.cpu:.1f} s") for what, cost in runs.items()]
    each = dragged.cpu / moves
    rows += [("Dragging the first slider of 00", dragged, f"{1000 * each:.0f} ms a picture")]
    print("| One student | Peak MB | MB afterwards | CPU |\n|---|---|---|---|")
    for what, cost, cpu in rows:
        print(f"| {what} | {cost.peak:.0f} | {cost.after:.0f} | {cpu} |")

    peak, kernel = round(lessons[by_memory[-1]].peak), round(typical.after) - round(idle.after)
    student, run = peak + LEFT_OPEN * kernel, round(typical.cpu, 1)
    print(f"\n- The hub and its proxy take {shared:.0f} MB.")
    print(f"- A kernel left open holds {typical.after:.0f} − {idle.after:.0f} = {kernel} MB.")
    print(f"- A student needs {peak} + {LEFT_OPEN} × {kernel} = {student} MB.\n")
    print(f"| Students | Memory: n × {student} MB × {SPARE} + {SYSTEM_GB} GB", end=" | ")
    print(f"Cores for Run All: n × {run} s / {WAIT_SECONDS} s", end=" | ")
    print(f"Cores for sliders: n × {DRAGGING} |\n|---|---|---|---|")
    for n in CLASSES:
        needs = n * student * SPARE / 1000 + SYSTEM_GB, n * run / WAIT_SECONDS, n * DRAGGING
        print("| {} | {} GB | {} | {} |".format(n, *map(math.ceil, needs)))
    if missed:
        print("\nNot wholly in the shared cache:", *dict.fromkeys(missed), file=sys.stderr)


if __name__ == "__main__":
    if MISSING:
        sys.exit(f"This needs {MISSING}.")
    with tempfile.TemporaryDirectory() as folder, running_hub(Path(folder)) as started:
        measure(started)
