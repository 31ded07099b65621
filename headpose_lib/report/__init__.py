"""``headpose reproduce``: every figure and table of both papers, and one page that holds them."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from ..experiments import Study
from ..progress import progress
from . import folder
from .contents import SECTIONS
from .page import page

__all__ = ["write"]


def write(out: Path, data: str = "studio", seed: int = 0, n_jobs: int = -1) -> Path:
    """Run the experiments on ``data``, write the report into ``out``, and return its page."""
    # By name, the experiments come before the verdicts that need them all, so the bar moves evenly.
    items = sorted((item for part in SECTIONS for item in part.items), key=lambda item: item.name)
    names = [name for item in items for name in item.files]
    folder.check(out, [*names, folder.PAGE])
    study = Study(data, seed, n_jobs)
    with TemporaryDirectory() as scratch, threadpool_limits(1), warnings.catch_warnings():
        # A folder's name may be in a script that matplotlib's font lacks. The page still shows it.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        draft = Path(scratch)
        for subfolder in {Path(name).parent for name in names}:
            (draft / subfolder).mkdir()
        parts = {item.name: item.write(study, draft) for item in progress(items, "Reproducing")}
        (draft / folder.PAGE).write_text(page(study, parts), "utf-8", errors="replace")
        folder.publish(draft, out, names)
    return out / folder.PAGE
