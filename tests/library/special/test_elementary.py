"""The vectorised routes to exp and log1p, on any processor."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lossbook._dtypes import BFLOAT16, convert_extension_dtype
from lossbook.special import elementary
from lossbook.special.elementary import exponentiate, log1p

pytestmark = pytest.mark.usefixtures("vectorized_routes")


def compute_exact(function, values):
    with mpmath.workdps(30):
        return [float(function(value)) for value in values.tolist()]


@pytest.mark.parametrize("dtype", [np.float16, ">f2", np.int16, BFLOAT16], ids=str)
def test_exponentiate_looks_up_every_16_bit_value(dtype):
    z = np.random.default_rng(0).permutation(2**16).astype(np.uint16).view(dtype)
    with np.errstate(all="ignore"):
        expected = np.exp(convert_extension_dtype(z).astype(np.float64))
    assert_array_equal(exponentiate(z), expected)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("index", [np.s_[:], np.s_[::-1, ::2]])
@pytest.mark.parametrize("order", "CF")
def test_lookup_accepts_any_layout(dtype, index, order):
    z = (np.arange(-20, 20).reshape(5, 8) / 8).astype(dtype, order=order)[index]
    out = np.empty(z.shape, order=order)
    assert elementary.is_tabulated(z)
    elementary.look_up_exponentials(z, out)
    assert_array_equal(out, np.exp(z.astype(np.float64)))


def test_one_float32_among_bfloat16_values_is_not_truncated():
    z = np.array([1.0, 2.0, 0.1], np.float32)
    assert_allclose(exponentiate(z), np.exp(z.astype(np.float64)), rtol=1e-15)


def test_log1p_agrees_with_mpmath():
    small = np.geomspace(1e-320, 0.999, 700)
    rounded = np.geomspace(1e-17, 1e17, 700)
    x = np.concatenate([small, -small, rounded, [0, -1 + 2.0**-53, 1e308]])
    assert_allclose(log1p(x), compute_exact(mpmath.log1p, x), rtol=1e-15)
    assert_array_equal(log1p(np.array([-1, np.inf, np.nan, -2])), [-np.inf, np.inf, np.nan, np.nan])
