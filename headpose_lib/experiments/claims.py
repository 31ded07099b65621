"""The papers' claims, each with the rule that decides it (lesson 08)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..datasets import Faces
from . import paper_a, paper_b, tables
from .evaluation import Estimate
from .material import StandIn
from .scores import Scores, worst_tenth
from .study import Study
from .verdicts import HOLDS, UNTOLD, Check, deciding

MARGIN = 5
"""A loss of accuracy below this many points is small. Paper A calls a loss of 3.7 robust."""
LEAST_PEOPLE = 5
"""Resampling fewer people than this gives intervals that mean little."""


class Claim(NamedTuple):
    """What a paper says, the rule for it in words, and that rule's checks on ``faces``."""

    text: str
    rule: str
    faces: Faces
    checks: list[Check]

    def judge(self) -> dict[str, object]:
        """The verdict on the user's data, the stand-in's if there is one, and the reason."""
        check = deciding(self.checks)
        verdict, stand_in, sentence = check.verdict(), "", check.sentence()
        cleared = sum(check.verdict() == HOLDS for check in self.checks)
        if 0 < cleared < len(self.checks):
            sentence += f" The bar is cleared in {cleared} of the {len(self.checks)} comparisons."
        if len(set(self.faces.people)) < LEAST_PEOPLE:
            verdict, sentence = UNTOLD, f"Fewer than {LEAST_PEOPLE} people were tested. {sentence}"
        if isinstance(self.faces, StandIn):
            verdict, stand_in = UNTOLD, verdict
            sentence = f"{self.faces.reason} On the stand-in: {sentence}"
        return {
            "verdict": verdict,
            "stand-in's verdict": stand_in,
            "rule": self.rule,
            "explanation": sentence,
            "data": self.faces.name,
            **check.estimate._asdict(),
            "bar": check.bar,
        }


def _points(scores: Scores, what: str, values: np.ndarray, bar: float = 0) -> Check:
    return Check(f"{what}, in points,", scores.interval(100 * values), bar)


def _degrees(scores: Scores, what: str, values: np.ndarray) -> Check:
    return Check(f"{what}, in degrees,", scores.interval(values))


def _exact(what: str, value: float, bar: float) -> Check:
    return Check(what, Estimate(value, value, value), bar)


def claims_of_a(study: Study, hog: str) -> Iterator[Claim]:
    """Paper A's claims about one of ``paper_a.HOGS``. A point is a hundredth of accuracy."""

    def leads(s: Scores, pairs: list[tuple[str, str]], name: str, bar: float = 0) -> list[Check]:
        """For each pair of settings, how far the first is ahead. ``name`` words a setting."""
        what = f"The lead of {name} over {name}"
        return [_points(s, what.format(a, b), s[hog, a] - s[hog, b], bar) for a, b in pairs]

    s = study.harsh_light
    yield Claim(
        "HOG+PCA exceeds 90% under strong changes of light",
        "Its accuracy under harsh light is above 90%.",
        s.faces,
        [Check("Its accuracy, in %,", s.interval(100 * s[hog, "accuracy"]), 90)],
    )
    yield Claim(
        "HOG+PCA beats GRAY+PCA under such light",
        "It leads the pixels, whether or not they are equalised.",
        s.faces,
        [
            _points(s, f"Its lead over {gray}", s[hog, "accuracy"] - s[gray, "accuracy"])
            for gray in (paper_a.GRAY, paper_a.EQUALISED)
        ],
    )
    rivals = [("second", kernel) for kernel in ("forward", "central", "five-point", "diagonal")]
    yield Claim(
        "[1, 0, -2, 0, 1] is the best kernel",
        "It leads each of the paper's other four kernels.",
        study.kernels.faces,
        leads(study.kernels, rivals, "the {} kernel"),
    )
    yield Claim(
        "Blocks need no overlap",
        f"No overlap trails half a cell and one cell by less than {MARGIN} points.",
        study.overlaps.faces,
        leads(study.overlaps, [("0", "0.5"), ("0", "1")], "overlap {}", -MARGIN),
    )
    yield Claim(
        "L2 is the best norm",
        "It leads L1, the other norm that the paper names.",
        study.norms.faces,
        leads(study.norms, [("l2", "l1")], "{}"),
    )
    s = study.light
    cost = {norm: s[hog, f"{norm}, even"] - s[hog, f"{norm}, harsh"] for norm in ("l2", "none")}
    yield Claim(
        "Normalising is what removes the light",
        "L2 takes away more than half of what harsh light costs without a norm.",
        s.faces,
        [_points(s, "Half the cost without L2, less that with it", cost["none"] / 2 - cost["l2"])],
    )
    s = study.roll
    cost = {k: s[hog, f"{k}, upright"] - s[hog, f"{k}, rolled"] for k in ("dominant", "plain")}
    lead = s[hog, "dominant, rolled"] - s[hog, "plain, rolled"]
    yield Claim(
        "The dominant direction resists roll",
        f"With it, a roll of {paper_a.ROLL}° costs less, and accuracy on rolled faces is higher.",
        s.faces,
        [
            _points(s, "What it saves of roll's cost", cost["plain"] - cost["dominant"]),
            _points(s, "Its lead on rolled faces", lead),
        ],
    )
    yield Claim(
        "The feature is insensitive to resolution",
        f"No shrinking in table 1 costs as much as {MARGIN} points.",
        study.resolution.faces,
        leads(study.resolution, [(str(r), "1") for r in paper_a.RATIOS[1:]], "ratio {}", -MARGIN),
    )
    yield Claim(
        "The feature is insensitive to scale",
        f"Test faces 15% smaller or larger cost less than {MARGIN} points.",
        study.scale.faces,
        leads(study.scale, [(str(zoom), "1") for zoom in paper_a.ZOOMS], "scale {}", -MARGIN),
    )
    yield Claim(
        "The feature is insensitive to expression",
        f"Expressions on the test faces cost less than {MARGIN} points.",
        study.expression.faces,
        leads(study.expression, [("expressive", "neutral")], "{} faces", -MARGIN),
    )
    yield Claim(
        "Three components suffice",
        f"Three trail 5, 10 and 30 components by less than {MARGIN} points.",
        study.components.faces,
        leads(study.components, [("3", "5"), ("3", "10"), ("3", "30")], "{} components", -MARGIN),
    )


