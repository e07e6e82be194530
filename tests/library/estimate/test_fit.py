"""What goes into a fit and what comes out: containers, labels, predictions, pickles, threads."""

import os
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lossbook as lb
from tests.library.cases import LIKELIHOODS, PENALTIES
from tests.library.fitting import FITTABLE, fit_model, make_data, stack_parameters

LOGISTIC = lb.LogisticLoss()
CONTAINERS = {
    "list": np.ndarray.tolist,
    "uint8": np.uint8,
    "float16": np.float16,
    "big-endian": lambda a: a.astype(">f8"),
    "by column": np.asfortranarray,
    "strided": lambda a: a.repeat(2, axis=0)[::2],
    "pandas": pd.DataFrame,
    "nullable": lambda a: pd.DataFrame(a).astype("Int64"),
    "polars": pl.DataFrame,
}


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
@pytest.mark.parametrize("loss", [lb.SquaredLoss(), lb.HingeLoss(), lb.SoftmaxLoss()], ids=repr)
def test_every_container_gives_the_same_fit(container, loss):
    X, y = make_data(lb.LogisticLoss())
    X, weights = (128 + 30 * X).round(), 100.0 + np.arange(len(y))
    expected = fit_model(X, y, loss, lb.L2Penalty(), weights=weights)
    fit = fit_model(container(X), container(y), loss, lb.L2Penalty(), weights=container(weights))
    assert_allclose(fit.scores(container(X)), expected.scores(X), rtol=1e-9)


@pytest.mark.parametrize("loss", FITTABLE, ids=repr)
def test_inputs_are_never_written_to(loss):
    X, y = make_data(loss, kind="offsets")
    y, weights = y.astype(float), np.arange(len(y), dtype=float) + 1
    for array in (X, y, weights):
        array.flags.writeable = False
    for penalty in (None, *PENALTIES):
        assert np.isfinite(fit_model(X, y, loss, penalty, weights=weights).objective)


@pytest.mark.parametrize("labels", [[-1, 1], [1, 2], [False, True], ["no", "yes"], [2.5, 7.5]])
def test_any_two_labels(labels):
    X, y = make_data(LOGISTIC)
    expected, fit = lb.erm(X, y, LOGISTIC), lb.erm(X, pd.Series(np.take(labels, y)), LOGISTIC)
    assert fit.classes.tolist() == labels
    assert_array_equal(fit.coef, expected.coef)
    assert_array_equal(fit.predict(X), np.take(labels, expected.predict(X)))


def test_classes_keep_the_order_that_the_loss_gives():
    X, y = make_data(lb.SoftmaxLoss())
    order = ["low", "mid", "high"]
    fit = lb.erm(X, np.take(order, y), lb.SoftmaxLoss(classes=order))
    assert fit.classes.tolist() == order
    assert_array_equal(fit.predict_proba(X), lb.erm(X, y, lb.SoftmaxLoss()).predict_proba(X))


def test_a_soft_label_is_a_weighted_pair_of_hard_ones():
    X, _ = make_data(LOGISTIC)
    q = np.random.default_rng(0).random(len(X))
    hard = lb.erm(np.vstack([X, X]), np.repeat([1, 0], len(X)), LOGISTIC, weights=np.r_[q, 1 - q])
    rows = lb.erm(X, pd.DataFrame({"no": 1 - q, "yes": q}), lb.SoftmaxLoss())
    assert_allclose(lb.erm(X, q, LOGISTIC).coef, hard.coef, rtol=1e-9)
    assert_allclose(rows.predict_proba(X), hard.predict_proba(X), rtol=1e-9)
    assert rows.classes.tolist() == ["no", "yes"]


def test_softmax_coefficients_sum_to_zero_over_the_classes():
    fit = lb.erm(*make_data(lb.SoftmaxLoss()), lb.SoftmaxLoss())
    assert fit.coef.shape == (4, 3)
    assert_allclose(stack_parameters(fit).sum(axis=1), 0, atol=1e-13)


