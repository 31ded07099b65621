"""Everything that decides a picture, checked once."""

from dataclasses import dataclass
from math import inf, isfinite
from numbers import Real
from typing import Any

from ..checks import check_choice, check_count
from .head import EXPRESSIONS


def check_number(name: str, value: Any, low: float = -inf, high: float = inf) -> None:
    """Raise a ValueError unless ``value`` is one finite number from ``low`` to ``high``."""
    if not isinstance(value, Real) or not isfinite(value):
        raise ValueError(f"{name} must be one finite number, got {value!r}.")
    if not low <= float(value) <= high:
        limits = f"at least {low}" if high == inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be {limits}, got {value}.")


@dataclass(frozen=True)
class Light:
    """One distant lamp that casts shadows, and the soft light of the room.

    Attributes
    ----------
    azimuth, elevation : degrees; a head with this yaw and pitch would look straight at the lamp,
        so a negative azimuth lights the picture's right side
    strength : the lamp's brightness; 0 is off, and pale skin burns out at about 2
    ambient : the room's brightness, on the same scale
    """

    azimuth: float = 25
    elevation: float = 25
    strength: float = 0.85
    ambient: float = 0.55

    def __post_init__(self) -> None:
        check_number("azimuth", self.azimuth)
        check_number("elevation", self.elevation)
        check_number("strength", self.strength, 0)
        check_number("ambient", self.ambient, 0)


@dataclass(frozen=True)
class Scene:
    """Who is photographed, and how. All of these are keywords of `render`, `face` and `photograph`.

    Attributes
    ----------
    person : any whole number from 0; the same number is always the same person
    yaw, pitch, roll : degrees; see `rotation`
    light : a `Light`
    expression : one of `EXPRESSIONS`
    gaze : yaw and pitch of the eyes within the head, in degrees
    shoulders : the share of the yaw that the shoulders follow
    distance : from the camera, in centimetres; nearer gives stronger perspective
    background : its grey, from 0 to 1
    clutter : the contrast of random things in the background, from 0 to 1
    contrast : each grey is raised to this power, so above 1 the shadows deepen
    blur : the standard deviation of a Gaussian blur, in pixels
    noise : the standard deviation of each pixel's noise
    seed : picks the clutter and the noise
    """

    person: int = 0
    yaw: float = 0
    pitch: float = 0
    roll: float = 0
    light: Light = Light()
    expression: str = "neutral"
    gaze: tuple[float, float] = (0, 0)
    shoulders: float = 0.45
    distance: float = 150
    background: float = 0.82
    clutter: float = 0
    contrast: float = 1
    blur: float = 0
    noise: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("person", "seed"):
            check_count(name, getattr(self, name), least=0)
        for name in ("yaw", "pitch", "roll"):
            check_number(name, getattr(self, name), -180, 180)
        for name in ("shoulders", "background", "clutter", "noise"):
            check_number(name, getattr(self, name), 0, 1)
        check_number("contrast", self.contrast, 0.1, 10)
        check_number("blur", self.blur, 0, 100)
        check_number("distance", self.distance, 40)
        if not isinstance(self.gaze, tuple) or len(self.gaze) != 2:
            raise ValueError(f"gaze must be a tuple (yaw, pitch), got {self.gaze!r}.")
        for angle in self.gaze:
            check_number("gaze", angle, -45, 45)
        if not isinstance(self.light, Light):
            raise ValueError(f"light must be a studio.Light(...), got {self.light!r}.")
        check_choice("expression", self.expression, EXPRESSIONS)
