"""Keep a subclass that overrides a formula from inheriting members derived from the old one."""

import math
from collections.abc import Callable
from typing import NoReturn

FORMULAS = ("value", "slope", "value_at", "gradient_at")

# Each member of a built-in loss, and the formulas from which it was derived.
DEPENDENCIES = {
    "slope": ("value",),
    "gradient_at": ("value_at",),
    "second_derivative": ("value", "slope"),
    "curvature_at": ("value_at", "gradient_at"),
    "compute_hessian": FORMULAS,
    "compute_initial_score": FORMULAS,
    "convex": FORMULAS,
    "kink": FORMULAS,
    "is_quadratic": FORMULAS,
    "supports_float32": (*FORMULAS, "curvature_at"),
    "_compute_block_losses": (*FORMULAS, "target"),
}


def reset_stale_members(cls: type) -> None:
    """Replace each stale built-in member by its generic default, or else by one that raises."""

    def find_depth(name: str) -> float:
        return next((k for k, base in enumerate(cls.__mro__) if name in vars(base)), math.inf)

    # Found before any replacement, which must not itself count as an override.
    depths = {name: find_depth(name) for name in (*DEPENDENCIES, *FORMULAS, "target")}
    for member, formulas in DEPENDENCIES.items():
        owners = [base for base in cls.__mro__ if member in vars(base)]
        overridden = [name for name in formulas if depths[name] < depths[member]]
        if len(owners) < 2 or not overridden or not _is_built_in(owners[0]):
            continue
        default = vars(next(filter(_is_built_in, reversed(owners))))[member]
        if getattr(default, "__isabstractmethod__", False):
            default = _make_missing_derivative(
                f"{cls.__name__} overrides {overridden[0]}, so the {member} of "
                f"{owners[0].__name__} no longer applies. Define {member} in {cls.__name__} too."
            )
        setattr(cls, member, default)


def _is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("lossbook.")


def _make_missing_derivative(message: str) -> Callable[..., NoReturn]:
    def raise_error(*_: object) -> NoReturn:
        raise ValueError(message)

    return raise_error
