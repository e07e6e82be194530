"""Stratified subsamples of the rows. None is random, so every fit is reproducible."""

from collections.abc import Iterator

import numpy as np

from lossbook._arrays import Array, Indices
from lossbook.optimize.design_matrix import ALL_ROWS, DesignMatrix, Rows

GOLDEN_RATIO = (1 + 5**0.5) / 2  # its multiples modulo 1 do not alias with periodic data
PROBE_SIZE = 1024  # rows from which column statistics are estimated
CONSTANT_COLUMN_NORM = 1e-3  # stands in for zero, so that any deviation from the constant shows


def sample_rows(row_count: int, size: int) -> Indices:
    """Return one row index from each of `size` equal strata."""
    strata = np.arange(min(size, row_count))
    if size >= row_count:
        return strata
    stratum_size, offsets = row_count / size, np.modf(strata * GOLDEN_RATIO)[0]
    return np.asarray(strata * stratum_size + offsets * (stratum_size - 1), dtype=np.intp)


def sample_weighted_rows(weights: Array, size: int, required: Indices) -> tuple[Indices, Array]:
    """Return the `required` rows at their own weight, and a sample reweighted for the rest."""
    sampled = np.setdiff1d(sample_rows(len(weights), size), required, assume_unique=True)
    required_weights, sampled_weights = weights[required], weights[sampled]
    remainder = max(weights.sum() - required_weights.sum(), sampled_weights.sum())
    sampled_weights *= remainder / sampled_weights.sum()
    return np.append(required, sampled), np.append(required_weights, sampled_weights)


def find_largest(values: Array, count: int) -> Indices:
    """Return the indices of the `count` largest values, less any that tie with the next."""
    return np.flatnonzero(values > np.partition(values, -count - 1)[-count - 1])


def find_outlier_rows(design: DesignMatrix) -> Indices:
    """Return the rows of high leverage: those with a rare or an extreme entry."""
    probe = design.X[sample_rows(len(design), PROBE_SIZE)]
    squares = (probe - probe.mean(axis=0)) ** 2
    totals = squares.sum(axis=0)
    is_heavy_tailed = squares.max(axis=0) >= totals / 25
    if len(design) < 2 * PROBE_SIZE or not is_heavy_tailed.any():
        return np.empty(0, np.intp)
    # One projection shows the outliers of all those columns, in a single pass over X.
    norms = np.where(totals > 0, np.sqrt(totals), CONSTANT_COLUMN_NORM)
    direction = is_heavy_tailed * (1 + np.modf(np.arange(len(totals)) * GOLDEN_RATIO)[0]) / norms
    projections = design.map_row_blocks(lambda rows: design.X[rows] @ direction)
    deviations = abs(np.concatenate(projections) - np.median(probe @ direction))
    return find_largest(deviations, len(design) // 64)


def iter_growing_samples(design: DesignMatrix, size: int) -> Iterator[Rows]:
    """Yield samples of increasing size, and finally all the rows."""
    if 2 * size < len(design):
        yield sample_rows(len(design), size)
        outlier_rows = find_outlier_rows(design)
        while 2 * size < len(design):
            yield np.union1d(sample_rows(len(design), size), outlier_rows)
            size *= 16
    yield ALL_ROWS
