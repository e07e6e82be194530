"""A fork server: runs each job in a child process, so that slow imports are not repeated.

It reads a job's directory from stdin, and prints the exit code. It runs no page's code itself and
never imports lossbook, so each child starts from a clean state, with the library's current source.
"""

import faulthandler
import gc
import importlib
import json
import os
import pickle
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

# macOS's system libraries are unsafe after a fork. Without one, this process runs a single job.
CAN_FORK = sys.platform == "linux"


def main() -> None:
    for line in sys.stdin:
        job = json.loads(line)
        if CAN_FORK:
            _preload_modules(job["modules"])
        if CAN_FORK and (child := os.fork()):
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            _run_job(job)


def _preload_modules(names: list[str]) -> None:
    for name in names:
        # After an error or a warning, the page imports the module itself and reports it.
        with suppress(Exception), warnings.catch_warnings(action="error"):
            importlib.import_module(name)
    gc.freeze()  # so that no child traverses, and thereby copies, these objects


def _run_job(job: dict[str, Any]) -> NoReturn:
    job_directory, docs_directory = Path(job["job_directory"]), Path(job["docs_directory"])
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    os.dup2(os.open(job_directory / "stderr", os.O_WRONLY), sys.stderr.fileno())
    faulthandler.dump_traceback_later(job["timeout"], exit=True)
    os.chdir(docs_directory)
    sys.path.insert(0, str(docs_directory.parent))
    from bookkit.worker.steps import execute_steps

    execute_steps(job_directory, *pickle.loads((job_directory / "input").read_bytes()))
    os._exit(0)  # finalising the imported modules would take longer than many pages


if __name__ == "__main__":
    main()
