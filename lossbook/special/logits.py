"""Information measures of categorical distributions, from rows of logits.

Each function takes (rows, classes) blocks of any real dtype, and returns one float64 per row.
`buffers` holds `BUFFER_COUNT` float64 arrays of the same shape, which are overwritten: with
50,000 classes, allocating a temporary array costs more than the arithmetic on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lossbook._arrays import AnyArray, Array, FloatOrArray
from lossbook.special.arithmetic import multiply_no_nan
from lossbook.special.classes import find_mode, select_class, split_sum
from lossbook.special.divergence import compute_js_term
from lossbook.special.elementary import is_tabulated, log1p, look_up_exponentials
from lossbook.special.exponentials import compute_exp_remainder, log_softmax, softmax, subtract_max

BUFFER_COUNT = 3
# The smallest KL divergences that keep 12 digits. The direct formula has an absolute error below
# 1e-15 times the size of its terms, and expm1(t) − t has one of 1e-16·|t|.
MIN_DIRECT_KL, MIN_EXPM1_KL = 2e-3, 1e-6
MIN_DIRECT_JS = 1e-4  # the rounding of p and q leaves an absolute error of about 1e-15·√JS
UNDERFLOW_MARGIN = 1e-305  # a p that has underflowed is wrong by less than 1e-18 of this
MAX_UNSHIFTED_LOGIT = 600.0  # in magnitude: its exponential leaves room for products
UNDERFLOW_DISTANCE = 746  # a logit this far below the maximum has a probability of 0 in float64


class _Softmax(NamedTuple):
    """The softmax of each row, unnormalised. The mode is kept apart, or it would absorb the rest.

    Attributes
    ----------
    weights : ndarray of shape (rows, classes)
        A multiple of the probabilities, but 0 at the mode.
    mode : ndarray of shape (rows,)
        The class of the largest logit.
    mode_weight, total : ndarray of shape (rows,)
        The weight of the mode, and of all classes.
    odds : ndarray of shape (rows,)
        The odds against the mode.
    """

    weights: Array
    mode: AnyArray
    mode_weight: Array
    total: Array
    odds: Array

    def compute_mean(self, values: Array, out: Array) -> Array:
        """Return Σ p·values for each row. NumPy's sum is pairwise; a dot product is not.

        A class of weight 0 contributes nothing, even if its value is infinite or NaN.
        """
        mode_term = self.mode_weight / self.total * select_class(self.mode, values)
        mean: Array = np.multiply(self.weights, values, out=out).sum(axis=-1) / self.total
        if not np.isfinite(mean).all():
            p = np.divide(self.weights, self.total[:, None], out=out)
            mean = np.multiply(p, values, out=p, where=p > 0).sum(axis=-1)
        return mean + mode_term


def _compute_softmax(z: AnyArray, shifted: Array, out: Array) -> _Softmax:
    """Write z minus its row maximum to `shifted`, and the weights to `out`, which may be it."""
    mode, largest = find_mode(z)
    if not (is_tabulated(z) and _needs_no_shift(z, largest)):
        weights = np.exp(subtract_max(z, shifted, largest[:, None]), out=out)
    else:
        if shifted is not out:
            subtract_max(z, shifted, largest[:, None])
        weights = look_up_exponentials(z, out)
    mode_weight, other_weights = split_sum(weights, mode)
    return _Softmax(
        weights, mode, mode_weight, mode_weight + other_weights, other_weights / mode_weight
    )


def _needs_no_shift(z: AnyArray, largest: AnyArray) -> bool:
    """Whether e^z is well within float64's range wherever the probability does not underflow."""
    low = -MAX_UNSHIFTED_LOGIT
    if np.abs(largest, dtype=np.float64).max() >= MAX_UNSHIFTED_LOGIT:
        return False
    return bool(z.min() > low or not ((z <= low) & (z > low - UNDERFLOW_DISTANCE)).any())


def compute_log_normalizer(z: AnyArray, buffers: Sequence[Array]) -> Array:
    r"""Return $\log \sum_k e^{z_k - \max z}$."""
    return log1p(_compute_softmax(z, buffers[0], out=buffers[0]).odds)


