"""Fewer triangles over the same vertices, after Garland and Heckbert (IEEE Visualization 1998).

A vertex is a point with many coordinates: where it is, and whatever else should stay smooth across
a triangle. One at a time, the vertex that is least missed slides into a neighbour.
"""

import heapq
from collections import Counter

import numpy as np


def quadrics(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """For each vertex a matrix Q, such that ``[p, 1] Q [p, 1]`` sums the squared distances of a
    point p from the planes of the triangles round that vertex, each weighted by its size.
    """
    count, length = points.shape
    sums = np.zeros((count, length + 1, length + 1))
    for corners in triangles:
        edges = points[corners[1:]] - points[corners[0]]
        plane, _ = np.linalg.qr(edges.T)
        away = np.eye(length) - plane @ plane.T
        away = np.column_stack([away, -away @ points[corners[0]]])
        sums[corners] += np.linalg.norm(np.cross(*edges[:, :3])) ** 0.5 * away.T @ away
    return sums


def _facing(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = points[triangles.T, :3]
    normals = np.cross(b - a, c - a)
    return normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12)


def simplify(
    points: np.ndarray, triangles: np.ndarray, weights: np.ndarray, count: int
) -> np.ndarray:
    """About ``count`` rows of triangles that stand for ``triangles``.

    ``points`` has a row for each vertex, which starts with x, y and z. ``weights`` says how much
    each vertex matters. The rim of an open mesh moves only along itself.
    """
    triangles, alive = triangles.copy(), np.ones(len(triangles), bool)
    errors = quadrics(points, triangles) * weights[:, None, None]
    extended = np.column_stack([points, np.ones(len(points))])
    around: list[set[int]] = [set() for _ in points]
    for row, corners in enumerate(triangles):
        for vertex in corners:
            around[vertex].add(row)

    def neighbours(vertex: int) -> Counter[int]:
        """Each neighbour, and how many triangles share the edge to it."""
        return Counter(v for row in around[vertex] for v in triangles[row].tolist() if v != vertex)

    def best_slide(vertex: int) -> tuple[float, int, int]:
        """The least cost of removing a vertex, that vertex, and where it would go."""
        edges, options = neighbours(vertex), [(np.inf, vertex, vertex)]
        rim = [other for other, sides in edges.items() if sides == 1]
        for other in rim or edges:
            kept = triangles[sorted(around[vertex] - around[other])]
            moved = np.where(kept == vertex, other, kept)
            folds = (np.vecdot(_facing(points, kept), _facing(points, moved)) < 0.3).any()
            pinches = len(edges.keys() & neighbours(other).keys()) > edges[other]
            if not folds and not pinches:
                cost = extended[other] @ errors[vertex] @ extended[other]
                if rim:  # the area that the mesh would lose
                    sides = points[rim[:2], :3] - points[vertex, :3]
                    cost += weights[vertex] * np.sum(np.cross(*sides) ** 2)
                options.append((cost, vertex, other))
        return min(options)

    current = [best_slide(vertex) for vertex in range(len(points))]
    waiting = sorted(current)
    while alive.sum() > count:
        _, vertex, other = slide = heapq.heappop(waiting)
        if slide is not current[vertex] or vertex == other:
            continue
        touched = list(neighbours(vertex))
        for row in around[vertex] & around[other]:
            alive[row] = False
            for corner in triangles[row]:
                around[corner].discard(row)
        for row in around[vertex]:
            triangles[row, triangles[row] == vertex] = other
        around[other] |= around[vertex]
        around[vertex] = set()
        errors[other] += errors[vertex]
        for near in {*touched, *neighbours(other)}:
            current[near] = best_slide(near)
            heapq.heappush(waiting, current[near])
    return triangles[alive]
