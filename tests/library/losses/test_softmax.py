"""The softmax loss, and its fused evaluation for large vocabularies."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lossbook as lb
from tests.library.cases import make_examples


def test_a_masked_class_is_ignored():
    actual = lb.empirical_risk(lb.SoftmaxLoss(), [[1.0, 0.0, 0.0]], [[1.0, 0.0, -np.inf]])
    assert_allclose(actual, 0.3132616875182228, rtol=1e-12)


def test_a_confident_prediction_keeps_its_tail():
    actual = lb.SoftmaxLoss()([0], [[42.0, 0.0, -1.0]])
    assert_allclose(actual, [7.86465330188464e-19], rtol=1e-12)


def test_label_smoothing():
    actual = lb.SoftmaxLoss(smoothing=0.25)([0], [[2.0, 0.0]])
    assert_allclose(actual, [0.3769280110429725], rtol=1e-12)


def test_the_best_constant_scores_are_the_log_frequencies():
    y = [0, 1, 1, 2, 2, 2]
    gradient = lb.SoftmaxLoss().gradient(y, np.tile(np.log([1, 2, 3]), (6, 1)))
    assert_allclose(gradient.sum(axis=0), 0, atol=1e-15)


def test_the_three_cross_entropies_agree():
    y, f = make_examples(lb.LogisticLoss())
    two_scores = np.column_stack([np.zeros_like(f), f])
    expected = lb.LogisticLoss()(y, f)
    assert_allclose(lb.SoftmaxLoss()(y, two_scores), expected, rtol=1e-13)
    assert_allclose(lb.LogLoss()(y, lb.sigmoid(f)), expected, rtol=1e-12)
    assert_allclose(lb.LogLoss()(y, lb.softmax(two_scores)), expected, rtol=1e-12)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int16, ">f2"])
@pytest.mark.parametrize("shift", [0, -100, 340, -340, 1000, -1000])
@pytest.mark.parametrize("lead", [0, 60, -60, 800, -800])
def test_a_large_vocabulary_matches_the_formula(dtype, shift, lead):
    f = shift + 3 * np.random.default_rng(0).standard_normal((4, 300))
    y = np.array([0, 7, 299, 7])
    f[np.arange(4), y] += lead
    f = f.astype(dtype)
    expected = lb.SoftmaxLoss().value_at(y, f.astype(np.float64))
    assert_allclose(lb.SoftmaxLoss()(y, f), expected, rtol=1e-13)


def test_a_large_vocabulary_may_contain_infinities_but_not_nan():
    f = np.zeros((3, 100), np.float32)
    f[:, 4:], f[2, 0] = -np.inf, np.inf
    assert_allclose(lb.SoftmaxLoss()([0, 50, 0], f), [np.log(4), np.inf, 0], rtol=1e-15)
    f[1, 2] = np.nan
    with pytest.raises(ValueError, match=r"f\[1, 2\] is NaN"):
        lb.SoftmaxLoss()([0, 0, 0], f)


@pytest.mark.parametrize("smoothing", [0, 1e-9, 0.1, 1])
@pytest.mark.parametrize("shape", [(10_000, 2), (3000, 7), (20, 1000)])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_the_fused_loss_of_many_scores_agrees_with_value_at(smoothing, shape, dtype):
    rng = np.random.default_rng(0)
    y, f = (
        rng.integers(shape[1], size=shape[0]),
        (8 * rng.standard_normal(shape) - 100).astype(dtype),
    )
    if shape[1] > 2:
        f[0, y[0] - 1] = -np.inf
    loss = lb.SoftmaxLoss(smoothing)
    assert_allclose(loss(y, f), loss.value_at(y, f.astype(np.float64)), rtol=1e-13)
