r"""The terms of a divergence, computed without cancellation.

The terms $p \log(p / q)$ have both signs, and when $p \approx q$ their sum is mostly rounding
error. Adding $q - p$ to each changes nothing, since both sum to 1, and makes every term
non-negative.

Each function takes `difference`, its first argument minus its second, for callers that know it
more accurately than the subtraction would give it.
"""

import numpy as np

from lossbook._arrays import Array, ignore_float_errors
from lossbook._parallel import run_in_blocks
from lossbook.special.arithmetic import (
    apply_where,
    compute_log_ratio,
    divide_no_nan,
    evaluate_piecewise,
    evaluate_polynomial,
    multiply_no_nan,
    subtract_product,
)
from lossbook.special.elementary import log1p

SERIES_RADIUS = 2.0**-4  # at a smaller relative difference, the direct formula loses three digits


@ignore_float_errors
def compute_kl_term(x: Array, m: Array, difference: Array | None = None) -> Array:
    r"""Return $x \log(x / m) - x + m$, which is never negative."""
    difference = x - m if difference is None else difference
    m = np.abs(m)  # or an m of -0.0 would turn +inf into -inf
    is_close = np.abs(difference) < SERIES_RADIUS * m
    term = evaluate_piecewise(is_close, _sum_kl_series, _evaluate_kl_formula, x, m, difference)
    return apply_where(term, term == np.inf, _evaluate_kl_from_logs, x, m)


def _evaluate_kl_formula(x: Array, m: Array, difference: Array) -> Array:
    # The lower bound keeps the logarithm finite, even of 0/0. Where it acts, x is negligible.
    term: Array = np.log(np.fmax(x / m, 1e-300))
    term *= x
    term -= difference
    return term


def _sum_kl_series(x: Array, m: Array, difference: Array) -> Array:
    """Expand log(x/m) = 2(v + v³/3 + v⁵/5 + ...) in v = (x − m)/(x + m)."""
    t = difference / m
    v = t / (2 + t)
    v_squared = v * v
    series = evaluate_polynomial(v_squared, (2 / 3, 2 / 5, 2 / 7, 2 / 9))
    series *= v_squared
    series *= x
    series += difference
    return series * v


def _evaluate_kl_from_logs(x: Array, m: Array) -> Array:
    """For a ratio x/m that overflows."""
    log_ratio: Array = np.log(x) - np.log(m)
    return x * (log_ratio - 1) + m


@ignore_float_errors
def compute_itakura_saito(x: Array, m: Array) -> Array:
    r"""Return $x / m - 1 - \log(x / m)$, the divergence between two scale parameters."""
    t = (x - m) / m
    return apply_where(
        t - compute_log_ratio(x, m),
        np.abs(t) < SERIES_RADIUS,
        lambda t: _sum_kl_series(np.ones_like(t), 1 + t, -t),
        t,
    )


@ignore_float_errors
def compute_js_term(p: Array, q: Array, difference: Array | None = None) -> Array:
    r"""Return $\tfrac12 p \log(p / m) + \tfrac12 q \log(q / m)$ for $m = (p + q) / 2$."""
    distance, smaller = np.abs(p - q if difference is None else difference), np.minimum(p, q)
    t = np.fmin(distance / (p + q), 1.0)  # the two ratios to m are 1 + t and 1 − t, even for 0/0
    # Regroup (smaller + distance)·log(1 + t) + smaller·log(1 − t), which cancels for a small t.
    # The lower bound keeps the logarithm finite. Where it acts, `smaller` is negligible.
    log_product: Array = log1p(np.fmax(-t * t, -1 + 2.0**-53))
    return (distance * log1p(t) + smaller * log_product) / 2.0


@run_in_blocks
def compute_mutual_information_term(p_xy: Array, p_x: Array, p_y: Array) -> Array:
    """Return `compute_kl_term(p_xy, p_x * p_y)`, although the product may round or underflow."""
    difference = divide_no_nan(subtract_product(p_xy, p_x, p_y), p_x)
    return multiply_no_nan(p_x, compute_kl_term(divide_no_nan(p_xy, p_x), p_y, difference))


@run_in_blocks
def compute_log_conditionals(x: Array) -> Array:
    r"""Return $\log(x_k / \sum_j x_j)$ for each row of a table, accurately for a ratio near 1."""
    conditionals = x / x.sum(axis=1, keepdims=True)
    logs: Array = np.log(conditionals)
    rows, columns = np.divmod(np.flatnonzero(conditionals > 0.75), x.shape[1])
    others = x[rows]
    others[np.arange(len(rows)), columns] = 0.0
    logs[rows, columns] = -np.log1p(others.sum(axis=1) / x[rows, columns])
    return logs
