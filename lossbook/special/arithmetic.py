"""Products, quotients and differences that are accurate at zeros, infinities and cancellation."""

import sys
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lossbook._arrays import AnyArray, Array, FloatOrArray, ignore_float_errors
from lossbook.special.elementary import log1p

SMALLEST_NORMAL = sys.float_info.min  # below this, a float64 has fewer than 53 significant bits


def apply_where(
    result: Array, where: ArrayLike, formula: Callable[..., FloatOrArray], *arguments: FloatOrArray
) -> Array:
    """Return `result` with `formula(*arguments)` written into it where a condition holds.

    Unlike `np.where`, this evaluates `formula` only at the selected entries.
    """
    if not np.count_nonzero(where):
        return result
    result = np.asarray(result)
    order: Literal["C", "F"] = "F" if result.flags.fnc else "C"  # so that nothing is copied
    flat_result, mask, *inputs = (
        _broadcast_like(x, result).ravel(order) for x in (result, where, *arguments)
    )
    indices = mask.nonzero()
    flat_result[indices] = formula(*(x[indices] for x in inputs))
    return flat_result.reshape(result.shape, order=order)


def _broadcast_like(x: ArrayLike, like: Array) -> AnyArray:
    x = np.asarray(x)
    return x if x.shape == like.shape else np.broadcast_to(x, like.shape)


def evaluate_piecewise(
    where: AnyArray, formula: Callable[..., Array], other: Callable[..., Array], *arguments: Array
) -> Array:
    """Return `formula` where a condition holds, and `other` elsewhere."""
    # The more frequent branch runs on the whole array, which saves gathering its arguments.
    if 2 * np.count_nonzero(where) > where.size:
        return apply_where(formula(*arguments), ~where, other, *arguments)
    return apply_where(other(*arguments), where, formula, *arguments)


def evaluate_polynomial(x: Array, coefficients: Sequence[float]) -> Array:
    r"""Return $c_0 + c_1 x + c_2 x^2 + \dots$ by Horner's rule, in a single new array."""
    result = coefficients[-1] * x
    for coefficient in coefficients[-2:0:-1]:
        result += coefficient
        result *= x
    result += coefficients[0]
    return result


def round_to_power_of_two(x: FloatOrArray) -> Array:
    """Round a positive number down to a power of two: a scale by which division is exact."""
    return np.asarray(np.ldexp(0.5, np.frexp(x)[1]))


def indicator(condition: ArrayLike) -> Array:
    """Return 1.0 where a condition holds and 0.0 elsewhere."""
    return np.asarray(condition, dtype=np.float64)


@ignore_float_errors
def multiply_no_nan(x: FloatOrArray, y: FloatOrArray) -> Array:
    r"""Return $xy$, with $0 \cdot \infty = 0$ where $x$ is the zero."""
    return _replace_nan_at_zero(x, np.multiply(x, y))


@ignore_float_errors
def divide_no_nan(x: FloatOrArray, y: FloatOrArray) -> Array:
    """Return $x / y$, with $0 / 0 = 0$."""
    return _replace_nan_at_zero(x, np.divide(x, y + 0.0))  # adding zero turns -0.0 into 0.0


def _replace_nan_at_zero(x: FloatOrArray, result: Array) -> Array:
    return np.where(x == 0, 0.0, result) if np.count_nonzero(np.isnan(result)) else result


@ignore_float_errors
def xlogy(x: FloatOrArray, y: FloatOrArray) -> Array:
    r"""Return $x \log y$ for a finite $y$, with $0 \log 0 = 0$."""
    # Where x is 0, moving y away from 0 changes nothing and avoids the slow path of log(0).
    return np.multiply(x, np.log(y + np.equal(x, 0) if np.count_nonzero(y == 0) else y))


@ignore_float_errors
def xlog1py(x: FloatOrArray, y: FloatOrArray) -> Array:
    r"""Return $x \log(1 + y)$, with $0 \log 0 = 0$, accurately for a tiny $y$."""
    return _replace_nan_at_zero(x, np.multiply(x, log1p(y)))


@ignore_float_errors
def compute_log_ratio(x: Array, y: Array) -> Array:
    r"""Return $\log(x / y)$, even where the ratio overflows or underflows."""
    ratio = x / y
    is_out_of_range = (ratio < SMALLEST_NORMAL) | (ratio == np.inf)
    return apply_where(np.log(ratio), is_out_of_range, lambda x, y: np.log(x) - np.log(y), x, y)


def sum_of_others(x: Array) -> Array:
    """For each non-negative entry, return the sum of the others along the last axis.

    For probabilities this is $1 - x$, but it stays accurate when $x$ rounds to 1.
    """
    total: Array = x.sum(axis=-1, keepdims=True)
    dominant = x > 0.75 * total  # true of one entry at most, and only there do digits cancel
    rest = (x * ~dominant).sum(axis=-1, keepdims=True)
    return np.where(dominant, rest, total - x)


def subtract_product(x: FloatOrArray, a: FloatOrArray, b: FloatOrArray) -> Array:
    """Return $x - ab$ without first rounding $ab$, by Dekker's exact product."""
    (a_high, a_low), (b_high, b_low) = _split_mantissa(a), _split_mantissa(b)
    product = np.multiply(a, b)
    rounding = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return np.asarray(x - product - rounding)


def _split_mantissa(x: FloatOrArray) -> tuple[Array, Array]:
    """Split into two numbers of 26 bits each, whose products are exact."""
    mantissa, exponent = np.frexp(x)
    high = np.ldexp(np.rint(mantissa * 2.0**26), exponent - 26)
    return high, x - high
