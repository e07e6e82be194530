"""L-BFGS reaches Newton's optimum, falls back to it, and has no size limit."""

from math import inf

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lossbook as lb
from lossbook.estimate import solve
from lossbook.optimize.objective import Objective
from tests.library.fitting import KINDS, SMOOTH, assert_optimal, make_data, stack_parameters

L2 = lb.L2Penalty()


@pytest.mark.parametrize("loss", SMOOTH, ids=repr)
@pytest.mark.parametrize("kind", ["", "offsets", "duplicates", "heavy", "correlated"])
@pytest.mark.parametrize(("feature_count", "intercept"), [(4, True), (90, True), (90, False)])
def test_agrees_with_newton(loss, kind, feature_count, intercept, monkeypatch):
    X, y = make_data(loss, p=feature_count, kind=kind if intercept else "")
    options = {"lam": 0.02, "weights": 1 + np.arange(len(y)) % 3, "intercept": intercept}
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: 0.0)
    expected = lb.srm(X, y, loss, L2, **options)
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: inf)  # no fallback
    actual = lb.srm(X, y, loss, L2, **options)
    assert np.linalg.norm(actual.coef - expected.coef) < 1e-7 * np.linalg.norm(expected.coef)
    assert_allclose(actual.objective, expected.objective, rtol=1e-13)


@pytest.mark.parametrize("loss", [lb.LogisticLoss(), lb.SoftmaxLoss()], ids=repr)
@pytest.mark.parametrize("kind", KINDS)
def test_path_is_optimal_when_newton_takes_over(loss, kind, monkeypatch):
    X, y = make_data(loss, p=30, kind=kind)
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: 20.0)
    for fit in lb.regularization_path(X, y, loss, L2, lams=[100, 1, 1e-4]).fits:
        assert_optimal(fit, X, y)


def test_zero_gradient_at_the_start_is_the_optimum(monkeypatch):
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: inf)
    fit = lb.srm(np.eye(5), np.full(5, 3.0), lb.SquaredLoss(), L2, lam=1.0)
    assert_allclose(stack_parameters(fit), [3, 0, 0, 0, 0, 0])


def test_fit_above_the_matrix_size_limit_is_optimal():
    X, y = np.random.default_rng(0).standard_normal((600, 100)), np.arange(600) % 100
    fit = lb.srm(X, y, lb.SoftmaxLoss(), L2, lam=0.01)
    assert fit.coef.size > 8192
    assert_optimal(fit, X, y)
    assert_allclose(stack_parameters(fit).sum(axis=1), 0, atol=1e-12)


@pytest.mark.parametrize(("outlier", "unit"), [(1e40, 1), (1, 1e60), (1, 1e-60)])
def test_values_outside_float32_range_do_not_change_the_fit(outlier, unit, monkeypatch):
    X, y = make_data(lb.SquaredLoss(), p=30)
    X[-1, 0] = outlier
    X[:-1, 0] *= outlier == 1
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: 0.0)
    expected = lb.srm(X, y, lb.SquaredLoss(), L2, lam=0.02).coef
    monkeypatch.setattr(solve, "_estimate_newton_cost", lambda *_: inf)  # no fallback
    assert_allclose(lb.srm(X, unit * y, lb.SquaredLoss(), L2, lam=0.02).coef / unit, expected, 1e-6)


def make_many_classes(row_count, feature_count, class_count):
    rng = np.random.default_rng(0)
    y = np.arange(row_count) % class_count
    centers = rng.standard_normal((class_count, feature_count))
    return 0.3 * centers[y] + rng.standard_normal((row_count, feature_count)), y


@pytest.mark.parametrize("class_count", [30, 300])
def test_gradient_count_does_not_grow_with_the_classes(class_count, monkeypatch):
    X, y = make_many_classes(3000, 10, class_count)
    dtypes, evaluate_at = [], Objective.evaluate_at

    def record_dtype(objective, theta, **options):
        dtypes.append(objective.weights.dtype)
        return evaluate_at(objective, theta, **options)

    monkeypatch.setattr(Objective, "evaluate_at", record_dtype)
    assert_optimal(lb.srm(X, y, lb.SoftmaxLoss(), L2, lam=1e-4), X, y, tolerance=1e-9)
    assert len(dtypes) < 30
    assert (dtypes[0], dtypes[-1]) == (np.float32, np.float64)


def test_subclass_with_its_own_formulas_gets_only_float64():
    class DoubledLoss(lb.SoftmaxLoss):
        convex = True

        def value_at(self, y, f):
            return 2 * super().value_at(y, f)

        def gradient_at(self, y, f):
            assert f.dtype == np.float64
            return 2 * super().gradient_at(y, f)

    X, y = make_many_classes(600, 40, 12)
    expected = lb.srm(X, y, lb.SoftmaxLoss(), L2, lam=0.01)
    assert_allclose(lb.srm(X, y, DoubledLoss(), L2, lam=0.02).coef, expected.coef, atol=1e-7)


def test_unpenalised_fit_with_many_classes_forms_few_hessians(monkeypatch):
    X, y = make_many_classes(3000, 10, 30)
    hessians, compute_hessian = [], Objective.compute_hessian

    def record_hessian(objective, theta):
        hessians.append(theta)
        return compute_hessian(objective, theta)

    monkeypatch.setattr(Objective, "compute_hessian", record_hessian)
    assert_optimal(lb.erm(X, y, lb.SoftmaxLoss()), X, y, tolerance=1e-9)
    assert len(hessians) <= 3


@pytest.mark.parametrize("is_complete", [True, False])
def test_separation_is_still_detected_after_a_warm_start(is_complete):
    X, y = make_many_classes(1200, 8, 24)
    X[:, 3] = y if is_complete else y == 5
    with pytest.raises(lb.SeparationError, match="Column 3 separates"):
        lb.erm(X, y, lb.SoftmaxLoss())


def test_many_classes_without_features_give_the_class_frequencies():
    fit = lb.erm(np.empty((610, 0)), y := np.arange(610) % 60, lb.SoftmaxLoss())
    assert_allclose(fit.predict_proba(np.empty((1, 0)))[0], np.bincount(y) / 610, rtol=1e-12)
