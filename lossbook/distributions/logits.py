"""Logits of any size, read block by block.

Small logits are copied. Large ones cannot be, so they are kept by reference with a checksum of
each row. Every read verifies it, so a later write to the caller's array raises an error.
"""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, ignore_float_errors
from lossbook._immutable import copy_read_only
from lossbook._parallel import choose_block_length, map_blocks, split_rows
from lossbook.distributions.base import align_shapes
from lossbook.special import as_class_major, choose_memory_order, log_softmax
from lossbook.special.logits import BUFFER_COUNT, compute_log_normalizer

type BlockIndex = tuple[slice, ...]

MAX_COPIED_SIZE = 2**20  # entries, which is 8 MB in float64
MIN_LONG_ROW = 1000  # classes: from here on, NumPy's overhead for each row is negligible


@dataclass(frozen=True, eq=False)
class Logits:
    """An array with the classes on its last axis, and its checksums if the caller shares it."""

    values: AnyArray  # as `as_stored` returns them, so possibly in bfloat16
    checksums: AnyArray | None = None

    @classmethod
    def from_scores(cls, f: ArrayLike) -> Self:
        """Validate the scores `f`, and either copy them or record their checksums."""
        values = validation.as_stored(f, "f")
        validation.check_axis(values, -1, "f")
        if values.size <= MAX_COPIED_SIZE:
            _check_block(values, origin=(0,) * (values.ndim - 1))
            return cls(copy_read_only(values))

        values = values.view()  # the caller's own object could be reshaped in place
        checksums = np.empty(values.shape[:-1], np.uint64)

        def record_checksums(index: BlockIndex) -> None:
            _check_block(values[index], origin=tuple(axis.start for axis in index))
            checksums[index] = _compute_checksums(values[index])

        _run_over_blocks(record_checksums, values.shape)
        return cls(values, checksums)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape, including the last axis of classes."""
        return self.values.shape

    def read_block(self, index: BlockIndex) -> AnyArray:
        """Return the rows that `index` selects from a batch with which these logits broadcast."""
        batch_shape = self.shape[:-1]
        own_axes = zip(index[len(index) - len(batch_shape) :], batch_shape, strict=True)
        index = tuple(slice(None) if length == 1 else axis for axis, length in own_axes)
        block = self.values[index]
        if self.checksums is not None and np.any(
            _compute_checksums(block) != self.checksums[index]
        ):
            raise RuntimeError(
                "The scores passed to Categorical.from_scores have been modified since. More than "
                f"{MAX_COPIED_SIZE:,} scores are not copied: call it again, or pass it a copy."
            )
        return _convert_block(block)

    def drop_column_axis(self) -> Self:
        """Turn a batch of shape (n, 1) into one of shape (n,)."""
        checksums = None if self.checksums is None else self.checksums[:, 0]
        return type(self)(self.values[:, 0], checksums)

    def compute_probabilities(self) -> Array:
        """Return the softmax of every row, as a read-only array."""
        p = np.empty(self.shape)

        def fill_block(index: BlockIndex) -> None:
            p[index] = np.exp(log_softmax(self.read_block(index)))

        _run_over_blocks(fill_block, self.shape)
        p.flags.writeable = False
        return p

    @ignore_float_errors
    def compute_log_probabilities(self, classes: AnyArray) -> Array:
        """Return the log-softmax at `classes`, an integer array that broadcasts with the batch."""

        def compute_max_and_normalizer(z: AnyArray, buffers: list[Array]) -> Array:
            return np.column_stack([z.max(axis=-1), compute_log_normalizer(z, buffers)])

        statistics = reduce_logits(compute_max_and_normalizer, self, result_shape=(2,))
        largest, log_normalizer = statistics[..., 0], statistics[..., 1]
        index = (*np.indices(self.shape[:-1], sparse=True), classes)
        z = validation.as_floats(np.asarray(self.values[index]), "f")
        return np.asarray(np.where(z == largest, 0.0, z - largest) - log_normalizer)


def reduce_logits(
    kernel: Callable[..., Array], *operands: Logits, result_shape: tuple[int, ...] = ()
) -> Array:
    """Apply a function of `special.logits` to every row of logits whose batches broadcast."""
    batches = align_shapes(
        **{name: np.broadcast_to(0, x.shape[:-1]) for name, x in zip("pq", operands, strict=False)}
    )
    operands = tuple(
        x if batch.shape == x.shape[:-1] else x.drop_column_axis()
        for x, batch in zip(operands, batches, strict=True)
    )
    batch_shape, class_count = np.broadcast(*batches).shape, operands[0].shape[-1]
    result = np.empty((*batch_shape, *result_shape))
    buffer_size = min(math.prod(batch_shape), choose_block_length(class_count)) * class_count
    order, thread_state = choose_memory_order(class_count), threading.local()

    def reduce_block(index: BlockIndex) -> None:
        if not hasattr(thread_state, "buffers"):
            thread_state.buffers = np.empty((BUFFER_COUNT, buffer_size))
        blocks = np.broadcast_arrays(*(x.read_block(index) for x in operands))
        rows = [as_class_major(block.reshape(-1, class_count)) for block in blocks]
        buffers = [
            x[: rows[0].size].reshape(rows[0].shape, order=order) for x in thread_state.buffers
        ]
        result[index] = kernel(*rows, buffers).reshape(result[index].shape)

    _run_over_blocks(reduce_block, (*batch_shape, class_count))
    return result


def _run_over_blocks(function: Callable[[BlockIndex], None], shape: tuple[int, ...]) -> None:
    """Call `function` on blocks of whole rows.

    Blocks are slices of every batch axis: flattening a view such as `logits[:, :-1]` would copy it.
    """
    if 0 in shape:
        return
    block_length = choose_block_length(shape[-1])
    slices = [
        split_rows(slice(0, length), max(1, block_length // math.prod(shape[axis + 1 : -1])))
        for axis, length in enumerate(shape[:-1])
    ]
    indices = list(product(*slices))
    map_blocks(lambda task: function(indices[task.start]), split_rows(slice(0, len(indices)), 1))


def _convert_block(block: AnyArray) -> AnyArray:
    """Convert a 16-bit float to float32, since NumPy's arithmetic on float16 is slow."""
    block = validation.as_numeric(block, "f")
    return block.astype(np.float32) if block.dtype == np.float16 else block


