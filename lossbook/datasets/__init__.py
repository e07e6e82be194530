"""Small real tables and recorded model outputs. Each is a dict of NumPy arrays."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lossbook.datasets._language_models import (
    next_token_logits,
    padded_batch,
    sentence_embeddings,
    token_losses,
)

__all__ = [
    "challenger",
    "galton",
    "horse_kicks",
    "longley",
    "next_token_logits",
    "padded_batch",
    "penguins",
    "sentence_embeddings",
    "stack_loss",
    "token_losses",
]

type Table = dict[str, NDArray[np.int64 | np.float64 | np.str_]]


def _read_table(name: str) -> Table:
    # Given a path, NumPy would import its URL and compression modules, which is slow in a browser.
    lines = Path(__file__).with_name(f"{name}.csv").read_text("utf-8").splitlines()
    rows = np.genfromtxt(lines, delimiter=",", names=True, dtype=None)
    return {column: rows[column].copy() for column in rows.dtype.names or ()}


def challenger() -> Table:
    """Load the 23 shuttle flights before the Challenger disaster whose boosters were recovered.

    NASA's public-domain data, as analysed by Dalal, Fowlkes and Hoadley (1989).

    Returns
    -------
    dict of str to ndarray of shape (23,)
        `temperature` is in °F at launch, and `damage` is 1 if any O-ring was damaged.

    Examples
    --------
    >>> flights = challenger()
    >>> len(flights["temperature"]), int(flights["damage"].sum())
    (23, 7)
    """
    return _read_table("challenger")


def galton() -> Table:
    """Load the heights of 934 adult children and their parents, in inches.

    Recorded by Francis Galton (1886), transcribed from his notebook by Beverley Shipley, and
    taken from `GaltonFamilies` in R's HistData.

    Returns
    -------
    dict of str to ndarray of shape (934,)
        The columns are `father`, `mother`, `sex` ("female" or "male") and `height`.

    Examples
    --------
    >>> galton()["height"][:3]
    array([73.2, 69.2, 69. ])
    """
    return _read_table("galton")


def penguins() -> Table:
    """Load the 333 Palmer penguins that have every measurement.

    Collected by Kristen Gorman and the Palmer Station LTER (Gorman, Williams and Fraser, 2014) and
    packaged by Horst, Hill and Gorman, under CC0.

    Returns
    -------
    dict of str to ndarray of shape (333,)
        The columns are `species`, `island`, `bill_length_mm`, `bill_depth_mm`, `flipper_length_mm`,
        `body_mass_g` and `sex`.

    Examples
    --------
    >>> np.unique(penguins()["species"]).tolist()
    ['Adelie', 'Chinstrap', 'Gentoo']
    """
    return _read_table("penguins")


def horse_kicks() -> Table:
    """Load the deaths by horse kick in ten Prussian army corps over twenty years.

    From Ladislaus von Bortkiewicz (1898); public domain.

    Returns
    -------
    dict of str to ndarray of shape (5,)
        `corps_years` counts how often a corps had `deaths` such deaths in a year.

    Examples
    --------
    >>> horse_kicks()["corps_years"].tolist()
    [109, 65, 22, 3, 1]
    """
    return _read_table("horse_kicks")


def stack_loss() -> Table:
    """Load 21 runs of a plant that oxidises ammonia.

    From K. A. Brownlee (1965), by way of statsmodels; public domain.

    Returns
    -------
    dict of str to ndarray of shape (21,)
        The target `stack_loss` is ten times the percentage of ammonia that escapes. The features
        are `air_flow`, `water_temperature` and `acid_concentration`.

    Examples
    --------
    >>> stack_loss()["stack_loss"][:3].tolist()
    [42, 37, 37]
    """
    return _read_table("stack_loss")


def longley() -> Table:
    """Load the United States economy from 1947 to 1962, a classic test of least-squares programs.

    From J. W. Longley (1967), by way of statsmodels; public domain.

    Returns
    -------
    dict of str to ndarray of shape (16,)
        The target is `employed`. The six features are nearly collinear: `gnp_deflator`, `gnp`,
        `unemployed`, `armed_forces`, `population` and `year`.

    Examples
    --------
    >>> longley()["employed"][:3].tolist()
    [60323, 61122, 60171]
    """
    return _read_table("longley")
