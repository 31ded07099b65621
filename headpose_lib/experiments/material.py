"""Which faces each experiment gets: yours where they can support it, else a marked stand-in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import datasets
from ..datasets import Faces
from ..labels import PAPER_GRID, Grid
from ..pictures import CONTEXT
from . import paper_a, paper_b
from .evaluation import person_folds

MOST_PICTURES = 2000
"""Paper A's experiments draw at most this many pictures: twice what the paper used."""

_SHARP_SIZE = round(paper_a.FACE * CONTEXT)  # the crop around a face of 240 pixels
_SHARP_PIXELS = 64e6  # a loader reads a whole data set, and this many pixels take 256 MB


@dataclass(frozen=True, eq=False, repr=False)
class StandIn(Faces):
    """Rendered faces in place of data that cannot support an experiment, for a ``reason``."""

    reason: str = ""


class Material:
    """The data sets of a reproduction, each loaded when it is first used.

    Parameters
    ----------
    data : "studio", "pointing04" or a path
    seed : draws samples and folds; the rendered people are always the same
    people : render only this many people in each studio set, for a quick trial
    """

    def __init__(self, data: str | Path = "studio", seed: int = 0, people: int | None = None):
        self.data, self.seed = data, seed
        few: dict[str, Any] = {} if people is None else {"people": people}
        self._grid: Callable[..., Faces] = partial(datasets.studio_grid, **few)
        self._lighting: Callable[..., Faces] = partial(datasets.studio_lighting, **few)
        self._even: Callable[..., Faces] = partial(datasets.studio_even, **few)

    def _stand_in(self, faces: Faces, reason: str) -> Faces:
        if self.data == "studio":
            return faces
        return StandIn(**vars(replace(faces, name=f"Stand-in: {faces.name}")), reason=reason)

    def _sample(self, faces: Faces, most: int) -> Faces:
        return faces[np.sort(np.random.default_rng(self.seed).permutation(len(faces))[:most])]

    def _can_classify(self, faces: Faces) -> bool:
        """Whether every fold can learn two yaws, and the most components that are tried."""
        return len(set(faces.people)) > 1 and all(
            len(train) >= max(paper_a.COMPONENTS) and len(set(faces.yaw_classes[train])) > 1
            for train, _ in person_folds(faces.people, paper_a.FOLDS, self.seed)
        )

    @cached_property
    def own(self) -> Faces:
        """All the faces that ``data`` names."""
        return datasets.load(self.data, studio=self._grid)

    @property
    def name(self) -> str:
        return "Studio (rendered)" if self.data == "studio" else self.own.name

    @cached_property
    def five_yaws(self) -> Faces:
        """Faces near paper A's five yaws."""
        faces = self._sample(self.own.five_yaws(), MOST_PICTURES)
        if self._can_classify(faces):
            return faces
        reason = "The data has too few people or pictures near paper A's five yaws."
        return self._stand_in(self._lighting(), reason)

    @cached_property
    def harsh_light(self) -> Faces:
        """Five yaws under a flash that moves, as in CMU PIE."""
        if "flash" in self.own.details and {45, 90} <= set(self.five_yaws.yaw_classes):
            return self.five_yaws
        return self._stand_in(self._lighting(), "The data records no changes of light.")

    @property
    def for_variants(self) -> Faces:
        """Where kernels, norms and so on are compared: in the studio, under harsh light."""
        return self.harsh_light if self.data == "studio" else self.five_yaws

    @cached_property
    def sharp(self) -> Faces:
        """At most 570 large faces near the five yaws, as in CVL."""
        if self.data != "studio" and not isinstance(self.five_yaws, StandIn):
            size = min(_SHARP_SIZE, max(64, int(np.sqrt(_SHARP_PIXELS / len(self.own)))))
            faces = self._sample(datasets.load(self.data, size=size).five_yaws(), 570)
            if self._can_classify(faces):
                return faces
        reason = "The data has too few people or pictures near paper A's five yaws."
        return self._stand_in(self._even(size=_SHARP_SIZE), reason)

    @cached_property
    def light_pair(self) -> tuple[Faces, Faces]:
        """The same heads in even and in harsh light."""
        reason = "The data does not show the same heads in even and in harsh light."
        return self._lighting(harshness=0), self._stand_in(self._lighting(), reason)

    @cached_property
    def expression_pair(self) -> tuple[Faces, Faces]:
        """The same heads, neutral and pulling faces."""
        reason = "The data does not show the same heads with and without an expression."
        return self._stand_in(self._even(), reason), self._even(expressions=True)

    @cached_property
    def paper_grid(self) -> Faces:
        """Faces of which everybody has all 91 poses of paper B's sheet, and no others but poles."""
        faces = self.own.without_poles()
        sheet = set(map(tuple, PAPER_GRID.points[:91]))
        people = np.unique(faces.people)
        if len(people) > 1 and all(
            set(map(tuple, faces.poses[faces.people == person])) == sheet for person in people
        ):
            return self.own
        return self._stand_in(self._grid(), "The data does not show everybody in paper B's poses.")

    @cached_property
    def any_grid(self) -> Faces:
        """Faces with enough yaws for a curve to have a peak."""
        faces = self.own.without_poles()
        if len(set(faces.people)) > 1 and len(Grid.from_poses(faces.poses).axes[0]) >= 3:
            return self.own
        return self._stand_in(self._grid(), "Paper B needs two people and three yaws.")

    @cached_property
    def between(self) -> Faces:
        """Faces both near multiples of 30° of yaw, and between those."""
        faces = self.own.without_poles()
        near, between, yaws = paper_b.split_yaws(faces)
        if len(yaws) >= 3 and between.any() and len(set(faces.people[near])) > 1:
            return self.own
        reason = "The data lacks people at yaws 30° apart, or pictures between those yaws."
        return self._stand_in(self._grid(), reason)
