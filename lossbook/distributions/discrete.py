"""Distributions over two labels and over counts."""

from collections.abc import Callable
from typing import Any, Self, override

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook import links, special
from lossbook._arrays import AnyArray, Array, FloatOrArray, ignore_float_errors, validate_result
from lossbook._immutable import check_not_overridden, copy_read_only
from lossbook.distributions.base import Distribution
from lossbook.distributions.categorical import RECODE_HINT
from lossbook.distributions.continuous import Beta
from lossbook.distributions.logits import Logits, reduce_logits
from lossbook.distributions.statistics import as_sample, compute_mean
from lossbook.special import logits as kernels
from lossbook.special import multiply_no_nan, softplus

MAX_SAMPLED_RATE = 9e18  # just below the largest int64


class Bernoulli(Distribution):
    r"""The distribution of one trial that gives 1 with probability $p$, and otherwise 0.

    $$
    q(x) = p^x (1 - p)^{1 - x}
    $$

    Outcomes are 0/1, booleans or −1/+1.

    Parameters
    ----------
    p : array_like
        The probability of a 1.

    Raises
    ------
    ValueError
        If `p` is missing or outside $[0, 1]$.

    See Also
    --------
    [`BernoulliLikelihood`][lossbook.BernoulliLikelihood] : The model of logistic regression.

    Examples
    --------
    >>> np.exp(Bernoulli(0.25).log_prob([1, 0]))
    array([0.25, 0.75])
    """

    p: FloatOrArray
    _scores: Array | None = None

    def __init__(self, p: ArrayLike) -> None:
        super().__init__(p=(p, validation.as_probabilities))

    @classmethod
    def from_scores(cls, f: ArrayLike) -> Self:
        r"""Return the distribution with $p = \sigma(f)$, exact even where $p$ rounds to 0 or 1.

        Parameters
        ----------
        f : array_like
            The log-odds of a 1.

        Returns
        -------
        Bernoulli
            One distribution for each score.

        Raises
        ------
        ValueError
            If a score is missing.

        Examples
        --------
        >>> Bernoulli.from_scores(50.0).log_prob(0)
        -50.0
        """
        scores = validation.as_floats(f, "f")
        distribution = cls(validation.with_labels_of(f, np.asarray(links.sigmoid(scores))))
        return _attach_scores(distribution, scores, distribution.p)

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, p = self._align_with_outcomes(x)
        log_one_minus_p, log_p = (np.reshape(log, p.shape) for log in self._compute_log_masses())
        return np.where(_as_binary_outcomes(x, "x") == 1, log_p, log_one_minus_p)

    @override
    @validate_result
    def entropy(self) -> Array:
        log_one_minus_p, log_p = self._compute_log_masses()
        one_minus_p = np.exp(log_one_minus_p)
        return -multiply_no_nan(self.p, log_p) - multiply_no_nan(one_minus_p, log_one_minus_p)

    @classmethod
    @ignore_float_errors
    def fit(
        cls, x: ArrayLike, *, prior: Beta | None = None, weights: ArrayLike | None = None
    ) -> Self:
        r"""Return the maximum-likelihood estimate, or with a beta prior, the MAP estimate.

        For $k$ ones in $n$ trials, the first is $k / n$ and the second is

        $$
        \hat p = \frac{k + a - 1}{n + a + b - 2}
        $$

        Parameters
        ----------
        x : array_like of shape (n,)
            The outcomes: 0/1, booleans or −1/+1.
        prior : Beta, optional
            The prior on $p$.
        weights : array_like of shape (n,), optional
            How many times each observation counts.

        Returns
        -------
        Bernoulli
            The fitted distribution.

        Raises
        ------
        ValueError
            If `x` is empty or has another label, or if the posterior has no unique mode.
        TypeError
            If `prior` is not a [`Beta`][lossbook.Beta].

        Examples
        --------
        >>> Bernoulli.fit([1, 1])
        Bernoulli(p=1.0)
        >>> Bernoulli.fit([1, 1], prior=Beta(2, 2))
        Bernoulli(p=0.75)
        """
        x, weights = as_sample(x, weights, _as_binary_outcomes)
        prior = Beta(1, 1) if prior is None else prior  # a uniform prior changes nothing
        validation.check_type(prior, Beta, "prior", "Beta(2, 2)")
        check_not_overridden(prior, "log_prob", "no MAP estimate is known for it")
        if weights is None:  # one observation of each outcome, weighted by its count
            x, weights = np.array([1.0, 0.0]), np.array([x.sum(), len(x) - x.sum()])
        largest = max(map(np.max, (weights, prior.a, prior.b, 1)))
        scale = special.round_to_power_of_two(largest)  # so that no sum overflows
        # A negative exponent sends the posterior density to infinity at that end.
        ones = np.maximum((weights / scale * x).sum() + (prior.a - 1) / scale, 0)
        zeros = np.maximum((weights / scale * (1 - x)).sum() + (prior.b - 1) / scale, 0)
        if np.any(ones + zeros == 0):
            raise ValueError(f"With {prior}, the posterior has no unique mode. Use a, b ≥ 1.")
        return cls(ones / (ones + zeros))

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> AnyArray:
        return (rng.random(size) < self.p).astype(np.int64)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        return self._sum_over_outcomes(q, special.compute_kl_term, kernels.compute_logit_kl)

    @override
    def _compute_js_divergence(self, q: Self) -> Array:
        return self._sum_over_outcomes(q, special.compute_js_term, kernels.compute_logit_js)

    def _sum_over_outcomes(
        self, other: Self, term: Callable[..., Array], kernel: Callable[..., Array]
    ) -> Array:
        """Sum `term` over the two outcomes, or apply `kernel` if either side has scores."""
        if self._scores is not None or other._scores is not None:
            return reduce_logits(kernel, self._stack_logits(), other._stack_logits())
        p, q = self._align_with(other)
        return term(p, q) + term(1 - p, 1 - q, q - p)

    def _compute_log_masses(self) -> tuple[Array, Array]:
        """Return log(1 − p) and log p."""
        if self._scores is None:
            p = np.asarray(self.p)
            return np.log1p(-p), np.log(p)
        return -softplus(self._scores), -softplus(-self._scores)

    def _stack_logits(self) -> Logits:
        if self._scores is None:
            return Logits(np.stack(self._compute_log_masses(), axis=-1))
        return Logits(np.stack([np.zeros_like(self._scores), self._scores], axis=-1))


