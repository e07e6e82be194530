"""Select rows of an array, and report a position in the selection as one in the whole array."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray

from lossbook._arrays import AnyArray, Indices

type Rows = slice | Indices
type Mask = NDArray[np.bool_]

_selection: ContextVar[tuple[Rows, tuple[int, ...]] | None] = ContextVar("selection", default=None)


def take_rows(array: AnyArray, rows: Rows, axis_count: int) -> AnyArray:
    """Return some rows of `array`, with its first `axis_count` axes flattened into one.

    At most those rows are copied, even from a view such as `logits[:, :-1]`.
    """
    if axis_count == 1:
        # `take` is faster than indexing, but would first copy an array that is not contiguous.
        if isinstance(rows, slice) or not (array.flags.c_contiguous and array.flags.aligned):
            return array[rows]
        return array.take(rows, axis=0)
    row_shape = array.shape[:axis_count]
    try:
        flattened = np.reshape(array, (-1, *array.shape[axis_count:]), copy=False)
    except ValueError:
        return np.asarray(array[np.unravel_index(_expand_rows(rows, row_shape), row_shape)])
    return np.asarray(flattened[rows])


def _expand_rows(rows: Rows, row_shape: tuple[int, ...]) -> Indices:
    return np.arange(*rows.indices(math.prod(row_shape))) if isinstance(rows, slice) else rows


@contextmanager
def locate_errors(rows: Rows, row_shape: tuple[int, ...]) -> Iterator[None]:
    """Make error messages about `take_rows(array, rows, len(row_shape))` index `array` itself."""
    token = _selection.set((rows, row_shape))
    try:
        yield
    finally:
        _selection.reset(token)


def format_position(position: Sequence[int | np.intp], shape: tuple[int, ...]) -> str:
    """Format a position in an array of the given shape, as in "3, 0"."""
    if (selection := _selection.get()) is not None:
        indices = _expand_rows(*selection)
        if shape[:1] == indices.shape:
            position = (*np.unravel_index(indices[position[0]], selection[1]), *position[1:])
    return ", ".join(map(str, position))


def broadcast_leading(values: AnyArray, shape: tuple[int, ...]) -> AnyArray:
    """Broadcast an array that matches the leading axes of `shape`."""
    return values if values.shape == shape else np.broadcast_to(values.T, shape[::-1]).T


def exclude_padding(invalid_mask: Mask, kept: Mask | None) -> Mask:
    """Clear `invalid_mask` where `kept`, which has the shape of its leading axes, is False."""
    if kept is None or invalid_mask.shape[: kept.ndim] != kept.shape:
        return invalid_mask
    return np.asarray((invalid_mask.T & kept.T).T)
