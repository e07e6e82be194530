"""Runs a page's steps in order. Each result is saved at once, so that a crash can be located."""

import math
import pickle
import random
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np

from bookkit.errors import PageError
from bookkit.labels import Catalog
from bookkit.render.numerals import format_numeral
from bookkit.results import Check, FieldKey, Result, Step
from bookkit.worker.doctests import run_docstring_examples, run_transcript
from bookkit.worker.session import Namespace, capture_result, execute_block
from bookkit.worker.source import extract_source

NUMERAL = re.compile(r"[-+]?([\d.,]+(e[-+]?\d+)?%?|inf)")
FATAL_WARNINGS = (RuntimeWarning, UserWarning, DeprecationWarning, FutureWarning)
SHARED_NAMESPACE_KINDS = {"python", "pycon"}


def execute_steps(
    output_directory: Path, steps: tuple[Step, ...], catalogs: dict[str, Catalog]
) -> None:
    _set_random_seeds()
    warnings.simplefilter("ignore")  # a printed warning would put a local path into the page
    for category in FATAL_WARNINGS:
        warnings.simplefilter("error", category)
    shared: Namespace = {"__name__": "__main__"}
    pending_fields: list[FieldKey] = []
    for index, step in enumerate(steps):
        pending_fields += [(index, field) for field in step.values]
        is_shared = step.kind in SHARED_NAMESPACE_KINDS
        scope = nullcontext(shared) if is_shared else _isolate_namespace(shared)
        with capture_result() as result, scope as namespace:
            _run_step(step, index, namespace, result, catalogs)
            reject_circular_checks(result)
            result.answers = {key: _evaluate_answer(x, namespace) for key, x in step.answers}
            is_last_step = index == len(steps) - 1
            result.values = _evaluate_fields(pending_fields, namespace, is_last_step=is_last_step)
        pending_fields = [key for key in pending_fields if key not in result.values]
        (output_directory / f"{index:04}.result").write_bytes(pickle.dumps(result))
        if result.error:
            return


def _set_random_seeds() -> None:
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    # The entropy source of a NumPy generator that is created without a seed.
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits


def reject_circular_checks(result: Result) -> None:
    for output in result.outputs:
        if isinstance(output, Check) and output.left and output.left == output.right:
            raise PageError(f"'{output.verdict.claim}' compares {output.left} with itself")


@contextmanager
def _isolate_namespace(shared: Namespace) -> Iterator[Namespace]:
    """Yield a copy of `shared` for plotting code, on which later blocks must not depend."""

    def get_generator_states() -> list[object]:
        generators = (x for x in shared.values() if isinstance(x, np.random.Generator))
        return [generator.bit_generator.state for generator in generators]

    namespace, initial_states = dict(shared), get_generator_states()
    yield namespace
    if get_generator_states() != initial_states:
        raise PageError("uses the random generator of an earlier block; create a new one")
    # The value of a reassigned name would depend on whether the reader ran this code.
    for name in [name for name in shared if namespace.get(name) is not shared[name]]:
        del shared[name]


def _run_step(
    step: Step, index: int, namespace: Namespace, result: Result, catalogs: dict[str, Catalog]
) -> None:
    match step.kind:
        case "python":
            execute_block(step.code, index, namespace)
            if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
                raise PageError("draws a figure; move it to a figure block, which has a caption")
        case "pycon":
            run_transcript(step.code, namespace)
        case "docstring":
            run_docstring_examples(step.code)
        case "source":
            result.source_code = extract_source(step.code)
        case "table":
            execute_block(step.code, index, namespace)
            for heading, column in namespace["table"].items():
                result.table[heading] = [
                    x if isinstance(x, str) else format_numeral(f"{x:.6g}") for x in column
                ]
            if len(lengths := set(map(len, result.table.values()))) != 1:
                raise PageError(f"the columns of `table` differ in length: {sorted(lengths)}")
        case "figure":
            from bookkit.worker import figures  # matplotlib is slow to import

            result.drawing = figures.draw_figure(step.code, index, namespace, catalogs)
        case "gallery":
            from bookkit.worker import figures

            result.cards = figures.draw_gallery(step.code, index, namespace, catalogs)


def _evaluate_answer(expression: str, namespace: Namespace) -> float:
    try:
        value = eval(expression, namespace)
        number = math.nan if isinstance(value, str | bool | np.bool) else float(value)
    except Exception as error:
        raise PageError(f'answer value="{expression}" raised {error!r}') from error
    if math.isnan(number):
        raise PageError(f'answer value="{expression}" is {value!r}, which is not a number')
    return number


def _evaluate_fields(
    fields: list[FieldKey], namespace: Namespace, *, is_last_step: bool
) -> dict[FieldKey, str]:
    """Format each `{{ expression:format }}`. A NameError defers it to a later step."""
    values = {}
    for index, field in fields:
        try:
            text = eval(f'f"""{{{field}}}"""', namespace)
        except Exception as error:
            if isinstance(error, NameError) and not is_last_step:
                continue
            raise PageError(f"{{{{ {field} }}}} raised {error!r}") from error
        if not NUMERAL.fullmatch(text):
            raise PageError(f"{{{{ {field} }}}} is {text!r}, which is not a number")
        values[index, field] = text
    return values
