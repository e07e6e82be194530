"""Convert any container of numbers to a NumPy array, and raise errors that locate one entry."""

import math
import reprlib
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from lossbook._arrays import AnyArray
from lossbook._dtypes import convert_extension_dtype, has_extension_dtype
from lossbook._validation.frames import (
    get_column_dtypes,
    get_last_axis_labels,
    is_categorical,
    is_frame,
    is_pandas,
    is_temporal,
)
from lossbook._validation.rows import Mask, exclude_padding, format_position
from lossbook._validation.tensors import is_tensor_type, read_tensor

NUMERIC_KINDS = ("b", "i", "u", "f")
MISSING_MESSAGE = "is NaN or missing. Drop or fill the missing values first."
NUMERIC_HINT = "Convert it to real numbers."


def as_array(values: Any, name: str) -> AnyArray:
    """Convert to a plain array of any dtype, in which a masked entry is NaN or None."""
    return convert_extension_dtype(_read_container(values, name))


def _read_container(values: Any, name: str) -> AnyArray:
    if type(values) is np.ndarray:
        return values
    if is_tensor_type(type(values)):
        return read_tensor(values, name)
    if type(values) in (float, int):
        return np.asarray(values)
    if is_pandas(values) and values.ndim == 1 and isinstance(values.dtype, np.dtype):
        return np.asarray(values.values)  # NumPy's own conversion first probes several protocols
    if hasattr(type(values), "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    if hasattr(type(values), "collect"):
        raise ValueError(f"{name} is a lazy frame. Pass {name}.collect() instead.")
    if _has_opaque_items([values]):
        values = _read_items(values, name)
    if hasattr(type(values), "cast") and hasattr(type(values), "drop_null"):
        values = _decode_arrow_dictionaries(values)
    if _is_mixed_numeric_frame(values):  # NumPy's own conversion would box every number
        return np.asarray(values.to_numpy(dtype=np.float64, na_value=np.nan))
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths. Make them equal.") from error
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        return np.asarray(values, dtype=object)  # otherwise a NaN among strings becomes "nan"
    return array


def _has_opaque_items(items: Sequence[Any]) -> bool:
    """Search nested lists for tensors, which NumPy may reject, and masks, which it drops."""
    types = set(map(type, items))
    if any(map(is_tensor_type, types)):
        return True
    if any(hasattr(kind, "recordmask") for kind in types) and any(map(np.ma.is_masked, items)):
        return True
    if types.isdisjoint((list, tuple)):
        return False
    rows = (item for item in items if isinstance(item, list | tuple))
    return _has_opaque_items(list(chain.from_iterable(rows)))


def _read_items(values: Any, name: str) -> Any:
    if isinstance(values, list | tuple):
        return [_read_items(item, name) for item in values]
    if is_tensor_type(type(values)):
        return as_array(values, name)
    if not np.ma.is_masked(values):
        return values
    return values.filled(np.nan) if values.dtype.kind == "f" else values.tolist()


def _decode_arrow_dictionaries(values: Any) -> Any:
    """Decode dictionary columns: NumPy's conversion of a chunked one turns nulls into values."""
    if not is_frame(values):
        return values.cast(values.type.value_type) if is_categorical(values.type) else values
    columns = [_decode_arrow_dictionaries(column) for column in values.columns]
    return values.from_arrays(columns, names=values.column_names)


def _is_mixed_numeric_frame(values: Any) -> bool:
    if not is_pandas(values) or values.ndim != 2:
        return False
    dtypes = set(values.dtypes)
    is_one_numpy_dtype = len(dtypes) == 1 and all(isinstance(dtype, np.dtype) for dtype in dtypes)
    return not is_one_numpy_dtype and all(dtype.kind in NUMERIC_KINDS for dtype in dtypes)


def as_numeric(
    values: Any, name: str, hint: str = NUMERIC_HINT, *, kept: Mask | None = None
) -> AnyArray:
    """Convert to an array of booleans, integers or floats, without a copy where possible.

    A missing value becomes NaN, as does text where `kept` is False. No value is checked.
    """
    return convert_extension_dtype(as_stored(values, name, hint, kept=kept))


def as_stored(
    values: Any, name: str, hint: str = NUMERIC_HINT, *, kept: Mask | None = None
) -> AnyArray:
    """As `as_numeric`, but leave bfloat16 unconverted, so that a large input is not copied.

    The result can be sliced, reshaped and broadcast. Pass each block of it to `as_numeric` or to a
    domain such as `as_floats` before any arithmetic.
    """
    if type(values) is np.ndarray and values.dtype.kind in NUMERIC_KINDS:
        return values
    if is_frame(values):  # beside numbers, polars would silently convert dates to numbers
        for column, dtype in get_column_dtypes(values):
            if is_temporal(dtype):
                raise ValueError(f"{name} has a column of dates or durations, {column!r}. {hint}")
    array = _read_container(values, name)
    if array.dtype.kind in NUMERIC_KINDS or has_extension_dtype(array):
        return array
    if array.dtype.kind in "mM":
        raise ValueError(f"{name} holds dates or durations ({array.dtype}). {hint}")
    if array.ndim == 0 and hasattr(values, "__iter__") and not isinstance(values, str | np.ndarray):
        raise ValueError(f"{name} is a {type(values).__name__}. Pass a list or an array instead.")
    if array.ndim == 1 and array.size and type(array[0]) in (list, np.ndarray):
        raise ValueError(f"{name} is a column of lists. Pass np.stack({name}) instead.")
    numbers = [_convert_to_float(entry) for entry in array.ravel().tolist()]
    invalid_mask = np.reshape([number is None for number in numbers], array.shape).astype(bool)
    invalid_mask = exclude_padding(invalid_mask, kept)
    if invalid_mask.any():
        # One cell such as "?" makes a parser read its whole column as text: report that cell.
        is_numeral = np.vectorize(_is_numeral, otypes=[bool])(array)
        problem = f"which is not a real number. {hint}"
        check_entries(invalid_mask & ~is_numeral, array, name, problem, values)
        check_entries(invalid_mask, array, name, f"which is text, not a number. {hint}", values)
    return np.array(numbers, dtype=np.float64).reshape(array.shape)


def _convert_to_float(entry: Any) -> float | None:
    if is_missing(entry):
        return math.nan
    if isinstance(entry, str | bytes | np.complexfloating):
        return None
    try:
        return float(entry)
    except OverflowError:  # a Python integer beyond float64 rounds to infinity, as a float would
        return math.inf if entry > 0 else -math.inf
    except TypeError:
        return None


def _is_numeral(entry: Any) -> bool:
    if not isinstance(entry, str | bytes):
        return False
    try:
        float(entry)
    except ValueError:
        return False
    return True


def is_missing(entry: Any) -> bool:
    """Recognise None, NaN, NumPy's masked constant, and pandas' NA and NaT."""
    if entry is None or type(entry).__name__ in ("NAType", "MaskedConstant"):
        return True
    return not isinstance(entry, np.ndarray) and bool(entry != entry)


def check_entries(
    invalid_mask: Any, array: AnyArray, name: str, problem: str, source: Any = None
) -> None:
    """Raise a ValueError about the first invalid entry, if there is one.

    The message reads "y[3] is -2.0, " followed by `problem`, unless the entry is missing. If the
    array came from a data frame, `source`, it names the column too.
    """
    if not np.any(invalid_mask):
        return
    position = np.unravel_index(np.argmax(invalid_mask), array.shape)
    location = f"{name}[{format_position(position, array.shape)}]" if position else name
    if array.ndim == 2 and is_frame(source):
        location += f", in column {get_last_axis_labels(source)[int(position[1])]!r},"
    entry = array.item(*position)
    if is_missing(entry):
        raise ValueError(f"{location} {MISSING_MESSAGE}")
    raise ValueError(f"{location} is {reprlib.repr(entry)}, {problem}")
