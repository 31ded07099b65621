import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import rel_entr, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from headpose_lib import datasets, features, labels
from headpose_lib.models.maxent import MaxEnt, divergence

RNG = np.random.default_rng(0)
LOGITS, TARGETS = RNG.normal(size=(6, 5)), RNG.dirichlet(np.ones(5), 6)


@pytest.mark.parametrize(("loss", "backwards"), [("kl", 0), ("jeffrey", 1)])
def test_the_loss_equals_scipys_and_its_gradient_equals_finite_differences(loss, backwards):
    def scipys(flat):
        predicted = softmax(flat.reshape(6, 5), axis=1)
        return rel_entr(TARGETS, predicted).sum() + backwards * rel_entr(predicted, TARGETS).sum()

    value, gradient = divergence(LOGITS, TARGETS, loss)
    assert value == pytest.approx(scipys(LOGITS))
    np.testing.assert_allclose(gradient.ravel(), approx_fprime(LOGITS.ravel(), scipys), atol=1e-5)


def test_hard_labels_give_logistic_regression():
    X = np.random.default_rng(1).normal(size=(200, 80)) + 3
    y = (X[:, 0] + X[:, 1] > 6) + 2 * (X[:, 2] > 3)
    theirs = LogisticRegression(alpha=3, tol=1e-10, max_iter=5000).fit(X, y)
    ours = MaxEnt(alpha=3, tol=1e-8).fit(X, np.eye(4)[y])
    np.testing.assert_allclose(ours.predict(X), theirs.predict_proba(X), atol=2e-3)


def test_the_default_fit_ends_within_a_thousandth_of_the_optimum():
    faces = datasets.studio_grid(people=3)
    X = features.FelzenszwalbHOG().transform(faces.images).astype(float)
    targets, model = labels.gaussian_mld(faces.poses), MaxEnt()

    def objective(flat):
        theta, intercept = flat[:-93].reshape(93, -1), flat[-93:]
        predicted = softmax(X @ theta.T + intercept, axis=1)
        gap = predicted - targets
        value = rel_entr(targets, predicted).sum() + 1.5 * (theta**2).sum()
        return value, np.r_[(gap.T @ X + 3 * theta).ravel(), gap.sum(axis=0)]

    X -= X.mean(axis=0)
    model.fit(X, targets)
    found = np.r_[model.coef_.ravel(), model.intercept_].astype(float)
    best = minimize(objective, found, jac=True, method="L-BFGS-B", options={"ftol": 1e-9})
    assert best.success
    assert objective(found)[0] < 1.001 * best.fun


@pytest.mark.parametrize("alpha", [0.01, 3, 1000])
@pytest.mark.parametrize("scale", [0.1, 1, 30])
def test_any_penalty_and_scale_end_near_logistic_regressions_optimum(alpha, scale):
    random = np.random.default_rng(2)
    y = random.choice(4, 300, p=[0.6, 0.3, 0.07, 0.03])
    X = scale * (random.normal(size=(300, 20)) + random.normal(0, 0.4, (4, 20))[y] + 5)

    def loss(model):
        predicted = softmax(model.decision_function(X), axis=1)
        return rel_entr(np.eye(4)[y], predicted).sum() + alpha / 2 * (model.coef_**2).sum()

    best = LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert loss(MaxEnt(alpha).fit(X, np.eye(4)[y])) < 1.003 * loss(best)


def test_more_pictures_take_hardly_more_passes():
    faces = datasets.studio_grid(people=8)
    X, targets = (
        features.FelzenszwalbHOG().transform(faces.images),
        labels.gaussian_mld(faces.poses),
    )
    assert MaxEnt().fit(X, targets).n_iter_ <= MaxEnt().fit(X[:372], targets[:372]).n_iter_ + 2


def test_bad_targets_are_refused_and_an_early_stop_warns():
    with pytest.raises(ValueError, match="distribution"):
        MaxEnt().fit(LOGITS, 2 * TARGETS)
    with pytest.warns(ConvergenceWarning):
        MaxEnt(alpha=1e-3, max_iter=1).fit(LOGITS, TARGETS)
