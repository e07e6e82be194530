"""The categorical distribution, from probabilities or from logits."""

import reprlib
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Self, override

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook import special
from lossbook._arrays import AnyArray, Array, ignore_float_errors, validate_result
from lossbook.distributions.base import Distribution, align_shapes, copy_labelled
from lossbook.distributions.logits import Logits, reduce_logits
from lossbook.distributions.statistics import as_sample, rescale_weights
from lossbook.special import logits as kernels

RECODE_HINT = "Recode the labels first."


class Categorical(Distribution):
    r"""A distribution over the classes $0, \dots, K - 1$.

    $$
    q(x) = p_x
    $$

    Parameters
    ----------
    p : array_like of shape (..., K)
        The probabilities, which sum to 1 along the last axis.

    Raises
    ------
    ValueError
        If a probability is negative or missing, or if a row does not sum to 1.

    See Also
    --------
    [`Categorical.from_scores`][lossbook.Categorical.from_scores] : The same, from logits.

    [`normalize`][lossbook.normalize] : Turns counts into probabilities.

    Examples
    --------
    >>> np.exp(Categorical([0.5, 0.25, 0.25]).log_prob([0, 2]))
    array([0.5 , 0.25])
    """

    _logits: Logits | None = None

    def __init__(self, p: ArrayLike) -> None:
        p = validation.match_classes(p)
        super().__init__(p=(p, validation.as_distribution))
        self._record_labels(p=p)

    @classmethod
    def from_scores(cls, f: ArrayLike) -> Self:
        r"""Return the distribution with $p = \operatorname{softmax}(f)$, exact in its tails.

        `log_prob`, `entropy` and the divergences work on blocks of the logits, and never form `p`.
        They need a few megabytes beyond the input, plus a few numbers for each row. A tensor on a
        GPU is first copied to main memory.

        Up to $2^{20}$ scores are copied. More are kept by reference, with a checksum of each row:
        if you then write to `f`, the next use of the logits raises `RuntimeError`.

        Parameters
        ----------
        f : array_like of shape (..., K)
            The logits: an array, a `numpy.memmap` or a tensor. `-inf` masks a class.

        Returns
        -------
        Categorical
            One distribution for each row.

        Raises
        ------
        ValueError
            If a score is missing, or if a row has several scores of `inf` or none above `-inf`.

        Examples
        --------
        >>> Categorical.from_scores([0.0, -1000.0]).log_prob(1)
        -1000.0
        """
        f = validation.match_classes(f)
        distribution = cls.__new__(cls)  # the constructor would need p
        distribution._logits = Logits.from_scores(f)
        distribution._record_labels(f=f)
        distribution._freeze_attributes()
        return distribution

    @cached_property
    def p(self) -> Array:
        """The probabilities, of shape (..., K). From logits, they are computed on first use."""
        return self._get_logits().compute_probabilities()

    @property
    @override
    def batch_shape(self) -> tuple[int, ...]:
        return self._get_full_shape()[:-1]

    @override
    @validate_result
    def log_prob(self, x: ArrayLike) -> Array:
        validation.check_same_order(x=x, **self._labelled, predictions=list(self._labelled))
        class_count = self._get_full_shape()[-1]
        labels = validation.as_numeric(x, "x", RECODE_HINT)
        x, batch = align_shapes(
            x=validation.as_class_indices(labels, class_count, "x", RECODE_HINT),
            **{"the batch of distributions": np.broadcast_to(0, self.batch_shape)},
        )
        logits = self._logits
        if logits is not None:
            logits = logits if batch.shape == self.batch_shape else logits.drop_column_axis()
            return logits.compute_log_probabilities(x)
        x, batch_shape = np.broadcast_arrays(x, batch)[0], batch.shape
        p = np.broadcast_to(self.p.reshape(*batch_shape, class_count), (*x.shape, class_count))
        return np.log(special.select_class(x, p))

    @override
    @validate_result
    def entropy(self) -> Array:
        if self._logits is not None:
            return reduce_logits(kernels.compute_logit_entropy, self._logits)
        return -np.asarray(special.xlogy(self.p, self.p).sum(axis=-1))

    @classmethod
    @ignore_float_errors
    def fit(
        cls, x: ArrayLike, *, n_classes: int | None = None, weights: ArrayLike | None = None
    ) -> Self:
        r"""Return the maximum-likelihood estimate: the class frequencies, $\hat p_k = n_k / n$.

        Parameters
        ----------
        x : array_like of shape (n,)
            Class indices.
        n_classes : int, optional
            The number of classes. By default, one more than the largest index.
        weights : array_like of shape (n,), optional
            How many times each observation counts.

        Returns
        -------
        Categorical
            The fitted distribution.

        Raises
        ------
        ValueError
            If `x` is empty or holds anything but class indices, or if a weight is negative.

        Examples
        --------
        >>> Categorical.fit([0, 2, 2, 2]).p
        array([0.25, 0.  , 0.75])
        """
        if n_classes is None:
            labels = validation.as_numeric(x, "x", RECODE_HINT)
            is_finite = np.isfinite(labels) if labels.dtype.kind == "f" else True
            n_classes = int(labels.max(initial=0, where=is_finite)) + 1
        elif not hasattr(n_classes, "__index__") or n_classes < 1:
            raise ValueError(f"n_classes is {n_classes!r}. Pass a positive integer.")

        def as_indices(x: AnyArray, name: str) -> AnyArray:
            labels = validation.as_finite(x, name) if x.dtype.kind == "f" else x
            return validation.as_class_indices(labels, n_classes, name, RECODE_HINT)

        indices, weights = as_sample(x, weights, as_indices)
        shares = None if weights is None else rescale_weights(weights)
        counts = np.bincount(indices.astype(np.intp, copy=False), shares, n_classes)
        return cls(counts / counts.sum())

    @override
    def __repr__(self) -> str:
        if self._logits is not None and self._logits.checksums is not None:  # too large to form p
            return f"{type(self).__name__}.from_scores(<logits of shape {self._logits.shape}>)"
        return super().__repr__()

    @override
    def _get_parameters(self) -> dict[str, Array]:
        return {"p": self.p}

    @override
    def _draw_samples(self, rng: np.random.Generator, size: tuple[int, ...]) -> AnyArray:
        cumulative = np.cumsum(self.p, axis=-1)
        uniform = rng.random(size) * cumulative[..., -1]
        if self.p.ndim == 1:
            return np.searchsorted(cumulative, uniform, side="right")
        return np.asarray((uniform[..., None] >= cumulative).sum(axis=-1))

    @override
    def _compute_kl_divergence(self, q: Self) -> Array:
        return self._sum_over_classes(q, special.compute_kl_term, kernels.compute_logit_kl)

    @override
    def _compute_cross_entropy(self, q: Self) -> Array:
        kernel = kernels.compute_logit_cross_entropy
        return self._sum_over_classes(q, lambda p, q: -special.xlogy(p, q), kernel)

    @override
    def _compute_js_divergence(self, q: Self) -> Array:
        return self._sum_over_classes(q, special.compute_js_term, kernels.compute_logit_js)

    def _sum_over_classes(
        self, q: Self, term: Callable[[Array, Array], Array], kernel: Callable[..., Array]
    ) -> Array:
        """Sum `term` over the probabilities, or apply `kernel` if either side has logits."""
        self._check_same_classes(q)
        if self._logits is not None or q._logits is not None:
            return reduce_logits(kernel, self._get_logits(), q._get_logits())
        batch_p, batch_q = align_shapes(p=self.p[..., 0], q=q.p[..., 0])
        terms = term(self.p.reshape(*batch_p.shape, -1), q.p.reshape(*batch_q.shape, -1))
        return np.asarray(terms.sum(axis=-1))

    def _check_same_classes(self, q: Self) -> None:
        count_p, count_q = self._get_full_shape()[-1], q._get_full_shape()[-1]
        if count_p != count_q:
            raise ValueError(
                f"p has {count_p} classes and q has {count_q}. Give them the same classes."
            )
        if self._class_labels and q._class_labels and self._class_labels != q._class_labels:
            raise ValueError(
                f"p has the classes {reprlib.repr(self._class_labels)} and q has "
                f"{reprlib.repr(q._class_labels)}. Give them the same labels in the same order."
            )

    def _record_labels(self, **argument: ArrayLike) -> None:
        """Record the class labels and the row index of the one argument, if it has any."""
        (values,) = argument.values()
        labels = list(validation.get_last_axis_labels(values))
        self._class_labels: list[Hashable] = [] if labels == list(range(len(labels))) else labels
        # The index of a Series lists classes, not rows.
        self._labelled = copy_labelled(**argument) if validation.is_frame(values) else {}

    def _get_full_shape(self) -> tuple[int, ...]:
        return self.p.shape if self._logits is None else self._logits.shape

    @ignore_float_errors
    def _get_logits(self) -> Logits:
        return Logits(np.log(self.p)) if self._logits is None else self._logits
