"""The gamma and beta distributions, accurate for huge and tiny shape parameters."""

import numpy as np

from lossbook._arrays import Array
from lossbook._parallel import run_in_blocks
from lossbook.special.arithmetic import (
    apply_where,
    compute_log_ratio,
    multiply_no_nan,
    round_to_power_of_two,
    subtract_product,
    xlog1py,
    xlogy,
)
from lossbook.special.divergence import compute_itakura_saito, compute_kl_term
from lossbook.special.gamma import (
    ASYMPTOTIC_THRESHOLD,
    compute_digamma_increment,
    compute_digamma_remainder,
    compute_factorial_remainder,
    compute_shape_divergence,
    compute_shape_divergence_change,
)

SKEWED_RATIO = 1 / 4  # of the two shape parameters, below which the beta divergence would cancel


@run_in_blocks
def compute_gamma_log_density(x: Array, shape: Array, mean: Array) -> Array:
    r"""Return $k \log(k / \mu) + (k - 1) \log x - k x / \mu - \log \Gamma(k)$ for $x \ge 0$."""
    constant = np.log(shape) - compute_factorial_remainder(shape)  # k·log k − k − log Γ(k)
    power = multiply_no_nan(shape - 1, compute_log_ratio(x, mean))
    direct = power - shape * (x / mean) - np.log(mean) + (shape + constant)
    # For a large shape, the terms of the direct formula cancel near the mode.
    is_peaked = (shape > ASYMPTOTIC_THRESHOLD) & (x > 0)
    return apply_where(
        direct, is_peaked, _compute_peaked_gamma_log_density, x, shape, mean, constant
    )


def _compute_peaked_gamma_log_density(
    x: Array, shape: Array, mean: Array, constant: Array
) -> Array:
    return np.asarray(constant - shape * compute_itakura_saito(x, mean) - np.log(x))


@run_in_blocks
def compute_gamma_cross_entropy(shape: Array, mean: Array, shape_q: Array, mean_q: Array) -> Array:
    r"""Return $-\mathbb{E}_p \log q(x)$, from $\mathbb{E}_p \log x = \log(\mu / k) + \psi(k)$."""
    constant = np.log(shape_q) - compute_factorial_remainder(shape_q)
    mean_term = shape_q * compute_itakura_saito(mean, mean_q) + np.log(mean)
    return np.asarray(mean_term + (shape_q - 1) * compute_digamma_remainder(shape) - constant)


@run_in_blocks
def compute_gamma_divergence(shape: Array, mean: Array, shape_q: Array, mean_q: Array) -> Array:
    """Return the KL divergence: one term for the shapes, and one for the means."""
    shape_term = compute_shape_divergence(shape, shape_q, shape_q - shape)
    return shape_term + shape_q * compute_itakura_saito(mean, mean_q)


def _compute_beta_remainder(a: Array, b: Array) -> Array:
    """Return log B(a, b) minus its leading part, a·log(a/n) + b·log(b/n), where n = a + b."""
    remainder = compute_factorial_remainder(a) + compute_factorial_remainder(b)
    remainder -= compute_factorial_remainder(a + b)
    smaller, larger = np.minimum(a, b), np.maximum(a, b)
    return np.asarray(remainder - np.log(smaller) + np.log1p(smaller / larger))


def _compute_log_beta(a: Array, b: Array) -> Array:
    """Return log B(a, b) = log Γ(a) + log Γ(b) − log Γ(a + b)."""
    smaller, larger = np.minimum(a, b), np.maximum(a, b)
    leading_part = xlogy(smaller, smaller / larger) - (a + b) * np.log1p(smaller / larger)
    general = leading_part + _compute_beta_remainder(a, b)
    return np.where((a == 1) | (b == 1), -np.log(a * b), general)  # B(1, b) is exactly 1/b


@run_in_blocks
def compute_beta_log_density(x: Array, a: Array, b: Array) -> Array:
    r"""Return $(a - 1) \log x + (b - 1) \log(1 - x) - \log B(a, b)$ for $x$ in $[0, 1]$."""
    direct = xlogy(a - 1, x) + xlog1py(b - 1, -x) - _compute_log_beta(a, b)
    is_peaked = (np.minimum(a, b) > ASYMPTOTIC_THRESHOLD) & (x > 1e-290) & (x < 1)
    return apply_where(direct, is_peaked, _compute_peaked_beta_log_density, x, a, b)


