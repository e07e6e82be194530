"""Class labels and their encodings."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import lossbook as lb
from lossbook import _validation as validation
from tests.library.cases import MARGIN_LOSSES, PROBABILITY_LOSSES, make_examples

LABEL_CONTAINERS = {
    "list": list,
    "NumPy": np.array,
    "pandas": pd.Series,
    "pandas, categorical": lambda x: pd.Series(x, dtype="category"),
    "pandas, one column": pd.DataFrame,
    "polars": pl.Series,
    "polars, categorical": lambda x: pl.Series(x, dtype=pl.Categorical),
    "Arrow": pa.array,
    "Arrow, dictionary": lambda x: pa.array(x).dictionary_encode(),
    "Arrow, chunked dictionary": lambda x: pa.chunked_array([x]).dictionary_encode(),
    "Arrow, table of a dictionary": lambda x: pa.table({"y": pa.array(x).dictionary_encode()}),
    "Arrow dictionary in pandas": lambda x: pd.Series(
        pd.arrays.ArrowExtensionArray(pa.array(x).dictionary_encode())
    ),
}


@pytest.mark.parametrize("loss", MARGIN_LOSSES + PROBABILITY_LOSSES, ids=repr)
def test_two_classes_may_be_coded_in_any_usual_way(loss):
    y, f = make_examples(loss)
    for coded in (y == 1, 2 * y - 1, 2.0 * y - 1):
        assert_array_equal(loss(coded, f), loss(y, f))
    for invalid in ([-1, 0, 1], [1, 2, 2], ["a", "b", "a"]):
        with pytest.raises(ValueError, match="classes="):
            loss(invalid, f[:3])


@pytest.mark.parametrize("container", LABEL_CONTAINERS.values(), ids=LABEL_CONTAINERS)
@pytest.mark.parametrize("family", [lb.HingeLoss, lb.FocalLoss, lb.SoftmaxLoss, lb.BrierLoss])
def test_classes_are_taken_in_the_order_given(family, container):
    y, f = make_examples(family())
    names = ["low", "high", "absent"][: y.max() + 1]
    words, loss = np.take(names, y).tolist(), family(classes=names)
    assert_array_equal(loss(container(words), f), family()(y, f))
    with pytest.raises(ValueError, match=r"y\[1.*\].* is 'odd', which is not among classes="):
        loss(container(["low", "odd"]), f[:2])
    with pytest.raises(ValueError, match=r"y\[1.*\].* is NaN or missing"):
        loss(container(["low", None]), f[:2])


@pytest.mark.parametrize("n_classes", [2, 32, 127, 128, 300])
def test_any_number_of_classes_can_be_named(n_classes):
    y = np.arange(n_classes)
    loss = lb.LogLoss(classes=-y)
    assert lb.empirical_risk(loss, -y, np.eye(n_classes)) == 0


@pytest.mark.parametrize("padding", [0, 40])
@pytest.mark.parametrize(("dtype", "last_exact"), [(np.float16, 2**11), (np.float32, 2**24)])
def test_low_precision_floats_match_their_class(dtype, last_exact, padding):
    classes = [5, last_exact, last_exact + 1, 0.1, 1e300, *range(-padding, 0)]
    codes = validation.encode_labels(np.array([last_exact, 0.1], dtype), classes)
    assert codes.tolist() == [1, 3]


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
def test_dates_can_be_classes(unit):
    days = np.array(["2020-01-02", "2020-01-01"], f"datetime64[{unit}]")
    assert_array_equal(lb.HingeLoss(classes=days)(days, [1, 1]), [2, 0])


@pytest.mark.parametrize("loss", [lb.SoftmaxLoss(), *PROBABILITY_LOSSES], ids=repr)
def test_two_columns_take_signed_labels_too(loss):
    f = [[0.25, 0.75], [0.125, 0.875]]
    assert_array_equal(loss([-1, 1], f), loss([0, 1], f))


def test_labels_are_found_and_sorted():
    classes, codes = validation.find_classes(pd.Series(["b", "a", "b"]))
    assert (classes.tolist(), codes.tolist()) == (["a", "b"], [1, 0, 1])


def test_a_negative_class_index_is_rejected():
    with pytest.raises(
        ValueError, match=r"y\[0\] is -1, which is outside the class indices 0\.\.2"
    ):
        lb.SoftmaxLoss()([-1], [[0.0, 1.0, 2.0]])


def test_labels_one_and_two_need_classes():
    with pytest.raises(ValueError, match=r"y\[1\] is 2.*classes="):
        lb.LogisticLoss()([1, 2], [0.5, 3.0])


@pytest.mark.parametrize(
    "values",
    [
        np.array([-128, 0, 127], np.int8),
        np.array([7, 3, 5]),
        np.array([2**63 - 1, 2**63 - 3, 2**63 - 4]),
        np.array([-(2**63), 0, 2**63 - 1]),
        np.array([2**64 - 1, 0, 1], np.uint64),
        np.array([0.5, -np.inf, 2], np.float32),
        np.array([4]),
    ],
    ids=str,
)
def test_find_classes_of_numbers_agrees_with_unique(values):
    labels = np.random.default_rng(0).choice(values, 300)
    expected_classes, expected_indices = np.unique(labels, return_inverse=True)
    classes, indices = validation.find_classes(labels)
    assert_array_equal(classes, expected_classes, strict=True)
    assert_array_equal(indices, expected_indices, strict=True)
