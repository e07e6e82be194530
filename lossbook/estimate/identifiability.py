"""Decide whether a finite, unique minimum exists, and name the cause if not.

Under separation, some direction decreases the loss of a few rows without end, and increases that
of no other. A converged fit can usually prove that no such direction exists. When it cannot, a
linear program decides.
"""

import numpy as np

from lossbook._arrays import Array
from lossbook._validation.features import describe_columns
from lossbook.estimate.problem import Problem
from lossbook.exceptions import CollinearityError, SeparationError
from lossbook.losses import Task
from lossbook.optimize.design_matrix import DesignMatrix, Mask
from lossbook.optimize.linalg import compute_inverse_factor, scale_to_unit_diagonal
from lossbook.optimize.objective import Iterate, Objective
from lossbook.optimize.preconditioning import scale_robustly
from lossbook.optimize.recession import Margins, find_recession_direction
from lossbook.optimize.subsampling import iter_growing_samples
from lossbook.special import encode_one_hot

SATURATED_SCORE = 100.0  # a loss that still decreases here is taken to have no minimum
MAX_CERTIFICATE = 1e-3  # any value below 1 is a proof; the rest is a margin for rounding error
MAX_CERTIFICATE_CONDITION = 1e10  # above this, rounding error could exceed that margin
MIN_COMPONENT = 1e-12  # relative: a smaller entry of a separating direction is rounding error
COLLINEARITY_HINT = "Drop a column, or use a penalty (srm) or a prior (map_estimate)."


def check_row_count(design: DesignMatrix) -> None:
    """Raise `CollinearityError` if there are more coefficients than rows."""
    if len(design) < design.width:
        raise CollinearityError(
            f"There are {design.width} coefficients and only {len(design)} sample(s), so the "
            f"columns of X depend on each other and the estimate is not unique. {COLLINEARITY_HINT}"
        )


def explain_collinearity(problem: Problem, column_mask: Mask) -> CollinearityError:
    """Name the constant columns among those marked, or else all of them."""
    columns = np.flatnonzero(column_mask[problem.has_intercept :])
    X, names = problem.X[:, columns], problem.feature_names
    zero, constant = columns[~X.any(axis=0)].tolist(), columns[np.ptp(X, axis=0) == 0].tolist()
    if zero:
        cause = f"{describe_columns(zero, names)} {_choose_verb(zero)} all zeros"
    elif problem.has_intercept and (constant := constant or (len(X.T) == 1) * columns.tolist()):
        subject = describe_columns(constant, names)
        cause = f"{subject} {_choose_verb(constant)} constant, like the intercept"
    else:
        intercept = bool(problem.has_intercept and column_mask[0])
        subject = describe_columns(columns.tolist(), names, intercept=intercept)
        cause = f"{subject} depend on each other"
    cause = _capitalize_first(cause)
    return CollinearityError(f"{cause}, so the estimate is not unique. {COLLINEARITY_HINT}")


def check_targets_vary(problem: Problem) -> None:
    """Raise `SeparationError` if the intercept alone has no finite estimate, with any penalty."""
    if problem.classes is not None:
        is_present = problem.class_weights[: len(problem.classes)] > 0
        if np.count_nonzero(is_present) < 2:
            raise SeparationError(
                f"Only one class, {problem.classes[is_present].tolist()[0]!r}, occurs in y. "
                "A fit needs examples of at least two, with positive weight."
            )
        if not is_present.all() and _can_separate(problem):
            raise SeparationError(
                f"Class {problem.classes[~is_present].tolist()[0]!r} never occurs in y, so no "
                "finite estimate exists. Drop it from the classes, or add examples of it."
            )
    elif problem.has_log_link and problem.has_intercept and not problem.y.any():
        raise SeparationError(
            "Every count in y is zero, so no finite estimate of the log mean exists. "
            "A fit needs at least one positive count."
        )


def check_separation(problem: Problem, objective: Objective, optimum: Iterate | None) -> None:
    """Raise `SeparationError`, naming the columns, if some direction separates."""
    if not _can_separate(problem) or (optimum and _has_overlap_certificate(objective, optimum)):
        return
    design = scale_robustly(problem.design)
    margins = _build_margins(problem, row_scales=abs(design.X).max(axis=1, initial=1.0))
    direction = find_recession_direction(design, margins)
    if direction is None:
        return
    mask = _find_separating_columns(design, margins, direction)
    columns = np.flatnonzero(mask[design.has_intercept :]).tolist()
    subject = _capitalize_first(describe_columns(columns, problem.feature_names))
    verb = "separates" if len(columns) == 1 else "together separate"
    separated = "the classes" if problem.classes is not None else "some zero counts from the rest"
    raise SeparationError(
        f"{subject} {verb} {separated}, so no finite estimate exists: the loss keeps decreasing as "
        "the coefficients grow. A penalty (srm) or a prior (map_estimate) gives a finite estimate."
    )


