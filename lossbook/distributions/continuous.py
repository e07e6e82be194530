"""Distributions with a density."""

import math
from typing import Self, override

import numpy as np
from numpy.typing import ArrayLike

from lossbook import special
from lossbook._arrays import Array, FloatOrArray, ignore_float_errors, validate_result
from lossbook._parallel import run_in_blocks
from lossbook._validation import as_finite, as_positive, check_entries, with_labels_of
from lossbook.distributions.base import Distribution
from lossbook.distributions.statistics import (
    as_sample,
    check_not_constant,
    compute_mean,
    compute_median,
    compute_root_mean_square,
)


class Normal(Distribution):
    r"""The normal, or Gaussian, distribution.

    $$
    q(x) = \frac{1}{\sigma \sqrt{2 \pi}} \exp\left(-\frac{(x - \mu)^2}{2 \sigma^2}\right)
    $$

    Parameters
    ----------
    mean : array_like
        The mean $\mu$.
    sd : array_like
        The standard deviation $\sigma$, not the variance. It broadcasts with `mean`.

    Raises
    ------
    ValueError
        If a parameter is not finite, if `sd` is not positive, or if the shapes do not broadcast.

    See Also
    --------
    [`NormalLikelihood`][lossbook.NormalLikelihood] : Normal noise around a model's score.

    Examples
    --------
    >>> round(math.exp(Normal(170, 10).log_prob(180)), 4)
    0.0242
    """

    mean: FloatOrArray
    sd: FloatOrArray

    def __init__(self, mean: ArrayLike, sd: ArrayLike) -> None:
        super().__init__(mean=(mean, as_finite), sd=(sd, as_positive))

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, mean, sd = self._align_with_outcomes(x)
        z: Array = (x - mean) / sd
        log_density: Array = -(z**2) / 2 - np.log(sd) - math.log(2 * math.pi) / 2
        return log_density

    @override
    @validate_result
    def entropy(self) -> Array:
        return np.full(self.batch_shape, np.log(self.sd) + math.log(2 * math.pi * math.e) / 2)

    @classmethod
    @ignore_float_errors
    def fit(cls, x: ArrayLike, *, weights: ArrayLike | None = None) -> Self:
        r"""Return the maximum-likelihood estimate. Its variance divides by $n$, not $n - 1$.

        $$
        \hat\mu = \frac1n \sum_i x_i, \qquad \hat\sigma^2 = \frac1n \sum_i (x_i - \hat\mu)^2
        $$

        Parameters
        ----------
        x : array_like of shape (n,)
            The observations.
        weights : array_like of shape (n,), optional
            How many times each observation counts.

        Returns
        -------
        Normal
            The fitted distribution.

        Raises
        ------
        ValueError
            If `x` is empty, constant or not finite, or if a weight is negative.

        Examples
        --------
        >>> Normal.fit([160, 180])
        Normal(mean=170.0, sd=10.0)
        """
        x, weights = as_sample(x, weights, as_finite)
        check_not_constant(x)
        mean = compute_mean(x, weights)
        return cls(mean, sd=compute_root_mean_square(x, weights, around=mean))

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> Array:
        return rng.normal(self.mean, self.sd, size)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        @run_in_blocks
        def compute_divergence(mean: Array, sd: Array, mean_q: Array, sd_q: Array) -> Array:
            squares = ((mean - mean_q) / sd_q) ** 2 + ((sd - sd_q) / sd_q) ** 2
            return squares / 2 + special.compute_itakura_saito(sd, sd_q)

        return compute_divergence(*self._align_with(q))

    @override
    def _compute_cross_entropy(self, q: Self) -> Array:
        mean, sd, mean_q, sd_q = self._align_with(q)
        squares = ((mean - mean_q) / sd_q) ** 2 + (sd / sd_q) ** 2
        return np.asarray(squares / 2 + np.log(sd_q) + math.log(2 * math.pi) / 2)


