"""The stopping tests of Newton's method. None depends on the units of θ.

The Newton decrement dᵀHd is twice the predicted suboptimality. It is a sum over the rows, in which
a small group is invisible, so the final step must also leave every single row's score unchanged.

Reference: Boyd and Vandenberghe, Convex Optimization, 2004, section 9.5.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from lossbook._arrays import Array
from lossbook.optimize.linalg import EPSILON, sum_products
from lossbook.optimize.objective import Iterate, Objective

DECREMENT_TOLERANCE = 1e-17  # relative to the objective: one more step reaches rounding error
STAGNATION_TOLERANCE = 1e-10  # the same, once rounding error prevents further progress
SCORE_TOLERANCE = 1e-7  # the relative change of any score in the final step
MAX_SCORE_DRIFT = 2.0  # a log-odds or log mean that moves this far changes its curvature by e²
STATIONARITY_TOLERANCE = 1e-13  # the relative rounding error of a gradient summed over the rows
GRADIENT_SLACK = 1e4  # allows for the curvature of a typical row being only an estimate
LARGE_SCORE = 1e3  # above this, a unitless score is tested by its relative change
MIN_TARGET_SCALE = 1e-9  # relative to the largest target, for a row where y = f = 0


class Thresholds(NamedTuple):
    """What the decrement is compared with at one iterate."""

    objective_scale: float
    rounding_error: float  # the decrement that rounding of the scores alone leaves


def compute_thresholds(
    objective: Objective, iterate: Iterate, hessian_diagonal: Array, curvature: float
) -> Thresholds:
    """Estimate the scale of the objective, and the noise in the decrement."""
    # One outlier can dominate the value, so the rows' gradients bound the scale too.
    scale = min(abs(iterate.value), iterate.gradient_second_moment / curvature) if curvature else 0
    squared_scores = float(hessian_diagonal.dot(iterate.theta.ravel() ** 2))
    squared_scores += curvature * objective.score_unit**2
    return Thresholds(scale, (4 * EPSILON) ** 2 * squared_scores)


def is_stationary(objective: Objective, iterate: Iterate) -> bool:
    """Test whether the gradient is rounding error. This needs no curvature."""
    design = objective.design
    column_norms = np.sqrt(design.compute_gram(objective.weights).diagonal())
    scale = iterate.gradient_second_moment**0.5 * np.minimum(
        column_norms, design.typical_magnitudes
    )
    subgradient = objective.compute_min_norm_subgradient(iterate)
    return bool(np.all(abs(subgradient.T) <= STATIONARITY_TOLERANCE * scale))


def has_small_gradient(
    objective: Objective, iterate: Iterate, max_decrement: float, curvature: float
) -> bool:
    """Test the gradient against the curvature of a typical row.

    One high-leverage row can dominate the Hessian with curvature that a tiny step removes, and
    then a small decrement proves nothing.
    """
    typical_diagonal = curvature * objective.design.typical_magnitudes**2 + 2 * objective.l2
    subgradient = objective.compute_min_norm_subgradient(iterate)
    return not np.count_nonzero(
        GRADIENT_SLACK * max_decrement * typical_diagonal < subgradient.T**2
    )


def measure_steps(
    objective: Objective, theta: Array, *steps: Array, with_value: bool = False
) -> tuple[Array, float]:
    """Return each step's largest change of a score, relative to that row's own scale.

    The same pass over the rows gives the objective at θ, or else NaN.
    """
    stacked = np.array([theta, *steps]).swapaxes(0, 1).reshape(len(theta), -1)

    def measure_block(rows: slice) -> tuple[Array, float]:
        products = objective.design[rows].apply_matvec(stacked).T
        products = products.reshape(1 + len(steps), *theta.shape[1:], -1)
        y, value = objective.y[rows], np.nan
        if with_value:
            losses = objective.loss.value_at(y, objective.add_offset(products[0].T, rows))
            value = sum_products(objective.weights[rows], losses)
        products = np.abs(products, out=products)
        if objective.has_unitless_scores:
            scale = 1 + products[0] / LARGE_SCORE
        else:
            scale = abs(y) + products[0]
            scale += MIN_TARGET_SCALE * scale.max()
        ratios = (products[1:] / scale).reshape(len(steps), -1)
        return np.fmax.reduce(ratios, axis=1, initial=0.0), value

    changes, values = zip(
        *objective.design.map_row_blocks(measure_block, stacked.shape[1]), strict=True
    )
    return reduce(np.maximum, changes), sum(values) + objective.compute_penalty(theta)
