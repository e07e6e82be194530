"""What every distribution has: parameters that broadcast, a log-probability, samples, entropy."""

import copy
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, FloatOrArray, unwrap_scalar
from lossbook._immutable import Immutable

type Domain = Callable[[Any, str], Array]


class Distribution(Immutable, ABC):
    """A probability distribution, or an array of them if its parameters are arrays.

    Parameters and outcomes broadcast as in NumPy, with one exception: an (n, 1) column pairs with
    an (n,) vector. To make a grid of the two, pass the vector as a (1, n) row.

    See Also
    --------
    [`kl_divergence`][lossbook.kl_divergence] : Compares two distributions of one family.

    [`Likelihood`][lossbook.Likelihood] : Turns a model's scores into a distribution.

    Examples
    --------
    >>> from lossbook import Normal
    >>> Normal(mean=[0.0, 1.0], sd=1.0).log_prob(1.0)
    array([-1.41893853, -0.91893853])
    """

    def __init__(self, **parameters: tuple[ArrayLike, Domain]) -> None:
        self._labelled = copy_labelled(**{name: value for name, (value, _) in parameters.items()})
        check_labels({}, self._labelled)
        arrays = {name: domain(value, name) for name, (value, domain) in parameters.items()}
        vars(self).update(zip(arrays, map(unwrap_scalar, align_shapes(**arrays)), strict=True))

    @abstractmethod
    def log_prob(self, x: ArrayLike) -> FloatOrArray:
        r"""Return $\log q(x)$: the log of a probability, or of a density if $x$ is continuous.

        Parameters
        ----------
        x : array_like
            The outcomes, in a shape that broadcasts with `batch_shape`.

        Returns
        -------
        float or ndarray
            The log-probabilities in nats, in the broadcast shape. An outcome of probability zero
            gives `-inf`.

        Raises
        ------
        ValueError
            If `x` has a missing value or a shape that does not broadcast, or if a class label is
            invalid.
        """

    @abstractmethod
    def entropy(self) -> FloatOrArray:
        r"""Return $-\mathbb{E}_q \log q(x)$, in nats.

        Returns
        -------
        float or ndarray of shape batch_shape
            The entropy. For a density it is the differential entropy, which can be negative.
        """

    def sample(
        self, n: int, *, rng: int | np.random.Generator | None = None
    ) -> NDArray[np.float64 | np.int64]:
        """Return independent samples.

        Parameters
        ----------
        n : int
            The number of samples from each distribution.
        rng : int or numpy.random.Generator, optional
            A seed or a generator, to make the samples reproducible.

        Returns
        -------
        ndarray of shape (n, *batch_shape)
            Integers for a discrete distribution, and floats for a continuous one.

        Raises
        ------
        ValueError
            If `n` is not a non-negative integer, or if a count would overflow int64.
        """
        if not hasattr(n, "__index__") or n < 0:
            raise ValueError(f"n is {n!r}. Pass the number of samples, as a non-negative integer.")
        size = (operator.index(n), *self.batch_shape)
        return self._draw_samples(np.random.default_rng(rng), size)

    @property
    def batch_shape(self) -> tuple[int, ...]:
        """The shape of the array of distributions: `()` for a single one."""
        return np.broadcast_shapes(*map(np.shape, self._get_parameters().values()))

    @property
    def shape(self) -> tuple[int, ...]:
        """The same as `batch_shape`, except in [`Gamma`][lossbook.Gamma], which has a `shape`."""
        return self.batch_shape

    @abstractmethod
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> AnyArray: ...

    def _compute_kl_divergence(self, q: Self) -> FloatOrArray:
        raise self._make_closed_form_error("KL divergence")

    def _compute_cross_entropy(self, q: Self) -> FloatOrArray:
        """Add two non-negative terms. A density overrides this, since for it they can cancel."""
        divergence = np.asarray(self._compute_kl_divergence(q))
        entropy = np.asarray(self.entropy())
        return np.asarray(divergence + validation.pair_columns(entropy, divergence)[0])

    def _compute_js_divergence(self, q: Self) -> FloatOrArray:
        raise self._make_closed_form_error("Jensen–Shannon divergence")

    def _make_closed_form_error(self, measure: str) -> ValueError:
        return ValueError(
            f"No closed form is known for the {measure} of two {type(self).__name__} "
            "distributions. Estimate it from samples, with sample and log_prob."
        )

    def _align_with_outcomes(self, x: ArrayLike) -> list[Array]:
        """Return the validated outcomes, then the parameters, in shapes that broadcast."""
        check_labels({"x": x}, self._labelled)
        return align_shapes(x=validation.as_floats(x, "x"), **self._get_parameters())

    def _align_with(self, q: Self) -> list[Array]:
        """Return the parameters of this distribution, then those of `q`, broadcast together."""
        arrays = {f"p.{name}": value for name, value in self._get_parameters().items()}
        arrays |= {f"q.{name}": value for name, value in q._get_parameters().items()}
        return list(np.broadcast_arrays(*align_shapes(**arrays)))


def copy_labelled(**arguments: Any) -> dict[str, Any]:
    """Copy the arguments that have row or column labels, which their owner may change later."""
    return {
        name: copy.copy(value)
        for name, value in arguments.items()
        if type(value) not in (float, np.ndarray)
        and (validation.is_pandas(value) or validation.is_frame(value))
    }


def check_labels(observations: dict[str, Any], predictions: dict[str, Any]) -> None:
    """Reject row or column labels that disagree. A prediction may have the default index."""
    if not predictions and len(observations) < 2:
        return
    validation.check_same_order(**observations, **predictions, predictions=list(predictions))
    validation.check_same_columns(**predictions, **observations)


def align_shapes(**arguments: float | AnyArray) -> list[AnyArray]:
    """Return the arguments as arrays that broadcast, with columns paired to vectors."""
    arrays = list(map(np.asarray, arguments.values()))
    if len({array.shape for array in arrays if array.ndim}) < 2:
        return arrays
    arrays = validation.pair_columns(*arrays)
    try:
        np.broadcast(*arrays)
    except ValueError:
        shapes = " and ".join(f"{name} has shape {np.shape(x)}" for name, x in arguments.items())
        raise ValueError(f"{shapes}. Give them shapes that broadcast together.") from None
    return arrays
