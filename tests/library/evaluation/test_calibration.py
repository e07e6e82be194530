"""Calibration agrees with scikit-learn, and the temperature with mpmath and closed forms."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.calibration import calibration_curve

import lossbook as lb


@pytest.mark.parametrize("size", [30, 300_000])
def test_binary_table_agrees_with_scikit_learn(size):
    rng = np.random.default_rng(0)
    q = np.append(rng.beta(2, 5, size), [0, 0.5, 1])
    y = rng.random(len(q)) < q**2
    table, (frequencies, confidences) = (
        lb.compute_calibration(y, q),
        calibration_curve(y, q, n_bins=10, strategy="uniform"),
    )
    assert_allclose([table.frequencies, table.confidences], [frequencies, confidences], rtol=1e-12)
    expected = np.average(abs(frequencies - confidences), weights=table.counts)
    assert_allclose(table.expected_calibration_error, expected, rtol=1e-12)
    assert table.counts.sum() == len(q)


def test_multiclass_table_uses_top_label_and_skips_padding():
    q = [[[0.7, 0.2, 0.1], [0.1, 0.7, 0.2], [0.3, 0.3, 0.4], [np.nan] * 3]]
    table = lb.compute_calibration([[0, 2, 2, -100]], q, bin_count=2, weights=[[1, 3, 1, 0]])
    assert_allclose([table.counts, table.confidences], [[1, 4], [0.4, 0.7]])
    assert_allclose(table.frequencies, [1, 0.25])
    assert_allclose(table.expected_calibration_error, (0.6 + 4 * 0.45) / 5)


@pytest.mark.parametrize("scale", [1e-6, 1.0, 1e6])
def test_temperature_agrees_with_mpmath(scale):
    rng = np.random.default_rng(0)
    logits = 3 * rng.normal(size=(25, 4))
    y = (logits / 2 + rng.gumbel(size=logits.shape)).argmax(axis=1)

    def compute_total_loss(beta):
        normalizers = (mpmath.log(sum(mpmath.exp(beta * z) for z in row)) for row in logits)
        return sum(normalizers) - beta * mpmath.fsum(logits[np.arange(25), y])

    with mpmath.workdps(30):
        beta = mpmath.findroot(lambda b: mpmath.diff(compute_total_loss, b), 0.5)
    assert_allclose(lb.fit_temperature(y, scale * logits), scale / float(beta), rtol=1e-12)


def test_temperature_ignores_padding_and_masked_classes():
    logits = np.array([[[0, 2 * np.log(3), -np.inf]] * 2 + [[np.nan] * 3]]) - 200
    temperature = lb.fit_temperature([[1, 0, -100]], logits, weights=[[3, 1, 0]])
    assert_allclose(temperature, 2, rtol=1e-12)


@pytest.mark.parametrize(
    ("y", "f", "message"),
    [
        ([1, 0], [2.0, -1.0], "Every prediction in f is right"),
        ([1, 0], [[0.0, 2.0], [1.0, 0.0]], "Every prediction in f is right"),
        ([1, 0, 0], [[0.0, 2, 0], [1, 0, 0], [7, 7, 7]], "Every prediction in f is right"),
        ([0, 1], [2.0, -1.0], "no better than chance"),
        ([0, 1], [[-np.inf, 0.0], [1.0, 0.0]], "rules out a true label"),
    ],
)
def test_temperature_without_finite_optimum_is_explained(y, f, message):
    with pytest.raises(ValueError, match=message):
        lb.fit_temperature(y, f)


@pytest.mark.parametrize("bin_count", [0, 2.5, 10**9])
def test_invalid_bin_count_is_named(bin_count):
    with pytest.raises(ValueError, match="bin_count is"):
        lb.compute_calibration([0, 1], [0.2, 0.7], bin_count=bin_count)


def test_logits_are_not_accepted_as_probabilities():
    with pytest.raises(ValueError, match="between 0 and 1"):
        lb.compute_calibration([0, 1], [-2.0, 3.0])


@pytest.mark.parametrize("bin_count", [1, 3, 10, 49, 1000])
def test_probabilities_on_and_beside_an_edge_fall_in_the_right_bin(bin_count):
    edges = np.arange(bin_count + 1) / bin_count
    q = np.concatenate([edges, np.nextafter(edges, 0), np.nextafter(edges, 1)])
    expected = np.bincount(edges[1:-1].searchsorted(q))
    counts = lb.compute_calibration(np.ones(len(q)), q, bin_count=bin_count).counts
    assert counts.dtype == np.float64
    assert counts.tolist() == expected.tolist()


@pytest.mark.parametrize("row_count", [2, 100_000])
def test_probability_rounded_above_one_is_in_the_last_bin(row_count):
    y, q = np.zeros(row_count, int), np.full((row_count, 2), 0.5, np.float32)
    q[0] = 1.0, 0.0
    expected = lb.compute_calibration(y, q)
    q[0, 0] = np.nextafter(q[0, 0], 2)
    assert lb.compute_calibration(y, q).counts.tolist() == expected.counts.tolist()
