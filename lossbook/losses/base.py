"""The interface of every loss."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lossbook._arrays import AnyArray, Array, FloatOrArray, ignore_float_errors, unwrap_scalar
from lossbook._immutable import Immutable
from lossbook._validation import as_classes, check_not_nan
from lossbook._validation.rows import Rows
from lossbook._validation.targets import LOG_LINK_TASKS, Task
from lossbook.losses.differences import estimate_derivative, estimate_jacobian, make_elementwise
from lossbook.losses.examples import Examples, pair_examples
from lossbook.losses.inheritance import reset_stale_members

type Formula = Callable[[AnyArray, Array], Array]

MEDIAN_SAMPLE_SIZE = 1000  # enough for an initial score
FORMULA_TOLERANCE = 1e-9  # two float64 formulas for one function agree far better than this


class Kink(NamedTuple):
    r"""The description of a loss that consists of two straight lines, as the pinball loss does.

    $$
    \varphi(x) = \begin{cases}
        \text{left} \cdot (x - \text{at}) & x < \text{at} \\
        \text{right} \cdot (x - \text{at}) & x \ge \text{at}
    \end{cases}
    $$

    Here $x$ is the residual $y - f$ of a [`ResidualLoss`][lossbook.ResidualLoss], or the margin of
    a [`MarginLoss`][lossbook.MarginLoss]. Such a loss has no curvature, so Newton's method cannot
    minimise it. Assign a `Kink` to its `kink` attribute, and a fit uses an interior-point method.

    Attributes
    ----------
    at : float
        The residual or margin at which the lines meet. The loss must be zero there.
    left : float
        The slope below `at`.
    right : float
        The slope above `at`. It must exceed `left`.

    Examples
    --------
    Each unit of unmet demand costs 3, and each unsold unit costs 1. The best constant is then the
    0.75 quantile.

    >>> import numpy as np
    >>> import lossbook as lb
    >>> class NewsvendorLoss(lb.ResidualLoss):
    ...     kink = lb.Kink(at=0.0, left=-1.0, right=3.0)
    ...     def value(self, r): return np.maximum(-r, 3 * r)
    ...     def slope(self, r): return np.where(r < 0, -1.0, 3.0)
    >>> is_weekend, demand = [0] * 5 + [1] * 5, [1, 2, 3, 4, 5, 10, 20, 30, 40, 50]
    >>> lb.erm(is_weekend, demand, NewsvendorLoss()).predict([0, 1]).round(6)
    array([ 4., 40.])
    """

    at: float
    left: float
    right: float


class Loss(Immutable, ABC):
    r"""The loss $\ell(y, f)$ of predicting $f$ when the target is $y$.

    Calling a loss, [`gradient`][lossbook.Loss.gradient] and [`curvature`][lossbook.Loss.curvature]
    validate their input and return a result for each example. The formulas are in `value_at`,
    `gradient_at` and `curvature_at`, which validate nothing. They take float64 arrays, with two
    classes encoded as 0.0 and 1.0, and K classes as indices or rows of probabilities. They may be
    called on blocks of rows, from several threads.

    To write a loss, subclass [`ResidualLoss`][lossbook.ResidualLoss] or
    [`MarginLoss`][lossbook.MarginLoss]; or subclass this, set `task`, and define `value_at` and
    `gradient_at`. A subclass of a built-in loss that overrides the value must override the first
    derivative too. Its second derivatives, `convex`, `kink`, `is_quadratic` and
    `supports_float32` then revert to the defaults below, unless it defines them.

    Attributes
    ----------
    task : Task
        What `y` and `f` are. The default is `Task.REGRESSION`.
    soft_labels : bool
        Whether `y` may be a probability as well as a label.
    is_quadratic : bool
        Whether the loss is exactly $(y - f)^2$, so that a fit is a least-squares problem.
    supports_float32 : bool
        Whether `gradient_at` and `curvature_at` also take float32 scores. A large fit then uses
        them for its early steps.
    classes : tuple or None
        The labels that stand for 0, 1, ..., if they are not those numbers.

    See Also
    --------
    [`empirical_risk`][lossbook.empirical_risk] : The mean loss, with weights or a padding mask.

    [`check_derivatives`][lossbook.check_derivatives] : Test the derivatives of your own loss.

    Examples
    --------
    >>> from lossbook import SquaredLoss
    >>> loss = SquaredLoss()
    >>> loss([1, 2], [1, 5]), loss.gradient([1, 2], [1, 5]), loss.curvature([1, 2], [1, 5])
    (array([0., 9.]), array([0., 6.]), array([2., 2.]))
    """

    task: ClassVar[Task] = Task.REGRESSION
    soft_labels: ClassVar[bool] = False
    is_quadratic: ClassVar[bool] = False
    supports_float32: ClassVar[bool] = False
    classes: tuple[Hashable, ...] | None = None

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        reset_stale_members(cls)

    def __call__(self, y: ArrayLike, f: ArrayLike) -> FloatOrArray:
        r"""Return the loss $\ell(y, f)$ of each example.

        Parameters
        ----------
        y : array_like of shape (...)
            The targets; see [`Task`][lossbook.Task]. Soft labels for K classes have shape (..., K).
        f : array_like of shape (...) or (..., K)
            The predictions, with the classes on the last axis.

        Returns
        -------
        float or ndarray of shape (...)
            The losses: a float for a single example.

        Raises
        ------
        ValueError
            If an entry is missing or outside its domain, or the shapes or pandas indexes differ.
        """
        examples = self.pair(y, f)
        compute_losses = partial(self._compute_block_losses, examples)
        losses = self._collect_blocks(compute_losses, examples, examples.loss_shape)
        return unwrap_scalar(losses)

    def gradient(self, y: ArrayLike, f: ArrayLike) -> FloatOrArray:
        r"""Return $\partial \ell / \partial f$. At a kink, the built-in losses return 0.

        Parameters
        ----------
        y, f : array_like
            The targets and predictions, as for [calling the loss][lossbook.Loss.__call__].

        Returns
        -------
        float or ndarray
            The derivatives, in the shape of `f`.

        Raises
        ------
        ValueError
            If an entry is missing or outside its domain, or the shapes or pandas indexes differ.
        """
        return self._compute_derivatives(self.gradient_at, self.pair(y, f))

    def curvature(self, y: ArrayLike, f: ArrayLike) -> FloatOrArray:
        r"""Return $\partial^2 \ell / \partial f^2$: with K classes, the diagonal of the Hessian.

        Parameters
        ----------
        y, f : array_like
            The targets and predictions, as for [calling the loss][lossbook.Loss.__call__].

        Returns
        -------
        float or ndarray
            The second derivatives, in the shape of `f`.

        Raises
        ------
        ValueError
            If an entry is missing or outside its domain, or the shapes or pandas indexes differ.
        """
        return self._compute_derivatives(self.curvature_at, self.pair(y, f))

    @abstractmethod
    def value_at(self, y: AnyArray, f: Array, /) -> Array:
        """Compute the loss, without validation.

        Parameters
        ----------
        y : ndarray of shape (n,) or (n, K)
            The encoded targets.
        f : ndarray of shape (n,) or (n, K)
            The predictions.

        Returns
        -------
        ndarray of shape (n,)
            The loss of each example.
        """

    @abstractmethod
    def gradient_at(self, y: AnyArray, f: Array, /) -> Array:
        """Compute the derivative in `f`, without validation.

        Parameters
        ----------
        y, f : ndarray
            As for [`value_at`][lossbook.Loss.value_at].

        Returns
        -------
        ndarray
            The derivatives, in the shape of `f`.
        """

    def curvature_at(self, y: AnyArray, f: Array, /) -> Array:
        """Compute the second derivative in `f`, without validation: by default, numerically.

        Parameters
        ----------
        y, f : ndarray
            As for [`value_at`][lossbook.Loss.value_at].

        Returns
        -------
        ndarray
            The second derivatives, in the shape of `f`.
        """
        gradient = partial(self.gradient_at, y)
        if self.task is Task.MULTICLASS:
            return estimate_derivative(make_elementwise(gradient, f), f)
        return estimate_derivative(gradient, f)

    def compute_hessian(self, y: AnyArray, f: Array, /) -> Array:
        """Compute each example's Hessian in `f`, without validation.

        By default this is `curvature_at` for one score, and a finite difference for K scores.

        Parameters
        ----------
        y, f : ndarray
            As for [`value_at`][lossbook.Loss.value_at].

        Returns
        -------
        ndarray of shape (n,) or (n, K, K)
            The Hessians.
        """
        if f.ndim == 2 and self.task in (Task.MULTICLASS, Task.PROBABILITIES):
            return estimate_jacobian(partial(self.gradient_at, y), f)
        return self.curvature_at(y, f)

    @ignore_float_errors
    def compute_initial_score(
        self, y: AnyArray, weights: Array, score_shape: tuple[int, ...]
    ) -> FloatOrArray:
        """Compute a finite constant score near the best one, from which a fit starts.

        By default it is a median for regression, the log mean for a log link, and otherwise zero.

        Parameters
        ----------
        y : ndarray of shape (n,) or (n, K)
            The encoded targets.
        weights : ndarray of shape (n,)
            Positive weights that sum to 1.
        score_shape : tuple of int
            The shape of one example's scores: () or (K,).

        Returns
        -------
        float or ndarray of shape (K,)
            The score.
        """
        if self.task is Task.REGRESSION:
            sample = np.sort(y[:: 1 + len(y) // MEDIAN_SAMPLE_SIZE])
            return float(sample[len(sample) // 2])
        if self.task in LOG_LINK_TASKS:
            return math.log(float(np.einsum("i,i", weights, y)) or 1.0)
        return unwrap_scalar(np.zeros(score_shape))

    @ignore_float_errors
    def inverse_link(self, f: Array, /) -> Array:
        """Map scores to the scale of a numeric `y`. A fit's `predict` returns the result.

        It is $e^f$ for `Task.COUNTS` and `Task.POSITIVE`, and otherwise $f$. Override it if the
        score of your own loss is on another scale.

        Parameters
        ----------
        f : ndarray
            The scores.

        Returns
        -------
        ndarray
            The predictions, in the shape of `f`.
        """
        return np.exp(f) if self.task in LOG_LINK_TASKS else f

    @property
    def kink(self) -> Kink | None:
        """The [`Kink`][lossbook.Kink] of a loss that consists of two straight lines, or None."""
        return None

    @property
    @ignore_float_errors
    def convex(self) -> bool:
        """Whether the loss is convex in `f`, as a fit requires.

        Set `convex = True` or `False` in a subclass if you know. Otherwise a loss on one score
        counts as convex if its gradient is non-decreasing over a wide grid of scores, and a loss on
        K scores does not.
        """
        if self.task is Task.MULTICLASS:
            return False
        magnitudes = np.geomspace(1e-6, 1e6, 2000)
        f = np.concatenate([-magnitudes[::-1], magnitudes])
        targets = (1.0, 2.0) if self.task is Task.POSITIVE else (0.0, 1.0)
        gradients = np.array([self.gradient_at(np.full_like(f, y), f) for y in targets])
        return not np.any(np.diff(gradients) < -FORMULA_TOLERANCE * np.abs(gradients[:, 1:]))

    def pair(self, y: ArrayLike, f: ArrayLike, weights: ArrayLike | None = None) -> Examples:
        """Match targets with predictions, and check their shapes.

        Parameters
        ----------
        y, f : array_like
            The targets and predictions, as for [calling the loss][lossbook.Loss.__call__].
        weights : array_like, optional
            As for [`empirical_risk`][lossbook.empirical_risk].

        Returns
        -------
        examples : Examples
            The arrays `y` and `f`, with the functions `read_y` and `read_f` that validate and
            encode a block of their rows.
        """
        return pair_examples(y, f, weights, self.task, self.classes, self.soft_labels)

    def refuse_undefined(self, result: Array) -> Array:
        """Check the result of a formula for NaN.

        Parameters
        ----------
        result : ndarray
            The result of `value_at`, `gradient_at` or `curvature_at`.

        Returns
        -------
        ndarray
            The same array.

        Raises
        ------
        ValueError
            If an entry is NaN.
        """
        name = type(self).__name__
        return check_not_nan(result, f"{name} has no value there: look for infinite scores in f.")

    def _compute_block_losses(self, examples: Examples, rows: Rows) -> Array:
        """Validate some rows, and return their losses. A subclass may have a faster way."""
        return self.value_at(*examples.read_rows(rows))

    def _compute_derivatives(self, formula: Formula, examples: Examples) -> FloatOrArray:
        result = self._collect_blocks(
            lambda rows: formula(*examples.read_rows(rows)), examples, examples.gradient_shape
        )
        order = examples.column_order
        return result[..., order] if order else unwrap_scalar(result)

    def _collect_blocks(
        self, function: Callable[[Rows], Array], examples: Examples, shape: tuple[int, ...]
    ) -> Array:
        is_elementwise = math.prod(shape) == examples.f.size
        trailing_shape = examples.f.shape[len(examples.row_shape) :] if is_elementwise else ()
        result = np.empty((math.prod(examples.row_shape), *trailing_shape))

        def fill_block(rows: Rows) -> None:
            np.add(self.refuse_undefined(function(rows)), 0.0, out=result[rows])  # -0.0 + 0 is 0.0

        examples.map_blocks(fill_block)
        return result.reshape(shape)


class ClassificationLoss(Loss):
    """A loss whose target is a label.

    Parameters
    ----------
    classes : iterable, optional
        The labels, in order, if they are not 0/1, booleans, −1/+1 or 0..K−1. Of two classes, the
        second is the positive one.
    """

    def __init__(self, *, classes: Iterable[Hashable] | None = None) -> None:
        self.classes = as_classes(classes)