def _compute_peaked_beta_log_density(x: Array, a: Array, b: Array) -> Array:
    """Write the density as the divergence of the counts a and b from n·x and n·(1 − x)."""
    n = a + b
    rounding_error = np.minimum(a, b) - (n - np.maximum(a, b))
    difference = subtract_product(a, n, x) - rounding_error * x
    divergence = compute_kl_term(a, n * x, difference)
    divergence += compute_kl_term(b, n * (1 - x), -difference)
    return np.asarray(-divergence - _compute_beta_remainder(a, b) - np.log(x) - np.log1p(-x))


@run_in_blocks
def compute_beta_entropy(a: Array, b: Array) -> Array:
    r"""Return $\log B(a, b) - (a - 1) \psi(a) - (b - 1) \psi(b) + (a + b - 2) \psi(a + b)$."""
    n = a + b
    remainder = compute_factorial_remainder(a) + compute_factorial_remainder(b)
    remainder -= compute_factorial_remainder(n)
    digammas = (
        (a - 1) * compute_digamma_remainder(a)
        + (b - 1) * compute_digamma_remainder(b)
        - (n - 2) * compute_digamma_remainder(n)
    )
    entropy: Array = remainder - np.log(n) + digammas
    return np.where(np.logical_and(a == 1, b == 1), 0.0, entropy)


@run_in_blocks
def compute_beta_divergence(a: Array, b: Array, c: Array, d: Array) -> Array:
    r"""Return KL(Beta(a, b) ‖ Beta(c, d)): the Bregman divergence of $\log B$."""
    n, m = a + b, c + d
    # The leading parts give m·KL(Bernoulli(c/m) ‖ Bernoulli(a/n)), which needs cb − ad exactly.
    scale = round_to_power_of_two(n)
    product = c * (b / scale)
    determinant = subtract_product(product, d, a / scale) - subtract_product(product, c, b / scale)
    difference = determinant / (n / scale)
    leading_part = compute_kl_term(c, m * (a / n), difference)
    leading_part += compute_kl_term(d, m * (b / n), -difference)
    remainder = compute_shape_divergence(a, c, c - a) + compute_shape_divergence(b, d, d - b)
    remainder -= compute_shape_divergence(n, m, (c - a) + (d - b))
    for small, large in (((a, c), (b, d)), ((b, d), (a, c))):
        is_skewed = (small[0] < SKEWED_RATIO * large[0]) & (small[1] < SKEWED_RATIO * large[1])
        remainder = apply_where(remainder, is_skewed, _compute_skewed_remainder, *small, *large)
    return np.asarray(leading_part + remainder)


def _compute_skewed_remainder(a: Array, c: Array, b: Array, d: Array) -> Array:
    """For a ≪ b and c ≪ d, where the terms for (b, d) and for (a + b, c + d) would cancel."""
    return compute_shape_divergence(a, c, c - a) - compute_shape_divergence_change(b, d, a, c)


@run_in_blocks
def compute_beta_cross_entropy(a: Array, b: Array, c: Array, d: Array) -> Array:
    r"""Return $\log B(c, d) - (c - 1) \mathbb{E} \log x - (d - 1) \mathbb{E} \log(1 - x)$."""
    mean_log_x = -compute_digamma_increment(a, b)
    mean_log_complement = -compute_digamma_increment(b, a)
    direct = _compute_log_beta(c, d) - (c - 1) * mean_log_x - (d - 1) * mean_log_complement
    # For large c and d, the terms of the direct formula cancel when the two means are close.
    is_peaked = np.minimum(c, d) > ASYMPTOTIC_THRESHOLD
    return apply_where(direct, is_peaked, _add_beta_entropy_and_divergence, a, b, c, d)


def _add_beta_entropy_and_divergence(a: Array, b: Array, c: Array, d: Array) -> Array:
    return compute_beta_entropy(a, b) + compute_beta_divergence(a, b, c, d)
