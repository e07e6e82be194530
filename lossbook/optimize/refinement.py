"""Iterative refinement: damped Newton steps with an exact Hessian and a compensated gradient.

It runs when the decrement has converged and some row's score has not. That row's part of the
objective is then below the rounding error of the rest, as for a few small counts among huge ones.

Reference: Rump, Ogita and Oishi, Accurate floating-point summation part I, SIAM J. Sci. Comput.
31, 2008, for the error-free splitting.
"""

from math import inf

import numpy as np

from lossbook._arrays import Array
from lossbook.exceptions import ConvergenceError
from lossbook.optimize.active_set import ProximalModel
from lossbook.optimize.convergence import SCORE_TOLERANCE, measure_steps
from lossbook.optimize.design_matrix import ALL_ROWS
from lossbook.optimize.linalg import compute_inverse_factor, scale_rows
from lossbook.optimize.line_search import is_nonincreasing
from lossbook.optimize.objective import Iterate, Objective

STAGNATION_RATIO = 0.9  # a step that shrinks by less than this is rounding error
MAX_BACKTRACKS = 4  # each divides the step by 4


def refine_solution(objective: Objective, iterate: Iterate, max_iterations: int) -> Iterate:
    """Iterate until no score changes, or until only rounding error changes them."""
    previous_change = previous_decrement = inf
    for _ in range(max_iterations):
        step, decrement = _compute_newton_step(objective, iterate.theta)
        (change,), _ = measure_steps(objective, iterate.theta, step)
        if change <= SCORE_TOLERANCE:
            return iterate._replace(theta=iterate.theta + step)
        if not min(change / previous_change, decrement / previous_decrement) < STAGNATION_RATIO:
            return iterate
        previous_change, previous_decrement = change, decrement or inf

        # The objective may be too coarse to guide a line search, so bound the step in the scores.
        step /= max(change, 1.0)
        for k in range(MAX_BACKTRACKS):
            trial = objective.evaluate_at(iterate.theta + step / 4**k)
            if is_nonincreasing(iterate, trial):
                break
        else:  # the minimum is not unique, and the step left the set of minimisers
            return iterate
        iterate = trial
    raise ConvergenceError(f"A score was still changing after {max_iterations} refinement steps.")


def _compute_newton_step(objective: Objective, theta: Array) -> tuple[Array, float]:
    """Return the Newton step and its decrement."""
    f = objective.compute_scores(theta, ALL_ROWS)
    gradient = _compute_compensated_gradient(objective, theta, f).ravel()
    if theta.ndim == 1 and not objective.has_l1:
        curvatures = objective.weights * np.maximum(
            objective.loss.compute_hessian(objective.y, f), 0
        )
        factor = objective.design.factor_normal_equations(curvatures, objective.l2)
    else:
        hessian, _ = objective.compute_hessian(theta)
        if objective.has_l1:
            model = ProximalModel(hessian, objective.l1.repeat(theta[0].size))
            step, decrement = model.compute_step(theta.ravel(), gradient)
            return step.reshape(theta.shape), decrement
        factor = compute_inverse_factor(hessian)
    whitened = factor @ gradient
    return -(whitened @ factor).reshape(theta.shape), float(whitened @ whitened)


def _compute_compensated_gradient(objective: Objective, theta: Array, f: Array) -> Array:
    """Split each row's gradient, so that its leading digits sum exactly over indicator columns."""
    gradients = scale_rows(objective.weights, objective.loss.gradient_at(objective.y, f))
    pivot = np.ldexp(1.0, np.frexp(abs(gradients).sum())[1] + 8)
    high = gradients + pivot - pivot
    design = objective.design
    data_gradient = design.apply_rmatvec(high) + design.apply_rmatvec(gradients - high)
    return data_gradient + 2 * scale_rows(objective.l2, theta)