class Laplace(Distribution):
    r"""The Laplace, or double exponential, distribution.

    $$
    q(x) = \frac{1}{2s} \exp\left(-\frac{|x - \mu|}{s}\right)
    $$

    Parameters
    ----------
    loc : array_like
        The median $\mu$.
    scale : array_like
        The mean absolute deviation $s$. It broadcasts with `loc`.

    Raises
    ------
    ValueError
        If a parameter is not finite, if `scale` is not positive, or if the shapes do not broadcast.

    See Also
    --------
    [`LaplaceLikelihood`][lossbook.LaplaceLikelihood] : Laplace noise around a model's score.

    Examples
    --------
    >>> Laplace(0, 0.5).log_prob([0.0, 3.0])
    array([ 0., -6.])
    """

    loc: FloatOrArray
    scale: FloatOrArray

    def __init__(self, loc: ArrayLike, scale: ArrayLike) -> None:
        super().__init__(loc=(loc, as_finite), scale=(scale, as_positive))

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, loc, scale = self._align_with_outcomes(x)
        z: Array = (x - loc) / scale
        return -np.abs(z) - np.log(2 * scale)

    @override
    @validate_result
    def entropy(self) -> Array:
        return np.full(self.batch_shape, 1 + np.log(2 * self.scale))

    @classmethod
    @ignore_float_errors
    def fit(cls, x: ArrayLike, *, weights: ArrayLike | None = None) -> Self:
        r"""Return the maximum-likelihood estimate.

        $$
        \hat\mu = \operatorname{median}(x), \qquad \hat s = \frac1n \sum_i |x_i - \hat\mu|
        $$

        Parameters
        ----------
        x : array_like of shape (n,)
            The observations.
        weights : array_like of shape (n,), optional
            How many times each observation counts.

        Returns
        -------
        Laplace
            The fitted distribution. Where several medians tie, `loc` is their midpoint.

        Raises
        ------
        ValueError
            If `x` is empty, constant or not finite, or if a weight is negative.

        Examples
        --------
        >>> Laplace.fit([0, 0, 0, 0, 10])
        Laplace(loc=0.0, scale=2.0)
        """
        x, weights = as_sample(x, weights, as_finite)
        check_not_constant(x)
        loc = compute_median(x, weights)
        return cls(loc, scale=compute_mean(np.abs(x - loc), weights))

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> Array:
        return rng.laplace(self.loc, self.scale, size)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        loc, scale, loc_q, scale_q = self._align_with(q)
        distance = np.abs(loc - loc_q)
        z = distance / scale
        # The increase of E|x − loc| when loc moves by `distance`. z itself may overflow.
        increase = np.where(
            z < 1, scale * special.compute_exp_remainder(-z), distance + scale * np.expm1(-z)
        )
        return np.asarray(increase / scale_q + special.compute_itakura_saito(scale, scale_q))

    @override
    def _compute_cross_entropy(self, q: Self) -> Array:
        loc, scale, loc_q, scale_q = self._align_with(q)
        distance = np.abs(loc - loc_q)
        mean_deviation = distance + scale * np.exp(-distance / scale)
        return np.asarray(mean_deviation / scale_q + np.log(2 * scale_q))


