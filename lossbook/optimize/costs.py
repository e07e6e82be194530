"""Estimated running times, by which a solver is chosen.

The coefficients are nanoseconds, fitted roughly on two cores. Only their ratios matter, and a wrong
estimate costs time, never accuracy.
"""

from math import log
from typing import NamedTuple

OVERHEAD = 5e4  # of the NumPy calls in one evaluation of any size
NEWTON_GRADIENT_COUNT = 12  # typical of a fit with four exact Hessians


class ProblemSize(NamedTuple):
    """The dimensions of a problem. Each estimate is in gradient evaluations."""

    row_count: int
    width: int
    score_count: int

    def estimate_hessian_cost(self, row_count: int) -> float:
        """Estimate the cost of forming a Hessian from `row_count` rows, and factorising it."""
        size = min(self.width, self.row_count) * self.score_count
        row_time = 0.03 * size**2 + 0.5 * self.score_count * size
        return (row_count * row_time + 0.05 * size**3 + 2 * OVERHEAD) / self._gradient_time

    def estimate_eigenbasis_cost(self, row_count: int) -> float:
        """Estimate the cost of a Gram matrix of `row_count` rows, and of diagonalising it."""
        return self.width**2 * (0.03 * row_count + 0.4 * self.width + 50) / self._gradient_time

    def estimate_newton_cost(self, *, is_quadratic: bool, fit_count: int) -> float:
        """Estimate the cost of Newton's method, for each of `fit_count` fits on a path."""
        is_wide = self.width > self.row_count
        shared_cost = is_wide * 0.03 * self.row_count**2 * self.width / self._gradient_time
        if is_quadratic:  # one Hessian serves the whole path
            return (shared_cost + self.estimate_hessian_cost(self.row_count)) / fit_count
        if sample_size := self.choose_sample_size():
            # Each step multiplies the decrement by about the Hessian's relative variance.
            rate = log(max(sample_size / (self.width * self.score_count), 2))
            return 1.5 * self.estimate_hessian_cost(sample_size) + log(1e17) / rate + 3
        hessian_cost = self.estimate_hessian_cost(self.row_count)
        return shared_cost / fit_count + 4 * hessian_cost + NEWTON_GRADIENT_COUNT

    def choose_sample_size(self) -> int:
        """Return the number of rows for a subsampled Hessian, or 0 if that would save little."""
        n, width = self.row_count, self.width
        size = max(n // 8, min(n // 4, 30 * width), 8 * width, 30 * self.score_count, 2000)
        return size if 2 * size <= n else 0

    @property
    def _gradient_time(self) -> float:
        row_time = self.width * (0.45 + 0.08 * self.score_count) + 6 * self.score_count
        return self.row_count * row_time + OVERHEAD
