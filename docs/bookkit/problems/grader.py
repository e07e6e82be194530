"""Grades an attempt at a coding problem, in the build and in Pyodide."""

import inspect
import math
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from bookkit.problems.cells import Cells
from bookkit.problems.outcomes import (
    Case,
    Function,
    Outcome,
    call_function,
    format_value,
    measure_case,
)
from bookkit.worker.session import Namespace, execute_block, format_traceback
from lossbook.diagnosis import diagnose_loss

DEFAULT_RTOL, DEFAULT_ATOL = 1e-6, 1e-9
FACTOR_CAUSES = {-1.0: "sign", 1 / math.log(2): "log_base", math.log(2): "log_base"}
ATTEMPT_INDEX, HIDDEN_INDEX = 1, 0  # the block numbers in tracebacks


@dataclass(frozen=True)
class Grade:
    """The causes of a failure, and the smallest failing input. It passed if there is no cause."""

    causes: tuple[str, ...] = ()
    arguments: dict[str, str] = field(default_factory=dict)
    expected: str = ""
    actual: str = ""
    error: str = ""


class Grader:
    """The hidden tests of one problem.

    `named_mistakes` are the causes with feedback of their own. The first cell of each is run here,
    and an attempt has that mistake if it fails with the same outputs.
    """

    def __init__(self, cells: Cells, named_mistakes: Collection[str]) -> None:
        self.function_name = cells.function_name
        tests = _execute_cell(cells.tests, HIDDEN_INDEX)
        self.loss = tests.get("loss")
        self.tolerances = tests.get("rtol", DEFAULT_RTOL), tests.get("atol", DEFAULT_ATOL)
        signature = inspect.signature(self._load_function(cells.solutions[0]))
        cases = (_bind_case(case, signature) for case in tests["cases"])
        self.cases = sorted(cases, key=measure_case)
        self.expected = self._run_cases(tests["reference"])
        self.mistakes: dict[str, list[Outcome]] = {}
        for cause, code in cells.mistakes:
            if cause in named_mistakes and cause not in self.mistakes:
                self.mistakes[cause] = self._run_cases(self._load_function(code))

    def grade_attempt(self, code: str) -> Grade:
        try:
            function = _execute_cell(code, ATTEMPT_INDEX).get(self.function_name)
        except (Exception, SystemExit) as error:
            return Grade(("exception",), error=format_traceback(error))
        if not callable(function):
            return Grade(("missing_function",), expected=f"def {self.function_name}(…)")
        return self.grade_function(function)

    def grade_function(self, function: Function) -> Grade:
        outcomes = self._run_cases(function)
        failures = self._find_differences(outcomes, self.expected)
        if not failures:
            return self._diagnose_loss(function)
        if cause := self._find_named_mistake(outcomes, failures):
            return self._describe_failure(cause, failures[0], outcomes)
        if cause := _find_invalid_result(outcomes[failures[0]], self.expected[failures[0]]):
            return self._describe_failure(cause, failures[0], outcomes)
        if (grade := self._diagnose_loss(function)).causes not in {(), ("unknown",)}:
            return grade
        cause = self._find_numerical_error(outcomes, failures[0])
        return self._describe_failure(cause, failures[0], outcomes)

    def _load_function(self, code: str) -> Function:
        function: Function = _execute_cell(code, HIDDEN_INDEX)[self.function_name]
        return function

    def _run_cases(self, function: Function) -> list[Outcome]:
        return [call_function(function, case) for case in self.cases]

    def _find_differences(self, outcomes: list[Outcome], others: list[Outcome]) -> list[int]:
        """The indexes of the cases on which two functions differ."""
        pairs = enumerate(zip(outcomes, others, strict=True))
        return [index for index, (a, b) in pairs if not a.matches_outcome(b, *self.tolerances)]

    def _find_named_mistake(self, outcomes: list[Outcome], failures: list[int]) -> str | None:
        """The closest mistake that reproduces the output on every failing case."""
        difference_counts = {}
        for cause, mistaken in self.mistakes.items():
            differences = self._find_differences(outcomes, mistaken)
            # Many mistakes raise or give NaN, so those results identify one only in a full match.
            has_evidence = any(np.isfinite(outcomes[index].entries).any() for index in failures)
            if not differences or (has_evidence and set(differences).isdisjoint(failures)):
                difference_counts[cause] = len(differences)
        return min(difference_counts, key=difference_counts.__getitem__, default=None)

    def _find_numerical_error(self, outcomes: list[Outcome], failure_index: int) -> str:
        failure, expected = outcomes[failure_index].entries, self.expected[failure_index].entries
        if (~np.isfinite(failure) & (failure != expected)).any():
            return "not_finite"
        if [x.shapes for x in outcomes] != [x.shapes for x in self.expected]:
            return "unknown"
        actual = np.concatenate([outcome.entries for outcome in outcomes])
        expected = np.concatenate([outcome.entries for outcome in self.expected])
        index = np.where(np.isfinite(expected), abs(expected), 0).argmax()
        with np.errstate(all="ignore"):
            factor = actual[index] / expected[index]
            if not (factor and np.allclose(actual, factor * expected, *self.tolerances)):
                return "unknown"
        causes = (x for known, x in FACTOR_CAUSES.items() if np.isclose(factor, known))
        return next(causes, "constant_factor")

    def _diagnose_loss(self, function: Function) -> Grade:
        if self.loss is None or (diagnosis := diagnose_loss(function, self.loss)).passed:
            return Grade()
        arguments = zip(self.cases[0], map(format_value, (diagnosis.y, diagnosis.f)), strict=False)
        actual = "" if diagnosis.error else format_value(diagnosis.actual)
        expected = format_value(diagnosis.expected)
        return Grade(diagnosis.causes, dict(arguments), expected, actual, diagnosis.error)

    def _describe_failure(self, cause: str, index: int, outcomes: list[Outcome]) -> Grade:
        outcome = outcomes[index]
        return Grade(
            (cause,),
            {name: format_value(value) for name, value in self.cases[index].items()},
            format_value(self.expected[index].value),
            "" if outcome.error else format_value(outcome.value),
            format_traceback(outcome.error) if outcome.error else "",
        )


def _execute_cell(code: str, index: int) -> Namespace:
    namespace: Namespace = {"__name__": "__main__"}
    execute_block(code, index, namespace)
    return namespace


def _bind_case(case: Case, signature: inspect.Signature) -> Case:
    """Order the arguments as `signature` does, add its defaults, and convert lists to arrays."""
    bound = signature.bind(**case)
    bound.apply_defaults()
    return {k: np.array(x) if isinstance(x, list) else x for k, x in bound.arguments.items()}


def _find_invalid_result(outcome: Outcome, expected: Outcome) -> str | None:
    """The cause, if `outcome` is not numbers in the expected shapes from unchanged input."""
    if isinstance(outcome.error, NotImplementedError):
        return "not_implemented"
    if outcome.error:
        return "exception"
    if not outcome.arrays:
        return "not_numeric"
    if outcome.shapes != expected.shapes:
        return "wrong_shape"
    return "mutated_input" if outcome.has_mutated_input else None
