"""The loss for K classes, computed from scores."""

from collections.abc import Hashable, Iterable
from typing import override

import numpy as np

from lossbook._arrays import AnyArray, Array
from lossbook._validation import as_floats, as_probabilities, validate_scalar
from lossbook._validation.rows import Rows
from lossbook.losses.base import ClassificationLoss
from lossbook.losses.examples import Examples, Task
from lossbook.special import (
    encode_one_hot,
    expectation,
    log_softmax,
    softmax,
    subtract_target,
    sum_of_others,
)
from lossbook.special.classes import as_class_major, select_class, split_sum
from lossbook.special.elementary import exponentiate, log1p

MIN_FUSED_SIZE = 1000  # scores: with fewer, the general formula is as fast
# Within these bounds, no sum or ratio of exponentials overflows or loses digits to underflow.
MIN_EXPONENTIAL, MAX_EXPONENTIAL = 1e-150, 1e150


class SoftmaxLoss(ClassificationLoss):
    r"""The cross-entropy from the target $p$ to the softmax $q$ of the scores.

    $$
    \ell(y, f) = -\sum_k p_k \log q_k, \qquad q_k = \frac{e^{f_k}}{\sum_j e^{f_j}}
    $$

    The target is a class index, which puts all of $p$ on one class, or a row of probabilities.
    Classes lie along the last axis of `f`, and a score of $-\infty$ masks one out. The gradient is
    $q - p$. The Hessian is $\operatorname{diag}(q) - q q^\top$, and `curvature` is its diagonal.

    Parameters
    ----------
    smoothing : float, default 0.0
        The label smoothing $\varepsilon$, from 0 to 1: $p$ becomes
        $(1 - \varepsilon) p + \varepsilon / K$.
    classes : iterable, optional
        The label of each column of `f`, if the labels are not 0..K−1.

    Raises
    ------
    ValueError
        If `smoothing` is outside that range, or `classes` repeats a label.

    See Also
    --------
    [`empirical_risk`][lossbook.empirical_risk] : The mean over a padded batch.

    [`LogLoss`][lossbook.LogLoss] : The same loss, from probabilities.

    Examples
    --------
    >>> SoftmaxLoss()([0, 2], [[0.0, 0.0, 0.0], [1.0, 2.0, 3.0]])
    array([1.09861229, 0.40760596])
    """

    task = Task.MULTICLASS
    convex = True
    soft_labels = True
    supports_float32 = True

    def __init__(
        self, smoothing: float = 0.0, *, classes: Iterable[Hashable] | None = None
    ) -> None:
        self.smoothing = validate_scalar(smoothing, "smoothing", as_probabilities)
        super().__init__(classes=classes)

    @override
    def value_at(self, y: AnyArray, f: Array) -> Array:
        return -expectation(self.target(y, f), log_softmax(f))

    @override
    def gradient_at(self, y: AnyArray, f: Array) -> Array:
        return subtract_target(softmax(f), self.target(y, f))

    @override
    def curvature_at(self, y: AnyArray, f: Array) -> Array:
        q = softmax(f)
        return q * sum_of_others(q)  # q(1 − q)

    @override
    def compute_hessian(self, y: AnyArray, f: Array) -> Array:
        q, diagonal = softmax(f).T, np.arange(f.shape[1])  # transposed: the long axis is innermost
        hessians = -q[:, None] * q
        hessians[diagonal, diagonal] = self.curvature_at(y, f).T
        return hessians.T

    @override
    def compute_initial_score(
        self, y: AnyArray, weights: Array, score_shape: tuple[int, ...]
    ) -> Array:
        (class_count,) = score_shape
        frequencies = weights @ y if y.ndim == 2 else np.bincount(y, weights, class_count)
        p = self.target(frequencies[None], np.zeros((1, class_count)))[0]
        log_p: Array = np.log(p) if p.all() else np.zeros(class_count)
        return log_p - float(log_p.mean())

    def target(self, y: AnyArray, f: Array) -> AnyArray:
        """Apply label smoothing.

        Parameters
        ----------
        y, f : ndarray
            As for [`value_at`][lossbook.Loss.value_at].

        Returns
        -------
        ndarray of shape (n, K) or (n,)
            The target $p$. Without smoothing it is `y` itself.
        """
        if self.smoothing == 0:
            return y
        class_count: int = f.shape[-1]
        return (1 - self.smoothing) * encode_one_hot(y, like=f) + self.smoothing / class_count

    @override
    def _compute_block_losses(self, examples: Examples, rows: Rows) -> Array:
        r"""For many scores, compute $\log(1 + \sum_{k \ne y} e^{f_k} / e^{f_y})$.

        That takes one exponential and one sum. It needs no shift by the maximum, since float64
        holds the exponential of any ordinary logit.
        """
        if examples.y.ndim < examples.f.ndim and examples.f.size >= MIN_FUSED_SIZE:
            y = examples.read_y(examples.take_rows(examples.y, rows))
            f = as_class_major(examples.take_rows(examples.f, rows))
            terms = target_terms, other_terms = split_sum(exponentiate(f), y)
            if terms.min() > MIN_EXPONENTIAL and terms.max() < MAX_EXPONENTIAL:  # false for NaN
                losses = log1p(other_terms / target_terms)
                if self.smoothing:  # the loss of class k exceeds that of class y by f_y − f_k
                    f = as_floats(f, "f")
                    losses += self.smoothing * (select_class(y, f)[:, None] - f).mean(axis=1)
                return losses
        return super()._compute_block_losses(examples, rows)