def compute_logit_entropy(z: AnyArray, buffers: Sequence[Array]) -> Array:
    r"""Return $\log \sum_k e^{z_k} - \sum_k p_k z_k$. With $\max z = 0$, nothing cancels."""
    shifted = buffers[0]
    p = _compute_softmax(z, shifted, out=buffers[1])
    return log1p(p.odds) - p.compute_mean(shifted, out=buffers[2])


def compute_logit_cross_entropy(z_p: AnyArray, z_q: AnyArray, buffers: Sequence[Array]) -> Array:
    r"""Return $\log \sum_k e^{z_{q,k}} - \sum_k p_k z_{q,k}$."""
    shifted_q = buffers[0]
    q = _compute_softmax(z_q, shifted_q, out=buffers[1])
    p = _compute_softmax(z_p, buffers[1], out=buffers[1])
    cross_entropy = log1p(q.odds) - p.compute_mean(shifted_q, out=buffers[2])
    return np.where(_violates_support(z_p, z_q), np.inf, cross_entropy)


def compute_logit_kl(z_p: AnyArray, z_q: AnyArray, buffers: Sequence[Array]) -> Array:
    r"""Return the KL divergence, by the cheapest of three formulas that is accurate for each row.

    With $t = z_q - z_p$ and $c = \sum_k p_k t_k$, the divergence is
    $\log \sum_k p_k e^{t_k - c}$, whatever constant is added to either row.
    """
    # To second order the divergence is half the variance of t, which a few entries estimate.
    sample = np.subtract(z_q[:4, :32], z_p[:4, :32], dtype=np.float64)
    estimate = float(np.square(sample - sample[:, :1]).sum()) / (4 * sample.size)
    if estimate < MIN_DIRECT_KL:
        p = _compute_softmax(z_p, buffers[2], out=buffers[2])
        kl = _compute_small_kl(z_p, z_q, p, estimate, buffers)
    else:
        kl = _compute_large_kl(z_p, z_q, buffers)
    return np.where(_violates_support(z_p, z_q), np.inf, kl)


def _compute_large_kl(z_p: AnyArray, z_q: AnyArray, buffers: Sequence[Array]) -> Array:
    """Subtract c from the difference of the log-normalisers, unless too many digits cancel."""
    q = _compute_softmax(z_q, buffers[0], out=buffers[1])
    p = _compute_softmax(z_p, buffers[1], out=buffers[2])
    center = p.compute_mean(np.subtract(buffers[0], buffers[1], out=buffers[0]), out=buffers[1])
    # The logarithm of (1 + q.odds) / (1 + p.odds), which is accurate for tiny odds too.
    change = q.odds - p.odds
    log_ratio = np.copysign(log1p(np.abs(change) / (1 + np.minimum(p.odds, q.odds))), change)
    kl: Array = log_ratio - center

    term_size = _bound_term_size(p.odds + q.odds) + np.abs(center)
    (rows,) = np.nonzero(~((kl > MIN_DIRECT_KL * term_size) & (kl < np.inf)))
    if rows.size:
        p = _Softmax(*(field[rows] for field in p))
        estimate = float(np.median(kl[rows] / term_size[rows]))
        buffers = [buffer[: rows.size] for buffer in buffers]
        kl[rows] = _compute_small_kl(z_p[rows], z_q[rows], p, estimate, buffers)
    return kl


def _bound_term_size(odds: Array) -> Array:
    """Return the scale of a rounding error, which shrinks as the mode's probability nears 1."""
    return np.minimum(odds + 1e-10, 1.0)