def _check_block(block: AnyArray, origin: tuple[int, ...]) -> None:
    """Reject rows that have no softmax. `origin` is the index of the block's first row."""
    block = _convert_block(block)
    if block.shape[-1] < MIN_LONG_ROW and math.isfinite(block.min()) and math.isfinite(block.max()):
        return  # without a reduction for each row
    largest = as_class_major(block).max(axis=-1)  # NaN if any score is
    if np.isfinite(largest).all():
        return
    is_missing = np.isnan(block)
    if is_missing.any():
        index = np.unravel_index(is_missing.argmax(), block.shape)
        location = ", ".join(map(str, np.add(index, (*origin, 0))))
        raise ValueError(f"f[{location}] is NaN or missing. Drop or fill the missing values first.")
    is_undefined = np.isinf(largest) & (np.isposinf(block).sum(axis=-1) != 1)
    if is_undefined.any():
        index = np.unravel_index(is_undefined.argmax(), largest.shape)
        row = f"f[{', '.join(map(str, np.add(index, origin)))}]" if origin else "f"
        raise ValueError(f"{row} has several scores of +inf, or none above -inf. Keep them finite.")


def _compute_checksums(block: AnyArray) -> AnyArray:
    """Return a multilinear hash of each row: its words times random multipliers, modulo 2⁶⁴."""
    if block.itemsize > 8:  # a long double has padding bytes, whose values are arbitrary
        block = block.astype(np.float64)
    row_bytes = np.ascontiguousarray(block).view(np.uint8)
    if excess := row_bytes.shape[-1] % 4:  # pad each row to whole words
        padding = np.zeros((*block.shape[:-1], 4 - excess), np.uint8)
        row_bytes = np.concatenate([row_bytes, padding], axis=-1)
    words = row_bytes.view(np.uint32)
    return np.asarray(np.einsum("...k,k->...", words, _generate_multipliers(words.shape[-1])))


@lru_cache(maxsize=2)
def _generate_multipliers(count: int) -> AnyArray:
    return np.asarray(np.random.PCG64(0).random_raw(count))
