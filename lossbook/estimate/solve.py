"""Choose a solver for a `Problem`, and return its `Solution` or raise."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import inf, prod
from typing import NamedTuple

import numpy as np

from lossbook._arrays import Array
from lossbook._parallel import limit_blas_threads
from lossbook.estimate import identifiability
from lossbook.estimate.problem import Problem
from lossbook.exceptions import ConvergenceError
from lossbook.losses import Kink, MarginLoss, ResidualLoss, Task
from lossbook.optimize.costs import ProblemSize
from lossbook.optimize.design_matrix import ALL_ROWS, DesignMatrix
from lossbook.optimize.hessian_free import minimize_hessian_free
from lossbook.optimize.least_squares import LeastSquaresPath
from lossbook.optimize.linalg import MAX_MATRIX_SIZE
from lossbook.optimize.newton import minimize_newton
from lossbook.optimize.objective import Iterate, Objective
from lossbook.optimize.piecewise_linear import Kinks
from lossbook.optimize.preconditioning import (
    Basis,
    RankDeficiencyError,
    choose_basis,
    standardize_columns,
)
from lossbook.optimize.row_aggregation import minimize_piecewise_linear
from lossbook.optimize.working_set import minimize_with_working_set
from lossbook.penalties import Penalty
from lossbook.special import log_softmax

TYPICAL_MAX_HESSIANS = 25  # after this many Hessian evaluations, test for separation
MAX_HESSIANS = 1000
MIN_LBFGS_STEPS = 22  # what a well-conditioned problem needs
MAX_LBFGS_STEPS = 5000

type Minimum = tuple[Array, float]  # θ in the variables of a basis, and the objective there


class Solution(NamedTuple):
    """A verified minimum.

    `theta` is in the caller's coordinates, the intercept first if there is one. `basis_theta` is
    the same point in the well-conditioned `basis`, where standard errors keep their digits.
    """

    theta: Array
    objective: float
    basis: Basis
    basis_theta: Array


def solve_problem(problem: Problem, penalty: Penalty, lam: float) -> Solution:
    """Minimise mean loss + lam × penalty."""
    return next(solve_path(problem, penalty, [lam]))


def solve_path(problem: Problem, penalty: Penalty, lams: Sequence[float]) -> Iterator[Solution]:
    """Yield the solution for each of the decreasing `lams`, warm-started from the previous ones."""
    identifiability.check_targets_vary(problem)
    pending = deque(lam for lam in lams if lam > 0)
    has_zero = len(pending) < len(lams)
    if pending and (max_steps := _estimate_newton_cost(problem, penalty, len(pending))):
        basis = standardize_columns(problem.design, is_penalized=True)
        unit = build_objective(problem, basis, penalty)
        minimize = partial(minimize_hessian_free, max_steps=min(2 * max_steps, MAX_LBFGS_STEPS))
        minima = _iter_minima(problem, unit, list(pending), minimize, problem.design.width)
        try:
            for solution in _map_to_original(basis, minima):
                pending.popleft()
                yield solution
        except ConvergenceError:  # ill-conditioned: continue with Newton's method, if it fits
            if max_steps == inf:
                raise

    # Without a penalty the columns must be independent, so lam = 0 needs a basis of its own.
    for group in filter(None, (list(pending), [0.0] * has_zero)):
        basis = _choose_basis(problem, group[-1] * penalty.l1, group[-1] * penalty.l2)
        unit = build_objective(problem, basis, penalty)
        yield from _map_to_original(basis, _iter_exact_minima(problem, unit, group))


def _estimate_newton_cost(problem: Problem, penalty: Penalty, fit_count: int) -> float:
    """Return the cost of Newton's method in gradient evaluations, or 0 if L-BFGS cannot beat it."""
    if penalty.l1 or not penalty.l2 or problem.loss.kink is not None:
        return 0.0
    (row_count, feature_count), score_count = problem.X.shape, prod(problem.score_shape)
    if score_count * (min(row_count, feature_count) + problem.has_intercept) > MAX_MATRIX_SIZE:
        return inf
    size = ProblemSize(row_count, problem.design.width, score_count)
    cost = size.estimate_newton_cost(is_quadratic=problem.loss.is_quadratic, fit_count=fit_count)
    return cost if cost > MIN_LBFGS_STEPS else 0.0


def _iter_exact_minima(problem: Problem, unit: Objective, lams: list[float]) -> Iterator[Minimum]:
    row_count, width = len(unit.design), unit.design.width
    if problem.loss.is_quadratic and len(lams) > 1 and width <= min(row_count, MAX_MATRIX_SIZE):
        with limit_blas_threads(row_count, width):
            path = LeastSquaresPath(unit, _compute_initial_theta(problem, unit.design))
        if path.is_accurate:
            return path.iter_minima(lams)
    minimize = partial(_minimize_with_hessians, problem)
    return _iter_minima(problem, unit, lams, minimize, width * prod(problem.score_shape))


def _iter_minima(
    problem: Problem,
    unit: Objective,
    lams: list[float],
    minimize: Callable[[Objective, Array], Iterate],
    matrix_size: int,
) -> Iterator[Minimum]:
    """Minimise at each lam in turn. `matrix_size` is that of the largest matrix to factorise."""
    start = _compute_initial_theta(problem, unit.design)
    history: list[tuple[float, Array]] = []
    for lam in lams:
        try:
            with limit_blas_threads(len(unit.design) * start[0].size, matrix_size):
                optimum = minimize(unit.scale_penalty(lam), _extrapolate_theta(history, lam, start))
        except (ConvergenceError, np.linalg.LinAlgError) as error:
            raise ConvergenceError(
                f"The fit with {type(problem.loss).__name__} could not be verified. {error} Check "
                "X and y for extreme values, or increase lam. Test a loss of your own with "
                "check_derivatives; if it is two straight lines, set kink = Kink(at, left, right)."
            ) from None
        history = [*history[-1:], (lam, optimum.theta)]
        yield optimum.theta, optimum.value


