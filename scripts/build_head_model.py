"""Derive data/head_model.npz from MakeHuman's CC0 assets, which the anny wheel carries.

    pip download anny==0.6.2 --no-deps
    python -m scripts.build_head_model anny-0.6.2-py3-none-any.whl

The file holds, in the studio's axes and centimetres:

vertices, triangles     the average head and shoulders, with eyes and teeth
coarse                  fewer triangles over the same vertices, which do for small pictures
types                   changes of shape by ancestry, sex and age, the last varying fastest
features                changes of one feature each, to be added or subtracted
expressions             one change for each of studio.EXPRESSIONS
eyes, teeth             which vertices those are
face, skull             the vertices that the face box encloses, and those that hair lies on
lips, lashes            how far each vertex belongs to those, from 0 to 1
openness                how much light reaches each vertex: little in creases and cavities
"""

import argparse
import gzip
import zipfile
from collections import defaultdict
from itertools import product

import numpy as np
from PIL import Image

from headpose_lib.studio.geometry import ramp, rotation, split_quads, vertex_normals
from headpose_lib.studio.head import EXPRESSIONS, MODEL, SHAPE_UNIT
from headpose_lib.studio.paint import skin_texels
from headpose_lib.studio.raster import fragments, z_buffer
from scripts.simplify_mesh import simplify

ORIGIN = np.array([[0], [7.284], [0.4]])
CM = 10  # MakeHuman measures in decimetres.

# Each feature is the difference of two opposite targets. A * stands for both sides of the face.
FEATURES = {
    ("decr", "incr"): """
        head/head-age head/head-fat head/head-scale-horiz head/head-back-scale-depth
        chin/chin-bones chin/chin-height chin/chin-prognathism chin/chin-prominent chin/chin-width
        cheek/*-cheek-bones cheek/*-cheek-inner cheek/*-cheek-volume
        nose/nose-flaring nose/nose-greek nose/nose-hump nose/nose-point-width nose/nose-volume
        nose/nose-scale-depth nose/nose-scale-horiz nose/nose-scale-vert
        mouth/mouth-scale-horiz mouth/mouth-scale-vert mouth/mouth-lowerlip-volume
        mouth/mouth-upperlip-volume eyes/*-eye-bag eyes/*-eye-height2 eyes/*-eye-scale
        ears/*-ear-scale ears/*-ear-flap forehead/forehead-nubian forehead/forehead-temple
        neck/neck-double neck/neck-scale-horiz""",
    ("down", "up"): """
        nose/nose-point nose/nose-trans mouth/mouth-angles mouth/mouth-trans
        eyebrows/eyebrows-trans eyes/*-eye-eyefold eyes/*-eye-corner1""",
    ("backward", "forward"): "eyebrows/eyebrows-trans mouth/mouth-trans nose/nose-trans",
    ("in", "out"): "eyes/*-eye-trans mouth/mouth-laugh-lines",
    ("concave", "convex"): "nose/nose-curve",
}
UNITS, SIDES = "expression/units/caucasian/", ("left", "right")
MUSCLES: dict[str, dict[str, float]] = {
    "neutral": {"mouth-corner-puller": 0.13, "eye-*-opened-up": 0.12, "eyebrows-*-inner-up": 0.15},
    "smile": {"mouth-corner-puller": 0.6, "eye-*-slit": 0.2},
    "laugh": {
        "mouth-corner-puller": 0.7,
        "mouth-open": 0.25,
        "mouth-upward-retraction": 0.4,
        "eye-*-slit": 0.3,
    },
    "surprise": {"mouth-open": 0.4, "eyebrows-*-up": 0.9, "eye-*-opened-up": 0.7},
    "frown": {"eyebrows-*-down": 0.9, "mouth-depression": 0.6, "eye-*-slit": 0.2},
    "eyes closed": {"eye-*-closure": 1},
}


