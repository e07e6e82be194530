"""Monte Carlo estimators of the KL divergence."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lossbook import _validation as validation
from lossbook._arrays import Array, FloatOrArray, validate_result
from lossbook._parallel import run_in_blocks
from lossbook.special.exponentials import compute_exp_remainder


@validate_result
def estimate_kl(
    log_p: ArrayLike, log_q: ArrayLike, *, estimator: Literal["k1", "k2", "k3"] = "k3"
) -> FloatOrArray:
    r"""Estimate $\mathrm{KL}(p \parallel q)$ from each sample $x \sim p$.

    With the ratio $r = q(x) / p(x)$,

    $$
    \begin{aligned}
    k_1 &= -\log r, \qquad k_2 = \tfrac12 (\log r)^2, \\
    k_3 &= r - 1 - \log r .
    \end{aligned}
    $$

    Parameters
    ----------
    log_p
        The log-probability or log-density of each sample under $p$, which generated it.
    log_q
        The same under $q$, in the same shape.
    estimator
        `"k1"` is unbiased, and can be negative. `"k2"` is biased, and never negative. `"k3"` is
        never negative, and is unbiased if $q$ has no mass where $p$ has none.

    Returns
    -------
    float or ndarray
        One estimate per sample, in nats. Their mean estimates the divergence.

    Raises
    ------
    ValueError
        If the shapes differ, `log_p` is not finite, or `log_q` is NaN or $+\infty$.

    See Also
    --------
    [`kl_divergence`][lossbook.kl_divergence] : The exact value, from whole distributions.

    Examples
    --------
    >>> estimate_kl(np.log([0.5, 0.5]), np.log([0.25, 0.75])).round(4)
    array([0.1931, 0.0945])
    """
    validation.check_same_order(log_p=log_p, log_q=log_q)
    validation.check_same_columns(log_p=log_p, log_q=log_q)
    log_p, log_q = validation.pair_columns(
        validation.as_finite(log_p, "log_p"), validation.as_floats(log_q, "log_q")
    )
    if log_p.shape != log_q.shape:
        raise ValueError(
            f"log_p has shape {log_p.shape} and log_q has shape {log_q.shape}. "
            "Pass one log-probability of each for every sample."
        )
    validation.check_entries(log_q == np.inf, log_q, "log_q", "but must be finite or -inf.")
    log_ratio: Array = np.asarray(log_q - log_p)
    match estimator:
        case "k1":
            return -log_ratio
        case "k2":
            return log_ratio**2 / 2
        case "k3":
            return run_in_blocks(compute_exp_remainder)(log_ratio)  # e^t − 1 − t
    raise ValueError(f'estimator is {estimator!r:.60}. Pass "k1", "k2" or "k3".')