class Poisson(Distribution):
    r"""The number of independent events in a period, when $\mu$ are expected.

    $$
    q(x) = \frac{\mu^x e^{-\mu}}{x!}
    $$

    Any outcome but a non-negative integer has probability zero.

    Parameters
    ----------
    rate : array_like
        The mean count $\mu$, which is also the variance.

    Raises
    ------
    ValueError
        If `rate` is negative or not finite.

    See Also
    --------
    [`NegativeBinomial`][lossbook.NegativeBinomial] : Counts whose variance exceeds their mean.

    [`PoissonLikelihood`][lossbook.PoissonLikelihood] : A count whose log mean is the score.

    Examples
    --------
    >>> np.exp(Poisson(0.61).log_prob([0, 1, 2, 0.5])).round(3)
    array([0.543, 0.331, 0.101, 0.   ])
    """

    rate: FloatOrArray
    _scores: Array | None = None

    def __init__(self, rate: ArrayLike) -> None:
        super().__init__(rate=(rate, validation.as_non_negative))

    @classmethod
    def from_scores(cls, f: ArrayLike) -> Self:
        r"""Return the distribution with $\mu = e^f$, exact even where $\mu$ rounds to 0.

        Parameters
        ----------
        f : array_like
            The logarithm of the rate.

        Returns
        -------
        Poisson
            One distribution for each score.

        Raises
        ------
        ValueError
            If a score is missing, or if $e^f$ overflows.

        Examples
        --------
        >>> Poisson.from_scores(-1000.0).log_prob(1)
        -1000.0
        """
        scores, rate = _exponentiate_scores(f, "rate")
        distribution = cls(rate)
        return _attach_scores(distribution, scores, distribution.rate)

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, rate = self._align_with_outcomes(x)
        is_count = _is_count(x)
        k, log_rate = np.where(is_count, x, 0.0), _compute_log_mean(self._scores, rate)
        return np.where(is_count, special.compute_poisson_log_mass(k, rate, log_rate), -np.inf)

    @override
    @validate_result
    def entropy(self) -> Array:
        return special.compute_poisson_entropy(np.asarray(self.rate))

    @classmethod
    @ignore_float_errors
    def fit(cls, x: ArrayLike, *, weights: ArrayLike | None = None) -> Self:
        r"""Return the maximum-likelihood estimate: the mean count, $\hat\mu = \bar x$.

        Parameters
        ----------
        x : array_like of shape (n,)
            The counts.
        weights : array_like of shape (n,), optional
            How many times each observation counts.

        Returns
        -------
        Poisson
            The fitted distribution.

        Raises
        ------
        ValueError
            If `x` is empty or holds anything but non-negative integers, or if a weight is negative.

        Examples
        --------
        >>> round(Poisson.fit([0, 1, 2, 3, 4], weights=[109, 65, 22, 3, 1]).rate, 12)
        0.61
        """
        x, weights = as_sample(x, weights, _as_counts)
        return cls(compute_mean(x, weights))

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> AnyArray:
        rate = np.asarray(self.rate)
        problem = "so draws would overflow int64. Sample Normal(rate, sqrt(rate)) instead."
        validation.check_entries(rate > MAX_SAMPLED_RATE, rate, "rate", problem)
        return rng.poisson(rate, size)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        return _compare_means(
            self._scores, q._scores, special.compute_poisson_divergence, *self._align_with(q)
        )


