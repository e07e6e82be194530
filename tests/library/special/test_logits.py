"""Each branch of the logit kernels, with and without the exponential tables, against mpmath."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lossbook as lb
from lossbook.special.classes import MIN_FLAT_INDEXED_ROWS, find_mode, select_class

from_scores = lb.Categorical.from_scores


@pytest.fixture(autouse=True, params=["np.exp", "tables"])
def exp_route(request):
    if request.param == "tables":
        request.getfixturevalue("vectorized_routes")


def truncate_to_bfloat16(z):
    return (z.view(np.uint32) & 0xFFFF0000).view(np.float32)


def compute_exact_log_softmax(z):
    z = [mpmath.mpf(value) for value in z.tolist()]
    log_total = mpmath.log(mpmath.fsum(map(mpmath.exp, z)))
    return [value - log_total for value in z]


def assert_measures_are_exact(f, g, digits=40):
    with mpmath.workdps(digits):
        log_p, log_q = compute_exact_log_softmax(f), compute_exact_log_softmax(g)
        entropy, cross_entropy = (
            -mpmath.fsum(mpmath.exp(a) * b for a, b in zip(log_p, logs, strict=True) if a > -np.inf)
            for logs in (log_p, log_q)
        )
        expected = [entropy, cross_entropy, cross_entropy - entropy, log_q[0], -log_q[0]]
        masses = [(mpmath.exp(a), mpmath.exp(b)) for a, b in zip(log_p, log_q, strict=True)]
        js_terms = (x * mpmath.log(2 * x / sum(pair)) for pair in masses for x in pair if x)
        expected.append(mpmath.fsum(js_terms) / 2)
    p, q = from_scores(f), from_scores(g)
    actual = [lb.entropy(p), lb.cross_entropy(p, q), lb.kl_divergence(p, q), q.log_prob(0)]
    actual.append(lb.empirical_risk(lb.SoftmaxLoss(), 0, np.tile(g, (1 + 1000 // len(g), 1))))
    actual.append(lb.js_divergence(p, q))
    assert_allclose(actual, np.array(expected, float), rtol=1e-12)


@pytest.mark.parametrize(
    ("noise", "offset", "convert"),
    [
        *((noise, 0, np.asarray) for noise in (2.0, 0.15, 0.08, 0.01, 1e-5)),
        (0.01, -100, np.asarray),
        (2.0, -100, np.float64),
        (2.0, -100, np.float16),
        (2.0, -100, truncate_to_bfloat16),
        (0.01, 0, truncate_to_bfloat16),
        (2.0, 720, truncate_to_bfloat16),  # beyond the tables
        (2.0, 580, truncate_to_bfloat16),
        (2.0, -580, truncate_to_bfloat16),
    ],
)
def test_long_rows_agree_with_mpmath(noise, offset, convert):
    rng = np.random.default_rng(0)
    f = 3 * rng.standard_normal(1024, np.float32)
    g = convert(f + offset + noise * rng.standard_normal(len(f), np.float32))
    assert_measures_are_exact(convert(f), g)


@pytest.mark.parametrize(
    "convert", [np.float32, np.float64, lambda z: truncate_to_bfloat16(np.float32(z))]
)
@pytest.mark.parametrize("noise", [1.0, 0.1, 0.01])
@pytest.mark.parametrize("margin", [0, 3, 10, 30, 300, 500])
def test_confident_rows_agree_with_mpmath(margin, noise, convert):
    rng = np.random.default_rng(0)
    f = rng.standard_normal(20)
    f[1:] -= margin
    g = f + noise * rng.standard_normal(20)
    assert_measures_are_exact(convert(f), convert(g), digits=40 + margin // 2)


@pytest.mark.parametrize(
    ("f", "g"),
    [
        ([0.1, 1, -np.inf], [1.1, 0, -np.inf]),
        ([0.1, 1, -np.inf], [1.1, 0, 2]),
        ([0.1, 1, -2000], [1.1, 0, -np.inf]),
        ([0.1, 1, -2000], [0.1, 1, -np.inf]),
        ([0.1, 1, -3e38], [1.1, 0, -3e38]),
        ([-300, -304, -800], [1.1, 0, -1e300]),  # e^f underflows, and yet that class dominates
        ([120, 121, 122], [1.1, 0, -1e300]),  # e^f times g overflows
    ],
)
def test_masked_classes_agree_with_mpmath(f, g):
    assert_measures_are_exact(np.array(f), np.array(g))
    assert_measures_are_exact(truncate_to_bfloat16(np.float32(f)), np.array(g))


@pytest.mark.parametrize("class_count", [2, 7, 60])
def test_a_batch_that_mixes_branches_agrees_with_its_rows(class_count):
    rng = np.random.default_rng(0)
    f = 3 * rng.standard_normal((MIN_FLAT_INDEXED_ROWS, class_count))
    g = f + np.geomspace(3, 1e-7, len(f))[:, None] * rng.standard_normal(f.shape)
    expected = [lb.kl_divergence(from_scores(a), from_scores(b)) for a, b in zip(f, g, strict=True)]
    for rows in (slice(None), slice(None, None, -1)):  # the first rows choose the formula
        actual = lb.kl_divergence(from_scores(f[rows]), from_scores(g[rows]))
        assert_allclose(actual, expected[rows], rtol=1e-12)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("class_count", [1, 5, 300])
def test_find_mode_returns_the_first_of_tied_classes(class_count, order):
    shape = (MIN_FLAT_INDEXED_ROWS, class_count)
    x = np.random.default_rng(0).integers(3, size=shape).astype(float, order=order)
    mode, largest = find_mode(x)
    assert_array_equal(mode, x.argmax(axis=1))
    assert_array_equal([largest, select_class(mode, x)], [x.max(axis=1)] * 2)
