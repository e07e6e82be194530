"""Class labels, and the indices 0..K−1 that encode them."""

import reprlib
from collections.abc import Hashable, Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from lossbook._arrays import AnyArray, Array, Indices
from lossbook._validation.arrays import as_array, check_entries, is_missing
from lossbook._validation.frames import is_pandas
from lossbook._validation.rows import Mask, exclude_padding

CLASSES_HINT = "For other codes, give the loss classes=[...], in order."
PADDING_LABEL = -100  # the default ignore_index of PyTorch, which transformers follows
MAX_COMPARED_CLASSES = 32  # up to here, one comparison per class is faster than a dict lookup


def as_classes(classes: Iterable[Hashable] | None) -> tuple[Hashable, ...] | None:
    """Validate the `classes=` option: two or more distinct labels, in a definite order."""
    if classes is None:
        return None
    if isinstance(classes, str | set | frozenset) or not isinstance(classes, Iterable):
        raise ValueError(f"classes is {classes!r}. Pass a list of the labels, in order.")
    if not isinstance(classes, np.ndarray):  # tensors and Arrow arrays yield wrapped scalars
        classes = getattr(classes, "to_pylist", getattr(classes, "tolist", classes.__iter__))()
    labels = tuple(map(_unwrap_label, classes))
    if len(labels) < 2 or any(map(is_missing, labels)) or len(set(labels)) < len(labels):
        raise ValueError(f"classes is {reprlib.repr(labels)}. List two or more labels, each once.")
    return labels


def _unwrap_label(label: Hashable) -> Hashable:
    """Convert a NumPy scalar to a Python one, unless that would turn a time into an integer."""
    if not isinstance(label, np.generic):
        return label
    item: Hashable = label.item()
    return label if label.dtype.kind in "mM" and isinstance(item, int) else item


def as_labels(values: Any, name: str = "y") -> AnyArray:
    """Convert labels of any type to an array, and reject missing ones."""
    labels = as_array(values, name)
    if labels.dtype.kind in "biuSU":  # these have no missing value
        return labels
    if labels.dtype.kind != "O":
        check_entries(labels != labels, labels, name, "")
    elif any(map(is_missing, set(labels.flat))):
        check_entries(np.vectorize(is_missing)(labels), labels, name, "")
    return labels


def find_classes(values: Any, name: str = "y") -> tuple[AnyArray, Indices]:
    """Return the distinct labels, sorted, and the index among them of each label."""
    labels = as_labels(values, name)
    if labels.dtype.kind in "biuf" and labels.size:  # two numeric labels need no sort
        extremes = np.array([labels.min(), labels.max()])
        is_maximum = labels == extremes[1]
        if np.all(is_maximum != (labels == extremes[0])):
            return extremes, is_maximum.astype(np.intp)
        if labels.dtype.kind == "i" and int(extremes[1]) - int(extremes[0]) < labels.size:
            offsets = np.subtract(labels, extremes[0], dtype=np.int64).astype(np.intp, copy=False)
            is_present = np.bincount(offsets.ravel()) > 0
            classes = (np.flatnonzero(is_present) + np.int64(extremes[0])).astype(labels.dtype)
            return classes, (np.cumsum(is_present, dtype=np.intp) - 1).take(offsets)
        classes = np.unique(labels)
        return classes, classes.searchsorted(labels)
    try:
        classes = np.array(sorted(set(labels.flat))) if labels.dtype == "O" else np.unique(labels)
    except TypeError as error:
        raise ValueError(f"{name} mixes labels of different types. Use one type.") from error
    return classes, encode_labels(labels, list(classes), name).astype(np.intp)


def encode_labels(
    values: Any, classes: Sequence[Hashable], name: str = "y", *, kept: Mask | None = None
) -> AnyArray:
    """Return the index of each label in `classes`, in the smallest integer type that fits.

    Where `kept` is False, an unknown label is no error, and gets −1.
    """
    indices = _find_indices(values, classes, name)
    if indices.size and indices.min() < 0:
        problem = f"which is not among classes={reprlib.repr(list(classes))}. Add it, or drop it."
        check_labels(exclude_padding(indices < 0, kept), as_array(values, name), name, problem)
    return indices