def _map_to_original(basis: Basis, minima: Iterator[Minimum]) -> Iterator[Solution]:
    for basis_theta, value in minima:
        theta = basis.to_original(basis_theta) + 0.0  # adding zero turns -0.0 into 0.0
        if np.count_nonzero(np.isfinite(theta)) < theta.size:
            raise ValueError("A coefficient overflows float64. Rescale X or y.")
        yield Solution(theta, value, basis, basis_theta)


def build_objective(problem: Problem, basis: Basis, penalty: Penalty) -> Objective:
    """Return the objective at lam = 1, in the variables of `basis`."""
    return Objective(
        basis.design,
        problem.loss,
        problem.y,
        problem.weights,
        l1=penalty.l1 * basis.l1_factors,
        l2=penalty.l2 * basis.l2_factors,
        offset=problem.offset,
        has_unitless_scores=problem.loss.task is not Task.REGRESSION,
    )


def locate_kinks(problem: Problem, kink: Kink) -> Kinks:
    """Restate a kink in the residual or the margin as a kink in each row's Zθ."""
    y = problem.y
    if isinstance(problem.loss, MarginLoss):
        at, signs = (2 * y - 1) * kink.at, 2 * y - 1
    else:
        at, signs = y - kink.at, np.full(len(y), -1.0)
    at = at if problem.offset is None else at - problem.offset
    return Kinks(at, signs, problem.weights, kink.left, kink.right)


def _choose_basis(problem: Problem, l1: float, l2: float) -> Basis:
    design, score_count = problem.design, prod(problem.score_shape)
    if design.width == 0:
        raise ValueError("X has no columns and intercept is False, so there is nothing to fit.")
    if l1 == l2 == 0:
        identifiability.check_row_count(design)
    try:
        with limit_blas_threads(len(design), design.width * score_count):
            return choose_basis(design, problem.weights, l1, l2, score_count)
    except RankDeficiencyError as error:
        raise identifiability.explain_collinearity(problem, error.column_mask) from None


def _compute_initial_theta(problem: Problem, design: DesignMatrix) -> Array:
    theta = np.zeros((design.width, *problem.score_shape))
    if not design.has_intercept:
        return theta
    theta[0] = problem.loss.compute_initial_score(problem.y, problem.weights, problem.score_shape)
    if (offset := problem.offset) is None:
        return theta
    if problem.has_log_link:  # match the mean of y to the mean exposure
        theta[0] -= offset.max() + np.log(problem.compute_mean(np.exp(offset - offset.max())))
    elif problem.score_shape:  # match the class frequencies; a huge offset may mask out a class
        log_q = log_softmax(offset)
        largest = log_q.max(axis=0)
        log_means = largest + np.log(problem.weights @ np.exp(log_q - largest))
        theta[0] -= log_means - log_means.mean()
    else:
        theta[0] -= problem.compute_mean(offset)
    return theta


def _extrapolate_theta(history: list[tuple[float, Array]], lam: float, default: Array) -> Array:
    """Extend the last two solutions linearly, which is often exact on the lasso's path."""
    if len(history) < 2:
        return history[0][1] if history else default
    (older_lam, older_theta), (last_lam, theta) = history
    return theta + min((last_lam - lam) / (older_lam - last_lam), 1.0) * (theta - older_theta)


def _minimize_kinked(problem: Problem, objective: Objective, kink: Kink) -> Iterate:
    kinks = locate_kinks(problem, kink)
    theta = minimize_piecewise_linear(objective.design, kinks, objective.l1, objective.l2)
    return objective.evaluate_at(theta)


def _compute_lbfgs_start(objective: Objective, start: Array) -> Array:
    """Save most of Newton's Hessians. Without an L2 term, L-BFGS alone verifies nothing."""
    size = objective.get_size(start)
    cost = size.estimate_newton_cost(is_quadratic=False, fit_count=1)
    if objective.loss.is_quadratic or cost <= MIN_LBFGS_STEPS:
        return start
    with (
        suppress(ConvergenceError, np.linalg.LinAlgError),
        limit_blas_threads(size.row_count * size.score_count, size.width),
    ):
        return minimize_hessian_free(objective, start, min(cost, MAX_LBFGS_STEPS)).theta
    return start


def _minimize_with_hessians(problem: Problem, objective: Objective, start: Array) -> Iterate:
    if problem.loss.kink is not None:
        return _minimize_kinked(problem, objective, problem.loss.kink)
    minimize = minimize_with_working_set if objective.has_l1 else minimize_newton
    is_penalized = objective.has_l1 or objective.has_l2
    try:
        warm_start = start if is_penalized else _compute_lbfgs_start(objective, start)
        optimum = minimize(objective, warm_start, TYPICAL_MAX_HESSIANS)
    except ConvergenceError, np.linalg.LinAlgError:
        optimum = None
    if not is_penalized:
        identifiability.check_separation(problem, objective, optimum)
    if optimum:
        return optimum

    # On large residuals a loss such as Huber's is nearly piecewise linear. Newton's method is
    # then slow from afar, and fast from the minimum of that approximation.
    if isinstance(problem.loss, ResidualLoss):
        radius = abs(problem.y - objective.compute_scores(start, ALL_ROWS)).max()
        left, middle, right = problem.loss.slope(np.array([-radius, radius / 2, radius]))
        if -np.inf < left < 0 < right < 1.5 * middle:  # the slope has levelled off
            start = _minimize_kinked(problem, objective, Kink(0.0, left, right)).theta
    return minimize(objective, start, MAX_HESSIANS)
