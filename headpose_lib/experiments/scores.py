"""What an experiment returns: one score for each picture, so that comparisons can be paired."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..datasets import Faces
from .evaluation import Estimate, mean_interval

Key = tuple[str, str]
"""A method and a setting, such as ``("GRAY+PCA", "500")``."""


@dataclass(frozen=True)
class Scores:
    """For each method and setting, a hit (1 or 0) or an error for each of ``faces``.

    A picture that a setting left out has NaN.
    """

    faces: Faces
    values: dict[Key, np.ndarray]
    seed: int = 0

    def __getitem__(self, key: Key) -> np.ndarray:
        return self.values[key]

    def interval(self, values: np.ndarray) -> Estimate:
        """The mean of some scores, or of their differences, with its 95% interval over people."""
        used = ~np.isnan(values)
        return mean_interval(values[used], self.faces.people[used], self.seed)

    def table(self) -> pd.DataFrame:
        """A row for each method and setting, with the mean and its interval."""
        rows = [(self.faces.name, *key, *self.interval(self[key])) for key in self.values]
        return pd.DataFrame(rows, columns=["data", "method", "setting", *Estimate._fields])


def worst_tenth(errors: np.ndarray) -> np.ndarray:
    """One number for each error, whose mean is the mean of the largest tenth of the errors.

    That mean is the 90th percentile plus the excess over it, and only a tenth have any excess.
    Written as a mean over all pictures, it gets intervals and paired differences like any other.
    """
    edge = np.quantile(errors, 0.9, method="inverted_cdf")
    return edge + 10 * np.maximum(errors - edge, 0)
