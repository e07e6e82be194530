"""A bracketing line search for convex functions, with the Armijo and strong Wolfe conditions.

Near the minimum, differences of values are lost to rounding and derivatives are not. A convex
function has decreased wherever its derivative is still negative, so that replaces the Armijo test.

Reference: Nocedal and Wright, Numerical Optimization, 1999, chapter 3.
"""

from math import inf, isfinite
from typing import NamedTuple

from lossbook._arrays import Array
from lossbook.exceptions import ConvergenceError
from lossbook.optimize.objective import Iterate, Objective

ARMIJO_CONSTANT = 1e-4  # the customary fraction of the predicted decrease
WOLFE_CONSTANT = 0.25  # a shortened step reduces the derivative to this fraction
LOCAL_WOLFE_CONSTANT = 0.5  # a step judged by its derivative alone overshoots no more than this
VALUE_TOLERANCE = 1e-13  # the relative rounding error of a sum over the rows
NONCONVEXITY_TOLERANCE = 1e-3  # a relative increase that no rounding error explains
MIN_BRACKET_WIDTH = 1e-9  # relative: the bracket has closed on a kink
MIN_FIRST_STEP = 1e-6  # the most that one trial shortens a step
MAX_TRIALS = 100


class _Trial(NamedTuple):
    length: float
    value: float
    derivative: float


def is_nonincreasing(current: Iterate, trial: Iterate) -> bool:
    """Test whether the objective at `trial` is no higher, to within rounding error."""
    return trial.value - current.value <= VALUE_TOLERANCE * abs(current.value)


def check_not_increased(previous: float, value: float, decrement: float) -> None:
    """Raise `ConvergenceError` if the value rose although its derivative was negative."""
    if value - previous > NONCONVEXITY_TOLERANCE * abs(previous) + 10 * decrement:
        raise ConvergenceError(
            f"Line search failed: the objective increased by {value - previous:.3g} with a "
            "negative directional derivative."
        )


def search_line(
    objective: Objective, current: Iterate, step: Array, decrement: float, *, is_local: bool
) -> tuple[Iterate, bool]:
    """Return a lower point along `step`, and whether it is the full step.

    If `is_local`, the quadratic model is expected to hold. A derivative that confirms it then
    suffices, which saves computing the loss.
    """
    if is_local:
        trial = objective.evaluate_at(current.theta + step, with_value=False)
        derivative = objective.compute_directional_derivative(trial, step)
        if -inf < derivative <= LOCAL_WOLFE_CONSTANT * decrement:
            return trial._replace(value=current.value, is_value_stale=True), True
    if current.is_value_stale:
        value = objective.compute_value(current.theta)
        current = current._replace(value=value, is_value_stale=False)
    lower = upper = _Trial(0.0, current.value, -decrement)
    length, best = 1.0, current
    for _ in range(MAX_TRIALS):
        trial = objective.evaluate_at(current.theta + length * step)
        derivative = objective.compute_directional_derivative(trial, step)
        increase = trial.value - current.value
        has_decreased = derivative <= 0 or is_nonincreasing(current, trial)
        if not isfinite(increase + derivative):
            derivative = inf
        if derivative <= 0:
            check_not_increased(current.value, trial.value, decrement)
        is_sufficient = increase < -ARMIJO_CONSTANT * decrement and derivative < inf
        if length == 1 and (is_sufficient or (has_decreased and derivative <= decrement / 2)):
            return trial, True
        if has_decreased and abs(derivative) <= WOLFE_CONSTANT * decrement:
            return trial, False

        if derivative <= 0:
            lower, best = _Trial(length, trial.value, derivative), trial
        else:
            upper = _Trial(length, trial.value, derivative)
        if upper.length - lower.length <= MIN_BRACKET_WIDTH * upper.length:
            break
        length = _interpolate_length(lower, upper)
    if best is current:
        raise ConvergenceError(
            f"Line search failed: no step decreases the objective, at decrement {decrement:.3g}."
        )
    return best, False


def _interpolate_length(lower: _Trial, upper: _Trial) -> float:
    """Intersect the two tangents, with safeguards. That is exact for a kink."""
    width = upper.length - lower.length
    secant = (upper.value - lower.value) / width
    fraction = (upper.derivative - secant) / (upper.derivative - lower.derivative)
    if not 0 < fraction < 1:  # the values overflowed, or were lost to rounding
        fraction = 0.5 if lower.length else 0.1
    elif upper.derivative > -100 * lower.derivative and not lower.length:  # exponential growth
        fraction = min(fraction, 0.2)
    return lower.length + width * min(max(fraction, 0.01 if lower.length else MIN_FIRST_STEP), 0.9)