def _can_separate(problem: Problem) -> bool:
    """Test whether the loss of some row has no finite minimiser."""
    loss = problem.loss
    if loss.task is Task.MULTICLASS:
        scores = SATURATED_SCORE * np.eye(1, problem.score_shape[0])
        return bool(loss.gradient_at(np.zeros(1, np.intp), scores)[0, 0] < 0)
    if loss.task is Task.REGRESSION or (problem.has_log_link and problem.y.all()):
        return False
    return bool(loss.gradient_at(np.zeros(1), np.full(1, -SATURATED_SCORE))[0] > 0)


def _has_overlap_certificate(objective: Objective, iterate: Iterate) -> bool:
    """Test whether a nearly stationary point proves that no direction separates.

    Along a separating direction every row's derivative has the same sign, and is at least as large
    as its curvature. So gᵀH⁻¹g · maxᵢ zᵢᵀH⁻¹zᵢ ≥ 1, for the Hessian H of any subset of the rows.
    """
    for rows in iter_growing_samples(objective.design, 500 + 4 * objective.design.width):
        subset = objective.select_rows(rows)
        hessian, scale = scale_to_unit_diagonal(subset.compute_hessian(iterate.theta)[0])
        factor = compute_inverse_factor(hessian)
        inverse_norm = np.vdot(factor, factor)  # at least the largest eigenvalue of H⁻¹
        decrement = np.sum((factor @ (iterate.gradient.ravel() / scale)) ** 2)
        leverage = inverse_norm * _compute_max_squared_norm(subset.design, scale)
        if inverse_norm < MAX_CERTIFICATE_CONDITION and decrement * leverage < MAX_CERTIFICATE:
            return True
    return False


def _compute_max_squared_norm(design: DesignMatrix, scale: Array) -> float:
    """Return the largest squared norm of a row of Z, with θ in units of `scale`."""
    factors = (scale**-2).reshape(design.width, -1).sum(axis=1)
    norms = np.einsum("ij,ij,j->i", design.X, design.X, factors[design.has_intercept :])
    return float(norms.max() + factors[0] * design.has_intercept)


def _build_margins(problem: Problem, row_scales: Array) -> Margins:
    """List the margins that must not decrease: of each class of a row, over the other classes.

    One score is the margin of class 1 over class 0. A zero count acts as class 0, and a positive
    count as both classes, which fixes its score.
    """
    y = problem.y
    if problem.score_shape:
        is_member = encode_one_hot(y, like=np.empty((len(y), *problem.score_shape))) > 0
    else:
        is_member = np.column_stack([(y < 1) | (problem.classes is None), y > 0])
    first_class = is_member.argmax(axis=1)
    is_other = np.arange(is_member.shape[1]) != first_class[:, None]
    other_rows, other_classes = np.nonzero(is_other)
    tied_rows, tied_classes = np.nonzero(is_other & is_member)
    rows = np.append(other_rows, tied_rows)
    return Margins(
        rows=rows,
        upper=np.append(first_class[other_rows], tied_classes),
        lower=np.append(other_classes, first_class[tied_rows]),
        scales=row_scales[rows],
        score_count=is_member.shape[1],
    )


def _find_separating_columns(design: DesignMatrix, margins: Margins, direction: Array) -> Mask:
    """Return the support of `direction`, or its one, two or three largest columns if they do."""
    components = np.ptp(direction, axis=1)
    components[: design.has_intercept] = 0.0
    support: Mask = components > MIN_COMPONENT * components.max()
    for count in range(1, min(4, int(support.sum()))):
        mask = np.arange(design.width) < design.has_intercept
        mask[np.argsort(-components)[:count]] = True
        if find_recession_direction(design.select_columns(mask), margins) is not None:
            return mask
    return support


def _choose_verb(columns: list[int]) -> str:
    return "is" if len(columns) == 1 else "are"


def _capitalize_first(phrase: str) -> str:
    """Unlike `str.capitalize`, keep the case of the column names."""
    return phrase[0].upper() + phrase[1:]
