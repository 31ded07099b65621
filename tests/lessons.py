"""What the tests of the lessons share."""

from headpose_lib.shipped import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))

SWEEP = """
import gc

from headpose_lib.explorers import Explorer

explorers = [thing for thing in gc.get_objects() if type(thing) is Explorer]
assert explorers, "this lesson has no explorer"
for explorer in explorers:
    explorer.sweep()
"""
