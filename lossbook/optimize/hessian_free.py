"""Preconditioned L-BFGS, for too many coefficients for a Hessian to pay.

An L2 term makes the objective strongly convex, so the gradient alone bounds the distance to the
minimum. The line search uses only derivatives, which saves computing the loss at each step.

Most steps are taken in float32, which halves the memory traffic and vectorises `exp`. They only
approach the minimum: the last steps, and the stopping test, are in float64.

Reference: Nocedal and Wright, Numerical Optimization, 1999, Algorithm 9.2.
"""

from math import inf, isfinite, log

import numpy as np

from lossbook._arrays import Array
from lossbook.exceptions import ConvergenceError
from lossbook.optimize.convergence import DECREMENT_TOLERANCE
from lossbook.optimize.kronecker import KroneckerPreconditioner
from lossbook.optimize.lbfgs import LbfgsModel
from lossbook.optimize.objective import Iterate, Objective

COEFFICIENT_TOLERANCE = 1e-7  # a proved bound on the coefficients' relative error, in norm
LOCAL_DECREMENT = 1e-2  # relative to the objective: below this, the objective is nearly quadratic
SINGLE_DECREMENT = 1e-10  # the same: below this, float32 rounding would show in the gradient
WOLFE_CONSTANT = 0.9  # the customary value for a quasi-Newton method
MIN_RATE_STEPS = 6  # fewer steps do not show the rate of convergence
MAX_TRIALS = 30


def minimize_hessian_free(objective: Objective, start: Array, max_steps: float) -> Iterate:
    """Minimise the objective, or raise `ConvergenceError` once `max_steps` appear too few."""
    preconditioner = KroneckerPreconditioner(objective, start)
    model = LbfgsModel(preconditioner.apply_inverse, is_self_scaling=True)
    initial_value = abs(objective.select_probe().compute_value(start))
    source = objective.single_precision
    iterate = source.evaluate_at(start, with_value=False)
    errors, is_stale = list[float](), True
    while True:
        theta, gradient, step_count = iterate.theta, iterate.gradient, len(errors)
        remaining_steps = _estimate_remaining_steps(errors)
        allowed_steps = min(max_steps, 1.5 * max_steps - step_count)
        if step_count > max_steps / 4 and remaining_steps > allowed_steps:
            raise ConvergenceError(f"L-BFGS had not converged after {step_count} steps.")
        # The curvature changes most in the first steps, so update at steps 0, 2, 6, 14 and so on.
        if is_update_step := (step_count + 2).bit_count() == 1:
            # Spend no more than the steps so far have cost, or than it could save.
            budget = MIN_RATE_STEPS / 2 + min(step_count, remaining_steps / 2)
            preconditioner.update_curvature(theta, budget, is_stale=is_stale)
        step, decrement = model.compute_step(theta.ravel(), gradient.ravel())
        step = step.reshape(theta.shape)
        scale = min(initial_value, iterate.gradient_second_moment / preconditioner.curvatures.sum())
        if is_update_step:
            is_stale = decrement > LOCAL_DECREMENT * scale and not objective.loss.is_quadratic

        error = max(
            _compute_error_bound(objective, iterate) / COEFFICIENT_TOLERANCE**2,
            np.divide(decrement, DECREMENT_TOLERANCE * scale),
        )
        if source is objective:
            if error <= 1 or not np.count_nonzero(gradient):
                theta = theta + step
                return iterate._replace(theta=theta, value=objective.compute_value(theta))
        elif decrement <= SINGLE_DECREMENT * scale:
            source, iterate = objective, objective.evaluate_at(theta + step, with_value=False)
            continue
        elif not isfinite(decrement) or _has_stagnated(errors):
            source, iterate = objective, objective.evaluate_at(theta, with_value=False)
            continue
        errors.append(min([error, *errors[-1:]]))
        iterate = _search_secant(source, theta, step, decrement)
        model.update_bfgs((iterate.theta - theta).ravel(), (iterate.gradient - gradient).ravel())


def _has_stagnated(errors: list[float]) -> bool:
    return len(errors) > 2 * MIN_RATE_STEPS and not errors[-1] < errors[-MIN_RATE_STEPS]


def _compute_error_bound(objective: Objective, iterate: Iterate) -> float:
    """Bound the coefficients' squared relative error, in the norm of the L2 term."""
    if not objective.has_l2:  # there is no bound, so the caller must verify the result
        return 0.0
    l2 = objective.l2
    suboptimality = np.where(l2 > 0, 0.25 / l2, 0.0).dot(iterate.gradient**2).sum()
    return float(suboptimality / l2.dot(iterate.theta**2).sum())


def _estimate_remaining_steps(errors: list[float]) -> float:
    """Extrapolate the second half of the decreasing `errors` to 1."""
    if len(errors) < MIN_RATE_STEPS:
        return 0.0
    half = len(errors) // 2
    rate = log(errors[-1 - half] / errors[-1]) / half if errors[-1] < inf else 0.0
    return log(errors[-1]) / rate if rate > 0 else inf


def _search_secant(objective: Objective, theta: Array, step: Array, decrement: float) -> Iterate:
    """Shorten the step until it does not overshoot the minimum along its line by much."""
    length = 1.0
    for trial_count in range(MAX_TRIALS):
        trial = objective.evaluate_at(theta + length * step, with_value=False)
        derivative = float(np.vdot(trial.gradient, step))
        if derivative <= WOLFE_CONSTANT * decrement:
            return trial
        # Where the loss has saturated, the secant shortens the step too little.
        is_secant_reliable = trial_count == 0 and isfinite(derivative)
        length *= max(decrement / (decrement + derivative), 0.1) if is_secant_reliable else 0.1
    raise ConvergenceError(f"Line search failed at directional derivative {derivative:.3g}.")
