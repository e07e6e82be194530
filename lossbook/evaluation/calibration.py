"""Measure calibration, and correct it by temperature scaling."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, Indices, ignore_float_errors
from lossbook._validation.rows import Rows, broadcast_leading
from lossbook.losses import LogisticLoss, LogLoss, SoftmaxLoss
from lossbook.losses.examples import Examples, has_class_axis
from lossbook.special import multiply_no_nan, select_class
from lossbook.special.classes import as_class_major, find_mode

MAX_BIN_COUNT = 1_000_000
MAX_LOG_INVERSE_TEMPERATURE = 700.0  # e to this power is still finite


@dataclass(frozen=True, eq=False)
class Calibration:
    r"""The reliability table of [`compute_calibration`][lossbook.compute_calibration].

    Each array has one entry per bin that is not empty.

    Attributes
    ----------
    lower_edges, upper_edges
        The limits of the bin. It includes its upper edge, and the first includes 0.
    counts
        The number of examples in it, or the sum of their weights.
    confidences
        Their mean predicted probability.
    frequencies
        The fraction of them for which the predicted event happened.
    expected_calibration_error
        The mean of $|\text{frequency} - \text{confidence}|$, weighted by `counts`.
    """

    lower_edges: Array
    upper_edges: Array
    counts: Array
    confidences: Array
    frequencies: Array
    expected_calibration_error: float

    def __str__(self) -> str:
        columns = (
            self.lower_edges,
            self.upper_edges,
            self.counts,
            self.confidences,
            self.frequencies,
        )
        rows = (
            f"{lower:.3f} to {upper:.3f} {count:9g} {confidence:11.4f} {frequency:10.4f}"
            for lower, upper, count, confidence, frequency in zip(*columns, strict=True)
        )
        header = f"{'bin':14} {'count':>9} {'confidence':>11} {'frequency':>10}"
        footer = f"expected calibration error {self.expected_calibration_error:.4g}"
        return "\n".join([header, *rows, footer])


@ignore_float_errors
def compute_calibration(
    y: ArrayLike,
    q: ArrayLike,
    *,
    bin_count: int = 10,
    weights: ArrayLike | None = None,
    classes: Iterable[Hashable] | None = None,
) -> Calibration:
    r"""Compare predicted probabilities with observed frequencies, in bins of equal width.

    $$
    \mathrm{ECE} = \sum_b \frac{n_b}{n} \, \bigl| \bar y_b - \bar q_b \bigr|
    $$

    Parameters
    ----------
    y
        The labels, of shape (n, ...), as [`LogLoss`][lossbook.LogLoss] takes them.
    q
        The probabilities. With shape (n,), each is of class 1, and the event is $y = 1$. With shape
        (n, ..., K), the largest of each row is used, and the event is that its class is right.
    bin_count
        The number of bins between 0 and 1, at most a million.
    weights
        How many times each example counts. It may be a padding mask.
    classes
        The labels in order, if they are not 0/1 or 0..K−1.

    Returns
    -------
    Calibration
        The reliability table and the expected calibration error. That error is biased upwards on
        a small sample.

    Raises
    ------
    ValueError
        If `q` is not a probability, a label is invalid, or `bin_count` is out of range.

    See Also
    --------
    [`plot_calibration`][lossbook.plot.plot_calibration] : Draws the reliability diagram.

    [`fit_temperature`][lossbook.fit_temperature] : Corrects overconfidence.

    Examples
    --------
    >>> print(compute_calibration([0, 0, 1, 0], [0.25, 0.25, 0.75, 0.75], bin_count=2))
    bin                count  confidence  frequency
    0.000 to 0.500         2      0.2500     0.0000
    0.500 to 1.000         2      0.7500     0.5000
    expected calibration error 0.25
    """
    if not isinstance(bin_count, Integral) or not 1 <= bin_count <= MAX_BIN_COUNT:
        raise ValueError(f"bin_count is {bin_count!r:.60}. Pass an integer from 1 to a million.")
    examples = LogLoss(classes=classes).pair(y, q, weights)

    def sum_block(rows: Rows) -> list[AnyArray]:
        outcomes, confidences = examples.read_rows(rows)
        if has_class_axis(confidences):
            is_soft = outcomes.ndim == confidences.ndim
            top, confidences = find_mode(confidences)
            outcomes = select_class(top, outcomes) if is_soft else outcomes == top
        counts = _take_weights(examples, rows, outcomes.shape)
        terms = [x if counts is None else counts * x for x in (confidences, outcomes)]
        bins = _find_bins(confidences.ravel(), bin_count)
        return [
            np.bincount(bins, None if x is None else x.ravel(), bin_count) for x in (counts, *terms)
        ]

    counts, confidence_sums, outcome_sums = np.sum(examples.map_blocks(sum_block), axis=0)
    used = np.flatnonzero(counts)
    return Calibration(
        lower_edges=used / bin_count,
        upper_edges=(used + 1) / bin_count,
        counts=counts[used],
        confidences=confidence_sums[used] / counts[used],
        frequencies=outcome_sums[used] / counts[used],
        expected_calibration_error=float(abs(outcome_sums - confidence_sums).sum() / counts.sum()),
    )


@ignore_float_errors
def fit_temperature(
    y: ArrayLike,
    f: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    classes: Iterable[Hashable] | None = None,
) -> float:
    r"""Find the temperature by which to divide logits, for the least log loss.

    $$
    \hat T = \operatorname*{arg\,min}_{T > 0} \; \frac1n \sum_{i=1}^n \ell(y_i,\ f_i / T)
    $$

    Fit it on held-out data. It changes no predicted class.

    Parameters
    ----------
    y
        The labels, of shape (n, ...).
    f
        The logits: shape (n,) for two classes, or (n, ..., K).
    weights
        How many times each example counts. It may be a padding mask.
    classes
        The labels in order, if they are not 0/1 or 0..K−1.

    Returns
    -------
    float
        The temperature. Above 1, the model was overconfident.

    Raises
    ------
    ValueError
        If the input is invalid, or no finite positive temperature is best: every prediction is
        right, or the logits are no better than chance.

    See Also
    --------
    [`compute_calibration`][lossbook.compute_calibration] : Measures the effect.

    Examples
    --------
    >>> round(fit_temperature([1, 1, 1, 0], np.full(4, 2 * np.log(3))), 9)
    2.0
    """
    from scipy.optimize import brentq

    is_multiclass = has_class_axis(validation.as_stored(f, "f"))
    loss = (SoftmaxLoss if is_multiclass else LogisticLoss)(classes=classes)
    examples = loss.pair(y, f, weights)

    @cache
    def compute_derivative(log_beta: float) -> float:
        """Return the derivative of the total loss in β = 1 / T, in which it is convex."""

        def sum_block(rows: Rows) -> float:
            labels, logits = examples.read_rows(rows)
            logits = as_class_major(logits)
            terms = multiply_no_nan(loss.gradient_at(labels, math.exp(log_beta) * logits), logits)
            counts = _take_weights(examples, rows, terms.shape)
            return float((terms if counts is None else counts * terms).sum())

        derivative = sum(examples.map_blocks(sum_block))
        if not math.isfinite(derivative):
            raise ValueError("f rules out a true label, so the loss is always infinite.")
        return derivative

    # Double the bracket of log β until the derivative changes sign.
    direction = 1.0 if compute_derivative(0.0) <= 0 else -1.0
    inner, outer = 0.0, direction
    while direction * compute_derivative(outer) <= 0:
        if abs(outer) > MAX_LOG_INVERSE_TEMPERATURE / 2:
            raise ValueError(
                "Every prediction in f is right, so the loss falls as the temperature tends to 0. "
                "Fit it on more held-out examples."
                if direction > 0
                else "f predicts y no better than chance, so the best temperature is infinite. "
                "Check that the labels and the columns of f are in the same order."
            )
        inner, outer = outer, 2 * outer
    return math.exp(-brentq(compute_derivative, inner, outer, xtol=4 * math.ulp(1.0)))


def _find_bins(q: Array, bin_count: int) -> Indices:
    """Return the bin of each probability, by arithmetic: a binary search is much slower."""
    bins = np.floor(q * bin_count)
    bins -= q <= bins / bin_count  # an edge belongs to the bin below, and the product may round up
    return bins.clip(0, bin_count - 1, out=bins).astype(np.intp)  # q may round to above 1


def _take_weights(examples: Examples, rows: Rows, shape: tuple[int, ...]) -> Array | None:
    """Return the weights of some rows, if there are any, in the shape of their values."""
    if examples.weights is None:
        return None
    return broadcast_leading(examples.take_rows(examples.weights, rows).astype(np.float64), shape)
