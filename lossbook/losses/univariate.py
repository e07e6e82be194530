"""Base classes for a loss that is a function of one variable: the residual or the margin."""

from abc import abstractmethod
from collections.abc import Callable
from typing import override

import numpy as np

from lossbook._arrays import Array, FloatOrArray, ignore_float_errors
from lossbook._validation.targets import Task
from lossbook.losses.base import ClassificationLoss, Loss
from lossbook.losses.differences import estimate_derivative
from lossbook.special import multiply_no_nan


class ResidualLoss(Loss):
    r"""A regression loss that depends only on the residual $r = y - f$.

    $$
    \ell(y, f) = \varphi(y - f)
    $$

    Define `value` and `slope`, and `second_derivative` if a finite difference is not accurate
    enough. If $\varphi$ consists of two straight lines, set `kink` to a [`Kink`][lossbook.Kink].

    See Also
    --------
    [`Loss`][lossbook.Loss] : The inherited methods, such as [`gradient`][lossbook.Loss.gradient].

    Examples
    --------
    >>> class QuarticLoss(ResidualLoss):
    ...     def value(self, r): return r**4
    ...     def slope(self, r): return 4 * r**3
    >>> QuarticLoss().gradient([3.0], [1.0]), QuarticLoss().convex
    (array([-32.]), True)
    """

    @abstractmethod
    def value(self, r: Array) -> Array:
        r"""Compute $\varphi(r)$.

        Parameters
        ----------
        r : ndarray
            The residuals.

        Returns
        -------
        ndarray
            The losses, in the shape of `r`.
        """

    @abstractmethod
    def slope(self, r: Array) -> Array:
        r"""Compute $\varphi'(r)$.

        Parameters
        ----------
        r : ndarray
            The residuals.

        Returns
        -------
        ndarray
            The derivatives, in the shape of `r`.
        """

    def second_derivative(self, r: Array) -> Array:
        r"""Compute $\varphi''(r)$: by default, numerically.

        Parameters
        ----------
        r : ndarray
            The residuals.

        Returns
        -------
        ndarray
            The second derivatives, in the shape of `r`.
        """
        return estimate_derivative(self.slope, r)

    @override
    @ignore_float_errors
    def value_at(self, y: Array, f: Array) -> Array:
        return self.value(y - f)

    @override
    @ignore_float_errors
    def gradient_at(self, y: Array, f: Array) -> Array:
        return -self.slope(y - f)

    @override
    @ignore_float_errors
    def curvature_at(self, y: Array, f: Array) -> Array:
        return self.second_derivative(y - f)


class MarginLoss(ClassificationLoss):
    r"""A two-class loss that depends only on the margin $m$, which is positive when $f$ is right.

    $$
    \ell(y, f) = \varphi(m), \qquad m = \begin{cases} f & y = 1 \\ -f & y = 0 \end{cases}
    $$

    Define `value` and `slope`, and `second_derivative` if a finite difference is not accurate
    enough. If $\varphi$ consists of two straight lines, set `kink` to a [`Kink`][lossbook.Kink].

    Parameters
    ----------
    classes : iterable, optional
        The negative and the positive label, if they are not 0/1, booleans or −1/+1.

    See Also
    --------
    [`Loss`][lossbook.Loss] : The inherited methods, such as [`gradient`][lossbook.Loss.gradient].

    Examples
    --------
    >>> class LeastSquaresLoss(MarginLoss):
    ...     def value(self, m): return (1 - m) ** 2
    ...     def slope(self, m): return -2 * (1 - m)
    >>> LeastSquaresLoss(classes=["ham", "spam"])(["spam", "ham"], [3.0, 3.0])
    array([ 4., 16.])
    """

    task = Task.TWO_CLASS

    @abstractmethod
    def value(self, m: Array) -> Array:
        r"""Compute $\varphi(m)$.

        Parameters
        ----------
        m : ndarray
            The margins.

        Returns
        -------
        ndarray
            The losses, in the shape of `m`.
        """

    @abstractmethod
    def slope(self, m: Array) -> Array:
        r"""Compute $\varphi'(m)$.

        Parameters
        ----------
        m : ndarray
            The margins.

        Returns
        -------
        ndarray
            The derivatives, in the shape of `m`.
        """

    def second_derivative(self, m: Array) -> Array:
        r"""Compute $\varphi''(m)$: by default, numerically.

        Parameters
        ----------
        m : ndarray
            The margins.

        Returns
        -------
        ndarray
            The second derivatives, in the shape of `m`.
        """
        return estimate_derivative(self.slope, m)

    @override
    def value_at(self, y: Array, f: Array) -> Array:
        return self._average_over_signs(y, lambda sign: self.value(sign * f))

    @override
    def gradient_at(self, y: Array, f: Array) -> Array:
        return self._average_over_signs(y, lambda sign: sign * self.slope(sign * f))

    @override
    def curvature_at(self, y: Array, f: Array) -> Array:
        return self._average_over_signs(y, lambda sign: self.second_derivative(sign * f))

    @ignore_float_errors
    def _average_over_signs(self, y: Array, term: Callable[[FloatOrArray], Array]) -> Array:
        """Call `term` with the label as ±1. A soft label averages over both signs."""
        if self.soft_labels and np.count_nonzero((y > 0) & (y < 1)):
            return multiply_no_nan(y, term(1.0)) + multiply_no_nan(1 - y, term(-1.0))
        return term(2 * y - 1)
