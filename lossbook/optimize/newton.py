"""The proximal Newton method, with a subsampled Hessian and BFGS updates.

A Hessian costs many passes over the rows, so a large problem forms few. The first comes from a
subsample, and each is reused while it converges quickly. The gradient always uses all the rows, so
the result is the exact minimum.

Reference: Nocedal and Wright, Numerical Optimization, 1999, chapters 6 and 8.
"""

from dataclasses import replace
from math import inf, isfinite, log

import numpy as np

from lossbook._arrays import Array
from lossbook.exceptions import ConvergenceError
from lossbook.optimize import convergence
from lossbook.optimize.active_set import ProximalModel
from lossbook.optimize.lbfgs import LbfgsModel
from lossbook.optimize.linalg import EPSILON, check_matrix_size, compute_inverse_factor
from lossbook.optimize.line_search import check_not_increased, search_line
from lossbook.optimize.objective import Iterate, Objective
from lossbook.optimize.refinement import refine_solution

WARM_START_TOLERANCE = 1e-3  # a subsample's minimum is no closer than this to the true one
LOCAL_DECREMENT = 3e-2  # relative to the objective: below this, the quadratic model is reliable
NEGLIGIBLE_FLOPS = 2e5  # a Hessian this small costs less than NumPy's call overhead
MAX_STEPS_PER_HESSIAN = 100


def minimize_newton(objective: Objective, start: Array, max_hessians: int) -> Iterate:
    """Minimise the objective, or raise `ConvergenceError` after `max_hessians` Hessians."""
    iterate, model, step = _iterate_newton(
        objective, start, max_hessians, convergence.DECREMENT_TOLERANCE
    )
    if not model.curvature:
        return objective.evaluate_at(iterate.theta)
    drift = 0 * step if objective.loss.is_quadratic else iterate.theta - model.theta
    (change, score_drift), value = convergence.measure_steps(
        objective, iterate.theta, step, drift, with_value=iterate.is_value_stale
    )
    if iterate.is_value_stale:
        check_not_increased(iterate.value, value, decrement=0.0)
        iterate = iterate._replace(value=value, is_value_stale=False)
    # After a large drift the Hessian may overstate a row's curvature, and so understate its step.
    if change <= convergence.SCORE_TOLERANCE and score_drift <= convergence.MAX_SCORE_DRIFT:
        return iterate._replace(theta=iterate.theta + step)
    return refine_solution(objective, iterate, max_hessians)


class _NewtonModel:
    """A Hessian of `source` at θ, and the quadratic model that is built on it."""

    def __init__(self, source: Objective, theta: Array) -> None:
        hessian, self.curvature = source.compute_hessian(theta)
        self.theta, self.diagonal = theta, hessian.diagonal().copy()
        self.quadratic: ProximalModel | LbfgsModel
        if source.has_l1:
            self.quadratic = ProximalModel(hessian, source.l1.repeat(theta[0].size))
        else:
            factor = compute_inverse_factor(hessian)
            self.quadratic = LbfgsModel(lambda gradient: factor.dot(gradient).dot(factor))


def _iterate_newton(
    objective: Objective, start: Array, max_hessians: int, tolerance: float
) -> tuple[Iterate, _NewtonModel, Array]:
    """Return an iterate whose decrement has converged, with its model and its next step."""
    check_matrix_size(start.size)
    source, iterate = objective, None
    if not objective.loss.is_quadratic and (size := objective.get_size(start).choose_sample_size()):
        source = objective.sample_rows(size, start)
        if not start[objective.design.has_intercept :].any():  # otherwise it is warm already
            iterate = _compute_warm_start(objective, source, start)
    iterate = iterate or objective.evaluate_at(start)

    for _ in range(max_hessians):
        if not isfinite(iterate.value + iterate.gradient_second_moment):
            raise ConvergenceError("The objective or its gradient overflows.")
        model = _NewtonModel(source, iterate.theta)
        iterate, final_step = _step_with_model(objective, iterate, model, tolerance)
        if final_step is not None:
            return iterate, model, final_step
        source = objective
    if convergence.is_stationary(objective, iterate):
        return iterate, model, np.zeros_like(start)
    raise ConvergenceError(f"Newton's method had not converged after {max_hessians} Hessians.")


