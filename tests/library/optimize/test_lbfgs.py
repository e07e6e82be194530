"""The matrix form is a BFGS update."""

import numpy as np
from numpy.testing import assert_allclose

from lossbook.optimize.lbfgs import MEMORY, LbfgsModel
from tests.library.fitting import make_positive_definite


def test_bfgs_update_satisfies_secant_equation():
    rng = np.random.default_rng(0)
    initial, hessian = make_positive_definite(5, rng), make_positive_definite(5, rng)
    model, s = LbfgsModel(lambda g: np.linalg.solve(initial, g)), rng.normal(size=5)
    model.update_bfgs(s, hessian @ s)
    assert_allclose(model.compute_step(np.zeros(5), hessian @ s)[0], -s, rtol=1e-9)


def test_step_equals_dense_bfgs_of_the_latest_pairs():
    rng = np.random.default_rng(0)
    model, gradient, pairs = LbfgsModel(lambda g: 2 * g), rng.normal(size=30), []
    for _ in range(2 * MEMORY + 3):
        s = rng.normal(size=30)
        pairs.append((s, make_positive_definite(30, rng) @ s))
        model.update_bfgs(*pairs[-1])
        inverse = 2 * np.eye(30)
        for s, y in pairs[-MEMORY:]:
            projection = np.eye(30) - np.outer(s, y) / (s @ y)
            inverse = projection @ inverse @ projection.T + np.outer(s, s) / (s @ y)
        assert_allclose(model.compute_step(gradient, gradient)[0], -inverse @ gradient, rtol=1e-9)
