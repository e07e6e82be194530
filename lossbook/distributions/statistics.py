"""Weighted sample statistics, for the distributions' maximum-likelihood estimates."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import Array, ignore_float_errors
from lossbook._parallel import split_rows
from lossbook.distributions.base import Domain
from lossbook.special import round_to_power_of_two

type Weights = Array | None  # None if all are equal

MIN_UNSCALED_VARIANCE = 1e-250  # above this, any square that underflows is negligible
CACHED_SIZE = 2**15  # entries whose temporary array stays in the L2 cache


def as_sample(x: ArrayLike, weights: ArrayLike | None, domain: Domain) -> tuple[Array, Weights]:
    """Return the observations and their weights. One of weight 0 is dropped, whatever its value."""
    validation.check_same_order(x=x, weights=weights)
    observations = validation.as_numeric(x, "x")
    if observations.size == 0:
        raise ValueError("There are no examples: x is empty. Pass at least one.")
    if observations.ndim != 1:
        observations = np.atleast_1d(observations)
        observations = validation.as_vector(observations, len(observations), "x")
    if weights is None:
        return domain(observations, "x"), None
    weights = validation.as_weights(weights, len(observations))
    if (is_kept := validation.find_kept(weights)) is None:
        return domain(observations, "x"), weights
    rows = np.flatnonzero(is_kept)
    with validation.locate_errors(rows, is_kept.shape):
        return domain(observations[rows], "x"), weights[rows]


@ignore_float_errors
def compute_mean(x: Array, weights: Weights) -> float:
    """Return the weighted mean, rescaled so that its sums cannot overflow."""
    if weights is None and math.isfinite(mean := float(x.sum()) / len(x)):
        return mean
    scale = round_to_power_of_two(max(x.max(), -x.min()))
    shares = None if weights is None else rescale_weights(weights)
    return float(scale * np.average(x / scale, weights=shares))


def compute_root_mean_square(x: Array, weights: Weights, *, around: float) -> float:
    """Return the root mean square of x − `around`, where `around` is the rounded mean of x."""
    if weights is None:
        blocks = split_rows(slice(0, len(x)), CACHED_SIZE)  # too little work to start threads for
        variance = sum(float(((x[rows] - around) ** 2).sum()) for rows in blocks) / len(x)
        is_rounding_negligible = math.sqrt(variance) > 1e-7 * abs(around)
        if is_rounding_negligible and MIN_UNSCALED_VARIANCE < variance < math.inf:
            return math.sqrt(variance)
    deviations = x - around
    deviations -= compute_mean(deviations, weights)  # zero, but for the rounding of the mean
    scale = float(round_to_power_of_two(max(deviations.max(), -deviations.min())))
    return scale * math.sqrt(compute_mean((deviations / scale) ** 2, weights))


def compute_median(x: Array, weights: Weights) -> float:
    """Return the midpoint of the lowest and the highest weighted median."""
    if weights is None:
        x, highest = np.partition(x, len(x) // 2), len(x) // 2
        lowest = highest if len(x) % 2 else int(x[:highest].argmax())
    else:
        order = np.argsort(x)
        x, cumulative = x[order], np.cumsum(rescale_weights(weights[order]))
        half = cumulative[-1] / 2
        lowest, highest = (int(cumulative.searchsorted(half, side)) for side in ("left", "right"))
    return float(x[lowest] / 2 + x[highest] / 2)


def rescale_weights(weights: Array) -> Array:
    """Divide the weights exactly by a power of two, so that their sum cannot overflow."""
    return weights / round_to_power_of_two(weights.max())


def check_not_constant(x: Array) -> None:
    """Reject a sample for which the maximum-likelihood scale would be zero."""
    if x[0] == x[-1] and x.min() == x.max():
        raise ValueError(
            f"Every x is {x[0]}, so the likelihood is unbounded as the scale tends to 0. "
            "Pass at least two different values."
        )
