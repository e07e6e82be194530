"""Fits over a grid of regularisation coefficients."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lossbook._arrays import Array, Features, ignore_float_errors
from lossbook.estimate.fit import Fit, build_fit
from lossbook.estimate.grid import read_lams
from lossbook.estimate.problem import read_problem
from lossbook.estimate.solve import solve_path
from lossbook.losses import Loss
from lossbook.penalties import Penalty, check_penalty


@dataclass(frozen=True, eq=False)
class RegularizationPath:
    r"""The fits $\hat w(\lambda)$ of [`regularization_path`][lossbook.regularization_path].

    Attributes
    ----------
    lams
        The regularisation coefficients, of shape (m,).
    fits
        The [`Fit`][lossbook.Fit] for each.

    Examples
    --------
    >>> import lossbook as lb
    >>> path = lb.regularization_path([-1, 1], [0, 4], lb.SquaredLoss(), lb.L2Penalty(), lams=5)
    >>> path.lams.shape, path.coefs.shape, path.intercepts
    ((5,), (5, 1), array([2., 2., 2., 2., 2.]))
    """

    lams: Array
    fits: tuple[Fit, ...]

    @property
    def coefs(self) -> Array:
        """The coefficients: shape (m, p), or (m, p, K)."""
        return np.array([fit.coef for fit in self.fits])

    @property
    def intercepts(self) -> Array:
        """The intercepts: shape (m,), or (m, K)."""
        return np.array([fit.intercept for fit in self.fits])

    def __repr__(self) -> str:
        first, last = self.lams[[0, -1]]
        return f"RegularizationPath({len(self.lams)} fits, lam from {first:.4g} to {last:.4g})"


@ignore_float_errors
def regularization_path(
    X: Features,
    y: ArrayLike,
    loss: Loss,
    penalty: Penalty,
    *,
    lams: int | ArrayLike = 50,
    weights: ArrayLike | None = None,
    offset: ArrayLike | None = None,
    intercept: bool = True,
    progress: bool = False,
) -> RegularizationPath:
    r"""Run [`srm`][lossbook.srm] for many values of $\lambda$, with warm starts.

    $$
    \hat w(\lambda) = \operatorname*{arg\,min}_w \; \hat R(w) + \lambda J(w)
    $$

    Parameters
    ----------
    X
        The features, of shape (n, p), as for [`erm`][lossbook.erm].
    y
        The targets, of shape (n,), as for [`erm`][lossbook.erm].
    loss
        Any convex loss on scores.
    penalty
        The penalty $J$.
    lams
        A list of values, kept in the order given; or the size of a geometric grid. The grid runs
        from where every coefficient is zero (for L2, nearly zero) to where even the column of the
        smallest units is nearly unpenalised.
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
    RegularizationPath
        One fit for each value.

    Raises
    ------
    ValueError, ConvergenceError, MemoryError
        As for [`erm`][lossbook.erm].

    See Also
    --------
    [`plot_path`][lossbook.plot.plot_path] : Draws the result.

    Examples
    --------
    >>> import lossbook as lb
    >>> X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [4, 2, -2, -4]
    >>> lb.regularization_path(X, y, lb.SquaredLoss(), lb.L1Penalty(), lams=[8, 4, 1]).coefs
    array([[0. , 0. ],
           [1. , 0. ],
           [2.5, 0.5]])
    """
    check_penalty(penalty)
    problem = read_problem(X, y, loss, weights, offset, intercept)
    grid = read_lams(lams, problem, penalty)
    decreasing, fits = sorted(set(grid.tolist()), reverse=True), {}
    with track_progress(progress, len(decreasing)) as advance:
        for lam, solution in zip(decreasing, solve_path(problem, penalty, decreasing), strict=True):
            fits[lam] = build_fit(problem, solution, penalty, lam)
            advance()
    return RegularizationPath(grid, tuple(fits[lam] for lam in grid.tolist()))


@contextmanager
def track_progress(is_shown: bool, fit_count: int) -> Iterator[Callable[[], object]]:
    """Yield a function that advances a progress bar by one fit."""
    if not is_shown:
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(total=fit_count, unit="fit") as bar:
        yield bar.update
