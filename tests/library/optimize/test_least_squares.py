"""A path from one Gram matrix equals the fits that Newton's method makes one by one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lossbook as lb
from lossbook.optimize import least_squares
from tests.library.cases import PENALTIES
from tests.library.fitting import KINDS, assert_optimal, make_data

SQUARED = lb.SquaredLoss()


@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
@pytest.mark.parametrize("kind", ["", *KINDS])
@pytest.mark.parametrize("intercept", [True, False])
def test_path_equals_separate_fits(penalty, kind, intercept):
    X, y = make_data(SQUARED, p=8, kind=kind)
    options = {"weights": 1 + np.arange(len(y)) % 3, "intercept": intercept}
    for fit in lb.regularization_path(X, y, SQUARED, penalty, lams=12, **options).fits:
        assert_optimal(fit, X, y, options["weights"])
        expected = lb.srm(X, y, SQUARED, penalty, lam=fit.lam, **options)
        assert_allclose(fit.objective, expected.objective, rtol=1e-11)


@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
def test_sign_search_gives_the_same_path_as_guessing(penalty, monkeypatch):
    X, y = make_data(SQUARED, p=20)
    expected = lb.regularization_path(X, y, SQUARED, penalty, offset=X[:, 0]).coefs
    monkeypatch.setattr(least_squares, "MAX_GUESSES", 0)
    actual = lb.regularization_path(X, y, SQUARED, penalty, offset=X[:, 0]).coefs
    assert_allclose(actual, expected, rtol=1e-10, atol=1e-14)
    assert_array_equal(actual == 0, expected == 0)


@pytest.mark.parametrize("kind", ["", "correlated"])
def test_objective_of_a_nearly_exact_fit_keeps_its_digits(kind):
    X, _ = make_data(SQUARED, kind=kind)
    y, penalty = X @ [1, -2, 3, -2], lb.L2Penalty()
    for fit in lb.regularization_path(X, y, SQUARED, penalty, lams=[1e-6, 1e-12]).fits:
        expected = lb.structural_risk(SQUARED, y, fit.scores(X), penalty, fit.coef, lam=fit.lam)
        assert_allclose(fit.objective, expected, rtol=1e-10)


@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
@pytest.mark.parametrize("row_count", [50, 2000])
def test_path_on_polynomial_features_keeps_its_digits(penalty, row_count):
    rng = np.random.default_rng(0)
    x = rng.uniform(size=row_count)
    X, y = x[:, None] ** np.arange(1, 7), np.sin(6 * x) + 0.1 * rng.normal(size=row_count)
    path = lb.regularization_path(X, y, SQUARED, penalty, lams=[1, 1e-10])
    assert_allclose(path.coefs[1], lb.srm(X, y, SQUARED, penalty, lam=1e-10).coef, rtol=1e-10)
