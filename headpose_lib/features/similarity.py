"""How alike rows of features are (lesson 09)."""

import numpy as np


def rbf(a: np.ndarray, b: np.ndarray, gamma: float, bb: np.ndarray | None = None) -> np.ndarray:
    """``exp(-gamma |a - b|²)`` for all pairs of rows. ``bb`` is each ``|b|²``, if known."""
    kernel = a @ b.T
    kernel *= 2 * gamma
    kernel -= gamma * np.vecdot(a, a)[:, None]
    kernel -= gamma * (np.vecdot(b, b) if bb is None else bb)
    return np.exp(kernel, out=kernel)
