"""What a numbered person looks like: the traits that the other modules build and paint."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..pictures import resize


def smooth_noise(random: np.random.RandomState, rows: int, columns: int, size: int) -> np.ndarray:
    """A square of random hills and hollows, with that many of them down and across."""
    return resize(random.standard_normal((rows, columns)), size)


@dataclass(frozen=True)
class Looks:
    """Shades are shares of the light scattered, lengths are in centimetres, the rest run 0 to 1."""

    male: bool
    age: float
    ancestry: np.ndarray  # weights of MakeHuman's African, Asian and European faces
    skin: float
    hair: float
    hair_volume: float  # 0 is shaved
    hair_length: float  # how far it hangs; 0 is short
    curl: float
    fringe: float
    receding: float
    beard: float
    glasses: bool

    @classmethod
    def draw(cls, random: np.random.RandomState) -> Self:
        def chance(probability: float) -> bool:
            return random.rand() < probability

        male, age = chance(0.55), random.rand() ** 2
        ancestry = random.dirichlet([0.2, 0.25, 0.45]).astype(np.float32)
        hair = 0.01 + 0.025 * random.rand() + 0.17 * ancestry[2] * random.rand() ** 3
        shaved, long = male and chance(0.15), chance(0.12 if male else 0.8)
        return cls(
            male=male,
            age=age,
            ancestry=ancestry,
            skin=float(ancestry @ [0.17, 0.42, 0.5]) * random.uniform(0.85, 1.15),
            hair=random.uniform(0.08, 0.3) if chance(age - 0.45) else hair,
            hair_volume=0 if shaved else random.uniform(0.8, 2.2),
            hair_length=random.uniform(7, 19) if long else 0,
            curl=random.uniform(0.5, 1) if chance(0.12 + 0.5 * ancestry[0]) else 0,
            fringe=random.uniform(1, 4.2) if chance(0.4) else 0,
            receding=male * age * random.rand(),
            beard=random.uniform(0.5, 1) if male and chance(0.3) else male * 0.25 * random.rand(),
            glasses=chance(0.28),
        )

    def hairline(self, bearing: np.ndarray) -> np.ndarray:
        """The height at which hair starts, ``bearing`` degrees round the head from the nose."""
        bearings = [0, 20, 36, 46, 54, 61, 67, 71, 76, 92, 102, 125, 180]
        heights = [6.9, 7, 6.8, 4.2, 2.4, 0.6, -2, -2, 0.7, 1, -1.5, -5.5, -7]
        retreat = np.interp(bearing, [0, 30, 55], [2, 3.2, 0])
        return np.interp(bearing, bearings, heights) + self.receding * retreat
