"""Benchmarks of the fits, their summaries, paths and cross-validation."""

import time
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
import torch
from sklearn import datasets, linear_model, model_selection, preprocessing

import lossbook as lb
from lossbook.datasets import challenger
from lossbook.sklearn import LossClassifier, LossRegressor
from tools.benchmarks.fit_peers import ACCURACY, FitArguments, find_fastest_peers, get_parameters
from tools.benchmarks.harness import Benchmark, Comparison

LOGISTIC, SOFTMAX, POISSON = lb.LogisticLoss(), lb.SoftmaxLoss(), lb.PoissonLoss()
SQUARED, QUANTILE, HINGE = lb.SquaredLoss(), lb.PinballLoss(0.8), lb.HingeLoss()
GAMMA, TWEEDIE = lb.GammaLoss(), lb.TweedieLoss()
L1, L2, NET = lb.L1Penalty(), lb.L2Penalty(), lb.ElasticNetPenalty()


def make_synthetic_data(loss, n, p, kind="", class_count=5):
    """Features of some kind, and targets that follow a linear model in them."""
    rng = np.random.default_rng(1)
    X = rng.standard_t(3, (n, p)) if kind == "heavy tails" else rng.standard_normal((n, p))
    if kind == "rare columns":
        X[:, ::4] = rng.random(X[:, ::4].shape) < 60 / n
    if kind == "correlated, unscaled":
        X = 0.4 * X + rng.standard_normal((n, 1))
    used = np.arange(p) < max(50, p // 50) if kind == "sparse coefficients" else np.ones(p)
    scores = X @ (rng.standard_normal((p, class_count)) * used[:, None]) * 1.5 / used.sum() ** 0.5
    f = scores[:, 0] - 5.5 * (kind == "1% positive")
    if kind == "correlated, unscaled":
        X = (X + rng.uniform(0, 5, p)) * 10 ** rng.uniform(-1, 3, p)

    if loss == SOFTMAX:
        y = np.argmax(scores + rng.gumbel(size=scores.shape), axis=1)
        y[:class_count] = np.arange(class_count)  # so that every class occurs
    elif loss == POISSON:
        y = rng.poisson(np.exp(np.minimum(f / 2, 6)))
    elif loss in (GAMMA, TWEEDIE):
        y = np.exp(f / 2) * rng.gamma(2.0, 0.5, n) * (loss == GAMMA or rng.random(n) < 0.7)
    elif loss.task is lb.Task.TWO_CLASS:
        y = (f + rng.logistic(size=n) > 0).astype(np.int64)
    else:
        y = f + rng.standard_t(4, n)
    order = np.lexsort((X[:, 0], y)) if kind == "sorted rows" else slice(None)
    return X[order], y[order]


def load_real_data(name):
    """A small real data set. Those from scikit-learn are standardised, as for a penalty."""
    if name == "Challenger":
        table = challenger()
        return table["temperature"][:, None] * 1.0, table["damage"]
    if name == "strikes":
        table = sm.datasets.strikes.load_pandas()
        return table.exog.to_numpy(), table.endog.to_numpy()
    X, y = getattr(datasets, f"load_{name.replace(' ', '_')}")(return_X_y=True)
    return preprocessing.scale(X), y


def compare_fits(data, loss, penalty, lam, interface="", intercept=True):
    X, y = data()
    if interface == "pandas":
        X, y = pd.DataFrame(X).add_prefix("x"), pd.Series(y)
    if interface == "PyTorch":
        X, y = torch.from_numpy(X), torch.from_numpy(y)
    arguments = FitArguments(X, y, loss, penalty, lam, intercept)

    def run_lossbook():
        if interface == "estimator":
            kind = LossRegressor if loss in (SQUARED, POISSON) else LossClassifier
            return get_parameters(kind(loss, penalty, lam=lam).fit(X, y))
        fit = lb.srm(X, y, loss, penalty, lam=lam, intercept=intercept)
        return fit.coef, fit.intercept

    start = time.perf_counter()
    parameters, seconds = run_lossbook(), time.perf_counter() - start
    peers = find_fastest_peers(arguments, arguments.compute_objective(parameters), seconds)
    return Comparison(
        run_lossbook, peers, arguments.compute_objective, rtol=ACCURACY, is_objective=True
    )


def compare_summaries(data):
    X, y = data()

    def run_lossbook():
        summary = lb.mle(X, y, lb.BernoulliLikelihood()).summary()
        return str(summary), summary.standard_errors

    def run_statsmodels():
        result = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
        return str(result.summary()), result.bse

    return Comparison(
        run_lossbook, {"statsmodels": run_statsmodels}, lambda result: result[1], rtol=1e-6
    )


def compare_sandwich(data):
    X, y = data()
    offset = X[:, 0] / 10

    def run_lossbook():
        fit = lb.mle(X, y, lb.PoissonLikelihood(), offset=offset)
        return fit.summary(covariance="sandwich").standard_errors

    def run_statsmodels():
        return sm.Poisson(y, sm.add_constant(X), offset=offset).fit(disp=0, cov_type="HC0").bse

    return Comparison(run_lossbook, {"statsmodels": run_statsmodels}, rtol=1e-6)


def compare_predictions(data, loss=LOGISTIC):
    X, y = data()
    fit = lb.erm(X, y, loss)
    model = linear_model.LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(X, y)
    peers = {"scikit-learn": partial(model.predict_proba, X)}
    return Comparison(partial(fit.predict_proba, X), peers, rtol=1e-5)


def compare_paths(data):
    X, y = data()
    X, y = X - X.mean(axis=0), y - y.mean()  # lasso_path fits no intercept
    lams = lb.regularization_path(X, y, SQUARED, L1).lams

    def sum_objectives(coefs):
        return np.mean((y[:, None] - X @ coefs.T) ** 2, axis=0).sum() + lams @ abs(coefs).sum(
            axis=1
        )

    def run_lossbook():
        return lb.regularization_path(X, y, SQUARED, L1, lams=lams).coefs

    def run_peer(tolerance):
        return linear_model.lasso_path(X, y, alphas=lams / 2, tol=tolerance, max_iter=10**5)[1].T

    max_objective = sum_objectives(run_lossbook()) * (1 + ACCURACY)
    tolerance = next(
        t for t in 0.1 ** np.arange(3, 13) if sum_objectives(run_peer(t)) <= max_objective
    )
    peers = {"scikit-learn": partial(run_peer, tolerance)}
    return Comparison(run_lossbook, peers, sum_objectives, rtol=ACCURACY, is_objective=True)


def compare_cross_validations(data, loss):
    X, y = data()
    X, y = X[: len(y) // 5 * 5], y[: len(y) // 5 * 5]  # equal folds, so one C is one lam in all
    folds = np.arange(len(y)) % 5
    split = model_selection.PredefinedSplit(folds)
    penalty, lams = (
        (L1, np.geomspace(50, 0.05, 50)) if loss == SQUARED else (L2, 0.1 ** np.arange(5))
    )

    def run_lasso_cv():
        model = linear_model.LassoCV(alphas=lams / 2, cv=split, tol=1e-8, max_iter=10**5)
        return model.fit(X, y).mse_path_.mean(axis=1)

    def run_logistic_cv():
        model = linear_model.LogisticRegressionCV(
            alphas=2 * lams * len(y) * 0.8,
            l1_ratios=[0.0],
            cv=split,
            scoring="neg_log_loss",
            solver="newton-cholesky",
            tol=1e-8,
        )
        return -model.fit(X, y).scores_.mean(axis=0).ravel()

    def run_lossbook():
        return lb.cross_validate(X, y, loss, penalty, lams=lams, folds=folds).risks

    return Comparison(
        run_lossbook,
        {"scikit-learn": run_lasso_cv if loss == SQUARED else run_logistic_cv},
        rtol=1e-5,
    )


def make_synthetic_benchmark(
    goal, task, loss, penalty, lam, n, p, kind="", class_count=5, **options
):
    notes = [kind, options.get("interface"), "no intercept" * ("intercept" in options)]
    label = ", ".join(filter(None, [f"{n:,} × {p:,}", *notes]))
    data = partial(make_synthetic_data, loss, n, p, kind, class_count)
    return Benchmark(task, label, partial(compare_fits, data, loss, penalty, lam, **options), goal)


def make_real_benchmark(goal, task, loss, penalty, lam, name, **options):
    label = ", ".join(filter(None, [name, options.get("interface")]))
    comparison = partial(compare_fits, partial(load_real_data, name), loss, penalty, lam, **options)
    return Benchmark(task, label, comparison, goal)


def iter_tall_benchmarks():
    make = partial(make_synthetic_benchmark, 3)
    logistic = partial(make, "Logistic fit", LOGISTIC, L2, 0.0)
    ridge_logistic = partial(make, "L2 logistic fit", LOGISTIC, L2, 1e-5)
    yield logistic(100_000, 20)  # these two show how time and memory grow with the rows
    yield logistic(1_000_000, 20)
    yield ridge_logistic(200_000, 100)
    yield ridge_logistic(200_000, 50, "correlated, unscaled")
    for kind in ("heavy tails", "rare columns", "sorted rows", "1% positive"):
        yield logistic(200_000, 30, kind)
    for interface in ("pandas", "estimator", "PyTorch"):
        yield ridge_logistic(200_000, 30, interface=interface)
    yield make("L1 logistic fit", LOGISTIC, L1, 1e-2, 100_000, 30)
    yield make("L2 softmax fit, 5 classes", SOFTMAX, L2, 1e-5, 100_000, 50)
    yield make("Softmax fit, 5 classes", SOFTMAX, L2, 0.0, 100_000, 10, "heavy tails")
    yield make("Poisson fit", POISSON, L2, 0.0, 500_000, 30)
    yield make("L2 Poisson fit", POISSON, L2, 1e-4, 100_000, 100, "heavy tails")


def iter_generalized_linear_benchmarks():
    yield make_synthetic_benchmark(2, "Gamma fit", GAMMA, L2, 0.0, 200_000, 30)
    yield make_synthetic_benchmark(2, "Tweedie fit", TWEEDIE, L2, 0.0, 200_000, 30)
    counts = partial(make_synthetic_data, POISSON, 100_000, 20)
    task = "Poisson fit with an offset, and sandwich errors"
    yield Benchmark(task, "100,000 × 20", partial(compare_sandwich, counts), 2)
    for label, data in [("Challenger", CHALLENGER), ("100,000 × 20", TALL)]:
        yield Benchmark("Logistic fit and summary", label, partial(compare_summaries, data), 1)


def iter_many_class_benchmarks():
    for count, n, p in [(30, 5_000, 20), (100, 5_000, 20), (200, 8_000, 128), (1_000, 10_000, 20)]:
        task = f"L2 softmax fit, {count:,} classes"
        yield make_synthetic_benchmark(2, task, SOFTMAX, L2, 1e-4, n, p, class_count=count)
    task = "Softmax fit, 30 classes"
    yield make_synthetic_benchmark(2, task, SOFTMAX, L2, 0.0, 5_000, 20, class_count=30)


def iter_wide_benchmarks():
    make = partial(make_synthetic_benchmark, 2)
    yield make("L2 logistic fit", LOGISTIC, L2, 1e-4, 30_000, 400)
    yield make("L2 logistic fit", LOGISTIC, L2, 1e-4, 20_000, 300, "correlated, unscaled")
    yield make("L2 logistic fit", LOGISTIC, L2, 1e-3, 10_000, 2_000)
    yield make("Logistic fit", LOGISTIC, L2, 0.0, 30_000, 400)
    yield make("L2 Poisson fit", POISSON, L2, 1e-4, 20_000, 300)
    yield make("Ridge", SQUARED, L2, 1.0, 500, 5_000)
    yield make("Ridge", SQUARED, L2, 1.0, 2_000, 10_000)


def iter_regression_benchmarks():
    make = partial(make_synthetic_benchmark, 1)
    yield make("Least squares", SQUARED, L2, 0.0, 500_000, 30)
    yield make("Ridge", SQUARED, L2, 1e-2, 100_000, 100, "correlated, unscaled")
    yield make("Lasso", SQUARED, L1, 0.05, 100_000, 100, "sparse coefficients")
    yield make("Lasso", SQUARED, L1, 0.2, 500, 5_000, "sparse coefficients")
    yield make("Elastic net", SQUARED, NET, 0.05, 50_000, 50, "correlated, unscaled")
    yield make("Quantile fit", QUANTILE, L2, 0.0, 20_000, 10, "heavy tails")
    yield make("L2 hinge fit", HINGE, L2, 1e-3, 50_000, 20, intercept=False)


def iter_small_benchmarks():
    make = partial(make_real_benchmark, 1)
    yield make("Logistic fit", LOGISTIC, L2, 0.0, "Challenger")
    yield make("L2 logistic fit", LOGISTIC, L2, 1e-3, "breast cancer")
    yield make("L2 logistic fit", LOGISTIC, L2, 1e-3, "breast cancer", interface="estimator")
    yield make("L2 softmax fit", SOFTMAX, L2, 1e-3, "wine")
    yield make("L2 softmax fit", SOFTMAX, L2, 1e-3, "digits")
    yield make("Poisson fit", POISSON, L2, 0.0, "strikes")
    yield make("Least squares", SQUARED, L2, 0.0, "diabetes")
    yield make("Ridge", SQUARED, L2, 0.1, "diabetes", interface="pandas")
    yield make("Lasso", SQUARED, L1, 1.0, "diabetes")
    yield make("Quantile fit", QUANTILE, L2, 0.0, "diabetes")
    yield make("L2 hinge fit", HINGE, L2, 1e-3, "breast cancer")


def iter_path_benchmarks():
    diabetes = partial(load_real_data, "diabetes")
    tall = partial(make_synthetic_data, SQUARED, 100_000, 50)
    wide = partial(make_synthetic_data, SQUARED, 200, 2_000, "sparse coefficients")
    for label, data in [("diabetes", diabetes), ("100,000 × 50", tall), ("200 × 2,000", wide)]:
        yield Benchmark("Lasso path, 50 values of λ", label, partial(compare_paths, data), 1)
    comparison = partial(compare_cross_validations, diabetes, SQUARED)
    yield Benchmark("Lasso cross-validation, 50 values of λ", "diabetes", comparison, 1)
    cancer = partial(load_real_data, "breast cancer")
    comparison = partial(compare_cross_validations, cancer, LOGISTIC)
    yield Benchmark("Logistic cross-validation, 5 values of λ", "breast cancer", comparison, 1)


def iter_prediction_benchmarks():
    for label, data in [("Challenger", CHALLENGER), ("100,000 × 20", TALL)]:
        yield Benchmark("Predicted probabilities", label, partial(compare_predictions, data), 1)
    five_classes = partial(make_synthetic_data, SOFTMAX, 100_000, 20)
    comparison = partial(compare_predictions, five_classes, SOFTMAX)
    yield Benchmark("Predicted probabilities, 5 classes", "100,000 × 20", comparison, 1)


CHALLENGER = partial(load_real_data, "Challenger")
TALL = partial(make_synthetic_data, LOGISTIC, 100_000, 20)
GROUPS = {
    "Tall fits": iter_tall_benchmarks,
    "Many classes": iter_many_class_benchmarks,
    "Wide fits": iter_wide_benchmarks,
    "GLMs, summaries": iter_generalized_linear_benchmarks,
    "Squared, kinked": iter_regression_benchmarks,
    "Small fits": iter_small_benchmarks,
    "Paths, CV": iter_path_benchmarks,
    "Predictions": iter_prediction_benchmarks,
}
