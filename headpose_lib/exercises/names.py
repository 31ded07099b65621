"""Keep the names in a student's cells apart from the names that a lesson relies on."""

import builtins
import json
import re
import symtable
from difflib import SequenceMatcher
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell

from .. import shipped

_UNSET = object()


def keep_names_apart(lesson: str) -> None:
    """From now on, what a student names leaves the cells of ``lesson``, such as "02_hog", alone.

    If an exercise or an added cell sets ``blocks``, the student's cells see that value, and the
    lesson's cells still see their own. Editing one of the lesson's cells does change the lesson,
    and so does changing one of its arrays in place. Outside IPython this does nothing.
    """
    shell = get_ipython()
    if shell is None:
        return
    if "lesson_names" not in shell.meta:
        shell.meta.lesson_names = _Names(shell, _LessonCells(lesson))
    elif shell.meta.lesson_names.cells.lesson != lesson:
        shell.meta.lesson_names.cells = _LessonCells(lesson)


class _LessonCells:
    """Tells the lesson's cells, edited or not, from the exercises and the cells a student added."""

    def __init__(self, lesson: str):
        notebook = json.loads((shipped.NOTEBOOKS / f"{lesson}.ipynb").read_text(encoding="utf-8"))
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        texts = {cell["id"]: "".join(cell["source"]).strip() for cell in code}
        self.lesson = lesson
        self.texts = {key: text for key, text in texts.items() if ".check(" not in text}
        self.not_yet_run = set(self.texts)
        self.recognised: set[str] = set()
        self.editor_sends_our_ids = False

    def recognise(self, cell: ExecutionInfo) -> bool:
        """Whether a cell that is about to run is the lesson's.

        JupyterLab sends each cell's id. Other editors send ids of their own, or none, and there a
        cell is the lesson's if it is most like one that has not yet run.
        """
        text = (cell.raw_cell or "").strip()
        if ".check(" in text:
            return False
        if cell.cell_id in self.texts:
            self.editor_sends_our_ids = True
            return True
        if not self.editor_sends_our_ids:
            unedited = {key: 1.0 for key, original in self.texts.items() if original == text}
            likeness = unedited or {key: _likeness(text, one) for key, one in self.texts.items()}
            nearest = max(likeness, key=lambda key: (likeness[key], key in self.not_yet_run))
            if nearest in self.not_yet_run and likeness[nearest] > 0.6:
                self.not_yet_run.remove(nearest)
                self.recognised.add(cell.cell_id or text)
        return text in self.texts.values() or (cell.cell_id or text) in self.recognised


class _Names:
    """Where two values share a name, the student's is in place only while their own cell runs."""

    def __init__(self, shell: InteractiveShell, cells: _LessonCells):
        self.shell = shell
        self.cells = cells
        self.lessons_names: set[str] = set()
        self.students_values: dict[str, Any] = {}
        self.before: dict[str, Any] = {}
        # The set-up cell is running now. A magic such as %%capture runs one cell inside another.
        self.cells_running = 1
        self.in_students_cell = False
        self.set_up = False
        shell.events.register("pre_run_cell", self.start_cell)
        shell.events.register("post_run_cell", self.end_cell)

    def start_cell(self, cell: ExecutionInfo) -> None:
        self.cells_running += 1
        if self.cells_running == 1:
            self.before = dict(self.shell.user_ns)
            self.in_students_cell = not self.cells.recognise(cell)
            if self.in_students_cell:
                self.shell.user_ns.update(self.students_values)

    def end_cell(self, result: ExecutionResult | None) -> None:
        if self.cells_running == 0:  # IPython ends an empty cell without starting it
            return
        self.cells_running -= 1
        if self.cells_running > 0:
            return
        if self.in_students_cell:
            self._put_students_values_aside()
        elif result and result.info:
            self._note_lessons_names(result.info)
        self.before = {}

    def _changed(self) -> set[str]:
        now = self.shell.user_ns
        return {
            name
            for name in now.keys() | self.before.keys()
            if now.get(name, _UNSET) is not self.before.get(name, _UNSET)
            and not name.startswith("_")  # IPython's history
        }

    def _note_lessons_names(self, cell: ExecutionInfo) -> None:
        if not self.set_up:
            self.set_up = True
            self.cells.recognise(cell)
        # A cell can set a name to the very value that it had, so read the code as well.
        for name in self._changed() | _assigned(self.shell.transform_cell(cell.raw_cell or "")):
            self.lessons_names.add(name)
            self.students_values.pop(name, None)

    def _put_students_values_aside(self) -> None:
        now, earlier = self.shell.user_ns, self.students_values
        shared = self._changed() & (self.lessons_names | vars(builtins).keys())
        self.students_values = {name: now.pop(name) for name in shared if name in now}
        now.update({name: self.before[name] for name in shared if name in self.before})
        if clashes := sorted(
            name
            for name, value in self.students_values.items()
            if name in self.lessons_names and value is not earlier.get(name, _UNSET)
        ):
            print(
                f"Your cells now use your {', '.join(clashes)}; the lesson keeps its own. "
                "To change the lesson's, edit the lesson's cell."
            )


def _likeness(one: str, other: str) -> float:
    """The share of their words and signs that two pieces of code have in common."""
    first, second = (re.findall(r"\w+|\S", code) for code in (one, other))
    if len(first) > 3 * len(second):  # pasted data, say, which would be slow to compare
        return 0
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def _assigned(code: str) -> set[str]:
    try:
        names = symtable.symtable(code, "cell", "exec").get_symbols()
    except SyntaxError:
        return set()
    return {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