class NegativeBinomial(Distribution):
    r"""Overdispersed counts: a Poisson distribution whose rate follows a gamma distribution.

    $$
    q(x) = \frac{\Gamma(x + r)}{\Gamma(r) \, x!}
    \left(\frac{r}{r + \mu}\right)^r \left(\frac{\mu}{r + \mu}\right)^x,
    \qquad r = \frac{1}{\alpha}
    $$

    Any outcome but a non-negative integer has probability zero. The KL divergence and the
    cross-entropy have a closed form only between distributions with the same `alpha`.

    Parameters
    ----------
    mean : array_like
        The mean count $\mu$.
    alpha : array_like
        The dispersion $\alpha$: the variance is $\mu + \alpha \mu^2$. It broadcasts with `mean`.

    Raises
    ------
    ValueError
        If `mean` is negative, if `alpha` is not positive, if either is not finite, or if the
        shapes do not broadcast.

    See Also
    --------
    [`Poisson`][lossbook.Poisson] : The limit as `alpha` tends to 0.

    [`NegativeBinomialLikelihood`][lossbook.NegativeBinomialLikelihood] : The regression model.

    Examples
    --------
    >>> np.exp(NegativeBinomial(mean=1, alpha=1).log_prob([0, 1, 2]))
    array([0.5  , 0.25 , 0.125])
    """

    mean: FloatOrArray
    alpha: FloatOrArray
    _scores: Array | None = None

    def __init__(self, mean: ArrayLike, alpha: ArrayLike) -> None:
        super().__init__(
            mean=(mean, validation.as_non_negative), alpha=(alpha, validation.as_positive)
        )

    @classmethod
    def from_scores(cls, f: ArrayLike, alpha: ArrayLike) -> Self:
        r"""Return the distribution with $\mu = e^f$, exact even where $\mu$ rounds to 0.

        Parameters
        ----------
        f : array_like
            The logarithm of the mean.
        alpha : array_like
            The dispersion $\alpha$. It broadcasts with `f`.

        Returns
        -------
        NegativeBinomial
            One distribution for each score.

        Raises
        ------
        ValueError
            If a score is missing, if $e^f$ overflows, or if `alpha` is not positive.

        Examples
        --------
        >>> round(NegativeBinomial.from_scores(-1000.0, alpha=0.5).log_prob(1), 9)
        -1000.0
        """
        scores, mean = _exponentiate_scores(f, "mean")
        distribution = cls(mean, alpha)
        return _attach_scores(distribution, scores, distribution.mean)

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        x, mean, alpha = self._align_with_outcomes(x)
        is_count = _is_count(x)
        k, log_mean = np.where(is_count, x, 0.0), _compute_log_mean(self._scores, mean)
        r = np.asarray(1 / alpha)
        log_mass = special.compute_negative_binomial_log_mass(k, mean, log_mean, k - mean, r)
        return np.where(is_count, log_mass, -np.inf)

    @override
    @validate_result
    def entropy(self) -> Array:
        r = np.divide(1.0, self.alpha)
        return special.compute_negative_binomial_entropy(np.asarray(self.mean), r)

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> AnyArray:
        rate = rng.gamma(1 / self.alpha, self.alpha, size) * self.mean
        if np.any(rate > MAX_SAMPLED_RATE):
            raise ValueError(
                f"mean reaches {np.max(self.mean)}, so draws would overflow int64. "
                "Sample Gamma(1 / alpha, mean) instead."
            )
        return rng.poisson(rate)

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        mean, alpha, mean_q, alpha_q = self._align_with(q)
        if np.any(alpha != alpha_q):
            raise ValueError(
                "p and q have different values of alpha, so no closed form is known. Give them "
                "the same alpha, or use estimate_kl on samples."
            )
        divergence = special.compute_negative_binomial_divergence
        return _compare_means(self._scores, q._scores, divergence, mean, mean_q, 1 / alpha)