def _find_indices(values: Any, classes: Sequence[Hashable], name: str) -> AnyArray:
    if is_pandas(values) and values.ndim == 1 and values.dtype.kind == "O":
        codes, distinct = values.factorize(use_na_sentinel=False)
        return np.asarray(_find_indices(np.asarray(distinct), classes, name)[codes])
    labels, dtype = as_array(values, name), np.min_scalar_type(-len(classes) - 1)
    if labels.dtype in (np.float16, np.float32):
        # There 0.1 means the nearest such float. An integer must not be rounded into another.
        with np.errstate(all="ignore"):
            classes = [float(labels.dtype.type(c)) if isinstance(c, float) else c for c in classes]
        labels = labels.astype(np.float64)
    if labels.dtype == "O" or len(classes) > MAX_COMPARED_CLASSES or tuple in map(type, classes):
        index_by_label = {label: k for k, label in enumerate(classes)}
        found = map(index_by_label.get, labels.flat, repeat(-1))
        return np.fromiter(found, dtype, labels.size).reshape(labels.shape)
    indices = np.full(labels.shape, -1, dtype)
    for k, label in enumerate(classes):
        indices += (labels == label) * dtype.type(k + 1)
    return indices


def check_labels(invalid_mask: Mask, labels: AnyArray, name: str, problem: str) -> None:
    """As `check_entries`, with a message of its own for the padding label."""
    if np.any(invalid_mask):
        label = labels.item(int(np.argmax(invalid_mask)))
        if isinstance(label, int | float) and label == PADDING_LABEL:
            problem = (
                f"which usually marks padding. To leave it out, pass "
                f"weights=({name} != {PADDING_LABEL}) to empirical_risk or to the fit."
            )
        check_entries(invalid_mask, labels, name, problem)


def is_signed(y: AnyArray, kept: Mask | None = None) -> bool:
    """Whether two classes are coded −1/+1. Call it on all the labels, never on one block."""
    if y.dtype.kind not in "if" or y.size == 0 or y.min() >= 0:
        return False
    return bool(exclude_padding(y == -1, kept).any())


def _is_between(y: AnyArray, low: int, high: int) -> bool:
    """Test a range without a temporary array. The result is False if an entry is NaN."""
    return y.size > 0 and low <= y.min().item() and y.max().item() <= high


def as_zero_one(
    y: AnyArray, name: str, *, signed: bool, soft: bool = False, hint: str = CLASSES_HINT
) -> Array:
    """Convert the numeric labels of two classes to 0.0 and 1.0.

    `signed` is the result of `is_signed`. If `soft`, a probability may replace a 0/1 label.
    """
    y = as_array(y, name)
    if not signed and (soft or y.dtype.kind != "f") and _is_between(y, 0, 1):
        return y.astype(np.float64, copy=False)
    if signed:
        is_valid = np.abs(y) == 1
    elif soft:
        is_valid = (y >= 0) & (y <= 1)
    else:
        is_valid = (y == 0) | (y == 1)
    if not is_valid.all():
        problem = f"but two classes are coded 0/1, False/True or -1/+1, without mixing. {hint}"
        check_labels(~is_valid, y, name, problem)
    return (y > 0 if signed else y).astype(np.float64, copy=False)


def as_class_indices(y: AnyArray, class_count: int, name: str, hint: str = CLASSES_HINT) -> Indices:
    """Convert the numeric labels of K classes to integers in 0..K−1."""
    y = as_array(y, name)
    if y.dtype.kind != "f" and _is_between(y, 0, class_count - 1):
        return y.astype(np.intp, copy=False)
    is_valid = (y >= 0) & (y < np.float64(class_count))
    if y.dtype.kind == "f":
        is_valid &= y == np.floor(y)
    if not is_valid.all():
        problem = f"which is outside the class indices 0..{class_count - 1}. {hint}"
        check_labels(~is_valid, y, name, problem)
    return y.astype(np.intp, copy=False)
