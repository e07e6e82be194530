"""Pair targets with predictions, and validate them block by block."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lossbook import _parallel
from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, ignore_float_errors
from lossbook._validation.frames import get_ordered_categories
from lossbook._validation.labels import CLASSES_HINT
from lossbook._validation.rows import Mask, Rows, broadcast_leading
from lossbook._validation.targets import (
    MULTICLASS_HINT,
    NUMERIC_TASKS,
    Classes,
    Reader,
    make_target_reader,
)
from lossbook._validation.targets import Task as Task
from lossbook.special import as_class_major


class Examples(NamedTuple):
    """Targets and predictions with matching leading axes, unvalidated and in their own dtypes.

    Attributes
    ----------
    y, f : ndarray
        The targets and the predictions.
    read_y, read_f : callable
        Validate a block of `y` or `f`, and convert it for the formulas.
    row_shape : tuple of int
        The leading axes of `y` and `f`, which blocks flatten into rows.
    loss_shape, gradient_shape : tuple of int
        The shapes of the losses and of the derivatives, as the caller expects them.
    weights : ndarray of shape `row_shape`, or None
        The validated weights.
    kept : ndarray of shape `row_shape`, or None
        Where the weights are positive, if any is zero.
    column_order : list of int, or None
        If the columns of `f` were reordered, the indices that undo it.
    """

    y: AnyArray
    f: AnyArray
    read_y: Reader
    read_f: Callable[[AnyArray], Array]
    row_shape: tuple[int, ...]
    loss_shape: tuple[int, ...]
    gradient_shape: tuple[int, ...]
    weights: AnyArray | None = None
    kept: Mask | None = None
    column_order: list[int] | None = None

    def take_rows(self, array: AnyArray, rows: Rows) -> AnyArray:
        """Return some rows of `y`, `f` or `weights`."""
        return validation.take_rows(array, rows, len(self.row_shape))

    def read_rows(self, rows: Rows) -> tuple[AnyArray, Array]:
        """Return some rows of `y` and `f`, validated and converted for the formulas."""
        return self.read_y(self.take_rows(self.y, rows)), self.read_f(self.take_rows(self.f, rows))

    @ignore_float_errors
    def map_blocks[Result](
        self, function: Callable[[Rows], Result], *, try_padded: bool = False
    ) -> list[Result]:
        """Return `function(rows)` for each block of rows, without the rows of weight 0.

        Gathering short rows can cost more than the function. If `try_padded`, it first gets the
        whole of a block that is mostly kept, and must raise if the padding affects its result.
        """
        _parallel.raise_malloc_threshold()
        is_small = self.f.size <= _parallel.BLOCK_SIZE
        if is_small and len(self.row_shape) == 1 and self.kept is None:
            return [function(slice(None))]  # small input skips the overhead below

        def run_block(block: slice) -> list[Result]:
            rows: Rows = block
            if self.kept is not None and not (kept := self.take_rows(self.kept, block)).all():
                if try_padded and 2 * np.count_nonzero(kept) > len(kept):
                    with suppress(Exception):  # an error in a row that is kept recurs below
                        return [function(block)]
                (rows,) = kept.nonzero()
                rows += block.start
                if rows.size == 0:
                    return []
            with validation.locate_errors(rows, self.row_shape):
                return [function(rows)]

        row_count = math.prod(self.row_shape)
        if is_small:
            return run_block(slice(0, row_count))
        block_length = _parallel.choose_block_length(self.f.size // row_count)
        blocks = _parallel.split_rows(slice(0, row_count), block_length)
        try:
            return [
                result for results in _parallel.map_blocks(run_block, blocks) for result in results
            ]
        except ValueError as error:
            unordered_error = error
        for block in blocks[:-1]:  # threads may have found a later invalid entry first
            run_block(block)
        raise unordered_error


def has_class_axis(q: AnyArray) -> bool:
    """Whether probabilities come one per class, rather than one per example."""
    return q.ndim > 1 and q.shape[-1] > 1


def pair_examples(
    y: Any, f: Any, weights: Any, task: Task, classes: Classes, soft_labels: bool
) -> Examples:
    """Match the labels and shapes of a loss's arguments. The values are validated later."""
    is_one_example = task is Task.MULTICLASS and validation.is_pandas(f) and f.ndim == 1
    if not is_one_example:  # whose index lists the classes
        validation.check_same_order(y=y, f=f, weights=weights, predictions=["f"])
    categories = (
        get_ordered_categories(y) if classes is None and task not in NUMERIC_TASKS else None
    )
    if categories and len(categories) == (_count_classes(validation.as_stored(f, "f"), task) or 2):
        classes = tuple(categories)
    column_order = None
    if validation.is_frame(f) or is_one_example:
        y, f, column_order = _match_columns(y, f, task, classes)
    if weights is not None:
        if validation.is_frame(weights):
            labels = validation.get_last_axis_labels(f if validation.is_frame(f) else y)
            weights = validation.match_classes(weights, labels)
        weights = validation.read_weights(weights)
    kept = validation.find_kept(weights)

    f = validation.as_stored(f, "f", kept=kept)
    class_count = _count_classes(f, task)
    if task in NUMERIC_TASKS:
        y = validation.as_stored(y, "y", kept=kept)
    elif classes is None or (class_count and _get_shape(y) == f.shape):  # rows need no encoding
        y = validation.as_stored(validation.match_columns(y, classes), "y", CLASSES_HINT, kept=kept)
    else:
        y = validation.encode_labels(y, classes, kept=kept)
    if y.size == 0 or f.size == 0:
        name = "y" if y.size == 0 else "f"
        raise ValueError(f"There are no examples: {name} is empty. Pass at least one.")
    if class_count == 1:
        raise ValueError(
            f"f has shape {f.shape}, but needs a score for each class on its last axis. "
            "For two classes and one score, use LogisticLoss."
        )
    if classes is not None and len(classes) != (class_count or 2):
        raise ValueError(
            f"classes lists {len(classes)} labels, but f, of shape {f.shape}, is for "
            f"{class_count or 2} classes. List one label for each."
        )

    pair = _pair_scalars if class_count is None else _pair_rows
    examples = pair(y, f, task, soft_labels, kept)
    if column_order:
        examples = examples._replace(column_order=column_order)
    return examples if weights is None else _attach_weights(examples, weights, kept)


