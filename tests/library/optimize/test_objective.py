"""The objective's derivatives agree with finite differences."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lossbook as lb
from lossbook._parallel import raise_malloc_threshold
from lossbook.optimize.design_matrix import DesignMatrix
from lossbook.optimize.objective import Objective
from tests.library.fitting import make_data


@pytest.mark.parametrize("loss", [lb.PoissonLoss(), lb.SoftmaxLoss()], ids=repr)
def test_blockwise_derivatives_match_finite_differences(loss):
    X, y = make_data(loss, n=20_000)
    rng, penalties = np.random.default_rng(0), np.full(5, 0.1)
    weights = rng.dirichlet(np.ones(len(y)))
    objective = Objective(DesignMatrix(X, True), loss, y, weights, penalties, penalties)
    theta, step = rng.uniform(0.1, 0.3, (2, 5, 3) if loss == lb.SoftmaxLoss() else (2, 5))
    above, below = (objective.evaluate_at(theta + h * step) for h in (1e-5, -1e-5))
    derivative = np.vdot(objective.evaluate_at(theta).gradient + 0.1, step)
    assert_allclose(derivative, (above.value - below.value) / 2e-5, rtol=1e-7)
    hessian_step = objective.compute_hessian(theta)[0] @ step.ravel()
    assert_allclose(hessian_step, (above.gradient - below.gradient).ravel() / 2e-5, rtol=1e-6)


def test_memory_of_a_reduction_does_not_grow_with_the_rows():
    design, result_size = DesignMatrix(np.zeros((500_000, 1)), True), 10**4
    raise_malloc_threshold()  # its one allocation is not part of the reduction
    tracemalloc.start()
    (total,) = design.reduce_row_blocks(
        lambda rows: (np.full(result_size, rows.stop - rows.start),), score_count=1000
    )
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(total, len(design))
    assert peak_bytes < 100 * 8 * result_size  # there are about 2,000 blocks
