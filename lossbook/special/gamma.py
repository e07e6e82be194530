r"""The gamma function and its derivatives, with their leading terms removed.

In $k \log \mu - \mu - \log k!$ at $k = \mu = 10^{15}$, terms of size $10^{16}$ leave a result of
$-18$. So $\log k!$ is split into its leading part, $k \log k - k$, which is combined with the
other terms algebraically, and the small remainder that this module computes.
Throughout, $h(x) = \log \Gamma(x) - x \log x + x$.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from lossbook._arrays import AnyArray, Array, ignore_float_errors
from lossbook.special.arithmetic import (
    apply_where,
    compute_log_ratio,
    evaluate_piecewise,
    evaluate_polynomial,
    xlogy,
)

ASYMPTOTIC_THRESHOLD = 16  # from here on, the asymptotic series below are exact in float64
BERNOULLI_NUMBERS = {2: 1 / 6, 4: -1 / 30, 6: 1 / 42, 8: -1 / 30, 10: 5 / 66, 12: -691 / 2730}
QUADRATURE_NODE_COUNT = 12  # exact in float64 between two arguments within a factor of 2
MAX_BATCHED_SIZE = 2**11  # values of an integrand
MAX_LOOPED_SIZE = 2**13  # up to here, a loop over math.lgamma saves the import of SciPy


def _sum_asymptotic_series(x: Array, coefficients: list[float]) -> Array:
    """Return c₀ + c₁/x² + c₂/x⁴ + ..."""
    return evaluate_polynomial(1 / x**2, coefficients)


@ignore_float_errors
def compute_factorial_remainder(x: Array) -> Array:
    r"""Return $\log x! - (x \log x - x)$, which is close to $\tfrac12 \log 2 \pi x$."""
    x = np.asarray(x)
    is_small = x < ASYMPTOTIC_THRESHOLD
    return evaluate_piecewise(is_small, _compute_small_remainder, _compute_stirling_remainder, x)


def _compute_stirling_remainder(x: Array) -> Array:
    stirling = _sum_asymptotic_series(x, [b / (n * (n - 1)) for n, b in BERNOULLI_NUMBERS.items()])
    return np.asarray((math.log(2 * math.pi) + np.log(x)) / 2 + stirling / x)


def _compute_small_remainder(x: Array) -> Array:
    x = np.fmin(x, ASYMPTOTIC_THRESHOLD)
    if not np.count_nonzero(x != np.floor(x)):
        return np.asarray(_tabulate_remainders().take(x.astype(np.intp), mode="clip"))
    return _subtract_leading_part(x)


@cache
def _tabulate_remainders() -> Array:
    return _subtract_leading_part(np.arange(float(ASYMPTOTIC_THRESHOLD)))


def _subtract_leading_part(x: Array) -> Array:
    if x.size > MAX_LOOPED_SIZE:
        from scipy.special import gammaln

        log_factorials = gammaln(x + 1)
    else:
        log_factorials = np.reshape([math.lgamma(v + 1) for v in x.ravel().tolist()], x.shape)
    return np.asarray(log_factorials - xlogy(x, x) + x)


def compute_digamma_remainder(x: Array) -> Array:
    r"""Return $\log x - \psi(x)$, which is close to $1 / (2x)$."""
    # The recurrence ψ(x) = ψ(x + 1) − 1/x moves x into the range of the series.
    shifted = x + ASYMPTOTIC_THRESHOLD
    series = _sum_asymptotic_series(shifted, [b / n for n, b in BERNOULLI_NUMBERS.items()])
    steps = sum(1 / (x + k) for k in range(ASYMPTOTIC_THRESHOLD))
    log_ratio = np.log1p(ASYMPTOTIC_THRESHOLD / x)
    return np.asarray((1 / 2 + series / shifted) / shifted + (steps - log_ratio))


def _compute_trigamma_remainder(x: Array) -> Array:
    """Return x²·h″(x) = x²·(ψ′(x) − 1/x), which falls from 1 to 1/2, as a sum of positive terms."""
    shifted = x + ASYMPTOTIC_THRESHOLD
    series = _sum_asymptotic_series(shifted, list(BERNOULLI_NUMBERS.values()))
    steps, denominator = np.zeros_like(x), x
    for k in range(1, ASYMPTOTIC_THRESHOLD + 1):  # in place, since quadrature spends its time here
        term = x / denominator
        term *= term
        denominator = x + k
        term /= denominator
        steps += term
    return np.asarray((x / shifted) ** 2 * (1 / 2 + series / shifted) + steps)


def _compute_tetragamma_remainder(x: Array) -> Array:
    """Return −x³·h‴(x), by differentiating each term of the trigamma remainder."""
    shifted = x + ASYMPTOTIC_THRESHOLD
    series = _sum_asymptotic_series(shifted, [(n + 1) * b for n, b in BERNOULLI_NUMBERS.items()])
    steps = sum(
        (x / (x + k)) ** 3 * (3 - 1 / (x + k + 1)) / (x + k + 1)
        for k in range(ASYMPTOTIC_THRESHOLD)
    )
    return np.asarray((x / shifted) ** 3 * (1 + series / shifted) + steps)


@ignore_float_errors
def compute_digamma_increment(x: Array, increment: Array) -> Array:
    r"""Return $\psi(x + \delta) - \psi(x)$ for a positive `increment` $\delta$."""

    def integrate_derivative(x: Array, increment: Array) -> Array:
        def evaluate_integrand(t: Array) -> Array:
            z = x + t * increment
            return increment / z / z * _compute_trigamma_remainder(z)

        return _integrate_unit_interval(evaluate_integrand, increment.size)

    remainder = compute_digamma_remainder(x) - compute_digamma_remainder(x + increment)
    remainder = apply_where(remainder, increment < x, integrate_derivative, x, increment)
    return np.asarray(np.log1p(increment / x) + remainder)


@ignore_float_errors
def compute_shape_divergence(a: Array, b: Array, increment: Array) -> Array:
    r"""Return the KL divergence between gamma distributions of one mean and shapes $a$ and $b$.

    It is the Bregman divergence $h(b) - h(a) - (b - a) h'(a)$. `increment` is $b - a$.
    """

    def integrate_taylor_remainder(a: Array, increment: Array) -> Array:
        def evaluate_integrand(t: Array) -> Array:
            z = a + t * increment
            return (1 - t) * (increment / z) ** 2 * _compute_trigamma_remainder(z)

        return _integrate_unit_interval(evaluate_integrand, increment.size)

    remainders = compute_factorial_remainder(b) - compute_factorial_remainder(a)
    divergence = remainders - compute_log_ratio(b, a) + increment * compute_digamma_remainder(a)
    return apply_where(
        divergence, _is_within_factor_two(a, b), integrate_taylor_remainder, a, increment
    )


def compute_shape_divergence_change(a: Array, b: Array, step_a: Array, step_b: Array) -> Array:
    """Return the change in `compute_shape_divergence` when `a` and `b` grow by small steps.

    Subtracting two divergences would cancel, so this integrates the derivative along the steps.
    The arguments are vectors.
    """

    def integrate_taylor_remainder(x: Array, increment: Array) -> Array:
        """Return h′(x + δ) − h′(x) − δ·h″(x)."""

        def evaluate_integrand(t: Array) -> Array:
            z = x + t * increment
            return (t - 1) * (increment / z) ** 2 / z * _compute_tetragamma_remainder(z)

        return _integrate_unit_interval(evaluate_integrand, increment.size)

    def evaluate_derivative(s: Array) -> Array:
        x, y, increment = a + s * step_a, b + s * step_b, (b - a) + s * (step_b - step_a)
        linear_term = increment / x / x * _compute_trigamma_remainder(x)
        is_close = _is_within_factor_two(x, y)
        # h′(y) − h′(x), which for close arguments is kept apart from its linear term.
        difference = compute_digamma_remainder(x) - compute_digamma_remainder(y)
        difference = apply_where(difference, is_close, integrate_taylor_remainder, x, increment)
        return step_b * difference + np.where(is_close, step_b - step_a, -step_a) * linear_term

    return _integrate_unit_interval(evaluate_derivative, a.size)


def _is_within_factor_two(a: Array, b: Array) -> AnyArray:
    return np.asarray((b < 2 * a) & (a < 2 * b))


def _integrate_unit_interval(integrand: Callable[[Array], Array], size: int) -> Array:
    """Integrate a function with `size` values over [0, 1], by Gauss–Legendre quadrature."""
    nodes, weights = _compute_quadrature_rule()
    # Take the nodes together to save calls, or one at a time to keep long vectors in cache.
    step = QUADRATURE_NODE_COUNT if size <= MAX_BATCHED_SIZE else 1
    batches = (slice(k, k + step) for k in range(0, QUADRATURE_NODE_COUNT, step))
    terms = (weights[k, None] * integrand((nodes[k, None] + 1) / 2) for k in batches)
    return np.asarray(sum(batch.sum(axis=0) for batch in terms) / 2)


@cache
def _compute_quadrature_rule() -> tuple[Array, Array]:
    return np.polynomial.legendre.leggauss(QUADRATURE_NODE_COUNT)
