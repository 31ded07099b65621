"""``headpose lab``: open a student's own copy of the course in JupyterLab."""

import os
from pathlib import Path

from jupyterlab.labapp import LabApp

from . import copy, server


def run(folder: Path, options: list[str]) -> None:
    """Copy the course to ``folder`` and serve it until the user stops JupyterLab."""
    copy.run(folder)
    arguments = [  # The token and the address stay at Jupyter's defaults.
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.jpserver_extensions={server.__name__}=True",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        *options,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)
