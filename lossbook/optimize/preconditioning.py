"""Linear changes of variables that make a problem well conditioned, and keep its solution."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lossbook._arrays import Array
from lossbook.optimize.design_matrix import ALL_ROWS, DesignMatrix, Mask
from lossbook.optimize.linalg import (
    EPSILON,
    check_matrix_size,
    compute_column_norms,
    compute_r_factor,
    invert_lower_triangular,
    is_well_conditioned,
    scale_rows,
)
from lossbook.optimize.subsampling import iter_growing_samples

QR_ERROR = 32 * EPSILON  # the backward error of a column, relative to its norm
MIN_KERNEL_EIGENVALUE = 1e-4  # above this, the Cholesky factor of XXᵀ keeps twelve digits
MIN_NULL_COMPONENT = 1e-7  # relative: a smaller entry of a null vector is rounding error
SHIFT_ERROR = 1e-9  # the relative error of a null vector's intercept, from undoing the centring


class RankDeficiencyError(ArithmeticError):
    """A linear combination of the columns in `column_mask` is zero in every row."""

    def __init__(self, column_mask: Mask) -> None:
        super().__init__(column_mask)
        self.column_mask = column_mask


@dataclass(frozen=True)
class Basis:
    """A design matrix in new variables, the penalty weight of each, and the inverse map."""

    design: DesignMatrix
    l1_factors: Array
    l2_factors: Array
    shifts: Array  # of each column, in its new units
    to_original: Callable[[Array], Array]  # linear, along the first axis


def choose_basis(
    design: DesignMatrix, weights: Array, l1: float, l2: float, score_count: int
) -> Basis:
    """Precondition for these penalty coefficients, or any larger multiple of them.

    Well-conditioned data is not copied. Without a penalty, dependent columns raise
    `RankDeficiencyError`.
    """
    row_count, feature_count = design.X.shape
    if l1 > 0:  # the L1 norm is separable after a shift or a scaling, but not after a rotation
        return standardize_columns(design, is_penalized=True)
    rank = min(row_count, feature_count) if l2 else feature_count
    check_matrix_size(score_count * (rank + design.has_intercept))
    if l2 > 0 and feature_count > row_count:
        reduced, to_original = _reduce_to_row_space(design)
        inner = choose_basis(reduced, weights, l1, l2, score_count)
        return replace(inner, to_original=lambda theta: to_original(inner.to_original(theta)))
    basis = standardize_columns(design, is_penalized=l2 > 0)
    if _is_gram_well_conditioned(basis.design, weights, l2 * basis.l2_factors):
        return basis
    return _orthogonalize_columns(basis, weights, l2)


def scale_robustly(design: DesignMatrix) -> DesignMatrix:
    """Centre each column on its median, and divide by its median non-zero magnitude."""
    X = np.array(design.X, order="F")
    for column in X.T:
        if design.has_intercept:
            column -= np.partition(column, len(X) // 2)[len(X) // 2]
        if column.any():
            column /= np.median(abs(column[column != 0]))
    return DesignMatrix(X, design.has_intercept)


def standardize_columns(design: DesignMatrix, *, is_penalized: bool) -> Basis:
    """Centre and scale the columns, if some are far from zero or of extreme magnitude."""
    X, first = design.X, int(design.has_intercept)
    probe = X[:: 1 + len(X) // 128]
    factors = np.zeros(design.width)
    factors[first:] = is_penalized
    low, high = probe.min(axis=0), probe.max(axis=0)
    magnitude = np.maximum(-low, high)
    is_off_center = first and np.count_nonzero(magnitude > 8 * (high - low))
    if not is_off_center and not np.count_nonzero(abs(np.frexp(magnitude)[1]) >= 100):
        return Basis(design, factors, factors, np.zeros(design.width), lambda theta: theta)

    # A median is an entry of its column, so subtracting it from nearby entries is exact.
    middle = len(probe) // 2
    center = np.partition(probe, middle, axis=0)[middle] if first else np.zeros(X.shape[1])
    exponent = np.frexp(np.maximum(center - low, high - center))[1]
    # Scaling by a power of two is exact. An L2 factor is its square, which must stay finite.
    scale = np.ldexp(1.0, -exponent.clip(-200 if is_penalized else -1000, 1000))
    standardized = X - center
    standardized *= scale
    factors[first:] *= scale
    return Basis(
        replace(design, X=standardized),
        l1_factors=factors,
        l2_factors=factors**2,
        shifts=np.append(np.zeros(first), center * scale),
        to_original=lambda t: _remove_centering(t[:first], scale_rows(scale, t[first:]), center),
    )


def _remove_centering(intercept: Array, coef: Array, center: Array) -> Array:
    """Return θ for X, given θ for X − center."""
    return np.concatenate([intercept - center @ coef, coef])


def _reduce_to_row_space(design: DesignMatrix) -> tuple[DesignMatrix, Callable[[Array], Array]]:
    """Apply the representer theorem: under an L2 term the coefficients lie in the row space."""
    X, first = design.X, int(design.has_intercept)
    # Largest first, or an outlying row would have huge entries in every reduced column.
    row_order = np.argsort(np.minimum(X.min(axis=1), -X.max(axis=1)), kind="stable")
    center = X[row_order[-1]] * first
    row_order = row_order[: len(X) - first]  # centring leaves the last row at zero
    rows = X[row_order]
    rows -= center
    kernel = rows @ rows.T
    if is_well_conditioned(kernel, MIN_KERNEL_EIGENVALUE):
        columns = np.linalg.cholesky(kernel)
        factors = [rows.T, invert_lower_triangular(columns).T]
    else:  # sorting by magnitude keeps the QR factors accurate in any units
        order = np.argsort(-abs(rows).max(axis=0, initial=0.0))
        Q, R = np.linalg.qr(rows.T[order])
        columns, factors = R.T, [Q[np.argsort(order)]]

    def to_original(theta: Array) -> Array:
        coef = np.linalg.multi_dot([*factors, theta[first:]])
        return _remove_centering(theta[:first], coef, center)

    reduced = np.zeros((len(X), len(rows)))
    reduced[row_order] = columns
    return DesignMatrix(reduced, design.has_intercept), to_original


def _is_gram_well_conditioned(design: DesignMatrix, weights: Array, l2: Array) -> bool:
    """Test ZᵀWZ + diag(l2). A subsample of the rows often suffices."""
    for rows in iter_growing_samples(design, 500 + 2 * design.width):
        sample_weights = weights if rows is ALL_ROWS else weights[rows] / weights[rows].sum()
        gram = design[rows].compute_gram(sample_weights)
        gram.flat[:: design.width + 1] += l2
        if is_well_conditioned(gram):
            return True
    return False


def _orthogonalize_columns(basis: Basis, weights: Array, l2: float) -> Basis:
    """Replace nearly dependent columns by orthogonal ones, in which the L2 term stays diagonal."""
    design, first = basis.design, int(basis.design.has_intercept)
    R, zeros = design.compute_r_factor(weights), np.zeros(design.width)
    # The rounding error of each column: from the factorisation, and from before the centring.
    errors = QR_ERROR * compute_column_norms(R) + 2 * EPSILON * abs(basis.shifts)

    if l2 == 0:
        _, singular_values, Vt = np.linalg.svd(R / np.where(errors > 0, errors, 1.0))
        if singular_values[-1] < 1:
            null_space = Vt[singular_values < 1].T
            raise RankDeficiencyError(_find_dependent_columns(basis, R, null_space, errors))
        transform, l2_factors = invert_lower_triangular(R.T).T, zeros
    else:
        ridge = np.sqrt(l2 * basis.l2_factors)
        transform = invert_lower_triangular(compute_r_factor(R, np.diag(ridge)).T).T
        _, singular_values, Vt = np.linalg.svd(scale_rows(ridge, transform)[first:, first:])
        transform[:, first:] = transform[:, first:] @ Vt.T
        l2_factors = np.append(np.zeros(first), singular_values**2 / l2)
        # In the null space of Z only the L2 term acts, and its minimum is zero.
        transform[:, compute_column_norms(R @ transform) <= errors @ abs(transform)] = 0.0

    if first:  # both transforms are block triangular, so the column of ones can stay
        transform[:, 0] = np.eye(design.width)[0]
    orthogonal = DesignMatrix(design.apply_matvec(transform[:, first:]), design.has_intercept)
    return Basis(orthogonal, zeros, l2_factors, zeros, lambda t: basis.to_original(transform @ t))


def _find_dependent_columns(basis: Basis, R: Array, null_space: Array, errors: Array) -> Mask:
    """Mark the original columns on which the null space has a component."""
    norms, shifts = compute_column_norms(R), basis.shifts
    null_space = null_space / np.where(errors > 0, errors, 1.0)[:, None]
    # A column of zeros gets the norm that its rounding error implies.
    norms = np.where(norms > 0, norms, (errors + (errors == 0)) / QR_ERROR)
    components = abs(scale_rows(norms, null_space))
    threshold = MIN_NULL_COMPONENT * components.max(axis=0)
    mask: Mask = (components > threshold).any(axis=1)
    if basis.design.has_intercept:  # the centring moved part of each column into the intercept
        null_space = null_space * (components > threshold)
        tolerance = threshold + SHIFT_ERROR * abs(shifts) @ abs(null_space)
        mask[0] = np.any(abs(null_space[0] - shifts @ null_space) > tolerance)
    return mask
