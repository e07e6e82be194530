"""A fitted linear model."""

from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import (
    AnyArray,
    Array,
    Features,
    FloatOrArray,
    ignore_float_errors,
    unwrap_scalar,
)
from lossbook._parallel import evaluate_in_blocks
from lossbook._validation.domains import validate_level
from lossbook._validation.features import read_new_features, read_offset
from lossbook._validation.rows import Mask
from lossbook.estimate.fit_statistics import FitStatistics
from lossbook.estimate.inference import Covariance, add_inference, add_note, select_scale
from lossbook.estimate.problem import Problem
from lossbook.estimate.solve import Solution
from lossbook.estimate.summary import Summary
from lossbook.losses import LogisticLoss, Loss, SoftmaxLoss, Task
from lossbook.penalties import Penalty
from lossbook.risk import empirical_risk
from lossbook.special import softmax


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    r"""A linear model, as [`erm`][lossbook.erm] and the other fitting functions return it.

    $$
    f(x) = x^\top w + b + \text{offset}
    $$

    It keeps no reference to the data, and its arrays are read-only.

    Attributes
    ----------
    coef
        The coefficients $w$: shape (p,), or (p, K) for a loss with K scores.
    intercept
        The intercept $b$: a number, or shape (K,). It is zero if none was fitted.
    objective
        The minimum of mean loss + `lam` × penalty.
    classes
        The labels: in the order of the loss's `classes=` or of an ordered categorical `y`, and
        otherwise sorted. None for a regression.
    feature_names
        The names of the columns of `X`, if it had any.
    loss
        The loss that was minimised.
    penalty
        The penalty, if there was one.
    lam
        The regularisation coefficient $\lambda$.
    has_intercept
        Whether an intercept was fitted.
    has_offset
        Whether the fit had an offset. If so, every prediction needs one.
    row_count
        The number of rows of positive weight.
    total_weight
        The sum of their weights.

    Examples
    --------
    >>> import lossbook as lb
    >>> fit = lb.erm([1, 2, 3, 4], ["no", "yes", "no", "yes"], lb.LogisticLoss())
    >>> fit
    Fit(loss=LogisticLoss(), coef=[0.9082], intercept=-2.27, objective=0.5869)
    >>> fit.predict([1, 4]).tolist()
    ['no', 'yes']
    """

    coef: Array
    intercept: FloatOrArray
    objective: float
    classes: AnyArray | None
    feature_names: tuple[str, ...] | None
    loss: Loss
    penalty: Penalty | None
    lam: float
    has_intercept: bool
    has_offset: bool
    row_count: int
    total_weight: float
    _statistics: FitStatistics | None = field(default=None)

    def scores(self, X: Features, *, offset: ArrayLike | None = None) -> Array:
        """Compute the scores $f = Xw + b$, plus the offset.

        Parameters
        ----------
        X
            The features, of shape (n, p). Columns are matched by name if both this `X` and the
            fitted one have names.
        offset
            One number, or one for each score. It is required if the fit had an offset.

        Returns
        -------
        Array
            Shape (n,), or (n, K).

        Raises
        ------
        ValueError
            If `X` lacks a fitted column or is not finite, or the offset is missing.
        """
        return self._compute_scores(X, offset, kept=None)

    @ignore_float_errors
    def _compute_scores(self, X: Features, offset: ArrayLike | None, kept: Mask | None) -> Array:
        """Compute the scores. Those of rows that are not `kept` are 0."""
        if offset is None and self.has_offset:
            raise ValueError(
                "offset is None, but the fit had an offset. Pass one for the new rows: "
                "offset=np.log(exposure), or offset=0 for unit exposure."
            )
        validation.check_same_order(X=X, offset=offset)
        read_matrix = partial(read_new_features, X, self.feature_names, len(self.coef), kept)
        # A non-finite entry shows in its row's score, unless BLAS skips a coefficient of zero.
        f = read_matrix(check_finite=not self.coef.all()) @ self.coef
        if not np.isfinite(f).all():
            read_matrix(check_finite=True)
        f += self.intercept
        if offset is not None:
            f += read_offset(offset, f.shape, kept)
        if kept is not None:
            f[~validation.as_vector(kept, len(f), "weights")] = 0.0
        return validation.check_not_nan(f, "X is so large that a score overflows.")

    @ignore_float_errors
    def predict(self, X: Features, *, offset: ArrayLike | None = None) -> AnyArray:
        """Predict on the scale of `y`: a number, or a label.

        Parameters
        ----------
        X
            The features, as for [`scores`][lossbook.Fit.scores].
        offset
            The offset, as for [`scores`][lossbook.Fit.scores].

        Returns
        -------
        AnyArray
            Shape (n,). For a regression it is the loss's `inverse_link` of the score, such as $e^f$
            for counts. Of two classes, the second is predicted where $f > 0$.
        """
        f = self.scores(X, offset=offset)
        if self.classes is None:
            return self.loss.inverse_link(f)
        return self.classes.take(f.argmax(axis=1) if f.ndim == 2 else f > 0)

    @ignore_float_errors
    def predict_proba(self, X: Features, *, offset: ArrayLike | None = None) -> Array:
        r"""Predict the probability of each of `classes`.

        With K scores this is their softmax. With one, it is the $q$ for which $f$ would be the best
        score, so that $q \, \ell'(1, f) + (1 - q) \, \ell'(0, f) = 0$. That is $\sigma(f)$ for the
        logistic loss and $\sigma(2f)$ for the exponential loss.

        Parameters
        ----------
        X
            The features, as for [`scores`][lossbook.Fit.scores].
        offset
            The offset, as for [`scores`][lossbook.Fit.scores].

        Returns
        -------
        Array
            Shape (n, K), so (n, 2) for two classes.

        Raises
        ------
        ValueError
            If the loss estimates no probabilities: a regression loss, or the hinge loss.
        """
        if not has_probabilities(self.loss):
            raise ValueError(
                f"A fit with {type(self.loss).__name__} estimates no class probabilities. Use "
                "predict or scores, or fit with LogisticLoss or SoftmaxLoss."
            )
        f = self.scores(X, offset=offset)
        if f.ndim == 2:
            return evaluate_in_blocks(softmax, f, shape=f.shape)
        if type(self.loss) is LogisticLoss:  # the formula below, simplified
            odds = np.exp(f)
        else:
            gradient_0 = np.maximum(self.loss.gradient_at(np.zeros_like(f), f), 0.0)
            gradient_1 = np.maximum(-self.loss.gradient_at(np.ones_like(f), f), 0.0)
            odds = abs(gradient_0 / gradient_1)
        return np.divide(1, 1 + np.array([odds, 1 / odds])).T

    def compute_risk(
        self,
        X: Features,
        y: ArrayLike,
        *,
        weights: ArrayLike | None = None,
        offset: ArrayLike | None = None,
    ) -> float:
        """Compute the mean loss of this model on any data, without the penalty.

        Parameters
        ----------
        X
            The features, as for [`scores`][lossbook.Fit.scores].
        y
            The targets, of shape (n,), labelled as in the fit. Any class may be absent.
        weights
            How many times each row counts, of shape (n,). A row of weight 0 is left out.
        offset
            The offset, as for [`scores`][lossbook.Fit.scores].

        Returns
        -------
        float
            The empirical risk under the fit's own loss.

        Raises
        ------
        ValueError
            If `y` has a label that the fit has not seen, or does not match `X`.

        Examples
        --------
        >>> import lossbook as lb
        >>> fit = lb.erm([0, 1, 2], [0, 2, 4], lb.SquaredLoss())
        >>> round(fit.compute_risk([3, 4], [6, 10]), 9)
        2.0
        """
        validation.check_same_order(X=X, y=y, weights=weights, offset=offset)
        kept = None if weights is None else validation.find_kept(validation.read_weights(weights))
        f = self._compute_scores(X, offset, kept)
        return empirical_risk(_attach_classes(self.loss, self.classes), y, f, weights=weights)

    @property
    def log_likelihood(self) -> float:
        r"""The total $\sum_i \log q(y_i \mid f_i)$, after `mle` or `map_estimate`.

        It uses the likelihood's scale if that was stated, and otherwise the estimate, so it is
        infinite for an exact fit. A weight counts repeats of a row. A prior adds nothing.
        """
        if self._statistics is None:
            raise AttributeError(
                "A fit from a loss has no log_likelihood. Fit with mle or map_estimate instead."
            )
        if (scale := select_scale(self._statistics, None)) is None:
            raise ValueError(
                f"The weights sum to {self.total_weight:g}, too few to estimate the shape. "
                "Pass it, as in GammaLikelihood(shape=1.0)."
            )
        return scale.log_likelihood

    @ignore_float_errors
    def summary(
        self,
        *,
        level: float = 0.95,
        estimate_scale: bool | None = None,
        covariance: Covariance = "model",
    ) -> Summary:
        """Tabulate the coefficients, with the statistics that are valid for them.

        Parameters
        ----------
        level
            The coverage of the confidence intervals.
        estimate_scale
            By default a likelihood's scale is used if it was stated, and estimated if not. True
            estimates it even if it was stated. False requires a stated one.
        covariance
            `"model"` inverts the Fisher information, and assumes that the likelihood is right.
            `"sandwich"` is the HC0 estimate, which assumes only that the mean is.

        Returns
        -------
        Summary
            Only a fit from [`mle`][lossbook.mle] has standard errors, and only if its likelihood
            is differentiable and its residuals are more than rounding error.

        Raises
        ------
        ValueError
            If an option is out of range, or `estimate_scale` cannot be honoured.
        """
        level = validate_level(level)
        if covariance not in get_args(Covariance.__value__):
            raise ValueError(f'covariance is {covariance!r:.60}. Pass "model" or "sandwich".')
        statistics = self._statistics
        penalty = f" + {self.lam:.6g} × {self.penalty}" if self.penalty else ""
        if statistics is None:
            title = f"{'Structural' if penalty else 'Empirical'} risk minimisation: {self.loss}"
        else:
            title = (
                f"Maximum {'a posteriori' if penalty else 'likelihood'}: {statistics.likelihood}"
            )
        terms, estimates = self._list_terms(as_contrasts=bool(statistics and not penalty))
        summary = Summary(
            title + penalty,
            terms,
            estimates,
            self.objective,
            level=level,
            row_count=self.row_count,
            n=self.total_weight,
            deviance=statistics.deviance if statistics else None,
        )
        if self.classes is not None and self.coef.ndim == 1:
            negative, positive = self.classes.tolist()
            summary = add_note(summary, f"The score is for y = {positive!r}, against {negative!r}.")
        if statistics is None:
            return add_note(summary, "Standard errors need a likelihood and no penalty: see mle.")
        if penalty:
            note = "A prior biases the estimates, so tests, AIC and BIC do not apply."
            return add_note(replace(summary, log_likelihood=self.log_likelihood), note)
        return add_inference(
            summary, statistics, select_scale(statistics, estimate_scale), covariance
        )

    def _list_terms(self, *, as_contrasts: bool) -> tuple[tuple[str, ...], Array]:
        """Return the name and the value of each coefficient, class by class."""
        names = self.feature_names or tuple(f"x{j}" for j in range(len(self.coef)))
        theta = self.coef
        if self.has_intercept:
            names, theta = (
                ("intercept", *names),
                np.concatenate([np.array([self.intercept]), theta]),
            )
        if theta.ndim == 1 or self.classes is None:
            return names, theta.copy()
        classes = self.classes.tolist()
        if as_contrasts:
            classes = [f"{label} vs {classes[0]}" for label in classes[1:]]
            theta = theta[:, 1:] - theta[:, :1]
        return tuple(f"{label}: {name}" for label in classes for name in names), theta.T.flatten()

    def __repr__(self) -> str:
        penalty = f"penalty={self.penalty}, lam={self.lam:.4g}, " if self.penalty else ""
        return (
            f"Fit(loss={self.loss}, {penalty}coef={_format_values(self.coef)}, "
            f"intercept={_format_values(self.intercept)}, objective={self.objective:.4g})"
        )


