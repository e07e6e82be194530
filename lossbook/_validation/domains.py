"""Convert to float64, and reject values outside a domain.

The minimum and the maximum decide each check, since NaN propagates to both. The invalid entry is
located only after a check fails.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from lossbook._arrays import AnyArray, Array, FloatOrArray, ignore_float_errors
from lossbook._validation.arrays import as_numeric, as_stored, check_entries
from lossbook._validation.frames import is_frame
from lossbook._validation.rows import format_position

LARGEST = sys.float_info.max
SMALLEST = math.ulp(0.0)
FINITE_MESSAGE = "but must be finite. Drop or replace the infinite values."


@ignore_float_errors
def _convert_to_float64(array: AnyArray) -> Array:
    return array.astype(np.float64)


def _validate_range(values: Any, name: str, low: float, high: float, problem: str) -> Array:
    if type(values) is float and low <= values <= high:
        return np.array(values)
    stored = as_numeric(values, name)
    array = stored if stored.dtype == np.float64 else _convert_to_float64(stored)
    x = stored if stored.dtype == np.float32 else array  # the same values, in half the memory
    if x.size and not (float(x.min()) >= low and (high == math.inf or float(x.max()) <= high)):
        if high == LARGEST:
            check_entries(np.isinf(array), array, name, FINITE_MESSAGE, values)
        check_entries(~((array >= low) & (array <= high)), array, name, problem, values)
    return array


def as_floats(values: Any, name: str) -> Array:
    """Accept any numbers, infinite ones too, but no missing value."""
    return _validate_range(values, name, -math.inf, math.inf, "")


def as_finite(values: Any, name: str) -> Array:
    """Accept finite numbers."""
    return _validate_range(values, name, -LARGEST, LARGEST, FINITE_MESSAGE)


def as_non_negative(values: Any, name: str, hint: str = "Use zero or more.") -> Array:
    """Accept finite numbers that are zero or more."""
    return _validate_range(values, name, 0.0, LARGEST, f"which is negative. {hint}")


def as_positive(values: Any, name: str, hint: str = "") -> Array:
    """Accept finite numbers above zero."""
    problem = f"but must be positive, not zero or negative. {hint}"
    return _validate_range(values, name, SMALLEST, LARGEST, problem.strip())


def as_probabilities(values: Any, name: str, hint: str = "") -> Array:
    """Accept numbers from 0 to 1."""
    problem = f"but must lie between 0 and 1: neither negative nor above 1. {hint}"
    return _validate_range(values, name, 0.0, 1.0, problem.strip())


def validate_scalar(
    value: Any, name: str, domain: Callable[[Any, str], Array] = as_finite
) -> float:
    """Accept one number from a domain, such as `as_positive`."""
    number = domain(value, name)
    if number.ndim:
        raise ValueError(f"{name} has shape {number.shape}. Pass a single number.")
    return float(number)


def validate_level(level: Any) -> float:
    """Accept the coverage of a confidence interval."""
    coverage = validate_scalar(level, "level")
    if not 0 < coverage < 1:
        raise ValueError(f"level is {coverage}, but must lie between 0 and 1. For 95%, pass 0.95.")
    return coverage


def as_masses(values: Any, name: str) -> Array:
    """Accept the entries of a distribution. Their sum is not checked."""
    return as_non_negative(values, name, "Pass probabilities, not their logarithms or scores.")


@ignore_float_errors
def as_distribution(values: Any, name: str) -> Array:
    """Accept probabilities that sum to 1 along the last axis."""
    stored = as_stored(values, name)
    p = np.atleast_1d(as_masses(values if is_frame(values) else stored, name))
    check_sums_to_one(p.sum(axis=-1), p.shape[-1], name, dtype=stored.dtype)
    return p


def check_sums_to_one(
    totals: FloatOrArray,
    outcome_count: int,
    name: str,
    hint: str = "",
    *,
    dtype: DTypeLike = np.float64,
) -> None:
    """Reject totals further from 1 than rounding can explain.

    `dtype` is that of the probabilities, as `as_stored` returns them.
    """
    errors: Any = abs(totals - 1)
    invalid_mask = errors > _get_sum_tolerance(outcome_count, np.dtype(dtype))
    if invalid_mask.any() if isinstance(invalid_mask, np.ndarray) else invalid_mask:
        totals = np.asarray(totals)
        position = np.unravel_index(np.argmax(invalid_mask), totals.shape)
        subject = name
        hint = f"If these are counts or weights, use {hint or f'normalize({name})'}."
        if position:
            subject = f"Distribution {format_position(position, totals.shape)} of {name}"
            hint = "If the outcomes run down a column, flatten it." if outcome_count == 1 else hint
        raise ValueError(f"{subject} sums to {totals[position]:.9g}, not 1. {hint}")


def _get_sum_tolerance(outcome_count: int, dtype: np.dtype[Any]) -> float:
    if dtype.itemsize == 2 and dtype.kind not in "iu":
        # A softmax in half precision rounds each entry and the total. Tiny entries also underflow.
        is_float16 = dtype.kind == "f"
        return 2 * 2.0**-10 + outcome_count * 2.0**-25 if is_float16 else 2 * 2.0**-7
    return min(5e-7 * (outcome_count + 1), 1e-3)  # float32, or six printed decimals


def check_not_nan(result: Array, problem: str) -> Array:
    """Return a result computed from valid input, unless part of it is undefined."""
    is_undefined = np.isnan(result)
    if np.count_nonzero(is_undefined):
        first = np.argwhere(is_undefined)[0, :1]
        location = f" at row {format_position(list(first), result.shape)}" if first.size else ""
        raise ValueError(f"The result is undefined{location}. {problem}")
    return result
