"""Other libraries' solvers for lossbook's objectives, each at the loosest tolerance that works.

A peer is a function of its tolerance that returns coefficients and an intercept.
"""

import time
import warnings
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model, svm
from sklearn.exceptions import ConvergenceWarning

import lossbook as lb

ACCURACY = 1e-9  # how near the least objective a peer must come, relatively
# A solver that is still short after both of these gets no tighter tolerance.
TIMEOUT_SECONDS = 2.0
TIMEOUT_RATIO = 8  # a multiple of lossbook's time


@dataclass
class FitArguments:
    """The arguments of `srm`."""

    X: object
    y: object
    loss: lb.Loss
    penalty: lb.Penalty
    lam: float
    intercept: bool = True

    @property
    def n(self):
        return len(self.y)

    @property
    def is_small(self):
        """Whether the slow solvers finish in a reasonable time."""
        return self.n <= 5000

    @property
    def is_tall(self):
        return self.n >= 100_000

    @property
    def max_iter(self):
        """A limit that a solver reaches only when it is far behind the fastest."""
        return 1000 if self.is_small else 40 if self.is_tall else 100

    @property
    def alpha(self):
        """The total of scikit-learn's `alpha`, for a loss without a half in front."""
        return self.lam * (self.penalty.l1 + 2 * self.penalty.l2)

    @property
    def l1_ratio(self):
        return self.penalty.l1 / (self.penalty.l1 + 2 * self.penalty.l2)

    def compute_objective(self, parameters):
        coef, intercept = parameters
        scores = np.asarray(self.X) @ coef + intercept
        return lb.structural_risk(self.loss, self.y, scores, self.penalty, coef, lam=self.lam)


def get_parameters(model):
    """The coefficients and the intercept of a fitted estimator, shaped as in a `Fit`."""
    coef = model.coef_
    return (coef[0] if coef.shape[:-1] == (1,) else coef.T), np.squeeze(model.intercept_)


def _make_estimator_peer(arguments, kind, tolerance_name="tol", **settings):
    def fit(tolerance):
        chosen = {tolerance_name: tolerance} if tolerance_name else {}
        return get_parameters(kind(**settings, **chosen).fit(arguments.X, arguments.y))

    return fit


def _make_statsmodels_peer(arguments, kind, tolerance_name="tol", **settings):
    def fit(tolerance):
        chosen = {tolerance_name: tolerance} if tolerance_name else {}
        found = np.asarray(
            kind(arguments.y, sm.add_constant(arguments.X)).fit(**settings, **chosen).params
        )
        if found.ndim == 2:  # relative to the first class
            found = np.column_stack([np.zeros(len(found)), found])
        return found[1:], found[0]

    return fit


def _make_glum_peer(arguments, family, alpha):
    if not find_spec("glum"):
        return {}
    from glum import GeneralizedLinearRegressor

    settings = {"family": family, "alpha": alpha, "l1_ratio": arguments.l1_ratio}
    return {
        "glum": _make_estimator_peer(
            arguments, GeneralizedLinearRegressor, "gradient_tol", **settings
        )
    }


def _list_logistic_peers(arguments):
    solvers = ["saga"] if arguments.penalty.l1 else ["lbfgs", "newton-cg", "newton-cholesky"]
    settings = {
        "alpha": arguments.n * arguments.alpha,
        "l1_ratio": arguments.l1_ratio,
        "max_iter": arguments.max_iter,
    }
    peers = {
        f"scikit-learn {solver}": _make_estimator_peer(
            arguments, linear_model.LogisticRegression, solver=solver, **settings
        )
        for solver in solvers
    }
    if len(np.unique(arguments.y)) * arguments.X.shape[1] > 2000:  # its Hessians take minutes
        peers.pop("scikit-learn newton-cholesky", None)
    two_classes = isinstance(arguments.loss, lb.LogisticLoss)
    if two_classes:
        peers |= _make_glum_peer(arguments, "binomial", arguments.alpha)
    if not arguments.lam and arguments.n <= 100_000:  # beyond that it only lengthens the run
        peers["statsmodels"] = _make_statsmodels_peer(
            arguments, sm.Logit if two_classes else sm.MNLogit, disp=0
        )
    return peers


def _list_poisson_peers(arguments):
    settings = {"alpha": arguments.alpha, "max_iter": arguments.max_iter}
    peers = {
        f"scikit-learn {solver}": _make_estimator_peer(
            arguments, linear_model.PoissonRegressor, solver=solver, **settings
        )
        for solver in ("lbfgs", "newton-cholesky")
    }
    if not arguments.lam:
        peers["statsmodels"] = _make_statsmodels_peer(arguments, sm.Poisson, disp=0)
    return peers | _make_glum_peer(arguments, "poisson", arguments.alpha)


