"""The arguments of a fit, validated and encoded once."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, Indices, ignore_float_errors
from lossbook._validation.features import Names, read_features, read_offset
from lossbook._validation.targets import read_fit_targets
from lossbook.losses import Loss, Task, check_fittable
from lossbook.optimize.design_matrix import DesignMatrix, make_design_matrix
from lossbook.optimize.linalg import sum_products

MAX_STORED_WEIGHTS = 10_000  # beyond this, a broadcast constant is faster than an array


@dataclass(frozen=True)
class Problem:
    """The rows of positive weight, and the loss to minimise over them.

    Attributes
    ----------
    X
        The features, of shape (n, p).
    feature_names
        The name of each column, if they have names.
    has_intercept
        Whether the model has an intercept.
    y
        The targets, encoded as the loss's formulas take them.
    classes
        The label of each class, or None for a regression.
    weights
        Each row's weight, normalised to sum to 1.
    total_weight
        The sum of the weights before normalisation.
    offset
        A known term of each row's scores, of shape (n, *score_shape), or None.
    input_row_count
        The number of rows in the caller's data.
    kept_rows
        The indices of these rows in the caller's data.
    loss
        A convex loss on scores.
    """

    X: Array
    feature_names: Names
    has_intercept: bool
    y: AnyArray
    classes: AnyArray | None
    weights: Array
    total_weight: float
    offset: Array | None
    input_row_count: int
    kept_rows: slice | Indices
    loss: Loss

    @property
    def score_shape(self) -> tuple[int, ...]:
        """The shape of one row's scores."""
        if self.loss.task is Task.MULTICLASS and self.classes is not None:
            return self.classes.shape
        return ()

    @property
    def has_log_link(self) -> bool:
        """Whether the score is the logarithm of the mean of y."""
        return self.classes is None and self.loss.task is not Task.REGRESSION

    @cached_property
    def design(self) -> DesignMatrix:
        return make_design_matrix(self.X, self.has_intercept)

    @cached_property
    def class_weights(self) -> Array:
        """The total normalised weight of each class."""
        if self.loss.task is Task.TWO_CLASS:
            return np.array([self.compute_mean(1 - self.y), self.compute_mean(self.y)])
        if self.y.ndim == 2:
            return np.asarray(self.weights @ self.y)
        totals = np.bincount(self.y, self.weights, minlength=self.score_shape[0])
        return totals.astype(np.float64, copy=False)

    def compute_mean(self, values: Array) -> float:
        """Return the weighted mean of one value per row."""
        return sum_products(self.weights, values)

    def compute_risk(self, scores: Array) -> float:
        """Return the mean loss of these scores, to which the offset is still to be added."""
        f = scores if self.offset is None else scores + self.offset
        return self.compute_mean(self.loss.value_at(self.y, f))

    def select_rows(self, rows: Indices) -> Problem:
        """Return the same problem on some of its rows."""
        fraction = self.weights[rows].sum()
        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            weights=self.weights[rows] / fraction,
            total_weight=float(self.total_weight * fraction),
            offset=None if self.offset is None else self.offset[rows],
            kept_rows=np.arange(self.input_row_count)[self.kept_rows][rows],
        )


@ignore_float_errors
def read_problem(X: Any, y: Any, loss: Loss, weights: Any, offset: Any, intercept: bool) -> Problem:
    """Validate the arguments of a fit. A row of weight 0 is dropped, whatever it holds."""
    check_fittable(loss)
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError(f"intercept is {intercept!r:.60}. Pass True or False.")
    validation.check_same_order(X=X, y=y, weights=weights, offset=offset)
    total_weight = None
    if weights is not None:
        weights = validation.read_weights(weights).astype(np.float64)
        total_weight = float(weights.sum())
        weights /= weights.max(initial=0.0)  # first, because the total can overflow
        weights /= weights.sum()
    kept = validation.find_kept(weights)
    X, feature_names = read_features(X, kept)
    n = len(X)
    if weights is None:
        weights = np.full(n, 1 / n) if n <= MAX_STORED_WEIGHTS else np.broadcast_to(1 / n, n)
    weights = validation.as_vector(weights, n, "weights")
    y, classes = read_fit_targets(
        y,
        loss.task,
        classes=loss.classes,
        soft_labels=loss.soft_labels,
        loss_name=type(loss).__name__,
        example_count=n,
        kept=kept,
    )
    rows = slice(None) if kept is None else np.flatnonzero(kept)
    problem = Problem(
        X=X[rows],
        feature_names=feature_names,
        has_intercept=bool(intercept),
        y=y,
        classes=classes,
        weights=weights[rows],
        total_weight=total_weight or float(n),
        offset=None,
        input_row_count=n,
        kept_rows=rows,
        loss=loss,
    )
    if offset is None:
        return problem
    return replace(problem, offset=read_offset(offset, (n, *problem.score_shape), kept)[rows])
