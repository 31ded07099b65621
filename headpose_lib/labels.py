"""Poses as yaw, pitch and roll, grids of them, and label distributions over those (lesson 05)."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .checks import check_positive

STEP = 15.0  # the paper's finest step between poses, in degrees
_NAMES = "yaw|^pan", "pitch|tilt", "roll"


def as_angles(poses: ArrayLike) -> np.ndarray:
    """Return any poses as ``(n, angles)`` floats. A flat array holds one angle for each picture."""
    columns = [str(name).lower() for name in getattr(poses, "columns", [])]
    order = [k for column in columns for k, name in enumerate(_NAMES) if re.search(name, column)]
    if order != sorted(order):
        raise ValueError(f"Angles go in the order yaw, pitch, roll (pan, tilt), got {columns}.")
    array = np.asarray(poses, dtype=float)
    if array.size == 0 or array.ndim not in (1, 2) or array[0].size > 3:
        raise ValueError(f"The poses are empty, or not 1 to 3 angles a row: shape {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError("The poses contain NaN or infinity.")
    return array.reshape(len(array), -1)


def as_poses(poses: ArrayLike) -> np.ndarray:
    """Like ``as_angles`` for a data set's labels: they must be degrees, 0 facing the camera."""
    array = as_angles(poses)
    low, high, furthest = array.min(), array.max(), np.abs(array).max(axis=0)
    if len(array) > 1 and low > -3.15 and high < 6.3 and (array % 1).any():
        raise ValueError(f"Angles from {low:g} to {high:g} look like radians. Use np.degrees.")
    if furthest.max() > 180:
        raise ValueError("An angle is beyond ±180°. From 0 to 360, use (angle + 180) % 360 - 180.")
    if ((np.abs(array.mean(axis=0)) > 70) & (furthest > 100)).any():
        raise ValueError("An angle seems to run from 0 to 180. Subtract 90: 0° faces the camera.")
    return array


@dataclass(frozen=True, eq=False)
class Grid:
    """The poses that a model can name: every combination of the ``axes``, plus the ``poles``.

    ``axes`` holds the rising values of each angle, as ``(yaws, pitches)``. ``poles`` holds the
    pitches at which yaw 0 is the only pose, as for ±90° in Pointing'04.
    """

    axes: tuple[np.ndarray, ...]
    poles: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        axes = tuple(np.asarray(axis, dtype=float) for axis in self.axes)
        if not all(axis.ndim == 1 and axis.size and (np.diff(axis) > 0).all() for axis in axes):
            raise ValueError("Each axis of a grid must be a row of rising angles.")
        object.__setattr__(self, "axes", axes)
        if len(self) > 10_000:
            raise ValueError(f"A grid of {len(self):,} poses is over the limit of 10,000.")

    @classmethod
    def from_poses(cls, poses: ArrayLike) -> Self:
        """A grid for the poses, with poles if they have any.

        Each angle gets a line every 15°, a step that is halved until there are five lines, unless
        its values are already a step or more apart and so are the lines themselves.
        """
        poses, poles = as_poses(poses).round(3), list[float]()
        for pitch in (-90.0, 90.0) if poses.shape[1] == 2 else ():
            there = poses[:, 1] == pitch
            if there.any() and not poses[there, 0].any() and poses[~there, 0].any():
                poses, poles = poses[~there], [*poles, pitch]
        return cls(tuple(_lines(angles) for angles in poses.T), tuple(poles))

    def __len__(self) -> int:
        return int(np.prod([len(axis) for axis in self.axes])) + len(self.poles)

    def __repr__(self) -> str:
        names = zip(self.axes, ("yaws", "pitches", "rolls"), strict=False)
        sides = " x ".join(f"{len(axis)} {name}" for axis, name in names)
        poles = f" + {len(self.poles)} poles" if self.poles else ""
        return f"Grid of {len(self)} poses: {sides}{poles}"

    @cached_property
    def points(self) -> np.ndarray:
        """Every pose, ``(len(grid), angles)``. Yaw changes fastest, and the poles come last."""
        crossings = [point[::-1] for point in product(*self.sheet_axes)]
        return np.array(crossings + [(0.0, pitch) for pitch in self.poles])

    @property
    def steps(self) -> np.ndarray:
        """The finest step along each axis."""
        return np.array([np.diff(axis).min() if len(axis) > 1 else STEP for axis in self.axes])

    @property
    def sheet_axes(self) -> tuple[np.ndarray, ...]:
        """The axes in the order of a sheet's rows and columns: ``(pitches, yaws)``."""
        return self.axes[::-1]

    def check(self, values: ArrayLike) -> None:
        """Require one value for each of the grid's poses, along the last axis."""
        if np.shape(values)[-1:] != (len(self),):
            raise ValueError(f"Values of shape {np.shape(values)} do not belong to this {self}.")

    def sheets(self, values: np.ndarray) -> np.ndarray:
        """Fold ``(..., len(grid))`` values into ``(..., pitches, yaws)``, leaving out the poles."""
        self.check(values)
        shape = [len(axis) for axis in self.sheet_axes]
        return values[..., : len(self) - len(self.poles)].reshape(*values.shape[:-1], *shape)


