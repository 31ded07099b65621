"""Scores as tables, with the published figures beside the measured ones."""

from collections import Counter

import numpy as np
import pandas as pd

from ..polynomials import choose_orders, criterion_map
from . import published
from .paper_b import ANGLES, DISCRETE, PAPER, HeldOut, both_angles
from .scores import Scores, worst_tenth

UNSELECTED = "one person: the paper's 13 poses"


def beside_published(scores: Scores, number: int) -> pd.DataFrame:
    """Paper A's table 1 or 2, followed by ours."""
    theirs = published.accuracies(number).reset_index().melt("method", var_name="setting")
    theirs.insert(0, "data", {1: "Published: CVL", 2: "Published: CMU PIE"}[number])
    return pd.concat([theirs, scores.table()], ignore_index=True)


def error_sizes(errors: Scores) -> pd.DataFrame:
    """The mean, the root mean square and the mean of the worst tenth, in degrees."""
    tables = []
    for name, score in ("mean", np.abs), ("RMS", np.square), ("worst tenth", worst_tenth):
        values = {(m, f"{angle}, {name}"): score(e) for (m, angle), e in errors.values.items()}
        tables.append(Scores(errors.faces, values, errors.seed).table())
    tables[1][["value", "low", "high"]] **= 0.5
    return pd.concat(tables, ignore_index=True)


def errors_by_pose(held_out: HeldOut) -> pd.DataFrame:
    """Each method's error, averaged over both angles and over the pictures nearest a grid pose."""
    faces, errors = held_out.faces, held_out.errors
    table = pd.DataFrame({name: both_angles(errors, name) for name in held_out.estimates})
    for angle, true, axis in zip(ANGLES, faces.poses.T, held_out.grid.axes, strict=True):
        table[angle] = axis[np.abs(true[:, None] - axis).argmin(axis=1)]
    groups = table.assign(data=faces.name).groupby(["data", *ANGLES])
    return groups.mean().assign(pictures=groups.size()).reset_index()


def criterion_table(held_out: HeldOut) -> pd.DataFrame:
    """AIC and AICc of the first fold's θ at all orders. They are NaN where undefined."""
    theta, axes = held_out.fits[0].theta, held_out.grid.sheet_axes
    p, q = np.indices(theta.shape[1:]).reshape(2, -1) + 1
    maps = {name: criterion_map(theta, axes, name.lower()).ravel() for name in ("AIC", "AICc")}
    table = pd.DataFrame({"data": held_out.faces.name, "p": p, "q": q, **maps})
    return table.replace(np.inf, np.nan)


def chosen_orders(held_out: HeldOut) -> pd.DataFrame:
    """The orders that each criterion picks, and in how many folds."""
    rows = [
        (held_out.faces.name, name, *orders, folds)
        for name in ("AIC", "AICc")
        for orders, folds in Counter(
            choose_orders(fit.theta, held_out.grid.sheet_axes, name.lower())
            for fit in held_out.fits
        ).most_common()
    ]
    return pd.DataFrame(rows, columns=["data", "criterion", "p", "q", "folds"])


def ranked(held_out: HeldOut) -> np.ndarray:
    """All row numbers, those that most favour the paper's continuous estimate first."""
    errors = held_out.errors
    return np.argsort(both_angles(errors, PAPER) - both_angles(errors, DISCRETE), kind="stable")


def selections(held_out: HeldOut) -> dict[str, np.ndarray]:
    """Ways to fill a table, as row numbers. The one person is the first to be left out."""
    faces, everybody = held_out.faces, ranked(held_out)
    best_first = everybody[faces.people[everybody] == faces.people[0]]
    own = np.sort(best_first)
    poses = published.thirteen_rows()[["true yaw", "true pitch"]].to_numpy()
    first_at_pose = (faces.poses[own] == poses[:, None]).all(axis=2).argmax(axis=1)
    return {
        UNSELECTED: own[first_at_pose],
        "one person: 13 that favour continuous": best_first[:13],
        "one person: 13 that favour discrete": best_first[-13:],
        "one person: all pictures": own,
        "everybody: 13 that favour continuous": everybody[:13],
    }


def pose_rows(held_out: HeldOut, rows: np.ndarray) -> pd.DataFrame:
    """True and estimated poses of some pictures, laid out as paper B's table 1."""
    faces = held_out.faces[rows]
    columns = {"data": faces.name, "person": faces.people.astype(str)}
    for name, poses in {"true": held_out.faces.poses, **held_out.estimates}.items():
        columns |= {f"{name} {angle}": poses[rows, k] for k, angle in enumerate(ANGLES)}
    return pd.DataFrame(columns)


def thirteen_poses(held_out: HeldOut) -> pd.DataFrame:
    """Paper B's table 1: our unselected estimates at its 13 poses, and the published ones."""
    ours = pose_rows(held_out, selections(held_out)[UNSELECTED])
    theirs = published.thirteen_rows().drop(columns=["true yaw", "true pitch"])
    return ours.join(theirs.add_prefix("published "))


def cherry_picking(held_out: HeldOut) -> pd.DataFrame:
    """The mean errors of the published rows, of each of `selections`, and of every test picture.

    Only the last has intervals: one person, or a handful of chosen rows, cannot give one.
    """
    theirs, errors, name = published.thirteen_rows(), held_out.errors, held_out.faces.name
    columns = {
        f"{kind} {angle}": (method, angle)
        for method, kind in ((DISCRETE, "discrete"), (PAPER, "continuous"))
        for angle in ANGLES
    }
    rows: list[tuple] = []
    no_interval = np.nan, np.nan
    for column, (method, angle) in columns.items():
        error = (theirs[column] - theirs[f"true {angle}"]).abs().mean()
        rows.append(("Published: Pointing'04", "the paper's 13 rows", column, error, *no_interval))
        for choice, chosen in selections(held_out).items():
            rows.append((name, choice, column, errors[method, angle][chosen].mean(), *no_interval))
        rows.append(
            (name, "everybody: all pictures", column, *errors.interval(errors[method, angle]))
        )
    return pd.DataFrame(rows, columns=["data", "method", "setting", "value", "low", "high"])


def wide(table: pd.DataFrame, digits: int) -> pd.DataFrame:
    """A table of scores for reading: a column for each setting, and "mean (low to high)" in it."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for row in table.itertuples():
        cells = rows.setdefault((row.data, row.method), {"data": row.data, "method": row.method})
        interval = "" if pd.isna(row.low) else f" ({row.low:.{digits}f} to {row.high:.{digits}f})"
        cells[str(row.setting)] = f"{row.value:.{digits}f}{interval}"
    return pd.DataFrame(rows.values()).fillna("")