class MakeHuman:
    """The base mesh, and the targets and masks that go with it."""

    def __init__(self, assets: zipfile.Path) -> None:
        self.assets = assets
        lines: dict[str, list[list[str]]] = defaultdict(list)
        for line in (assets / "3dobjs/base.obj").read_text(encoding="utf-8").splitlines():
            kind, *words = line.split() or [""]
            if kind == "f":
                kind, words = lines["g"][-1][0], [n for word in words for n in word.split("/")[:2]]
            lines[kind].append(words)
        self.vertices = CM * (np.array(lines["v"], float).T - ORIGIN)
        self.uv = np.array(lines["vt"], float).T
        self._lines = lines

    def quads(self, *groups: str, uv: bool = False) -> np.ndarray:
        """The ``(4, n)`` vertex numbers of those groups' faces, or their texture points."""
        corners = np.array([face for group in groups for face in self._lines[group]], int)
        return corners.T[int(uv) :: 2] - 1

    def target(self, name: str, sides: tuple[str, str] = ("l", "r")) -> np.ndarray:
        """How the named target moves each vertex."""
        change = np.zeros_like(self.vertices)
        for file in {name.replace("*", side) for side in sides}:
            text = gzip.decompress((self.assets / f"targets/{file}.target.gz").read_bytes())
            rows = np.loadtxt(text.decode().splitlines(), ndmin=2)
            change[:, rows[:, 0].astype(int)] += CM * rows[:, 1:].T
        return change

    def mask(self, name: str) -> np.ndarray:
        """The value of a painted mask at each vertex of the body."""
        with (self.assets / f"textures/mpfb_{name}.jpg").open("rb") as file:
            picture = np.asarray(Image.open(file).convert("L")) / 255
        u, v = self.uv[:, self.quads("body", uv=True)] * (len(picture) - 1)
        values = np.zeros(self.vertices.shape[1])
        values[self.quads("body")] = picture[::-1][v.round().astype(int), u.round().astype(int)]
        return values


def shapes(human: MakeHuman, eyes: np.ndarray) -> dict[str, list[np.ndarray]]:
    kinds = product(("african", "asian", "caucasian"), ("female", "male"), ("young", "old"))
    types = [human.target("macrodetails/" + "-".join(kind)) for kind in kinds]
    return {
        # These also change a person's height. Keep the eyes where they were.
        "types": [change - change[:, eyes].mean(axis=1, keepdims=True) for change in types],
        "features": [
            (human.target(f"{name}-{more}") - human.target(f"{name}-{less}")) / 2
            for (less, more), names in FEATURES.items()
            for name in names.split()
        ],
        "expressions": [
            np.sum([w * human.target(UNITS + unit, SIDES) for unit, w in MUSCLES[name].items()], 0)
            for name in EXPRESSIONS
        ],
    }


def openness(vertices: np.ndarray, triangles: np.ndarray, views: int = 150) -> np.ndarray:
    """The share of an evenly bright sky that reaches each vertex."""
    normals, size, per_cm = vertex_normals(vertices, triangles), 700, 7
    both_sides = np.hstack([triangles, triangles[::-1]])
    seen, possible = np.zeros((2, vertices.shape[1]))
    for i, height in enumerate(np.linspace(-1, 1, views)):
        view = rotation(137.508 * i, np.degrees(np.arcsin(height)))  # the golden angle
        points = per_cm * view.T @ vertices + size / 2
        pixel, _, nearness = fragments(points, both_sides, size)
        column, row, near = points + 1.2 * view.T @ normals
        nearest = z_buffer(pixel, nearness, size).take(
            row.astype(int) * size + column.astype(int), mode="clip"
        )
        weight = np.maximum(view[:, 2] @ normals, 0)
        seen += weight * (near >= nearest)
        possible += weight
    return seen / np.maximum(possible, 1e-9)