def _lines(angles: np.ndarray) -> np.ndarray:
    """The grid lines for one angle. A few strays beyond ±90°, under one in twenty, get none."""
    in_front = np.abs(angles) <= 90
    values, step = np.unique(angles[in_front] if in_front.mean() > 0.95 else angles), STEP
    while (np.diff(values) < 0.99 * step).any():
        lines = step * np.arange(np.floor(values[0] / step), np.ceil(values[-1] / step) + 1)
        if len(lines) >= 5:
            return lines
        step /= 2
    return values


PAPER_GRID = Grid((np.arange(-90, 91, 15), np.array([-60, -30, -15, 0, 15, 30, 60])), (-90.0, 90.0))
"""The 93 poses of Pointing'04 and paper B."""


def gaussian_mld(poses: ArrayLike, grid: Grid = PAPER_GRID, tau: ArrayLike = STEP) -> np.ndarray:
    """Spread each of ``(n, angles)`` poses over the grid: ``(n, len(grid))``, rows summing to 1.

    ``tau`` is the Gaussian's width in degrees, one for all angles or one each. A tiny ``tau`` gives
    hard labels. On a grid of several angles, one pose ``(yaw, pitch)`` gives one distribution.
    """
    check_positive("tau", tau)
    if np.ndim(poses) == 1 and len(grid.axes) > 1:
        return gaussian_mld(np.atleast_2d(poses), grid, tau)[0]
    poses, n_angles = as_angles(poses), len(grid.axes)
    if poses.shape[1] != n_angles or np.size(tau) not in (1, n_angles):
        raise ValueError(f"The poses and tau must have the grid's {n_angles} angles.")
    columns = zip(poses.T, grid.points.T, np.broadcast_to(tau, n_angles), strict=True)
    squares = sum(((y - truth[:, None]) / t) ** 2 for truth, y, t in columns)
    return scipy.special.softmax(-squares / 2, axis=1)


def most_likely(distributions: np.ndarray, grid: Grid = PAPER_GRID) -> np.ndarray:
    """The grid pose with the largest value: paper B's discrete estimate."""
    grid.check(distributions)
    return grid.points[np.argmax(distributions, axis=-1)]


def match(outputs: np.ndarray, grid: Grid = PAPER_GRID, tau: ArrayLike = STEP) -> np.ndarray:
    """How well each of ``(n, len(grid))`` outputs matches the ideal distribution of each grid pose.

    It is the output's component along that ideal, scaled so that a perfect match is about 1.
    """
    grid.check(outputs)
    ideals = gaussian_mld(grid.points, grid, tau)
    lengths = np.linalg.norm(ideals, axis=1)
    return outputs @ ideals.T / (lengths * np.median(lengths))


def local_peak(values: np.ndarray, grid: Grid = PAPER_GRID) -> np.ndarray:
    """The top of a parabola through the largest of each row and its neighbours, along each axis."""
    sheets, rows = grid.sheets(values), np.arange(len(values))
    best = np.unravel_index(sheets.reshape(len(rows), -1).argmax(axis=1), sheets.shape[1:])
    peaks = most_likely(values, grid)
    for k, axis in enumerate(grid.sheet_axes):
        if len(axis) >= 3:
            three = best[k].clip(1, len(axis) - 2) + np.arange(-1, 2)[:, None]
            x, y = axis[three], sheets[(rows, *best[:k], three, *best[k + 1 :])]
            # A parabola's slope is a straight line, known halfway between each two points.
            rise, fall = np.diff(y, axis=0) / np.diff(x, axis=0)
            left, right = (x[1:] + x[:-1]) / 2
            hill = (rise > fall) & (values.argmax(axis=1) < sheets[0].size)  # a pole stays put
            top = left + (right - left) * rise / np.where(hill, rise - fall, 1)
            peaks[hill, -1 - k] = top.clip(x[0], x[2])[hill]
    return peaks
