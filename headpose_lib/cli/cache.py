"""``headpose cache``: render the course's heads in advance, for a class that shares one cache."""

from .. import datasets
from . import folder


def run(pointing04: bool) -> None:
    """Fill the cache with all that the lessons, the builds and the assignments load."""
    folder.check_writable(datasets.cache.folder() / "any.npz")
    datasets.studio_even()
    datasets.studio_lighting()
    datasets.studio_lighting(harshness=0, people=15)
    datasets.studio_grid()
    datasets.studio_continuous(people=90)
    if pointing04:
        datasets.load_pointing04()
    print(f"Filled the cache in {datasets.cache.folder().resolve()}")
