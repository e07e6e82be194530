"""The limited-memory BFGS search direction, in matrix form.

With the secant pairs as the rows of S and Y, each loop of the usual two-loop recursion is a
triangular solve with R, the upper triangle of SYᵀ. Keeping R⁻¹ makes both matrix products.

Reference: Nocedal and Wright, Numerical Optimization, 1999, Algorithm 9.1.
"""

from collections.abc import Callable

import numpy as np

from lossbook._arrays import Array

MEMORY = 20  # secant pairs


class LbfgsModel:
    """The quadratic model g·d + ½ dᵀHd, with H⁻¹ an initial inverse plus secant updates."""

    def __init__(
        self, apply_initial_inverse: Callable[[Array], Array], *, is_self_scaling: bool = False
    ) -> None:
        self._apply_initial_inverse, self._is_self_scaling = apply_initial_inverse, is_self_scaling
        self._update_count = 0

    def compute_step(self, theta: Array, gradient: Array) -> tuple[Array, float]:
        """Return the minimiser d = −H⁻¹g, and the decrement dᵀHd."""
        if not (count := min(self._update_count, MEMORY)):
            r = self._apply_initial_inverse(gradient)
            return -r, float(gradient.dot(r))
        S, Y, s_dot_y = self._S[:count], self._Y[:count], self._s_dot_y[:count]
        R_inverse = self._R_inverse[:count, :count]
        alpha = R_inverse.dot(S.dot(gradient))
        r = self._apply_initial_inverse(gradient - alpha.dot(Y))
        if self._is_self_scaling:  # match the latest observed curvature
            k = (self._update_count - 1) % MEMORY
            r *= s_dot_y[k] / Y[k].dot(self._apply_initial_inverse(Y[k]))
        r += (s_dot_y * alpha - Y.dot(r)).dot(R_inverse).dot(S)
        return -r, float(gradient.dot(r))

    def update_bfgs(self, s: Array, y: Array) -> None:
        """Impose the secant equation Hs = y, for a step s that changed the gradient by y."""
        if not (s_dot_y := s.dot(y)) > 0:
            return
        if not self._update_count:
            self._S, self._Y = np.zeros((2, MEMORY, len(s)))
            self._s_dot_y, self._R_inverse = np.zeros(MEMORY), np.zeros((MEMORY, MEMORY))
        # The buffers are circular. The pair at index k is the oldest, so its column is zero too.
        k, count = self._update_count % MEMORY, min(self._update_count + 1, MEMORY)
        self._S[k], self._Y[k], self._s_dot_y[k] = s, y, s_dot_y
        R_inverse = self._R_inverse[:count, :count]
        R_inverse[k] = 0.0
        R_inverse[:, k] = R_inverse.dot(self._S[:count].dot(y)) / -s_dot_y
        R_inverse[k, k] = 1 / s_dot_y
        self._update_count += 1
