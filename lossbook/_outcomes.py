"""Sum a formula over the outcomes of distributions, validating each block as it is read."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from lossbook import _validation as validation
from lossbook._arrays import AnyArray, Array, FloatOrArray
from lossbook._parallel import map_rows
from lossbook.special import as_class_major


def sum_over_outcomes(term: Callable[..., Array], *distributions: Any, axis: int) -> FloatOrArray:
    """Return the sum of `term(p)`, or of `term(p, q)`, along an axis."""
    arrays, axis = _align_arguments(distributions, axis)

    def compute_partial_sums(*blocks: AnyArray) -> list[Array]:
        masses, totals = [], []
        for block, name in zip(blocks, "pq", strict=False):
            x = block if block.dtype == np.float64 else validation.as_masses(block, name)
            x = as_class_major(x) if axis > 0 else x
            total = x.sum(axis)
            # The totals reveal NaN and infinity, which saves a pass to find the maximum.
            if not (x.min() >= 0 and (total.max() if x.ndim > 1 else total) < math.inf):
                validation.as_masses(block, name)
            masses.append(x)
            totals.append(total)
        return [term(*masses).sum(axis), *totals]

    sums, *other_parts = map_rows(compute_partial_sums, *arrays)
    if other_parts:
        parts = [np.array(part) for part in (sums, *other_parts)]
        # A block holds part of every distribution if outcomes run down the rows, else all of some.
        sums = list(reduce(np.add, parts) if axis == 0 else np.concatenate(parts, axis=1))
    total, *mass_totals = sums
    for mass_total, array, name in zip(mass_totals, arrays, "pq", strict=False):
        validation.check_sums_to_one(mass_total, array.shape[axis], name, dtype=array.dtype)
    # No measure is negative, but a probability rounded to just above 1 can give a negative sum.
    return np.maximum(total, 0.0) if total.ndim else max(float(total), 0.0)


def _align_arguments(distributions: tuple[Any, ...], axis: int) -> tuple[list[AnyArray], int]:
    """Give one or two arguments the same shape, with the same outcomes along `axis`."""
    if len(distributions) == 1:
        p = validation.as_stored(distributions[0], "p")
        return [p], validation.check_axis(p, axis, "p")

    p, q = distributions
    if not (type(p) is type(q) is np.ndarray):
        p, q = validation.align_outcomes(p, q, validation.as_axis(axis))
    p, q = validation.as_stored(p, "p"), validation.as_stored(q, "q")
    if p.shape != q.shape:
        p, q = validation.pair_columns(p, q)
    axis = (
        validation.check_axis(p, axis, "p")
        if p.ndim >= q.ndim
        else validation.check_axis(q, axis, "q")
    )
    return ([p, q] if p.shape == q.shape else _broadcast_distributions(p, q, axis)), axis


def _broadcast_distributions(p: AnyArray, q: AnyArray, axis: int) -> list[AnyArray]:
    """Broadcast over distributions, but never over outcomes."""
    along_axis = [-1 if k == axis else 1 for k in range(max(p.ndim, q.ndim))]
    first, second = (x.reshape(along_axis) if x.ndim == 1 else x for x in (p, q))
    if p.size and q.size and first.ndim == second.ndim and first.shape[axis] == second.shape[axis]:
        with suppress(ValueError):
            return list(np.broadcast_arrays(first, second))
    raise ValueError(
        f"p has shape {p.shape} and q has shape {q.shape}. Give them the same outcomes, and "
        "either the same shape or one distribution to compare with many."
    )


def as_joint(joint: Any) -> Array:
    """Validate a table of probabilities that sum to 1, with X down the rows and Y across."""
    stored = validation.as_stored(joint, "joint")
    table = validation.as_masses(joint if validation.is_frame(joint) else stored, "joint")
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            f"joint has shape {table.shape}. Pass a table with a row for each value of X and a "
            "column for each value of Y."
        )
    hint = "normalize(joint, axis=None)"
    validation.check_sums_to_one(table.sum(), table.size, "joint", hint, dtype=stored.dtype)
    return np.ascontiguousarray(table)


def get_nats_per_unit(base: float) -> float:
    """Return log(base): the number of nats in a bit, say, for base 2."""
    if base != math.e and validation.validate_scalar(base, "base") <= 1:
        raise ValueError(f"base is {base}, but must exceed 1. Use 2 for bits; the default is nats.")
    return math.log(base)
