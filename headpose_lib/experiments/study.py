"""Every experiment of the reproduction, joined to its data."""

from functools import cached_property
from pathlib import Path

from ..features import KERNELS, NORMS
from .material import Material
from .paper_a import COMPONENTS, METHODS, PaperA
from .paper_b import HeldOut, PaperB
from .scores import Scores


class Study:
    """Both papers' experiments. Each runs when it is first asked for, and only once (lesson 08).

    ``data``, ``seed`` and ``people`` are as in `Material`; ``n_jobs`` is the number of cores.
    """

    def __init__(
        self,
        data: str | Path = "studio",
        seed: int = 0,
        n_jobs: int = -1,
        people: int | None = None,
    ):
        self.seed, self.material = seed, Material(data, seed, people)
        self._a, self._b = PaperA(seed, n_jobs), PaperB(seed, n_jobs)

    @cached_property
    def five_yaws(self) -> Scores:
        return self._a.methods(self.material.five_yaws)

    @cached_property
    def harsh_light(self) -> Scores:
        return self._a.methods(self.material.harsh_light)

    @cached_property
    def resolution(self) -> Scores:
        return self._a.compression(self.material.sharp)

    @cached_property
    def jpeg(self) -> Scores:
        return self._a.compression(self.material.sharp, jpeg=True)

    @cached_property
    def sample_sizes(self) -> Scores:
        return self._a.sample_sizes(self.material.harsh_light)

    @cached_property
    def kernels(self) -> Scores:
        return self._a.vary(self.material.for_variants, "features__kernel", KERNELS)

    @cached_property
    def overlaps(self) -> Scores:
        return self._a.vary(self.material.for_variants, "features__overlap", [0, 0.5, 1])

    @cached_property
    def norms(self) -> Scores:
        return self._a.vary(self.material.for_variants, "features__norm", NORMS)

    @cached_property
    def components(self) -> Scores:
        return self._a.vary(self.material.for_variants, "pca__n_components", COMPONENTS, METHODS)

    @cached_property
    def light(self) -> Scores:
        return self._a.light(*self.material.light_pair)

    @cached_property
    def roll(self) -> Scores:
        return self._a.roll(self.material.for_variants)

    @cached_property
    def scale(self) -> Scores:
        return self._a.scale(self.material.for_variants)

    @cached_property
    def expression(self) -> Scores:
        return self._a.expression(*self.material.expression_pair)

    @cached_property
    def unseen_people(self) -> HeldOut:
        return self._b.unseen_people(self.material.any_grid)

    @cached_property
    def on_paper_grid(self) -> HeldOut:
        """`unseen_people` for what needs the paper's own grid: its table and its orders."""
        if self.material.paper_grid is self.material.any_grid:
            return self.unseen_people
        return self._b.unseen_people(self.material.paper_grid)

    @cached_property
    def unseen_yaws(self) -> HeldOut:
        return self._b.unseen_yaws(self.material.between)

    @cached_property
    def label_noise(self) -> Scores:
        return self._b.label_noise(self.material.any_grid)
