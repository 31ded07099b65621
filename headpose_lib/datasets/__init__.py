"""Faces with their poses: rendered in the studio, from Pointing'04, or from your own folder."""

from .faces import FIVE_YAWS, Faces

__all__ = ["FIVE_YAWS", "Faces"]
