"""The design matrix Z = [1, X], as a linear operator."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, override

import numpy as np
from numpy.typing import NDArray

from lossbook._arrays import AnyArray, Array, Indices
from lossbook._parallel import (
    BLOCK_SIZE,
    MAX_SERIAL_BLAS_SIZE,
    MAX_THREADS,
    map_blas_blocks,
    map_rows,
    split_rows,
)
from lossbook.optimize.linalg import (
    EPSILON,
    compute_inverse_factor,
    compute_r_factor,
    invert_lower_triangular,
    scale_to_unit_diagonal,
)

type Mask = NDArray[np.bool_]
type Rows = slice | Indices
type BlockFunction = Callable[[slice], tuple[Any, ...]]

ALL_ROWS = slice(None)
BLOCK_ENTRIES = 1_000_000  # with fewer, threads contend for the interpreter lock
MIN_THREADED_ENTRIES = 800_000  # with fewer, starting a thread costs more than it saves
ROW_COST = 15  # the formulas take as long for one score as the products do for this many entries
MAX_LOCKED_RESULT_SIZE = 500  # up to this, `matmul` holds the interpreter lock
MAX_FORMED_ENTRIES = 50_000  # up to this, call overhead outweighs a copy of X
MAX_CHOLESKY_CONDITION = 1e12  # above this, the normal equations keep under four digits


@dataclass(frozen=True)
class DesignMatrix:
    """The columns of `X`, after a column of ones if `has_intercept`.

    Parameters θ have one row per column of Z: shape (width,), or (width, K) for K scores.
    """

    X: Array
    has_intercept: bool

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: Rows) -> DesignMatrix:
        if rows is ALL_ROWS:
            return self
        if isinstance(rows, slice) or not self.X.flags.forc:
            X = self.X[rows]
        else:  # `take` gathers faster, along memory
            X = self.X.take(rows, 0) if self.X.flags.c_contiguous else self.X.T.take(rows, 1).T
        return DesignMatrix(X, self.has_intercept)

    @cached_property
    def width(self) -> int:
        return int(self.X.shape[1] + self.has_intercept)

    @cached_property
    def typical_magnitudes(self) -> Array:
        """The upper quartile of |z| in each column, or infinity where that is zero."""
        probe = abs(self[:: 1 + len(self) // 64].to_dense())
        probe.sort(axis=0)
        quartiles: Array = probe[3 * (len(probe) - 1) // 4]
        return np.where(quartiles > 0, quartiles, np.inf)

    @cached_property
    def single_precision(self) -> DesignMatrix:
        X: AnyArray = np.empty_like(self.X, dtype=np.float32)
        map_rows(np.copyto, *((X.T, self.X.T) if X.flags.fnc else (X, self.X)))  # along memory
        return SingleDesignMatrix(X, self.has_intercept)

    def select_columns(self, mask: Mask) -> DesignMatrix:
        if mask.all():
            return self
        X = self.X.compress(mask[self.has_intercept :], axis=1)
        return DesignMatrix(X, self.has_intercept and bool(mask[0]))

    def to_dense(self) -> Array:
        Z = np.empty((len(self.X), self.width), order="F")
        Z[:, : self.has_intercept], Z[:, self.has_intercept :] = 1.0, self.X
        return Z

    def apply_matvec(self, theta: Array) -> Array:
        """Return Zθ. With K scores the result is column-major."""
        if np.count_nonzero(coef := theta[self.has_intercept :]):
            scores = _multiply_matrices(coef.T, self.X.T).T
        else:  # as at the start of a fit
            scores = np.zeros((len(self.X), *theta.shape[1:]), theta.dtype, order="F")
        if self.has_intercept:
            scores += theta[0]
        return scores

    def apply_rmatvec(self, row_values: Array) -> Array:
        """Return Zᵀg: the chain rule, from derivatives in the scores to derivatives in θ."""
        result = np.empty((self.width, *row_values.shape[1:]))
        result[self.has_intercept :] = _multiply_matrices(row_values.T, self.X).T
        if self.has_intercept:
            result[0] = row_values.sum(axis=0)
        return result

    def compute_column_moments(self, weights: Array) -> tuple[Array, Array]:
        """Return the mean that the intercept absorbs from each column, and the remaining square."""
        origin = self.X[0] * self.has_intercept  # a constant column then gives exactly zero

        def sum_block(rows: slice) -> tuple[Array, Array]:
            deviations = self.X[rows] - origin
            return weights[rows] @ deviations, weights[rows] @ np.square(deviations, out=deviations)

        mean, mean_square = self.reduce_matrix_blocks(sum_block)
        if not self.has_intercept:
            return np.zeros_like(mean), mean_square
        return np.append(0.0, origin + mean), np.append(1.0, np.maximum(mean_square - mean**2, 0))

    def compute_gram(self, row_weights: Array) -> Array:
        """Return Zᵀ diag(h) Z for h ≥ 0, without a temporary of the size of X."""
        (gram,) = self.reduce_matrix_blocks(lambda r: (self[r].compute_block_gram(row_weights[r]),))
        return np.asarray(gram)

    def compute_block_gram(self, row_weights: Array) -> Array:
        """Return Zᵀ diag(h) Z as one product AᵀA, of which BLAS computes only a triangle."""
        if row_weights[0] == row_weights[-1] and row_weights.min() == row_weights.max():
            root, scaled, factor = np.ones(len(self)), self.X, row_weights[0]
        else:
            root = np.sqrt(row_weights)
            scaled, factor = self.X * root[:, None], 1.0
        gram = np.empty((self.width, self.width))
        gram[self.has_intercept :, self.has_intercept :] = _multiply_matrices(scaled.T, scaled)
        if self.has_intercept:
            gram[0, 0] = (root * root).sum()
            gram[0, 1:] = gram[1:, 0] = _multiply_matrices(root, scaled)
        gram *= factor
        return gram

    def compute_r_factor(self, row_weights: Array) -> Array:
        """Return the upper triangular R with RᵀR = Zᵀ diag(h) Z, by blockwise QR."""
        R: Array = np.zeros((self.width, self.width))
        for rows in split_rows(slice(0, len(self)), max(4096, 4 * self.width)):
            R = compute_r_factor(self[rows].to_dense() * np.sqrt(row_weights[rows, None]), R)
        return R

    def factor_normal_equations(self, row_weights: Array, l2: Array) -> Array:
        """Return W with WᵀW = (Zᵀ diag(h) Z + 2 diag(l2))⁻¹: by Cholesky, or if need be by QR."""
        gram, scale = scale_to_unit_diagonal(self.compute_gram(row_weights) + np.diag(2 * l2))
        factor = compute_inverse_factor(gram)
        if np.vdot(factor, factor) > MAX_CHOLESKY_CONDITION:
            ridge = np.sqrt(2 * l2 + (EPSILON * scale) ** 2)
            R = compute_r_factor(self.compute_r_factor(row_weights) / scale, np.diag(ridge / scale))
            factor = invert_lower_triangular(R.T)
        return factor / scale

    def map_row_blocks[T](self, function: Callable[[slice], T], score_count: int = 1) -> list[T]:
        """Return `function(rows)` for each block of rows, computed on several threads."""
        blocks = self._split_into_blocks(score_count)
        return map_blas_blocks(function, blocks) if blocks[1:] else [function(ALL_ROWS)]

    def reduce_row_blocks(self, function: BlockFunction, score_count: int = 1) -> Any:
        """Sum `function(rows)` over blocks of rows."""
        return _reduce_blocks(function, self._split_into_blocks(score_count), 4 * MAX_THREADS)

    def reduce_matrix_blocks(self, function: BlockFunction, score_count: int = 1) -> Any:
        """Sum `function(rows)` over smaller blocks, where each result holds a square matrix."""
        size = max(self._block_row_count // (3 * score_count), 512)
        blocks = split_rows(slice(0, len(self)), size) if len(self.X) > size else [ALL_ROWS]
        is_large = self.width * score_count > MAX_SERIAL_BLAS_SIZE
        return _reduce_blocks(function, blocks, 1 if is_large else MAX_THREADS)

    def _split_into_blocks(self, score_count: int) -> list[slice]:
        row_count, size = len(self.X), max(BLOCK_SIZE // score_count, 256)
        if row_count * (self.width + ROW_COST * score_count) < MIN_THREADED_ENTRIES:
            return [ALL_ROWS]
        if self.width <= MAX_SERIAL_BLAS_SIZE:  # otherwise BLAS has the threads
            # With an even number of blocks, two threads finish together.
            block_count = 2 * math.ceil(row_count / min(size, self._block_row_count) / 2)
            size = math.ceil(row_count / block_count)
        return split_rows(slice(0, row_count), size)

    @cached_property
    def _block_row_count(self) -> int:
        """Enough rows to amortise NumPy's overhead, and few enough that X stays in cache."""
        return min(max(BLOCK_ENTRIES // max(self.width, 1), 16), BLOCK_SIZE // 4)


@dataclass(frozen=True)
class SmallDesignMatrix(DesignMatrix):
    """A design matrix that is small enough to form, which makes each product one NumPy call."""

    @cached_property
    def _Z(self) -> Array:
        return self.to_dense()

    @override
    def apply_matvec(self, theta: Array) -> Array:
        return np.asarray(theta.T.dot(self._Z.T).T)

    @override
    def apply_rmatvec(self, row_values: Array) -> Array:
        return np.asarray(self._Z.T.dot(row_values))

    @override
    def compute_block_gram(self, row_weights: Array) -> Array:
        scaled = self._Z.T * np.sqrt(row_weights)
        return np.asarray(scaled.dot(scaled.T))


@dataclass(frozen=True)
class SingleDesignMatrix(DesignMatrix):
    """A design matrix whose `X` is float32, and whose products are rounded to match."""

    @override
    def __getitem__(self, rows: Rows) -> DesignMatrix:
        return SingleDesignMatrix(self.X[rows], self.has_intercept)

    @override
    def apply_matvec(self, theta: Array) -> Array:
        return super().apply_matvec(theta.astype(self.X.dtype))

    @override
    def apply_rmatvec(self, row_values: Array) -> Array:
        return super().apply_rmatvec(row_values.astype(self.X.dtype, copy=False))


def make_design_matrix(X: Array, has_intercept: bool) -> DesignMatrix:
    """Return the design matrix, in the form that is fastest for repeated products."""
    return (SmallDesignMatrix if X.size <= MAX_FORMED_ENTRIES else DesignMatrix)(X, has_intercept)


def _reduce_blocks(function: BlockFunction, blocks: list[slice], max_partial_sums: int) -> Any:
    """Sum `function` over the blocks, with at most `max_partial_sums` results in memory."""
    if len(blocks) == 1:
        return function(ALL_ROWS)
    groups = split_rows(slice(0, len(blocks)), math.ceil(len(blocks) / max_partial_sums))
    return _sum_tuples(map_blas_blocks(lambda g: _sum_tuples(map(function, blocks[g])), groups))


def _sum_tuples(tuples: Iterable[tuple[Any, ...]]) -> Any:
    return reduce(lambda total, terms: tuple(map(operator.add, total, terms, strict=True)), tuples)


def _multiply_matrices(left: Array, right: Array) -> Array:
    """For a small result only `dot` releases the interpreter lock, but it copies strided input."""
    is_small = left.ndim == 1 or right.shape[-1] * len(left) <= MAX_LOCKED_RESULT_SIZE
    product: Array = left.dot(right) if is_small and right.flags.forc else left @ right
    return product