def has_probabilities(loss: Loss) -> bool:
    """Test whether the best score under this loss determines the probability of each class."""
    return isinstance(loss, SoftmaxLoss) or (loss.task is Task.TWO_CLASS and loss.kink is None)


def build_fit(
    problem: Problem,
    solution: Solution,
    penalty: Penalty,
    lam: float,
    statistics: FitStatistics | None = None,
) -> Fit:
    """Keep the results of a solution, and none of its data."""
    theta, has_intercept = solution.theta, problem.has_intercept
    theta.flags.writeable = False  # or the coefficients could come to disagree with the statistics
    return Fit(
        coef=theta[has_intercept:],
        intercept=unwrap_scalar(theta[0] if has_intercept else np.zeros(problem.score_shape)),
        objective=solution.objective,
        classes=problem.classes,
        feature_names=problem.feature_names,
        loss=problem.loss,
        penalty=None if type(penalty) is Penalty else penalty,
        lam=lam,
        has_intercept=has_intercept,
        has_offset=problem.offset is not None,
        row_count=len(problem.y),
        total_weight=problem.total_weight,
        _statistics=statistics,
    )


def _attach_classes(loss: Loss, classes: AnyArray | None) -> Loss:
    """Return the loss as if it had been given the classes that the fit inferred."""
    if classes is None or classes.tolist() == list(range(len(classes))):
        return loss
    labelled = copy(loss)
    vars(labelled)["classes"] = validation.as_classes(classes)
    return labelled


def _format_values(values: FloatOrArray) -> str:
    text = np.array2string(
        np.asarray(values), separator=", ", threshold=12, formatter={"float": "{:.4g}".format}
    )
    return " ".join(text.split())
