"""Faces with their poses: rendered in the studio, from Pointing'04, or from your own folder."""

from .faces import FIVE_YAWS, Faces
from .pointing04 import load_pointing04
from .reading import read_picture
from .rendered import studio_continuous, studio_even, studio_grid, studio_lighting

__all__ = [
    "FIVE_YAWS",
    "Faces",
    "load_pointing04",
    "read_picture",
    "studio_continuous",
    "studio_even",
    "studio_grid",
    "studio_lighting",
]
