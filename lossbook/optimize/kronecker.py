"""A preconditioner that approximates the Hessian of K scores by one shared matrix.

Score k has total curvature cₖ, concentrated on rows around a mean μₖ. With the features centred on
μₖ, its intercept decouples, and its block of the Hessian is about cₖG + 2 diag(l2), where G is the
covariance pooled over the scores. A basis that diagonalises G and the L2 term inverts every block.
"""

from math import inf

import numpy as np

from lossbook._arrays import Array
from lossbook.optimize.design_matrix import ALL_ROWS
from lossbook.optimize.linalg import EPSILON, MAX_MATRIX_SIZE, compute_inverse_factor, scale_rows
from lossbook.optimize.objective import SHIFT_INVARIANCE_TOLERANCE, Objective

CENTERING_ERROR = 1e-12  # relative to a second moment: keeps G positive definite
VARIANCE_NOISE = 1.3  # variances within this factor of the median are taken as equal


class KroneckerPreconditioner:
    """The approximate Hessian of an objective, estimated from a subsample of its rows."""

    def __init__(self, objective: Objective, start: Array) -> None:
        size, self._first = objective.get_size(start), int(objective.design.has_intercept)
        sample_size = size.choose_sample_size()
        sample = objective.sample_rows(sample_size, start) if sample_size else objective
        self._sample = sample
        self._basis: Array | None = None
        # With more columns than rows, all the curvature is concentrated in the row space.
        self._concentration = max(size.width / size.row_count, 1.0)
        self._basis_cost = inf
        if self._first < size.width <= MAX_MATRIX_SIZE // 2:
            self._basis_cost = size.estimate_eigenbasis_cost(len(sample.design))
        self._averaging = np.full(start[0].size, 1 / start[0].size)
        # If a shift of all K scores changes nothing, keep each row of θ summing to zero.
        row = sample.select_rows(slice(1))
        f = row.compute_scores(start, ALL_ROWS)
        gradient, shifted = (row.loss.gradient_at(row.y, f + shift) for shift in (0.0, 1.0))
        is_unchanged = (
            abs(shifted - gradient).sum() <= SHIFT_INVARIANCE_TOLERANCE * abs(gradient).sum()
        )
        self._is_shift_invariant = start.ndim == 2 and is_unchanged

    def update_curvature(self, theta: Array, budget: float, *, is_stale: bool) -> None:
        """Estimate c, μ and G at θ, if they are stale or a better estimate has become affordable.

        G is diagonal until the eigenbasis costs at most `budget` gradient evaluations.
        """
        is_diagonal = self._basis is None and self._basis_cost > budget
        if not is_stale and is_diagonal == (self._basis is None):
            return
        first, l2 = self._first, 2 * self._sample.l2[self._first :]
        totals, sums, moments = self._sum_curvatures(theta, is_diagonal)
        self.curvatures = c = np.maximum(totals, EPSILON * (totals.max() or 1.0))
        self._means = means = first * sums / c
        if is_diagonal:
            variances = (1 + CENTERING_ERROR) * moments - means**2 @ c
            # Equal variances keep the steps in the row space of X, where the minimum lies.
            typical = np.median(variances) if len(variances) else 0.0
            variances = np.clip(typical, variances / VARIANCE_NOISE, variances * VARIANCE_NOISE)
            variances *= self._concentration
        else:
            covariance = moments - means * c @ means.T
            regularized = covariance / len(c) + np.diag(l2 + CENTERING_ERROR * moments.diagonal())
            factor = compute_inverse_factor(regularized)
            l2, rotation = np.linalg.eigh(factor * l2 @ factor.T)
            l2 = l2.clip(EPSILON, 1)
            variances, self._basis = len(c) * (1 - l2), factor.T @ rotation
        self._inverse_diagonal = 1 / (np.outer(variances, c / c.sum()) + l2[:, None])

    def apply_inverse(self, gradient: Array) -> Array:
        first, basis = self._first, self._basis
        gradient = gradient.reshape(-1, len(self.curvatures))
        step, centered = np.empty_like(gradient), gradient[first:] - self._means * gradient[0]
        if basis is None:
            step[first:] = self._inverse_diagonal * centered
        else:
            step[first:] = basis.dot(self._inverse_diagonal * basis.T.dot(centered))
        if first:
            step[0] = gradient[0] / self.curvatures - np.vecdot(self._means, step[1:], axis=0)
        if self._is_shift_invariant:
            step -= step.dot(self._averaging)[:, None]
        return step.ravel()

    def _sum_curvatures(self, theta: Array, is_diagonal: bool) -> tuple[Array, Array, Array]:
        """Return Σᵢ hᵢₖ, Σᵢ hᵢₖ xᵢ and Σᵢₖ hᵢₖ xᵢxᵢᵀ, or its diagonal, for curvatures h."""
        sample, single, first = self._sample, self._sample.single_precision, self._first

        def sum_block(rows: slice) -> tuple[Array, Array, Array]:
            design, f = sample.design[rows], single.compute_scores(theta, rows)
            h = sample.loss.curvature_at(sample.y[rows], f)
            h = np.fmax(h, 0.0)  # also replaces the NaN of a row that overflows float32
            h = scale_rows(sample.weights[rows], h).reshape(len(design), -1)
            if is_diagonal:
                moments = np.einsum("i,ij,ij->j", h.sum(axis=1), design.X, design.X)
            else:
                moments = design.compute_block_gram(h.sum(axis=1))[first:, first:]
            return h.sum(axis=0), design.apply_rmatvec(h)[first:], moments

        design = sample.design
        reduce_blocks = design.reduce_row_blocks if is_diagonal else design.reduce_matrix_blocks
        sums: tuple[Array, Array, Array] = reduce_blocks(sum_block, theta[0].size)
        return sums
