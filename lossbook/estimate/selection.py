"""Choose the regularisation coefficient by cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import Array, Features, ignore_float_errors
from lossbook.estimate.fit import Fit, build_fit
from lossbook.estimate.grid import is_grid_size, read_lams
from lossbook.estimate.path import track_progress
from lossbook.estimate.problem import Problem, read_problem
from lossbook.estimate.solve import solve_path, solve_problem
from lossbook.estimate.splits import Folds, Split, explain_missing_class, read_splits
from lossbook.exceptions import CollinearityError, SeparationError
from lossbook.losses import Loss
from lossbook.penalties import Penalty, check_penalty

GRID_EXTENSION = 1e-3  # the factor by which the end of too short a grid is lowered
MAX_EXTENSIONS = 4  # only noiseless data still gains from a lam 1e12 times smaller
MIN_IMPROVEMENT = 1e-3  # relative, per decade of lam: below this the risk has levelled off


@dataclass(frozen=True, eq=False)
class CrossValidation:
    r"""The held-out risks of [`cross_validate`][lossbook.cross_validate], and the best fit.

    Attributes
    ----------
    lams
        The regularisation coefficients that were tried, of shape (m,).
    fold_risks
        The mean loss on each held-out fold, of shape (folds, m).
    risks
        The mean loss over all held-out rows, of shape (m,).
    standard_errors
        The standard error of each risk, from the spread between folds.
    lam
        The value with the least risk. Of equals, the largest.
    lam_1se
        The largest value whose risk is within one standard error of the least.
    fit
        The fit to all the rows at `lam`.

    Examples
    --------
    >>> import lossbook as lb
    >>> x = np.arange(20)
    >>> result = lb.cross_validate(x, 2 * x, lb.SquaredLoss(), lb.L2Penalty(), lams=[0, 1, 9])
    >>> result.fold_risks.shape, result.fit.coef
    ((5, 3), array([2.]))
    """

    lams: Array
    fold_risks: Array
    risks: Array
    standard_errors: Array
    lam: float
    lam_1se: float
    fit: Fit

    def __repr__(self) -> str:
        return (
            f"CrossValidation(lam={self.lam:.4g}, lam_1se={self.lam_1se:.4g}, "
            f"risk={self.risks.min():.4g}, folds={len(self.fold_risks)})"
        )


@ignore_float_errors
def cross_validate(
    X: Features,
    y: ArrayLike,
    loss: Loss,
    penalty: Penalty,
    *,
    lams: int | ArrayLike = 50,
    folds: Folds = 5,
    rng: int | np.random.Generator = 0,
    weights: ArrayLike | None = None,
    offset: ArrayLike | None = None,
    intercept: bool = True,
    progress: bool = False,
) -> CrossValidation:
    r"""Choose $\lambda$ by the loss of each row under a fit that held its fold out.

    $$
    \hat\lambda = \operatorname*{arg\,min}_\lambda \;
    \frac1n \sum_{i=1}^n \ell\bigl(y_i,\ \hat f_\lambda^{\,-\mathrm{fold}(i)}(x_i)\bigr)
    $$

    Parameters
    ----------
    X
        The features, of shape (n, p), as for [`erm`][lossbook.erm].
    y
        The targets, of shape (n,), as for [`erm`][lossbook.erm].
    loss
        Any convex loss on scores. It is used both to fit and to evaluate.
    penalty
        The penalty $J$.
    lams
        A list of values, or the size of a grid, as for
        [`regularization_path`][lossbook.regularization_path]. A grid is stretched towards zero for
        as long as the risk is still falling at its end.
    folds
        The number of random folds, stratified by class; or a label for each row, to keep groups
        together; or `(train, test)` pairs of row indices; or a scikit-learn splitter, such as
        `TimeSeriesSplit()`.
    rng
        The seed or generator of the random folds.
    weights
        How many times each row counts, of shape (n,). A row of weight 0 is left out.
    offset
        A known term of each row's score, of shape (n,), or (n, K) for K scores. For counts it is
        the logarithm of the exposure.
    intercept
        Whether to fit $b$, or hold it at zero.
    progress
        Whether to show a progress bar on standard error.

    Returns
    -------
    CrossValidation
        The risk at each value, the best `lam`, and the `fit` to all the rows at that `lam`.

    Raises
    ------
    SeparationError
        If the training rows of some fold lack a class, or are separated at `lam=0`.
    CollinearityError
        If `lams` includes 0, and the training rows of some fold have dependent columns.
    ValueError, ConvergenceError, MemoryError
        As for [`erm`][lossbook.erm], and if `folds` gives fewer than two splits.

    See Also
    --------
    [`plot_cross_validation`][lossbook.plot.plot_cross_validation] : Draws the result.

    Examples
    --------
    >>> import lossbook as lb
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(40, 30))
    >>> y = 3 * X[:, 0] + rng.normal(size=40)
    >>> lb.cross_validate(X, y, lb.SquaredLoss(), lb.L1Penalty(), lams=[0.001, 0.3, 10]).lam
    0.3
    """
    check_penalty(penalty)
    validation.check_same_order(X=X, y=y, weights=weights, offset=offset, folds=folds)
    problem = read_problem(X, y, loss, weights, offset, intercept)
    grid, splits = read_lams(lams, problem, penalty), read_splits(folds, problem, rng)
    fold_weights = np.array([problem.weights[split.test].sum() for split in splits])
    fold_weights /= fold_weights.sum()

    fold_risks = _compute_fold_risks(problem, penalty, grid, splits, progress)
    for _ in range(MAX_EXTENSIONS if is_grid_size(lams) else 0):
        if not _is_falling_at_end(problem, grid, fold_weights @ fold_risks):
            break
        grid = np.geomspace(grid[0], grid[-1] * GRID_EXTENSION, len(grid))
        fold_risks = _compute_fold_risks(problem, penalty, grid, splits, progress)

    risks = fold_weights @ fold_risks
    variances = np.where(np.isinf(risks), np.inf, fold_weights @ (fold_risks - risks) ** 2)
    errors = np.sqrt(variances / (len(splits) - 1))
    best = np.lexsort((-grid, risks))[0]
    lam, lam_1se = float(grid[best]), float(grid[risks <= risks[best] + errors[best]].max())
    fit = build_fit(problem, solve_problem(problem, penalty, lam), penalty, lam)
    return CrossValidation(grid, fold_risks, risks, errors, lam, lam_1se, fit)


def _compute_fold_risks(
    problem: Problem, penalty: Penalty, lams: Array, splits: list[Split], progress: bool
) -> Array:
    """Return the mean held-out loss of each split at each of `lams`."""
    decreasing = sorted(set(lams.tolist()), reverse=True)
    risks = []
    with track_progress(progress, len(splits) * len(decreasing)) as advance:
        for k, split in enumerate(splits):
            train, test = problem.select_rows(split.train), problem.select_rows(split.test)
            solutions, risk_by_lam = solve_path(train, penalty, decreasing), {}
            try:
                for lam, solution in zip(decreasing, solutions, strict=True):
                    risk_by_lam[lam] = test.compute_risk(test.design.apply_matvec(solution.theta))
                    advance()
            except (SeparationError, CollinearityError) as error:
                cause = explain_missing_class(problem, train) or error
                raise type(error)(f"With fold {k} left out: {cause}") from None
            risks.append([risk_by_lam[lam] for lam in lams.tolist()])
    return validation.check_not_nan(np.array(risks), "The loss overflows on a held-out row.")


def _is_falling_at_end(problem: Problem, grid: Array, risks: Array) -> bool:
    """Test whether a smaller lam than any in the decreasing `grid` could be clearly better."""
    if len(grid) < 3 or risks.argmin() < len(grid) - 1:
        return False
    excess_risk = risks[-1]
    if problem.has_log_link:  # such a loss is not zero at a perfect prediction
        excess_risk -= problem.compute_mean(problem.loss.value_at(problem.y, np.log(problem.y)))
    improvement_per_decade = (risks[-2] - risks[-1]) / np.log10(grid[-2] / grid[-1])
    return bool(improvement_per_decade > MIN_IMPROVEMENT * abs(excess_risk))
