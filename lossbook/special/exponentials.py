"""Functions of $e^z$, arranged to avoid overflow and to keep small results accurate."""

import numpy as np

from lossbook._arrays import AnyArray, Array, ignore_float_errors
from lossbook.special.arithmetic import apply_where, evaluate_piecewise, evaluate_polynomial
from lossbook.special.classes import as_class_major
from lossbook.special.elementary import log1p

# 1/2!, 1/3!, ...: enough terms for float64 where |t| is below EXP_SERIES_RADIUS.
EXP_SERIES = tuple(1 / np.cumprod(np.arange(2.0, 11.0)))
EXP_SERIES_RADIUS = 2.0**-4


@ignore_float_errors
def sigmoid(z: Array) -> Array:
    """Return $1 / (1 + e^{-z})$. Long before $e^{-z}$ overflows, that is just $e^z$."""
    return apply_where(1 / (1 + np.exp(-z)), z < -700, np.exp, z)


@ignore_float_errors
def logit(p: Array) -> Array:
    r"""Return $\log(p / (1 - p))$."""
    # Near p = 1/2 the odds round to 1, but their distance from 1 is known exactly.
    return np.where(p < 0.25, np.log(p / (1 - p)), log1p((2 * p - 1) / (1 - p)))


@ignore_float_errors
def softplus(z: Array) -> Array:
    r"""Return $\log(1 + e^z)$. Long before $e^z$ overflows, that is $z$ to the last digit."""
    return apply_where(log1p(np.exp(z)), z > 700, lambda z: z, z)


def log_cosh(r: Array) -> Array:
    r"""Return $\log \cosh r$, by way of $\cosh r = 1 + 2 \sinh^2(r / 2)$."""
    magnitude: Array = np.abs(r)
    clipped: Array = np.minimum(magnitude, 20.0)  # beyond 20 the function is linear in float64
    excess: Array = 2 * np.sinh(clipped / 2) ** 2
    return log1p(excess) + (magnitude - clipped)


@ignore_float_errors
def compute_exp_remainder(t: Array) -> Array:
    """Return $e^t - 1 - t$, which is close to $t^2 / 2$ for a small $t$."""
    is_small = np.abs(t) < EXP_SERIES_RADIUS
    return evaluate_piecewise(is_small, _sum_exp_series, lambda t: np.expm1(t) - t, t)


def _sum_exp_series(t: Array) -> Array:
    return t * t * evaluate_polynomial(t, EXP_SERIES)


@ignore_float_errors
def subtract_max(z: AnyArray, out: Array | None = None, largest: AnyArray | None = None) -> Array:
    """Shift each row so that its largest score is 0, in float64 or the dtype of `out`."""
    z = as_class_major(z)
    largest = z.max(axis=-1, keepdims=True) if largest is None else largest
    dtype = np.float64 if out is None else out.dtype
    shifted: Array = np.subtract(z, largest, out=out, dtype=dtype)
    if np.isinf(largest).any():
        # One score of +inf has probability 1. Several, or only -inf, have no softmax: NaN.
        is_certain = np.isposinf(z)
        shifted[is_certain & (is_certain.sum(axis=-1, keepdims=True) == 1)] = 0.0
    return shifted


def softmax(z: Array) -> Array:
    r"""Return $e^{z_k} / \sum_j e^{z_j}$ along the last axis, in the precision of `z`."""
    z = as_class_major(z)
    shifted = subtract_max(z, out=np.empty_like(z))
    exponentials = np.exp(shifted, out=shifted)
    exponentials /= exponentials.sum(axis=-1, keepdims=True)
    return exponentials


def log_softmax(z: Array) -> Array:
    r"""Return $z_k - \log \sum_j e^{z_j}$ along the last axis."""
    shifted = subtract_max(z)
    shifted -= compute_log_total(np.exp(shifted))
    return shifted


def compute_log_total(exponentials: Array) -> Array:
    """Return the logarithm of the sum of each row, as a column. The largest term must be 1."""
    total = exponentials.sum(axis=-1, keepdims=True)
    log_total: Array = np.log(total)
    # Where the 1 would absorb the other terms, sum them without it and use log1p.
    is_dominated = total[..., 0] < 1.01
    if is_dominated.any():
        terms = exponentials[is_dominated]
        log_total[is_dominated] = np.log1p((terms * (terms < 1)).sum(axis=-1, keepdims=True))
    return log_total
