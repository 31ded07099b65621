"""Data sets rendered in the studio. A person is rendered once, and then read from the cache.

``faces.people`` holds the ``person`` numbers of `studio.render`. At their default sizes the sets
use numbers below 114 and from 1000 up, so people 114 to 999 are strangers to all of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from .. import pictures, studio
from ..checks import check_count
from ..chunks import map_on_cores
from ..labels import PAPER_GRID
from ..pictures import Box
from ..progress import progress
from ..studio import EXPRESSIONS, Light, Scene
from ..studio.camera import labelled_crops
from ..studio.head import MODEL
from ..studio.scene import check_number
from . import cache
from .faces import FIVE_YAWS, Faces

Shots = Iterator[tuple[Scene, Box]]
"""One person's pictures: each scene, and how its face box slips."""

EVEN_LIGHT = Light(azimuth=0, elevation=15, strength=0.45, ambient=0.75)
FLASHES = 6
GRID_POSES = sorted(PAPER_GRID.points.tolist(), key=lambda pose: pose[1])  # lowest pitch first
POSES_EACH = 20


def studio_lighting(
    *,
    harshness: float = 1,
    roll: float = 0,
    expressions: bool = False,
    people: int = 40,
    size: int = 64,
    seed: int = 0,
) -> Faces:
    """Five yaws in a dark room, each under six flashes from anywhere in front, after CMU PIE.

    People are numbered from 0, with 30 pictures each. Each of these changes one thing only:

    Parameters
    ----------
    harshness : from 0, even light, to 1, a bare flash
    roll : each head leans by a random angle of up to this many degrees either way
    expressions : whether people pull random faces
    """
    check_number("harshness", harshness, 0, 1)
    check_number("roll", roll, 0, 180)
    named: dict[float, str] = {0: "even light", 1: "harsh light"}
    name = named.get(harshness, f"light of harshness {harshness:g}")
    options = {"harshness": float(harshness), "roll": float(roll), "expressions": bool(expressions)}
    return _data_set(name, _flash_shots, people, size, seed, options)


def studio_even(
    *, roll: float = 0, expressions: bool = False, people: int = 114, size: int = 64, seed: int = 0
) -> Faces:
    """One evenly lit picture at each of five yaws, after the CVL database.

    People are numbered from 0. ``roll`` and ``expressions`` are as in `studio_lighting`.
    """
    check_number("roll", roll, 0, 180)
    options = {"roll": float(roll), "expressions": bool(expressions)}
    return _data_set("even light", _even_shots, people, size, seed, options)


def studio_grid(*, people: int = 15, size: int = 64, seed: int = 0) -> Faces:
    """Two series of the 93 poses of Pointing'04, each series under its own light.

    People are numbered from 0. ``details["series"]`` is 1 or 2.
    """
    faces = _data_set("pose grid", _grid_shots, people, size, seed, {})
    series = np.tile(np.repeat([1, 2], len(GRID_POSES)), people)
    return replace(faces, details={**faces.details, "series": series})


def studio_continuous(*, people: int = 250, size: int = 64, seed: int = 0) -> Faces:
    """Any yaw within ±90° and pitch within ±60°, as varied as ordinary photographs.

    Light, roll, expression, gaze, lens, background, blur, noise and face box differ in every
    picture. People are numbered from 1000, with 20 pictures each.
    """
    return _data_set("any pose", _everyday_shots, people, size, seed, {}, first=1000)


def _slip(random: np.random.RandomState, spread: float, shape: tuple[float, float] = (1, 1)) -> Box:
    """A face box of about this width and height, and off by about ``spread`` of the face."""
    across, down, wider, taller = spread * random.standard_normal(4).clip(-2.5, 2.5)
    width, height = shape[0] * (1 + wider), shape[1] * (1 + taller)
    return Box(across + (1 - width) / 2, down + (1 - height) / 2, width, height)


def _seated(random: np.random.RandomState, yaw: float, roll: float, expressions: bool) -> Scene:
    """A level head. It draws the same numbers whatever the options, so that sets pair up."""
    lean, expression = random.uniform(-1, 1), EXPRESSIONS[random.randint(len(EXPRESSIONS))]
    seed = random.randint(2**31 - 1)
    scene = Scene(yaw=yaw, roll=roll * lean, light=EVEN_LIGHT, shoulders=1, noise=0.006, seed=seed)
    return replace(scene, expression=expression) if expressions else scene


def _even_shots(random: np.random.RandomState, roll: float, expressions: bool) -> Shots:
    for yaw in FIVE_YAWS.tolist():
        yield _seated(random, yaw, roll, expressions), _slip(random, 0.025)