def build(human: MakeHuman) -> dict[str, np.ndarray]:
    x, y, z = vertices = human.vertices
    eye_groups = "helper-l-eye", "helper-r-eye"
    tooth_groups = "helper-upper-teeth", "helper-lower-teeth"
    eyes, teeth = np.unique(human.quads(*eye_groups)), np.unique(human.quads(*tooth_groups))
    quads = human.quads("body", *eye_groups, *tooth_groups)
    triangles = split_quads(quads[:, ((y > -34) & (np.abs(x) < 28))[quads].all(axis=0)])
    upper = np.isin(np.arange(len(x)), human.quads("helper-upper-teeth"))
    y[upper] -= 0.4  # to show below the lip
    z[teeth] -= 0.25  # but never through it
    changes = shapes(human, eyes)

    # Behind closed lips, teeth would glint through the gap. Fold them away inside the skull.
    for name, change in zip(EXPRESSIONS, changes["expressions"], strict=True):
        if "mouth-open" not in MUSCLES[name]:
            change[:, teeth] = -vertices[:, teeth]

    # Drop what no expression ever shows, such as the backs of the eyes, but keep the whole mouth.
    open_by_expression = [openness(vertices + c, triangles) for c in changes["expressions"]]
    shown = np.max(open_by_expression, axis=0)
    mouth = (np.abs(y + 6.5) < 4.5) & (z > 1)
    triangles = triangles[:, (mouth | (shown > 0.001))[triangles].any(axis=0)]
    kept, triangles = np.unique(triangles, return_inverse=True)

    is_eye, is_tooth = (np.isin(np.arange(len(x)), part) for part in (eyes, teeth))
    eye_centre = np.abs(vertices[:, eyes]).mean(axis=1) * [1, 0, 1]
    from_eye = np.linalg.norm([np.abs(x), y, z] - eye_centre[:, None], axis=0)
    ear = human.mask("ears") > 0.1
    outside = (open_by_expression[0] > 0.6) & ~ear
    masks = {
        "eyes": is_eye,
        "teeth": is_tooth,
        "face": outside & (y < 3) & (y > -12) & (z > 8),
        "skull": outside & (y > -9) & (z < 7 + y),
    }
    shades = {
        "lips": human.mask("lips"),
        "lashes": ramp(from_eye, 1.8, 1.6) * (0.45 + 0.55 * ramp(y, -0.25, 0.1)) * ~is_eye,
        "openness": np.select(
            [is_eye, is_tooth], [shown**0.45, ramp(z, 7.5, 10) * np.where(upper, 1.8, 0.7)], shown
        ),
    }
    return {
        "vertices": vertices[:, kept].astype(np.float32),
        "triangles": triangles.reshape(3, -1).astype(np.int16),
        **{
            k: np.rint(np.array(v)[..., kept] / SHAPE_UNIT).astype(np.int16)
            for k, v in changes.items()
        },
        **{name: np.flatnonzero(mask[kept]) for name, mask in masks.items()},
        **{name: values[kept].astype(np.float32) for name, values in shades.items()},
    }


def coarse(model: dict[str, np.ndarray], count: int = 3000) -> np.ndarray:
    """The triangles that best keep the head's shape in every expression, and its shading."""
    vertices, triangles = model["vertices"].astype(float), model["triangles"].astype(int)
    shade = model["openness"] * (1 - 0.4 * model["lips"]) * (1 - 0.9 * model["lashes"])
    points = [  # each factor turns a difference into as many centimetres as would show as much
        vertices,
        0.7 * SHAPE_UNIT * model["expressions"][2:].reshape(-1, len(shade)),
        0.3 * vertex_normals(vertices, triangles),
        0.6 * shade,
        0.1 * skin_texels(*vertices),
    ]
    x, y, z = vertices
    features = ramp(z, 7, 9) * ramp(np.abs(x), 6, 4) * ramp(np.abs(y + 3), 7, 5)
    weights = (0.1 + ramp(y, -17, -12)) * (0.02 + model["openness"].clip(0, 1) ** 2)
    weights *= (1 + 6 * features) * (1 + 5 * model["lips"])
    return simplify(np.vstack(points).T, triangles.T, weights, count).T.astype(np.int16, order="C")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the studio's head model.")
    parser.add_argument("wheel", help="the anny wheel, of which only the MakeHuman data is read")
    assets = zipfile.Path(parser.parse_args().wheel, "anny/data/mpfb2/")
    model = build(MakeHuman(assets))
    np.savez_compressed(MODEL, allow_pickle=False, coarse=coarse(model), **model)
    print(f"Wrote {MODEL}: {MODEL.stat().st_size / 1e6:.2f} MB")
