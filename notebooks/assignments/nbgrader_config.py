"""nbgrader reads this when it is run in this folder. See docs/assignments.md.

After editing source/, renew the students' editions in release/ with:

    nbgrader generate_assignment "*" --force --no-db
"""

import hashlib
import shutil
import sys
from pathlib import Path

import nbformat
from nbgrader import preprocessors
from nbgrader.api import Gradebook, MissingEntry

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "headpose"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # your code here"}
c.ClearSolutions.text_stub = "*Your answer here.*"

# Seconds for one cell: enough to render a data set into an empty cache on a slow machine.
c.Execute.timeout = 180
# nbgrader gives no points for a test cell that writes to standard error, as tqdm and warnings do.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "^"


class DemoteCopies(preprocessors.NbGraderPreprocessor):
    """Make plain cells of those that a student duplicated, or pasted from another assignment.

    nbgrader takes their ids away, and would then stop the whole run at what is left of them.
    """

    def preprocess_cell(self, cell, resources, index):
        if "grade_id" not in cell.metadata.get("nbgrader", {}):
            cell.metadata.pop("nbgrader", None)
        return cell, resources


c.Autograde.sanitize_preprocessors = [
    preprocessors.ClearOutput,
    preprocessors.DeduplicateIds,
    preprocessors.OverwriteKernelspec,
    preprocessors.OverwriteCells,
    DemoteCopies,
]


def start_a_replacement_afresh(student, notebooks, **_):
    """If a student's text differs from what was graded, set the old marks and feedback aside."""
    folder = Path(notebooks[0]).parent
    course, who, assignment = folder.parents[2], folder.parent.name, folder.name
    text = [cell.source for file in notebooks for cell in nbformat.read(file, 4).cells]
    checksum = hashlib.sha256(ascii(text).encode()).hexdigest()
    history = course / "history" / who / assignment
    graded = history / "checksum"
    # Version 0.1 kept no checksum. There, naming the student meant a replacement.
    if graded.read_text() != checksum if graded.exists() else student == who:
        set_aside(course, who, assignment, history / str(len(list(history.glob("*/"))) + 1))
    history.mkdir(parents=True, exist_ok=True)
    graded.write_text(checksum)


def set_aside(course, student, assignment, kept):
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "headpose") as book:
        try:
            submission = book.find_submission(assignment, student)
        except MissingEntry:
            return
        kept.mkdir(parents=True)
        shutil.copy(course / "gradebook.db", kept)
        if (feedback := course / "feedback" / student / assignment).exists():
            feedback.rename(kept / "feedback")
        for notebook in submission.notebooks:
            for grade in notebook.grades:
                grade.auto_score = grade.manual_score = grade.extra_credit = None
                grade.needs_manual_grade = True
            for comment in notebook.comments:
                comment.manual_comment = None
        book.db.commit()
    print(f"Mark {student} again. The old marks and feedback are in {kept}", file=sys.stderr)


c.Autograde.pre_convert_hook = start_a_replacement_afresh
