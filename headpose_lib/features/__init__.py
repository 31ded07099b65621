"""Descriptors of a face, and each stage of them. Stages take one picture or a whole batch.

Paper A's HOG is ``equalise``, ``gradients``, ``cell_histograms``, ``group_blocks`` and
``normalise``, in that order (lessons 01 and 02). Paper B uses Felzenszwalb's (lesson 05).
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .felzenszwalb import felzenszwalb_cells
from .filters import KERNELS, equalise, gradients, kernel_pair, polar
from .histograms import NORMS, bin_centres, cell_histograms, group_blocks, normalise, spread_blocks

if TYPE_CHECKING:
    from .descriptors import BlockHOG, Descriptor, FelzenszwalbHOG, Pixels, SteadyHOG
_DESCRIPTORS = "BlockHOG", "Descriptor", "FelzenszwalbHOG", "Pixels", "SteadyHOG"


def __getattr__(name: str) -> Any:
    """Load the descriptors on first use, as scikit-learn takes a second or more to import."""
    if name not in _DESCRIPTORS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".descriptors", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *_DESCRIPTORS]
