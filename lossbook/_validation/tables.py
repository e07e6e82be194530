"""The arguments of a risk or a fit: vectors, weights, axes and object types."""

from typing import Any

import numpy as np

from lossbook._arrays import AnyArray, Array
from lossbook._validation.arrays import as_numeric
from lossbook._validation.domains import as_non_negative
from lossbook._validation.rows import Mask


def as_vector(array: AnyArray, example_count: int, name: str) -> AnyArray:
    """Return a vector or a column as a vector, provided it has one entry per example."""
    if array.shape not in ((example_count,), (example_count, 1)):
        raise ValueError(
            f"{name} has shape {array.shape}, but there are {example_count} examples. "
            "Pass one value for each."
        )
    return array.reshape(example_count)


def as_weights(weights: Any, example_count: int) -> Array:
    """Return one finite, non-negative weight per example. They must not all be zero."""
    vector = as_vector(as_numeric(weights, "weights"), example_count, "weights")
    return read_weights(vector).astype(np.float64, copy=False)


def read_weights(weights: Any) -> AnyArray:
    """Return valid weights of any shape, in their own dtype. A column becomes a vector."""
    array = as_numeric(weights, "weights")
    array = array[..., 0] if array.ndim > 1 and array.shape[-1] == 1 else array
    largest = float(array.max(initial=0))
    if not (array.min(initial=0) >= 0 and largest < np.inf):
        as_non_negative(array, "weights", "A weight counts repeats of a row.")
    if largest == 0 and array.size:
        raise ValueError("The weights sum to zero. Give at least one example a positive weight.")
    return array


def find_kept(weights: AnyArray | None) -> Mask | None:
    """Return where the weights are positive, or None if no entry is left out."""
    if weights is None:
        return None
    kept = weights if weights.dtype == bool else weights > 0
    return None if kept.all() else kept


def check_type(value: object, kind: type, name: str, example: str) -> None:
    """Reject an argument that is not an instance of `kind`, such as a class left uncalled."""
    if isinstance(value, type) and issubclass(value, kind):
        raise TypeError(f"{name} is the class {value.__name__}. Call it: {value.__name__}().")
    if not isinstance(value, kind):
        raise TypeError(f"{name} is {value!r:.60}. Pass a {kind.__name__}, such as {example}.")


def as_axis(axis: Any) -> int:
    """Accept the number of one axis."""
    if not isinstance(axis, int | np.integer):
        raise TypeError(f"axis is {axis!r}. Pass one integer, or flatten the table to use it all.")
    return int(axis)


def check_axis(array: AnyArray, axis: int, name: str) -> int:
    """Return `axis` counted from the front, provided the array has outcomes along it."""
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one outcome.")
    if array.ndim == 0:
        raise ValueError(f"{name} is the single number {array}. Pass one for each outcome.")
    if not -array.ndim <= as_axis(axis) < array.ndim:
        raise ValueError(
            f"axis is {axis}, but {name} has shape {array.shape}. Use one of its axes."
        )
    return axis % array.ndim