@pytest.mark.parametrize("loss", [LOGISTIC, lb.ExponentialLoss(), lb.SquaredHingeLoss()], ids=repr)
def test_probabilities_match_group_frequencies(loss):
    fit = lb.erm([0, 0, 1, 1], [0, 1, 0, 1], loss, weights=[9, 1, 3, 7])
    assert_allclose(fit.predict_proba([0, 1]), [[0.9, 0.1], [0.3, 0.7]], rtol=1e-9)
    assert_array_equal(fit.predict_proba([-1e9, 1e9]), np.eye(2))


def test_a_tiny_probability_keeps_its_digits():
    fit = lb.erm([0, 0, 1, 1], [0, 1, 0, 1], LOGISTIC, weights=[1, 1, 1, 10])
    assert_allclose(fit.predict_proba([100])[0, 0], 1e-100, rtol=1e-9)


@pytest.mark.parametrize("loss", [lb.HingeLoss(), lb.SquaredLoss()], ids=repr)
def test_some_losses_give_no_probabilities(loss):
    with pytest.raises(ValueError, match="no class probabilities"):
        lb.erm(*make_data(loss), loss).predict_proba([[1, 2, 3, 4]])


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame])
def test_new_columns_are_matched_by_name(table):
    X, y = make_data(LOGISTIC, p=2)
    fit = lb.erm(table({"a": X[:, 0], "b": X[:, 1]}), y, LOGISTIC)
    assert fit.feature_names == ("a", "b")
    assert_allclose(fit.scores(table({"b": X[:, 1], "y": y, "a": X[:, 0]})), fit.scores(X))
    with pytest.raises(ValueError, match="lacks column 'b'"):
        fit.scores(table({"a": X[:, 0], "c": X[:, 1]}))
    with pytest.raises(ValueError, match=r"1 column\(s\), but the fit has 2"):
        fit.scores(X[0])


@pytest.mark.parametrize("likelihood", LIKELIHOODS, ids=repr)
def test_a_pickle_keeps_the_statistics_and_not_the_data(likelihood):
    X, y = make_data(lb.as_loss(likelihood), n=2000)
    fit = lb.mle(X, y, likelihood)
    pickled = pickle.dumps(fit)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert len(pickled) < 3000
    assert str(copy.summary()) == str(fit.summary())
    assert_array_equal(copy.predict(X), fit.predict(X))


def test_fits_on_several_threads_do_not_interfere():
    jobs = [(*make_data(loss), loss) for loss in FITTABLE]
    with ThreadPoolExecutor(4) as pool:
        for job, fit in zip(jobs, pool.map(lambda job: lb.erm(*job), jobs), strict=True):
            assert_array_equal(fit.coef, lb.erm(*job).coef)


def run_python(code, **settings):
    command = [sys.executable, "-c", "import sys, numpy as np, lossbook as lb\n" + code]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_number_of_threads_changes_no_digit():
    code = """
for shape in [(150_000, 9), (20_000, 150)]:
    X = np.random.default_rng(0).standard_normal(shape)
    for loss in (lb.LogisticLoss(), lb.SoftmaxLoss(), lb.SquaredLoss()):
        print(lb.erm(X[:, 1:], X[:, 0] > X[:, 1], loss).coef.tobytes().hex())
"""
    one, two = (run_python(code, OMP_NUM_THREADS=k, OPENBLAS_NUM_THREADS=k) for k in "12")
    assert one == two


def test_fits_that_succeed_need_numpy_alone():
    code = """
sys.modules["scipy"] = None
X, y = np.random.default_rng(0).standard_normal((90, 3)), np.arange(90) % 2
for loss in (lb.SquaredLoss(), lb.HingeLoss(), lb.SoftmaxLoss(), lb.PoissonLoss()):
    lb.erm(X, y, loss)
    lb.cross_validate(X, y, loss, lb.ElasticNetPenalty(), lams=2)
print(lb.mle(X, y, lb.BernoulliLikelihood()).summary())
"""
    assert "p-value" in run_python(code)


def test_a_tall_fit_needs_less_than_a_copy_of_its_data():
    X, y = make_data(LOGISTIC, n=100_000, p=30)
    tracemalloc.start()
    lb.mle(X, y, lb.BernoulliLikelihood()).summary()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@pytest.mark.parametrize("row_count", [100, 70_000])
