"""Runs a reader's examples and attempts at coding problems, in Pyodide."""

import ast
import base64
import io
import json
import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

from bookkit.labels import Translator
from bookkit.render.outputs import render_outputs
from bookkit.results import Result
from bookkit.worker.session import Namespace, capture_result, register_source
from bookkit.worker.snapshot import ModuleSnapshot
from bookkit.worker.streams import MAX_OUTPUT_LENGTH, ReplayedInput, redirect_streams

MAX_OUTPUT_COUNT = 400  # checks, and the printed texts between them
MISSING_MODULE = re.compile(r"ModuleNotFoundError: .*? '(\w+)")
MISSING_FILE = re.compile(r"FileNotFoundError: .*/(lossbook/datasets/\w+\.npz)'")
BLOCK_FILENAME = re.compile(r'File "<block (\d+)>", line')

type Message = dict[str, Any]


@dataclass(frozen=True)
class BlockRun:
    result: Result
    is_truncated: bool
    is_waiting: bool  # for a line of input
    missing_download: str | None


class BrowserSession:
    """Handles the requests of python-worker.js. `post_message` receives each event as JSON."""

    def __init__(self, post_message: Callable[[str], object]) -> None:
        self.post_message = post_message
        self.history: list[str] | None = None  # the blocks that `namespace` results from
        self.namespace: Namespace = {}
        self.snapshot = ModuleSnapshot()

    def run_request(self, request_json: str) -> str:
        request = json.loads(request_json)
        handle_request = self._grade_attempt if "attempt" in request else self._run_blocks
        return json.dumps(handle_request(request))

    def _send_event(self, event: dict[str, object]) -> None:
        self.post_message(json.dumps(event))

    def _run_blocks(self, request: Message) -> Message:
        """Run the last of `blocks`, in the namespace that the preceding ones produce."""
        blocks = request["blocks"]
        if self.history != blocks[:-1]:
            self.snapshot.restore_attributes()
            self.history, self.namespace = [], {"__name__": "__main__"}
        self.snapshot.record_modules("\n".join(blocks))
        start, self.history = len(self.history or []), None
        for number, code in enumerate(blocks[start:], start + 1):
            replies = request["replies"].get(str(number), [])
            run = self._run_block(code, number, replies, is_last=number == len(blocks))
            plots = _collect_plots()
            if run.result.error or run.is_waiting:
                break
        else:
            self.history = blocks

        outputs, error = run.result.outputs, "" if run.is_waiting else run.result.error
        html = render_outputs(outputs[:MAX_OUTPUT_COUNT], Translator(request["catalog"])) + plots
        if error:
            html += f'<pre class="error-message">{escape(_format_error(error, number))}</pre>'
        is_truncated = run.is_truncated or len(outputs) > MAX_OUTPUT_COUNT
        return {
            "html": html,
            "failed": number if error else None,
            "missing": run.missing_download,
            "limit": MAX_OUTPUT_LENGTH if is_truncated else None,
        }

    def _run_block(self, code: str, number: int, replies: list[str], *, is_last: bool) -> BlockRun:
        stdin = ReplayedInput(replies, lambda: self._send_event({"inputIndex": number}))

        def send_output(event: dict[str, object]) -> None:
            # A loop with a bare `except` repeats its prompt until the reader replies.
            if is_last and not stdin.is_waiting:
                self._send_event(event)

        missing_download = None
        with capture_result() as result, redirect_streams(stdin, send_output) as output:
            try:
                if code.startswith(">>>"):
                    # doctest imports pdb and unittest, which take longer than all of lossbook.
                    from bookkit.worker.doctests import run_transcript

                    run_transcript(code, self.namespace)
                else:
                    _execute_cell(code, number, self.namespace)
            except Exception:
                # With its causes: lossbook.sklearn raises an ImportError of its own.
                missing_download = _find_missing_download(traceback.format_exc())
                raise
        return BlockRun(result, output.is_truncated, stdin.is_waiting, missing_download)

    def _grade_attempt(self, request: Message) -> Message:
        from bookkit.problems.cells import parse_cells
        from bookkit.problems.grader import ATTEMPT_INDEX, Grade, Grader

        self.snapshot.restore_attributes()
        self.snapshot.record_modules(request["attempt"])
        grader = Grader(parse_cells(request["source"]), request["namedMistakes"])
        grade = None
        with (
            capture_result() as result,
            redirect_streams(io.StringIO(), self._send_event) as output,
        ):
            grade = grader.grade_attempt(request["attempt"])
        grade = grade or Grade(("exception",), error=result.error)
        return {
            "html": render_outputs(result.outputs[:MAX_OUTPUT_COUNT], Translator(None)),
            "grade": asdict(grade) | {"error": _format_error(grade.error, ATTEMPT_INDEX)},
            "caseCount": len(grader.cases),
            "missing": _find_missing_download(grade.error),
            "limit": MAX_OUTPUT_LENGTH if output.is_truncated else None,
        }


def _execute_cell(code: str, number: int, namespace: Namespace) -> None:
    """Run `code` as a notebook does: print a final expression, unless a semicolon follows it."""
    filename = register_source(code, number)
    module = ast.parse(code, filename)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr) or code.rstrip().endswith(";"):
        exec(compile(module, filename, "exec"), namespace)
        return
    module.body.pop()
    exec(compile(module, filename, "exec"), namespace)
    if (
        value := eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
    ) is not None:
        print(repr(value))


def _find_missing_download(error: str) -> str | None:
    """The package or the data file whose download could resolve `error`."""
    match = MISSING_MODULE.search(error) or MISSING_FILE.search(error)
    return match[1] if match else None


def _format_error(error: str, number: int) -> str:
    """Remove block numbers, which the page does not show, from block `number`'s traceback."""
    return BLOCK_FILENAME.sub(
        lambda match: "Line" if int(match[1]) == number else "An earlier example, line",
        error[:MAX_OUTPUT_LENGTH],
    )


def _collect_plots() -> str:
    """Render every open matplotlib figure as an image, and close it."""
    html = ""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for index in pyplot.get_fignums():
            pyplot.figure(index).savefig(png := io.BytesIO(), format="png")
            data = base64.b64encode(png.getvalue()).decode()
            html += f'<img alt="matplotlib {index}" src="data:image/png;base64,{data}">'
        pyplot.close("all")
    return html
