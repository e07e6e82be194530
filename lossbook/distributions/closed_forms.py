"""Validate the arguments of an information measure when they are distributions."""

import reprlib
from typing import Any

from lossbook._arrays import FloatOrArray
from lossbook._immutable import check_not_overridden, is_overridden
from lossbook._validation import as_axis, as_distribution
from lossbook.distributions.base import Distribution, check_labels
from lossbook.distributions.categorical import Categorical

NO_CLOSED_FORM = "no closed form is known for it"


def has_distribution(*arguments: object) -> bool:
    """Return whether any argument is a `Distribution`, and not an array of probabilities."""
    # `isinstance` is several times slower for an abstract class.
    return any(Distribution in type(argument).__mro__ for argument in arguments)


def compute_entropy(p: Any, axis: int) -> FloatOrArray:
    """Return the entropy of the distribution `p`."""
    _check_default_axis(axis)
    if not is_overridden(p, "entropy"):
        check_not_overridden(p, "log_prob", NO_CLOSED_FORM)
    entropy: FloatOrArray = p.entropy()
    return entropy


def compute_cross_entropy(p: object, q: object, axis: int) -> FloatOrArray:
    """Return the cross-entropy of two distributions of one family."""
    first, second = _as_same_family(p, q, axis)
    return first._compute_cross_entropy(second)


def compute_kl_divergence(p: object, q: object, axis: int) -> FloatOrArray:
    """Return the KL divergence between two distributions of one family."""
    first, second = _as_same_family(p, q, axis)
    return first._compute_kl_divergence(second)


def compute_js_divergence(p: object, q: object, axis: int) -> FloatOrArray:
    """Return the Jensen–Shannon divergence between two distributions of one family."""
    first, second = _as_same_family(p, q, axis)
    return first._compute_js_divergence(second)


def _as_same_family(p: object, q: object, axis: int) -> tuple[Distribution, Distribution]:
    _check_default_axis(axis)
    first, second = _as_distribution(p, "p", q), _as_distribution(q, "q", p)
    if _get_family(first) is not _get_family(second):
        raise ValueError(
            f"p is a {type(p).__name__} and q is a {type(q).__name__}, so no closed form is known. "
            "Pass two distributions of one family, or use estimate_kl on samples."
        )
    predictions = {f"q.{name}": values for name, values in second._labelled.items()}
    for name, values in first._labelled.items():
        check_labels({f"p.{name}": values}, predictions)
    return first, second


def _as_distribution(argument: Any, name: str, other: object) -> Distribution:
    """Read an array as class probabilities if the other argument is categorical."""
    if isinstance(argument, Distribution):
        check_not_overridden(argument, "log_prob", NO_CLOSED_FORM)
        return argument
    if not isinstance(other, Categorical):
        family = type(other).__name__
        raise ValueError(
            f"{name} is {reprlib.repr(argument)}, but the other argument is a {family}. "
            f"Pass a {family} as {name} too."
        )
    as_distribution(argument, name)  # so that an error names the argument
    return Categorical(argument)


def _get_family(distribution: Distribution) -> type:
    """Return the class that defines `log_prob`."""
    return next(cls for cls in type(distribution).__mro__ if "log_prob" in vars(cls))


def _check_default_axis(axis: int) -> None:
    if as_axis(axis) != -1:
        raise ValueError(
            f"axis is {axis}, but applies only to arrays of probabilities. Omit it for a "
            "distribution: the classes of a Categorical are on the last axis."
        )