def _compute_small_kl(
    z_p: AnyArray, z_q: AnyArray, p: _Softmax, estimate: float, buffers: Sequence[Array]
) -> Array:
    """Sum the non-negative terms p·(eᵗ − 1 − t), with t taken from the unrounded logits."""
    t = np.subtract(z_q, z_p, out=buffers[0], dtype=np.float64)
    if np.isnan(t.max()):
        t[(z_p == -np.inf) & (z_q == -np.inf)] = 0.0  # both distributions mask the class
    center = p.compute_mean(t, out=buffers[1])
    t -= center[:, None]
    largest_t = t.max(axis=-1)
    if estimate > 20 * MIN_EXPM1_KL:
        terms = np.subtract(np.expm1(t, out=buffers[1]), t, out=buffers[1])
        min_kl: FloatOrArray = MIN_EXPM1_KL * _bound_term_size(4 * p.odds)
    else:
        terms, min_kl = compute_exp_remainder(t), 0.0
    kl = log1p(p.compute_mean(terms, out=t))
    # The subtraction z_q − z_p leaves a rounding error in t that grows with |center|.
    is_accurate = kl >= np.maximum(min_kl, MIN_EXPM1_KL * center**2)
    # A class whose p has underflowed can still matter, through q = p·eᵗ.
    is_accurate &= kl >= UNDERFLOW_MARGIN * np.expm1(largest_t)

    is_inaccurate = ~(is_accurate & np.isfinite(kl))
    if is_inaccurate.any():
        kl[is_inaccurate] = _sum_kl_terms(z_p[is_inaccurate], z_q[is_inaccurate])
    return kl


def compute_logit_js(z_p: AnyArray, z_q: AnyArray, buffers: Sequence[Array]) -> Array:
    """Return the Jensen–Shannon divergence. A small one needs q − p from the logits."""
    p, q = (softmax(np.asarray(z, np.float64)) for z in (z_p, z_q))
    js: Array = compute_js_term(p, q).sum(axis=-1)
    (rows,) = np.nonzero(js < MIN_DIRECT_JS)
    if rows.size:
        p, q, t = _compute_log_ratios(z_p[rows], z_q[rows])
        js[rows] = compute_js_term(p, q, _subtract_masses(p, q, t)).sum(axis=-1)
    return js


def _sum_kl_terms(z_p: AnyArray, z_q: AnyArray) -> Array:
    """Sum p·log(p/q) − p + q, which is p·(eᵗ − 1 − t) for t = log(q/p)."""
    p, q, t = _compute_log_ratios(z_p, z_q)
    terms = np.where(t < 2, p * compute_exp_remainder(t), q - multiply_no_nan(p, 1 + t))
    return np.asarray(np.where(t == -np.inf, np.inf, terms).sum(axis=-1))


def _compute_log_ratios(z_p: AnyArray, z_q: AnyArray) -> tuple[Array, Array, Array]:
    """Return p, q and log(q/p), the last with a small relative error even where q is close to p."""
    z_p, z_q = np.asarray(z_p, np.float64), np.asarray(z_q, np.float64)
    log_p, log_q = log_softmax(z_p), log_softmax(z_q)
    p, q, t = np.exp(log_p), np.exp(log_q), log_q - log_p

    # log_q − log_p cancels. Instead take z_q − z_p exactly, by Knuth's two-sum, relative to the
    # mode of p. That leaves one constant for each row, which Σ(q − p) = 0 determines.
    high = z_q - z_p
    rounded_z_q = high + z_p
    low = (z_q - rounded_z_q) - (z_p + (high - rounded_z_q))
    mode, _ = find_mode(z_p)
    high_at_mode, low_at_mode, t_at_mode = (select_class(mode, x)[:, None] for x in (high, low, t))
    refined = (high - high_at_mode) + (low - low_at_mode) + t_at_mode
    t = np.where(np.isfinite(refined) & (np.abs(t_at_mode) < 1), refined, t)
    t[np.isnan(t)] = 0.0  # both distributions mask the class
    return p, q, t - np.log1p(_subtract_masses(p, q, t).sum(axis=-1, keepdims=True))


def _subtract_masses(p: Array, q: Array, t: Array) -> Array:
    """Return q − p, given t = log(q/p)."""
    return np.where(t < 1, p * np.expm1(t), q - p)


def _violates_support(z_p: AnyArray, z_q: AnyArray) -> AnyArray | bool:
    """Return whether q masks a class that p allows, even one whose p has underflowed."""
    if z_q.max() == np.inf:  # which masks all other classes
        z_q = subtract_max(z_q)
    if z_q.min() > -np.inf:
        return False
    z_p = subtract_max(z_p) if z_p.max() == np.inf else z_p
    return np.asarray(((z_q == -np.inf) & (z_p > -np.inf)).any(axis=-1))