@pytest.mark.parametrize("likelihood", [lb.BernoulliLikelihood(), lb.PoissonLikelihood()], ids=repr)
def test_statistics_survive_overwritten_data(likelihood, row_count):
    X, y = make_data(LOGISTIC, n=row_count)
    y, weights, offset = y.astype(float), np.ones(row_count), X[:, 0] / 2
    expected = lb.mle(X.copy(), y.copy(), likelihood, offset=offset.copy())
    fit = lb.mle(X, y, likelihood, weights=weights, offset=offset)
    for array in (X, y, weights, offset):
        array.fill(0)
    for covariance in ("model", "sandwich"):
        assert str(fit.summary(covariance=covariance)) == str(
            expected.summary(covariance=covariance)
        )


def test_coefficients_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        lb.erm([0, 1, 2], [1, 2, 4], lb.SquaredLoss()).coef[0] = 0


@pytest.mark.parametrize("loss", FITTABLE, ids=repr)
@pytest.mark.parametrize("penalty", [None, lb.L1Penalty()], ids=repr)
def test_constant_offset_moves_only_the_intercept(loss, penalty):
    X, y = make_data(loss)
    expected = fit_model(X, y, loss, penalty)
    offset = np.array([2.0, -3.0, 1.0]) if expected.coef.ndim == 2 else 2.0
    fit = fit_model(X, y, loss, penalty, offset=np.broadcast_to(offset, expected.scores(X).shape))
    assert_allclose(fit.objective, expected.objective, rtol=1e-12)
    assert_allclose(fit.coef, expected.coef, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("loss", FITTABLE, ids=repr)
@pytest.mark.parametrize("row_count", [120, 9000])
def test_offset_in_column_span_shifts_coefficients(loss, row_count):
    X, y = make_data(loss, n=row_count)
    expected = lb.erm(X, y, loss)
    offset = X @ expected.coef / 2
    fit = lb.erm(X, y, loss, offset=offset)
    assert_allclose(fit.coef, expected.coef / 2, rtol=1e-6, atol=1e-9)
    assert_allclose(fit.compute_risk(X, y, offset=offset), expected.objective, rtol=1e-12)


@pytest.mark.parametrize("method", ["scores", "predict", "predict_proba"])
def test_prediction_requires_offset_if_fit_had_one(method):
    fit = lb.erm([0, 0, 1, 1], [0, 1, 0, 1], LOGISTIC, offset=[1, 2, 0, 1])
    with pytest.raises(ValueError, match="offset=0 for unit exposure"):
        getattr(fit, method)([1])
    assert len(getattr(fit, method)([1], offset=0)) == 1


def test_predict_applies_custom_inverse_link():
    class LogSquaredLoss(lb.Loss):
        def value_at(self, y, f):
            return (np.log(y) - f) ** 2

        def gradient_at(self, y, f):
            return 2 * (f - np.log(y))

        def inverse_link(self, f):
            return np.exp(f)

    fit = lb.erm([0, 0, 1, 1], [1, 4, 3, 27], LogSquaredLoss())
    assert_allclose(fit.predict([0, 1]), [2, 9], rtol=1e-9)


@pytest.mark.parametrize("labels", [["no", "yes"], [1, 2], [-1, 1], [False, True]])
def test_compute_risk_uses_fitted_classes(labels):
    fit = lb.erm(np.arange(8.0), np.take(labels, [0, 0, 1, 0, 1, 0, 1, 1]), LOGISTIC)
    risk = fit.compute_risk([0.0, 7.0], [labels[1], labels[1]])
    assert_allclose(risk, 1.1574469205033897, rtol=1e-9)
    with pytest.raises(ValueError, match="maybe"):
        fit.compute_risk([0.0], ["maybe"])


@pytest.mark.parametrize("lam", [1e-3, 1e3])
@pytest.mark.parametrize("entry", [np.nan, np.inf, -np.inf])
def test_prediction_rejects_non_finite_feature_at_any_coefficient(lam, entry):
    X = np.random.default_rng(0).standard_normal((30, 3))
    fit = lb.srm(X, X.sum(axis=1), lb.SquaredLoss(), lb.L1Penalty(), lam=lam)
    X[4, 1] = entry
    with pytest.raises(ValueError, match=r"X\[4, 1\]"):
        fit.predict(X)
