"""Arrays with one entry per class on the last axis, and the targets that go with them.

A target is either a class index or a row of probabilities, distinguished by the number of axes.
"""

from typing import Any, Literal

import numpy as np

from lossbook._arrays import AnyArray, Array
from lossbook.special.arithmetic import multiply_no_nan, sum_of_others

MAX_COLUMN_MAJOR_CLASSES = 48
MAX_SEQUENTIAL_CLASSES = 4096  # a sum across columns is not pairwise, so its error grows with this
MIN_FLAT_INDEXED_ROWS = 500


def choose_memory_order(class_count: int) -> Literal["C", "F"]:
    """Store short rows by column, because NumPy has a fixed overhead for each row it reduces."""
    return "F" if class_count <= MAX_COLUMN_MAJOR_CLASSES else "C"


def as_class_major(x: Array) -> Array:
    """Return `x` in the memory order in which reductions over its last axis are fastest."""
    has_long_columns = x.ndim == 2 and len(x) >= 2 * MAX_COLUMN_MAJOR_CLASSES
    if has_long_columns and x.flags.f_contiguous and x.shape[1] <= MAX_SEQUENTIAL_CLASSES:
        return x  # long columns are at least as fast as long rows
    return np.asarray(x, order=choose_memory_order(x.shape[-1]))


def _index_classes(y: AnyArray) -> tuple[AnyArray, ...]:
    """Index entry `y` of each row."""
    rows = (np.arange(len(y)),) if y.ndim == 1 else np.indices(y.shape, sparse=True)
    return (*rows, y.astype(np.intp, copy=False))


def _locate_classes(y: AnyArray, x: Array) -> tuple[Array, Any]:
    """Return a view of `x`, and an index of entry `y` of each row in it.

    For many rows, one index into flat memory is several times faster than a pair of them.
    """
    if x.ndim != 2 or len(x) < MIN_FLAT_INDEXED_ROWS or not x.flags.forc:
        return x, _index_classes(y)
    row_stride, class_stride = (stride // x.itemsize for stride in x.strides)
    indices = np.arange(0, len(x) * row_stride, row_stride)
    indices += y.astype(np.intp, copy=False) * class_stride
    return x.ravel("K"), indices


def select_class(y: AnyArray, x: Array) -> Array:
    """Return entry `y` of each row of `x`."""
    view, index = _locate_classes(y, x)
    return np.asarray(view[index])


def split_sum(x: Array, y: AnyArray) -> Array:
    """Return entry `y` of each row, stacked on the sum of the others. That entry is set to 0."""
    view, index = _locate_classes(y, x)
    terms = np.empty((2, len(y)))
    terms[0] = view[index]
    view[index] = 0.0
    x.sum(axis=1, out=terms[1])
    return terms


def find_mode(x: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Return the index and the value of the first largest entry of each row. `x` has no NaN."""
    class_count = x.shape[-1]
    if x.flags.fnc and len(x) >= MIN_FLAT_INDEXED_ROWS and class_count <= MAX_COLUMN_MAJOR_CLASSES:
        largest = x.max(axis=-1, keepdims=True)  # argmax would copy x, and loop over its rows
        countdown = np.arange(class_count, 0, -1, dtype=np.uint8)
        mode = class_count - ((x == largest) * countdown).max(axis=-1)
        return mode.astype(np.intp), largest[..., 0]
    mode = x.argmax(axis=-1)
    return mode, select_class(mode, x)


def encode_one_hot(y: AnyArray, like: Array) -> Array:
    """Return targets as rows of probabilities, in the shape and layout of `like`."""
    if y.ndim == like.ndim:
        return y
    rows = np.zeros_like(like)
    view, index = _locate_classes(y, rows)
    view[index] = 1.0
    return rows


def expectation(y: AnyArray, x: Array) -> Array:
    r"""Return $\sum_k p_k x_k$ for the target $p$. For a class index, that is just $x_y$."""
    if y.ndim == x.ndim:
        return np.asarray(multiply_no_nan(y, x).sum(axis=-1))
    return select_class(y, x)


def subtract_target(q: Array, y: AnyArray) -> Array:
    """Return $q - p$ for the target $p$, accurately even when both round to 1."""
    if y.ndim == q.ndim:
        return np.asarray(q * sum_of_others(y) - y * sum_of_others(q))  # q(1 − p) − p(1 − q)
    difference = q.copy(order="K")
    view, true_class = _locate_classes(y, difference)
    view[true_class] = 0.0
    view[true_class] = -difference.sum(axis=-1)  # q − 1 is minus the other probabilities
    return difference
