"""Fixtures that several test files share."""

import os
from collections import defaultdict

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell

from headpose_lib import datasets
from scripts.execute_notebooks import SWEEP

os.environ["TQDM_DISABLE"] = "1"  # for the lessons' kernels: saved notebooks hold no progress bars


@pytest.fixture(scope="session")
def pointing04():
    """The real Pointing'04 faces. Tests never download them."""
    if not os.environ.get("HEADPOSE_POINTING04"):
        pytest.skip("needs Pointing'04: set HEADPOSE_POINTING04 to its folder or archive")
    return datasets.load_pointing04()


def pytest_collection_modifyitems(items):
    """After each lesson's last cell, and in its kernel, move every control to its extremes."""
    last_cells = {item.parent: item for item in items if isinstance(item, IPyNbCell)}
    for lesson, last in last_cells.items():
        sweep = IPyNbCell.from_parent(
            lesson,
            name="every control's extremes",
            cell_num=last.cell_num + 1,
            cell=new_code_cell(SWEEP, execution_count=0),
            options=defaultdict(bool),
        )
        items.insert(items.index(last) + 1, sweep)
