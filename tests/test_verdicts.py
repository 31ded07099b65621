"""The verdict rules, on made-up numbers."""

from types import SimpleNamespace

import numpy as np
import pytest

from headpose_lib.datasets import Faces
from headpose_lib.experiments import Check, Estimate, claims, paper_a, paper_b
from headpose_lib.experiments.material import StandIn
from headpose_lib.experiments.scores import Scores, worst_tenth
from headpose_lib.experiments.verdicts import FAILS, HOLDS, UNTOLD, deciding
from headpose_lib.labels import PAPER_GRID
from headpose_lib.polynomials import fit_surface

FACES = Faces(np.zeros((20, 1, 1)), np.zeros((20, 2)), np.arange(20), "made up")
SCATTER = np.resize([1.0, -1.0], 20)


def check(low, high, bar=0):
    return Check("It", Estimate((low + high) / 2, low, high), bar)


@pytest.mark.parametrize(
    ("low", "high", "bar", "verdict"),
    [
        (1, 3, 0, HOLDS),
        (-4, -2, -5, HOLDS),
        (-3, -1, 0, FAILS),
        (80, 89, 90, FAILS),
        (-1, 9, 0, UNTOLD),
        (-9, 1, 0, UNTOLD),
        (0, 0, 0, UNTOLD),
    ],
)
def test_the_whole_interval_decides(low, high, bar, verdict):
    assert check(low, high, bar).verdict() == verdict


def test_the_weakest_check_decides():
    holds, untold, fails = check(1, 2), check(-30, 1), check(-2, -1)
    assert deciding([holds, untold, fails]) is fails
    assert deciding([holds, untold]) is untold
    assert deciding([check(5, 6), holds]) is holds


def test_a_stand_in_or_a_handful_of_people_tells_nothing_about_the_data():
    stand_in = StandIn(**vars(FACES), reason="No lamps.")
    row = claims.Claim("", "", stand_in, [check(1, 2)]).judge()
    assert (row["verdict"], row["stand-in's verdict"]) == (UNTOLD, HOLDS)
    assert row["explanation"].startswith("No lamps.")
    assert claims.Claim("", "", FACES[:4], [check(1, 2)]).judge()["verdict"] == UNTOLD
    assert claims.Claim("", "", FACES[:5], [check(1, 2)]).judge()["verdict"] == HOLDS


def test_the_worst_tenth_averages_to_the_mean_of_the_largest_errors():
    errors = np.random.default_rng(0).exponential(size=200)
    assert worst_tenth(errors).mean() == pytest.approx(np.sort(errors)[-20:].mean())
    assert worst_tenth(np.r_[np.zeros(19), 30]).mean() == 15


class Flat(dict):
    """The same score for every method and setting that is not listed."""

    def __missing__(self, key):
        return np.full(20, 0.9)


@pytest.mark.parametrize(
    ("lead", "verdict"), [(0.2, HOLDS), (-0.2, FAILS), (0.5 * SCATTER, UNTOLD)]
)
def test_each_claim_of_paper_a_can_get_each_verdict(lead, verdict):
    favoured = {
        "harsh_light": "accuracy",
        "kernels": "second",
        "overlaps": "0",
        "norms": "l2",
        "light": "l2, harsh",
        "roll": "dominant, rolled",
        "resolution": "5;10;15;20",
        "scale": "0.85;1.15",
        "expression": "expressive",
        "components": "3",
    }
    score = np.full(20, 0.9) + lead
    study = SimpleNamespace(
        **{
            name: Scores(FACES, Flat({(paper_a.PAPER, s): score for s in settings.split(";")}))
            for name, settings in favoured.items()
        }
    )
    found = [claim.judge()["verdict"] for claim in claims.claims_of_a(study, paper_a.PAPER)]
    assert found == [verdict] * 11


def made_up_b(gain, orders):
    error = np.full(20, 0.9) - gain
    errors = Scores(FACES, Flat({(paper_b.PAPER, angle): error for angle in paper_b.ANGLES}))
    random, axes = np.random.default_rng(0), PAPER_GRID.sheet_axes
    theta = fit_surface(random.normal(size=(200, 7, 13)), axes, orders)(*axes)
    theta += 0.01 * random.normal(size=theta.shape)
    fit = paper_b.Fit(theta, {paper_b.PAPER: orders, paper_b.DEFAULT: orders}, None, {})
    return SimpleNamespace(
        unseen_people=SimpleNamespace(errors=errors),
        unseen_yaws=SimpleNamespace(errors=errors),
        on_paper_grid=paper_b.HeldOut(FACES, PAPER_GRID, [fit]),
        label_noise=Scores(FACES, Flat({("soft labels", "noisy"): error})),
    )


@pytest.mark.parametrize(("gain", "verdict"), [(0.5, HOLDS), (-0.5, FAILS), (0, UNTOLD)])
def test_each_claim_about_errors_of_paper_b_can_get_each_verdict(gain, verdict):
    found = [
        c.judge()["verdict"] for c in claims.claims_of_b(made_up_b(gain, (4, 8)), paper_b.PAPER)
    ]
    assert [found[k] for k in (0, 1, 2, 4)] == [verdict] * 4


@pytest.mark.parametrize(("orders", "verdict"), [((4, 8), HOLDS), ((2, 2), FAILS)])
def test_the_claims_about_orders_and_conditioning_follow_theta(orders, verdict):
    found = [
        c.judge()["verdict"] for c in claims.claims_of_b(made_up_b(0, orders), paper_b.DEFAULT)
    ]
    assert (found[3], found[5]) == (verdict, verdict)