def claims_of_b(study: Study, method: str) -> Iterator[Claim]:
    """Paper B's claims about one continuous method. Its gain is the discrete error less its own."""
    discrete = paper_b.DISCRETE
    s = study.unseen_people.errors
    yield Claim(
        "Continuous estimates are closer to the truth",
        "Their mean error on unseen people is smaller, in yaw and in pitch.",
        s.faces,
        [_degrees(s, f"Their gain in {a}", s[discrete, a] - s[method, a]) for a in paper_b.ANGLES],
    )
    yield Claim(
        "Continuous estimates are more stable",
        "The worst tenth of their errors is smaller, in yaw and in pitch.",
        s.faces,
        [
            _degrees(
                s,
                f"Their gain on the worst tenth in {angle}",
                worst_tenth(s[discrete, angle]) - worst_tenth(s[method, angle]),
            )
            for angle in paper_b.ANGLES
        ],
    )
    s = study.unseen_yaws.errors
    yield Claim(
        "They help with angles absent from training",
        "Trained on yaws 30° apart, their mean yaw error between those is smaller.",
        s.faces,
        [_degrees(s, "Their gain in yaw", s[discrete, "yaw"] - s[method, "yaw"])],
    )
    name = "AIC" if method == paper_b.PAPER else "AICc"
    chosen = tables.chosen_orders(study.on_paper_grid).query("criterion == @name")
    share = chosen.query("p == 4 and q == 8").folds.sum() / chosen.folds.sum()
    usual = f"{name} most often picks ({chosen.p.iloc[0]}, {chosen.q.iloc[0]})"
    yield Claim(
        "AIC picks the orders (4, 8)",
        "The criterion (AICc in the kit's default) picks them in over half of the folds.",
        study.on_paper_grid.faces,
        [_exact(f"{usual}; the percentage of folds with (4, 8)", 100 * share, 50)],
    )
    s = study.label_noise
    cost = {k: s[f"{k} labels", "noisy"] - s[f"{k} labels", "clean"] for k in ("soft", "hard")}
    lead = s["hard labels", "noisy"] - s["soft labels", "noisy"]
    yield Claim(
        "Soft labels resist label noise",
        "Noise adds less to the discrete error than with hard labels, and that error ends smaller.",
        s.faces,
        [
            _degrees(s, "What they save of the noise's cost", cost["hard"] - cost["soft"]),
            _degrees(s, "Their gain under noise", lead),
        ],
    )
    *_, digits, powers, orthogonal = paper_b.conditioning(study.on_paper_grid).loc[method]
    yield Claim(
        "Orthogonal polynomials fit alike, without the ill-conditioning",
        "The fits agree to over 6 digits, and plain powers lose over 2 more to their conditioning.",
        study.on_paper_grid.faces,
        [
            _exact("The number of digits to which the fits agree", digits, 6),
            _exact("The number of digits that plain powers lose", np.log10(powers / orthogonal), 2),
        ],
    )


def judge_claims(study: Study) -> pd.DataFrame:
    """A row for each claim and recipe: the paper's own, and the kit's default."""
    rows = []
    for paper, claims, methods in (
        ("A", claims_of_a, paper_a.HOGS),
        ("B", claims_of_b, (paper_b.PAPER, paper_b.DEFAULT)),
    ):
        for pair in zip(*(claims(study, method) for method in methods), strict=True):
            for recipe, claim in zip(("paper", "default"), pair, strict=True):
                rows.append({"paper": paper, "claim": claim.text, "recipe": recipe} | claim.judge())
    return pd.DataFrame(rows)


def summary(claims: pd.DataFrame) -> pd.DataFrame:
    """`judge_claims` with one row a claim, and the two recipes' verdicts side by side."""
    stand_in = claims["stand-in's verdict"].fillna("")
    words = claims.verdict.where(stand_in == "", claims.verdict + "; stand-in: " + stand_in)
    table = claims.loc[claims.recipe == "paper", ["paper", "claim"]].reset_index(drop=True)
    for recipe, heading in ("paper", "paper's recipe"), ("default", "kit's default"):
        table[heading] = words[claims.recipe == recipe].to_numpy()
    return table
