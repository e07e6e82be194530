"""Compare two models by the paired difference of their losses."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import Array, ignore_float_errors
from lossbook._validation.domains import validate_level
from lossbook._validation.rows import Mask, Rows, broadcast_leading
from lossbook.losses import Loss, check_loss


@dataclass(frozen=True)
class RiskComparison:
    """The result of [`compare_risks`][lossbook.compare_risks].

    Attributes
    ----------
    risk_a, risk_b
        The mean loss of each model.
    difference
        `risk_a - risk_b`. It is negative if model A is better.
    standard_error
        The standard error of the difference.
    interval
        Its lower and upper confidence limits, from Student's t.
    p_value
        The two-sided p-value against equal risks.
    level
        The coverage of the interval.
    """

    risk_a: float
    risk_b: float
    difference: float
    standard_error: float
    interval: tuple[float, float]
    p_value: float
    level: float

    def __str__(self) -> str:
        lower, upper = self.interval
        verdict = "A is better" if upper < 0 else "B is better" if lower > 0 else "inconclusive"
        return (
            f"risk A {self.risk_a:.6g}, risk B {self.risk_b:.6g}\n"
            f"A − B = {self.difference:.4g}, standard error {self.standard_error:.3g}\n"
            f"{100 * self.level:g}% interval [{lower:.4g}, {upper:.4g}]: {verdict}"
        )


@ignore_float_errors
def compare_risks(
    loss: Loss,
    y: ArrayLike,
    f_a: ArrayLike,
    f_b: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    level: float = 0.95,
) -> RiskComparison:
    r"""Test whether two models have the same risk, from their predictions on the same test set.

    With the differences $d_i = \ell(y_i, f^A_i) - \ell(y_i, f^B_i)$ in $G$ independent groups,

    $$
    \mathrm{SE}^2 = \frac{G}{G - 1} \cdot \frac{1}{n^2}
    \sum_{g} \Bigl( \sum_{i \in g} (d_i - \bar d) \Bigr)^2 .
    $$

    Without `groups`, each loss is a group of its own, and this is the paired t-test.

    Parameters
    ----------
    loss
        The loss $\ell$.
    y
        The targets, of shape (n, ...).
    f_a, f_b
        The two models' predictions, as `loss` takes them.
    weights
        How many times each example or each loss counts, as for
        [`empirical_risk`][lossbook.empirical_risk]. It may be a padding mask.
    groups
        A label for each example, of shape (n,), or for each loss. Losses with the same label may be
        correlated. For tokens of shape (batch, time), pass `np.arange(batch)`.
    level
        The coverage of the interval. It is approximate, and needs dozens of similar-sized groups.

    Returns
    -------
    RiskComparison
        The difference A − B, with its standard error, interval and p-value.

    Raises
    ------
    ValueError
        If the input is invalid, a loss is infinite, or there are fewer than two groups.

    See Also
    --------
    [`Fit.compute_risk`][lossbook.Fit.compute_risk] : The risk of one fit on new data.

    Examples
    --------
    >>> from lossbook import AbsoluteLoss
    >>> print(compare_risks(AbsoluteLoss(), [0, 0, 0, 0], [1, 5, 9, 13], [2, 7, 10, 15]))
    risk A 7, risk B 8.5
    A − B = -1.5, standard error 0.289
    95% interval [-2.419, -0.5813]: A is better
    """
    from scipy.special import stdtr, stdtrit

    check_loss(loss)
    level = validate_level(level)
    validation.check_same_order(
        y=y, f_a=f_a, f_b=f_b, weights=weights, groups=groups, predictions=["f_a", "f_b"]
    )
    losses_a, counts = _compute_losses(loss, y, f_a, weights, "f_a")
    losses_b, _ = _compute_losses(loss, y, f_b, weights, "f_b")
    if losses_a.shape != losses_b.shape:
        raise ValueError(
            f"f_a gives losses of shape {losses_a.shape} and f_b of shape {losses_b.shape}. "
            "Pass both models' predictions for the same targets."
        )

    def apply_weights(x: Array) -> Array:
        return x if counts is None else counts * x

    total = float(losses_a.size if counts is None else counts.sum())
    risk_a, risk_b = (float(apply_weights(x).sum()) / total for x in (losses_a, losses_b))
    if not math.isfinite(risk_a + risk_b):
        problem = "so the risks have no finite difference. Pass scores, not rounded probabilities."
        for name, losses in (("f_a", losses_a), ("f_b", losses_b)):
            validation.check_entries(~np.isfinite(losses), losses, f"loss(y, {name})", problem)
    deviations = np.subtract(losses_a, losses_b, out=losses_a)
    difference = float(apply_weights(deviations).sum()) / total
    deviations -= difference
    if groups is None:
        group_count, squares = total, apply_weights(np.square(deviations, out=deviations))
    else:
        sums = _sum_by_group(apply_weights(deviations), groups, validation.find_kept(counts))
        group_count, squares = len(sums), sums**2
    if group_count < 2:
        raise ValueError(
            f"There are only {group_count:g} independent observation(s); a standard error needs "
            "two. Weights count repeats of a row, and each label of groups counts once."
        )

    standard_error = math.sqrt(group_count / (group_count - 1)) * math.sqrt(squares.sum()) / total
    if not math.isfinite(standard_error):
        raise ValueError("The losses overflow float64. Rescale y and the predictions.")
    margin = -float(stdtrit(group_count - 1, (1 - level) / 2)) * standard_error
    t = np.divide(abs(difference), standard_error) if difference else 0.0
    p_value = 2 * float(stdtr(group_count - 1, -t))
    interval = (difference - margin, difference + margin)
    return RiskComparison(risk_a, risk_b, difference, standard_error, interval, p_value, level)


def _compute_losses(
    loss: Loss, y: ArrayLike, f: ArrayLike, weights: ArrayLike | None, name: str
) -> tuple[Array, Array | None]:
    """Return each loss, or zero where its weight is, and each weight if there are any."""
    try:
        examples = loss.pair(y, f, weights)
        losses = np.zeros(examples.loss_shape or (1,))
        by_row = losses.reshape(math.prod(examples.row_shape), -1)

        def fill_block(rows: Rows) -> None:
            block = loss._compute_block_losses(examples, rows)
            by_row[rows] = block.reshape(len(block), -1)

        examples.map_blocks(fill_block)
    except ValueError as error:
        raise ValueError(f"With f={name}: {error}") from None
    if examples.weights is None:
        return losses, None
    return losses, broadcast_leading(examples.weights.astype(np.float64, copy=False), losses.shape)


def _sum_by_group(values: Array, groups: ArrayLike, kept: Mask | None) -> Array:
    """Return the sum of each group that has a loss of positive weight."""
    labels = validation.as_labels(groups, "groups")
    if labels.shape == (len(values), 1):
        labels = labels[:, 0]
    if labels.ndim == 0 or labels.shape != values.shape[: labels.ndim]:
        raise ValueError(
            f"groups has shape {labels.shape}, but the losses have shape {values.shape}. "
            "Pass one label for each example."
        )
    sums, labels = values.reshape(labels.size, -1).sum(axis=1), labels.ravel()
    if kept is not None:
        rows = np.flatnonzero(kept.reshape(labels.size, -1).any(axis=1))
        sums, labels = sums[rows], labels[rows]
    return np.asarray(np.bincount(validation.find_classes(labels, "groups")[1], sums), np.float64)
