"""Empirical risk, the mean loss, and structural risk, which adds a regularisation term."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import ignore_float_errors
from lossbook._validation.rows import Rows
from lossbook.losses import Loss, check_loss
from lossbook.penalties import Penalty
from lossbook.special import multiply_no_nan, round_to_power_of_two

OVERFLOW_SCALE = 2.0**-64  # scaled by this, no sum of finite losses overflows


def empirical_risk(
    loss: Loss, y: ArrayLike, f: ArrayLike, *, weights: ArrayLike | None = None
) -> float:
    r"""Return the mean loss of the predictions `f` for the targets `y`.

    $$
    \hat{R} = \frac{1}{n} \sum_{i=1}^n \ell(y_i, f_i)
    $$

    Parameters
    ----------
    loss : Loss
        The loss $\ell$.
    y : array_like of shape (n, ...)
        The targets; see [`Task`][lossbook.Task].
    f : array_like of shape (n, ...) or (n, ..., K)
        The predictions. With several outputs per example, the mean is over those too.
    weights : array_like of shape (n,) or (n, ...), optional
        How many times each example counts, or each single loss: a padding mask of shape
        (batch, time) is a valid value. An entry of weight 0 is left out whatever its target and
        prediction are, −100 and NaN included.

    Returns
    -------
    float
        The weighted mean. It can be infinite.

    Raises
    ------
    TypeError
        If `loss` is not a [`Loss`][lossbook.Loss].
    ValueError
        If an entry of positive weight is missing or outside its domain, the shapes or pandas
        indexes differ, or the weights are negative or all zero.

    See Also
    --------
    [`structural_risk`][lossbook.structural_risk] : The same plus a regularisation term.

    [`erm`][lossbook.erm] : The linear model that minimises it.

    Examples
    --------
    >>> from lossbook import SoftmaxLoss, SquaredLoss
    >>> empirical_risk(SquaredLoss(), [1, 2], [2, 5])
    5.0
    >>> empirical_risk(SquaredLoss(), [1, 2], [2, 5], weights=[3, 1])
    3.0

    The mean over the tokens of a padded batch:

    >>> tokens, logits = np.array([[2, 0, -100]]), np.zeros((1, 3, 4))
    >>> round(empirical_risk(SoftmaxLoss(), tokens, logits, weights=tokens != -100), 4)
    1.3863
    """
    total_loss, n = _sum_losses(loss, y, f, weights)
    return total_loss / n


def structural_risk(
    loss: Loss,
    y: ArrayLike,
    f: ArrayLike,
    penalty: Penalty,
    w: ArrayLike,
    *,
    lam: float,
    weights: ArrayLike | None = None,
) -> float:
    r"""Return the empirical risk plus a regularisation term for the coefficients `w`.

    $$
    \hat{R} + \lambda J(w)
    $$

    Parameters
    ----------
    loss : Loss
        The loss $\ell$.
    y, f : array_like
        The targets and predictions, as for [`empirical_risk`][lossbook.empirical_risk].
    penalty : Penalty
        The penalty $J$.
    w : array_like of any shape
        The coefficients that produced `f`, without the intercept, which is not penalised.
    lam : float
        The regularisation coefficient $\lambda \ge 0$.
    weights : array_like, optional
        As for [`empirical_risk`][lossbook.empirical_risk].

    Returns
    -------
    float
        The structural risk.

    Raises
    ------
    TypeError
        If `loss` or `penalty` has the wrong type.
    ValueError
        If `lam` is negative, `w` has a missing value, or `empirical_risk` rejects its arguments.

    See Also
    --------
    [`srm`][lossbook.srm] : The linear model that minimises it.

    Examples
    --------
    >>> from lossbook import L2Penalty, SquaredLoss
    >>> structural_risk(SquaredLoss(), [1, 2], [2, 5], L2Penalty(), [3.0], lam=0.5)
    9.5
    """
    validation.check_type(penalty, Penalty, "penalty", "L2Penalty()")
    lam = validation.validate_scalar(lam, "lam", validation.as_non_negative)
    return empirical_risk(loss, y, f, weights=weights) + float(multiply_no_nan(lam, penalty(w)))


@ignore_float_errors
def _sum_losses(
    loss: Loss, y: ArrayLike, f: ArrayLike, weights: ArrayLike | None
) -> tuple[float, float]:
    """Return the total loss and the number of examples, both weighted, up to a common factor."""
    check_loss(loss)
    examples = loss.pair(y, f, weights)
    # Only the ratios of the weights matter, and division by a power of two is exact.
    largest = 1.0 if examples.weights is None else float(examples.weights.max())
    unit = 1.0 if 0.5 <= largest < 2 else round_to_power_of_two(largest)

    def sum_block(scale: float, rows: Rows) -> tuple[float, float]:
        losses = loss._compute_block_losses(examples, rows)
        terms, n = (losses if scale == 1 else scale * losses), float(losses.size)
        if examples.weights is not None:
            block_weights = examples.take_rows(examples.weights, rows)
            shares = block_weights.astype(np.float64, copy=False)
            shares = shares if unit == 1 else shares / unit
            terms, n = (shares * terms.T).T, shares.sum() * (n // len(losses))
        total = terms.sum()
        if math.isnan(total):
            if examples.weights is not None and not block_weights.all():
                raise FloatingPointError("A loss of weight 0 may be infinite or NaN.")
            loss.refuse_undefined(losses)
            if (is_infinite := np.isinf(losses)).any():  # it counts even if its share underflows
                total = losses[is_infinite].sum()
        return float(total), float(scale * n)

    has_scalar_rows = examples.f.ndim == len(examples.row_shape)
    for scale in (1.0, OVERFLOW_SCALE):  # a total can overflow although the mean does not
        sums = examples.map_blocks(partial(sum_block, scale), try_padded=has_scalar_rows)
        totals, counts = zip(*sums, strict=True)
        total_loss, n = sum(totals), sum(counts)
        if math.isfinite(total_loss):
            break
    if math.isnan(total_loss):
        raise ValueError("The losses include both inf and -inf, so they have no mean. Rescale y.")
    return total_loss, n
