import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import lossbook as lb


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(-900, 900), min_size=2, max_size=6), st.integers(-(2**50), 2**50))
def test_log_softmax_is_shift_invariant(z, shift):
    assert_allclose(lb.log_softmax(np.add(z, shift, dtype=float)), lb.log_softmax(z), rtol=1e-15)


def test_logit_inverts_sigmoid():
    z = np.array([-700.0, -3.0, 0.0, 0.5, 5.0])
    assert_allclose(lb.logit(lb.sigmoid(z)), z, rtol=1e-13)


@pytest.mark.parametrize("link", [lb.softmax, lb.log_softmax])
def test_axis_selects_the_classes(link):
    z = np.random.default_rng(0).standard_normal((3, 4))
    assert_allclose(link(z.T, axis=0), link(z).T, rtol=1e-15)
    with pytest.raises(TypeError, match="Pass one integer"):
        link(z, axis=None)


def test_one_infinite_score_has_probability_one():
    assert_array_equal(lb.softmax([0, np.inf, -np.inf]), [0, 1, 0])


@pytest.mark.parametrize("z", [[-np.inf, -np.inf], [np.inf, np.inf]])
def test_scores_without_a_softmax_are_rejected(z):
    with pytest.raises(ValueError, match="none above -inf"):
        lb.softmax(z)


def test_softmax_down_long_columns_sums_pairwise():
    z = np.full((200_000, 96), -2.3)
    z[0] = 0.0
    expected = 1 / (1 + (len(z) - 1) * np.exp(-2.3))
    np.testing.assert_allclose(lb.softmax(z, axis=0)[0], expected, rtol=1e-13)