def _attach_scores[D: Distribution](distribution: D, scores: Array, parameter: FloatOrArray) -> D:
    """Keep the scores, in the shape of the parameter that they gave, so that tails stay exact."""
    vars(distribution)["_scores"] = copy_read_only(scores.reshape(np.shape(parameter)))
    return distribution


def _compute_log_mean(scores: Array | None, mean: Array) -> Array:
    """Return log(mean), from the scores if there are any. `mean` has been aligned already."""
    if scores is None:
        return np.asarray(np.log(mean))
    is_paired_column = scores.ndim > mean.ndim
    return scores[:, 0] if is_paired_column else scores


def _compare_means(
    scores: Array | None,
    scores_q: Array | None,
    divergence: Callable[..., Array],
    mean: Array,
    mean_q: Array,
    *others: Array,
) -> Array:
    """Return `divergence` between two aligned mean counts, using their scores where they exist."""
    log_mean, log_mean_q = _compute_log_mean(scores, mean), _compute_log_mean(scores_q, mean_q)
    difference = mean - mean_q
    if scores is not None and scores_q is not None:  # the means have been rounded
        log_ratio = log_mean - log_mean_q
        difference = np.where(np.abs(log_ratio) < 1, mean_q * np.expm1(log_ratio), difference)
    result = divergence(mean, mean_q, log_mean_q, difference, *others)
    return np.where((log_mean_q == -np.inf) & (log_mean > -np.inf), np.inf, result)


@ignore_float_errors
def _exponentiate_scores(f: ArrayLike, name: str) -> tuple[Array, ArrayLike]:
    """Return the validated scores, and their exponentials with the labels of `f`."""
    scores = validation.as_floats(f, "f")
    mean = np.asarray(np.exp(scores))
    problem = f"so the {name} overflows. Pass the log of the {name}."
    validation.check_entries(np.isinf(mean), scores, "f", problem)
    return scores, validation.with_labels_of(f, mean)


def _as_binary_outcomes(x: Any, name: str) -> Array:
    labels = validation.as_numeric(x, name, RECODE_HINT)
    is_signed = validation.is_signed(labels)
    return validation.as_zero_one(labels, name, signed=is_signed, hint=RECODE_HINT)


def _is_count(x: Array) -> AnyArray:
    return np.asarray((x >= 0) & (x < np.inf) & (x == np.floor(x)))


def _as_counts(x: Any, name: str) -> Array:
    if x.dtype.kind in "biu" and x.min() >= 0:
        return validation.as_floats(x, name)
    counts = validation.as_finite(x, name)
    problem = "but a count is neither negative nor fractional. Pass non-negative integers."
    validation.check_entries(~_is_count(counts), counts, name, problem)
    return counts
