"""A path of penalised least-squares fits, from one Gram matrix.

With the sign of each coefficient fixed, the minimum at any lam is one linear solve. Signs change
seldom along a path, so solve for several lams at once, and keep those that pass the KKT test.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lossbook._arrays import Array
from lossbook.optimize.active_set import KKT_TOLERANCE, ProximalModel
from lossbook.optimize.linalg import is_well_conditioned, scale_to_unit_diagonal
from lossbook.optimize.objective import Objective

MAX_BATCH_ENTRIES = 1000  # of the stacked matrices: solving these costs about one call's overhead
MAX_BATCH_SIZE = 16  # lams: the signs seldom hold for more
MAX_GUESSES = 3  # of the signs at one lam, before a search that cannot cycle
MIN_UNREFINED_EIGENVALUE = 1e-4  # above this, the normal equations keep twelve digits
MIN_VALUE_RATIO = 1e-3  # a sum this far below its terms has lost three digits


class LeastSquaresPath:
    """The mean squared error of `unit`, expanded at a `start` whose only non-zero is the intercept.

    The variables are the steps from `start`, scaled so that the Hessian has a unit diagonal.
    """

    def __init__(self, unit: Objective, start: Array) -> None:
        self._risk, self._start = unit.scale_penalty(0.0), start
        self._hessian, self._scale = scale_to_unit_diagonal(self._risk.compute_hessian(start)[0])
        self._l1, self._l2 = unit.l1 / self._scale, unit.l2 / self._scale**2
        initial = self._risk.evaluate_at(start)
        self._initial_risk, self._gradient = initial.value, initial.gradient / self._scale
        is_finite = np.isfinite(initial.value + self._l2.sum())
        self.is_accurate = is_finite and is_well_conditioned(self._hessian)

    def iter_minima(self, lams: Sequence[float]) -> Iterator[tuple[Array, float]]:
        """Yield the minimiser θ and the minimum, for each multiple `lams` of the penalty."""
        multiples = np.array(lams)
        steps = self._solve_path(multiples)
        if not is_well_conditioned(self._hessian, MIN_UNREFINED_EIGENVALUE):
            steps = np.array(list(map(self._refine_step, lams, steps, strict=True)))
        risks = np.vecdot(steps, self._gradient + steps.dot(self._hessian) / 2) + self._initial_risk
        penalties = multiples * (abs(steps).dot(self._l1) + np.vecdot(steps * self._l2, steps))
        # Where the terms of the expansion cancel, evaluate the risk on the rows.
        magnitudes = self._initial_risk + np.vecdot(steps, steps)
        is_exact = risks + penalties > MIN_VALUE_RATIO * magnitudes
        for k, theta in enumerate(self._start + steps / self._scale):
            risk = risks[k] if is_exact[k] else self._risk.compute_value(theta)
            yield theta, float(risk + penalties[k])

    def _solve_path(self, lams: Array) -> Array:
        """Return the minimiser at each of `lams`, as rows."""
        steps, is_penalized = np.zeros((len(lams), len(self._l1))), self._l1 > 0
        signs, solved_count, guess_count = np.zeros_like(self._l1), 0, 0
        while solved_count < len(lams):
            if guess_count == MAX_GUESSES:
                step = steps[max(solved_count - 1, 0)]
                gradient = self._gradient + self._hessian @ step
                step = self._search_signs(lams[solved_count], step, gradient)
                steps[solved_count], signs = step, np.sign(step)
                solved_count, guess_count = solved_count + 1, 0
                continue
            batch = self._solve_with_signs(lams[solved_count:], signs)
            gradients = self._gradient + batch.dot(self._hessian)
            l1 = lams[solved_count:, None][: len(batch)] * self._l1
            is_entering = (abs(gradients) > l1 * (1 + KKT_TOLERANCE)) & (signs == 0)
            rows, columns = ((is_entering | (batch * signs < 0)) & is_penalized).nonzero()
            count = int(rows[0]) if len(rows) else len(batch)
            steps[solved_count : solved_count + count] = batch[:count]
            solved_count, guess_count = solved_count + count, 0 if count else guess_count + 1
            if len(rows):  # correct the signs for the first lam that failed
                wrong = columns[rows == count]
                signs[wrong] = (signs[wrong] == 0) * -np.sign(gradients[count, wrong])
        return steps

    def _solve_with_signs(self, lams: Array, signs: Array) -> Array:
        """Return the stationary points with these signs, for one or more of the first `lams`."""
        free = ((self._l1 == 0) | (signs != 0)).nonzero()[0]
        hessian = self._hessian.take(free, 0).take(free, 1)
        terms = -np.array([self._gradient, self._l1 * signs]).take(free, 1)
        if np.count_nonzero(self._l2):
            lams = lams[: 1 + MAX_BATCH_ENTRIES // (1 + hessian.size), None]
            matrices = hessian + lams[:, None] * np.diag(2 * self._l2[free])
            solutions = np.linalg.solve(matrices, (terms[0] + lams * terms[1])[..., None])[..., 0]
        else:  # the solution is linear in lam
            constant, slope = np.linalg.solve(hessian, terms.T).T
            solutions = constant + lams[:MAX_BATCH_SIZE, None] * slope
        steps = np.zeros((len(solutions), len(signs)))
        steps[:, free] = solutions
        return steps

    def _refine_step(self, lam: float, step: Array) -> Array:
        """Recover the digits that the Gram matrix lost, from the gradient on the rows."""
        iterate = self._risk.evaluate_at(self._start + step / self._scale, with_value=False)
        return self._search_signs(lam, step, iterate.gradient / self._scale)

    def _search_signs(self, lam: float, step: Array, risk_gradient: Array) -> Array:
        l2_curvatures = 2 * lam * self._l2
        model = ProximalModel(self._hessian + np.diag(l2_curvatures), lam * self._l1)
        return step + model.compute_step(step, risk_gradient + l2_curvatures * step)[0]