def _list_tweedie_peers(arguments):
    settings = {"power": getattr(arguments.loss, "power", 2), "alpha": arguments.alpha}
    return {
        f"scikit-learn {solver}": _make_estimator_peer(
            arguments, linear_model.TweedieRegressor, solver=solver, **settings
        )
        for solver in ("lbfgs", "newton-cholesky")
    }


def _list_squared_peers(arguments):
    if arguments.lam and arguments.penalty.l1:
        settings = {
            "alpha": arguments.alpha / 2,
            "l1_ratio": arguments.l1_ratio,
            "max_iter": 100_000,
        }
        lasso = partial(_make_estimator_peer, arguments, linear_model.ElasticNet, **settings)
        if arguments.n < arguments.X.shape[1]:
            return {"scikit-learn": lasso()}
        peers = {"scikit-learn precompute": lasso(precompute=True), "scikit-learn": lasso()}
    else:
        ridge = partial(
            _make_estimator_peer, arguments, linear_model.Ridge, alpha=arguments.n * arguments.lam
        )
        peers = {f"scikit-learn {solver}": ridge(solver=solver) for solver in ("cholesky", "lsqr")}
        if arguments.n < arguments.X.shape[1]:
            return peers
    if not arguments.lam:
        peers["scikit-learn lstsq"] = _make_estimator_peer(
            arguments, linear_model.LinearRegression, None
        )
        peers["statsmodels"] = _make_statsmodels_peer(arguments, sm.OLS, None)
    return peers | _make_glum_peer(arguments, "normal", arguments.alpha / 2)


def _list_quantile_peers(arguments):
    quantile = arguments.loss.quantile
    settings = {"quantile": quantile, "alpha": arguments.lam, "solver": "highs-ipm"}
    return {
        "scikit-learn": _make_estimator_peer(
            arguments, linear_model.QuantileRegressor, None, **settings
        ),
        "statsmodels": _make_statsmodels_peer(arguments, sm.QuantReg, "p_tol", q=quantile),
    }


def _list_hinge_peers(arguments):
    C = 1 / (arguments.n * arguments.alpha)
    if arguments.intercept:  # liblinear would penalise it
        return {
            "scikit-learn libsvm": _make_estimator_peer(arguments, svm.SVC, kernel="linear", C=C)
        }
    settings = {"loss": "hinge", "fit_intercept": False, "max_iter": 10**6, "random_state": 0}
    return {
        "scikit-learn liblinear": _make_estimator_peer(arguments, svm.LinearSVC, C=C, **settings)
    }


_PEERS = {
    lb.LogisticLoss: _list_logistic_peers,
    lb.SoftmaxLoss: _list_logistic_peers,
    lb.PoissonLoss: _list_poisson_peers,
    lb.GammaLoss: _list_tweedie_peers,
    lb.TweedieLoss: _list_tweedie_peers,
    lb.SquaredLoss: _list_squared_peers,
    lb.PinballLoss: _list_quantile_peers,
    lb.HingeLoss: _list_hinge_peers,
}


def _run_peer(peer, tolerance):
    """A peer's answer, its time, and whether it ran out of iterations."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        start = time.perf_counter()
        found = peer(tolerance)
        seconds = time.perf_counter() - start
    return found, seconds, any(warning.category is ConvergenceWarning for warning in caught)


def find_fastest_peers(arguments, min_objective, candidate_seconds):
    """The peers that come within `ACCURACY` of the least objective soonest; or else the nearest."""
    reached, short = {}, {}
    timeout = max(TIMEOUT_SECONDS, TIMEOUT_RATIO * candidate_seconds)

    def is_slower(seconds):
        """Whether another peer is quicker by more than the noise in one timing."""
        return any(seconds > 1.5 * best + 0.02 for best, _ in reached.values())

    for name, peer in _PEERS[type(arguments.loss)](arguments).items():
        if name.endswith("newton-cg") and arguments.is_tall and not reached:
            continue  # where lbfgs fails on large data, this takes most of a minute
        tolerance = 1e-3 if arguments.is_small else 1e-4
        while tolerance > 1e-13:
            found, seconds, is_exhausted = _run_peer(peer, tolerance)
            excess = (arguments.compute_objective(found) - min_objective) / abs(min_objective)
            if excess <= ACCURACY:
                reached[name] = seconds, partial(peer, tolerance)
                break
            short[name] = excess, partial(peer, tolerance)
            if is_exhausted or seconds > timeout or is_slower(seconds):  # tighter is only slower
                break
            # The excess goes as the square of the tolerance.
            tolerance /= 10 ** max(1, int(np.log10(min(1.0, excess) / ACCURACY) / 2))
    if not reached:
        nearest = min(short, key=lambda name: short[name][0])
        return {nearest: short[nearest][1]}
    return {name: call for name, (seconds, call) in reached.items() if not is_slower(seconds)}
