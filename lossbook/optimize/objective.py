"""The objective of the solvers: a weighted sum of losses of linear scores, plus L1 and L2 terms."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from lossbook._arrays import AnyArray, Array, Indices
from lossbook.optimize.costs import ProblemSize
from lossbook.optimize.design_matrix import ALL_ROWS, DesignMatrix, Mask, Rows
from lossbook.optimize.linalg import scale_rows, sum_products
from lossbook.optimize.subsampling import (
    PROBE_SIZE,
    find_largest,
    find_outlier_rows,
    sample_rows,
    sample_weighted_rows,
)

SHIFT_INVARIANCE_TOLERANCE = 1e-9  # admits the error of a finite-difference Hessian


class RowLoss(Protocol):
    """A convex function of each row's target y and score f, with its derivatives in f."""

    @property
    def is_quadratic(self) -> bool: ...
    @property
    def supports_float32(self) -> bool: ...
    def value_at(self, y: AnyArray, f: Array, /) -> Array: ...
    def gradient_at(self, y: AnyArray, f: Array, /) -> Array: ...
    def curvature_at(self, y: AnyArray, f: Array, /) -> Array: ...
    def compute_hessian(self, y: AnyArray, f: Array, /) -> Array: ...


class Iterate(NamedTuple):
    """The objective evaluated at θ."""

    theta: Array
    value: float
    gradient: Array  # of the differentiable part: all but the L1 term
    gradient_second_moment: float  # Σ wᵢ gᵢ² of the rows' gradients gᵢ, which cannot cancel
    is_value_stale: bool = False  # whether `value` is that of an earlier iterate


