"""Every convex loss reaches its optimum, with every penalty, on ill-conditioned data too."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lossbook as lb
from tests.library.cases import PENALTIES
from tests.library.fitting import (
    FITTABLE,
    KINDS,
    assert_optimal,
    fit_model,
    make_data,
    stack_parameters,
)

every_loss = pytest.mark.parametrize("loss", FITTABLE, ids=repr)
every_penalty = pytest.mark.parametrize("penalty", [None, *PENALTIES], ids=repr)


@every_loss
@every_penalty
def test_optimal_with_weights_and_without_an_intercept(loss, penalty):
    X, y = make_data(loss)
    for weights in (None, np.random.default_rng(1).exponential(size=len(y))):
        for intercept in (True, False):
            fit = fit_model(X, y, loss, penalty, weights=weights, intercept=intercept)
            assert_optimal(fit, X, y, weights)
            assert intercept or not np.any(fit.intercept)


@every_loss
def test_assert_optimal_rejects_suboptimal_fit(loss):
    X, y = make_data(loss)
    fit = fit_model(X, y, loss, lb.L2Penalty())
    wrong = fit_model(X, y, loss, lb.L2Penalty(), lam=0.04)
    value = lb.structural_risk(loss, y, wrong.scores(X), fit.penalty, wrong.coef, lam=fit.lam)
    with pytest.raises(AssertionError):
        assert_optimal(replace(wrong, lam=fit.lam, objective=value), X, y)


@every_loss
@pytest.mark.parametrize("kind", KINDS)
def test_optimal_on_ill_conditioned_data(loss, kind):
    X, y = make_data(loss, kind=kind)
    for penalty in PENALTIES + [None] * (kind != "duplicates"):
        assert_optimal(fit_model(X, y, loss, penalty, lam=1e-3), X, y)


@every_loss
@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
def test_optimal_with_more_features_than_rows(loss, penalty):
    for kind, intercept in [("", True), ("", False), ("duplicates", True)]:
        X, y = make_data(loss, n=24, p=90, kind=kind)
        assert_optimal(fit_model(X, y, loss, penalty, intercept=intercept), X, y)


@every_loss
@pytest.mark.parametrize("kind", ["rare", "heavy", "sorted"])
def test_optimal_with_subsampled_hessian(loss, kind):
    X, y = make_data(loss, n=9000, kind=kind)
    for penalty in (None, lb.ElasticNetPenalty()):
        assert_optimal(fit_model(X, y, loss, penalty, lam=1e-3), X, y)


def test_optimal_on_over_a_million_entries_with_a_rare_class():
    X, y = make_data(lb.SquaredLoss(), n=60_000, p=20)
    assert_optimal(lb.erm(X, y > 5, lb.LogisticLoss()), X, y > 5)


@every_loss
@every_penalty
def test_weights_are_repeated_rows(loss, penalty):
    X, y = make_data(loss)
    counts = np.random.default_rng(2).integers(0, 4, len(y))
    weighted = fit_model(X, y, loss, penalty, weights=counts)
    repeated = fit_model(X.repeat(counts, axis=0), y.repeat(counts), loss, penalty)
    assert_allclose(weighted.objective, repeated.objective, rtol=1e-12)
    assert_allclose(stack_parameters(weighted), stack_parameters(repeated), rtol=1e-7, atol=1e-9)


@every_loss
def test_l1_gives_exact_zeros(loss):
    X, y = make_data(loss, n=300, p=12)
    max_lam = lb.regularization_path(X, y, loss, lb.L1Penalty(), lams=1).lams[0]
    coef = lb.srm(X, y, loss, lb.L1Penalty(), lam=0.7 * max_lam).coef
    assert 0 < np.count_nonzero(coef) < coef.size / 2
    assert not lb.srm(X, y, loss, lb.L1Penalty(), lam=1e9).coef.any()


@every_loss
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(powers=st.lists(st.integers(-200, 200), min_size=4, max_size=4), shift=st.integers(0, 10**5))
def test_units_do_not_change_an_unpenalised_fit(loss, powers, shift):
    X, y = make_data(loss)
    units = 10.0 ** np.array(powers)
    expected, converted = lb.erm(X, y, loss), lb.erm((X + shift) * units, y, loss)
    assert_allclose(converted.objective, expected.objective, rtol=1e-9)
    assert_allclose((converted.coef.T * units).T, expected.coef, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("loss", [lb.SquaredLoss(), lb.PinballLoss(0.3)], ids=repr)
@pytest.mark.parametrize(("unit", "origin"), [(1e-100, 0), (1e100, 0), (1, 1e6)])
def test_the_units_of_y_carry_over_to_the_fit(loss, unit, origin):
    X, y = make_data(loss)
    assert_allclose(lb.erm(X, unit * y + origin, loss).coef / unit, lb.erm(X, y, loss).coef, 1e-8)


@pytest.mark.parametrize("loss", [lb.HuberLoss(), lb.LogCoshLoss()], ids=repr)
def test_robust_losses_become_the_absolute_loss_on_huge_residuals(loss):
    X, y = make_data(loss)
    assert_allclose(lb.erm(X, 1e8 * y, loss).coef / 1e8, lb.erm(X, y, lb.AbsoluteLoss()).coef, 1e-6)


@pytest.mark.parametrize("loss", [lb.HuberLoss(), lb.AbsoluteLoss(), lb.LogCoshLoss()], ids=repr)
def test_robust_losses_are_invariant_to_outlier_magnitude(loss):
    X, y = make_data(loss)
    near, far = (lb.erm(X, np.append(outlier, y[1:]), loss) for outlier in (1e3, 1e15))
    assert_allclose(stack_parameters(far), stack_parameters(near), rtol=1e-9)


@pytest.mark.parametrize("loss", FITTABLE[:5], ids=repr)
def test_a_perfect_fit_is_found(loss):
    X, _ = make_data(loss)
    assert_allclose(
        stack_parameters(lb.erm(X, 7 + X @ [1, 2, 3, 4], loss)), [7, 1, 2, 3, 4], rtol=1e-12
    )
    assert_allclose(
        stack_parameters(lb.erm(X, np.full(len(X), 7), loss)), [7, 0, 0, 0, 0], atol=1e-14
    )


@pytest.mark.parametrize("size", [1e-12, 1e6, 1e15])
def test_counts_of_any_size(size):
    X, y = make_data(lb.PoissonLoss())
    expected, scaled = lb.erm(X, y, lb.PoissonLoss()), lb.erm(X, size * y, lb.PoissonLoss())
    assert_allclose(scaled.coef, expected.coef, rtol=1e-9)
    assert_allclose(scaled.intercept, expected.intercept + np.log(size), rtol=1e-12)


@pytest.mark.parametrize("lam", [1e-3, 1e-8, 1e-14])
@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
def test_any_penalty_gives_separated_classes_an_optimum(penalty, lam):
    X, _ = make_data(lb.LogisticLoss())
    y = X[:, 0] > 0
    assert_optimal(lb.srm(X, y, lb.LogisticLoss(), penalty, lam=lam), X, y)


@pytest.mark.parametrize("loss", [lb.HingeLoss(), lb.SquaredHingeLoss()], ids=repr)
def test_hinges_reach_zero_on_separated_classes(loss):
    X, _ = make_data(loss)
    fit = lb.erm(X, X[:, 0] > 0, loss)
    assert lb.empirical_risk(loss, X[:, 0] > 0, fit.scores(X)) < 1e-12


def test_ridge_splits_coefficient_between_duplicate_columns():
    X, y = make_data(lb.SquaredLoss())
    coef = lb.srm(1e9 * X[:, [0, 0, 1]], y, lb.SquaredLoss(), lb.L2Penalty(), lam=1.0).coef
    whole = lb.erm(1e9 * X[:, :2], y, lb.SquaredLoss()).coef
    assert_allclose(coef, [whole[0] / 2, whole[0] / 2, whole[1]], rtol=1e-9)


@pytest.mark.parametrize("shape", [(120, 4), (10, 30)])
def test_ridge_in_extreme_units(shape):
    X, y = make_data(lb.SquaredLoss(), *shape)
    tiny, huge = (
        fit_model(unit * X, y, lb.SquaredLoss(), lb.L2Penalty()) for unit in (1e-200, 1e200)
    )
    X, y = X - X.mean(axis=0), y - y.mean()
    assert_allclose(tiny.coef, 1e-200 * X.T @ y / len(y) / 0.02, rtol=1e-9)
    assert_allclose(huge.coef, 1e-200 * np.linalg.lstsq(X, y, rcond=1e-12)[0], rtol=1e-9)


@pytest.mark.parametrize(
    "loss", [lb.LogisticLoss(), lb.SquaredHingeLoss(), lb.HingeLoss()], ids=repr
)
@pytest.mark.parametrize(("n", "p"), [(120, 4), (9000, 8)])
@pytest.mark.parametrize("far", [1e6, 1e14, 1e30])
def test_correctly_classified_outlier_does_not_change_fit(loss, n, p, far):
    X, y = make_data(loss, n, p)
    with_far = lb.erm(np.vstack([X, far * np.eye(1, p)]), np.append(y, 1), loss)
    assert_allclose(with_far.coef, lb.erm(X, y, loss).coef, rtol=1e-6)


def test_with_no_features_the_intercept_is_the_best_constant():
    X, y = np.empty((5, 0)), [0, 0, 0, 0, 10]
    assert lb.erm(X, y, lb.SquaredLoss()).intercept == pytest.approx(2)
    assert lb.erm(X, y, lb.AbsoluteLoss()).intercept == pytest.approx(0)
    assert lb.erm(X, y, lb.PoissonLoss()).intercept == pytest.approx(np.log(2))
    assert lb.erm(X, y, lb.LogisticLoss()).intercept == pytest.approx(np.log(1 / 4))


class ExpectileLoss(lb.ResidualLoss):
    def value(self, r):
        return np.where(r > 0, 0.9, 0.1) * r**2

    def slope(self, r):
        return np.where(r > 0, 1.8, 0.2) * r


class QuarticLoss(lb.ResidualLoss):
    def value(self, r):
        return r**4

    def slope(self, r):
        return 4 * r**3


class SmoothHingeLoss(lb.MarginLoss):
    def value(self, m):
        return np.hypot(1, m) - m

    def slope(self, m):
        return m / np.hypot(1, m) - 1


class OneVsRestLoss(lb.Loss):
    task, convex = lb.Task.MULTICLASS, True

    def value_at(self, y, f):
        return ((f - np.eye(f.shape[1])[y]) ** 2).sum(axis=1)

    def gradient_at(self, y, f):
        return 2 * (f - np.eye(f.shape[1])[y])


@pytest.mark.parametrize(
    "loss", [ExpectileLoss(), QuarticLoss(), SmoothHingeLoss(), OneVsRestLoss()], ids=repr
)
@every_penalty
def test_custom_loss_reaches_optimum(loss, penalty):
    X, y = make_data(loss)
    assert_optimal(fit_model(X, y, loss, penalty), X, y)


@pytest.mark.parametrize("loss", [lb.SquaredHingeLoss(), lb.HuberLoss()], ids=repr)
def test_optimal_when_minimizer_is_not_unique(loss):
    checked_count = 0
    for seed in range(400):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(0, 4, (6, 2)), rng.permutation(6)
        y = y % 2 if loss.task is lb.Task.TWO_CLASS else 9 * y
        if np.linalg.matrix_rank(X - X[0]) == 2:
            fit = lb.erm(X, y, loss)
            if lb.empirical_risk(loss, y, fit.scores(X)) > 1e-25:  # no loss here is below zero
                assert_optimal(fit, X, y)
                checked_count += 1
    assert checked_count > 200


def test_final_newton_step_does_not_increase_objective():
    for seed in range(480, 500):
        rng = np.random.default_rng(seed)
        X = np.column_stack([rng.normal(size=40), 1e7 * (np.arange(40) < 2)])
        y = rng.integers(0, 2, 40)
        assert_optimal(lb.srm(X, y, lb.SquaredHingeLoss(), lb.L2Penalty(), lam=1e-4), X, y)


def test_hinge_with_a_rare_class_and_rare_columns():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X = np.hstack([rng.normal(size=(200, 2)), rng.random((200, 3)) < 0.05])
        y = rng.random(200) < 0.1
        assert_optimal(lb.srm(X, y, lb.HingeLoss(), lb.L2Penalty(), lam=0.01), X, y)


@pytest.mark.parametrize("loss", [lb.HingeLoss(), lb.AbsoluteLoss()], ids=repr)
def test_a_column_too_small_to_move_any_score(loss):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(15, 2)) * [1e-7, 10], rng.permutation(15) < 9
        fit = lb.srm(X, y, loss, lb.L2Penalty(), lam=7)
        without = lb.srm(X[:, 1], y, loss, lb.L2Penalty(), lam=7)
        assert_allclose(fit.objective, without.objective, rtol=1e-6)


def test_targets_that_are_all_zero_give_exact_zeros():
    X, y = make_data(lb.PinballLoss())
    assert not stack_parameters(lb.erm(X, 0 * y, lb.PinballLoss(0.3))).any()


@pytest.mark.parametrize("loss", [lb.SquaredLoss(), lb.SoftmaxLoss()], ids=repr)
def test_more_columns_than_rows_when_most_rows_repeat(loss):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X, y = rng.lognormal(0, 2, (5, 50))[rng.integers(5, size=15)], rng.permutation(15) % 3
        weights = rng.lognormal(0, 3, 15)
        fit = lb.srm(X, y, loss, lb.L2Penalty(), lam=6e-5, weights=weights)
        assert_optimal(fit, X, y, weights)


def test_absolute_loss_when_most_rows_are_zero_and_on_their_kink():
    for seed in range(12):
        rng = np.random.default_rng(seed)
        X = rng.random((4000, 3)) < [0.4, 0.08, 0.08]
        y = (X @ rng.normal(0, 0.2, 3) + rng.normal(size=4000)).round()
        fit = lb.erm(X, y, lb.AbsoluteLoss(), intercept=False)
        assert_optimal(fit, X, y)


class PseudoHuberLoss(lb.ResidualLoss):
    def value(self, r):
        return np.sqrt(1 + r**2) - 1

    def slope(self, r):
        return r / np.sqrt(1 + r**2)


@pytest.mark.parametrize("loss", [lb.HuberLoss(), lb.LogCoshLoss(), PseudoHuberLoss()], ids=repr)
@pytest.mark.parametrize("penalty", [None, lb.L2Penalty(), lb.ElasticNetPenalty()], ids=repr)
@pytest.mark.parametrize("unit", [1e4, 1e6])
def test_optimal_when_every_residual_is_in_linear_region(loss, penalty, unit):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(200, 3))
        y = unit * (X @ [1, 2, 0] + rng.normal(size=200))
        assert_optimal(fit_model(X, y, loss, penalty, lam=0.01), X, y)


def test_small_poisson_group_among_huge_counts():
    rng = np.random.default_rng(0)
    groups = np.r_[12, 12, 12, rng.integers(0, 12, 99_997)]
    X = np.eye(13)[groups][:, 1:]
    y = np.r_[0, 1, 0, np.round(1e8 * rng.lognormal(0, 1.5, 99_997))]
    assert_allclose(lb.mle(X, y, lb.PoissonLikelihood()).predict(X[:1]), [1 / 3], rtol=1e-7)


def make_skewed_groups(seed):
    """Return a one-way layout with one small group of small targets, perhaps the baseline."""
    rng = np.random.default_rng(seed)
    row_count, group_count = rng.choice([300, 5000, 90_000]), rng.integers(3, 14)
    groups = rng.integers(1, group_count, row_count)
    is_small = rng.permutation(row_count) < rng.integers(3, 9)
    groups[is_small] = 0
    levels = rng.permutation(group_count) if seed % 3 else np.arange(group_count)
    y = 10.0 ** rng.uniform(0, 9) * rng.lognormal(0, 1.5, row_count)
    y[is_small] = rng.uniform(0.1, 1, is_small.sum())
    return np.eye(group_count)[levels[groups]][:, 1:], y, groups


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "loss",
    [lb.PoissonLoss(), lb.GammaLoss(), lb.TweedieLoss(), lb.NegativeBinomialLoss(0.5)],
    ids=repr,
)
def test_log_link_fit_reaches_every_group_mean(loss, seed):
    X, y, groups = make_skewed_groups(seed)
    means = np.bincount(groups, y) / np.bincount(groups)
    assert_allclose(lb.erm(X, y, loss).predict(X), means[groups], rtol=1e-7)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "loss", [lb.LogisticLoss(), lb.ExponentialLoss(), lb.SoftmaxLoss()], ids=repr
)
def test_classifier_reaches_every_group_frequency(loss, seed):
    X, weights, groups = make_skewed_groups(seed)
    y = np.zeros(len(X))
    for group in range(groups.max() + 1):
        y[np.flatnonzero(groups == group)[::3]] = 1
    frequencies = np.bincount(groups, weights * y) / np.bincount(groups, weights)
    actual = lb.erm(X, y, loss, weights=weights).predict_proba(X)[:, 1]
    assert_allclose(actual, frequencies[groups], rtol=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_least_squares_reaches_every_group_mean(seed):
    X, y, groups = make_skewed_groups(seed)
    means = np.bincount(groups, y) / np.bincount(groups)
    fit = lb.erm(X, y, lb.SquaredLoss())
    rounding_error = 8 * np.spacing(abs(fit.intercept))  # of the intercept plus a coefficient
    assert_allclose(fit.predict(X), means[groups], rtol=1e-7, atol=rounding_error)


@pytest.mark.parametrize("loss", [lb.SquaredLoss(), lb.HuberLoss(), lb.LogCoshLoss()], ids=repr)
def test_exact_fit_through_the_origin(loss):
    for row_count in range(3, 30):
        x = np.arange(row_count)
        path = lb.regularization_path(x, 2 * x, loss, lb.L2Penalty(), lams=[1, 0])
        assert_allclose(stack_parameters(path.fits[1]), [0, 2], atol=1e-13)


@pytest.mark.parametrize("row", [0, 7, -1])
@pytest.mark.parametrize("outlier", [1e18, 1e40])
def test_huge_entry_in_wide_data_only_removes_its_row_and_column(row, outlier):
    loss = lb.SquaredLoss()
    X, y = make_data(loss, n=20, p=50)
    X[row, 0] = outlier
    remaining_X, remaining_y = np.delete(X, row, axis=0)[:, 1:], np.delete(y, row)
    expected = lb.srm(remaining_X, remaining_y, loss, lb.L2Penalty(), lam=0.1 * 20 / 19)
    actual = lb.srm(X, y, loss, lb.L2Penalty(), lam=0.1)
    assert_allclose(actual.coef[1:], expected.coef, rtol=1e-6)


def test_value_that_contradicts_its_slope_is_detected_near_the_start():
    class ContradictoryLoss(lb.ResidualLoss):
        convex = True

        def value(self, r):
            return 20 - r**2

        def slope(self, r):
            return 2 * r

    x, noise = np.random.default_rng(0).standard_normal((2, 4000))
    with pytest.raises(lb.ConvergenceError, match="objective increased"):
        lb.erm(x[:900], 0.3 * x[:900] + 3 * noise[:900], ContradictoryLoss())


@pytest.mark.parametrize("masked_fraction", [0.3, 0.7])
def test_huge_negative_offset_masks_out_a_class(masked_fraction):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1500, 3)), np.arange(1500) % 14
    is_masked = (rng.random((1500, 14)) < masked_fraction) & (np.arange(14) != y[:, None])
    expected, actual = (lb.erm(X, y, lb.SoftmaxLoss(), offset=-c * is_masked) for c in (50, 1e9))
    assert_allclose(actual.coef, expected.coef, rtol=1e-7, atol=1e-10)
