"""nbgrader reads this when it is run in this folder. See docs/teaching.md.

After editing source/, renew the students' editions in release/ with:

    nbgrader generate_assignment "*" --force --no-db
"""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "headpose"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # your code here"}
c.ClearSolutions.text_stub = "*Your answer here.*"

# Seconds for one cell: enough to render a data set into an empty cache on a slow machine.
c.Execute.timeout = 180
# nbgrader gives no points for a test cell that writes to standard error, as a warning does.
c.Execute.extra_arguments = [
    "--HistoryManager.hist_file=:memory:",
    "--IPKernelApp.exec_lines=import warnings; warnings.simplefilter('ignore')",
]
