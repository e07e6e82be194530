"""Read the features of a fit or a prediction, and name their columns in messages."""

import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from lossbook._arrays import Array, ignore_float_errors
from lossbook._parallel import map_rows
from lossbook._validation.arrays import as_numeric, check_entries
from lossbook._validation.domains import FINITE_MESSAGE
from lossbook._validation.frames import (
    check_same_order,
    get_column_dtypes,
    get_column_names,
    get_last_axis_labels,
    is_categorical,
    is_frame,
    is_mapping,
)
from lossbook._validation.rows import Mask, exclude_padding
from lossbook._validation.tables import as_vector

type Names = tuple[str, ...] | None


def read_features(
    X: Any, kept: Mask | None = None, *, check_finite: bool = True
) -> tuple[Array, Names]:
    """Return a matrix and its column names, from a table or a mapping of columns.

    The matrix has every row. Those where `kept` is True, or all if it is None, are finite.
    """
    check_not_categorical(X)
    if not is_mapping(X):
        matrix = _read_finite(X, "X", kept) if check_finite else _read_floats(X, "X", kept)
        names = get_column_names(X)
    elif X:
        check_same_order(X=X)
        columns = {f"X[{key!r}]": column for key, column in X.items()}
        arrays = {name: _read_finite(column, name, kept) for name, column in columns.items()}
        n = len(np.atleast_1d(next(iter(arrays.values()))))
        matrix = np.stack([as_vector(np.atleast_1d(x), n, name) for name, x in arrays.items()]).T
        names = tuple(map(str, X))
    else:
        raise ValueError("X is an empty mapping. Pass at least one column.")
    if matrix.ndim not in (1, 2):
        raise ValueError(f"X has shape {matrix.shape}. Pass one row of features per example.")
    if len(matrix) == 0:
        raise ValueError("There are no examples: X is empty. Pass at least one.")
    return (matrix[:, None] if matrix.ndim == 1 else matrix), names


@ignore_float_errors
def _read_floats(values: Any, name: str, kept: Mask | None) -> Array:
    return as_numeric(values, name, kept=kept).astype(np.float64, copy=False)


def _read_finite(values: Any, name: str, kept: Mask | None) -> Array:
    array = _read_floats(values, name, kept)
    if not all(map_rows(lambda block: np.isfinite(block).all(), array)):
        check_entries(
            exclude_padding(~np.isfinite(array), kept), array, name, FINITE_MESSAGE, values
        )
    return array


def check_not_categorical(X: Any) -> None:
    """Reject a categorical column, whose codes a linear model would treat as magnitudes."""
    for column, dtype in get_column_dtypes(X):
        if is_categorical(dtype):
            subject = "X" if column is None else f"Column {column!r} of X"
            raise ValueError(
                f"{subject} is categorical, so it needs one-hot encoding: use "
                "pd.get_dummies(X, drop_first=True), polars' to_dummies or scikit-learn's "
                "OneHotEncoder. If its values are quantities, cast it to float."
            )


def read_new_features(
    X: Any, names: Names, feature_count: int, kept: Mask | None, *, check_finite: bool
) -> Array:
    """Return the columns that a fit was made from: by name if both have names, else in order."""
    is_table = is_mapping(X) or is_frame(X)
    keys = list(X if is_mapping(X) else get_last_axis_labels(X)) if is_table else []
    new_names = tuple(map(str, keys)) or get_column_names(X)
    if names is not None and new_names and new_names != names:
        if missing := tuple(name for name in names if name not in new_names):
            raise ValueError(
                f"X lacks {describe_columns(range(len(missing)), missing)}: it has "
                f"{reprlib.repr(list(new_names))}. Pass the columns that were fitted: "
                f"{reprlib.repr(list(names))}."
            )
        if is_table:
            key_by_name = dict(zip(new_names, keys, strict=True))
            X = {name: X[key_by_name[name]] for name in names}
    matrix, _ = read_features(X, kept, check_finite=check_finite)
    if matrix.shape[1] != feature_count:
        raise ValueError(
            f"X has {matrix.shape[1]} column(s), but the fit has {feature_count}. "
            "Pass one row of features per example; a single example is [[a, b, ...]]."
        )
    return matrix


def read_offset(offset: Any, shape: tuple[int, ...], kept: Mask | None = None) -> Array:
    """Return an offset for scores of the given shape, finite in the rows kept."""
    values = _read_finite(offset, "offset", kept)
    if len(shape) == 1 and values.ndim:
        return as_vector(values, shape[0], "offset")
    if values.shape not in ((), shape):
        raise ValueError(
            f"offset has shape {values.shape}, but the scores have shape {shape}. "
            "Pass one offset for each score."
        )
    return np.broadcast_to(values, shape)


def describe_columns(indices: Iterable[int], names: Names, *, intercept: bool = False) -> str:
    """Name columns for a message, as in "columns 'a', 'b' and the intercept"."""
    labels = [repr(names[j]) if names else str(j) for j in indices]
    noun = "column" if len(labels) == 1 else "columns"
    if len(labels) > 12:
        labels[10:] = [f"{len(labels) - 10} more"]
    *leading, last = labels + ["the intercept"] * intercept
    return f"{noun} {', '.join(leading)} and {last}" if leading else f"{noun} {last}"
