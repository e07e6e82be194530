"""Array type aliases, and the decorators that control NumPy's floating-point warnings."""

import math
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]
"""A NumPy array of float64."""
type Indices = NDArray[np.intp]
type AnyArray = NDArray[Any]
"""A NumPy array whose type follows the input, such as one of labels."""
type FloatOrArray = float | Array
"""A Python float for a single value, and otherwise an array."""
type Features = ArrayLike | Mapping[str, ArrayLike]
"""An array, a tensor, a data frame, or a mapping from names to columns."""


def ignore_float_errors[Function: Callable[..., Any]](function: Function) -> Function:
    """Run `function` without NumPy's floating-point warnings: infinity is a valid result."""
    return np.errstate(all="ignore")(function)


def unwrap_scalar(result: FloatOrArray) -> FloatOrArray:
    """Return a 0-dimensional result as a Python float, and any other array unchanged."""
    return result if getattr(result, "ndim", 0) else float(result)


def validate_result[**Arguments](
    function: Callable[Arguments, FloatOrArray],
) -> Callable[Arguments, FloatOrArray]:
    """Wrap a public function so that it never warns or returns NaN, -0.0 or a 0-d array."""

    @wraps(function)
    @ignore_float_errors
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> FloatOrArray:
        result = unwrap_scalar(function(*args, **kwargs)) + 0.0
        if math.isnan(result if isinstance(result, float) else result.min(initial=0.0)):
            raise ValueError(f"{function.__qualname__} overflows float64. Use less extreme input.")
        return result

    return wrapper