@dataclass(frozen=True)
class Objective:
    """Σᵢ wᵢ loss(yᵢ, zᵢ·θ + offsetᵢ) + Σⱼ l1ⱼ |θⱼ| + Σⱼ l2ⱼ θⱼ²."""

    design: DesignMatrix
    loss: RowLoss
    y: AnyArray
    weights: Array
    l1: Array
    l2: Array
    offset: Array | None = None
    has_unitless_scores: bool = True  # log-odds and log means are; a prediction of y is not

    @cached_property
    def has_l1(self) -> bool:
        return bool(np.count_nonzero(self.l1))

    @cached_property
    def has_l2(self) -> bool:
        return bool(np.count_nonzero(self.l2))

    @cached_property
    def score_unit(self) -> float:
        """The magnitude below which a score's rounding error is absolute, not relative."""
        return min(1.0, float(abs(self.y[:1000]).max()))

    @cached_property
    def single_precision(self) -> Objective:
        """The same objective, with about seven digits and half the memory traffic."""
        design = self.design.single_precision
        if not self.loss.supports_float32:
            return replace(self, design=design)
        return replace(self, design=design, weights=self.weights.astype(np.float32))

    def get_size(self, theta: Array) -> ProblemSize:
        return ProblemSize(len(self.design), len(theta), theta[0].size)

    def compute_scores(self, theta: Array, rows: Rows) -> Array:
        products = self.design[rows].apply_matvec(theta).astype(self.weights.dtype, copy=False)
        return self.add_offset(products, rows)

    def add_offset(self, products: Array, rows: Rows) -> Array:
        return products if self.offset is None else products + self.offset[rows]

    def evaluate_at(self, theta: Array, *, with_value: bool = True) -> Iterate:
        """Compute the gradient, and the value or else NaN, in one pass over the rows."""

        def evaluate_block(rows: slice) -> tuple[float, Array, float]:
            design, y, weights = self.design[rows], self.y[rows], self.weights[rows]
            f = self.compute_scores(theta, rows)
            gradients = self.loss.gradient_at(y, f)
            weighted = scale_rows(weights, gradients)
            value = sum_products(weights, self.loss.value_at(y, f)) if with_value else np.nan
            return value, design.apply_rmatvec(weighted), sum_products(weighted, gradients)

        value, gradient, moment = self.design.reduce_row_blocks(evaluate_block, theta[0].size)
        if self.has_l2:
            gradient += 2 * scale_rows(self.l2, theta)
        if with_value:
            value += self.compute_penalty(theta)
        return Iterate(theta, float(value), gradient, float(moment))

    def compute_value(self, theta: Array) -> float:
        def evaluate_block(rows: slice) -> tuple[float]:
            losses = self.loss.value_at(self.y[rows], self.compute_scores(theta, rows))
            return (sum_products(self.weights[rows], losses),)

        (risk,) = self.design.reduce_row_blocks(evaluate_block, theta[0].size)
        return float(risk) + self.compute_penalty(theta)

    def compute_penalty(self, theta: Array) -> float:
        penalty = np.vdot(scale_rows(self.l2, theta), theta) if self.has_l2 else 0.0
        return float(penalty + self.l1.dot(abs(theta)).sum() if self.has_l1 else penalty)

    def compute_directional_derivative(self, iterate: Iterate, step: Array) -> float:
        """Return the left derivative of t ↦ objective(θ + t·step) at t = 0."""
        gradient = iterate.gradient
        if self.has_l1:
            signs = np.where(iterate.theta == 0, -np.sign(step), np.sign(iterate.theta))
            gradient = gradient + scale_rows(self.l1, signs)
        return float(np.vdot(gradient, step))

    def compute_min_norm_subgradient(self, iterate: Iterate) -> Array:
        """Return the subgradient of least norm, which is zero exactly at a minimum."""
        if not self.has_l1:
            return iterate.gradient
        gradient, signs = iterate.gradient.T, np.sign(iterate.theta.T)
        l1_subgradient = np.where(signs == 0, -gradient.clip(-self.l1, self.l1), self.l1 * signs)
        subgradient: Array = (gradient + l1_subgradient).T
        return subgradient

    def compute_hessian(
        self, theta: Array, row_hessian: Callable[[AnyArray, Array], Array] | None = None
    ) -> tuple[Array, float]:
        """Return the Hessian in the flattened θ, and the mean curvature of the rows.

        `row_hessian(y, f)` replaces the loss's own second derivatives.
        """
        score_count, row_hessian = theta[0].size, row_hessian or self.loss.compute_hessian

        def assemble_block(rows: slice) -> tuple[Array, float]:
            curvature = row_hessian(self.y[rows], self.compute_scores(theta, rows))
            curvature = scale_rows(self.weights[rows], curvature)
            if theta.ndim == 1:
                curvature = np.maximum(curvature, 0.0)  # a finite difference can round below zero
                return self.design[rows].compute_block_gram(curvature), curvature.sum()
            upper_blocks = _assemble_upper_blocks(self.design[rows], curvature)
            return upper_blocks, curvature.diagonal(axis1=1, axis2=2).sum()

        hessian, curvature = self.design.reduce_matrix_blocks(assemble_block, score_count)
        if theta.ndim == 2:
            hessian = _complete_hessian(hessian, sum_to_zero=self.l1 == 0)
        if self.has_l2:
            hessian.flat[:: theta.size + 1] += 2 * self.l2.repeat(score_count)
        return hessian, float(curvature)

    def scale_penalty(self, factor: float) -> Objective:
        return replace(self, l1=factor * self.l1, l2=factor * self.l2)

    def select_rows(self, rows: Rows) -> Objective:
        """Keep some rows, at their present weights."""
        if rows is ALL_ROWS:
            return self
        offset = None if self.offset is None else self.offset[rows]
        design, weights = self.design[rows], self.weights[rows]
        return replace(self, design=design, y=self.y[rows], weights=weights, offset=offset)

    def select_probe(self) -> Objective:
        """Approximate this objective roughly, by a few hundred rows."""
        if len(self.design) <= PROBE_SIZE:
            return self
        probe = self.select_rows(sample_rows(len(self.design), PROBE_SIZE // 2))
        return replace(probe, weights=probe.weights / probe.weights.sum())

    def select_columns(self, mask: Mask) -> Objective:
        """Keep some rows of θ, and hold the others at zero."""
        design = self.design.select_columns(mask)
        return replace(self, design=design, l1=self.l1[mask], l2=self.l2[mask])

    def sample_rows(self, size: int, theta: Array) -> Objective:
        """Approximate this objective by about `size` rows, plus the influential ones."""
        influential = self._find_large_gradients(theta, size // 2)
        required = np.union1d(find_outlier_rows(self.design), influential)
        rows, weights = sample_weighted_rows(self.weights, size, required)
        return replace(self.select_rows(rows), weights=weights)

    def _find_large_gradients(self, theta: Array, count: int) -> Indices:
        """Return up to `count` rows if a few dominate the gradient, as a rare class does."""

        def compute_norms(objective: Objective) -> Array:
            row_count = len(objective.design)
            constant = theta[0] * self.design.has_intercept  # omitting X saves a pass over it
            constant = constant if objective.offset is None else constant + objective.offset
            f = np.broadcast_to(constant, (row_count, *theta.shape[1:]))
            gradients = abs(self.loss.gradient_at(objective.y, f)).reshape(row_count, -1)
            return scale_rows(objective.weights, gradients.sum(axis=1))

        probe = compute_norms(self.select_rows(sample_rows(len(self.design), PROBE_SIZE)))
        if np.mean(probe**2) < 4 * np.mean(probe) ** 2 and np.ptp(probe) > 0:
            return np.empty(0, np.intp)
        return find_largest(compute_norms(self), count)


def _assemble_upper_blocks(design: DesignMatrix, curvature: Array) -> Array:
    """Return Σᵢ Cᵢₖₘ zᵢ zᵢᵀ for each pair of scores k ≤ m, with shape (K, width, K, width)."""
    row_count, width, score_count = len(design), design.width, curvature.shape[1]
    if np.array_equal(curvature[0], curvature[-1]) and not np.ptp(curvature, axis=0).any():
        shared: Array = curvature[0]  # as at the initial point: the Hessian is a Kronecker product
        return shared[:, None, :, None] * design.compute_block_gram(np.ones(row_count))[:, None]
    blocks = np.zeros((score_count, width, score_count, width))
    columns, curvature = design.to_dense().T, curvature.transpose(1, 2, 0).copy()
    for k in range(score_count):
        scaled = curvature[k, k:, None] * columns
        blocks[k, :, k:] = (columns @ scaled.reshape(-1, row_count).T).reshape(width, -1, width)
    return blocks


def _complete_hessian(blocks: Array, sum_to_zero: Mask) -> Array:
    """Fill in the lower blocks, and reorder them as the flattened θ."""
    score_count, width = blocks.shape[:2]
    for k in range(score_count):
        blocks[k + 1 :, :, k] = blocks[k, :, k + 1 :].transpose(1, 2, 0)
    hessian = blocks.transpose(1, 0, 3, 2).copy()

    # A loss that is invariant to a shift of all K scores has a singular Hessian. Curvature along
    # that null space makes it definite, and keeps each marked row of θ summing to zero.
    j = np.flatnonzero(sum_to_zero)
    diagonal_blocks = hessian[j, :, j, :]
    traces = np.einsum("jkk->j", diagonal_blocks)
    if np.all(abs(diagonal_blocks.sum(axis=(1, 2))) <= SHIFT_INVARIANCE_TOLERANCE * traces):
        hessian[j, :, j, :] += traces[:, None, None] / score_count**2
    return hessian.reshape(width * score_count, -1)