def _flash_shots(
    random: np.random.RandomState, harshness: float, roll: float, expressions: bool
) -> Shots:
    even = np.array(list(vars(EVEN_LIGHT).values()))
    for yaw in FIVE_YAWS.repeat(FLASHES).tolist():
        flash = random.uniform([-90, -10, 0.8, 0.01], [90, 45, 1.8, 0.05])
        light = Light(*(even + harshness * (flash - even)))
        scene = _seated(random, yaw, roll, expressions)
        yield replace(scene, light=light, background=0.3), _slip(random, 0.025)


def _grid_shots(random: np.random.RandomState) -> Shots:
    sittings = []
    for _ in range(2):
        light = Light(*random.uniform([-40, 10, 0.4, 0.5], [40, 45, 0.8, 0.8]))
        sittings.append(Scene(light=light, background=random.uniform(0.65, 0.85), noise=0.01))
    for sitting, (yaw, pitch) in product(sittings, GRID_POSES):
        scene = replace(sitting, yaw=yaw, pitch=pitch, seed=random.randint(2**31 - 1))
        yield scene, _slip(random, 0.035)


def _everyday_light(random: np.random.RandomState) -> Light:
    """Mostly a lamp on the ceiling of a bright room; else a window, a flash or the sun."""
    lamp, exposure = random.uniform(0.5, 0.95), random.lognormal(0.3, 0.5)
    strength, ambient = lamp * exposure, (1 - lamp) * exposure
    if random.rand() < 0.6:
        return Light(random.uniform(-180, 180), random.uniform(40, 90), strength, ambient + 0.2)
    return Light(random.normal(0, 60), random.uniform(-5, 60), strength, ambient)


def _everyday_shots(random: np.random.RandomState) -> Shots:
    for _ in range(POSES_EACH):
        plain, loose = random.rand() < 0.55, random.rand() < 0.2
        yaw, pitch = random.uniform(-90, 90), random.uniform(-60, 60)
        scene = Scene(
            yaw=yaw,
            pitch=pitch,
            roll=random.normal(0, 4.5),
            light=_everyday_light(random),
            expression=EXPRESSIONS[random.randint(len(EXPRESSIONS)) * (random.rand() < 0.4)],
            # Eyes tend to lead the head, though they may as well be on the camera.
            gaze=(yaw * random.uniform(-0.3, 0.4), pitch * random.uniform(-0.3, 0.7)),
            shoulders=random.uniform(0.2, 1),
            distance=random.uniform(50, 400),
            background=random.uniform(0.65 if plain else 0.1, 1),
            clutter=random.uniform(0, 0.08 if plain else 1),
            contrast=random.uniform(0.9, 1.7),
            blur=random.uniform(0, 0.8),
            noise=random.uniform(0, 0.012),
            seed=random.randint(2**31 - 1),
        )
        # A face detector's boxes are loose; those that people draw hug the features, and sit low,
        # more so on a lowered head.
        scale = random.uniform(1, 1.35)
        box = _slip(random, 0.08, (scale, scale) if loose else (0.72, 0.86))
        yield scene, box._replace(top=box.top + 0.05 - 0.001 * pitch)


def _data_set(
    name: str,
    plan: Callable[..., Shots],
    people: int,
    size: int,
    seed: int,
    options: dict[str, Any],
    first: int = 0,
) -> Faces:
    """Photograph each person as ``plan`` says. Fewer people give the start of the same set."""
    check_count("people", people)
    check_count("size", size)
    check_count("seed", seed, least=0)

    def shots(person: int) -> list[tuple[Scene, Box]]:
        planned = plan(np.random.RandomState([person, seed]), **options)
        return [(replace(scene, person=person), slip) for scene, slip in planned]

    pictures.check_room(people * (each := len(shots(first))), size)
    code = *sorted(Path(studio.__file__).parent.glob("*.py")), Path(pictures.__file__), MODEL
    parameters = {"size": int(size), "seed": int(seed), **options}
    base = cache.place("studio" + plan.__name__, parameters, Path(__file__), *code)
    places = {who: base.with_stem(f"{base.stem}-{who}") for who in range(first, first + people)}
    tables: dict[int, Any] = {who: cache.read(place) for who, place in places.items()}

    missing = [who for who in places if tables[who] is None]
    workers = min(len(missing), len(missing) * each // 200)  # each costs time and memory to start
    done = map_on_cores(partial(labelled_crops, size=size), map(shots, missing), workers)
    bar = progress(done, f"Rendering {len(missing)} people, {name}", len(missing))
    for who, table in zip(missing, bar, strict=True):
        tables[who] = cache.write(places[who], table)

    rows: Any = np.concatenate(list(tables.values()))
    details = {key: rows[key].copy() for key in rows.dtype.names if key != "image"}
    labels = details.pop("pose"), details.pop("person")
    return Faces(
        pictures.as_pictures(rows["image"]), *labels, f"Studio, {name} (rendered)", details
    )
