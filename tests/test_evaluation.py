import numpy as np
import pytest
from scipy.stats import bootstrap

from headpose_lib.experiments import mean_interval, person_folds


@pytest.mark.parametrize(("n_folds", "expected"), [(3, 3), (None, 7), (50, 7)])
def test_every_row_is_tested_once_and_nobody_is_on_both_sides(n_folds, expected):
    people = np.random.default_rng(0).choice(list("abcdefg"), 100)
    folds = person_folds(people, n_folds)
    assert len(folds) == expected
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(100))
    for train, test in folds:
        assert len(train) + len(test) == 100
        assert not set(people[train]) & set(people[test])


def test_one_person_cannot_be_split():
    with pytest.raises(ValueError, match="two people"):
        person_folds([1, 1, 1])


def test_the_interval_is_scipys_bootstrap_over_people_however_many_pictures_they_have():
    means = np.random.default_rng(0).normal(size=30)
    theirs = bootstrap([means], np.mean, method="percentile", random_state=0).confidence_interval
    ours = mean_interval(np.repeat(means, 50), np.repeat(np.arange(30), 50))
    np.testing.assert_allclose(ours, [means.mean(), *theirs], atol=0.03)
