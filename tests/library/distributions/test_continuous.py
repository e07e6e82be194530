import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import lossbook as lb

HUGE = 1.5e308


def test_outcomes_outside_the_support_have_density_zero():
    assert_array_equal(lb.Beta(1, 1).log_prob([-0.1, 0, 1, np.inf]), [-np.inf, 0, 0, -np.inf])
    assert_array_equal(lb.Normal(0, 1).log_prob([-np.inf, np.inf]), -np.inf)
    assert_array_equal(lb.Gamma([[0.5], [1], [40]], 1).log_prob([-1, np.inf]), -np.inf)


def test_the_gamma_density_at_zero_depends_on_the_shape():
    assert_array_equal(lb.Gamma([0.5, 1, 2, 40], 1).log_prob(0), [np.inf, 0, -np.inf, -np.inf])


def test_gamma_matches_scipy_with_scale_equal_to_mean_over_shape():
    actual, expected, x = lb.Gamma(shape=2.5, mean=7), stats.gamma(2.5, scale=7 / 2.5), [0.1, 9]
    assert_allclose(actual.log_prob(x), expected.logpdf(x), rtol=1e-13)
    assert_allclose(actual.entropy(), expected.entropy(), rtol=1e-13)


def test_the_shape_of_a_gamma_is_its_parameter():
    gamma = lb.Gamma(2.5, [1, 2, 3])
    assert (gamma.shape, gamma.batch_shape, lb.Normal([1, 2, 3], 1).shape) == (2.5, (3,), (3,))


@pytest.mark.parametrize("family", [lb.Normal, lb.Laplace])
@pytest.mark.parametrize("scale", [1e-100, 0.3, 7.0, 1e100])
def test_rescaling_the_data_shifts_the_log_density(family, scale):
    x = np.array([1.0, 2.0, 4.0, 9.0])
    rescaled = family.fit(scale * x).log_prob(scale * x)
    assert_allclose(rescaled + np.log(scale), family.fit(x).log_prob(x), rtol=1e-12)


def test_the_mean_of_huge_values_does_not_overflow():
    assert lb.Normal.fit([HUGE, HUGE / 3]).mean == pytest.approx(1e308, rel=1e-15)


@pytest.mark.parametrize("offset", [1e9, 1e12, 1e15])
def test_the_standard_deviation_is_accurate_at_a_large_offset(offset):
    x = offset + np.random.default_rng(0).standard_normal(9)
    expected = statistics.pstdev(x.tolist())  # which computes with fractions
    assert lb.Normal.fit(x).sd == pytest.approx(expected, rel=1e-14, abs=0)


INVALID_CALLS = {
    "sd is 0.0, but must be positive": lambda: lb.Normal(0, 0),
    "shape is 0.0, but must be positive": lambda: lb.Gamma(0, 1),
    "mean is -1.0, but must be positive": lambda: lb.Gamma(1, -1),
    r"f\[1\] is 800.0, so the mean is outside": lambda: lb.Gamma.from_scores([0, 800], 1),
    "f is -800.0, so the mean is outside": lambda: lb.Gamma.from_scores(-800, 1),
    "Every x is 3.0": lambda: lb.Normal.fit([3, 3]),
}


@pytest.mark.parametrize("message", INVALID_CALLS)
def test_invalid_input_raises_a_specific_error(message):
    with pytest.raises(ValueError, match=message):
        INVALID_CALLS[message]()


@pytest.mark.parametrize(
    ("center", "spread"), [(0, 1), (5e6, 1), (1e15, 1), (0, 1e-170), (0, 1e170)]
)
@pytest.mark.parametrize("size", [7, 70_000])
def test_unweighted_fits_agree_with_exact_arithmetic(center, spread, size):
    x = center + spread * np.random.default_rng(0).standard_normal(size)
    assert lb.Normal.fit(x).sd == pytest.approx(statistics.pstdev(x.tolist()), rel=1e-14, abs=0)
    assert lb.Laplace.fit(x).loc == statistics.median(x.tolist())
