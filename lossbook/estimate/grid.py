"""The default grid of regularisation coefficients."""

from dataclasses import replace
from numbers import Integral
from typing import TypeIs

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import Array
from lossbook.estimate.problem import Problem
from lossbook.estimate.solve import locate_kinks, solve_problem
from lossbook.optimize.linalg import scale_rows
from lossbook.penalties import L2Penalty, Penalty

MAX_LAM_MARGIN = 1e-9  # relative: rounding error lets no coefficient enter at the first lam
L1_MIN_RATIO = 1e-3  # of the lam at which a column enters
L1_MIN_RATIO_WIDE = 1e-2  # the same with more columns than rows, where the fit soon interpolates
L2_MAX_RATIO, L2_MIN_RATIO = 1e2, 1e-4  # of the lam that halves a coefficient
KINK_TOLERANCE = 1e-12  # relative: a residual this small is on the kink


def is_grid_size(lams: int | ArrayLike) -> TypeIs[int]:
    """Test whether `lams` asks for a default grid."""
    return isinstance(lams, Integral) and not isinstance(lams, bool) and int(lams) > 0


def read_lams(lams: int | ArrayLike, problem: Problem, penalty: Penalty) -> Array:
    """Return the values as given, or a decreasing geometric grid of that size."""
    if is_grid_size(lams):
        return np.geomspace(*_compute_grid_bounds(problem, penalty), int(lams))
    values = validation.as_non_negative(lams, "lams")
    if values.ndim != 1 or not len(values):
        raise ValueError(f"lams is {lams!r:.60}. Pass a list of values, or the size of a grid.")
    return values.copy()


def _compute_grid_bounds(problem: Problem, penalty: Penalty) -> tuple[float, float]:
    """Return a lam that shrinks every coefficient to zero, and one that hardly shrinks any."""
    design, weights = problem.design, problem.weights
    scores, gradients = _fit_null_model(problem)
    variances = design.compute_column_moments(weights)[1][design.has_intercept :]
    if not variances.any():
        return L2_MAX_RATIO, L2_MIN_RATIO
    min_variance = variances[variances > 0].min()

    # An L2 term halves a coefficient when lam is about the risk's curvature along its column.
    if problem.has_log_link:
        curvature = problem.compute_mean(problem.loss.compute_hessian(problem.y, scores))
    else:
        null_risk = problem.compute_mean(problem.loss.value_at(problem.y, scores))
        curvature = np.vdot(scale_rows(weights, gradients), gradients) / (2 * null_risk)
    curvature = curvature if curvature > 0 else 1.0
    if penalty.l1 == 0:
        return L2_MAX_RATIO * curvature * variances.max(), L2_MIN_RATIO * curvature * min_variance

    # A column enters the L1 path at a lam that is proportional to its standard deviation.
    gradient = abs(design.apply_rmatvec(scale_rows(weights, gradients))[design.has_intercept :])
    entry_lams = gradient.reshape(len(variances), -1).max(axis=1) / penalty.l1 * (variances > 0)
    max_lam = float(entry_lams.max()) * (1 + MAX_LAM_MARGIN) or 1.0
    ratio = L1_MIN_RATIO if len(design) > design.width else L1_MIN_RATIO_WIDE
    min_lam = (
        ratio * max_lam * np.sqrt(min_variance / (variances[entry_lams.argmax()] or min_variance))
    )
    if penalty.l2 > 0:
        min_lam = min(min_lam, ratio * curvature * min_variance / penalty.l2)
    return max_lam, float(min_lam)


def _fit_null_model(problem: Problem) -> tuple[Array, Array]:
    """Return the scores of the best model without features, and the loss's subgradients there."""
    row_count, loss = len(problem.y), problem.loss
    constant = np.zeros((row_count, *problem.score_shape))
    if problem.has_intercept:
        null_problem = replace(problem, X=np.empty((row_count, 0)))
        constant += solve_problem(null_problem, L2Penalty(), 1.0).theta[0]
    scores = constant if problem.offset is None else constant + problem.offset
    if loss.kink is None or not problem.has_intercept:
        return scores, loss.gradient_at(problem.y, scores)

    # A row on its kink may take any slope between the two. Choose them so that all sum to zero.
    kinks = locate_kinks(problem, loss.kink)
    residuals = kinks.compute_residuals(constant)
    is_on_kink = abs(residuals) <= KINK_TOLERANCE * abs(kinks.at).mean()
    subgradients = kinks.compute_subgradients(residuals > 0)
    slacks = is_on_kink * (kinks.compute_subgradients(residuals <= 0) - subgradients)
    slacks *= slacks * subgradients.sum() < 0
    subgradients -= slacks * subgradients.sum() / (slacks.sum() or 1.0)
    return scores, subgradients / problem.weights