class Gamma(Distribution):
    r"""The gamma distribution, for positive values whose spread is proportional to their mean.

    $$
    q(x) = \frac{(k / \mu)^k}{\Gamma(k)} \, x^{k - 1} e^{-k x / \mu}
    $$

    The attribute `shape` is the parameter $k$. The shape of the array is `batch_shape`.

    Parameters
    ----------
    shape : array_like
        The shape $k$. The variance is $\mu^2 / k$, and $k = 1$ gives the exponential distribution.
    mean : array_like
        The mean $\mu$, not the scale or the rate. It broadcasts with `shape`.

    Raises
    ------
    ValueError
        If a parameter is not positive and finite, or if the shapes do not broadcast.

    See Also
    --------
    [`GammaLikelihood`][lossbook.GammaLikelihood] : A gamma target whose log mean is the score.

    Examples
    --------
    >>> Gamma(shape=1, mean=1).log_prob([-1.0, 0.0, 2.0])
    array([-inf,   0.,  -2.])
    """

    # The class attribute replaces the inherited property, so that the parameter can be assigned.
    shape: FloatOrArray = math.nan  # type: ignore[assignment]
    mean: FloatOrArray

    def __init__(self, shape: ArrayLike, mean: ArrayLike) -> None:
        super().__init__(shape=(shape, as_positive), mean=(mean, as_positive))

    @classmethod
    @ignore_float_errors
    def from_scores(cls, f: ArrayLike, shape: ArrayLike) -> Self:
        r"""Return the distribution with $\mu = e^f$.

        Parameters
        ----------
        f : array_like
            The logarithm of the mean.
        shape : array_like
            The shape $k$. It broadcasts with `f`.

        Returns
        -------
        Gamma
            One distribution for each score.

        Raises
        ------
        ValueError
            If $e^f$ overflows or underflows, or if `shape` is not positive.

        Examples
        --------
        >>> Gamma.from_scores(0.0, shape=2)
        Gamma(shape=2.0, mean=1.0)
        """
        log_mean = as_finite(f, "f")
        mean = np.asarray(np.exp(log_mean))
        is_out_of_range = (mean < special.SMALLEST_NORMAL) | np.isinf(mean)
        problem = "so the mean is outside the range of float64. Pass the log of the mean."
        check_entries(is_out_of_range, log_mean, "f", problem)
        return cls(shape, with_labels_of(f, mean))

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, shape, mean = self._align_with_outcomes(x)
        log_density = special.compute_gamma_log_density(x, shape, mean)
        return np.where((x >= 0) & (x < np.inf), log_density, -np.inf)

    @override
    @validate_result
    def entropy(self) -> Array:
        return self._compute_cross_entropy(self)

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> Array:
        return rng.standard_gamma(self.shape, size) / self.shape * self.mean

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        return special.compute_gamma_divergence(*self._align_with(q))

    @override
    def _compute_cross_entropy(self, q: Self) -> Array:
        return special.compute_gamma_cross_entropy(*self._align_with(q))


class Beta(Distribution):
    r"""The beta distribution on $[0, 1]$: the conjugate prior for a probability.

    $$
    \pi(x) = \frac{x^{a - 1} (1 - x)^{b - 1}}{B(a, b)}
    $$

    Parameters
    ----------
    a : array_like
        The first shape parameter. As a prior, it adds $a - 1$ successes to the MAP estimate.
    b : array_like
        The second shape parameter, which adds $b - 1$ failures. It broadcasts with `a`.

    Raises
    ------
    ValueError
        If a parameter is not positive and finite, or if the shapes do not broadcast.

    See Also
    --------
    [`Bernoulli.fit`][lossbook.Bernoulli.fit] : The MAP estimate under a beta prior.

    Examples
    --------
    >>> np.exp(Beta(2, 2).log_prob([0.0, 0.5, 2.0]))
    array([0. , 1.5, 0. ])
    """

    a: FloatOrArray
    b: FloatOrArray

    def __init__(self, a: ArrayLike, b: ArrayLike) -> None:
        super().__init__(a=(a, as_positive), b=(b, as_positive))

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, a, b = self._align_with_outcomes(x)
        return np.where((x >= 0) & (x <= 1), special.compute_beta_log_density(x, a, b), -np.inf)

    @override
    @validate_result
    def entropy(self) -> Array:
        return special.compute_beta_entropy(*np.broadcast_arrays(self.a, self.b))

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> Array:
        return rng.beta(self.a, self.b, size)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        return special.compute_beta_divergence(*self._align_with(q))

    @override
    def _compute_cross_entropy(self, q: Self) -> Array:
        return special.compute_beta_cross_entropy(*self._align_with(q))
