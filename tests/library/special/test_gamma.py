"""The routes that the gamma function's remainders take for large arrays."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import lossbook as lb
from lossbook.special import gamma


@pytest.mark.parametrize("max_looped_size", [0, 1000], ids=["gammaln", "math.lgamma"])
@pytest.mark.parametrize(
    "x",
    [np.arange(1.0, 20), np.arange(1.0, 50), np.geomspace(1e-3, 1e3, 200)],
    ids=["counts", "mostly large counts", "reals"],
)
def test_factorial_remainder_agrees_with_mpmath(x, max_looped_size, monkeypatch):
    monkeypatch.setattr(gamma, "MAX_LOOPED_SIZE", max_looped_size)
    with mpmath.workdps(30):
        values = map(mpmath.mpf, x.tolist())
        expected = [float(mpmath.loggamma(v + 1) - v * mpmath.log(v) + v) for v in values]
    assert_allclose(gamma.compute_factorial_remainder(x), expected, rtol=1e-13)


def test_quadrature_one_node_at_a_time_agrees_with_all_at_once(monkeypatch):
    a, b, c, d = np.random.default_rng(0).lognormal(size=(4, 200))
    expected = lb.kl_divergence(lb.Beta(a, b), lb.Beta(c, d))
    monkeypatch.setattr(gamma, "MAX_BATCHED_SIZE", 0)
    assert_allclose(lb.kl_divergence(lb.Beta(a, b), lb.Beta(c, d)), expected, rtol=1e-14)