def _get_shape(y: Any) -> tuple[int, ...]:
    return tuple(y.shape if hasattr(type(y), "shape") else validation.as_array(y, "y").shape)


def _count_classes(f: AnyArray, task: Task) -> int | None:
    """Return the length of the class axis of `f`, or None if it has one number per example."""
    if task is Task.MULTICLASS or (task is Task.PROBABILITIES and has_class_axis(f)):
        return int(f.shape[-1]) if f.ndim else 1
    return None


def _match_columns(
    y: Any, f: Any, task: Task, classes: Classes
) -> tuple[Any, Any, list[int] | None]:
    """Put labelled columns in matching order. Also return the indices that restore those of `f`."""
    original = list(validation.get_last_axis_labels(f))
    is_named_by_y = classes is None and validation.is_frame(y) and y.shape == f.shape
    if task in (Task.MULTICLASS, Task.PROBABILITIES) and not is_named_by_y:
        f = validation.match_classes(f, classes)
    labels = list(validation.get_last_axis_labels(f))
    if validation.is_frame(y) or not validation.is_frame(f):
        y = validation.match_classes(y, labels)
    return y, f, None if labels == original else [labels.index(label) for label in original]


def _pair_scalars(
    y: AnyArray, f: AnyArray, task: Task, soft_labels: bool, kept: Mask | None
) -> Examples:
    """Pair each target with one number. Only a scalar is ever broadcast."""
    if y.ndim == 0 or f.shape == y.shape or y.shape == (*f.shape, 1) != (1,):
        shape = f.shape
    elif f.ndim == 0 or f.shape == (*y.shape, 1):
        shape = y.shape
    elif task not in NUMERIC_TASKS and len(y) == len(f) and max(y.ndim, f.ndim) > 1:
        raise _make_shape_error(
            y, f, f"This loss takes one score for two classes. {MULTICLASS_HINT}"
        )
    else:
        raise _make_shape_error(y, f, "Pass one prediction for each target.")
    full_shape, gradient_shape = shape or (1,), f.shape or shape
    read_y = make_target_reader(y, task, class_count=None, soft_labels=soft_labels, kept=kept)
    read_f = _read_probabilities if task is Task.PROBABILITIES else _read_scores
    y, f = _conform_shape(y, full_shape), _conform_shape(f, full_shape)
    return Examples(y, f, read_y, read_f, full_shape[:1], shape, gradient_shape)


def _pair_rows(
    y: AnyArray, f: AnyArray, task: Task, soft_labels: bool, kept: Mask | None
) -> Examples:
    """Pair each target, a class index or a distribution, with one number per class."""
    shape, class_count = f.shape[:-1], f.shape[-1]
    row_shape = shape or (1,)
    read_y: Reader
    if y.shape == f.shape:
        y, read_y = np.atleast_2d(y), partial(_read_distributions, name="y")
    elif y.shape in ((), shape, (*shape, 1)):
        read_y = make_target_reader(y, task, class_count=class_count, soft_labels=False, kept=kept)
        y = _conform_shape(y, row_shape)
    else:
        hint = "Pass one class index, or one row of probabilities, per row of f."
        if f.ndim > 2 and y.shape == (f.shape[0], *f.shape[2:]):
            hint = "The classes must be on the last axis: pass np.moveaxis(f, 1, -1)."
        raise _make_shape_error(y, f, hint)
    read_f = partial(_read_distributions, name="f") if task is Task.PROBABILITIES else _read_scores
    return Examples(y, np.atleast_2d(f), read_y, read_f, row_shape, shape, f.shape)


def _attach_weights(examples: Examples, weights: AnyArray, kept: Mask | None) -> Examples:
    """Add weights that have the shape of the losses, or of their leading axes."""
    shape = examples.loss_shape or (1,)
    if weights.ndim == 0 or weights.shape != shape[: weights.ndim]:
        raise ValueError(
            f"weights has shape {weights.shape}, but the losses have shape {shape}. "
            "Pass one weight for each loss, or for each row of them."
        )
    row_shape = max(examples.row_shape, weights.shape, key=len)
    if weights.shape != row_shape:
        weights = broadcast_leading(weights, row_shape)
        kept = None if kept is None else broadcast_leading(kept, row_shape)
    return examples._replace(row_shape=row_shape, weights=weights, kept=kept)


def _read_scores(f: AnyArray) -> Array:
    return validation.as_floats(f, "f")


def _read_probabilities(f: AnyArray) -> Array:
    hint = "For scores, use LogisticLoss or apply sigmoid first."
    return validation.as_probabilities(f, "f", hint)


def _read_distributions(rows: AnyArray, name: str) -> Array:
    return validation.as_distribution(as_class_major(rows), name)


def _conform_shape(array: AnyArray, shape: tuple[int, ...]) -> AnyArray:
    return array.reshape(shape) if array.ndim else np.broadcast_to(array, shape)


def _make_shape_error(y: AnyArray, f: AnyArray, hint: str) -> ValueError:
    return ValueError(f"y has shape {y.shape} and f has shape {f.shape}. {hint}")
