"""Imports flow one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import headpose_lib

PACKAGE = Path(headpose_lib.__file__).parent
LAYERS = [
    {"binding", "checks", "chunks", "progress", "shipped"},
    {"pictures"},
    {"features"},
    {"labels", "polynomials"},
    {"models"},
    {"studio"},
    {"detection"},
    {"datasets"},
    {"experiments"},
    {"plots"},
    {"explorers", "exercises"},
    {"cli"},
]
LAYER = {name: depth for depth, names in enumerate(LAYERS) for name in names}
MODULES = [
    path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"
]


def imports(module):
    """The top-level name of everything that a module imports, without the package's own."""
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            above = module.parts[: -node.level] if getattr(node, "level", 0) else ()
            for alias in node.names:
                dotted = ".".join(filter(None, [*above, getattr(node, "module", ""), alias.name]))
                yield dotted.removeprefix("headpose_lib.").split(".")[0]


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_no_import_points_back(module):
    depth = LAYER[module.parts[0].removesuffix(".py")]
    layers = LAYER | {"matplotlib": LAYER["plots"], "ipywidgets": LAYER["explorers"]}
    assert [name for name in imports(module) if layers.get(name, 0) > depth] == []


@pytest.mark.parametrize(
    "code",
    [
        "from headpose_lib import datasets, explorers, features, plots; features.gradients",
        "import headpose_lib.cli.estimate",
    ],
)
def test_the_first_lessons_and_the_estimate_command_do_not_wait_for_slow_imports(code):
    listing = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    )
    assert not {b"sklearn", b"scipy.special", b"pooch"} & set(listing.split())
