"""Losses, likelihoods and risk minimisation, written to be read."""

# Imported on first use: by the interpreter from Python 3.15, and by `__getattr__` before it.
__lazy_modules__ = ["lossbook.estimate", "lossbook.evaluation", "lossbook.diagnosis"]

import importlib
import sys
from typing import TYPE_CHECKING

from lossbook import check, datasets
from lossbook.bridge import as_loss, as_penalty, strength
from lossbook.distributions import (
    Bernoulli,
    Beta,
    Categorical,
    Distribution,
    Gamma,
    Laplace,
    NegativeBinomial,
    Normal,
    Poisson,
)
from lossbook.exceptions import CollinearityError, ConvergenceError, SeparationError
from lossbook.information import (
    conditional_entropy,
    cross_entropy,
    entropy,
    js_divergence,
    kl_divergence,
    mutual_information,
    normalize,
    perplexity,
    surprisal,
)
from lossbook.likelihoods import (
    BernoulliLikelihood,
    CategoricalLikelihood,
    GammaLikelihood,
    LaplaceLikelihood,
    Likelihood,
    NegativeBinomialLikelihood,
    NormalLikelihood,
    PoissonLikelihood,
)
from lossbook.links import log_softmax, logit, sigmoid, softmax
from lossbook.losses import (
    AbsoluteLoss,
    BrierLoss,
    ExponentialLoss,
    FocalLoss,
    GammaLoss,
    HingeLoss,
    HuberLoss,
    Kink,
    LogCoshLoss,
    LogisticLoss,
    LogLoss,
    Loss,
    MarginLoss,
    NegativeBinomialLoss,
    PinballLoss,
    PoissonLoss,
    ResidualLoss,
    SigmoidSquaredLoss,
    SoftmaxLoss,
    SquaredHingeLoss,
    SquaredLoss,
    Task,
    TweedieLoss,
    ZeroOneLoss,
    check_derivatives,
)
from lossbook.optimize import gradient_descent
from lossbook.penalties import ElasticNetPenalty, L1Penalty, L2Penalty, Penalty
from lossbook.risk import empirical_risk, structural_risk

if TYPE_CHECKING or sys.version_info >= (3, 15):
    from lossbook.diagnosis import Diagnosis, diagnose_loss
    from lossbook.estimate import (
        CrossValidation,
        Fit,
        RegularizationPath,
        Summary,
        cross_validate,
        erm,
        map_estimate,
        mle,
        regularization_path,
        srm,
    )
    from lossbook.evaluation import (
        Calibration,
        RiskComparison,
        compare_risks,
        compute_calibration,
        estimate_kl,
        fit_temperature,
    )

__all__ = [
    "AbsoluteLoss",
    "Bernoulli",
    "BernoulliLikelihood",
    "Beta",
    "BrierLoss",
    "Calibration",
    "Categorical",
    "CategoricalLikelihood",
    "CollinearityError",
    "ConvergenceError",
    "CrossValidation",
    "Diagnosis",
    "Distribution",
    "ElasticNetPenalty",
    "ExponentialLoss",
    "Fit",
    "FocalLoss",
    "Gamma",
    "GammaLikelihood",
    "GammaLoss",
    "HingeLoss",
    "HuberLoss",
    "Kink",
    "L1Penalty",
    "L2Penalty",
    "Laplace",
    "LaplaceLikelihood",
    "Likelihood",
    "LogCoshLoss",
    "LogLoss",
    "LogisticLoss",
    "Loss",
    "MarginLoss",
    "NegativeBinomial",
    "NegativeBinomialLikelihood",
    "NegativeBinomialLoss",
    "Normal",
    "NormalLikelihood",
    "Penalty",
    "PinballLoss",
    "Poisson",
    "PoissonLikelihood",
    "PoissonLoss",
    "RegularizationPath",
    "ResidualLoss",
    "RiskComparison",
    "SeparationError",
    "SigmoidSquaredLoss",
    "SoftmaxLoss",
    "SquaredHingeLoss",
    "SquaredLoss",
    "Summary",
    "Task",
    "TweedieLoss",
    "ZeroOneLoss",
    "as_loss",
    "as_penalty",
    "check",
    "check_derivatives",
    "compare_risks",
    "compute_calibration",
    "conditional_entropy",
    "cross_entropy",
    "cross_validate",
    "datasets",
    "diagnose_loss",
    "empirical_risk",
    "entropy",
    "erm",
    "estimate_kl",
    "fit_temperature",
    "gradient_descent",
    "js_divergence",
    "kl_divergence",
    "log_softmax",
    "logit",
    "map_estimate",
    "mle",
    "mutual_information",
    "normalize",
    "perplexity",
    "regularization_path",
    "sigmoid",
    "softmax",
    "srm",
    "strength",
    "structural_risk",
    "surprisal",
]


def __getattr__(name: str) -> object:
    """Import a lazy module on first use. `plot` and `sklearn` have optional dependencies."""
    if name in ("plot", "sklearn") or f"lossbook.{name}" in __lazy_modules__:
        return importlib.import_module(f"lossbook.{name}")
    if name in __all__:
        for module in map(importlib.import_module, __lazy_modules__):
            if name in module.__all__:
                return getattr(module, name)
    raise AttributeError(f"module 'lossbook' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
