"""Empirical risk: weights, padding and overflow."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lossbook as lb
from tests.library.cases import LOSSES, make_examples

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)


HUGE = 1.5e308


@every_loss
def test_weights_are_repeated_rows(loss):
    y, f = make_examples(loss)
    repeats = np.arange(len(y)) % 4
    repeated = lb.empirical_risk(loss, y.repeat(repeats), f.repeat(repeats, axis=0))
    for unit in (1, 1e-300, 1e307):
        assert_allclose(lb.empirical_risk(loss, y, f, weights=unit * repeats), repeated, rtol=1e-13)


@every_loss
def test_the_risk_is_the_mean_loss(loss):
    y, f = make_examples(loss)
    assert_allclose(lb.empirical_risk(loss, y, f), loss(y, f).mean(), rtol=1e-14)


def test_weights_apply_to_whole_rows_of_outputs():
    y, f = np.zeros((2, 2)), [[1, 3], [5, 7]]
    assert lb.empirical_risk(lb.AbsoluteLoss(), y, f, weights=[3, 1]) == pytest.approx(3)


@pytest.mark.parametrize("n", [4, 200_000])
@pytest.mark.parametrize("weight", [None, 3.0, HUGE, 5e-324])
def test_a_mean_loss_is_finite_although_the_total_is_not(n, weight):
    weights = weight and np.full(n, weight)
    risk = lb.empirical_risk(lb.AbsoluteLoss(), np.full(n, HUGE), 0, weights=weights)
    assert risk == pytest.approx(HUGE, rel=1e-14)


def test_an_infinite_loss_counts_however_small_its_weight():
    assert lb.empirical_risk(lb.LogLoss(), [1, 1], [1, 0], weights=[1e300, 1e-300]) == np.inf


def test_integer_weights_equal_repeated_rows_exactly():
    assert lb.empirical_risk(lb.AbsoluteLoss(), [1, 2], 0, weights=[1, 3]) == 1.75


def test_weights_that_sum_to_zero_are_rejected():
    with pytest.raises(ValueError, match=r"weights sum to zero"):
        lb.empirical_risk(lb.SquaredLoss(), [1.0, 2.0], [2.0, 4.0], weights=[0, 0])


def test_an_infinite_loss_of_weight_zero_is_ignored():
    actual = lb.empirical_risk(
        lb.SoftmaxLoss(), [0, 1], [[0.0, 0.0], [0.0, -np.inf]], weights=[1, 0]
    )
    assert_allclose(actual, 0.6931471805599453, rtol=1e-12)


def test_a_missing_target_is_rejected():
    with pytest.raises(ValueError, match=r"y\[1\] is NaN"):
        lb.empirical_risk(lb.SquaredLoss(), [1.0, np.nan], [1.0, 2.0])


def test_a_loss_must_be_an_instance():
    with pytest.raises(TypeError, match=r"Call it: SquaredLoss\(\)"):
        lb.empirical_risk(lb.SquaredLoss, [1], [1])
    with pytest.raises(TypeError, match=r"loss is 'mse'\. Pass a Loss"):
        lb.empirical_risk("mse", [1], [1])


def test_a_token_mask_leaves_out_padding():
    logits = [[[0.0, 1, 2], [1, 0, 0], [5, 5, 5]]]
    risk = lb.empirical_risk(lb.SoftmaxLoss(), [[2, 0, -100]], logits, weights=[[1, 1, 0]])
    assert risk == pytest.approx(0.4795253391882157, rel=1e-12)


@every_loss
@pytest.mark.parametrize("padding", [np.nan, -100, -1, np.inf, None, "<pad>"])
def test_an_entry_of_weight_zero_may_hold_anything(loss, padding):
    y, f = make_examples(loss, 12)
    weights = np.arange(12) % 3
    expected = np.average(loss(y, f), weights=weights)
    y, f = (x.astype(float if np.isreal(padding) and padding else object) for x in (y, f))
    y[weights == 0] = f[weights == 0] = padding
    assert lb.empirical_risk(loss, y, f, weights=weights) == pytest.approx(expected, rel=1e-14)
    if loss.task is not lb.Task.PROBABILITIES:  # whose second axis is for classes
        y, f, weights = (x.reshape(3, 4, *x.shape[1:]) for x in (y, f, weights))
        assert lb.empirical_risk(loss, y, f, weights=weights) == pytest.approx(expected, rel=1e-14)


def test_padding_may_be_an_unknown_class_or_an_invalid_distribution():
    f, weights = [[0.25, 0.75], [0, 0]], [1, 0]
    named = lb.empirical_risk(lb.LogLoss(classes=["a", "b"]), ["b", "<pad>"], f, weights=weights)
    soft = lb.empirical_risk(lb.LogLoss(), [[0, 1], [0, 0]], f, weights=weights)
    assert named == soft == -np.log(0.75)


def test_one_weight_applies_to_a_whole_sequence():
    y, f = np.zeros((2, 3), int), np.random.default_rng(0).standard_normal((2, 3, 4))
    expected = np.average(lb.SoftmaxLoss()(y, f).mean(axis=1), weights=[3, 1])
    assert lb.empirical_risk(lb.SoftmaxLoss(), y, f, weights=[3, 1]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("loss", "f"),
    [
        (lb.SoftmaxLoss(), np.eye(2)),
        (lb.SoftmaxLoss(classes=[1, 2]), np.eye(2)),
        (lb.LogisticLoss(), [0, 1]),
        (lb.LogLoss(), [0.5, 0.5]),
    ],
)
def test_padding_without_a_mask_suggests_weights(loss, f):
    with pytest.raises(ValueError, match=r"y\[1\] is -100, .*padding.*weights=\(y != -100\)"):
        lb.empirical_risk(loss, [1, -100], f)


def test_an_error_gives_the_first_position_in_the_callers_array():
    y, f = np.zeros((3, 40), int), np.zeros((3, 41, 5000), np.float32)[:, 1:]
    weights = np.arange(120).reshape(3, 40) % 2
    f[0, 0, 0] = f[1, 7, 9] = f[2, 39, 0] = np.nan
    with pytest.raises(ValueError, match=r"f\[1, 7, 9\] is NaN"):
        lb.empirical_risk(lb.SoftmaxLoss(), y, f, weights=weights)


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
@pytest.mark.parametrize("layout", ["rows", "one sequence", "shifted", "memory map"])
def test_large_logits_are_not_copied(layout, smoothing, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    f = np.zeros((256, 50_257), np.float32)
    if layout == "memory map":
        f = np.memmap(tmp_path / "logits", f.dtype, "w+", shape=f.shape)
    f = {"one sequence": f[None], "shifted": f.reshape(2, 128, -1)[:, :-1]}.get(layout, f)
    y = np.where(np.indices(f.shape[:-1])[-1] % 3, 5, -100)
    tracemalloc.start()
    risk = lb.empirical_risk(lb.SoftmaxLoss(smoothing), y, f, weights=y != -100)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert risk == pytest.approx(np.log(50_257), rel=1e-14)
    assert peak_bytes < f.nbytes / 8


@pytest.mark.parametrize("row_count", [8, 400_000])
@pytest.mark.parametrize("padding", [0.0, 1e200, np.inf, np.nan])
def test_a_mostly_kept_block_leaves_out_its_padding(padding, row_count):
    weights = np.resize([1.0, 3.0, 0.0, 4.0], row_count)
    f = np.resize([1.0, 2.0, padding, 3.0], row_count)
    assert lb.empirical_risk(lb.SquaredLoss(), 0, f, weights=weights) == (1 + 12 + 36) / 8
    f[-1] = np.nan
    with pytest.raises(ValueError, match=rf"f\[{row_count - 1}\] is NaN"):
        lb.empirical_risk(lb.SquaredLoss(), 0, f, weights=weights)


def test_a_softmax_loss_needs_a_tenth_of_the_memory_of_a_log_softmax(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")  # each thread has its own temporary arrays
    row = np.random.default_rng(0).standard_normal(50_257, np.float32)
    f, y = np.broadcast_to(row, (2048, len(row))), np.resize([5, 5, 5, 5, -100], 2048)
    tracemalloc.start()
    risk = lb.empirical_risk(lb.SoftmaxLoss(), y, f, weights=y != -100)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert risk == pytest.approx(-lb.log_softmax(row)[5], rel=1e-14)
    assert peak_bytes < f.nbytes / 10