def _step_with_model(
    objective: Objective, iterate: Iterate, model: _NewtonModel, tolerance: float
) -> tuple[Iterate, Array | None]:
    """Step until convergence, and return the final step; or None if a new Hessian is needed."""
    hessian_cost = _estimate_hessian_cost(objective, iterate.theta)
    decrements: list[float] = []
    while True:
        if not model.curvature and convergence.is_stationary(objective, iterate):
            return iterate, np.zeros_like(iterate.theta)
        step, decrement = model.quadratic.compute_step(
            iterate.theta.ravel(), iterate.gradient.ravel()
        )
        step = step.reshape(iterate.theta.shape)
        decrements.append(decrement)
        scale, rounding_error = convergence.compute_thresholds(
            objective, iterate, model.diagonal, model.curvature
        )
        threshold = tolerance * scale + rounding_error
        if abs(decrement) <= threshold:
            if abs(decrement) <= rounding_error:
                threshold = convergence.STAGNATION_TOLERANCE * scale + rounding_error
            if objective.loss.is_quadratic or convergence.has_small_gradient(
                objective, iterate, threshold, model.curvature
            ):
                return iterate, step
            if len(decrements) > 1:  # the Hessian is stale
                return iterate, None
        if not _should_reuse_hessian(decrements, threshold, hessian_cost):
            return iterate, None

        previous = iterate
        is_local = hessian_cost < inf and decrement < LOCAL_DECREMENT * scale
        iterate, is_full_step = search_line(objective, previous, step, decrement, is_local=is_local)
        # Convergence is quadratic, so this Hessian may suffice for the final test.
        is_nearly_converged = decrement < 10 * tolerance**0.5 * scale
        if not is_full_step or (hessian_cost == 0 and not is_nearly_converged):
            return iterate, None
        if 0 < hessian_cost < inf:
            s, y = iterate.theta - previous.theta, iterate.gradient - previous.gradient
            model.quadratic.update_bfgs(s.ravel(), y.ravel())


def _should_reuse_hessian(decrements: list[float], threshold: float, hessian_cost: float) -> bool:
    """Test whether the present convergence rate reaches `threshold` before a new Hessian would."""
    step_count = len(decrements) - 1
    if step_count > MAX_STEPS_PER_HESSIAN or not 0 < decrements[-1] < inf:
        return False
    if hessian_cost == 0:
        return step_count == 0
    if step_count < max(2, hessian_cost / 2):
        return True
    rate = log(decrements[-3] / decrements[-1]) / 2
    return log(decrements[-1] / (threshold or EPSILON**2)) < rate * (hessian_cost + 3)


def _estimate_hessian_cost(objective: Objective, theta: Array) -> float:
    """Return the cost of a Hessian in gradient evaluations, or 0 if it is negligible."""
    if objective.loss.is_quadratic:  # the Hessian is constant
        return inf
    if len(objective.design) * theta.size**2 < NEGLIGIBLE_FLOPS:
        return 0.0
    return objective.get_size(theta).estimate_hessian_cost(len(objective.design))


def _compute_warm_start(objective: Objective, sample: Objective, start: Array) -> Iterate | None:
    """Evaluate the objective at the sample's approximate minimum, unless `start` is better."""
    # A small ridge term keeps the minimum finite where the sample alone is separable.
    probe = sample.select_probe()
    variances = probe.weights @ (probe.design.X - probe.weights @ probe.design.X) ** 2
    ridge = np.zeros_like(sample.l2)
    ridge[sample.design.has_intercept :] = variances / (50 * len(sample.design))
    regularized = replace(sample, l2=sample.l2 + ridge)
    try:
        approximate, _, step = _iterate_newton(regularized, start, 8, WARM_START_TOLERANCE)
    except ConvergenceError, np.linalg.LinAlgError:
        return None
    iterate = objective.evaluate_at(approximate.theta + step)
    baseline = sample.compute_value(start)
    return iterate if iterate.value < baseline + 0.1 * abs(baseline) else None
