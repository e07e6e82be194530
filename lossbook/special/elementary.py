"""Faster routes to `exp` and `log1p` for large arrays, accurate to float64."""

from functools import cache
from typing import cast

import numpy as np

from lossbook._arrays import AnyArray, Array, FloatOrArray, ignore_float_errors
from lossbook._dtypes import BFLOAT16, convert_extension_dtype

MIN_VECTORIZED_SIZE = 2**13  # entries: with fewer, the extra calls cost more than they save


@cache
def has_scalar_log1p() -> bool:
    """Detect AVX2 without AVX-512, where `log1p` takes three times as long as `log`."""
    targets = np.lib.introspect.opt_func_info("^log$").get("log", {}).get("dd", {})
    return "X86_V3" in targets.get("current", "")


def log1p(x: FloatOrArray) -> Array:
    r"""Return $\log(1 + x)$: the logarithm of the rounded sum, plus a first-order correction."""
    if getattr(x, "size", 1) < MIN_VECTORIZED_SIZE or not has_scalar_log1p():
        return cast("Array", np.log1p(x))
    return _compute_corrected_log(x)


@ignore_float_errors
def _compute_corrected_log(x: FloatOrArray) -> Array:
    rounded: Array = np.add(x, 1.0)
    correction = 1 - rounded
    correction += x
    correction /= rounded
    result = np.log(rounded, out=rounded)
    result += np.fmin(correction, 1.0, out=correction)  # it is NaN where the result is infinite
    return result


def is_tabulated(z: AnyArray) -> bool:
    """Whether `look_up_exponentials` accepts this array, and is faster than `np.exp` for it."""
    return z.size >= MIN_VECTORIZED_SIZE and (z.itemsize == 2 or _holds_bfloat16_values(z))


def exponentiate(z: AnyArray) -> Array:
    """Return $e^z$ in float64, for any real dtype, bfloat16 included."""
    if is_tabulated(z):
        return look_up_exponentials(z)
    return np.asarray(np.exp(convert_extension_dtype(z), dtype=np.float64, casting="unsafe"))


def look_up_exponentials(z: AnyArray, out: Array | None = None) -> Array:
    """Return $e^z$ for a 16-bit type, or for bfloat16 values in float32."""
    if z.flags.fnc:  # `take` works in C order
        return look_up_exponentials(z.T, None if out is None else out.T).T
    if z.itemsize == 2:
        return _tabulate_exponentials(z.dtype).take(z.view(np.uint16), out=out, mode="wrap")
    upper_bits = np.empty(z.shape, np.intp)  # `take` would copy indices of any other type
    np.right_shift(z.view(np.uint32), 16, out=upper_bits, casting="unsafe")
    return np.asarray(_tabulate_exponentials(BFLOAT16).take(upper_bits, out=out, mode="wrap"))


def _holds_bfloat16_values(z: AnyArray) -> bool:
    """Recognise float32 logits that were converted from bfloat16."""
    if z.dtype != np.float32:
        return False
    bits = z.view(np.uint32)
    return not (bits.item(0) & 0xFFFF or np.bitwise_or.reduce(bits, axis=None) & 0xFFFF)


@cache
@ignore_float_errors
def _tabulate_exponentials(dtype: np.dtype[np.generic]) -> Array:
    """Return the exponential of every value of a 16-bit type, indexed by its bits."""
    values = convert_extension_dtype(np.arange(2**16, dtype=np.uint16).view(dtype))
    return np.exp(values.astype(np.float64))
