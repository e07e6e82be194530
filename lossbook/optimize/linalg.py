"""Factorisations of positive definite matrices that are invariant to diagonal scaling."""

from math import isfinite

import numpy as np

from lossbook._arrays import Array

EPSILON = float(np.finfo(np.float64).eps)
MIN_EIGENVALUE = 1e-8  # at unit diagonal: the normal equations keep half of their digits
MAX_MATRIX_SIZE = 8192  # a square matrix of this size takes 512 MiB
MIN_THREADED_DOT_SIZE = 2000  # from here on, a dot product may copy or start BLAS threads
MIN_RECURSION_SIZE = 24  # below this, call overhead exceeds the arithmetic saved


def check_matrix_size(coefficient_count: int) -> None:
    """Raise `MemoryError` before a square matrix of more than `MAX_MATRIX_SIZE` is allocated."""
    if coefficient_count > MAX_MATRIX_SIZE:
        raise MemoryError(
            f"This fit would solve for {coefficient_count:,} coefficients at once, with matrices "
            f"of {8 * coefficient_count**2 / 2**30:.1f} GiB each, and the limit is "
            f"{MAX_MATRIX_SIZE:,}. Use a differentiable loss with L2Penalty, which has no limit; "
            "or fewer features or classes; or a larger L1 penalty."
        )


def scale_rows(factors: Array, array: Array) -> Array:
    """Multiply row i of an array of any shape by `factors[i]`."""
    return factors * array if array.ndim == 1 else (factors * array.T).T


def sum_products(left: Array, right: Array) -> float:
    """Return the sum of the entrywise product, in whatever memory order the arrays have."""
    if left.size < MIN_THREADED_DOT_SIZE:
        return float(np.vdot(left, right))
    return float(np.einsum("i...,i...", left, right).sum())


def compute_column_norms(matrix: Array) -> Array:
    """Return the Euclidean norm of each column, even where its square would overflow."""
    return np.asarray(np.hypot.reduce(abs(matrix), axis=0))


def scale_to_unit_diagonal(matrix: Array) -> tuple[Array, Array]:
    """Return the Jacobi-scaled matrix and the scale. A zero on the diagonal stays zero."""
    scale = np.sqrt(matrix.diagonal())
    scale[scale == 0] = 1.0
    return matrix / scale / scale[:, None], scale


def try_cholesky(matrix: Array, shift: float) -> Array | None:
    """Return L with LLᵀ = matrix + shift·D, or None if that is not positive definite.

    D is the diagonal of the matrix, with ones for its zeros, so the test ignores the units.
    """
    shifted = matrix.copy()
    diagonal = shifted.ravel()[:: len(matrix) + 1]
    if np.count_nonzero(diagonal) < len(diagonal):
        diagonal[diagonal == 0] = shift
    diagonal *= 1 + shift
    try:
        lower: Array = np.linalg.cholesky(shifted)
    except np.linalg.LinAlgError:
        return None
    return lower if isfinite(sum(lower.diagonal().tolist())) else None


def compute_r_factor(*blocks: Array) -> Array:
    """Return R in the QR factorisation of the vertically stacked blocks."""
    return np.asarray(np.linalg.qr(np.vstack(blocks), mode="r"))


def is_well_conditioned(matrix: Array, min_eigenvalue: float = MIN_EIGENVALUE) -> bool:
    """Test whether every eigenvalue of the Jacobi-scaled matrix exceeds `min_eigenvalue`."""
    return try_cholesky(matrix, -min_eigenvalue) is not None


def compute_inverse_factor(matrix: Array, *, jitter: float = EPSILON) -> Array:
    """Return W with WᵀW = matrix⁻¹. The jitter grows until the Cholesky factorisation exists."""
    jitter *= len(matrix)
    while (lower := try_cholesky(matrix, jitter)) is None:
        jitter = 100 * jitter or EPSILON
        if jitter > 1:
            raise np.linalg.LinAlgError("The Hessian is indefinite or not finite.")
    return invert_lower_triangular(lower)


def invert_lower_triangular(lower: Array) -> Array:
    """Invert by block recursion. NumPy's general inverse does six times the work."""
    half = len(lower) // 2
    if half < MIN_RECURSION_SIZE:  # transposed, since pivoting would lose the small entries
        return np.linalg.inv(lower.T).T.astype(np.float64, copy=False)
    inverse = np.zeros_like(lower)
    top = inverse[:half, :half] = invert_lower_triangular(lower[:half, :half])
    bottom = inverse[half:, half:] = invert_lower_triangular(lower[half:, half:])
    inverse[half:, :half] = -bottom @ (lower[half:, :half] @ top)
    return inverse
